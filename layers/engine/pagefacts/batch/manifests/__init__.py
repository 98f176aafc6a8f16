"""Reads a dropped object as entries, by its extension, in memory that does not grow with its length."""

import json
import math
from collections.abc import Iterator

from pagefacts.batch.formats import Json
from pagefacts.batch.manifests.document import document_entries, document_options
from pagefacts.batch.manifests.entry import Entry, bad_entry, json_entry, unreadable, url_entry
from pagefacts.batch.manifests.extensions import EXTENSIONS, SAVED_PAGES, known_extension
from pagefacts.batch.manifests.table import table_entries
from pagefacts.batch.manifests.text import TOO_LONG, Opener, open_bytes, read_lines
from pagefacts.page.kinds import binary_kind, not_a_page, starts_as_json

__all__ = ["Entry", "Opener", "check_kind", "entries_of", "is_saved_page", "options_of"]

_SNIFFED_BYTES = 1024


def extension_of(key: str) -> str:
    if (extension := known_extension(key)) is None:
        known = ", ".join(f".{extension}" for extension in EXTENSIONS)
        raise unreadable(f"A job starts from a file that ends in {known}, with or without .gz. Rename or convert it.")
    return extension


def is_saved_page(key: str) -> bool:
    return extension_of(key) in SAVED_PAGES


def check_kind(key: str, opener: Opener) -> None:
    """Its content is looked at before its name, so that a file of another kind is named for what it is."""
    with open_bytes(opener) as stream:
        start = stream.read(_SNIFFED_BYTES)
    if kind := binary_kind(start):
        raise not_a_page("The file", kind)
    if extension_of(key) in ("txt", "csv", "tsv") and starts_as_json(start):
        raise not_a_page("The file", "JSON")


def options_of(key: str, opener: Opener) -> Json:
    check_kind(key, opener)
    return document_options(opener) if extension_of(key) == "json" else {}


def entries_of(key: str, opener: Opener) -> Iterator[Entry]:
    """A line that cannot be read is an entry with an error; a file that cannot be read raises."""
    match extension_of(key):
        case "json":
            return document_entries(opener)
        case "csv" | "tsv":
            return table_entries(read_lines(opener))
        case extension:
            return _line_entries(opener, is_json=extension == "jsonl")


def _line_entries(opener: Opener, *, is_json: bool) -> Iterator[Entry]:
    for number, line in read_lines(opener):
        if line is None:
            yield bad_entry(number, TOO_LONG)
        elif (text := line.strip()) and not text.startswith("#") and text.casefold() not in ("url", "urls"):
            yield _json_line(number, text) if is_json else url_entry(number, text.strip('"'))


def _json_line(number: int, text: str) -> Entry:
    try:
        return json_entry(number, json.loads(text, parse_float=_finite, parse_constant=_finite))
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
        return bad_entry(number, f"The line is not JSON: {cause}.")


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number:.20} is not a number that JSON can hold")
    return value
