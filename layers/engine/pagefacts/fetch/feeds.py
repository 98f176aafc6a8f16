"""Sitemaps, sitemap indexes, RSS and Atom, read a piece at a time."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import IO, Any
from urllib.parse import urljoin

from pagefacts.errors import PagefactsError

MAX_FEED_BYTES = 64 * 1024 * 1024
"""The sitemap protocol allows 50 MB."""
SNIFFED_BYTES = 16 * 1024
_WORTH_KEEPING_BYTES = 4 * 1024 * 1024
_PIECE_CHARACTERS = 64 * 1024
_DEEPEST = 100
_GZIP = b"\x1f\x8b"
_ROOTS = rb"(?:\w++:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>/\[]"
_OPENING = (
    rb"[\xef\xbb\xbf\xff\xfe]*+(?:\s++|<\?[^>]*+>|<!--(?:[^-]++|-(?!->))*+-->|<!DOCTYPE\s++(?!" + _ROOTS + rb")"
    rb"[^>\[]*+(?:\[[^\]]*+\]\s*+)?>)*+<(?:!DOCTYPE\s++)?" + _ROOTS
)
_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["']([\w.-]+)""")
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});)")
_AMPERSAND = "\ufdd0"
"""A noncharacter stands in for it, since `&amp;` would stay as it is in a CDATA section."""
_LONGEST_REFERENCE = 10
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_ITEMS = {"urlset": "url", "sitemapindex": "sitemap", "rss": "item", "RDF": "item", "feed": "entry"}
_DATES = ("lastmod", "updated", "modified", "pubDate", "published", "date", "publication_date")
_IS_A_FEED = (
    "This is a sitemap or a feed, not HTML. Give it to `pagefacts extract`, `extract_many` or a batch job, "
    "which read the pages that it lists."
)


class FeedFound(PagefactsError):
    """A page was asked for and is a list of pages. A small one comes along, which spares fetching it again."""

    document: tuple[str | None, bytes] | None = None

    @classmethod
    def at(cls, url: str | None, body: bytes, status: int | None = None, *, is_whole: bool = False) -> "FeedFound":
        found = cls("not_html", _IS_A_FEED, status)
        found.document = (url, body) if is_whole or len(body) <= _WORTH_KEEPING_BYTES else None
        return found

    @classmethod
    def among(cls, error: BaseException) -> "FeedFound | None":
        """An error that comes from the render function or from a stack has lost its class."""
        if isinstance(error, FeedFound):
            return error
        return cls("not_html", _IS_A_FEED) if getattr(error, "detail", None) == _IS_A_FEED else None


@dataclass(frozen=True, slots=True)
class Item:
    url: str
    changed: datetime | None = None
    is_sitemap: bool = False


def is_feed(content: bytes) -> bool:
    start = content[:SNIFFED_BYTES]
    if start.startswith(_GZIP):
        try:
            start = zlib.decompressobj(31).decompress(start, SNIFFED_BYTES)
        except zlib.error:
            return False
    return bool(re.match(_OPENING, start.replace(b"\0", b"")))


def items_in(stream: IO[bytes], url: str | None = None) -> Iterator[Item]:
    """A document that breaks off raises, after the items before that point. Links resolve against `url`."""
    from xml.parsers import expat

    reader, parser = _Reader([url or ""]), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = reader.text, _refuse_entity
    try:
        for piece in _mended(_pieces(stream)):
            parser.Parse(piece)
            yield from reader.take()
        parser.Parse("", True)
    except (expat.ExpatError, EOFError, zlib.error, gzip.BadGzipFile, LookupError, UnicodeError) as error:
        yield from reader.take()
        raise PagefactsError("fetch_failed", f"The sitemap or feed is broken or cut short: {error}.") from None
    yield from reader.take()


def _pieces(stream: Any) -> Iterator[str]:
    from w3lib.encoding import read_bom

    stream = io.BufferedReader(stream)
    if stream.peek(2).startswith(_GZIP):
        stream = io.BufferedReader(gzip.GzipFile(fileobj=stream))
    declared = _ENCODING.search(start := stream.peek(1024)[:1024])
    encoding = read_bom(start)[0] or (declared[1].decode() if declared else "utf-8")
    text, size = io.TextIOWrapper(stream, encoding, errors="replace"), 0
    while piece := text.read(_PIECE_CHARACTERS):
        # Many a blog prints a blank line before the declaration.
        yield piece if size else piece.lstrip("\ufeff \t\r\n")
        if (size := size + len(piece)) > MAX_FEED_BYTES:
            raise too_long()


