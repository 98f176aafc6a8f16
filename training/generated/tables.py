"""Lists in tables."""

from training.generated import values
from training.generated.fields import columns, concept, custom, field, unused
from training.generated.markup import card, labelled
from training.generated.page import Draft, value
from training.generated.topics import TOPICS

_SHORT = """played=Pld wins=W draws=D losses=L goals=GF population=Pop. elevation=Elev. weight=Wt. department=Dept.
phone=Tel. credits=Cr. bedrooms=Bd bathrooms=Ba pages=Pp. version=Ver. departure_time=Dep. arrival_time=Arr. year=Yr
destination=Dest. brand=Mfr. transmission=Trans. founded=Est. publisher=Publ. location=Loc. language=Lang.
birth_date=DOB alcohol_content=ABV volume=Vol. director=Dir. instructor=Instr. address=Addr. semester=Sem."""
_ABBREVIATIONS = dict(pair.split("=") for pair in _SHORT.split())
_FLAGS = "verified|featured|available online|members only|archived|recommended|certified"


def plain_table(page):
    fields, rows = _records(page)
    return Draft(_table(page, fields, rows), fields, rows)


def abbreviated_table(page):
    page.about("team|team|town|home|trip|book|course|wine|person|film")
    fields, rows = _records(page, 4)
    for each in fields:
        if short := _ABBREVIATIONS.get(each.id):
            each.label = page.el("abbr", short, title=each.label) if page.habit("abbr", [1, 0, 0]) else short
    return Draft(_table(page, fields, rows), fields, rows)


def period_table(page):
    page.about("town|business|store|product|hotel|package")
    measure, year = page.pick("sales|visitors|orders|total"), page.rng.randint(2008, 2021)
    form, start, most = page.pick([("Q{}", 1, 4), ("{}", year, 6), ("{}", year, 6), ("Week {}", 1, 7)])
    periods = []
    for period in map(form.format, range(start, start + page.rng.randint(3, most))):
        names = [f"{measure} {period}", f"year {period}" if period.isdigit() else period]
        label = f"{measure.title()} {period}" if page.habit("measure", [True, False, False]) else period
        periods.append(custom("|".join(names).lower(), f"The {measure} in {period}", "integer", label=label))
    lacking = [periods.pop(page.pick([0, -1]))] if len(periods) > 3 and page.chance(0.5) else []
    fields = values.identity(page) + columns(page, 0, 1)
    rows, most = values.rows(page, fields), page.pick([99, 5000, 90000])
    for row in rows:
        row |= {each.id: values.number(page, page.rng.randint(0, most)) for each in periods}
    fields += periods[:: page.pick([1, 1, -1])]
    body = page.heading(measure.title()) + _table(page, fields, rows)
    return Draft(body, fields, rows, keep=page.some(periods, 1, 2), lacking=lacking)


def yes_no_table(page):
    fields, rows = _records(page, 1, 3)
    yes, no = page.pick("Yes No|Yes No|yes no|Y N|✓ ✗|✔ ✘|true false|Ja Nein|Oui Non").split()
    names = page.some(_FLAGS, 1, 4)
    flags = [custom(f"{name}|is {name}", f"Whether it is {name}", "boolean", label=name.capitalize()) for name in names]
    for row in rows:
        row |= {each.id: page.pick([value(yes, True), value(no, False)]) for each in flags}
    fields = fields[:1] + page.shuffled(fields[1:] + flags)
    return Draft(_table(page, fields, rows), fields, rows, keep=flags[:1])


def rowspan_table(page):
    key, fields, groups = _groups(page)
    shown = _shown(page, fields)
    at, lines = page.pick([0, 0, 1]), []
    for group in groups:
        for row in group:
            cells = _cells(page, shown, row)
            if row is group[0]:
                cells.insert(at, page.el("td", row[key.id].html, rowspan=str(len(group))))
            lines.append(page.el("tr", cells, "row"))
    body = _frame(page, _header(page, [*shown[:at], key, *shown[at:]]), lines)
    return Draft(body, [*fields, key], [row for group in groups for row in group], keep=[key])


def repeated_headers(page):
    fields, rows = _records(page, count=page.rng.randint(6, 25))
    shown, every = _shown(page, fields), page.rng.randint(2, 5)
    header = _header(page, shown)
    lines = [header * (at > 0 and at % every == 0) + _line(page, shown, row) for at, row in enumerate(rows)]
    return Draft(_frame(page, header, [*lines, header * page.chance(0.3)]), fields, rows)


def table_among_several(page):
    topic, (fields, rows) = page.topic, _records(page, 3, 4)
    tables = [_table(page, fields, rows)]
    strangers = [other for other in TOPICS.values() if set(other.concepts).isdisjoint(topic.concepts)]
    for other in page.some(strangers, 1, 3):
        page.topic = other
        tables.append(_table(page, *_records(page, 2, 4)))
    page.topic = topic
    parts = [page.heading(f"Table {at}") * page.habit("numbered") + t for at, t in enumerate(page.shuffled(tables), 1)]
    return Draft(page.box(parts, "tables"), fields, rows, keep=fields[-3:])


