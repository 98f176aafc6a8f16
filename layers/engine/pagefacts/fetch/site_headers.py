"""One set of headers for many inputs, of which only the harmless ones go to every site."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pagefacts.errors import PagefactsError
from pagefacts.records import site_of

Headers = Mapping[str, str]


@dataclass(frozen=True)
class SiteHeaders:
    common: Headers = field(default_factory=dict, repr=False)
    by_site: Mapping[str, Headers] = field(default_factory=dict, repr=False)
    warning: str | None = None

    @classmethod
    def share(cls, given: Headers, named: Iterable[tuple[str, Headers]], urls: Iterable[str | None]) -> "SiteHeaders":
        """`given` is for the first of `urls`, and `named` for other sites, each as a host name or a URL."""
        common = {name: value for name, value in given.items() if is_harmless(name)}
        private = {name: value for name, value in given.items() if name not in common}
        home, has_others = _home_of(urls) if private else (None, False)
        by_site = {home: private} if home else {}
        for name, headers in named:
            site = _site_named(name)
            by_site[site] = _merged(by_site.get(site, {}), headers)
        if not has_others:
            return cls(common, by_site)
        where = f"only to {home}, the first input's site" if home else "to no site, as the first input names none"
        return cls(common, by_site, f"Sent {where}: {', '.join(name.partition(':')[0][:40] for name in private)}.")

    def for_url(self, url: str | None) -> dict[str, str]:
        return _merged(self.common, self.by_site.get(site_of(url) or "", {}))


def named_headers(given: Any, key: str = "siteHeaders") -> list[tuple[str, Headers]]:
    """The values may be secrets, so no message repeats them."""
    if isinstance(given, dict) and all(map(is_headers, given.values())):
        return list(given.items())
    raise PagefactsError("invalid_request", f'`{key}` must look like {{"shop.example": {{"Cookie": "id=1"}}}}.')


def is_headers(given: Any) -> bool:
    return isinstance(given, dict) and all(isinstance(value, str) for value in given.values())


def is_harmless(name: str) -> bool:
    return name.lower() in ("accept", "user-agent") or name.lower().startswith("accept-")


def _merged(earlier: Headers, later: Headers) -> dict[str, str]:
    return dict({name.lower(): (name, value) for name, value in (*earlier.items(), *later.items())}.values())


def _home_of(urls: Iterable[str | None]) -> tuple[str | None, bool]:
    """The first input's site, and whether there are others. A typo in the first must not hand its login to the next."""
    sites = map(site_of, urls)
    first = next(sites, None)
    only = first or next(filter(None, sites), None)
    has_others = any(site not in (None, only) for site in sites)
    return first if has_others else only, has_others


def _site_named(name: str) -> str:
    site = site_of(name if "://" in name else f"https://{name.strip()}")
    if site is None or not all(character.isalnum() or character in ".-_:" for character in site):
        raise PagefactsError("invalid_request", "Headers for a site need its name first, such as shop.example.")
    return site
