"""From whatever the caller gave to a Schema with its hash."""

import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, get_args, get_origin

from pagefacts.errors import PagefactsError
from pagefacts.limits import MAX_SCHEMA_BYTES
from pagefacts.schema.json_schema import is_json_schema, read_json_schema
from pagefacts.schema.model import Field, Kind, Schema
from pagefacts.schema.refusals import EXAMPLE, refusal, shown, too_deep
from pagefacts.schema.shorthand import read_shorthand

# The limit is on the compact form, so that indenting a schema file cannot push it over.
_MAX_TEXT_BYTES = 16 * MAX_SCHEMA_BYTES


def parse_schema(schema: object) -> Schema:
    """Reads a dict or list, its JSON text, a Pydantic model class, or `list[Model]`."""
    if isinstance(schema, Schema):
        return schema
    if model := model_in(schema):
        return _from_model(model, model is not schema)
    try:
        return _from_compact(_compact(_decoded(schema) if isinstance(schema, str | bytes) else schema))
    except RecursionError:
        raise too_deep("") from None


def model_in(schema: object) -> Any:
    """The Pydantic model that `schema` is, or is a list of."""
    model = next(iter(get_args(schema)), None) if get_origin(schema) is list else schema
    return model if isinstance(model, type) and hasattr(model, "model_json_schema") else None


@lru_cache(maxsize=64)
def _from_model(model: Any, is_list: bool) -> Schema:
    try:
        declared = model.model_json_schema()
    except Exception as error:  # Pydantic's own errors, which cannot be named without depending on it.
        raise refusal("", f"{model.__name__} has no JSON Schema: {error}") from error
    if is_list:
        declared = {"$defs": declared.pop("$defs", {}), "type": "array", "items": declared}
    return parse_schema(declared)


def _decoded(text: str | bytes) -> object:
    if len(text) > _MAX_TEXT_BYTES:
        raise _too_large()
    try:
        return json.loads(text.lstrip("\ufeff") if isinstance(text, str) else text)
    except ValueError as error:
        raise refusal("", f"it is not valid JSON ({error}). A schema looks like {EXAMPLE}.") from None


def _compact(schema: object) -> str:
    try:
        text = _ENCODER.encode(schema)
        size = len(text.encode())
    except (TypeError, ValueError) as error:
        raise refusal("", f"it cannot be written as JSON ({error}).") from None
    if size > MAX_SCHEMA_BYTES:
        raise _too_large()
    return text


def _as_json(value: object) -> object:
    """A stray Python object becomes its repr, and is then refused at its own path."""
    return dict(value) if isinstance(value, Mapping) else repr(value)


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_json)


def _too_large() -> PagefactsError:
    limit = MAX_SCHEMA_BYTES // 1024
    return PagefactsError("over_limit", f"The schema is over {limit} KB. Shorten its descriptions, or split it.")


@lru_cache(maxsize=256)
def _from_compact(text: str) -> Schema:
    document = json.loads(text)
    if not isinstance(document, dict | list):
        raise refusal("", f"it must be an object such as {EXAMPLE}, or one inside [ ], not {shown(document)}.")
    if isinstance(document, dict) and is_json_schema(document):
        fields, is_list, pin = read_json_schema(document)
    else:
        (fields, is_list), pin = read_shorthand(document), None
    canonical = json.dumps([is_list, _canonical(fields), *filter(None, [pin])], sort_keys=True)
    return Schema(fields, is_list, hashlib.sha256(canonical.encode()).hexdigest()[:32], pin)


def _canonical(fields: tuple[Field, ...]) -> dict[str, Any]:
    """Stored plans are keyed by the hash of this form, so it must not change."""
    return {
        field.name: [
            _canonical(field.children)
            if field.kind is Kind.OBJECT
            else "markdown"
            if field.markdown
            else field.kind.value,
            field.required,
            field.many,
            field.description,
            sorted(map(json.dumps, field.enum)),
            field.selector,
            sorted(field.aliases),
        ]
        for field in fields
    }
