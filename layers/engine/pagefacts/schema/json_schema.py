"""JSON Schema, as people, Pydantic and Zod write it."""

import math
from typing import Any

from pagefacts.schema.model import Field, Kind
from pagefacts.schema.pins import checked_pin
from pagefacts.schema.references import Flat, Flattener
from pagefacts.schema.refusals import Tally, refusal, shown, unknown_type
from pagefacts.schema.shorthand import TYPES, is_type_name

_SCALARS = {"string": Kind.STRING, "number": Kind.NUMBER, "integer": Kind.INTEGER, "boolean": Kind.BOOLEAN}
_FORMATS = {
    **dict.fromkeys(("uri", "url", "uri-reference", "iri", "iri-reference"), Kind.URI),
    **dict.fromkeys(("email", "idn-email"), Kind.EMAIL),
    **dict.fromkeys(("date-time", "datetime"), Kind.DATE_TIME),
    "date": Kind.DATE,
}
_ENUM_TYPES = {Kind.NUMBER: (int, float), Kind.INTEGER: (int,), Kind.BOOLEAN: (bool,)}
_TYPE_NAMES = {bool: "boolean", int: "integer", float: "number"}
_ONLY_IN_JSON_SCHEMA = frozenset({"$schema", "$ref", "$defs", "anyOf", "oneOf", "allOf"})
_DESCRIBES_A_VALUE = frozenset({"type", "enum", "const", "x-bxc-selector", "x-webgraph-aliases"}) | _ONLY_IN_JSON_SCHEMA


def is_json_schema(document: dict[str, Any]) -> bool:
    """Tells it from shorthand, whose fields may be named `type`, `items` or `properties`."""
    declared = document.get("type")
    if any(name in ("object", "array") for name in (declared if isinstance(declared, list) else [declared])):
        return True
    if any(map(is_type_name, document.values())):
        return False
    if _ONLY_IN_JSON_SCHEMA & document.keys():
        return True
    properties = document.get("properties")
    return isinstance(properties, dict) and all(
        isinstance(member, dict) and _DESCRIBES_A_VALUE & member.keys() for member in properties.values()
    )


def read_json_schema(document: dict[str, Any]) -> tuple[tuple[Field, ...], bool, str | None]:
    """The fields, whether a list of records is asked for, and the list's pin."""
    reader = _Reader(document)
    record = reader.flatten(document, "", frozenset())
    is_list = _type_of(record.keywords) == "array"
    pin = record.keywords.get("x-bxc-selector")
    if is_list:
        record = reader.flatten(record.keywords.get("items", {}), "items", record.trail)
        pin = record.keywords.get("x-bxc-selector") if pin is None else pin
    if _type_of(record.keywords) != "object":
        raise refusal("items" if is_list else "", 'a record must be {"type": "object", "properties": {...}}.')
    return reader.fields(record, "", 1), is_list, checked_pin(pin, "") if is_list else None


class _Reader:
    def __init__(self, document: dict[str, Any]) -> None:
        self.flatten = Flattener(document).flatten
        self._tally = Tally()

    def fields(self, node: Flat, parent: str, level: int) -> tuple[Field, ...]:
        properties, required = node.keywords.get("properties"), node.keywords.get("required", [])
        if not isinstance(properties, dict) or not properties:
            raise refusal(parent, 'an object needs `properties`, such as {"title": {"type": "string"}}.')
        if not isinstance(required, list):
            raise refusal(parent, f"`required` must be an array of property names, not {shown(required)}.")
        for name in required:
            if not isinstance(name, str) or name not in properties:
                raise refusal(parent, f"`required` names {shown(name)}, which is not among {shown(list(properties))}.")
        fields = []
        for name, member in properties.items():
            path = self._tally.path_for(parent, name, level)
            fields.append(self._field(name, path, self.flatten(member, path, node.trail), name in required, level))
        return tuple(fields)

    def _field(self, name: str, path: str, node: Flat, listed: bool, level: int) -> Field:
        many = _type_of(node.keywords) == "array"
        item = self.flatten(node.keywords.get("items", {}), path, node.trail) if many else node
        kind = _kind_of(item.keywords, path)
        required = listed and not node.nullable
        children: tuple[Field, ...] = ()
        if kind is Kind.OBJECT:
            children = self.fields(item, path, level + 1)
            required = required and (many or any(child.required for child in children))
        else:
            self._tally.count_leaf()
        notes = item.keywords | node.keywords
        return Field(
            name,
            path,
            kind,
            required,
            many,
            children,
            description=_description(name, notes),
            enum=_enum(item.keywords, kind, path),
            selector=checked_pin(notes.get("x-bxc-selector"), path),
            aliases=_aliases(notes.get("x-webgraph-aliases", []), path),
            markdown=kind is Kind.STRING and item.keywords.get("format") == "markdown",
        )


def _type_of(keywords: dict[str, Any]) -> Any:
    if "type" in keywords:
        return keywords["type"]
    if "properties" in keywords:
        return "object"
    if "items" in keywords:
        return "array"
    choices = keywords.get("enum", [keywords.get("const")])
    names = {_TYPE_NAMES.get(type(c)) for c in choices if c is not None} if isinstance(choices, list) else set()
    if names == {"integer", "number"}:
        return "number"
    return (names.pop() if len(names) == 1 else None) or "string"


def _kind_of(keywords: dict[str, Any], path: str) -> Kind:
    name = _type_of(keywords)
    if name == "array":
        raise refusal(path, "an array cannot hold arrays. Make its items objects, each with an array property.")
    if name == "object":
        return Kind.OBJECT
    if not isinstance(name, str) or name not in _SCALARS:
        raise unknown_type(path, name, [*TYPES, "array", "object"])
    return _FORMATS.get(str(keywords.get("format")), Kind.STRING) if name == "string" else _SCALARS[name]


def _description(name: str, keywords: dict[str, Any]) -> str:
    title, description = (
        text if isinstance(text := keywords.get(key), str) else "" for key in ("title", "description")
    )
    # Pydantic titles every field with its own name, which adds nothing and must not change the hash.
    if _letters(title) == _letters(name):
        title = ""
    return " ".join(f"{title} {description}".split())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _enum(keywords: dict[str, Any], kind: Kind, path: str) -> tuple[str | int | float | bool, ...]:
    if kind is Kind.OBJECT or not keywords.keys() & {"enum", "const"}:
        return ()
    listed = keywords.get("enum", [keywords.get("const")])
    choices = [choice for choice in listed if choice is not None] if isinstance(listed, list) else []
    fits = all(type(choice) in _ENUM_TYPES.get(kind, (str,)) for choice in choices)
    if not choices or not fits or any(isinstance(choice, float) and not math.isfinite(choice) for choice in choices):
        raise refusal(path, f"`enum` must be an array of one or more {kind.value} values, not {shown(listed)}.")
    return tuple(dict.fromkeys(choices))


def _aliases(listed: object, path: str) -> tuple[str, ...]:
    names = [listed] if isinstance(listed, str) else listed
    if not isinstance(names, list) or not all(isinstance(name, str) and name for name in names):
        raise refusal(path, f"`x-webgraph-aliases` must be an array of key names, not {shown(listed)}.")
    return tuple(dict.fromkeys(names))
