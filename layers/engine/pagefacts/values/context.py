"""What reading a value needs to know besides the value."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Self

Scalar = str | int | float | bool


class Machine(str):
    """Text written for programs (JSON, `content=`, `datetime=`), where a lone dot is always the decimal point."""

    __slots__ = ()


class Measured(Machine):
    """An amount that structured data gives apart from its unit."""

    unit: str

    def __new__(cls, amount: str, unit: str = "") -> Self:
        measured = super().__new__(cls, amount)
        measured.unit = unit
        return measured


class Rich(Machine):
    """Text that came from markup, which a markdown field asks for again."""

    markup: Callable[[], str]

    def __new__(cls, text: str, markup: Callable[[], str] = str) -> Self:
        rich = super().__new__(cls, text)
        rich.markup = markup
        return rich


@dataclass(frozen=True)
class Context:
    base_url: str | None = None
    now: datetime | None = None
    day_first: bool = False
    language: str = ""
    settle_currency: Callable[[tuple[str, ...]], str | None] = lambda _candidates: None
    """Picks, from the codes that share a symbol, the one that the page's other evidence supports."""
    month_first: bool = False
    country: str = ""
    """The one that the site's domain stands for, such as `gb`."""
    day_first_on_page: Callable[[str], bool | None] = lambda _separator: None
    """What the page's dates with this separator show, where one has a part over 12."""
