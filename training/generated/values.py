"""Random values for fields, each with its text, its markup and its gold."""

import re
from datetime import date, timedelta
from string import ascii_uppercase

from training.generated.fields import concept, field
from training.generated.page import value
from training.generated.topics import ADJECTIVES, FIRST_NAMES, LAST_NAMES, NOUNS, QUESTION_PARTS, SENTENCE_PARTS

_DATES = "{0:%Y-%m-%d}|{0:%d.%m.%Y}|{0:%B} {0.day}, {0.year}|{0.day} {0:%b %Y}|{0:%a}, {0.day} {0:%B %Y}|{0:%Y/%m/%d}"
_LARGE_SUMS = {"salary": 400, "tuition": 60, "contract_value": 5000, "box_office": 90000, "deposit": 20}
_LATER = {"end_time", "arrival_time", "check_in", "modified", "deadline"}


def rows(page, fields, count=None, gaps=0.0):
    """The first row has no gaps, so that every field is on the page, and the order then hides which was first."""
    count = count or page.rng.randint(2, page.pick([5, 8, 12, 25]))
    return page.shuffled([row(page, fields, gaps if index else 0) for index in range(count)])


def row(page, fields, gaps=0.0):
    always = "title", "url"
    drawn = {each.id: draw(page, each) for each in fields if each.id in always or not page.chance(gaps)}
    if "url" in drawn and "title" in drawn:
        link = page.el("a", drawn["title"].html, "link", href=drawn["url"].text)
        drawn["title"] = drawn["title"]._replace(html=link)
    return drawn


def identity(page):
    """A title, which on some pages is a link."""
    return [field(page, id) for id in ["title", "url"][: page.habit("linked", [1, 2, 2])]]


def draw(page, field):
    if field.many:
        samples = _samples(page, field.id) or {sentence(page): None for _ in range(6)}
        return [value(text) for text in page.some(list(samples), 2, 6)]
    return _DRAWERS.get(field.shape, _word)(page, field)


def title(page):
    while True:
        words = [page.pick(ADJECTIVES), page.pick(NOUNS)]
        if not page.topic.things:
            text = _name(page)
        elif page.topic.noun == "article" and page.habit("headlines"):
            text = sentence(page).rstrip(".")
        else:
            text = " ".join([*words[page.pick([0, 0, 1]) :], page.pick(page.topic.things)])
        if text not in page.titles:
            page.titles.add(text)
            return text


def sentence(page):
    return " ".join(page.pick(part) for part in SENTENCE_PARTS[: page.pick([3, 4, 4])]) + "."


def question(page):
    return " ".join(map(page.pick, QUESTION_PARTS)) + "?"


def prose(page, most=1):
    paragraphs = [" ".join(sentence(page) for _ in page.times(1, 4)) for _ in page.times(1, most)]
    return value(" ".join(paragraphs), html="\n".join(page.el("p", each) for each in paragraphs))


def money(page, field, amount=None):
    if amount is None:
        scale = _LARGE_SUMS.get(field.id) or {"home": 3000, "car": 150}.get(page.topic.noun)
        cents = page.pick([0, 0.5, 0.95, 0.99])
        amount = page.rng.randint(50, 300) * scale if scale else page.rng.randint(8, page.pick([90, 1500])) + cents
    amount, form = round(amount, 2), page.habit("currency", "${}|${}|£{}|€{}|USD {}|{} €|{} zł|{} kr")
    digits = f"{amount:,.{0 if isinstance(amount, int) and (amount > 999 or page.habit('whole')) else 2}f}"
    if form.startswith("{"):
        digits = digits.translate(str.maketrans(",.", page.habit("separators", ".,| ,")))
    text = form.format(digits)
    return value(text, amount if field.type == "number" else text)


def number(page, amount):
    return value(f"{amount:,}" if page.habit("thousands") else str(amount), amount)


def address_lines(page):
    street = f"{page.rng.randint(1, 240)} {page.pick(NOUNS)} {page.pick('Street|Road|Lane|Avenue')}"
    return [street, f"{page.pick(NOUNS)}{page.pick('ton|ville|field')} {page.rng.randint(10000, 99999)}"]


