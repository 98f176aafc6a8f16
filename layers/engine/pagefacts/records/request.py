"""A request for records, checked once."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any
from urllib.parse import urlsplit

from pagefacts.errors import PagefactsError
from pagefacts.learning.task import DEFAULT_MIN_CONFIDENCE, Example
from pagefacts.logins import without_login, without_logins
from pagefacts.plans import Plan, plan_from_dict
from pagefacts.ports import Profile
from pagefacts.records.examples import parse_examples
from pagefacts.schema import Schema, parse_schema

DEFAULT_RELEARN_THRESHOLD = 0.6


@dataclass(frozen=True)
class RecordsRequest:
    schema: Schema
    url: str | None = None
    html: str | bytes | None = field(default=None, repr=False)
    profile: Profile = "http"
    escalate: bool = True
    cache: bool = True
    llm: bool | None = None
    """None leaves it to the deployment."""
    min_confidence: float = DEFAULT_MIN_CONFIDENCE
    relearn_threshold: float = DEFAULT_RELEARN_THRESHOLD
    now: datetime | None = None
    day_first: bool = False
    month_first: bool = False
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    examples: tuple[Example, ...] = ()
    plan: Plan | None = None
    selectors: bool = False
    provenance: bool = False
    base_url: str | None = None
    """What a fetched page's links resolve against, in place of its own URL."""
    charset: str | None = None
    """The charset that came with `html`, where that is bytes."""

    @classmethod
    def parse(cls, body: Any) -> "RecordsRequest":
        """From the route's JSON body. A null counts as an absent key."""
        if not isinstance(body, Mapping):
            raise _invalid("The request must be a JSON object with `schema`, and `url` or `html`.")
        if unknown := [str(key) for key in body if key not in _ATTRIBUTES]:
            raise _invalid(f"Unknown key {', '.join(_with_hints(unknown))}. Valid keys: {', '.join(_ATTRIBUTES)}.")
        return cls._checked({_ATTRIBUTES[key]: (key, value) for key, value in body.items() if value is not None})

    @classmethod
    def of(cls, **arguments: Any) -> "RecordsRequest":
        """From the library's arguments, so that an error names them as the caller did."""
        return cls._checked({name: (name, value) for name, value in arguments.items() if value is not None})

    @classmethod
    def _checked(cls, given: dict[str, tuple[str, Any]]) -> "RecordsRequest":
        if "schema" not in given:
            raise _invalid('`schema` is required, such as [{"title": "string", "price": "number?"}].')
        if "url" not in given and "html" not in given:
            raise _invalid("Give `url` (a page to fetch) or `html` (the page itself).")
        schema = parse_schema(given.pop("schema")[1])
        examples = parse_examples(given.pop("examples")[1], schema) if "examples" in given else ()
        values = {name: _READERS[name](key, value) for name, (key, value) in given.items()}
        if examples and "plan" in values:
            raise _invalid("Give `plan` or `examples`, not both: a plan runs as it is, and examples teach a new one.")
        if values.get("day_first") and values.get("month_first"):
            raise _invalid(f"Give `{given['day_first'][0]}` or `{given['month_first'][0]}`, not both.")
        if "plan" in values:
            _check_shape(values["plan"], schema)
        if "html" not in values:
            _check_fetchable(values["url"])
        elif values.get("url") == "":
            del values["url"]
        # What is not fetched only resolves links, each of which would repeat its login.
        for name in ("url", "base_url") if "html" in values else ("base_url",):
            if name in values:
                values[name] = without_login(values[name])
        return cls(schema, examples=examples, **values)


def _invalid(detail: str) -> PagefactsError:
    return PagefactsError("invalid_request", detail)


def _wrong(key: str, value: Any, expected: str) -> PagefactsError:
    return _invalid(f"`{key}` must be {expected}, not {without_logins(repr(value)):.60}.")


def _with_hints(unknown: list[str]) -> Iterator[str]:
    from difflib import get_close_matches

    for key in unknown[:10]:
        close = get_close_matches(key[:60], _ATTRIBUTES, n=1, cutoff=0.7)
        yield f"`{key:.60}`" + (f" (did you mean `{close[0]}`?)" if close else "")


def _flag(key: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise _wrong(key, value, "true or false")
    return value


def _share(key: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise _wrong(key, value, "a number from 0 to 1")
    return float(value)


def _profile(key: str, value: Any) -> Any:
    if value not in ("http", "render"):
        raise _wrong(key, value, "`http` or `render`")
    return value


def markup_of(key: str, value: Any) -> str | bytes:
    if isinstance(value, bytearray | memoryview):
        return bytes(value)
    if not isinstance(value, str | bytes):
        raise _wrong(key, value, "the page's markup, as text or bytes")
    return value


def _url(key: str, value: Any) -> str:
    if not isinstance(value, str):
        raise _wrong(key, value, "a string")
    url = value.strip()
    try:
        scheme = urlsplit(without_login(url)).scheme
    except ValueError as error:
        raise PagefactsError("invalid_url", f"`{key}` is not a URL: {error}.") from None
    if url and not scheme:
        raise PagefactsError(
            "invalid_url", f"`{key}` must be a whole URL, with its https:// or http://: {_shown(url)}."
        )
    return url


def _check_fetchable(url: str) -> None:
    parts = urlsplit(without_login(url))
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise PagefactsError(
            "invalid_url", f"`url` must start with http:// or https:// and name a host: {_shown(url)}."
        )


def _shown(url: str) -> str:
    return f"{without_login(url)!r:.200}"


def _moment(key: str, value: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(value.isoformat() if isinstance(value, date) else value)
    except (TypeError, ValueError):
        raise _wrong(key, value, "an ISO 8601 time, such as 2026-09-17T12:00:00Z") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _headers(key: str, value: Any) -> dict[str, str]:
    # The values may be secrets, so no message repeats them.
    if not isinstance(value, Mapping) or not all(isinstance(part, str) for pair in value.items() for part in pair):
        raise _invalid(f'`{key}` must be an object of strings, such as {{"Accept-Language": "fr"}}.')
    return dict(value)


def _plan(_key: str, value: Any) -> Plan:
    return value if isinstance(value, Plan) else plan_from_dict(value)


def _check_shape(plan: Plan, schema: Schema) -> None:
    """A list's locators would run on the whole page and read its menu; one record's would find no list."""
    if plan.fields and (plan.records.kind != "page") != schema.is_list:
        made, asked = ("one record", "a list") if schema.is_list else ("a list", "one record")
        raise _invalid(f"`plan` is for {made}, but `schema` asks for {asked}. Give the schema that it was made with.")


_READERS: dict[str, Callable[[str, Any], Any]] = {
    "url": _url,
    "base_url": _url,
    "html": markup_of,
    "profile": _profile,
    "min_confidence": _share,
    "relearn_threshold": _share,
    "now": _moment,
    "headers": _headers,
    "plan": _plan,
    **dict.fromkeys(("escalate", "cache", "llm", "day_first", "month_first", "selectors", "provenance"), _flag),
}
_ATTRIBUTES = {
    **{key: key for key in ("schema", "url", "html", "profile", "escalate", "cache", "llm")},
    "minConfidence": "min_confidence",
    "relearnThreshold": "relearn_threshold",
    "dayFirst": "day_first",
    "monthFirst": "month_first",
    **{key: key for key in ("now", "headers", "examples", "plan", "selectors", "provenance")},
}
