"""Shops on 127.0.0.1, 127.0.0.2 and so on, whose pages are tiny and fail as they are told to."""

import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

SCHEMA = {"name": "string", "price": "number"}
LIST_SCHEMA = {
    "type": "array",
    "items": {"properties": {"url": {"type": "string", "format": "uri", "x-bxc-selector": "a@href"}}},
}
LINKS_A_LIST = 50


def record_of(number: int) -> dict[str, Any]:
    return {"name": f"Lamp {number}", "price": number + 0.5}


class Shops:
    """Page `number` is at `url(number)`, and answers with `statuses[number]` in turn, the last one for ever."""

    def __init__(self, count: int, statuses: dict[int, tuple[int, ...]], pages: int) -> None:
        self._pages = pages
        self.statuses = statuses
        self.requests: Counter[int] = Counter()
        self.on_request: dict[str, Callable[[], None]] = {}
        """What to do, once, when a URL is asked for."""
        self._servers = [_Shop(f"127.0.0.{host}", self) for host in range(1, count + 1)]
        self.hosts = [f"{server.server_address[0]!s}:{server.server_port}" for server in self._servers]

    def __enter__(self) -> Self:
        for server in self._servers:
            threading.Thread(target=server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with ThreadPoolExecutor(len(self._servers)) as pool:
            pool.map(_Shop.shutdown, self._servers)
        for server in self._servers:
            server.server_close()

    def url(self, number: int) -> str:
        return f"http://{self.hosts[number % len(self.hosts)]}/item/{number}"

    def list_url(self, first: int) -> str:
        return f"http://{self.hosts[0]}/list/{first}"

    def listed(self, first: int) -> list[int]:
        """Each list ends with the first page of all, which must still be read only once."""
        return [*range(first, min(first + LINKS_A_LIST, self._pages + 1)), 1]

    def answer(self, path: str) -> tuple[int, str]:
        if path.startswith("/list/"):
            first = int(path.removeprefix("/list/"))
            if action := self.on_request.pop(self.list_url(first), None):
                action()
            items = "".join(f'<li class="lamp"><a href="{self.url(n)}">Lamp {n}</a></li>' for n in self.listed(first))
            onward = f'<a rel="next" href="{first + LINKS_A_LIST}">Next</a>' * (first + LINKS_A_LIST <= self._pages)
            return 200, f"<main><ul>{items}</ul>{onward}</main>"
        if not path.startswith("/item/"):
            return 404, ""
        number = int(path.removeprefix("/item/"))
        statuses = self.statuses.get(number, (200,))
        status = statuses[min(self.requests[number], len(statuses) - 1)]
        self.requests[number] += 1
        if action := self.on_request.pop(self.url(number), None):
            action()
        page = f'<main><h1>Lamp {number}</h1><p class="price">${number}.50</p><p>Brass, with a linen shade.</p></main>'
        return status, page if status == 200 else ""


class _Shop(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, host: str, shops: Shops) -> None:
        super().__init__((host, 0), _Visit)
        self.shops = shops

    def server_bind(self) -> None:
        """HTTPServer's own looks up a name for the address."""
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()
        self.server_port = self.server_address[1]


class _Visit(BaseHTTPRequestHandler):
    server: _Shop
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        # Workers are killed in the middle of requests.
        with suppress(OSError):
            super().handle()

    def do_GET(self) -> None:
        status, page = self.server.shops.answer(self.path)
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        self.wfile.write(page.encode())

    def log_message(self, *_: Any) -> None:
        pass
