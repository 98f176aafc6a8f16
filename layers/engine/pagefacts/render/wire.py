"""The messages between the render function and its callers.

The function runs other people's scripts, so its reply is read as untrusted input.
"""

import base64
import json
import math
import zlib
from collections.abc import Mapping
from dataclasses import astuple
from datetime import datetime
from typing import Any, cast, get_args

from pagefacts.deadline import Deadline
from pagefacts.errors import ErrorCode, PagefactsError
from pagefacts.fetch import PassingError
from pagefacts.fetch.cookies import cookie_from, usable
from pagefacts.fetch.site_headers import is_harmless
from pagefacts.fetch.targets import parse_target
from pagefacts.limits import MAX_CLICKED_BYTES, MAX_PAGE_BYTES
from pagefacts.ports import Clicked, Fetched, Jar, TextBox
from pagefacts.records import site_of
from pagefacts.render.local import LocalRenderer
from pagefacts.render.order import LeftSite

WIRE_VERSION = 1
SHARED_TENANT = "shared"
_MAX_PACKED_CHARACTERS = 6_000_000
"""Lambda's limit on a reply is 6,291,456 bytes."""
_MISMATCH = "The render function and its caller are of different versions. Deploy them together."


def request_for(url: str, headers: Mapping[str, str], cookies: Jar, seconds: float, clicks: int = 0) -> dict[str, Any]:
    session: dict[str, Any] = {} if cookies is None else {"cookies": list(cookies)}
    session |= {"clicks": clicks} if clicks else {}
    return {"version": WIRE_VERSION, "url": url, "headers": dict(headers), "seconds": round(seconds, 2)} | session


def tenant_of(url: str, headers: Mapping[str, str], cookies: Jar) -> str:
    """Lambda keeps each tenant's execution environments apart. A site is one where it is sent credentials."""
    has_credentials = bool(cookies) or not all(map(is_harmless, headers))
    # A tenant id holds 256 characters.
    return f"site/{site_of(url)}"[-256:] if has_credentials else SHARED_TENANT


def answer(request: object, renderer: LocalRenderer, deadline: Deadline) -> dict[str, Any]:
    """The function's side. A refusal is a reply like any other."""
    try:
        match request:
            case {
                "version": 1,
                "url": str(url),
                "headers": dict(headers),
                "seconds": int(seconds) | float(seconds),
                **others,
            }:
                cookies: Any = others.get("cookies")
                is_confined = tenant_of(url, headers, cookies) != SHARED_TENANT
                limit, clicks = deadline.within(seconds), cast(int, others.get("clicks", 0))
                page = renderer.get(
                    url, headers=headers, deadline=limit, cookies=cookies, clicks=clicks, is_confined=is_confined
                )
                return _page_reply(page)
            case {"version": int(version)} if version != WIRE_VERSION:
                raise PagefactsError("render_failed", _MISMATCH)
        raise PagefactsError("invalid_request", "A render request holds `version`, `url`, `headers` and `seconds`.")
    except LeftSite as left:
        return {"version": WIRE_VERSION, "moved": left.detail}
    except PagefactsError as error:
        retry = {"passing": True, "retry_after": error.retry_after} if isinstance(error, PassingError) else {}
        return {"version": WIRE_VERSION, "error": error.to_dict() | retry}


def read_reply(payload: bytes) -> Fetched:
    """The caller's side."""
    try:
        match json.loads(payload):
            case {"version": 1, "error": dict(error)}:
                raise _error_from(error)
            case {"version": 1, "page": dict(page)}:
                return _page_from(page)
            case {"version": 1, "moved": str(url)}:
                raise LeftSite(url)
            case {"version": _}:
                raise PagefactsError("render_failed", _MISMATCH)
            case {"errorMessage": str(message)}:
                raise PassingError("render_failed", f"The render function failed ({message[:200]}). See its logs.")
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, zlib.error):
        pass
    raise PassingError("render_failed", "The render function gave an unreadable reply. See its logs.")


def _page_reply(page: Fetched) -> dict[str, Any]:
    html = _pack(page.body)
    boxes = _pack(json.dumps([astuple(box) for box in page.boxes], ensure_ascii=False).encode())
    room = _MAX_PACKED_CHARACTERS - len(json.dumps(page.cookies))
    if len(html) > room:
        raise PagefactsError("over_limit", "Even compressed, the rendered page is over Lambda's 6 MB.", page.status)
    if len(html) + len(boxes) > room:
        boxes = _pack(b"[]")
    described: dict[str, Any] = {"url": page.url, "status": page.status, "fetched_at": page.fetched_at.isoformat()}
    if page.clicked:
        described["clicked"] = _clicked_reply(page.clicked, room - len(html) - len(boxes))
    return {"version": WIRE_VERSION, "page": described | {"html": html, "boxes": boxes, "cookies": page.cookies}}


def _clicked_reply(clicked: Clicked, room: int) -> dict[str, Any]:
    states = []
    for state in map(_pack, clicked.states):
        if (room := room - len(state)) < 0:
            detail = "The rest of what the list's button brought is over Lambda's 6 MB. Run this one on your machine."
            clicked = Clicked((), error=PagefactsError("over_limit", detail))
            break
        states.append(state)
    error = clicked.error and clicked.error.to_dict()
    return {"states": states, "onward": clicked.onward, "remark": clicked.remark, "error": error}


def _clicked_from(clicked: dict[str, Any]) -> Clicked:
    states, size = [], 0
    for state in map(_unpack, clicked["states"]):
        if (size := size + len(state)) > MAX_CLICKED_BYTES + MAX_PAGE_BYTES:
            raise ValueError("more than a render keeps")
        states.append(state)
    onward, remark, error = clicked["onward"], clicked["remark"], clicked["error"]
    return Clicked(
        tuple(states) or (b"",),
        onward and parse_target(str(onward)).address_bar,
        remark and str(remark),
        error and _error_from(error),
    )


def _page_from(page: dict[str, Any]) -> Fetched:
    boxes = tuple(TextBox(str(text), *map(_finite, numbers)) for text, *numbers in json.loads(_unpack(page["boxes"])))
    url, fetched_at = parse_target(str(page["url"])).address_bar, datetime.fromisoformat(page["fetched_at"])
    cookies = usable(map(cookie_from, page.get("cookies", ())))
    html, clicked = _unpack(page["html"]), _clicked_from(page["clicked"]) if "clicked" in page else None
    return Fetched(url, int(page["status"]), html, "utf-8", "render", fetched_at, boxes, cookies, clicked)


def _error_from(error: dict[str, Any]) -> PagefactsError:
    code: ErrorCode = error["code"] if error["code"] in get_args(ErrorCode) else "render_failed"
    detail, status = str(error["detail"]), int(error["status"]) if "status" in error else None
    if not error.get("passing"):
        return PagefactsError(code, detail, status)
    return PassingError(code, detail, status, None if error["retry_after"] is None else _finite(error["retry_after"]))


def _finite(value: Any) -> float:
    if not math.isfinite(number := float(value)):
        raise ValueError(value)
    return number


def _pack(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode("ascii")


def _unpack(packed: str) -> bytes:
    stream = zlib.decompressobj()
    data = stream.decompress(base64.b64decode(packed), MAX_PAGE_BYTES + 1)
    if not stream.eof:
        raise ValueError("cut short, or over the page limit")
    return data
