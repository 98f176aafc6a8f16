"""A job's options and a line's own keys, as the request that the engine takes."""

from dataclasses import dataclass

from pagefacts.batch.formats import Json
from pagefacts.batch.manifests.entry import Entry, unreadable
from pagefacts.fetch.site_headers import SiteHeaders
from pagefacts.records import RecordsRequest

MOST_PAGES_A_LINE = 1000
_WITHOUT_SCHEMA = ("url", "html", "profile", "render", "rtl")


@dataclass(frozen=True)
class AutomaticFacts:
    """What a page gets when there is no schema."""

    url: str | None
    html: str | bytes | None
    render: bool
    rtl: bool
    charset: str | None = None


def pages_asked(body: Json) -> int:
    """1 where `maxPages` is wrong too: `request_of` is what refuses that."""
    asked = body.get("maxPages")
    return asked if type(asked) is int and 1 <= asked <= MOST_PAGES_A_LINE else 1


def request_of(body: Json) -> RecordsRequest | AutomaticFacts:
    if body.get("maxPages") not in (None, pages_asked(body)):
        raise unreadable(
            f"`maxPages` must be a whole number from 1 to {MOST_PAGES_A_LINE}, not {body['maxPages']!r:.40}."
        )
    given = {key: value for key, value in body.items() if value is not None}
    if "schema" not in given:
        return _automatic_facts(given)
    given.pop("maxPages", None)
    return RecordsRequest.parse(given)


def body_for(options: Json, entry: Entry) -> Json:
    """The splitter has put the manifest's examples on its first entry, and its private headers under their site."""
    shared = {key: value for key, value in options.items() if key not in ("examples", "siteHeaders")}
    if "siteHeaders" in options:
        headers = SiteHeaders(options.get("headers") or {}, options["siteHeaders"] or {})
        shared["headers"] = headers.for_url(entry.url) or None
    return shared | entry.request


def check_options(options: Json) -> None:
    """A mistake in what every line shares fails the job once, before anything is fetched."""
    if own := sorted(options.keys() & {"url", "html"}):
        raise unreadable(f"`{own[0]}` belongs to one page, so it goes in an entry of `urls`.")
    # Each line may bring its own schema, so options that need one are not yet wrong without it.
    if options.get("schema") is not None:
        request_of(options | {"html": "", "siteHeaders": None})


def _automatic_facts(given: Json) -> AutomaticFacts:
    if unknown := [key for key in given if key not in _WITHOUT_SCHEMA]:
        raise unreadable(
            f"`{unknown[0]:.60}` is unknown, or needs a schema. Give `schema`, or put a schema.json beside the "
            f"manifest. Without one, the keys are {', '.join(_WITHOUT_SCHEMA)}."
        )
    if not all(isinstance(given.get(flag, False), bool) for flag in ("render", "rtl")):
        raise unreadable("`render` and `rtl` must be true or false.")
    # The records route already knows how to check these three.
    page = RecordsRequest.parse({"schema": {"title": "string"}} | {k: given.get(k) for k in ("url", "html", "profile")})
    return AutomaticFacts(page.url, page.html, given.get("render", page.profile == "render"), given.get("rtl", False))
