"""What the pipeline asks of the outside world. The adapters implement these; the core opens nothing itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Protocol, TypedDict, runtime_checkable

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError

Profile = Literal["http", "render"]


@dataclass(frozen=True, slots=True)
class TextBox:
    """Where a browser drew one block of text, in CSS pixels from the page's top left."""

    text: str
    x: float
    y: float
    width: float
    height: float


class Cookie(TypedDict):
    """As browsers export one. A `domain` that starts with a dot takes in its subdomains."""

    name: str
    value: str
    domain: str
    path: str
    secure: bool


Jar = Sequence[Cookie] | None
"""The cookies of a session, or None for a page that is part of none."""


@dataclass(frozen=True, slots=True)
class Clicked:
    """What came of clicking a list's "load more" button, or its scripted pager."""

    states: tuple[bytes, ...]
    """The markup without scripts, before the first click and after each. Empty where the next state holds it all."""
    onward: str | None = None
    """The URL at which the list then goes on."""
    remark: str | None = None
    error: PagefactsError | None = None
    """This or `remark` says why the clicks ended before the list did."""


@dataclass(frozen=True, slots=True)
class Fetched:
    url: str
    """The final URL."""
    status: int
    body: bytes
    charset: str | None
    profile: Profile
    fetched_at: datetime
    boxes: tuple[TextBox, ...] = ()
    """In document order; only a render has them."""
    cookies: tuple[Cookie, ...] = field(default=(), repr=False)
    """The session as it stands after this page, if it was fetched in one."""
    clicked: Clicked | None = None


class PageSource(Protocol):
    """A fetcher or a renderer. Every refusal is a PagefactsError."""

    def get(
        self, url: str, *, headers: Mapping[str, str], deadline: Deadline, cookies: Jar = None, clicks: int = 0
    ) -> Fetched:
        """`clicks` is how often a browser may ask a list for more, where it has no link to its next page."""


@dataclass(frozen=True, slots=True)
class Completion:
    """A model's JSON text, with the tokens that it was billed for."""

    text: str
    input_tokens: int = 0
    output_tokens: int = 0


class ModelError(Exception):
    """A model gave no answer. The message is shown to the caller, so it never holds a key."""

    def __init__(self, reason: str, input_tokens: int = 0, output_tokens: int = 0) -> None:
        super().__init__(reason)
        self.input_tokens = input_tokens
        self.output_tokens = output_tokens


@runtime_checkable
class LlmFallback(Protocol):
    """A language model, asked only about required fields that nothing else could fill."""

    def complete(self, prompt: str, json_schema: dict[str, Any]) -> Any:
        """The model's answer to `prompt`: JSON text, the value that it decodes to, or a Completion."""
