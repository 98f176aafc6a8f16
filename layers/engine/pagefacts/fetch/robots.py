"""robots.txt as RFC 9309 has it, read once for each origin and kept for an hour."""

import re
import threading
from collections import OrderedDict
from dataclasses import dataclass, field

from protego import Protego

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch.bodies import read_page_or_notice
from pagefacts.fetch.policy import FetchPolicy
from pagefacts.fetch.retries import PassingError, timed_out, with_retries
from pagefacts.fetch.targets import Target
from pagefacts.fetch.transport import Transport
from pagefacts.fetch.verdicts import REDIRECT_STATUSES, retry_after
from pagefacts.fetch.walls import check_for_wall

_KEPT_SECONDS = 3600
_ORIGINS_KEPT = 256
_MAX_BYTES = 500 * 1024
_MAX_REDIRECTS = 5
_GROUP_NAME = re.compile(r"^[ \t]*user-agent[ \t]*:[ \t]*([\w-]+)", re.IGNORECASE | re.MULTILINE)
_BROWSER_PRODUCTS = frozenset("mozilla applewebkit gecko chrome safari firefox version mobile edg".split())


@dataclass
class _Entry:
    rules: Protego | None = None
    fresh: Deadline = field(default_factory=lambda: Deadline(0))
    loading: threading.Lock = field(default_factory=threading.Lock)


class Robots:
    def __init__(self, policy: FetchPolicy, transport: Transport, attempts: int) -> None:
        self._attempts = attempts
        self._policy = policy
        self._token = _product_token(policy.user_agent)
        self._transport = transport
        self._entries: OrderedDict[str, _Entry] = OrderedDict()
        self._lock = threading.Lock()

    def check(self, target: Target, deadline: Deadline) -> None:
        if self._policy.obey_robots and not self._rules(target, deadline).can_fetch(target.url, self._token):
            raise PagefactsError(
                "robots_disallowed",
                f"{target.origin}/robots.txt does not allow this page to be fetched. "
                "With the site's consent, set PAGEFACTS_OBEY_ROBOTS=false.",
            )

    def crawl_delay(self, target: Target, deadline: Deadline) -> float | None:
        if not self._policy.obey_robots:
            return None
        return self._rules(target, deadline).crawl_delay(self._token)

    def _rules(self, target: Target, deadline: Deadline) -> Protego:
        with self._lock:
            entry = self._entries.setdefault(target.origin, _Entry())
            self._entries.move_to_end(target.origin)
            if len(self._entries) > _ORIGINS_KEPT:
                self._entries.popitem(last=False)
        if not entry.loading.acquire(timeout=deadline.remaining):
            raise timed_out(f"waiting for {target.origin}/robots.txt")
        try:
            if entry.rules is None or entry.fresh.passed:
                text = with_retries(lambda: self._download(target, deadline), deadline, self._attempts)
                entry.rules = Protego.parse(_with_others_set_apart(text, self._token))
                entry.fresh = Deadline.after(_KEPT_SECONDS)
            return entry.rules
        finally:
            entry.loading.release()

    def _download(self, site: Target, deadline: Deadline) -> str:
        """Where there is no file to be had (4xx, or redirects that lead nowhere), there are no rules."""
        target = site.follow("/robots.txt")
        for _ in range(_MAX_REDIRECTS + 1):
            try:
                with self._transport.open(target, {"accept": "text/plain,*/*"}, deadline) as response:
                    body = read_page_or_notice(response, _MAX_BYTES)
            except PagefactsError as error:
                if target.origin == site.origin or isinstance(error, PassingError):
                    raise
                return ""
            if response.status >= 500:
                check_for_wall(target.url, target.url, response.status, response.headers, body)
                detail = (
                    f"{site.origin}/robots.txt answered {response.status}, so no page may be fetched until it is back."
                )
                raise PassingError("robots_disallowed", detail, response.status, retry_after(response.headers))
            if response.status not in REDIRECT_STATUSES:
                return _whole_lines(body) if response.status < 300 else ""
            try:
                target = target.follow(response.headers.get("location", ""))
            except PagefactsError:
                return ""
        return ""


def _product_token(user_agent: str) -> str:
    """The crawler's own name, which may stand behind a browser's: `Mozilla/5.0 (compatible; lampbot/2)`."""
    described = user_agent.lower()
    products = re.findall(r"(?<!\S)[\w-]+", re.sub(r"\([^)]*\)", " ", described))
    compatible = re.findall(r"\bcompatible;\s*([\w-]+)", described)
    own = [product for product in products if product not in _BROWSER_PRODUCTS]
    ranked = [*compatible, *own] if products[:1] == ["mozilla"] else products
    return str(next(iter(ranked or products), "*"))


def _with_others_set_apart(text: str, token: str) -> str:
    """Protego would take a group for `page` as ours, in place of the one for `*`. Only the whole token counts."""
    return _GROUP_NAME.sub(lambda line: line[0] if line[1].lower() == token else f"{line[0]}~other", text)


def _whole_lines(body: bytes) -> str:
    """Half a rule would mean something else, so a file that is too long is cut at a line's end."""
    kept = body if len(body) <= _MAX_BYTES else body[:_MAX_BYTES].rpartition(b"\n")[0]
    return kept.decode("utf-8-sig", "replace")
