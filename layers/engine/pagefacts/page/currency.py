"""The Context for reading a page's values, with its evidence of a shared sign's currency and a date's order."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import TypeVar
from urllib.parse import urlsplit

from pagefacts.page.document import Page
from pagefacts.page.text import text_of
from pagefacts.values import Context
from pagefacts.values.dates import order_shown_by
from pagefacts.values.patterns import lazy

Doubt = TypeVar("Doubt")
Answer = TypeVar("Answer")

_DECLARED = lazy(
    rb"""(?:urrency|URRENCY)(?:_?[Cc]ode)?(?:\\?["']|&quot;)?\s{0,9}"""
    rb"""(?:[:=]\s{0,9}(?:\{\s{0,9}"(?:active|code|isoCode)":\s{0,9})?|content=)(?:\\?["']|&quot;)?([A-Z]{3})\b"""
)
_MARKED_UP = "[itemprop=priceCurrency], meta[property$='price:currency']"
_PRINTED = lazy(r"\b[A-Z]{3}\b")
# Only countries whose currency shares its sign with another's.
_BY_COUNTRY = dict(
    pair.split(":")
    for pair in """us:USD ca:CAD au:AUD nz:NZD mx:MXN sg:SGD hk:HKD tw:TWD ar:ARS cl:CLP co:COP uy:UYU do:DOP jm:JMD
    ph:PHP se:SEK no:NOK dk:DKK is:ISK jp:JPY cn:CNY in:INR pk:PKR lk:LKR np:NPR mu:MUR ir:IRR sa:SAR qa:QAR om:OMR
    ae:AED ma:MAD ro:RON md:MDL ru:RUB by:BYN""".split()
)
_BY_LANGUAGE = dict(
    pair.split(":")
    for pair in "sv:SEK nb:NOK nn:NOK no:NOK da:DKK is:ISK ja:JPY zh:CNY hi:INR fa:IRR ro:RON ru:RUB".split()
)
_SOLD_WORLDWIDE = frozenset("ac ai am cc co fm gg io la ly me nu sh so tk to tv vc ws".split())
_COUNTRIES_BY_ENDING = {"uk": "gb", "gov": "us", "edu": "us", "mil": "us"}


def context_for(page: Page, now: datetime | None = None, day_first: bool = False, month_first: bool = False) -> Context:
    """The page is searched for evidence only if a value is ambiguous."""
    now = now or datetime.now(UTC).replace(microsecond=0)
    currency, order = _once(_settle, page), _once(_day_first, page)
    return Context(page.base_url, now, day_first, page.language, currency, month_first, _country_of(page.url), order)


def _once(settle: Callable[[Page, Doubt], Answer], page: Page) -> Callable[[Doubt], Answer]:
    """As `functools.cache`, which takes several times as long to set up."""
    known: dict[Doubt, Answer] = {}
    return lambda doubt: known[doubt] if doubt in known else known.setdefault(doubt, settle(page, doubt))


def _day_first(page: Page, separator: str) -> bool | None:
    # The markup is far quicker to search than the text is to gather, and seldom has such a date.
    mark = re.escape(separator).encode()
    over_12 = rb"(?:1[3-9]|2\d|3[01])"
    if not re.search(rb"%b(?: ?%b|(?<=\D%b.) ?\d\d?)%b ?\d\d" % (mark, over_12, over_12, mark), page.source):
        return None
    return order_shown_by(text_of(page.body), separator)


def _settle(page: Page, candidates: tuple[str, ...]) -> str | None:
    for codes in _evidence(page):
        votes = Counter(code for code in codes if code in candidates).most_common(2)
        # A currency switcher names several codes about equally often, and proves nothing.
        if len(votes) == 1 or (votes and votes[0][1] > 2 * votes[1][1]):
            return votes[0][0]
    return None


def _evidence(page: Page) -> Iterator[list[str]]:
    """Strongest first: structured data, the page's scripts and text, its domain, its language."""
    yield [(node.attrs.get("content") or text_of(node)).strip().upper() for node in page.root.css(_MARKED_UP)]
    yield [code.decode() for code in _DECLARED.findall(page.source)]
    yield _PRINTED.findall(text_of(page.body))
    yield [_BY_COUNTRY.get(_country_of(page.url), "")]
    language, *subtags = page.language.replace("_", "-").split("-")
    yield [_BY_COUNTRY.get(subtag, "") for subtag in subtags]
    yield [_BY_LANGUAGE.get(language, "")]


def _country_of(url: str | None) -> str:
    try:
        host = urlsplit(url or "").hostname or ""
    except ValueError:
        return ""
    ending = host.rpartition(".")[2]
    if ending in _SOLD_WORLDWIDE and not host.endswith(f".com.{ending}"):
        return ""
    return _COUNTRIES_BY_ENDING.get(ending, ending if len(ending) == 2 and ending.isalpha() else "")
