"""Tells what was given in place of a page."""

from pagefacts.errors import PagefactsError
from pagefacts.values.patterns import lazy

_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF87a": "a GIF image",
    b"GIF89a": "a GIF image",
    b"RIFF": "a WebP image or a media file",
    b"PK\x03\x04": "a zip archive, or a document of an office suite",
    b"\xd0\xcf\x11\xe0": "a document of an office suite",
    b"\x1f\x8b": "a gzip file",
    b"bplist00": "a Safari web archive",
}
_JSON_START = lazy(
    rb'(?:\[\s*+)*+\{\s*+(?:"[^"]*+"\s*+:|\})|(?:\[\s*+)++(?:"|\]|(?:[-\d.eE+]++|true|false|null)\s*+[,\]])'
)
_SNIFFED_BYTES = 1024


def opening_of(content: bytes) -> bytes:
    """The first characters, as far as they are ASCII, whether in UTF-8 or UTF-16."""
    return content[:_SNIFFED_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def binary_kind(content: bytes) -> str | None:
    start = content[:_SNIFFED_BYTES].removeprefix(b"\xef\xbb\xbf").lstrip()
    return next((kind for signature, kind in _SIGNATURES.items() if start.startswith(signature)), None)


def starts_as_json(content: bytes) -> bool:
    return bool(_JSON_START.match(opening_of(content)))


def other_kind(content: bytes) -> str | None:
    """What `content` is, in words, if it is plainly no page."""
    ending = content[-_SNIFFED_BYTES:].rstrip(b"\0 \t\r\n")
    return "JSON" if ending.endswith((b"}", b"]")) and starts_as_json(content) else binary_kind(content)


def not_a_page(subject: str, kind: str) -> PagefactsError:
    return PagefactsError("not_html", f"{subject} is {kind}, not HTML. Give a web page, or its URL.")
