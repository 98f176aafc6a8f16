"""A job's options and a line's own keys, as the request that the engine takes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from pagefacts.batch.formats import Json
from pagefacts.batch.manifests.entry import Entry, unreadable
from pagefacts.fetch.site_headers import SiteHeaders
from pagefacts.options import Narrowing, declared, wrong
from pagefacts.records import RecordsRequest
from pagefacts.schema import Field

if TYPE_CHECKING:
    from pagefacts.records.requests.follow import Follow

MOST_PAGES_A_LINE = 1000
_OF_THE_JOB = ("siteHeaders", "diffKey", *(option.key for option in declared(Narrowing).values()))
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
    if own := [key for key in _OF_THE_JOB if key in given]:
        raise unreadable(f"`{own[0]}` is for the whole job, so it goes beside `urls` in a .json manifest.")
    return RecordsRequest.parse(given) if "schema" in given else _automatic_facts(given)


def follow_of(body: Json) -> "Follow":
    return cast("Follow", RecordsRequest.parse(body | {"html": ""}).follow)


def body_for(options: Json, entry: Entry) -> Json:
    """The splitter has put the manifest's examples on its first entry, and its private headers under their site."""
    shared = {key: value for key, value in options.items() if key not in ("examples", *_OF_THE_JOB)}
    if entry.found and entry.headers_of is None:
        shared["headers"] = None
    elif "siteHeaders" in options:
        headers = SiteHeaders(options.get("headers") or {}, options["siteHeaders"] or {})
        shared["headers"] = headers.for_url(entry.headers_of) or None
    return shared | entry.request


def diff_keys(options: Json) -> list[str] | None:
    """None for a job that is not compared, and empty where pages go by their URL."""
    given: Any = options.get("diffKey")
    if given is None or isinstance(given, bool):
        return [] if given else None
    keys = given if isinstance(given, list) else [given]
    if not all(isinstance(key, str) and key for key in keys):
        raise wrong("diffKey", given, "a field's name, a list of them, or true to go by each page's URL")
    return keys


def check_options(options: Json) -> None:
    """A mistake in what every line shares fails the job once, before anything is fetched."""
    if own := sorted(options.keys() & {"url", "html"}):
        raise unreadable(f"`{own[0]}` belongs to one page, so it goes in an entry of `urls`.")
    Narrowing.among(options)
    keys = diff_keys(options)
    # Each line may bring its own schema, so options that need one are not yet wrong without it.
    if options.get("schema") is not None:
        request = request_of({key: value for key, value in options.items() if key not in _OF_THE_JOB} | {"html": ""})
        if keys is not None and isinstance(request, RecordsRequest):
            _check_keys(keys, request)


def _check_keys(keys: list[str], request: RecordsRequest) -> None:
    """Or the mistake would show only at the end of the second night."""
    fields = list(_all_of(request.schema.fields + (request.follow.schema.fields if request.follow else ())))
    names = {name for field in fields for name in (field.name, field.path)}
    is_by_page = keys in ([], ["url"]) and not request.schema.is_list
    if not is_by_page and not (keys and all(key in names or key.rpartition(".")[2] in names for key in keys)):
        listed = ", ".join(field.path for field in fields)
        raise unreadable(f"`diffKey` must name the field that tells the records apart. They have {listed:.500}.")


def _all_of(fields: tuple[Field, ...]) -> Iterator[Field]:
    for field in fields:
        yield field
        yield from _all_of(field.children)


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
