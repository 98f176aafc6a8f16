"""What one render is asked to do."""

from dataclasses import dataclass, field

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch import FetchPolicy, HttpFetcher
from pagefacts.fetch.headers import CallerHeaders
from pagefacts.fetch.targets import Target
from pagefacts.ports import Jar
from pagefacts.records import site_of


@dataclass(frozen=True)
class Order:
    target: Target
    callers: CallerHeaders
    policy: FetchPolicy
    fetcher: HttpFetcher
    deadline: Deadline
    cookies: Jar = field(repr=False)
    is_confined: bool
    """No page or frame of another site may be shown, as this process is kept for the one site's credentials."""
    clicks: int = 0

    def bars(self, target: Target) -> bool:
        return self.is_confined and site_of(target.url) != site_of(self.target.url)


class LeftSite(PagefactsError):
    """A confined render was led to another site. `detail` is that page's URL."""

    def __init__(self, url: str) -> None:
        super().__init__("render_failed", url)
