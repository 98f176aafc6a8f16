"""Which site a URL belongs to."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from tldextract import TLDExtract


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
    if len(labels) <= 2 or _is_plain_www(labels):
        return ".".join(labels[-2:])
    suffix = _suffix_list()(name).suffix
    return ".".join(labels[-suffix.count(".") - 2 :])


def _is_plain_www(labels: list[str]) -> bool:
    """Most hosts are, and importing tldextract slows a cold start. A shared host's `www` is no tenant."""
    return len(labels) == 3 and labels[0] == "www" and len(labels[2]) > 2 and labels[2].isalpha()


@cache
def _suffix_list() -> "TLDExtract":
    from tldextract import TLDExtract

    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


def _in_ascii(host: str) -> str:
    try:
        return host if host.isascii() else host.encode("idna").decode()
    except UnicodeError:
        return host.encode("ascii", "backslashreplace").decode()
