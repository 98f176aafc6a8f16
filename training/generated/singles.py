"""Pages about one thing."""

from training.generated import furniture, values
from training.generated.fields import columns, field
from training.generated.lists import struck
from training.generated.markup import LINES, fields_in, filled, headline, labelled
from training.generated.page import Draft, value

_SENTENCES = {
    "product": [
        "Enjoy {return_days}-day returns.|Send it back within {return_days} days if you change your mind.",
        "Free delivery over {free_shipping_threshold}.|Orders above {free_shipping_threshold} ship free.",
        "It is guaranteed for {warranty}.|The maker's warranty runs for {warranty}.",
        "Made by {brand}, it weighs {weight}.|It is yours for {price}.",
    ],
    "business": [
        "Call the office on {phone} or send a fax to {fax}.|Fax {fax}, phone {phone}.|You can ring them on {phone}.",
        "Founded in {founded}, it now employs {employees} people.|Its {employees} staff are led by {chief_executive}.",
        "Write to {email} with any questions.|Visitors are welcome at {address}.",
    ],
    "event": [
        "It takes place on {start_date} at {venue}.|Join us in {city} on {start_date}.",
        "We begin at {start_time} and finish by {end_time}.|Things get going at {start_time}.",
        "Tickets cost {price}.|It is organised by {organiser}, with a talk by {speaker}.",
    ],
    "job": [
        "{company} is hiring in {location}.|You would join {company}.",
        "The role pays {salary} a year.|There are {vacancies} openings.",
        "Apply by {deadline}.|Posted on {date}, this advert closes on {deadline}.",
    ],
}
_PRICES = {
    "installments": "or 4 monthly payments of {installments}|Pay monthly: 4 × {installments}",
    "shipping_cost": "+ {shipping_cost} shipping|Delivery: {shipping_cost}|Postage {shipping_cost}",
    "price_excluding_tax": "{price_excluding_tax} excl. VAT|Without tax: {price_excluding_tax}",
    "free_shipping_threshold": "Free delivery over {free_shipping_threshold}",
}


def labelled_facts(page):
    fields = [field(page, "title"), *columns(page, 3, 10)]
    row, cut = values.row(page, fields), page.pick([len(fields), 3])
    parts = [labelled(page, fields[1:cut], row), _filler(page)]
    if fields[cut:]:
        parts.append(labelled(page, fields[cut:], row, page.pick("dl|table|bold|items|spans|line")))
    return single(page, fields, row, page.shuffled(parts))


def postal_address(page):
    page.about("business|home")
    fields = [field(page, "title"), address := field(page, "address"), *columns(page, 1, 4)]
    row, lines = values.row(page, fields), values.address_lines(page) + page.some("Sampleshire|North County", 0, 1)
    row["address"] = value(" ".join(lines), " ".join(lines), ", ".join(lines), html="<br>\n".join(lines))
    body = labelled(page, page.shuffled(fields[1:]), row, "dl|table|bold|bold|spans|heading")
    return single(page, fields, row, [body], keep=[address])


def inline_facts(page):
    page.about([*LINES, "home", "home"])
    template = page.pick(LINES[page.topic.noun])
    shared, facts = fields_in(page, template), columns(page, 0, 3)
    fields = [field(page, "title"), *shared, *facts]
    row = values.row(page, fields)
    parts = [page.box(filled(page, template, row), "summary", "p|div"), _filler(page), labelled(page, facts, row)]
    return single(page, fields, row, parts, keep=shared[:2])


def product_prices(page):
    page.about("product|device")
    price, former, *others = [field(page, id) for id in ["price", "former_price", *_PRICES]]
    facts, priced = columns(page, 0, 3), page.chance(0.75)
    row, amount = values.row(page, [field(page, "title"), *facts]), page.rng.randint(8, 300) * 1.2
    amounts = {"shipping_cost": page.rng.randint(2, 8) + 0.95, "free_shipping_threshold": page.pick([50, 99, 250])}
    if priced:
        amounts |= {"installments": amount / 4, "price_excluding_tax": amount / 1.2}
    shown = page.some([each for each in others if each.id in amounts], 0, 3)
    row |= {each.id: values.money(page, each, amounts[each.id]) for each in shown}
    lines = [page.el("p", filled(page, page.pick(_PRICES[each.id]), row), "note") for each in shown]
    if priced:
        row["price"] = values.money(page, price, amount)
        own = [page.el("span", row["price"].html, "price") + " incl. VAT" * ("price_excluding_tax" in row)]
        if page.chance(0.6):
            saved = page.rng.randint(3, 80)
            row["former_price"] = values.money(page, former, amount + saved)
            own = page.shuffled([*own, struck(page, row["former_price"].html)])
            lines.append(page.el("p", f"You save {values.money(page, price, saved).html}") * page.chance(0.4))
            shown.append(former)
    else:
        own = [page.pick("Price on request|Currently unavailable|Sign in to see the price|")]
    lines.insert(page.pick([0, 0, 1]), page.box(" ".join(own), "pricing"))
    neighbours = furniture.strip(page) * (not priced or page.chance(0.5))
    parts = [page.box(lines, "buy"), labelled(page, facts, row), _filler(page), neighbours]
    if "price_excluding_tax" in row and page.chance(0.5):
        price.names, price.says = ["price incl vat", "price with tax", "gross price"], "What it costs with tax"
    # Where a page is silent on tax, its one price might be the price without.
    lacking = [each for each in [former, *others] if each not in shown and each.id != "price_excluding_tax"]
    return single(page, [field(page, "title"), price, *shown, *facts], row, parts, keep=[price], lacking=lacking)


def sentences(page):
    page.about(list(_SENTENCES))
    templates = [page.pick(options) for options in page.some(_SENTENCES[page.topic.noun], 2, 4)]
    fields = [field(page, "title"), *fields_in(page, "".join(templates))]
    row = values.row(page, fields)
    texts = page.shuffled([filled(page, each, row) for each in templates] + [values.sentence(page)] * page.chance(0.6))
    body = page.listing(texts, "notes") if page.chance(0.3) else page.el("p", " ".join(texts))
    return single(page, fields, row, [body, _filler(page)], keep=fields[1:2])


def tiny(page):
    fields = [field(page, "title"), *columns(page, 1, 2)]
    row = values.row(page, fields)
    # A lone sum needs no label.
    plain = [each.id for each in fields[1:]] == ["price"]
    body = page.el("p", row["price"].html) if plain else labelled(page, fields[1:], row)
    return single(page, fields, row, [body], keep=fields[1:2], bare=page.chance(0.8))


def single(page, fields, row, parts, **others):
    body = page.box([headline(page, row), *parts], page.topic.noun, "article|div|div|section")
    return Draft(body, fields, [row], many=False, **others)


def _filler(page):
    return page.box(values.prose(page, 2).html, "text") * page.chance(0.5)


KINDS = [labelled_facts, postal_address, inline_facts, product_prices, sentences, tiny]
