"""A URL, checked and put in the one spelling that the guard, robots.txt and the wire all see."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import quote, unquote, urljoin, urlsplit

from pagefacts.errors import PagefactsError, holds_login
from pagefacts.logins import without_login

_DEFAULT_PORTS = {"http": 80, "https": 443}
_LABEL = re.compile(r"[a-z0-9_-]{1,63}")
_NUMBER = re.compile(r"\d+|0x[0-9a-f]*")
_KEPT_IN_PATH = "%/:@!$&'()*+,;=?[]|"
_MAX_URL_LENGTH = 16_384


@dataclass(frozen=True, slots=True)
class Target:
    scheme: str
    host: str
    port: int
    path: str
    """With the query, percent-encoded."""
    fragment: str = ""

    @property
    def origin(self) -> str:
        address = authority(self.host, self.port)
        return f"{self.scheme}://{address.removesuffix(f':{_DEFAULT_PORTS[self.scheme]}')}"

    @property
    def url(self) -> str:
        return self.origin + self.path

    @property
    def address_bar(self) -> str:
        """The URL with its fragment, which a client-side router may need."""
        return f"{self.url}#{self.fragment}" if self.fragment else self.url

    def follow(self, location: str) -> "Target":
        try:
            return parse_target(urljoin(self.url, location.strip()))
        except (ValueError, PagefactsError):
            detail = f"{self.host} redirects to {_shown(location)}, which is not a usable http or https URL."
            raise PagefactsError("fetch_failed", detail) from None


def parse_target(url: str) -> Target:
    if len(url) > _MAX_URL_LENGTH:
        raise _invalid(url, f"it is over {_MAX_URL_LENGTH:,} characters long")
    try:
        # Before the URL is split, since an error in that would quote a part of the password.
        if "://" in url and without_login(url) != url:
            raise holds_login(url)
        parts = urlsplit(url.strip())
        if parts.scheme not in _DEFAULT_PORTS or "@" in parts.netloc:
            raise _invalid(url, "it must start with http:// or https://, and then its host")
        port = _DEFAULT_PORTS[parts.scheme] if parts.port is None else parts.port
        if port == 0:
            raise ValueError("there is no port 0")
        path = _without_dot_segments(parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        encoded = quote(path, safe=_KEPT_IN_PATH, errors="surrogateescape")
        return Target(parts.scheme, canonical_host(parts.hostname or ""), port, encoded, parts.fragment)
    except ValueError as error:
        raise _invalid(url, str(error)) from None


def canonical_host(host: str) -> str:
    """Lower-case ASCII, with `0x7f.1`, `2130706433` and their kin as the address that they spell. Or ValueError."""
    if ":" in host:
        return ipaddress.IPv6Address(host.strip("[]").partition("%")[0]).compressed
    host = unquote(host)
    if not host.isascii():
        import idna

        host = idna.encode(host, uts46=True).decode("ascii")
    host = host.lower().removesuffix(".")
    labels = host.split(".")
    if len(host) > 253 or not all(_LABEL.fullmatch(label) for label in labels):
        raise ValueError("its host name is missing or malformed")
    if not _NUMBER.fullmatch(labels[-1]):
        return host
    try:
        return socket.inet_ntoa(socket.inet_aton(host))
    except OSError:
        raise ValueError("its host is neither a name nor an IP address") from None


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _without_dot_segments(path: str) -> str:
    """`/public/../private` must meet robots.txt as the `/private` that the server will see."""
    kept: list[str] = []
    dots = ""
    for segment in path.split("/")[1:]:
        dots = segment.lower().replace("%2e", ".")
        if dots == "..":
            del kept[-1:]
        elif dots != ".":
            kept.append(segment)
    return "/" + "/".join([*kept, ""] if dots in (".", "..") else kept)


def _invalid(url: str, reason: str) -> PagefactsError:
    return PagefactsError("invalid_url", f"{_shown(url)} cannot be fetched: {reason}.")


def _shown(url: str) -> str:
    return repr(without_login(url)[:120])
