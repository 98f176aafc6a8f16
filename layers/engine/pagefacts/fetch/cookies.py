"""The cookies that sites set: on the way to one page, or all through a walk."""

from collections.abc import Iterable, Mapping
from email.message import Message
from typing import TYPE_CHECKING, Any, cast

from pagefacts.fetch.headers import HEADER_VALUE
from pagefacts.fetch.targets import Target
from pagefacts.ports import Cookie
from pagefacts.records import site_of

if TYPE_CHECKING:
    from http.cookiejar import CookieJar

# More than browsers keep for a site, and little enough to store with a walk.
_MOST_COOKIES = 300
_LONGEST_COOKIE = 4096
# The standard library's name for a host with no dot in it.
_LOCAL = ".local"


class Cookies:
    """The standard library's jar is slow to import, so it is made when the first cookie comes."""

    def __init__(self, held: Iterable[Cookie]) -> None:
        self._jar: CookieJar | None = None
        for cookie in held:
            self._add(cookie)

    def keep(self, target: Target, set_cookies: list[str]) -> None:
        if set_cookies:
            from urllib.request import Request

            self._opened().extract_cookies(cast(Any, _CookieSource(set_cookies)), Request(target.url))

    def added_to(self, headers: dict[str, str], target: Target) -> dict[str, str]:
        if not self._jar:
            return headers
        from urllib.request import Request

        request = Request(target.url)
        self._jar.add_cookie_header(request)
        cookies = merged_cookies(headers.get("cookie", ""), request.get_header("Cookie", ""))
        return headers | {"cookie": cookies} if cookies else headers

    def exported(self) -> tuple[Cookie, ...]:
        return usable(
            Cookie(name=each.name, value=each.value, domain=_host_of(each.domain), path=each.path, secure=each.secure)
            for each in self._jar or ()
            if each.value is not None and not each.is_expired()
        )

    def _add(self, cookie: Cookie) -> None:
        from http import cookiejar

        domain = cookie["domain"] if "." in cookie["domain"] else cookie["domain"] + _LOCAL
        is_wide = domain.startswith(".")
        made = cookiejar.Cookie(
            version=0,
            name=cookie["name"],
            value=cookie["value"],
            port=None,
            port_specified=False,
            domain=domain,
            domain_specified=is_wide,
            domain_initial_dot=is_wide,
            path=cookie["path"],
            path_specified=True,
            secure=cookie["secure"],
            expires=None,
            discard=True,
            comment=None,
            comment_url=None,
            rest={},
        )
        self._opened().set_cookie(made)

    def _opened(self) -> "CookieJar":
        from http.cookiejar import CookieJar, DefaultCookiePolicy

        if self._jar is None:
            # As in a browser, a cookie that names no domain is not sent to subdomains.
            self._jar = CookieJar(DefaultCookiePolicy(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain))
        return self._jar


def cookie_from(given: Mapping[str, Any]) -> Cookie:
    name, value, domain, path = (str(given[key]) for key in ("name", "value", "domain", "path"))
    return Cookie(name=name, value=value, domain=domain, path=path, secure=bool(given["secure"]))


def is_of_site(cookie: Cookie, url: str) -> bool:
    return site_of(f"http://{cookie['domain'].lstrip('.')}") == site_of(url)


def usable(cookies: Iterable[Cookie]) -> tuple[Cookie, ...]:
    """Those that fit in a header."""
    pairs = ((cookie, f"{cookie['name']}={cookie['value']}") for cookie in cookies)
    kept = [cookie for cookie, pair in pairs if len(pair) <= _LONGEST_COOKIE and HEADER_VALUE.fullmatch(pair)]
    return tuple(kept[:_MOST_COOKIES])


def merged_cookies(earlier: str, later: str) -> str:
    pairs = (pair.strip() for pair in f"{earlier};{later}".split(";"))
    return "; ".join({pair.partition("=")[0]: pair for pair in pairs if pair}.values())


def _host_of(domain: str) -> str:
    return "localhost" if domain == f"localhost{_LOCAL}" else domain


class _CookieSource:
    """The one method that `CookieJar` asks of a response."""

    def __init__(self, set_cookies: Iterable[str]) -> None:
        self._message = Message()
        for line in set_cookies:
            self._message["Set-Cookie"] = line

    def info(self) -> Message:
        return self._message
