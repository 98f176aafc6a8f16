"""A deployed stack in place of the local engine."""

import json
import math
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, cast

import boto3
import urllib3
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest

from pagefacts.crawling.pace import host_of
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.errors import PagefactsError
from pagefacts.limits import LAMBDA_PAYLOAD_BYTES
from pagefacts.page.intake import admit
from pagefacts.plans import plan_to_dict
from pagefacts.records import RecordsRequest
from pagefacts.records.walking.delisted import check_not_delisted
from pagefacts.records.walking.paging import Place, Turn, request_at, turn_of
from pagefacts.settings import Settings

_GATEWAY_HOST = re.compile(r"\.execute-api\.([a-z0-9-]+)\.amazonaws\.com")
# What API Gateway's event holds besides the body: the headers, the signature and the caller's identity.
_ENVELOPE_BYTES = 16 * 1024
_ROBOTS_SECONDS = 5.0
_THROTTLED = urllib3.Retry(
    total=4,
    connect=1,
    read=False,
    redirect=False,
    status_forcelist=(429, 503),
    allowed_methods=None,
    backoff_factor=0.5,
    raise_on_status=False,
)
_ADVICE = {
    401: "This endpoint takes an API key: set PAGEFACTS_API_KEY.",
    403: "Check that your credentials are current and allow execute-api:Invoke. For KeyApiUrl, set PAGEFACTS_API_KEY.",
    413: "A stack takes requests of 6 MB at most.",
    429: "The stack is throttling: lower --concurrency.",
    503: "The stack is busy: lower --concurrency.",
}
_KEY_ADVICE = _ADVICE | {
    **dict.fromkeys((401, 403), "Check that PAGEFACTS_API_KEY is a current key, and --endpoint the stack's KeyApiUrl."),
    500: "The stack may be unable to read its ApiKeySecret: see its KeyCheckLogs.",
}


