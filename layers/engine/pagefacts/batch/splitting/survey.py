"""A first pass over a dropped object, so that a file that cannot be used fails before any page is fetched."""

import io
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice

from pagefacts.batch import manifests
from pagefacts.batch.formats import Json
from pagefacts.batch.manifests import Entry, Opener
from pagefacts.batch.manifests.text import open_text
from pagefacts.batch.options import check_options
from pagefacts.batch.state.drops import SCHEMA_FILE, SCHEMA_VERSION, Drop, own_schema_key
from pagefacts.batch.state.files import Files
from pagefacts.errors import ErrorCode, PagefactsError
from pagefacts.fetch.feeds import items_in
from pagefacts.fetch.site_headers import SiteHeaders, is_headers, named_headers
from pagefacts.limits import MAX_MANIFEST_PAGES, MAX_SCHEMA_BYTES
from pagefacts.logins import without_login
from pagefacts.schema import parse_schema

# The limit is on the schema, not on the white space that it was saved with.
_LONGEST_SCHEMA_FILE = 16 * MAX_SCHEMA_BYTES


@dataclass(frozen=True)
class Survey:
    options: Json
    """What every line shares."""
    lines: int
    warnings: list[str]
    teachers: int = 0
    """How many of the lines have examples."""


def survey(files: Files, drop: Drop) -> Survey:
    options = manifests.options_of(drop.key, _opener(files, drop))
    if options.get("schema") is None and (schema := _nearest_schema(files, drop)) is not None:
        options["schema"] = schema
    check_options(options)
    if drop.is_sitemap:
        with closing(_opener(files, drop)()) as body:
            if not sum(1 for _ in items_in(body)):
                raise PagefactsError("invalid_request", "The sitemap or feed lists no URLs.")
        # Its pages are the job's second stage, as they are for a manifest's line that names it.
        return Survey(options, 0, [])
    kinds = Counter(map(is_teacher, islice(with_examples(entries_in(files, drop), options), MAX_MANIFEST_PAGES + 1)))
    lines, teachers = kinds.total(), kinds[True]
    if lines > MAX_MANIFEST_PAGES:
        raise PagefactsError("over_limit", f"The manifest has over {MAX_MANIFEST_PAGES:,} pages. Split it in two.")
    if not lines:
        raise PagefactsError("invalid_request", "The manifest holds no URLs.")
    given, named = options.get("headers") or {}, options.get("siteHeaders") or {}
    if not given and not named:
        return Survey(options, lines, [], teachers)
    if not is_headers(given):
        raise PagefactsError("invalid_request", "`headers` must be an object of strings.")
    headers = SiteHeaders.share(given, named_headers(named), (entry.url for entry in entries_in(files, drop)))
    warnings = [f"{headers.warning} Use `siteHeaders` to give other sites theirs."] if headers.warning else []
    return Survey(options | {"headers": headers.common, "siteHeaders": headers.by_site}, lines, warnings, teachers)


def entries_in(files: Files, drop: Drop) -> Iterator[Entry]:
    if not manifests.is_saved_page(drop.key):
        return manifests.entries_of(drop.key, _opener(files, drop))
    url = files.metadata(drop).get("url")
    return iter([Entry(1, {"url": without_login(url)} if url else {})])


def with_examples(entries: Iterator[Entry], options: Json) -> Iterator[Entry]:
    """Examples are values on one page, so a manifest's go with its first entry."""
    if options.get("examples"):
        for first in islice(entries, 1):
            yield replace(first, request={"examples": options["examples"]} | first.request)
    yield from entries


def is_teacher(entry: Entry) -> bool:
    return bool(entry.request.get("examples"))


def _opener(files: Files, drop: Drop) -> Opener:
    return lambda: files.dropped(drop)["Body"]


def _nearest_schema(files: Files, drop: Drop) -> object:
    """The one that it was submitted with, else the input's own, else that of the nearest folder."""
    beside, folders = own_schema_key(drop.key), drop.key.split("/")[:-1]
    if beside and (version := files.metadata(drop).get(SCHEMA_VERSION)):
        if (found := files.version(beside, version)) is None:
            raise PagefactsError(
                "invalid_schema", f"{beside}, as this file was submitted with it, is gone. Submit again."
            )
        return _read_schema(beside, found["Body"].read(_LONGEST_SCHEMA_FILE + 1))
    shared = ("/".join([*folders[:depth], SCHEMA_FILE]) for depth in range(len(folders), -1, -1))
    for candidate in filter(None, [beside, *shared]):
        if found := files.current(candidate):
            return _read_schema(candidate, found["Body"].read(_LONGEST_SCHEMA_FILE + 1))
    return None


def _read_schema(key: str, content: bytes) -> object:
    try:
        if len(content) > _LONGEST_SCHEMA_FILE:
            raise PagefactsError("over_limit", f"The schema is over the limit of {MAX_SCHEMA_BYTES // 1024} KB.")
        with open_text(lambda: io.BytesIO(content)) as stream:
            text = stream.read(_LONGEST_SCHEMA_FILE)
        parse_schema(text)
    except PagefactsError as error:
        code: ErrorCode = "over_limit" if error.code == "over_limit" else "invalid_schema"
        raise PagefactsError(code, f"{key}: {error.detail}") from None
    return json.loads(text)
