"""The routes that list, import and forget lessons."""

from functools import partial
from typing import TYPE_CHECKING, cast

from aws_lambda_powertools.event_handler import Response

from pagefacts.api.resolver import Resolver
from pagefacts.api.responses import json_response
from pagefacts.engine import Engine
from pagefacts.options import invalid, unknown_keys, wrong

if TYPE_CHECKING:
    from pagefacts.cache.lessons import LessonStore

_FORGET_KEYS = ["site", "field"]


def lesson_store(engine: Engine) -> "LessonStore":
    if engine.cache is None:
        raise invalid("There is no cache here, and so no lessons.")
    return cast("LessonStore", engine.cache)


def add_lesson_routes(app: Resolver, engine: Engine) -> None:
    store = partial(lesson_store, engine)

    @app.get("/api/lessons")
    def listed() -> Response[str]:
        site = app.current_event.query_string_parameters.get("site")
        return json_response(store().lessons(site) if site else {"sites": store().taught_sites()})

    @app.post("/api/lessons")
    def imported() -> Response[str]:
        return json_response({"imported": store().import_lessons(app.body())})

    @app.post("/api/lessons/forget")
    def forgotten() -> Response[str]:
        body = app.body()
        if unknown := [key for key in body if key not in _FORGET_KEYS]:
            raise unknown_keys(unknown, _FORGET_KEYS)
        site, field = body.get("site"), body.get("field")
        if not isinstance(site, str):
            raise wrong("site", site, "a host name or a URL")
        if not isinstance(field, str | None):
            raise wrong("field", field, "a field's path or a lesson's id")
        return json_response({"forgotten": store().forget_lessons(site, field)})
