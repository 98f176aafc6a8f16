"""The API's description, whose request shapes are the MCP tools' too."""

import json
from pathlib import Path
from typing import Any

from pagefacts.options import SUGGESTING, Options, declared


def openapi_document() -> dict[str, Any]:
    """openapi.json, with the options added from their one declaration."""
    document: dict[str, Any] = json.loads(Path(__file__).with_name("openapi.json").read_bytes())
    shapes, options = document["components"]["schemas"], declared(Options)
    for shape, names in (("RecordsRequest", options), ("SuggestRequest", SUGGESTING)):
        shapes[shape]["properties"] |= {options[name].key: options[name].json_schema for name in names}
    return document