def phone(page):
    form = page.habit("phones", "({}) 555-01{:02}|{}-555-01{:02}|+1 {} 555 01{:02}|0{} 55501{:02}")
    return form.format(page.rng.randint(201, 989), page.rng.randrange(100))


def _name(page):
    return f"{page.pick(FIRST_NAMES)} {page.pick(['', '', 'A. ', 'J. ', 'M. '])}{page.pick(LAST_NAMES)}"


def _samples(page, id):
    """The lexicon lists its English values first."""
    samples = concept(id).values
    return samples if page.script else samples[: max(4, len(samples) // 2)]


def _word(page, field):
    return value(page.pick(_samples(page, field.id)))


def _count(page, field):
    sample = re.search(r"\d[\d,]*", " ".join([*concept(field.id).values, "30"]))[0]
    return number(page, page.rng.randint(1, 2 * int(sample.replace(",", "")) + 1))


def _measure(page, field):
    def near(match):
        return str(page.rng.randint(int(match[0]) // 2 + 1, int(match[0]) * 3 // 2 + 1))

    return value(re.sub(r"\d+", near, page.habit(("sample", field.id), concept(field.id).values[:2]), count=1))


def _code(page, field):
    sample = page.habit(("sample", field.id), concept(field.id).values[:2])
    lettered = re.sub("[A-Z]", lambda _: page.rng.choice(ascii_uppercase), sample)
    kept = 3 if field.id == "isbn" else 0
    return value(lettered[:kept] + re.sub(r"\d", lambda _: str(page.rng.randint(1, 9)), lettered[kept:]))


def _date(page, field):
    year = 1975 if field.id == "birth_date" else page.habit("year", range(2012, 2027)) + (field.id in _LATER)
    day = date(year, 1, 1) + timedelta(page.rng.randrange(9000 if field.id == "birth_date" else 365))
    text = page.habit("dates", _DATES).format(day)
    marked = page.el("time", text, datetime=str(day)) if page.habit("time", [True, False, False]) else text
    return value(text, str(day), html=marked)


def _time(page, field):
    hour, minute = page.rng.randint(*((13, 22) if field.id in _LATER else (7, 11))), page.pick("00|15|30|45")
    twelve = f"{hour % 12}:{minute} {'am' if hour < 12 else 'pm'}"
    return value(twelve if page.habit("clock", [True, False, False]) else f"{hour:02}:{minute}")


def _link(page, field):
    slug = f"{page.pick(NOUNS).lower()}-{page.rng.randrange(10**6)}"
    if field.id == "website":
        url = f"https://www.{slug}.example/"
        shown = url.removeprefix("https://") if page.habit("bare address") else url
        return value(shown, url, html=page.el("a", shown, href=url) if page.habit("linked address") else shown)
    path = f"/media/{slug}.jpg" if field.shape == "picture" else f"/{page.habit('path', 'item|p|view|en/d')}/{slug}"
    written = page.habit("base", ["", "", page.origin]) + path
    return value(written, page.origin + path, html=page.el("img", role="image", src=written))


def _email(page, _):
    text = f"{page.pick(FIRST_NAMES)}@{page.pick(NOUNS)}.example".lower()
    return value(text, html=page.el("a", text, href=f"mailto:{text}") if page.habit("mailto") else text)


def _address(page, field):
    lines = address_lines(page)
    return value(lines[0] if field.id == "street" else ", ".join(lines))


def _plain(amount):
    return value(str(amount), amount)


_DRAWERS = {
    **dict.fromkeys(["measure", "duration", "percent"], _measure),
    **dict.fromkeys(["link", "picture"], _link),
    "money": money,
    "count": _count,
    "code": _code,
    "date": _date,
    "time": _time,
    "email": _email,
    "address": _address,
    "title": lambda page, _: value(title(page)),
    "person": lambda page, _: value(_name(page)),
    "phone": lambda page, _: value(phone(page)),
    "prose": lambda page, _: value(prose(page).text),
    "year": lambda page, _: _plain(page.rng.randint(1975, 2024)),
    "score": lambda page, _: _plain(page.rng.randint(20, 50) / 10),
}
