"""The Context for reading a page's values, with the page's evidence of which currency a shared sign means."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from urllib.parse import urlsplit

from pagefacts.page.document import Page
from pagefacts.page.text import text_of
from pagefacts.values import Context

_DECLARED = re.compile(
    rb"""(?:urrency|URRENCY)(?:_?[Cc]ode)?(?:\\?["']|&quot;)?\s{0,9}"""
    rb"""(?:[:=]\s{0,9}(?:\{\s{0,9}"(?:active|code|isoCode)":\s{0,9})?|content=)(?:\\?["']|&quot;)?([A-Z]{3})\b"""
)
_MARKED_UP = "[itemprop=priceCurrency], meta[property$='price:currency']"
_PRINTED = re.compile(r"\b[A-Z]{3}\b")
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


def context_for(page: Page, now: datetime | None = None, day_first: bool = False) -> Context:
    """The page is searched for evidence only if a currency field meets a shared sign."""
    settled: dict[tuple[str, ...], str | None] = {}

    def settle(candidates: tuple[str, ...]) -> str | None:
        if candidates not in settled:
            settled[candidates] = _settle(page, candidates)
        return settled[candidates]

    return Context(page.base_url, now or datetime.now(UTC).replace(microsecond=0), day_first, page.language, settle)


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
    # A bare `.co` is sold worldwide; Colombian sites are under `.com.co`.
    return "" if host.endswith(".co") and not host.endswith(".com.co") else host.rpartition(".")[2]
