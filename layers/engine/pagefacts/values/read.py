"""Sends a raw value to the reader for its field's kind."""

from collections.abc import Callable, Sequence

from pagefacts.schema import Field, Kind
from pagefacts.values.booleans import read_boolean
from pagefacts.values.context import Context, Machine, Measured, Rich, Scalar
from pagefacts.values.currencies import read_currency
from pagefacts.values.dates import read_dates
from pagefacts.values.emails import read_email
from pagefacts.values.enums import match_enum
from pagefacts.values.labels import own_values, without_labels
from pagefacts.values.numbers import read_numbers
from pagefacts.values.units import unit_asked_by
from pagefacts.values.urls import read_urls

_NUMBERS = (Kind.NUMBER, Kind.INTEGER)
_FIGURES = (*_NUMBERS, Kind.DATE, Kind.DATE_TIME)
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"))


def read_value(raw: object, field: Field, context: Context, label: str = "") -> Scalar | None:
    """One value, or one item where the field is an array. `raw` is text, a Machine or a JSON scalar."""
    return read_column((raw,), field, context, label)[0]


def read_column(raws: Sequence[object], field: Field, context: Context, label: str = "") -> list[Scalar | None]:
    """One field's values in every record. Together they settle what a lone `1.299` or `03/04/2026` means.

    `label` is the page's own name for them, such as `Weight (g)`, which gives bare numbers their unit.
    """
    kind = field.kind
    texts = [_text(raw, kind) for raw in raws]
    if field.markdown:
        from pagefacts.values.markdown import read_markdown

        sources = (raw if isinstance(raw, Rich) else text for raw, text in zip(raws, texts, strict=True))
        return [read_markdown(source, context.base_url) if source else None for source in sources]
    if kind in _NUMBERS and unit_asked_by(field):
        texts = [Machine(f"{text} {text.unit}") if isinstance(text, Measured) else text for text in texts]
    if kind is not Kind.URI:
        texts = own_values(texts, field)
    values: list[Scalar | None]
    if kind is Kind.URI:
        values = [*read_urls(texts, context.base_url)]
    elif kind is Kind.STRING and field.meaning.concept != "currency":
        values = [*without_labels(texts, field, context.language)]
    elif len(set(texts)) == len(texts):
        values = [*_parsed(texts, field, context, label)]
    else:
        # Days, prices and stock repeat down a list, and each spelling is read once.
        spellings = list(zip(texts, map(type, texts), strict=True))
        distinct = dict.fromkeys(spellings)
        parsed = dict(zip(distinct, _parsed([text for text, _ in distinct], field, context, label), strict=True))
        values = [parsed[spelling] for spelling in spellings]
    if field.enum:
        return [None if value is None else match_enum(value, field) for value in values]
    return values


def _text(raw: object, kind: Kind) -> str:
    """Collapsed text that remembers whether a program wrote it; empty for what is no scalar."""
    if isinstance(raw, str):
        if raw.isprintable() and "  " not in raw and raw.strip() == raw:
            return raw
        # JSON can carry half a surrogate pair, which UTF-8 cannot.
        text = raw.encode("utf-8", "ignore").decode()
        text = text.translate(_DIRECTION_MARKS) if kind in _FIGURES else text
        text = text.strip() if kind is Kind.URI else " ".join(text.split())
        return Machine(text) if isinstance(raw, Machine) else text
    if isinstance(raw, bool):
        return Machine(str(raw).lower()) if kind is Kind.BOOLEAN else ""
    if not isinstance(raw, int | float) or kind is Kind.URI or not abs(raw) < 1e300:
        return ""
    return Machine(int(raw) if raw == int(raw) and (isinstance(raw, int) or abs(raw) < 1e16) else raw)


def _parsed(texts: Sequence[str], field: Field, context: Context, label: str) -> Sequence[Scalar | None]:
    kind = field.kind
    if kind in _NUMBERS:
        return read_numbers(texts, field, context, label)
    if kind is Kind.DATE or kind is Kind.DATE_TIME:
        return read_dates(texts, field, context)
    if kind is Kind.BOOLEAN:
        return [read_boolean(text, field, bool(label)) if text else None for text in texts]
    read = _READERS[kind]
    return [read(text, field, context) if text else None for text in texts]


_READERS: dict[Kind, Callable[[str, Field, Context], Scalar | None]] = {
    Kind.STRING: lambda text, field, context: read_currency(text, context) or (text if field.enum else None),
    Kind.EMAIL: lambda text, _field, _context: read_email(text),
    Kind.OBJECT: lambda _text, _field, _context: None,
}
