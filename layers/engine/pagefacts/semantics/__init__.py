"""What words mean. These names need the lexicon at most; `table` needs NumPy, and only the learner imports it."""

from pagefacts.semantics.lexicon import hints_at, names
from pagefacts.semantics.meaning import Meaning, meaning_of
from pagefacts.semantics.splitting import words

__all__ = ["Meaning", "hints_at", "meaning_of", "names", "words"]
