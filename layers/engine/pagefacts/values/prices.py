"""What is particular to money: the amount that counts, split cents, and `Free`."""

import re

from pagefacts.schema import Field
from pagefacts.values.context import Machine
from pagefacts.values.currency_signs import CODES, SIGNS
from pagefacts.values.numerals import Number
from pagefacts.values.patterns import lazy
from pagefacts.values.taxes import fitting_tax, tax_asked_by, taxes_of

_FREE = lazy(
    r"(?:[^\W\d]{1,12} ?: ?|(?:from|ab|desde|entrée|entrada|eintritt|ingresso|admission|entry) )?"
    r"(?:free|gratuite?|gratuit[oa]|gr[aá]tis|kostenlos|kostenfrei|frei|libre|無料|免费|бесплатно)"
    r"(?: (?:entry|admission|event|download|course|forever|plan|to play|of charge))?[.!*]?",
    re.IGNORECASE,
)
_SPLIT_CENTS = lazy(r"(?<=\d)(?: ([.,]) ?|([.,]) )(\d\d)(?= ?[^\w\s.,%]|$| ?[^\W\d]{2,3}\.?$)")
_CENTS_AFTER_SIGN = lazy(r"(?<![\d.,])(\d{1,6}) ?€(?:(\d\d)(?![\d.,]| ?[€%])| (\d\d)$)")
_CENTS_ALONE = lazy(r"(?<![\d.,$])(\d\d?) ?¢")
_LEAD = r"\W{0,3}(?:[A-Z]{1,3}\W{0,2})?$"
_SAVING_BEFORE = lazy(
    r"\b(?i:save|saving|savings|save up to|économisez|sparen|spare|ahorra|ahorras|risparmi|bespaar)" + _LEAD
)
_SAVING_AFTER = lazy(r" ?\W? ?(?:off|discount|rabatt|de réduction|de descuento)\b(?![:-])", re.IGNORECASE)
_MEASURE = lazy(r"\d ?(?:[x×/] ?\d|(?:cm|mm|ml|kg|g|lbs?|oz|pack|colou?rs|sizes)\b)", re.IGNORECASE)
_PHONE_NUMBER = lazy(r"\b(?:call|phone|tel)\b\D{0,20}\d{1,4}[ ).-]{1,2}\d{2,4}(?:[ .-]\d\d|(?<=-\d{4}))", re.IGNORECASE)
_FORMER_BEFORE = lazy(
    r"\b(?i:was|(?:regular|original|old|list|retail|previous) price(?: was)?|reg|rrp|msrp|compare at|statt|uvp|vorher"
    r"|avant|au lieu de|ancien prix|prix (?:habituel|normal)|normaler preis|antes|precio (?:habitual|anterior))" + _LEAD
)
_CURRENT_BEFORE = lazy(
    r"\b(?i:now|now only|sale|(?:sale|special|current|our|offer) price(?: is| from)?|jetzt|nur|verkaufspreis|maintenant"
    r"|prix (?:soldé|promotionnel)|ahora|precio de oferta|agora)" + _LEAD
)


def is_free(text: str) -> bool:
    return bool(_FREE.fullmatch(text))


def with_cents_joined(text: str) -> str:
    """Mends `24 ,95 €`, where markup parted the cents, the French `24€95`, and `99¢`."""
    if isinstance(text, Machine):
        return text
    text = _SPLIT_CENTS.sub(r"\1\2\3", text)
    if "¢" in text:
        text = _CENTS_ALONE.sub(lambda cents: f"$0.{cents[1]:0>2}", text)
    return _CENTS_AFTER_SIGN.sub(r"\1,\2\3 €", text) if text.count("€") == 1 and text[0] != "€" else text


def choose_price(text: str, numbers: list[Number], field: Field) -> Number | None:
    """The first amount with a currency, unless its label shows that another is meant."""
    amounts = [number for number in numbers[:12] if not number.percent]
    amounts = [number for number in amounts if number.currency] or _without_currency(text, amounts)
    if "saving" not in field.meaning.words:
        amounts = [number for number in amounts if not _is_saving(text, number)]
    amounts = [number for number in amounts if number.value >= 0] or amounts
    if len(field.meaning.words) > 1:
        amounts = [number for number in amounts if is_in_currency_of(number, field)]
    with_tax = tax_asked_by(field)
    if with_tax is not None or (len(amounts) > 1 and field.meaning.concept != "salary"):
        places = fitting_tax([number.value for number in amounts], taxes_of(text, amounts), with_tax)
        amounts = [amounts[at] for at in places]
    if len(amounts) < 2:
        return amounts[0] if amounts else None
    wants_former = field.meaning.concept == "former_price"
    wanted, other = (_FORMER_BEFORE, _CURRENT_BEFORE) if wants_former else (_CURRENT_BEFORE, _FORMER_BEFORE)
    # Templates leave a zero in the slot that does not apply.
    real = [number for number in amounts if number.value] if amounts[0].value else amounts
    labelled = [number for number in real if wanted.search(_before(text, number))]
    return (labelled or [number for number in real if not other.search(_before(text, number))] or real)[0]


def is_in_currency_of(number: Number, field: Field) -> bool:
    """`price_eur` is not answered in dollars."""
    code = field.name[-3:].upper()
    is_named = code in CODES and code in SIGNS and field.meaning.words[-1:] == (code.lower(),)
    return not is_named or code in (SIGNS.get(number.currency) or (code,))


def _without_currency(text: str, numbers: list[Number]) -> list[Number]:
    """A small whole number in a sentence is a count, a size or a day rather than a price."""
    if _PHONE_NUMBER.search(text):
        return []
    if not numbers or numbers[0].decimal_mark or numbers[0].value >= 1000:
        return numbers
    with_cents = [number for number in numbers if number.decimal_mark and text[number.end - 3] in ".,"]
    return with_cents or (numbers if len(text.split()) <= 4 and not _MEASURE.search(text) else [])


def _is_saving(text: str, number: Number) -> bool:
    if number.start > 4 and _SAVING_BEFORE.search(_before(text, number)):
        return True
    return bool(_SAVING_AFTER.match(text, number.end))


def _before(text: str, number: Number) -> str:
    return text[max(0, number.start - 32) : number.start]
