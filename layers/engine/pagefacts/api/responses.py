"""JSON responses, and the one table from error codes to HTTP statuses."""

import json
from collections.abc import Mapping
from typing import Any

from aws_lambda_powertools.event_handler import Response

from pagefacts.errors import PagefactsError
from pagefacts.limits import LAMBDA_PAYLOAD_BYTES

STATUSES: Mapping[str, int] = {
    "invalid_request": 422,
    "invalid_url": 422,
    "invalid_schema": 422,
    "address_refused": 403,
    "over_limit": 413,
    "page_gone": 502,
    "fetch_failed": 502,
    "not_html": 502,
    "blocked": 502,
    "robots_disallowed": 502,
    "render_failed": 502,
    "timeout": 504,
    # The rest are about HTTP itself, so the library never raises them.
    "foreign_origin": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "not_json": 415,
    "internal_error": 500,
}

_COMPRESS_FROM = 256 * 1024


def json_response(body: Any, status: int = 200) -> Response[str]:
    text = json.dumps(body, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    if not text.isascii():
        # A lone surrogate has no UTF-8 form, and its backslash form is also its JSON escape.
        text = text.encode("utf-8", "backslashreplace").decode()
    return Response(status, "application/json", text, compress=len(text) >= _COMPRESS_FROM)


def error_response(error: Mapping[str, Any]) -> Response[str]:
    return json_response(error, STATUSES[error["code"]])


def check_size(payload: Mapping[str, Any]) -> None:
    """Refuses what Lambda would drop. Its limit is on the whole payload as JSON, where the body is escaped again."""
    if len(payload["body"]) < _COMPRESS_FROM or (size := len(json.dumps(payload))) <= LAMBDA_PAYLOAD_BYTES:
        return
    smaller = "leave out `provenance`, ask for fewer fields, or use a batch job"
    if payload["isBase64Encoded"]:
        cause = f"is {size / 2**20:.1f} MB even compressed, over the limit of 6 MB: {smaller}"
    else:
        cause = (
            f"is {size / 2**20:.1f} MB, over the limit of 6 MB: "
            f"send `Accept-Encoding: gzip` (curl --compressed), {smaller}"
        )
    raise PagefactsError("over_limit", f"The response {cause}.")


def parse_body(body: str | bytes | None) -> dict[str, Any]:
    try:
        parsed = json.loads(body or "null", parse_constant=_refuse_constant)
    except ValueError as error:
        raise PagefactsError("invalid_request", f"The body is not JSON: {error}.") from None
    except RecursionError:
        raise PagefactsError("invalid_request", "The body's JSON is nested too deeply.") from None
    if not isinstance(parsed, dict):
        raise PagefactsError("invalid_request", 'The body must be a JSON object, such as {"url": ..., "schema": ...}.')
    return parsed


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON number")
