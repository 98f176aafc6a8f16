"""From what a key holds to typed values: a brand's name, an image's URL, a quantity's amount."""

from typing import Any, NamedTuple

from pagefacts.payloads import keys
from pagefacts.payloads.members import member_of
from pagefacts.payloads.model import Node, Shown
from pagefacts.payloads.plain_text import plain_text
from pagefacts.payloads.walk import items_of
from pagefacts.schema import Field, Kind
from pagefacts.values import Context, Machine, Scalar, read_value
from pagefacts.values.patterns import lazy

_MOST_WRAPPERS = 3
_MOST_TRIED = 8
_ADDRESS = lazy(r"https?://|/")
_NAMES = ("author", "brand", "company")
_DATE_KINDS = (Kind.DATE, Kind.DATE_TIME)
_EARLIEST_TIMESTAMP = 10**8
_MOST_CHARACTERS = 5_000_000


class Scalars(NamedTuple):
    values: list[Scalar]
    """At most one, unless the field is an array."""
    path: tuple[str, ...]
    """The keys that led to the first value."""
    effort: int


def read_scalars(held: Any, field: Field, context: Context) -> Scalars:
    values: list[Scalar] = []
    first_path: tuple[str, ...] = ()
    leaves = _leaves_of(held, field)
    characters = 0
    for path, leaf in leaves if field.many else leaves[:_MOST_TRIED]:
        characters += len(leaf) if isinstance(leaf, str) else 1
        for piece in _pieces_of(leaf, field):
            if (value := typed(piece, field, context)) is not None:
                first_path = first_path if values else path
                values.append(value)
        if (values and not field.many) or characters > _MOST_CHARACTERS:
            break
    return Scalars(values, first_path, (len(held) if isinstance(held, list) else 0) + len(leaves) + characters // 50)


def typed(leaf: Any, field: Field, context: Context) -> Scalar | None:
    if isinstance(leaf, str):
        text = plain_text(leaf)
        if not text or (field.kind is Kind.URI and " " in text and not _ADDRESS.match(text)):
            return None
        if field.kind is Kind.STRING and field.meaning.concept in _NAMES and text.startswith(("http://", "https://")):
            return None
        return read_value(as_raw(text), field, context)
    if isinstance(leaf, bool):
        return read_value(leaf, field, context) if field.kind is Kind.BOOLEAN else None
    if not isinstance(leaf, int | float) or field.kind is Kind.URI:
        return None
    return None if field.kind in _DATE_KINDS and leaf < _EARLIEST_TIMESTAMP else read_value(leaf, field, context)


def as_raw(text: str) -> str:
    """A payload's text as the readers of values take it: written for programs, unless a reader of the page sees it."""
    return str(text) if isinstance(text, Shown) else text if isinstance(text, Machine) else Machine(text)


def _leaves_of(held: Any, field: Field) -> list[tuple[tuple[str, ...], Any]]:
    if not isinstance(held, dict | list):
        return [((), held)]
    leaves = []
    seen: set[int] = set()
    pending: list[tuple[tuple[str, ...], Any]] = [((), held)]
    while pending:
        path, value = pending.pop()
        if isinstance(value, list):
            pending.extend((path, item) for item in reversed(items_of(value, seen)))
        elif not isinstance(value, dict):
            leaves.append((path, value))
        elif len(path) < _MOST_WRAPPERS and (key := _value_key(value, field)):
            pending.append(((*path, key), member_of(value, key)))
    return leaves


def _value_key(node: Node, field: Field) -> str | None:
    for key in _value_keys(field):
        value = node.get(key)
        if key == "@id" and not (isinstance(value, str) and _ADDRESS.match(value) and "#" not in value):
            continue
        if value or value == 0:
            return key
    return None


def _value_keys(field: Field) -> tuple[str, ...]:
    meaning = field.meaning
    if field.kind is Kind.STRING:
        if meaning.concept in ("image", "avatar", "url"):
            return keys.VALUE_KEYS[Kind.URI]
        if meaning.concept == "instructions":
            return keys.PASSAGE_KEYS
        if meaning.concept in ("location", "venue"):
            return keys.PLACE_KEYS
        if meaning.is_money or meaning.concept == "rating":
            return keys.VALUE_KEYS[Kind.NUMBER]
    elif "max" in meaning.modifiers:
        return (*keys.TOP_OF_RANGE_KEYS, "value")
    elif meaning.concept == "reviews":
        return ("@value", "count", "total")
    return keys.VALUE_KEYS[field.kind]


def _pieces_of(leaf: Any, field: Field) -> list[Any]:
    """Keywords are often one string with commas."""
    if field.many and isinstance(leaf, str) and field.meaning.concept == "tags":
        return list(plain_text(leaf).split(","))
    return [leaf]
