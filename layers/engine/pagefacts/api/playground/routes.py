"""The playground's files and previews, added to the API's resolver."""

import json
import secrets
import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from importlib.resources import files
from typing import Any, Generic, Protocol, TypeVar

from aws_lambda_powertools.event_handler import Response

from pagefacts.api.app import create_app
from pagefacts.api.playground.preview import build_preview, rewrite_css
from pagefacts.api.reporting import Exchange
from pagefacts.api.resolver import Resolver
from pagefacts.api.responses import error_response, json_response
from pagefacts.api.server import Handler
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.errors import PagefactsError
from pagefacts.page import Page
from pagefacts.ports import Fetched, Jar, PageSource
from pagefacts.schema import Field, Kind, parse_schema

T = TypeVar("T")

_KEPT = 8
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
    playground = _Playground(downloader)
    watched = replace(engine, fetcher=playground.watch(engine.fetcher), renderer=playground.watch(engine.renderer))

    def handler(event: dict[str, Any], context: Any) -> dict[str, Any]:
        app = create_app(watched, report=report)
        playground.add_routes(app)
        return app.resolve(event, context)

    return handler


class _Latest(Generic[T]):
    def __init__(self) -> None:
        self._items: dict[Hashable, T] = {}
        self._lock = threading.Lock()

    def put(self, key: Hashable, item: T) -> None:
        with self._lock:
            self._items.pop(key, None)
            self._items[key] = item
            if len(self._items) > _KEPT:
                del self._items[next(iter(self._items))]

    def get(self, key: Hashable) -> T | None:
        return self._items.get(key)


class _Watched:
    def __init__(self, source: PageSource, pages: _Latest[Fetched]) -> None:
        self._source, self._pages = source, pages

    def get(
        self, url: str, *, headers: Mapping[str, str], deadline: Deadline, cookies: Jar = None, clicks: int = 0
    ) -> Fetched:
        fetched = self._source.get(url, headers=headers, deadline=deadline, cookies=cookies, clicks=clicks)
        self._pages.put((fetched.url, fetched.profile), fetched)
        return fetched


class _Playground:
    def __init__(self, downloader: Downloader) -> None:
        self._downloader = downloader
        self._pages: _Latest[Fetched] = _Latest()
        self._previews: _Latest[str] = _Latest()
        # Not to be guessed by another site, and the same for every preview, so that the browser keeps their assets.
        self._folder = f"/playground/{secrets.token_hex(16)}"

    def watch(self, source: PageSource | None) -> PageSource | None:
        """The same source, keeping its last pages: a second fetch might not show what the records came from."""
        return source and _Watched(source, self._pages)

    def add_routes(self, app: Resolver) -> None:
        app.get("/")(lambda: _static("index.html", _APP_POLICY))
        app.get("/playground/static/<name>")(lambda name: _static(name, _INERT_POLICY))
        app.post("/playground/previews")(lambda: self._create_preview(app.body()))
        app.get(f"{self._folder}/asset")(lambda: self._asset(app.query("url"), app.deadline))
        app.get(f"{self._folder}/<key>")(lambda key: self._preview(key, app.current_event.headers["host"]))

    def _create_preview(self, body: Mapping[str, Any]) -> Response[str]:
        url, html, xpaths = str(body.get("url") or ""), body.get("html"), body.get("xpaths")
        if not isinstance(xpaths, list) or not all(isinstance(xpath, str) for xpath in xpaths):
            raise PagefactsError("invalid_request", "`xpaths` must be a list of strings.")
        if isinstance(html, str):
            page = Page(html, url)
        elif fetched := self._pages.get((url, str(body.get("profile")))):
            page = Page(fetched.body, fetched.url, fetched.charset)
        else:
            return error_response(_GONE)
        fields = list(_teachable(parse_schema(body.get("schema")).fields))
        key = secrets.token_hex(8)
        self._previews.put(key, build_preview(page, xpaths))
        return json_response({"address": f"{self._folder}/{key}", "fields": fields})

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


def _teachable(fields: tuple[Field, ...], above: tuple[dict[str, Any], ...] = ()) -> Iterator[dict[str, Any]]:
    """Each leaf, with the steps that build an example of it."""
    for field in fields:
        steps = (*above, {"name": field.name, "many": field.many})
        if field.kind is Kind.OBJECT:
            yield from _teachable(field.children, steps)
        else:
            yield {"path": ".".join(step["name"] for step in steps), "kind": field.kind.value, "steps": steps}
