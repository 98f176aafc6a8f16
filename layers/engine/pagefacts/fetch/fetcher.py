"""The `http` profile: from a URL to a page, one checked hop at a time."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

from pagefacts.deadline import NEVER, Deadline
from pagefacts.fetch import feeds, verdicts
from pagefacts.fetch.cookies import Cookies
from pagefacts.fetch.headers import CallerHeaders
from pagefacts.fetch.policy import FetchPolicy
from pagefacts.fetch.refresh import refresh_target
from pagefacts.fetch.retries import ATTEMPTS, with_retries
from pagefacts.fetch.targets import Target, parse_target
from pagefacts.limits import MAX_PAGE_BYTES, MAX_REDIRECTS
from pagefacts.ports import Fetched, Jar

if TYPE_CHECKING:
    from urllib3 import BaseHTTPResponse

    from pagefacts.fetch.robots import Robots
    from pagefacts.fetch.transport import Transport

LONGEST_FETCH_SECONDS = 30.0


class HttpFetcher:
    """Safe to share between threads, which then share its connections and its robots.txt files."""

    def __init__(self, policy: FetchPolicy, attempts: int = ATTEMPTS) -> None:
        self._policy = policy
        self._attempts = attempts
        self._network: tuple[Transport, Robots] | None = None
        self._lock = threading.Lock()

    def get(
        self,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        deadline: Deadline = NEVER,
        cookies: Jar = None,
        clicks: int = 0,
    ) -> Fetched:
        return self._get(url, headers, deadline, cookies, is_feed=False)

    def feed(self, url: str, *, headers: Mapping[str, str], deadline: Deadline) -> tuple[str, bytes]:
        """A sitemap or a feed, and its final URL."""
        fetched = self._get(url, headers, deadline, None, is_feed=True)
        return fetched.url, fetched.body

    def _get(
        self, url: str, headers: Mapping[str, str] | None, deadline: Deadline, cookies: Jar, *, is_feed: bool
    ) -> Fetched:
        deadline = deadline.within(LONGEST_FETCH_SECONDS)
        asked = target = parse_target(url)
        # Even a lone page needs a jar: many sites redirect until they see their own cookie.
        callers, jar = CallerHeaders(headers or {}, asked), Cookies(cookies or ())
        for _ in range(MAX_REDIRECTS + 1):
            self.check_robots(target, deadline)
            sent = jar.added_to(callers.sent_to(target), target)
            outcome, set_cookies = with_retries(
                partial(self._hop, asked, target, sent, deadline, is_feed), deadline, self._attempts
            )
            if isinstance(outcome, Fetched) and cookies is None:
                return outcome
            jar.keep(target, set_cookies)
            if isinstance(outcome, Fetched):
                return replace(outcome, cookies=jar.exported())
            callers.note_redirect(target, outcome)
            target = outcome
        raise verdicts.too_many_redirects(asked.host)

    def download(self, url: str, *, deadline: Deadline = NEVER) -> tuple[bytes, str]:
        """A page's stylesheet, image or font, and its Content-Type: guarded and bounded, but otherwise as it comes."""
        from pagefacts.fetch.bodies import read_at_most

        transport, _ = self._connected()
        deadline, target = deadline.within(LONGEST_FETCH_SECONDS), parse_target(url)
        for _hop in range(MAX_REDIRECTS + 1):
            with transport.open(target, {"accept": "*/*"}, deadline) as response:
                if not (location := _location(response)):
                    verdicts.check_status(target.host, response.status, response.headers)
                    if len(body := read_at_most(response, MAX_PAGE_BYTES)) > MAX_PAGE_BYTES:
                        raise verdicts.too_large(response.status)
                    return body, response.headers.get("content-type", "")
            target = target.follow(location)
        raise verdicts.too_many_redirects(target.host)

    def check_robots(self, target: Target, deadline: Deadline) -> None:
        _, robots = self._connected()
        robots.check(target, deadline)

    def crawl_delay(self, url: str, deadline: Deadline = NEVER) -> float | None:
        """The seconds between requests that the site's robots.txt asks for."""
        _, robots = self._connected()
        return robots.crawl_delay(parse_target(url), deadline.within(LONGEST_FETCH_SECONDS))

    def _connected(self) -> "tuple[Transport, Robots]":
        """urllib3 is slow to import, and a request that brings its own HTML never needs it."""
        from pagefacts.fetch.robots import Robots
        from pagefacts.fetch.transport import Transport

        with self._lock:
            if self._network is None:
                transport = Transport(self._policy)
                self._network = transport, Robots(self._policy, transport, self._attempts)
            return self._network

    def _hop(
        self, asked: Target, target: Target, headers: dict[str, str], deadline: Deadline, is_feed: bool
    ) -> tuple[Fetched | Target, list[str]]:
        """The page or where it has moved to, and the cookies that came with either."""
        from pagefacts.fetch.bodies import read_page_or_notice

        transport, _ = self._connected()
        with transport.open(target, headers, deadline) as response:
            status, content_type = response.status, response.headers.get("content-type", "")
            set_cookies = response.headers.getlist("set-cookie")
            if location := _location(response):
                if response.length_remaining is not None and response.length_remaining <= verdicts.MAX_NOTICE_BYTES:
                    response.drain_conn()
                return target.follow(location), set_cookies
            is_wanted = is_feed and status < 300
            limit = feeds.MAX_FEED_BYTES if is_wanted else verdicts.bytes_to_read(status, response.headers)
            body = read_page_or_notice(response, limit)
        if is_wanted and feeds.is_feed(body):
            if len(body) > limit:
                raise feeds.too_long()
            return Fetched(target.url, status, body, None, "http", datetime.now(UTC)), set_cookies
        verdicts.check_answer(asked, target, status, response.headers, body)
        if is_feed:
            raise feeds.not_a_feed()
        charset = verdicts.charset_of(content_type)
        if onward := refresh_target(target, body, charset):
            return onward, set_cookies
        return Fetched(target.url, status, body, charset, "http", datetime.now(UTC)), set_cookies


def _location(response: "BaseHTTPResponse") -> str | None:
    locations = response.headers.getlist("location")
    if response.status not in verdicts.REDIRECT_STATUSES or not locations:
        return None
    # http.client reads headers as Latin-1, where sites write raw UTF-8.
    return locations[0].encode("latin-1", "replace").decode("utf-8", "surrogateescape")
