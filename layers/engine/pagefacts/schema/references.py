"""Flattens one JSON Schema node: follows `$ref`, merges `allOf`, and takes null out of unions."""

from typing import Any, NamedTuple
from urllib.parse import unquote

from pagefacts.errors import PagefactsError
from pagefacts.schema.refusals import refusal, shown

# Far more than 200 leaves need; `allOf` over shared references could otherwise take exponential time.
_MAX_STEPS = 20_000
_SHORTHAND_TYPES = {
    "text": {"type": "string"},
    "int": {"type": "integer"},
    "bool": {"type": "boolean"},
    **{name: {"type": "string", "format": name} for name in ("uri", "url", "date", "date-time", "email", "markdown")},
    "datetime": {"type": "string", "format": "date-time"},
}


class Flat(NamedTuple):
    keywords: dict[str, Any]
    nullable: bool
    trail: frozenset[str]
    """The references followed on the way here."""


class Flattener:
    def __init__(self, document: dict[str, Any]) -> None:
        self._document = document
        self._steps = 0

    def flatten(self, node: object, path: str, trail: frozenset[str]) -> Flat:
        self._steps += 1
        if self._steps > _MAX_STEPS:
            raise PagefactsError("over_limit", "The schema's references expand too far. Write the fields out.")
        if node is True:
            node = {}
        if not isinstance(node, dict):
            raise refusal(path, f'expected an object such as {{"type": "string"}}, not {shown(node)}.')
        parts = [self.flatten(part, path, trail) for part in _listed(node, "allOf", path)]
        if "$ref" in node:
            parts.append(self._follow(node["$ref"], path, trail))
        if options := _alternatives(node, path):
            parts.append(_union([self.flatten(option, path, trail) for option in options], path))
        own = {key: value for key, value in node.items() if key != "type" or not isinstance(value, list)}
        own |= _SHORTHAND_TYPES.get(str(own.get("type")), {})
        return _merged([*parts, Flat(own, node.get("nullable") is True, trail)])

    def _follow(self, reference: object, path: str, trail: frozenset[str]) -> Flat:
        if not isinstance(reference, str) or not (reference == "#" or reference.startswith("#/")):
            raise refusal(path, f'$ref {shown(reference)} is not local. Use one such as "#/$defs/Name".')
        if reference in trail:
            raise refusal(path, f"$ref {shown(reference)} refers to itself. Write out the levels that you need.")
        target: Any = self._document
        for step in reference.split("/")[1:]:
            key = unquote(step).replace("~1", "/").replace("~0", "~")
            try:
                target = target[int(key) if isinstance(target, list) else key]
            except (LookupError, TypeError, ValueError):
                raise refusal(path, f"$ref {shown(reference)} points at nothing. Define it under $defs.") from None
        flat = self.flatten(target, path, trail | {reference})
        # A definition's title is a class name, which says nothing about the field that uses it.
        return Flat({key: value for key, value in flat.keywords.items() if key != "title"}, flat.nullable, flat.trail)


def _listed(node: dict[str, Any], keyword: str, path: str) -> list[Any]:
    members = node.get(keyword, [])
    if not isinstance(members, list):
        raise refusal(path, f"{keyword} must be an array of schemas, not {shown(members)}.")
    return members


def _alternatives(node: dict[str, Any], path: str) -> list[Any]:
    if isinstance(node.get("type"), list):
        return [{"type": name} for name in node["type"] or ["null"]]
    return _listed(node, "anyOf", path) or _listed(node, "oneOf", path)


def _union(options: list[Flat], path: str) -> Flat:
    # `{"not": {}}` is how Zod writes "undefined".
    real = [o for o in options if o.keywords.get("type") != "null" and o.keywords.get("not") != {}]
    nullable = len(real) < len(options) or any(option.nullable for option in real)
    if not real:
        return Flat({"type": "null"}, True, options[0].trail)
    types = [option.keywords.get("type") for option in real]
    keywords = real[0].keywords
    if len(real) > 1:
        if all("const" in option.keywords or isinstance(option.keywords.get("enum"), list) for option in real):
            keywords = {"enum": [v for o in real for v in o.keywords.get("enum") or [o.keywords.get("const")]]}
        elif "number" in types and all(name in ("number", "integer", "string") for name in types):
            keywords = {"type": "number"}  # Pydantic's Decimal is "number or string".
        elif all(name in ("integer", "string") for name in types):
            # Text holds any of them; a date or a date-time is read as the fuller of the two.
            is_moment = all(option.keywords.get("format") in ("date", "date-time") for option in real)
            keywords = {"type": "string", "format": "date-time"} if is_moment else {"type": "string"}
        elif not any("type" in option.keywords or "properties" in option.keywords for option in real):
            keywords = {}  # The options only constrain a type that is declared beside them.
        else:
            raise refusal(path, f'a union of {shown(types)} has no one reading. Use one type, alone or with "null".')
    return Flat(keywords, nullable, real[0].trail)


def _both(earlier: object, later: object) -> object:
    """What is declared twice must satisfy both declarations."""
    return later if earlier is None or earlier == later else {"allOf": [earlier, later]}


def _merged(parts: list[Flat]) -> Flat:
    keywords: dict[str, Any] = {}
    for part in parts:
        for key, value in part.keywords.items():
            earlier = keywords.get(key)
            if key == "properties" and isinstance(earlier, dict) and isinstance(value, dict):
                value = earlier | {name: _both(earlier.get(name), member) for name, member in value.items()}
            elif key == "items":
                value = _both(earlier, value)
            elif key == "type" and {str(earlier), str(value)} == {"integer", "number"}:
                value = "integer"
            elif key == "enum" and isinstance(earlier, list) and isinstance(value, list):
                value = [choice for choice in earlier if choice in value]
            elif key == "required" and isinstance(earlier, list) and isinstance(value, list):
                value = list(dict.fromkeys(map(str, earlier + value)))
            keywords[key] = value
    trail = frozenset[str]().union(*(part.trail for part in parts))
    return Flat(keywords, any(part.nullable for part in parts), trail)
