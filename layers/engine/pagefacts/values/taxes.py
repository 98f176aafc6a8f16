"""Whether an amount is with or without tax, and which of the two a field asks for."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pagefacts.schema import Field
from pagefacts.values.numerals import Number
from pagefacts.values.patterns import lazy
from pagefacts.values.phrases import fold

_TAX = (
    r"(?:(?:sales )?tax(?:es)?|taxe|v\.?a\.?t|[gh]st|mwst|mehrwertsteuer|ust|steuern?|tva|i\.?v\.?a|impuestos?"
    r"|impostos?|tasse|btw|moms|mva|alv|dph|ddv|pdv|pvm|afa|kdv|ppn|ндс|пдв|ддс|φπα)"
)
_WITH = (
    r"(?:in[ck]l?|includ(?:ing|es)|in[ck]lusi(?:ve|ef)|with|after|mit|avec|con|com|cu|met|med|sis|z|s|sa|vc|vcetne"
    r"|с|з|με)"
)
_WITHOUT = (
    r"(?:ex|ex[ck]l?|ekskl?|exclud(?:ing|es)|ex[ck]lusi(?:ve|ef)|without|w/o|before|pre|plus|zzgl|zuzuglich|ohne|hors"
    r"|sans|sin|mas|sem|senza|zonder|utan|ute?n|uden|bez|brez|fara|без|χωρισ)"
)
_BETWEEN = r"\.?[ -]?(?:(?:of|all|the|der|de|la|gesetzl(?:\.|icher)?|\d\d?(?:[.,]\d)? ?%) ?){0,3}"
_SAID = lazy(
    rf"(?P<without>(?:\b{_WITHOUT}|\+){_BETWEEN}{_TAX}\b|\b(?:h\.?t|htva|net|netto|neto)\b(?! (?:weight|wt|\d+ days))"
    rf"|\b{_TAX}\.? (?:excl(?:uded|uido|usive)?|esclus[ae]|extra|haric|0 ?%|(?:not?|non|nao) inclu\w+)(?!\w)"
    r"|\bs/ ?iva\b|(?:قبل|بدون|غير شاملة?) (?:ال)?ضريبة"
    r"|税抜|税別|本体価格|本体(?= ?[\d¥￥])|[+＋]税|不含[税稅]|未[税稅]|(?:부가세|vat) ?별도)"
    rf"|\b{_WITH}{_BETWEEN}{_TAX}\b|\b(?:t\.?t\.?c|tvac|gross|brutt?o|brut)\b"
    rf"|\b{_TAX}\.? (?:incl?(?:uded|uid[oa]s?|us[aeo]?|usive)?|compris[e]?|compresa|dahil)\b"
    r"|\bc/ ?iva\b|(?:شاملة?|بعد) (?:ال)?ضريبة|税込|含[税稅]|(?:부가세|vat) ?포함"
)
_CUE = lazy(
    r"tax|v\.?a|[gh]st|mwst|steuer|ust|tva|imp[uo]|tasse|btw|moms|alv|dph|d[dv]|pvm|afa|ppn|ндс|дв|ддс|φπα"
    r"|h\.?t|t\.?t\.?c|net|gross|brut|[税稅]|本体|부가세|ضريبة"
)
_NAME_GAP = lazy(r"(?<=[a-z])(?=[A-Z])|[_.]")
_REACH = 24
_HIGHEST_RATE = 1.3


def tax_asked_by(field: Field) -> bool | None:
    """True for `price_incl_vat` or `gross_price`, False for `price_ex_tax`, None for a plain `price`."""
    return _tax_named(field.path, field.description)


@lru_cache(maxsize=4096)
def _tax_named(*names: str) -> bool | None:
    return next((said for name in names if (said := tax_in_name(name)) is not None), None)


def tax_in_name(name: str) -> bool | None:
    """What a field's name, its description or an element's classes say, if they say one thing."""
    said = {with_tax for with_tax, _, _ in _statements(_NAME_GAP.sub(" ", name).replace("-", " "))}
    return said.pop() if len(said) == 1 else None


def taxes_of(text: str, amounts: Sequence[Number]) -> list[bool | None]:
    """For each amount, whether the words beside it say that it includes tax."""
    taxes: list[bool | None] = [None] * len(amounts)
    labels_lead = False
    for with_tax, start, end in _statements(text):
        following = next((at for at, amount in enumerate(amounts) if amount.start >= end), len(amounts))
        gap_before = text[amounts[following - 1].end : start] if following else None
        gap_after = text[end : amounts[following].start] if following < len(amounts) else None
        may_lead = gap_after is not None and len(gap_after) <= _REACH
        may_trail = gap_before is not None and len(gap_before) <= _REACH and taxes[following - 1] is None
        if may_lead and (not may_trail or labels_lead or _opens_a_label(gap_before or "", gap_after or "")):
            taxes[following], labels_lead = with_tax, labels_lead or not following
        elif may_trail:
            taxes[following - 1] = with_tax
    return taxes


def fitting_tax(values: Sequence[float], taxes: Sequence[bool | None], wanted: bool | None) -> list[int]:
    """The places of the amounts that may answer. With no wish, those that a consumer pays."""
    if wanted is None:
        return fitting_tax(values, taxes, True) or list(range(len(values)))
    stated = [(value, tax) for value, tax in zip(values, taxes, strict=True) if tax is not None]
    return [
        at for at, tax in enumerate(taxes) if (_implied(values[at], stated, wanted) if tax is None else tax) is wanted
    ]


def _implied(value: float, stated: list[tuple[float, bool]], wanted: bool) -> bool | None:
    """An amount with no words of its own is another's twin if a rate of tax lies between them, and else its like."""
    for other, with_tax in stated:
        if _is_taxed(value, other) if with_tax else _is_taxed(other, value):
            return not with_tax
    kinds = {with_tax for _, with_tax in stated} or {wanted}
    return kinds.pop() if len(kinds) == 1 else None


def _is_taxed(net: float, gross: float) -> bool:
    return net < gross <= net * _HIGHEST_RATE


def _opens_a_label(gap_before: str, gap_after: str) -> bool:
    """`£10 (inc VAT £12)`, `£10 Inc VAT: £12`, or words that start the next amount's line."""
    in_brackets = bool(re.search(r"[(（][^)）]*$", gap_before)) and not re.search("[)）]", gap_after)
    starts_line = "\n" in gap_before and "\n" not in gap_after
    return in_brackets or starts_line or gap_after.lstrip(". )）").startswith((":", "："))


def _statements(text: str) -> Iterator[tuple[bool, int, int]]:
    folded = fold(text)
    for found in _SAID.finditer(folded) if _CUE.search(folded) else ():
        yield found["without"] is None, *found.span()
