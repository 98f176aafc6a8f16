"""The one exception that pagefacts raises on purpose."""

from typing import Any, Literal

from pagefacts.logins import without_login, without_logins

ErrorCode = Literal[
    "invalid_request",
    "invalid_url",
    "invalid_schema",
    "address_refused",
    "over_limit",
    "page_gone",
    "fetch_failed",
    "not_html",
    "blocked",
    "robots_disallowed",
    "render_failed",
    "timeout",
]


class PagefactsError(Exception):
    """A refusal: `detail` names the cause and the way out, `status` is the site's own where it gave one."""

    def __init__(self, code: ErrorCode, detail: str, status: int | None = None) -> None:
        detail = without_logins(detail)
        super().__init__(code, detail, status)
        self.code = code
        self.detail = detail
        self.status = status

    def __str__(self) -> str:
        return self.detail

    def to_dict(self) -> dict[str, Any]:
        body: dict[str, Any] = {"code": self.code, "detail": self.detail}
        return body if self.status is None else body | {"status": self.status}


class NoBrowser(PagefactsError):
    """None is installed, which is no failure of the page."""


def failure_of(error: Exception) -> dict[str, Any]:
    """One page that trips pagefacts up must not cost the results of the others."""
    if isinstance(error, PagefactsError):
        return error.to_dict()
    detail = f"pagefacts itself failed on this page: {type(error).__name__}: {without_logins(str(error))}"
    return {"code": "internal_error", "detail": detail}


def holds_login(url: str) -> PagefactsError:
    reason = "it holds a user name or password; send an Authorization header instead"
    return PagefactsError("invalid_url", f"{without_login(url)[:120]!r} cannot be fetched: {reason}.")
