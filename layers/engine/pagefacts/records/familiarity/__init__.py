"""What a stored plan has seen, and whether a page shows it anything new."""

from pagefacts.records.familiarity.experience import Experience
from pagefacts.records.familiarity.sight import Sight

__all__ = ["Experience", "Sight"]