class Endpoint:
    """Requests bear PAGEFACTS_API_KEY. Without it they are signed, except to this machine, which checks nothing."""

    def __init__(self, url: str) -> None:
        try:
            # The parser that will connect, so that no other reading of the URL sends a key elsewhere in the clear.
            parts = urllib3.util.parse_url(url)
        except ValueError:
            parts = urllib3.util.Url()
        is_local = parts.host in ("127.0.0.1", "localhost")
        if not parts.host or parts.scheme not in (("http", "https") if is_local else ("https",)):
            raise PagefactsError("invalid_url", f"--endpoint must be the stack's https:// URL, not {url!r}.")
        self._root = re.sub(r"(/api(/records|/extract|/suggest)?)?/?$", "", url, count=1)
        self._pool = urllib3.PoolManager(maxsize=32, retries=_THROTTLED, timeout=urllib3.Timeout(connect=10, read=40))
        self._key = os.environ.get("PAGEFACTS_API_KEY", "").strip()
        if not re.fullmatch("[ -~]*", self._key):
            raise PagefactsError("invalid_request", "PAGEFACTS_API_KEY must be one key, in ASCII on one line.")
        self._signer = None if is_local or self._key else _Signer(parts.host)

    def post(self, route: str, body: Mapping[str, Any], *keys: str) -> dict[str, Any]:
        """`keys` are those of which a right answer has one."""
        content = json.dumps(body, ensure_ascii=False).encode("utf-8", "backslashreplace")
        # Lambda's limit is on the event, in which the body is a string, and so is escaped once more.
        if len(content) + content.count(b'"') + content.count(b"\\") + _ENVELOPE_BYTES > LAMBDA_PAYLOAD_BYTES:
            detail = "A stack takes requests of 6 MB at most, counted with JSON's escapes. Leave out --endpoint."
            raise PagefactsError("over_limit", detail)
        return self._send("POST", route, content, keys or ("data", "facts"))

    def get(self, route: str, *keys: str) -> dict[str, Any]:
        return self._send("GET", route, None, keys)

    def _send(self, method: str, route: str, content: bytes | None, keys: tuple[str, ...]) -> dict[str, Any]:
        request = AWSRequest(method, self._root + route, {"Content-Type": "application/json"}, content)
        if self._signer:
            self._signer.sign(request)
        headers = dict(request.headers.items()) | {"Accept-Encoding": "gzip"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        try:
            response = self._pool.request(method, request.url, body=content, headers=headers, redirect=False)
        except urllib3.exceptions.HTTPError as error:
            detail = f"The endpoint did not answer: {getattr(error, 'reason', error)}"
            raise PagefactsError("fetch_failed", detail) from None
        return _answer(response.status, response.data, keys, _KEY_ADVICE if self._key else _ADVICE)


class _Signer:
    def __init__(self, host: str) -> None:
        session = boto3.Session()
        named = _GATEWAY_HOST.search(host)
        self._region = named[1] if named else session.region_name
        self._credentials = session.get_credentials()
        if self._credentials is None:
            detail = "--endpoint needs AWS credentials or an API key: set AWS_PROFILE or PAGEFACTS_API_KEY."
            raise PagefactsError("invalid_request", detail)
        if not self._region:
            raise PagefactsError("invalid_request", f"{host} does not name its region: set AWS_DEFAULT_REGION.")

    def sign(self, request: AWSRequest) -> None:
        SigV4Auth(self._credentials.get_frozen_credentials(), "execute-api", self._region).add_auth(request)


def _answer(status: int, content: bytes, keys: tuple[str, ...], advice_by_status: Mapping[int, str]) -> dict[str, Any]:
    try:
        body = json.loads(content)
    except ValueError:
        body = None
    body = body if isinstance(body, dict) else {}
    if status == 200 and any(key in body for key in keys):
        return body
    if "code" in body and "detail" in body:
        raise PagefactsError(body["code"], body["detail"], body.get("status"))
    said = f"The endpoint answered {status} {body.get('message', '')}".rstrip(". ")
    advice = advice_by_status.get(status, "Check that --endpoint is the stack's ApiUrl or KeyApiUrl output.")
    raise PagefactsError("over_limit" if status == 413 else "fetch_failed", f"{said}. {advice}")


@dataclass(frozen=True, kw_only=True)
class RemoteEngine(Engine):
    """Its own fetcher reads only sitemaps, and robots.txt for its Crawl-delay."""

    endpoint: Endpoint
    options: Mapping[str, Any] = field(repr=False)
    """The request's body, but for what changes from page to page."""

    @classmethod
    def at(cls, url: str, options: Mapping[str, Any], environ: Mapping[str, str]) -> "RemoteEngine":
        fetcher: Any = Settings.from_environment(environ).open_fetcher()
        out_of_reach: set[str] = set()

        def crawl_delay(url: str, deadline: Deadline) -> float | None:
            if host_of(url) not in out_of_reach:
                with suppress(PagefactsError):
                    return cast(float | None, fetcher.crawl_delay(url, deadline.within(_ROBOTS_SECONDS)))
            # The stack may reach a site that this machine does not.
            out_of_reach.add(host_of(url))
            return None

        return cls(fetcher, crawl_delay=crawl_delay, endpoint=Endpoint(url), options=options)

    def turn_page(self, first: RecordsRequest, place: Place, deadline: Deadline, seconds: float = math.inf) -> Turn:
        """As many pages as one answer holds. Details are asked for singly, so that no deadline leaves one unread."""
        request, pages_left = request_at(first, place), first.max_pages - place.number + 1
        response = self._post(request, maxPages=pages_left if first.walks else None)
        if first.is_one_page:
            return Turn(response)
        error = response.pop("error", None)
        issues = [issue for issue in response["issues"] if "code" not in issue]
        turn = turn_of(request, place, None, response | {"issues": issues}, ())
        if issues != response["issues"]:
            return turn
        # The stack ended the walk itself, and has said why.
        if error:
            error["detail"] = error["detail"].removeprefix(f"{response['nextPage']}: ")
        remark = None if turn.response else turn.remark
        return replace(turn, following=None, remark=remark, error=error and PagefactsError(**error))

    def detail(self, first: RecordsRequest, url: str, after: Place, deadline: Deadline) -> Turn:
        request = request_at(first, replace(after, url=url)).for_details()
        response = self._post(request, schema=self.options["follow"])
        check_not_delisted(url, response["url"], after.url)
        return Turn(response)

    def suggested(self, request: RecordsRequest) -> dict[str, Any]:
        html = None if request.html is None else admit(request.html).decode()
        body = {**self.options, "url": request.url, "html": html, "headers": request.headers}
        return self.endpoint.post("/api/suggest", body, "suggestions")

    def _post(self, request: RecordsRequest, **own: Any) -> dict[str, Any]:
        body = {
            **self.options,
            **dict.fromkeys(("maxPages", "follow", "followField")),
            "url": request.url,
            "html": None if request.html is None else admit(request.html).decode(),
            "headers": request.headers,
            "examples": self.options["examples"] if request.examples else None,
            "plan": request.plan and plan_to_dict(request.plan),
            "selectors": request.selectors or bool(request.examples),
            **own,
        }
        return self.endpoint.post("/api/records", {key: value for key, value in body.items() if value is not None})
