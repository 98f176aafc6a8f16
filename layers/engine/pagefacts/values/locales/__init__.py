"""Tables of Unicode CLDR's words, written by `scripts/cldr_tables.py`. Each is read when a text first needs it."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent
_OTHER_CODES = {"nb": "no", "iw": "he", "in": "id", "tl": "fil", "mo": "ro", "sh": "sr"}


@lru_cache(maxsize=256)
def language_of(tag: str) -> str:
    """`pt` for `pt-BR`."""
    code = tag.replace("_", "-").partition("-")[0].lower()
    return _OTHER_CODES.get(code, code) if len(code) <= 3 and code.isascii() and code.isalpha() else ""


@lru_cache(maxsize=256)
def table(name: str) -> dict[str, Any]:
    """A language's table by its code, or one that spans all languages. Empty for a language that has none."""
    try:
        found: dict[str, Any] = json.loads((_FOLDER / f"{name}.json").read_bytes())
    except FileNotFoundError:
        return {}
    return found
