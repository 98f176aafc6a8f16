"""The ways of writing a negative number that only its field, or the field's other values, can confirm."""

from collections.abc import Sequence

from pagefacts.schema import Field
from pagefacts.values.numerals import Number
from pagefacts.values.patterns import lazy
from pagefacts.values.scales import scale_at

_MONEY = r"[^\d\s()]{0,4} ?"
_AMOUNT = rf"{_MONEY}\d[\d.,' ]*(?:[^\d\s()]{{1,8}} ?){{0,2}}"
_IN_BRACKETS = lazy(rf"(?P<sign>{_MONEY})[(（] ?{_AMOUNT}[)）](?: ?[^\d\s()]{{1,3}})?")
_AFTER_A_DASH = lazy(rf"[-–] {_AMOUNT}")
_AFTER_AN_ARROW = lazy(rf"[▼▾↓△▲] ?{_AMOUNT}")
_BRACKETED_FIGURES = lazy(rf"({_MONEY})\(({_MONEY}\d[\d.,]*)\)")
_ANY_MARK = lazy(r"[(（▼▾↓△▲–-]")
_ACCOUNTS = frozenset(
    """income profit loss earning ebit ebitda eps balance cash cashflow margin surplus deficit equity pnl variance net
    result expense adjustment saldo solde gewinn ergebnis resultat resultado benefice lucro""".split()
)
_NEVER_NEGATIVE = frozenset({"comments", "reviews", "views", "posts", "rating", "year", "position", "former_price"})


def with_minus_for_brackets(text: str, language: str) -> str:
    """Only accounts close the bracket before the scale or the percent sign: `$(1.2) million`, `(3.5)%`."""
    found = _BRACKETED_FIGURES.match(text) if ")" in text else None
    if found and (text[found.end() :].strip() == "%" or scale_at(text, found.end(), language)):
        return f"-{found[1]}{found[2]}{text[found.end() :]}"
    return text


def with_signs(numbers: list[Number | None], texts: Sequence[str], field: Field, language: str) -> list[Number | None]:
    """`(215)` is a loss in accounts or among values without brackets, and otherwise a count or an aside."""
    if not _ANY_MARK.search("".join(texts)):
        return numbers
    meaning = field.meaning
    in_accounts = not _ACCOUNTS.isdisjoint(meaning.words) and "price" not in meaning.words
    # A rise anywhere else, `▲` is a minus in Japanese accounts.
    rise = "" if in_accounts and language.startswith("ja") else "▲"
    marked = [
        bool(number and number.value > 0 and text[0] != rise and is_marked_negative(text))
        for number, text in zip(numbers, texts, strict=True)
    ]
    if not any(marked) or meaning.concept in _NEVER_NEGATIVE or "count" in meaning.modifiers:
        return numbers
    stands_out = any(n and not mark and "(" not in text for n, mark, text in zip(numbers, marked, texts, strict=True))
    return [
        number._replace(value=-number.value)
        if number and mark and (stands_out or _is_sure(text, number, in_accounts))
        else number
        for number, mark, text in zip(numbers, marked, texts, strict=True)
    ]


def is_marked_negative(text: str) -> bool:
    if text[0].isdigit() or len(text) > 40:
        return False
    if "(" in text or "（" in text:
        return bool(_IN_BRACKETS.fullmatch(text))
    return text[0] in "-–▼▾↓△▲" and bool(_AFTER_A_DASH.fullmatch(text) or _AFTER_AN_ARROW.fullmatch(text))


def _is_sure(text: str, number: Number, in_accounts: bool) -> bool:
    return in_accounts or text[0] in "$€£¥" or (text[0] in "▼▾↓" and number.percent)
