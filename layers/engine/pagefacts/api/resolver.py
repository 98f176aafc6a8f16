"""What surrounds every route: its deadline, its errors, its size limit and its report."""

import base64
import re
import time
from collections.abc import Callable, Mapping
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from aws_lambda_powertools.event_handler.exceptions import NotFoundError
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2
from aws_lambda_powertools.utilities.typing import LambdaContext

from pagefacts.api.reporting import Exchange
from pagefacts.api.responses import check_size, error_response, parse_body
from pagefacts.api.timing import Overrun, deadline_for, enforced
from pagefacts.errors import PagefactsError

_CORRELATION_ID = re.compile(r"[A-Za-z0-9_.=:+/-]{1,128}")


class Resolver(APIGatewayHttpResolver):
    """Holds the request that it is answering, so each thread needs its own. One is cheap to make."""

    def __init__(self, report: Callable[[Exchange], None]) -> None:
        super().__init__()
        self._report = report
        self.not_found(self._no_route)
        self.exception_handler(Exception)(self._failed)

    def resolve(self, event: Mapping[str, Any], context: LambdaContext) -> dict[str, Any]:
        started = time.monotonic()
        # Powertools keeps the event on the class, where threads would overwrite each other's.
        request = self.current_event = APIGatewayProxyEventV2(dict(event))
        self.exchange = Exchange(_correlation_id(request), f"{request.http_method} {request.path}")
        received_at = (request.request_context.get("timeEpoch") or 0) / 1000
        self.deadline = deadline_for(context.get_remaining_time_in_millis() / 1000, received_at)
        try:
            with enforced(self.deadline):
                payload = super().resolve(event, context)
            payload["headers"]["X-Correlation-Id"] = self.exchange.correlation_id
            if request.path.startswith("/api/"):
                check_size(payload)
        except Overrun:
            payload = self._payload_for(PagefactsError("timeout", "Time ran out. Try again, or use a batch job."))
        except PagefactsError as error:
            payload = self._payload_for(error)
        self.exchange.status, self.exchange.seconds = payload["statusCode"], time.monotonic() - started
        self._report(self.exchange)
        # The routes and the resolver refer to each other, which would hold the page until the next collection.
        del self.exchange, self.current_event
        return payload

    def body(self) -> dict[str, Any]:
        body = self.current_event.body
        return parse_body(base64.b64decode(body) if body and self.current_event.is_base64_encoded else body)

    def query(self, name: str) -> str:
        if value := self.current_event.query_string_parameters.get(name):
            return value
        raise PagefactsError("invalid_request", f"The query needs `{name}`: {self.current_event.path}?{name}=...")

    def _failed(self, error: Exception) -> Response[str]:
        self.exchange.error = error
        if isinstance(error, PagefactsError):
            return error_response(error.to_dict())
        detail = f"pagefacts itself failed. Its log has the cause under the id {self.exchange.correlation_id}."
        return error_response({"code": "internal_error", "detail": detail})

    def _payload_for(self, error: PagefactsError) -> dict[str, Any]:
        response = self._failed(error)
        headers = {**response.headers, "X-Correlation-Id": self.exchange.correlation_id}
        return {"statusCode": response.status_code, "body": response.body, "isBase64Encoded": False, "headers": headers}

    def routes(self) -> list[tuple[str, str]]:
        """The API's methods and paths."""
        return [(route.method, route.path) for route in self._static_routes if route.path.startswith("/api/")]

    def _no_route(self, _: NotFoundError) -> Response[str]:
        path = self.current_event.path
        if allowed := ", ".join(method for method, known in self.routes() if known == path):
            response = error_response({"code": "method_not_allowed", "detail": f"{path} takes {allowed}."})
            response.headers["Allow"] = allowed
            return response
        routes = ", ".join(" ".join(route) for route in self.routes())
        return error_response({"code": "not_found", "detail": f"There is no such route. The routes are {routes}."})


def _correlation_id(request: APIGatewayProxyEventV2) -> str:
    given = request.headers.get("x-correlation-id") or ""
    return given if _CORRELATION_ID.fullmatch(given) else request.request_context.request_id
