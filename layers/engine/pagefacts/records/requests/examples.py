"""The caller's examples, checked against the schema and keyed by slot path."""

from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from typing import Any

from pagefacts.errors import PagefactsError
from pagefacts.learning.task import Example
from pagefacts.records.paths import is_empty
from pagefacts.schema import Field, Kind, Schema

MAX_EXAMPLES = 50


def parse_examples(given: Any, schema: Schema) -> tuple[Example, ...]:
    """One partial record or a list of them, nested like the schema or keyed by dotted path."""
    records = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(record, Mapping) for record in records):
        raise _invalid('`examples` must be a list of partial records, such as [{"title": "Arc lamp", "price": 89}].')
    if len(records) > MAX_EXAMPLES:
        raise _invalid(f"`examples` holds {len(records)} records. Give {MAX_EXAMPLES} at most: one is usually enough.")
    slots = {slot.path: slot for slot in schema.slots}
    return tuple(Example(values) for record in records if (values := dict(_by_slot(record, "", slots))))


def _by_slot(record: Mapping[Any, Any], prefix: str, slots: Mapping[str, Field]) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        path = f"{prefix}{key}"
        is_group = any(slot.startswith(f"{path}.") for slot in slots)
        if path not in slots and not is_group:
            raise _invalid(f"An example names `{path:.100}`, which is not in the schema. Fields: {', '.join(slots)}.")
        if value is None:
            yield from ((slot, None) for slot in slots if slot == path or slot.startswith(f"{path}."))
        elif is_empty(value):
            continue
        elif path in slots:
            yield path, _shaped(value, slots[path])
        elif isinstance(value, Mapping):
            yield from _by_slot(value, f"{path}.", slots)
        else:
            raise _invalid(f"The example for `{path}` must be an object, as in the schema.")


def _shaped(value: Any, slot: Field) -> Any:
    items = list(value) if slot.many and isinstance(value, list | tuple) else [value]
    if slot.kind is Kind.OBJECT:
        if not all(isinstance(item, Mapping) for item in items):
            raise _invalid(f"The example for `{slot.path}` must be a list of objects, as in the schema.")
        return items
    scalars = [_scalar(item, slot) for item in items]
    return scalars if slot.many else scalars[0]


def _scalar(value: Any, slot: Field) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Decimal):
        return float(value)
    if not isinstance(value, str | int | float):
        raise _invalid(f"The example for `{slot.path}` must be text, a number or a boolean, not {value!r:.60}.")
    return value


def _invalid(detail: str) -> PagefactsError:
    return PagefactsError("invalid_request", detail)
