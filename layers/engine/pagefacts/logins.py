"""The `user:password@` of a URL, which is never repeated."""

import re

_START = r"(?P<start>\s*+<?+(?:[a-z][\w+.-]*+:[/\\]{2,}+|https?:/*+|//)?+)"
# A password is often pasted with its `/`, `?` or `#` unescaped. Where no port follows the colon, one has begun.
_LOGIN = r"(?:[^/?#@:\[]*+:(?!\d*+(?:[/?#\\]|\Z))[^@]*+(?:@[^/?#@]*+(?=@))*+|[^/?#]*)@"
_IN_URL = re.compile(_START + _LOGIN, re.IGNORECASE)
_IN_TEXT = re.compile(r"(?<=://)[^\s/?#:@\[]*+:(?!\d*+(?:[/?#\s]|\Z))\S{0,2000}@")


def without_login(url: str) -> str:
    """Also for what only tries to be a URL. A file's name is left alone."""
    found = _IN_URL.match(url) if "@" in url else None
    if not found or not (found["start"].strip() or ":" in found[0]):
        return url
    return found["start"] + url[found.end() :]


def without_logins(text: str) -> str:
    """For a message, which may quote URLs."""
    return _IN_TEXT.sub("", text) if "@" in text else text
