"""Schemas for a page that came without one: propose fields for its lists and for itself, and keep what runs."""

from pagefacts.learning.suggesting.checking import Suggestion
from pagefacts.learning.suggesting.ranking import suggestions

__all__ = ["Suggestion", "suggestions"]
