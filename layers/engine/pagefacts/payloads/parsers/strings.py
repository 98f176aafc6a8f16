"""What the parsers share: JSON as the standard library reads it, and JavaScript's strings and numbers."""

import json
import math
import re
from typing import Any

from pagefacts.values.patterns import lazy

_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _name: None)
_ESCAPE = lazy(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|u\{(10[0-9a-fA-F]{4}|[0-9a-fA-F]{1,5})\}|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
_LONGEST_NUMBER = 40


def load_json(text: str) -> Any:
    """The value of a whole JSON text, or None."""
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None


def load_json_at(text: str, start: int) -> tuple[Any, int] | None:
    """The JSON value that begins at `start`, and where it ends. A failure costs time in proportion to `start`."""
    try:
        return _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None


def unescape(body: str) -> str:
    """The value of a string literal, given without its quotes."""
    if "\\" not in body:
        return body
    as_json = load_json(f'"{body}"')
    return as_json if isinstance(as_json, str) else join_surrogates(_ESCAPE.sub(_unescaped, body))


def join_surrogates(text: str) -> str:
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def number_of(token: str) -> int | float | None:
    if len(token) > _LONGEST_NUMBER:
        return None
    try:
        return int(token, 0)
    except ValueError:
        try:
            number = float(token)
        except ValueError:
            return None
    return number if math.isfinite(number) else None


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2] or escape[3]
    return chr(int(code, 16)) if code else _ESCAPED.get(escape[4], escape[4])
