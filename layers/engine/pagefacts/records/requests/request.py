"""A request for records, checked once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from pagefacts.errors import PagefactsError
from pagefacts.learning.task import DEFAULT_MIN_CONFIDENCE, Example
from pagefacts.logins import without_login
from pagefacts.options import Options, declared, invalid, unknown_keys, wrong
from pagefacts.plans import Plan, plan_from_dict
from pagefacts.records.requests.examples import parse_examples
from pagefacts.records.requests.follow import Follow
from pagefacts.schema import Kind, Schema, parse_schema


@dataclass(frozen=True, kw_only=True)
class RecordsRequest(Options):
    schema: Schema
    url: str | None = None
    html: str | bytes | None = field(default=None, repr=False)
    min_confidence: float = DEFAULT_MIN_CONFIDENCE
    examples: tuple[Example, ...] = ()
    plan: Plan | None = None
    follow: Follow | None = None
    base_url: str | None = None
    """What a fetched page's links resolve against, in place of its own URL."""
    charset: str | None = None
    """The charset that came with `html`, where that is bytes."""

    @property
    def list_paths(self) -> list[str]:
        """The arrays that later pages may add to. A list itself has the empty path."""
        if self.schema.is_list:
            return [""]
        arrays = [slot for slot in self.schema.slots if slot.many]
        return [slot.path for slot in arrays if slot.kind is Kind.OBJECT or self.max_pages > 1]

    @property
    def walks(self) -> bool:
        return self.max_pages > 1 and bool(self.list_paths)

    @property
    def is_one_page(self) -> bool:
        return not (self.follow or self.walks)

    def for_details(self) -> "RecordsRequest":
        schema = self.follow.schema if self.follow else self.schema
        return replace(self, schema=schema, follow=None, max_pages=1, plan=None, examples=(), selectors=False)

    @classmethod
    def parse(cls, body: Any) -> "RecordsRequest":
        """From the route's JSON body. A null counts as an absent key."""
        if not isinstance(body, Mapping):
            raise invalid("The request must be a JSON object with `schema`, and `url` or `html`.")
        if unknown := [str(key) for key in body if key not in _ATTRIBUTES]:
            raise unknown_keys(unknown, list(_ATTRIBUTES))
        return cls._checked({_ATTRIBUTES[key]: (key, value) for key, value in body.items() if value is not None})

    @classmethod
    def of(cls, **arguments: Any) -> "RecordsRequest":
        """From the library's arguments, so that an error names them as the caller did."""
        return cls._checked({name: (name, value) for name, value in arguments.items() if value is not None})

    @classmethod
    def _checked(cls, given: dict[str, tuple[str, Any]]) -> "RecordsRequest":
        if "schema" not in given:
            raise invalid('`schema` is required, such as [{"title": "string", "price": "number?"}].')
        if "url" not in given and "html" not in given:
            raise invalid("Give `url` (a page to fetch) or `html` (the page itself).")
        schema = parse_schema(given.pop("schema")[1])
        examples = parse_examples(given.pop("examples")[1], schema) if "examples" in given else ()
        values = {name: _READERS[name](key, value) for name, (key, value) in given.items()}
        if examples and "plan" in values:
            raise invalid("Give `plan` or `examples`, not both: a plan runs as it is, and examples teach a new one.")
        if values.get("day_first") and values.get("month_first"):
            raise invalid(f"Give `{given['day_first'][0]}` or `{given['month_first'][0]}`, not both.")
        if "follow" in values or "follow_field" in values:
            values["follow"] = _follow(schema, given)
        if "plan" in values:
            _check_shape(values["plan"], schema)
        if "html" not in values:
            check_fetchable(values["url"])
        elif values.get("url") == "":
            del values["url"]
        # What is not fetched only resolves links, each of which would repeat its login.
        for name in ("url", "base_url") if "html" in values else ("base_url",):
            if name in values:
                values[name] = without_login(values[name])
        return cls(schema=schema, examples=examples, **values)


def markup_of(key: str, value: Any) -> str | bytes:
    if isinstance(value, bytearray | memoryview):
        return bytes(value)
    if not isinstance(value, str | bytes):
        raise wrong(key, value, "the page's markup, as text or bytes")
    return value


def _url(key: str, value: Any) -> str:
    if not isinstance(value, str):
        raise wrong(key, value, "a string")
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


def check_fetchable(url: str, subject: str = "`url`") -> None:
    parts = urlsplit(without_login(url))
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise PagefactsError(
            "invalid_url", f"{subject} must start with http:// or https:// and name a host: {_shown(url)}."
        )


def _shown(url: str) -> str:
    return f"{without_login(url)!r:.200}"


def _follow(schema: Schema, given: dict[str, tuple[str, Any]]) -> Follow:
    link_key, link = given.get("follow_field", ("", None))
    if "follow" not in given:
        raise invalid(f"`{link_key}` needs `follow`: the schema to read from the page that it links to.")
    try:
        details = parse_schema(given["follow"][1])
    except PagefactsError as error:
        raise PagefactsError(error.code, f"`follow`: {error.detail}") from None
    return Follow.of(schema, details, link, link_key)


def _plan(_key: str, value: Any) -> Plan:
    return value if isinstance(value, Plan) else plan_from_dict(value)


def _check_shape(plan: Plan, schema: Schema) -> None:
    """A list's locators would run on the whole page and read its menu; one record's would find no list."""
    if plan.fields and (plan.records.kind != "page") != schema.is_list:
        made, asked = ("one record", "a list") if schema.is_list else ("a list", "one record")
        raise invalid(f"`plan` is for {made}, but `schema` asks for {asked}. Give the schema that it was made with.")


_READERS: dict[str, Callable[[str, Any], Any]] = {
    **{name: option.kind.read for name, option in declared(Options).items()},
    "url": _url,
    "base_url": _url,
    "html": markup_of,
    "plan": _plan,
}
_ATTRIBUTES = {
    **{key: key for key in ("schema", "url", "html")},
    **{option.key: name for name, option in declared(Options).items()},
}
