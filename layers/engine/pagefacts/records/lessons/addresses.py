"""The address that a lesson keeps of its page. Lessons are listed and committed, so it holds no credential."""

import re
from urllib.parse import urlsplit

from pagefacts.logins import without_login
from pagefacts.values.patterns import lazy

_CREDENTIAL = lazy(
    r"(?:(?:access|auth|api|id)?[-_]?token|(?:api|access)[-_]?key|(?:client[-_]?)?secret|password|sig|signature"
    r"|j?session[-_]?id|phpsessid|x-(?:amz|goog)-[\w-]+)=",
    re.IGNORECASE,
)


def address_of(url: str | None) -> str:
    parts = urlsplit(address := without_login(url or ""))
    pairs = parts.query.split("&")
    kept = [pair for pair in pairs if not _CREDENTIAL.match(pair)]
    return address if kept == pairs else parts._replace(query="&".join(kept)).geturl()
