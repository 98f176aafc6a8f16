"""The caller's headers: what is sent, and to whom."""

import re
from collections.abc import Mapping

from pagefacts.errors import PagefactsError
from pagefacts.fetch.targets import Target

_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
HEADER_VALUE = re.compile(r"[\t\x20-\x7e\xa0-\xff]*")
_MAX_HEADER_BYTES = 64 * 1024
# These describe the connection or the body's framing. Headers copied from a browser often include them.
_OWNED_BY_TRANSPORT = frozenset(
    """accept-encoding connection content-length expect host if-modified-since if-none-match if-range keep-alive
    proxy-authorization proxy-connection range te trailer transfer-encoding upgrade""".split()
)


class CallerHeaders:
    """Headers that go to the origin that the caller named, and to no other. Errors never quote a value."""

    def __init__(self, headers: Mapping[str, str], home: Target) -> None:
        for name, value in headers.items():
            if not _NAME.fullmatch(name):
                shown = re.split(r"[:\s]", name, maxsplit=1)[0][:40]
                raise PagefactsError("invalid_request", f"The header name that starts {shown!r} is not valid.")
            if not isinstance(value, str) or not HEADER_VALUE.fullmatch(value):
                raise PagefactsError("invalid_request", f"The header {name} must be one line of Latin-1 text.")
        if sum(len(name) + len(value) for name, value in headers.items()) > _MAX_HEADER_BYTES:
            raise PagefactsError("over_limit", "The headers are over 64 KB. Send only those that the site needs.")
        self._headers = {
            name.lower(): value.strip() for name, value in headers.items() if name.lower() not in _OWNED_BY_TRANSPORT
        }
        self._home = home
        self.origins = {home.origin} if self._headers else set()
        if self._headers and (home.scheme, home.port) == ("http", 80):
            self.origins.add(Target("https", home.host, 443, "/").origin)

    def note_redirect(self, here: Target, onward: Target) -> None:
        """An origin that sends its visitors to https on its own host is still the one that the caller named."""
        is_upgrade = (here.scheme, onward.scheme, onward.host) == ("http", "https", here.host)
        if self._headers and is_upgrade and here.origin == self._home.origin:
            self.origins.add(onward.origin)

    def sent_to(self, target: Target) -> dict[str, str]:
        return dict(self._headers) if target.origin in self.origins else {}
