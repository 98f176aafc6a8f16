"""What the user names on the command line: pages, lists of pages, and JSON given inline or in a file."""

import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pagefacts.errors import PagefactsError
from pagefacts.limits import MAX_PAGE_BYTES
from pagefacts.logins import without_login

if TYPE_CHECKING:
    from pagefacts.fetch.feeds import FeedFound

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_PAGE_SUFFIXES = frozenset({".html", ".htm", ".xhtml", ".mhtml", ".mht"})
_TABLE_SUFFIXES = (".csv", ".tsv")
_TABLE_HEADER = re.compile(rb"[^/\n#]{1,200}[,;\t]")
_GZIP = b"\x1f\x8b"
_MARKUP = re.compile(rb"^(?![ \t]*#)[^<\n]*+(?:<(?![!a-z][\w-]*+[\s/>]|!--)[^<\n]*+)*+<", re.IGNORECASE | re.MULTILINE)
"""A tag outside a comment line. `<https://...>` is none."""


@dataclass(frozen=True)
class Input:
    name: str
    content: bytes | None = None
    """Set for a page that cannot be read twice, such as stdin."""
    problem: PagefactsError | None = None
    """Why it cannot be read, where that is already known."""
    listed_by: "Input | None" = None
    """The sitemap or feed that names it."""

    @property
    def feed(self) -> "FeedFound | None":
        """Set for a saved sitemap or feed."""
        from pagefacts.fetch.feeds import FeedFound

        return self.problem if isinstance(self.problem, FeedFound) else None

    @property
    def is_url(self) -> bool:
        return bool(_SCHEME.match(self.name))

    @property
    def shown(self) -> str:
        return without_login(self.name)

    @property
    def file_url(self) -> str | None:
        return None if self.name == "-" else Path(self.name).absolute().as_uri()

    def read(self) -> bytes:
        return _read(self.name) if self.content is None else self.content


def read_inputs(names: Sequence[str]) -> tuple[list[Input], bool]:
    """The pages, and whether there may be several. That follows from the command, never from a list's length."""
    from pagefacts.fetch.feeds import MAX_FEED_BYTES, FeedFound, is_feed
    from pagefacts.page.kinds import binary_kind, not_a_page, starts_as_json
    from pagefacts.page.saved import is_mhtml

    if names.count("-") > 1:
        raise PagefactsError("invalid_request", "`-` is given twice, and stdin can be read only once.")
    inputs, many = [], len(names) > 1
    for given in map(_named, names):
        if given.is_url or (given.name != "-" and not _may_be_a_list(Path(given.name))):
            inputs.append(given)
            continue
        try:
            if is_feed(content := _read(given.name, MAX_FEED_BYTES)):
                raise FeedFound.at(None, content, is_whole=True)
            if not content.strip():
                raise PagefactsError("invalid_request", f"{'stdin' if given.name == '-' else given.name} is empty.")
            if kind := "JSON" if starts_as_json(content) else binary_kind(content):
                raise not_a_page("stdin" if given.name == "-" else given.name, kind)
        except PagefactsError as error:
            inputs.append(Input(given.name, problem=error))
            continue
        is_page = is_mhtml(content) or _MARKUP.search(content.replace(b"\0", b""))
        if is_page and not given.name.lower().endswith(_TABLE_SUFFIXES):
            inputs.append(given if Path(given.name).is_file() else Input(given.name, content))
        else:
            inputs += _listed(content, given.name)
            many = True
    return inputs, many


def read_json(given: str, what: str) -> Any:
    """`given` is JSON, or the name of a file that holds some."""
    is_inline = given.lstrip().startswith(("{", "[", "'{", "'["))
    try:
        return json.loads(given if is_inline else _read(given))
    except PagefactsError as error:
        # The hints for a page that is not there are about URLs and folders of pages.
        cause = f"There is no file {given!r:.200}." if error.code == "invalid_url" else error.detail
        raise PagefactsError("invalid_request", f"{what} takes JSON or a file that holds it. {cause}") from None
    except (ValueError, RecursionError) as error:
        hint = " If the shell took its quotes, put it in a file." if is_inline and '"' not in given else ""
        raise PagefactsError("invalid_request", f"{what if is_inline else given} is not JSON: {error}.{hint}") from None


def _named(name: str) -> Input:
    if name.lower().startswith("file:///"):
        from urllib.request import url2pathname

        return Input(url2pathname(urlsplit(name).path))
    return Input(name)


def _may_be_a_list(path: Path) -> bool:
    try:
        return not _PAGE_SUFFIXES.intersection(map(str.lower, path.suffixes)) and path.exists() and not path.is_dir()
    except OSError:
        return False


def _listed(content: bytes, name: str) -> list[Input]:
    """Read as a batch job reads a manifest, so that one file serves both."""
    from pagefacts.batch.manifests import entries_of

    is_table = name.lower().removesuffix(".gz").endswith(_TABLE_SUFFIXES) or _TABLE_HEADER.match(content)
    try:
        return [
            Input(entry.url or f"{name}, line {entry.line}", problem=PagefactsError(**entry.error))
            if entry.error
            else _named(entry.url or "")
            for entry in entries_of(".csv" if is_table else ".txt", lambda: io.BytesIO(content))
        ]
    except PagefactsError as error:
        return [Input(name, problem=error)]


def _read(name: str, limit: int = MAX_PAGE_BYTES) -> bytes:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            content = file.read(limit + 1)
        if content.startswith(_GZIP) and len(content) <= limit:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limit + 1)
    except FileNotFoundError:
        hint = "" if Path(name).suffix.lower() in {*_PAGE_SUFFIXES, ".json", ".txt"} else " A URL starts with https://."
        raise PagefactsError("invalid_url", f"There is no file {without_login(name)}.{hint}") from None
    except IsADirectoryError:
        raise PagefactsError("invalid_url", f"{name} is a folder. Name its pages: {Path(name, '*.html')}") from None
    except (OSError, EOFError, ValueError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise PagefactsError("fetch_failed", f"{name} cannot be read: {cause}.") from None
    if len(content) > limit:
        raise PagefactsError("over_limit", f"{name} is over the limit of {limit // 2**20} MB.")
    return content
