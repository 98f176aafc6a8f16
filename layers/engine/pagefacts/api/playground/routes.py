"""The playground's files, readings and previews, added to the API's resolver."""

import json
import secrets
from base64 import b64decode
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.resources import files
from typing import Any, Protocol

from aws_lambda_powertools.event_handler import Response

from pagefacts.api.app import create_app
from pagefacts.api.lessons import lesson_store
from pagefacts.api.playground.held import Latest
from pagefacts.api.playground.preview import rewrite_css
from pagefacts.api.playground.reading import Reader
from pagefacts.api.reporting import Exchange
from pagefacts.api.resolver import Resolver
from pagefacts.api.responses import error_response, json_response
from pagefacts.api.server import Handler
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.errors import PagefactsError
from pagefacts.options import invalid
from pagefacts.page.intake import admit

_ASSET_SECONDS = 8
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "json": "application/json"}
_APP_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; frame-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_PREVIEW_POLICY = (
    "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline' {assets}; img-src data: {assets}; "
    "font-src data: {assets}; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)
_INERT_POLICY = "sandbox; default-src 'none'"
_GONE = {"code": "not_found", "detail": "That page is no longer held. Extract it again."}


class Downloader(Protocol):
    def download(self, url: str, *, deadline: Deadline) -> tuple[bytes, str]: ...


def with_playground(engine: Engine, downloader: Downloader, report: Callable[[Exchange], None]) -> Handler:
    """A handler for the API and the playground. `downloader` gets a preview's styles, images and fonts."""
    playground = _Playground(engine, downloader)

    def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
        app = create_app(engine, report=report)
        playground.add_routes(app)
        return app.resolve(event, context)

    return handler


class _Playground:
    def __init__(self, engine: Engine, downloader: Downloader) -> None:
        self._engine, self._reader, self._downloader = engine, Reader(engine), downloader
        self._previews: Latest[str] = Latest()
        # Not to be guessed by another site, and the same for every preview, so that the browser keeps their assets.
        self._folder = f"/playground/{secrets.token_hex(16)}"

    def add_routes(self, app: Resolver) -> None:
        app.get("/")(lambda: _static("index.html", _APP_POLICY))
        app.get("/playground/static/<name>")(lambda name: _static(name, _INERT_POLICY))
        app.get("/playground/lessons")(lambda: self._lessons())
        app.post("/playground/files")(lambda: _opened(app.body()))
        app.post("/playground/readings")(lambda: self._read(app))
        app.get(f"{self._folder}/asset")(lambda: self._asset(app.query("url"), app.deadline))
        app.get(f"{self._folder}/<key>")(lambda key: self._preview(key, app.current_event.headers["host"]))

    def _read(self, app: Resolver) -> Response[str]:
        reading, key = self._reader.read(app.body(), app.deadline, app.exchange), secrets.token_hex(8)
        self._previews.put(key, reading.preview)
        return json_response(reading.answer | {"preview": f"{self._folder}/{key}"})

    def _lessons(self) -> Response[str]:
        """Every site's. One whose lessons are unreadable is left out, and its own pages say why."""
        store, documents = lesson_store(self._engine), []
        for site in store.taught_sites():
            with suppress(PagefactsError):
                documents.append(store.lessons(site))
        return json_response([document for document in documents if document["lessons"]])

    def _preview(self, key: str, host: str) -> Response[Any]:
        if (preview := self._previews.get(key)) is None:
            return error_response(_GONE)
        policy = _PREVIEW_POLICY.format(assets=f"http://{host}{self._folder}/asset")
        return _guarded(preview, "text/html; charset=utf-8", policy)

    def _asset(self, url: str, deadline: Deadline) -> Response[Any]:
        body, content_type = self._downloader.download(url, deadline=deadline.within(_ASSET_SECONDS))
        media_type = content_type.partition(";")[0].strip().lower()
        if media_type == "text/css":
            body = rewrite_css(body.decode("utf-8-sig", "replace"), url).encode()
        elif media_type != "image/svg+xml":
            # Browsers know other images and fonts by their bytes, so these need no type that could run.
            media_type = "application/octet-stream"
        response = _guarded(body, media_type, _INERT_POLICY)
        response.headers["Cache-Control"] = "private, max-age=600"
        return response


def _static(name: str, policy: str) -> Response[Any]:
    for file in (files(__package__) / "static").iterdir():
        if file.name == name:
            return _guarded(file.read_bytes(), f"{_TYPES[name.rpartition('.')[2]]}; charset=utf-8", policy)
    return error_response({"code": "not_found", "detail": f"The playground has no file {json.dumps(name)}."})


def _guarded(body: str | bytes, content_type: str, policy: str) -> Response[Any]:
    headers = {"Content-Security-Policy": policy, "X-DNS-Prefetch-Control": "off"}
    return Response(200, content_type, body, headers)


def _opened(body: Mapping[str, Any]) -> Response[str]:
    """A saved page's bytes as text, read as the command line reads them."""
    try:
        content = b64decode(str(body.get("base64")), validate=True)
    except ValueError:
        raise invalid("`base64` must hold the file's bytes.") from None
    return json_response({"html": admit(content).decode(errors="replace")})
