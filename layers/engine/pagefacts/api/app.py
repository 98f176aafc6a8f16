"""The API's routes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

from aws_lambda_powertools.event_handler import Response

from pagefacts.api.lessons import add_lesson_routes
from pagefacts.api.openapi import openapi_document
from pagefacts.api.reporting import Exchange, report_to_cloudwatch
from pagefacts.api.resolver import Resolver
from pagefacts.api.responses import error_response, json_response
from pagefacts.engine import Engine
from pagefacts.records import RecordsRequest


class Jobs(Protocol):
    def progress(self, key: str) -> dict[str, Any] | None: ...


def create_app(
    engine: Engine, jobs: Jobs | None = None, report: Callable[[Exchange], None] = report_to_cloudwatch
) -> Resolver:
    app = Resolver(report)
    engine = replace(engine, trusts_html=False)

    @app.post("/api/records")
    def records() -> Response[str]:
        request = RecordsRequest.parse(app.body())
        app.exchange.url = request.url
        if not request.is_one_page:
            from pagefacts.api.walking import walk

            return json_response(walk(engine, request, app.deadline, app.exchange))
        result = app.exchange.result = engine.records(request, app.deadline)
        return json_response(result.response_to(request))

    @app.post("/api/extract")
    def facts() -> Response[str]:
        from pagefacts.facts import FactsRequest

        request = FactsRequest.parse(app.body())
        app.exchange.url = request.url
        result = app.exchange.result = engine.facts(request, app.deadline)
        return json_response(result.to_dict())

    @app.post("/api/suggest")
    def suggestions() -> Response[str]:
        from pagefacts.records.suggesting import SuggestRequest

        request = SuggestRequest.parse(app.body())
        app.exchange.url = request.page.url
        return json_response(engine.suggest(request, app.deadline).to_dict())

    @app.get("/api/jobs")
    def job() -> Response[str]:
        key = app.query("key")
        if jobs is None:
            return error_response({"code": "not_found", "detail": "Batch jobs run on a deployed stack, not here."})
        if (progress := jobs.progress(key)) is None:
            detail = "No job has that key. It is the key in the drop bucket; a job shows a few seconds after its drop."
            return error_response({"code": "not_found", "detail": detail})
        return json_response(progress)

    @app.get("/api/openapi.json")
    def openapi() -> Response[str]:
        return json_response(openapi_document())

    add_lesson_routes(app, engine)
    return app
