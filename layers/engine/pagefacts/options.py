"""Every option, declared once. The API's key, a manifest's, the library's argument and the command's flag follow.

`day_first` is `dayFirst` in JSON and `--day-first` on the command line; one that is on by default is `--no-...`.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from datetime import UTC, date, datetime
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar

from pagefacts.errors import PagefactsError
from pagefacts.logins import without_logins

T = TypeVar("T")


def invalid(detail: str) -> PagefactsError:
    return PagefactsError("invalid_request", detail)


def wrong(key: str, value: Any, expected: str) -> PagefactsError:
    return invalid(f"`{key}` must be {expected}, not {without_logins(repr(value)):.60}.")


class Kind(NamedTuple):
    """What an option holds."""

    read: Callable[[str, Any], Any]
    """From the option's name as the caller spelled it and its value, to the checked value."""
    json_schema: Mapping[str, Any]
    metavar: str = ""
    is_repeated: bool = False


def _flag(key: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise wrong(key, value, "true or false")
    return value


def _share(key: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise wrong(key, value, "a number from 0 to 1")
    return float(value)


def _count(key: str, value: Any) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < 1:
        raise wrong(key, value, "a whole number from 1")
    return value


def _name(key: str, value: Any) -> str:
    if not isinstance(value, str) or not value:
        raise wrong(key, value, "the name of a field")
    return value


def _globs(key: str, value: Any) -> tuple[str, ...]:
    globs = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(glob, str) and glob for glob in globs):
        raise wrong(key, value, "a pattern such as */products/*, or a list of them")
    return tuple(globs)


def _profile(key: str, value: Any) -> Any:
    if value not in ("http", "render"):
        raise wrong(key, value, "`http` or `render`")
    return value


def _moment(key: str, value: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(value.isoformat() if isinstance(value, date) else value)
    except (TypeError, ValueError):
        raise wrong(key, value, "an ISO 8601 date or time, such as 2026-09-17T12:00:00Z") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _headers(key: str, value: Any) -> dict[str, str]:
    # The values may be secrets, so no message repeats them.
    if not isinstance(value, Mapping) or not all(isinstance(part, str) for pair in value.items() for part in pair):
        raise invalid(f'`{key}` must be an object of strings, such as {{"Accept-Language": "fr"}}.')
    return dict(value)


def _with_the_schema(_key: str, value: Any) -> Any:
    """Only the request, which knows its schema, can check this."""
    return value


FLAG = Kind(_flag, {"type": "boolean"})
SHARE = Kind(_share, {"type": "number", "minimum": 0, "maximum": 1}, "0..1")
COUNT = Kind(_count, {"type": "integer", "minimum": 1}, "N")
NAME = Kind(_name, {"type": "string"}, "FIELD")
GLOBS = Kind(_globs, {"type": ["string", "array"], "items": {"type": "string"}}, "GLOB", True)
PROFILE = Kind(_profile, {"type": "string", "enum": ["http", "render"]}, "http|render")
MOMENT = Kind(_moment, {"type": "string", "format": "date-time"}, "TIME")
HEADERS = Kind(_headers, {"type": "object", "additionalProperties": {"type": "string"}}, "'NAME: VALUE'", True)
EXAMPLES = Kind(_with_the_schema, {"type": ["array", "object"], "items": {"type": "object"}}, "JSON|FILE", True)
SCHEMA = Kind(_with_the_schema, {"type": ["object", "string"]}, "JSON|FILE")
PLAN = Kind(_with_the_schema, {"type": "object"}, "JSON|FILE")


class Option(NamedTuple):
    name: str
    default: Any
    kind: Kind
    group: str
    about: str
    flag: str
    """Empty where the command has no such flag."""

    @property
    def key(self) -> str:
        first, *others = self.name.split("_")
        return first + "".join(map(str.title, others))

    @property
    def json_schema(self) -> dict[str, Any]:
        default = {"default": self.default} if isinstance(self.default, bool | int | float | str) else {}
        return {**self.kind.json_schema, **default, "description": f"{self.about[0].upper()}{self.about[1:]}."}


def option(default: T, kind: Kind, group: str, about: str, flag: str | None = None) -> T:
    metadata = {"declared": (kind, group, about), "flag": flag}
    if isinstance(default, dict):
        return field(default_factory=lambda: default, metadata=metadata, repr=False)
    return field(default=default, metadata=metadata)


@dataclass(frozen=True, kw_only=True)
class Options:
    """Of a request for records."""

    profile: Literal["http", "render"] = option("http", PROFILE, "fetching", "render always uses a browser")
    escalate: bool = option(True, FLAG, "fetching", "fall back to a browser where a page needs one")
    headers: Mapping[str, str] = option({}, HEADERS, "fetching", "sent to the first page's origin", "--header")

    max_pages: int = option(1, COUNT, "whole jobs", "read a list over this many pages at most")
    follow: Any = option(None, SCHEMA, "whole jobs", "a one-record schema, read from each record's own page")
    follow_field: str | None = option(None, NAME, "whole jobs", "the link to follow, if not the first `uri` field")

    examples: Any = option((), EXAMPLES, "learning", "part of a record as the first page shows it", "--example")
    plan: Any = option(None, PLAN, "learning", "an earlier result's `selectors`, run with no learning and no cache")
    cache: bool = option(True, FLAG, "learning", "read or write the selector cache")
    llm: bool | None = option(None, FLAG, "learning", "ask the model, if there is one, about fields left open", "")
    min_confidence: Any = option(None, SHARE, "learning", "leave a field null when less sure than this")
    relearn_threshold: float = option(0.6, SHARE, "learning", "learn again when a cached plan fills less than this")

    now: datetime | None = option(None, MOMENT, "dates", "the ISO 8601 time that `3 hours ago` counts from")
    day_first: bool = option(False, FLAG, "dates", "read 03/04/2026 as 3 April when the page leaves it open")
    month_first: bool = option(False, FLAG, "dates", "read 03/04/2026 as 4 March when the page leaves it open")

    selectors: bool = option(False, FLAG, "looking inside", "add the plan to the JSON")
    provenance: bool = option(False, FLAG, "looking inside", "add where each value came from to the JSON")


SUGGESTING = ("profile", "escalate", "headers", "now", "day_first", "month_first")
"""Those of them that a request for suggestions takes."""


@dataclass(frozen=True, kw_only=True)
class Narrowing:
    """Of a job whose inputs may be sitemaps and feeds."""

    match: tuple[str, ...] = option((), GLOBS, "sitemaps and feeds", "only URLs or paths like this")
    since: datetime | None = option(None, MOMENT, "sitemaps and feeds", "leave out pages last changed before this")
    limit: int | None = option(None, COUNT, "sitemaps and feeds", "this many of their pages at most")

    @classmethod
    def among(cls, given: Mapping[str, Any]) -> "Narrowing":
        options = [option for option in declared(Narrowing).values() if given.get(option.key) is not None]
        return cls(**{option.name: option.kind.read(option.key, given[option.key]) for option in options})


@cache
def declared(holder: type) -> dict[str, Option]:
    """The options of a class here, by name."""
    options = {}
    for each in fields(holder):
        default = each.default if each.default_factory is MISSING else each.default_factory()
        usual = f"--{'no-' if default is True else ''}{each.name.replace('_', '-')}"
        flag = usual if each.metadata["flag"] is None else each.metadata["flag"]
        kind, group, about = each.metadata["declared"]
        options[each.name] = Option(each.name, default, kind, group, about, flag)
    return options


def unknown_keys(unknown: list[str], valid: list[str], noun: str = "key") -> PagefactsError:
    from difflib import get_close_matches

    def with_hint(key: str) -> str:
        close = get_close_matches(key[:60], valid, n=1, cutoff=0.7)
        return f"`{key:.60}`" + (f" (did you mean `{close[0]}`?)" if close else "")

    return invalid(f"Unknown {noun} {', '.join(map(with_hint, unknown[:10]))}. Valid {noun}s: {', '.join(valid)}.")
