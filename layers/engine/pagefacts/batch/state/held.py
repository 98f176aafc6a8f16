"""A list's pages wait in the work bucket until the pages of their records have been read.

Each such line has a key `held`, with all that asking for those pages takes.
"""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b

from pagefacts.batch.formats import Json, encode
from pagefacts.batch.manifests.entry import Entry, found_entry
from pagefacts.records import site_of
from pagefacts.records.walking.paging import Place

_OF_THE_LIST_ALONE = ("html", "examples", "plan", "maxPages")


def held_with(entry: Entry, links: list[str], after: Place) -> Json:
    request = {key: value for key, value in entry.request.items() if key not in _OF_THE_LIST_ALONE}
    bare = Entry(entry.line, request, found=entry.found)
    session = {"cookies": list(after.cookies), "home": after.home, "listed_at": after.url}
    return {"entry": bare.to_dict(), "links": links} | session


def details_of(held: Json) -> Iterator[tuple[str, Entry]]:
    """Each link, and an entry for it whose `input` is the same wherever the same page is asked for in the same way."""
    parent = Entry(**held["entry"])
    for link in held["links"]:
        entry = found_entry(0, link, parent, held["home"])
        asked = encode([link, entry.request, site_of(entry.headers_of)])
        found = (entry.found or {}) | {"cookies": held["cookies"], "listed_at": held.get("listed_at")}
        yield link, replace(entry, input=blake2b(asked.encode(), digest_size=12).hexdigest(), found=found)
