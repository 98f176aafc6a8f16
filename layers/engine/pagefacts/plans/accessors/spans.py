"""Values that stand inside a line and are known by their shape: a quantity, a time, a phone number, a street."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from pagefacts.values import Context, find_date, find_numbers
from pagefacts.values.patterns import lazy

Span = tuple[int, int]

LONGEST_TEXT = 2000
_MOST_SPANS = 24
_JOINS_NUMBERS = lazy(
    r"(?:[^\w\s]|[円元원])? ?(?:[-–—~〜～/x×]|to|bis|à|a|out of|of|von|sur) ?[^\w\s]{0,2}"
    r"| ?(?:h|hrs?|hours?|std|ft|lbs?)\.? ?",
    re.I,
)
_FRACTION = lazy(r" (?:1/[2348]|2/3|3/[48])(?![\d/.,])")
_UNIT = lazy(r"\+?[ -]?(?:[%°\"″″']\w?|[^\W\d_]{1,18}[²³23]?(?:/\w{1,6})?(?![^\W_]))")
_CLOCK = lazy(
    r"(?<![\d:.,/])(?:[012]?\d(?::[0-5]\d){1,2}(?![\d:])|[012]?\d[.h][0-5]\d(?![\d/]|[.,]\d| ?[%€])|[012]?\dh\b"
    r"|[012]?\d[時시时](?: ?[0-5]?\d[分분])?|1?\d(?= ?[ap]\.?m\b))(?: ?[ap](?:\.m\.|\.?m\b))?",
    re.I,
)
_PHONE = lazy(
    r"(?<![\w/.,=#$€£-])(?:\+ ?\d{1,3}[ .-]{0,3})?(?:\( ?\+?\d{1,5} ?\)[ .-]{0,3})?"
    r"\d(?:(?:[ .·‑–/-]| [-–/] |[.-] |\) ?| ?\()?\d){5,14}(?![\w%]|[.,]\d)"
)
_NO_PHONE = lazy(r"\d{1,4}([./-])\d\d?\1\d{1,4}(?: \d+)?|\d{4} ?[-–/] ?\d{4}|\d{5}-\d{4}|\d+\.\d+|.*\d\.\d\d ?[-–].*")
_EMAIL = lazy(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}")
_NAME = r"[A-ZÀ-Þ][\w.'’-]{0,24}"
_STREET_KINDS = (
    "street|st|avenue|ave|av|road|rd|boulevard|blvd|drive|dr|lane|ln|way|court|ct|place|pl|parkway|pkwy|highway|hwy"
    "|circle|cir|square|sq|terrace|trail|plaza|pike|broadway|close|crescent|row|loop|route|turnpike|park|center|quay"
)
_SUITE = r"(?:,? (?i:suite|ste\.?|unit|apt\.?|floor|room|bldg\.?|building|#) ?#?[\w-]{1,6}\b|,? \d+\w\w (?i:floor))"
_STREET = lazy(
    r"(?<![\w-])\d{1,6}(?:-\d{1,4}|[A-Za-z])?,? "
    rf"(?:(?:{_NAME}|\d+(?:st|nd|rd|th)) ){{0,4}}(?i:{_STREET_KINDS})\b\.?"
    rf"(?: \d{{1,3}}\b)?(?:,? (?:[NS][EW]|[NSEW]|North|South|East|West)\b\.?)?{_SUITE}?"
    r"|\b(?i:p\.? ?o\.? box|postfach|postbus) \d{1,6}"
    rf"|\b(?:{_NAME} )?(?:{_NAME})?(?i:stra(?:ß|ss)e|str\.|weg|platz|gasse|allee|straat|laan|plein|gatan|vägen|vej|gade"
    r"|veien|katu|utca) \d{1,4}(?: ?[a-zA-Z]\b|-\d+)?"
    r"|(?:\b\d{1,4},? )?\b(?i:rue|avenue|chemin|calle|avenida|via|viale|piazza|rua|ul\.|ulica|ул\.) [^\d,;|]{3,36}"
    r"(?:,? \d{1,4}[a-z]?\b)?"
)
_POSTCODES = (
    r"\d{5}(?:-\d{3,4})?|[A-Z]\d[A-Z] ?\d[A-Z]\d|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|\d{4} ?[A-Z]{2}(?= [A-Z])|\d\d-\d{3}"
)
_POSTCODE = lazy(rf"(?<![\w.$€£/#-])(?:{_POSTCODES}|(?<=[A-Z]{{2}} )\d{{4}}|\d{{4}}(?= [A-ZÀ-Þ][a-zß-ÿ]))(?![\w-])")
_NEXT_LABEL = lazy(r" (?i:tel|telephone|telefon|phone|fax|mobile|e-?mail)\b")
_TOWN = rf"{_NAME}(?: {_NAME}){{0,2}}"
_REGION = r"[A-Z]\.?[A-Za-z]\.?|[A-Z]{3}|(?:(?:New|North|South|West|Rhode|British) )?[A-Z][a-z]{2,13}\.?"
_PLACES = (
    lazy(
        rf"\b(?P<city>{_TOWN})(?:, ?| (?=[A-Z]{{2,3}}\b))(?P<region>{_REGION}),? (?:{_POSTCODES}|(?<=[A-Z] )\d{{4}})\b"
    ),
    lazy(rf"\b(?P<city>{_TOWN}), (?P<region>[A-Z]{{2}})(?!\w)"),
    lazy(
        rf"(?<![\w.,-])(?:{_POSTCODES}|\d{{4}}) "
        r"(?P<city>[A-ZÀ-Þ][^\W\d]{2,20}(?:[ -][A-ZÀ-Þ][^\W\d]{2,20})?)\b(?!:)"
    ),
    lazy(rf"\b(?P<city>{_TOWN}),? [A-Z]{{1,2}}\d[A-Z\d]? \d[A-Z]{{2}}\b"),
)
_COMPANY = lazy(
    rf"\b(?!Copyright){_NAME}(?: (?:&|and|of|{_NAME})){{0,5}},? "
    r"(?:Inc|LLC|LLP|Ltd|Limited|Corp|Corporation|Company|Co|GmbH|AG|PLC|B\.?V|S\.?A|P\.?C)\b\.?"
)
_OWNER = lazy(
    r"(?:©|\b(?i:copyright))[ ©\d,.–-]{1,24}(?:by )?(?!Copyright|All )"
    r"([A-ZÀ-Þ][\w'’-]{1,24}(?:,? (?!All\b)(?:&|and|of|[A-ZÀ-Þ][\w'’-]{0,24})){0,5})"
)
_CODE = lazy(r"(?<![\w.-])(?=[A-Za-z./:_-]{0,12}\d)[A-Za-z\d][A-Za-z\d./:_-]{2,60}[A-Za-z\d](?!\w)")
_PROPER = r"[A-ZÀ-ÞА-ЯΑ-ΩĀ-ž](?:\.|[\w'’®™-]*)"
_PROPER_NAME = lazy(
    rf"(?<![\w.]){_PROPER}(?: (?:(?:&|de|del|des|di|da|van|von|of) )?{_PROPER}){{0,5}}"
    r"|(?<=[«“\"])[^«»“”\"]{2,60}(?=[»”\"])"
)
_CLAUSE = lazy(
    r"^(?:(?:is|are|in|by|of|from|at|the|a|an|with) ){0,3}((?:[^.,;:()|]|(?<=\d)[.,:](?=\d)){2,60})(?![^.,;()|])"
)
_BRACKETED = lazy(r"[(\[（]([^()\[\]（）]{1,80})[)\]）]")
_LOSS = lazy(r"[$€£]?\([$€£]? ?[\d.,]+ ?(?:[kKMB]n?|[%€])?\)%?")


def spans_of(shape: str, text: str, most: int = _MOST_SPANS) -> list[Span]:
    return list(islice(SHAPES[shape](text[:LONGEST_TEXT]), most)) if shape in SHAPES else []


def _quantities(text: str) -> Iterator[Span]:
    """A number with its currency and unit. A range, a rating with its scale and `1 h 20` are one quantity each."""
    numbers = find_numbers(text)
    at = 0
    while at < len(numbers):
        first = last = numbers[at]
        at += 1
        while at < len(numbers) and (
            _JOINS_NUMBERS.fullmatch(text, last.end, numbers[at].start) or _FRACTION.match(text, last.end)
        ):
            last = numbers[at]
            at += 1
        sign = text.rfind(first.currency, max(0, first.start - len(first.currency) - 1), first.start)
        start, end = sign if first.currency and sign >= 0 else first.start, last.end
        if first.value < 0 and start < first.start:
            start -= next((len(minus) for minus in ("-", "−", "–", "− ") if text.endswith(minus, 0, start)), 0)
        if last.currency and (sign := text.find(last.currency, end, end + len(last.currency) + 1)) >= 0:
            end = sign + len(last.currency)
        elif not last.currency and (unit := _UNIT.match(text, end)):
            end = unit.end()
        yield start, end


def _dates(text: str) -> Iterator[Span]:
    at = 0
    while found := find_date(text[at:], Context()):
        yield at + found.start, at + found.end
        at += max(found.end, 1)


def _phones(text: str) -> Iterator[Span]:
    for found in _PHONE.finditer(text):
        if 7 <= sum(map(str.isdigit, found[0])) <= 15 and not _NO_PHONE.fullmatch(found[0]):
            yield found.span()


def _places(part: str) -> Callable[[str], Iterator[Span]]:
    def spans(text: str) -> Iterator[Span]:
        # A street's last words look like a town's first.
        blanked = _STREET.sub(lambda street: "#" * len(street[0]), text)
        patterns = (pattern for pattern in _PLACES if part == "city" or "?P<region>" in pattern.pattern)
        found = (list(pattern.finditer(blanked)) for pattern in patterns)
        return (place.span(part) for place in next(filter(None, found), ()))

    return spans


def _addresses(text: str) -> Iterator[Span]:
    """From a street to the postcode or the town that follows it."""
    ends = sorted(end for shape in ("postcode", "city", "region") for _, end in SHAPES[shape](text))
    for street in _STREET.finditer(text):
        label = _NEXT_LABEL.search(text, street.end())
        reach = min(street.end() + 60, label.start() + 1 if label else len(text) + 1)
        if near := [end for end in ends if street.end() < end < reach]:
            yield street.start(), near[:3][-1]


def _companies(text: str) -> Iterator[Span]:
    return iter(
        [found.span() for found in _COMPANY.finditer(text)] or [found.span(1) for found in _OWNER.finditer(text)]
    )


def _matches(pattern: re.Pattern[str], group: int = 0) -> Callable[[str], Iterator[Span]]:
    return lambda text: (found.span(group) for found in pattern.finditer(text))


SHAPES: dict[str, Callable[[str], Iterator[Span]]] = {
    "quantity": _quantities,
    "date": _dates,
    "time": _matches(_CLOCK),
    "phone": _phones,
    "email": _matches(_EMAIL),
    "street": _matches(_STREET),
    "city": _places("city"),
    "region": _places("region"),
    "postcode": _matches(_POSTCODE),
    "address": _addresses,
    "company": _companies,
    "code": _matches(_CODE),
    "name": _matches(_PROPER_NAME),
    "clause": _matches(_CLAUSE, 1),
    "bracketed": lambda text: iter(()) if _LOSS.fullmatch(text) else _matches(_BRACKETED, 1)(text),
}