def two_tables(page):
    fields, rows = _records(page, count=page.rng.randint(4, 20))
    cut, shown = page.rng.randint(2, len(rows) - 2), _shown(page, fields)
    turn = page.rng.randrange(1, len(shown))
    orders = shown, shown[turn:] + shown[:turn]
    headings = page.pick("Part 1/Part 2|North/South|Main list/Continued").split("/")
    parts = [
        page.heading(heading) + _frame(page, _header(page, order), [_line(page, order, row) for row in part])
        for heading, order, part in zip(headings, orders, [rows[:cut], rows[cut:]], strict=True)
    ]
    return Draft(page.box(parts, "tables"), fields, rows)


def transposed_table(page):
    fields, rows = _records(page, 3, 7, page.rng.randint(2, 6))
    corner = page.pick(["", "Compare", fields[0].label])
    header = page.el("tr", [_heading_cell(page, text) for text in [corner, *(row["title"].html for row in rows)]])
    lines = [
        page.el("tr", [_heading_cell(page, each.label), *(_cells(page, [each], row)[0] for row in rows)], "row")
        for each in fields[1:]
        if each.id != "url"
    ]
    return Draft(_frame(page, header, lines), fields, rows)


def column_groups(page):
    fields, rows = _records(page, 1, 2, page.rng.randint(5, 24))
    shown, across = _shown(page, fields), page.pick([2, 2, 3])
    padded = rows + [{}] * (-len(rows) % across)
    lines = [
        page.el("tr", [cell for row in padded[at : at + across] for cell in _cells(page, shown, row)], "row")
        for at in range(0, len(padded), across)
    ]
    return Draft(_frame(page, _header(page, shown * across), lines), fields, rows)


def under_headings(page):
    key, fields, groups = _groups(page)
    shown, layout, parts = _shown(page, fields), page.pick("rows|rows|tables|entries|entries"), []
    # Where the topic has two dates or two places, only a label says which the heading is.
    twins = key.shape != "word" and sum(concept(id).shape == key.shape for id in page.topic.concepts) > 1
    label = f"{key.label}: " if twins or page.chance(0.15) else ""
    for group in groups:
        text, lines = label + group[0][key.id].html, [_line(page, shown, row) for row in group]
        if layout == "rows":
            parts += [page.el("tr", _heading_cell(page, text, colspan=str(len(shown))), "group"), *lines]
            continue
        facts = [each for each in shown if each.id != "title"]
        entries = page.listing([card(page, row, labelled(page, facts, row)) for row in group])
        part = page.el("h2", text) + (entries if layout == "entries" else _frame(page, _header(page, shown), lines))
        parts.append(page.box(part, "group") if page.habit("sections") else part)
    body = _frame(page, _header(page, shown), parts) if layout == "rows" else page.box(parts, "groups")
    return Draft(body, [*fields, key], [row for group in groups for row in group], keep=[key])


def _records(page, fewest=2, most=6, count=None):
    fields = values.identity(page) + columns(page, fewest, most)
    return fields, values.rows(page, fields, count, page.pick([0, 0, 0.1, 0.25]))


def _groups(page):
    """A field, the other fields, and runs of rows that share a value of the first."""
    page.about("event|event|article|article|job|case|course|car|recipe|tender|store")
    ids = [id for id in unused(page) if concept(id).shape in ("date", "word", "place")]
    key = field(page, page.pick(ids + [id for id in ids if concept(id).shape == "date"]))
    fields = values.identity(page) + columns(page, 1, 3)
    shared = {each.text: each for each in (values.draw(page, key) for _ in page.times(3, 5))}.values()
    groups = [[row | {key.id: each} for row in values.rows(page, fields, page.rng.randint(1, 5))] for each in shared]
    return key, fields, groups


def _shown(page, fields):
    """The columns: a link has none of its own, and the title need not come first."""
    shown = [each for each in fields if each.id != "url"]
    shown.insert(page.habit("title column", [0, 0, 0, 1, 2]), shown.pop(0))
    return shown


def _heading_cell(page, text, **attributes):
    style = page.habit("header", "th|th|th|b|strong|td")
    inner = text if style in ("th", "td") else page.el(style, text)
    return page.el("th" if style == "th" else "td", inner, **attributes)


def _header(page, fields):
    return page.el("tr", [_heading_cell(page, each.label) for each in fields], "head")


def _cells(page, fields, row):
    empty, named = page.habit("empty", ["", "", "&nbsp;", "–", "-"]), page.habit("named cells", [True, False, False])
    roles = [each.id.replace(" ", "-") if named else "" for each in fields]
    texts = [row[each.id].html if each.id in row else empty for each in fields]
    return [page.el("td", text, role) for text, role in zip(texts, roles, strict=True)]


def _line(page, fields, row):
    return page.el("tr", _cells(page, fields, row), "row")


def _frame(page, header, lines):
    parts = [page.el("thead", header), page.el("tbody", lines)] if page.habit("thead") else [header, *lines]
    return page.el("table", parts, "table")


def _table(page, fields, rows):
    shown = _shown(page, fields)
    return _frame(page, _header(page, shown), [_line(page, shown, row) for row in rows])


KINDS = [plain_table, abbreviated_table, period_table, yes_no_table, rowspan_table, repeated_headers]
KINDS += [table_among_several, two_tables, transposed_table, column_groups, under_headings]
