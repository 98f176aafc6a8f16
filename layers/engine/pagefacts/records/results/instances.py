"""Records as instances of the Pydantic model that was their schema."""

import json
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from typing import Any

from pagefacts.records.requests.request import RecordsRequest
from pagefacts.records.results.result import RecordsResult
from pagefacts.records.validation import Issue
from pagefacts.schema.parse import model_in


def with_models(result: RecordsResult, request: RecordsRequest, schema: Any, follow: Any) -> RecordsResult:
    """`schema` and `follow` are as the caller gave them. Where both are models, an instance has the fields of both."""
    if (model := model_in(schema)) is None:
        return result
    from pydantic import ValidationError

    is_root = "root" in model.model_fields and request.schema.is_list and model is schema
    records = [result.data] if is_root else result.records
    if request.follow and not request.follow.holder and not is_root:
        if details := model_in(follow):
            model = _with_both(model, details)
        else:
            records = [{field.name: record[field.name] for field in request.schema.fields} for record in records]
    models, issues = [], list(result.issues)
    for index, record in enumerate(records):
        try:
            models.append(_instance(model, record))
        except ValidationError as error:
            first = error.errors()[0]
            path = ".".join(map(str, [index] * (request.schema.is_list and not is_root) + list(first["loc"])))
            issues.append(Issue(path, f"Left out of `models`: {first['msg']}."))
    return replace(result, issues=issues, _models=models)


def _instance(model: Any, record: Any) -> Any:
    """A null means "not found", so where the model takes none, the field's default stands in."""
    from pydantic import ValidationError

    try:
        return model.model_validate_json(json.dumps(record))
    except ValidationError as error:
        record = deepcopy(record)
        for *holders, name in (each["loc"] for each in error.errors() if each["input"] is None and each["loc"]):
            with suppress(LookupError, TypeError):
                holder = record
                for step in holders:
                    holder = holder[step]
                del holder[name]
    return model.model_validate_json(json.dumps(record))


@lru_cache(maxsize=64)
def _with_both(model: type, details: type) -> Any:
    return type(model.__name__, (model, details), {"__module__": model.__module__})