def _mended(pieces: Iterator[str]) -> Iterator[str]:
    """Sites leave `&` unescaped in links, and put HTML's entities and control characters in titles."""
    rest = ""
    for piece in pieces:
        text = rest + _CONTROL.sub(" ", piece)
        end = text.rfind("&", -_LONGEST_REFERENCE)
        text, rest = (text, "") if end < 0 else (text[:end], text[end:])
        yield _BARE_AMPERSAND.sub(_AMPERSAND, text)
    yield rest


def too_long() -> PagefactsError:
    detail = f"The sitemap or feed is over {MAX_FEED_BYTES // 2**20} MB once decompressed. Split it, under an index."
    return PagefactsError("over_limit", detail)


def _refuse_entity(*_: object) -> None:
    raise PagefactsError("over_limit", "The XML declares entities, which are never expanded. Remove its DOCTYPE.")


@dataclass
class _Reader:
    """Goes by local names, since real documents misspell their namespaces or declare none."""

    bases: list[str]
    root: str = ""
    item_depth: int = 0
    """0 outside an item."""
    values: dict[str, str] = field(default_factory=dict)
    texts: list[str] | None = None
    found: list[Item] = field(default_factory=list)

    def take(self) -> list[Item]:
        found, self.found = self.found, []
        return found

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name, base = tag.rpartition(":")[2], attributes.get("xml:base")
        self.bases.append(_resolved(self.bases[-1], base) if base else self.bases[-1])
        self.root, self.texts = self.root or name, None
        if len(self.bases) > _DEEPEST:
            raise PagefactsError("over_limit", f"The XML is nested over {_DEEPEST} levels deep, which no feed is.")
        if self.root not in _ITEMS:
            raise not_a_feed()
        is_own = len(self.bases) == self.item_depth + 1
        if not self.item_depth:
            self.item_depth = len(self.bases) if name == _ITEMS[self.root] else 0
        elif is_own and name == "link" and "href" in attributes:
            if attributes.get("rel", "alternate") == "alternate" and "html" in attributes.get("type", "html"):
                self.values.setdefault("href", _resolved(self.bases[-1], attributes["href"]))
        elif name == "publication_date" or (is_own and attributes.get("isPermaLink") != "false"):
            self.texts = [] if name in ("loc", "link", "guid", *_DATES) else None

    def text(self, text: str) -> None:
        if self.texts is not None:
            self.texts.append(text)

    def end(self, tag: str) -> None:
        if self.texts and (text := "".join(self.texts).strip()):
            self.values.setdefault(tag.rpartition(":")[2], text)
        if len(self.bases) == self.item_depth:
            self._end_item()
        self.texts = None
        self.bases.pop()

    def _end_item(self) -> None:
        values, self.values, self.item_depth = self.values, {}, 0
        guid = values.get("guid", "")
        link = values.get("loc") or values.get("link") or values.get("href") or (guid.startswith("http") and guid)
        if link:
            dates = [moment for name in _DATES if name in values and (moment := _latest_moment(values[name]))]
            url = _resolved(self.bases[-1], link).replace(_AMPERSAND, "&")
            self.found.append(Item(url, max(dates, default=None), self.root == "sitemapindex"))


def not_a_feed() -> PagefactsError:
    return PagefactsError("not_html", "This is no sitemap, sitemap index, RSS or Atom feed.")


def _resolved(base: str, link: str) -> str:
    try:
        return link if link.startswith(("https://", "http://")) else urljoin(base, link)
    except ValueError:
        return link


def _latest_moment(text: str) -> datetime | None:
    """A date with no time may mean any moment of that day."""
    from email.utils import parsedate_to_datetime

    try:
        is_iso = text[:4].isdecimal()
        moment = datetime.fromisoformat(text) if is_iso else parsedate_to_datetime(text)
        moment += timedelta(days=1, microseconds=-1) if is_iso and len(text) <= 10 else timedelta()
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC)
