"""The short form: `{"title": "string", "price": "number?", "tags": ["string"]}`."""

from typing import Any

from pagefacts.schema.model import Field, Kind
from pagefacts.schema.refusals import EXAMPLE, Tally, refusal, unknown_type

TYPES = {
    "string": Kind.STRING,
    "text": Kind.STRING,
    "number": Kind.NUMBER,
    "integer": Kind.INTEGER,
    "int": Kind.INTEGER,
    "boolean": Kind.BOOLEAN,
    "bool": Kind.BOOLEAN,
    "uri": Kind.URI,
    "url": Kind.URI,
    "date": Kind.DATE,
    "date-time": Kind.DATE_TIME,
    "datetime": Kind.DATE_TIME,
    "email": Kind.EMAIL,
    "markdown": Kind.STRING,
}


def read_shorthand(document: dict[str, Any] | list[Any]) -> tuple[tuple[Field, ...], bool]:
    """The fields, and whether a list of records is asked for."""
    if isinstance(document, dict):
        return _fields(document, "", 1, Tally()), False
    if len(document) != 1 or not isinstance(document[0], dict):
        raise refusal("", f"a list of records is one object inside [ ], such as [{EXAMPLE}].")
    return _fields(document[0], "", 1, Tally()), True


def is_type_name(value: object) -> bool:
    return isinstance(value, str) and _bare(value) in TYPES


def _bare(type_name: str) -> str:
    return type_name.strip().removesuffix("?").removesuffix("[]")


def _fields(members: dict[str, Any], parent: str, level: int, tally: Tally) -> tuple[Field, ...]:
    if not members:
        raise refusal(parent, f"an object needs at least one field, such as {EXAMPLE}.")
    return tuple(
        _field(name, spec, tally.path_for(parent, name, level), level, tally) for name, spec in members.items()
    )


def _field(name: str, spec: Any, path: str, level: int, tally: Tally) -> Field:
    in_brackets = isinstance(spec, list)
    if in_brackets:
        if len(spec) != 1:
            raise refusal(path, 'an array holds exactly one type or object, such as ["string"].')
        spec = spec[0]
    if isinstance(spec, dict):
        children = _fields(spec, path, level + 1, tally)
        return Field(name, path, Kind.OBJECT, any(child.required for child in children), in_brackets, children)
    if isinstance(spec, list) or (in_brackets and isinstance(spec, str) and "[]" in spec):
        raise refusal(path, 'an array cannot hold arrays. Put the inner one in an object: [{"values": ["string"]}].')
    if not is_type_name(spec):
        raise unknown_type(path, spec, TYPES, " Add [] for an array, then ? for an optional field.")
    tally.count_leaf()
    many = in_brackets or "[]" in spec
    return Field(name, path, TYPES[_bare(spec)], "?" not in spec, many, markdown=_bare(spec) == "markdown")
