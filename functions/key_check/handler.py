"""The function that API Gateway asks whether a request's API key is good."""

import os
from typing import Any

from pagefacts.api.keys import KeyCheck

_check = KeyCheck(os.environ["PAGEFACTS_API_KEY_SECRET"])


def handler(event: dict[str, Any], _context: object) -> dict[str, Any]:
    return _check.answer(event)
