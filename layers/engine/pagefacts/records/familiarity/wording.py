"""The names and labels that a page uses, which tell whether an empty field may have turned up elsewhere."""

from collections.abc import Iterable

from pagefacts.page import Page
from pagefacts.plans import FieldPlan
from pagefacts.records.familiarity.markup import hashed
from pagefacts.schema import Field
from pagefacts.values.patterns import lazy

# From the equals sign, since a search for one character is several times as fast as one for a choice of words.
_NAMES = lazy(
    r"=(?<=[spyd]=)(?:(?<=class=)|(?<=itemprop=)|(?<=property=)|(?<=data-testid=))" r"""["']?+([^"'<>=]{1,300})"""
)
_HEADERS = lazy(r"<(?:th|dt|label)\b[^>]*>\s*(?:<[^>]*>\s*)?([^<]{2,40})")
_BEFORE_A_COLON = lazy(r">(?!<)\s{0,200}+([^<>:：{\d]{2,30}+)[:：]")
_KEYS = lazy(r'"(\w{2,30})"\s*:')
_FROM_A_DIGIT = lazy(r"\d\S*")
_WORD = lazy(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}|[^\W\d_A-Za-z]{2,}")
_FILTER_BITS = 16384
_STEM = 5


def wording_of(markup: str) -> set[str]:
    names = _FROM_A_DIGIT.sub("", " ".join(set(_NAMES.findall(markup)))).split()
    labels = {label.strip() for pattern in (_HEADERS, _BEFORE_A_COLON) for label in pattern.findall(markup)}
    return {*names, *labels}


def declared_keys(page: Page) -> set[str]:
    blocks = (script for script in page.scripts if "ld+json" in (script.attributes.get("type") or ""))
    return {key for script in blocks for key in _KEYS.findall(script.text())}


def hints_at(slot: Field, planned: FieldPlan | None, wording: Iterable[str]) -> bool:
    """Whether any of it has a word of the field's name, or of where the field used to be."""
    places = [locator.target for locator in planned.locators] if planned else []
    stems = {word.lower()[:_STEM] for word in _WORD.findall(" ".join([slot.name, *slot.aliases, *places]))}
    return any(word.lower()[:_STEM] in stems for word in _WORD.findall(" ".join(wording)))


def unknown_to(known: bytes, wording: Iterable[str]) -> list[str]:
    """`known` is a Bloom filter, since a page has hundreds of names and a stored item is billed by its size."""
    if len(known) * 8 != _FILTER_BITS:
        return list(wording)
    return [text for text in wording if not _is_in(known, text)]


def _is_in(known: bytes, text: str) -> int:
    one, other = _bits(text)
    return known[one >> 3] >> (one & 7) & known[other >> 3] >> (other & 7) & 1


def added_to(known: bytes, wording: Iterable[str]) -> bytes:
    is_usable = len(known) * 8 == _FILTER_BITS and int.from_bytes(known).bit_count() < _FILTER_BITS // 4
    bits = bytearray(known if is_usable else _FILTER_BITS // 8)
    for text in wording:
        for bit in _bits(text):
            bits[bit >> 3] |= 1 << (bit & 7)
    return bytes(bits)


def _bits(text: str) -> tuple[int, int]:
    code = hashed(text)
    return code % _FILTER_BITS, (code >> 16) % _FILTER_BITS
