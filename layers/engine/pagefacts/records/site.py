"""Which site a URL belongs to."""

from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from publicsuffixlist import PSLFILE, PublicSuffixList


def site_of(url: str | None) -> str | None:
    """The registrable domain of an http(s) URL. An IP address or a bare host name is its own site."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    host = (parts.hostname or "").rstrip(".")
    return _site_of_host(host) if host and parts.scheme in ("http", "https") else None


@lru_cache(maxsize=4096)
def _site_of_host(host: str) -> str:
    name = _in_ascii(host)
    labels = name.split(".")
    if ":" in host or labels[-1].isdigit():
        return name
    if len(labels) <= 2 or not _may_have_long_suffix(*labels[-2:]):
        return ".".join(labels[-2:])
    return _suffix_list().privatesuffix(name) or name


def _may_have_long_suffix(name: str, tld: str) -> bool:
    """Parsing the whole list slows a cold start, so it is first searched for a rule that could apply."""
    endings = (f"\n{name}.{tld}\n", f".{name}.{tld}\n", f"*.{tld}\n")
    return "xn--" in name + tld or any(ending.encode() in _rules() for ending in endings)


@cache
def _rules() -> bytes:
    return Path(PSLFILE).read_bytes()


@cache
def _suffix_list() -> PublicSuffixList:
    return PublicSuffixList(_rules())


def _in_ascii(host: str) -> str:
    try:
        return host if host.isascii() else host.encode("idna").decode()
    except UnicodeError:
        return host.encode("ascii", "backslashreplace").decode()
