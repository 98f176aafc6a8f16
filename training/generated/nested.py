"""Schemas with arrays inside them."""

from dataclasses import replace

from training.generated import lists, tables, values
from training.generated.fields import columns, custom, field, unused
from training.generated.markup import PAIRED, bullets, card, fields_in, filled, labelled
from training.generated.page import Draft, value
from training.generated.singles import single

_WITH_LISTS = "product|device|job|recipe|recipe|film|hotel"
# A topic's inner records: the names of their array, and one record's line.
_INNER = {
    "product": ("variants|options", "{color} – {price}|{sku}: {color}, {price}"),
    "device": ("offers|sellers", "{seller}: {price}|{price} from {seller}"),
    "hotel": ("rooms|room options", "{room_type}, sleeps {guests}: {price}|{room_type} – {price}"),
    "book": ("editions|formats", "{binding} ({year}), {price}|{binding} · ISBN {isbn}"),
    "event": ("dates|performances", "{start_date}, {start_time} at {venue}|{city} – {start_date}"),
    "film": ("reviews|user reviews", "{author}: {rating} out of 5|{rating}/5 by {author} on {date}"),
}
_SECTIONS = "Essentials|Favourites|Seasonal|Extras|Specials|Classics|Newcomers|Highlights"


def specs(page):
    page.about("product|device|car|home|wine|book")
    title, facts = field(page, "title"), columns(page, 3, 10)
    row, array = values.row(page, [title, *facts]), field(page, "specs")
    pair = [custom("name|label|key", "The name of the property"), custom("value", "What is stated for the property")]
    row["specs"] = [{"name": value(each.label), "value": value(row[each.id].text)} for each in facts]
    parts = [page.heading(array.label) + labelled(page, facts, row, PAIRED)]
    for other in [field(page, id) for id in page.some(unused(page, lists=True), 0, 1)]:
        parts.append(page.heading(other.label) + bullets(page, values.draw(page, other)))
    array = replace(array, children=pair)
    return single(page, [title, array, *page.some(facts, 0, 1)], row, page.shuffled(parts), keep=[array])


def sibling_arrays(page, lacks=False):
    page.about(_WITH_LISTS)
    arrays = [field(page, id) for id in page.some(unused(page, lists=True), 2, 4)]
    faq = custom("faq|questions", "Questions and answers", many=True, children=fields_in(page, "{question}{answer}"))
    absent = [arrays.pop() if page.chance(0.75) else faq] if lacks else []
    title, facts = field(page, "title"), columns(page, 0, 2)
    row = values.row(page, [title, *facts, *arrays])
    parts = [page.heading(each.label) + bullets(page, row[each.id]) for each in arrays]
    parts = [page.box(part, "block") if page.habit("sections") else part for part in parts]
    fields, keep = [title, *facts, *arrays, *absent], absent or page.some(arrays, 1, 2)
    return single(page, fields, row, [labelled(page, facts, row), *parts], keep=keep)


def missing_array(page):
    return sibling_arrays(page, lacks=True)


def wrapped_list(page):
    draft = page.pick([tables.plain_table, lists.labelled_cards, lists.shared_lines, lists.product_grid])(page)
    names = f"items|results|records|entries|{page.topic.noun} list"
    return replace(draft, wrapper=custom(names, f"Every {page.topic.noun} listed", many=True))


def named_groups(page):
    name = custom("name|group|heading|section|category", "The heading of the group")
    items = custom(f"items|entries|{page.topic.noun} names", "The names listed in the group", many=True)
    rows = [
        {"name": value(text), "items": [value(values.title(page)) for _ in page.times(1, 6)]}
        for text in page.some(_SECTIONS, 2, 6)
    ]
    parts = [page.heading(row["name"].html) + bullets(page, row["items"]) for row in rows]
    parts = [page.box(part, "group") if page.habit("sections") else part for part in parts]
    lacking = [custom("description|summary", "The text that introduces the group")]
    return Draft(page.box(parts, "groups"), [name, items], rows, keep=[name, items], lacking=lacking)


def records_with_arrays(page):
    page.about(list(_INNER))
    fields, rows, cards = _owners(page, page.rng.randint(2, 8))
    return Draft(page.listing(cards), fields, rows, keep=[fields[0], fields[-1]])


def three_levels(page):
    page.about(list(_INNER))
    name = custom("name|heading|section name", "The heading of the section")
    rows, parts = [], []
    for text in page.some(_SECTIONS, 2, 4):
        fields, owners, cards = _owners(page, page.rng.randint(1, 3))
        rows.append({"name": value(text), "items": owners})
        parts.append(page.box(page.el("h2", text) + page.listing(cards), "section"))
    items = custom(f"items|entries|{page.topic.noun}s", "What the section lists", many=True, children=fields)
    lacking = [custom("description|summary", "The text that introduces the section")]
    return Draft(page.box(parts, "sections"), [name, items], rows, keep=[name, items], lacking=lacking)


def _owners(page, count):
    """Cards that each hold a list of records, with their fields and rows."""
    names, templates = _INNER[page.topic.noun]
    template = page.habit("inner line", templates)
    array = custom(names, f"Its {names.split('|')[0]}", many=True, children=fields_in(page, template))
    fields = values.identity(page)
    rows, cards = values.rows(page, fields, count), []
    for row in rows:
        row[array.id] = [values.row(page, array.children) for _ in page.times(row is rows[0], 4)]
        lines = [filled(page, template, inner) for inner in row[array.id]]
        cards.append(card(page, row, page.listing(lines, array.id) if lines else ""))
    return [*fields, array], rows, cards


KINDS = [specs, sibling_arrays, missing_array, wrapped_list, named_groups, records_with_arrays, three_levels]
