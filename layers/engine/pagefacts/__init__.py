"""A web page and a schema in, typed JSON out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pagefacts.cache.dynamo import DynamoSelectorCache
    from pagefacts.cache.sqlite import SelectorCache
    from pagefacts.errors import PagefactsError
    from pagefacts.library.functions import (
        aextract_many,
        aextract_url_with_schema,
        extract_facts,
        extract_many,
        extract_url_with_schema,
        extract_with_schema,
        suggest_schemas,
    )
    from pagefacts.ports import LlmFallback

__all__ = [
    "DynamoSelectorCache",
    "LlmFallback",
    "PagefactsError",
    "SelectorCache",
    "aextract_many",
    "aextract_url_with_schema",
    "extract_facts",
    "extract_many",
    "extract_url_with_schema",
    "extract_with_schema",
    "suggest_schemas",
]

# Each name is imported on first use, so that a Lambda function loads only what it runs.
_HOMES = {
    "DynamoSelectorCache": "cache.dynamo",
    "LlmFallback": "ports",
    "PagefactsError": "errors",
    "SelectorCache": "cache.sqlite",
    "aextract_many": "library.functions",
    "aextract_url_with_schema": "library.functions",
    "extract_facts": "library.functions",
    "extract_many": "library.functions",
    "extract_url_with_schema": "library.functions",
    "extract_with_schema": "library.functions",
    "suggest_schemas": "library.functions",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
