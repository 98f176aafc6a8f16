"""The render function: a URL in, the page as Chromium drew it out."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from aws_lambda_powertools import Logger
from aws_lambda_powertools.utilities.typing import LambdaContext

from pagefacts.deadline import Deadline
from pagefacts.fetch import FetchPolicy
from pagefacts.render import LocalRenderer
from pagefacts.render.sweeping import empty, end_descendants, guard_this_process
from pagefacts.render.wire import answer

_CLOSING_SECONDS = 12.0
_CREDENTIALS = ("AWS_ACCESS_KEY", "AWS_SECRET", "AWS_SESSION_TOKEN", "AWS_CONTAINER_")


@cache
def _wiring() -> tuple[LocalRenderer, Logger]:
    # This function calls no AWS service, and Playwright's driver inherits whatever is left here.
    for name in [name for name in os.environ if name.startswith(_CREDENTIALS)]:
        del os.environ[name]
    guard_this_process()
    # Lambda keeps /tmp when it starts the runtime again after a crash or a timeout.
    _empty_scratch()
    return LocalRenderer(FetchPolicy.from_environment()), Logger(service="pagefacts-render")


def _empty_scratch() -> bool:
    """Only the image names that folder, since anywhere else /tmp is shared."""
    scratch = os.environ.get("PAGEFACTS_SCRATCH")
    return not scratch or empty(Path(scratch))


def _sweep(renderer: LocalRenderer, logger: Logger) -> None:
    """Lambda freezes the environment on return, so whatever is left now would meet the next request."""
    try:
        renderer.close()
    finally:
        if not (end_descendants() and _empty_scratch()):
            logger.error("Something of a render could not be removed")
            os._exit(1)


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    renderer, logger = _wiring()
    deadline = Deadline.after(context.get_remaining_time_in_millis() / 1000 - _CLOSING_SECONDS)
    try:
        reply = answer(event, renderer, deadline)
    finally:
        _sweep(renderer, logger)
    logger.info("Render ended", outcome=reply.get("error", {}).get("code", "page"), request_id=context.aws_request_id)
    return reply
