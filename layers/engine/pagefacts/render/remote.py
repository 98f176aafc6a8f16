"""The client of the render function."""

import json
import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pagefacts.deadline import NEVER, Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch import FetchPolicy, PassingError
from pagefacts.fetch.cookies import is_of_site
from pagefacts.fetch.guard import checked_addresses
from pagefacts.fetch.retries import before_deadline, with_retries
from pagefacts.fetch.targets import parse_target
from pagefacts.fetch.walls import check_for_wall
from pagefacts.ports import Fetched, Jar
from pagefacts.render.local import LONGEST_RENDER_SECONDS
from pagefacts.render.order import LeftSite
from pagefacts.render.wire import read_reply, request_for, tenant_of

_INVOKE_ATTEMPTS = 8
_REPLY_SECONDS = 0.5
# Lambda is busy, or is still optimising an image that was just deployed or has lain idle.
_PASSING_ERRORS = frozenset(
    {
        "TooManyRequestsException",
        "EC2ThrottledException",
        "ResourceConflictException",
        "ResourceNotReadyException",
        "CodeArtifactUserPendingException",
        "ServiceException",
    }
)


class LambdaRenderer:
    """The function applies its own policy; this one only spares it the addresses that it would refuse."""

    def __init__(self, function_name: str, policy: FetchPolicy, client: Any = None) -> None:
        self._function_name = function_name
        self._policy = policy
        self._client = client
        self._lock = threading.Lock()

    def get(
        self,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        deadline: Deadline = NEVER,
        cookies: Jar = None,
        clicks: int = 0,
    ) -> Fetched:
        deadline = deadline.within(LONGEST_RENDER_SECONDS)
        try:
            return self._render(url, headers or {}, cookies, clicks, deadline)
        except LeftSite as left:
            moved = left.detail
        check_for_wall(url, moved, 200, {}, b"")
        # The credentials were not for that site, whose page belongs in an environment that never sees any.
        try:
            return replace(self._render(moved, {}, None, clicks, deadline), cookies=tuple(cookies or ()))
        except LeftSite:
            raise PagefactsError("render_failed", "The render function gave an unexpected reply.") from None

    def _render(self, url: str, headers: Mapping[str, str], cookies: Jar, clicks: int, deadline: Deadline) -> Fetched:
        target = parse_target(url)
        checked_addresses(target.host, target.port, self._policy, deadline)
        own = cookies and [cookie for cookie in cookies if is_of_site(cookie, target.url)]
        invoke = partial(self._invoke, target.address_bar, headers, own, clicks, deadline)
        attempt = partial(before_deadline, invoke, deadline, "waiting for the render function")
        return read_reply(with_retries(attempt, deadline, _INVOKE_ATTEMPTS))

    def _invoke(self, url: str, headers: Mapping[str, str], cookies: Jar, clicks: int, deadline: Deadline) -> bytes:
        from botocore.exceptions import BotoCoreError, ClientError, ConnectionClosedError
        from botocore.exceptions import ConnectionError as ConnectError

        try:
            client = self._lambda_client()
            request = request_for(url, headers, cookies, max(deadline.remaining - _REPLY_SECONDS, 0.0), clicks)
            tenant = tenant_of(url, headers, cookies)
            reply = client.invoke(FunctionName=self._function_name, TenantId=tenant, Payload=json.dumps(request))
            return bytes(reply["Payload"].read())
        except ClientError as error:
            name = error.response.get("Error", {}).get("Code", "an error")
            if name in _PASSING_ERRORS:
                raise PassingError(
                    "render_failed", f"The render function is busy ({name}). Try again later."
                ) from error
            detail = f"Lambda answered {name} for {self._function_name}. Check PAGEFACTS_RENDER_FUNCTION and the role."
            raise PagefactsError("render_failed", detail) from error
        except BotoCoreError as error:
            failure = PassingError if isinstance(error, ConnectError | ConnectionClosedError) else PagefactsError
            raise failure("render_failed", f"The render function could not be called: {error}") from error

    def _lambda_client(self) -> Any:
        with self._lock:
            if self._client is None:
                import boto3
                from botocore.config import Config

                # botocore's own retries know nothing of the deadline, and would render a slow page again.
                config = Config(
                    connect_timeout=3,
                    read_timeout=LONGEST_RENDER_SECONDS + 15,
                    retries={"total_max_attempts": 1},
                    max_pool_connections=32,
                )
                self._client = boto3.Session().client("lambda", config=config)
            return self._client
