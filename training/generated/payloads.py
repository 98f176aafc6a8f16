"""Records in JSON-LD and in an application's state, beside other entities and arrays."""

import json
from dataclasses import replace

from training.generated import furniture, values
from training.generated.fields import camel, columns, field
from training.generated.markup import labelled
from training.generated.page import Draft, Field
from training.generated.singles import single

# A topic's type in schema.org, and the paths of its concepts.
_LINKED = {
    "product": """Product price=offers.price brand=brand.name sku=sku color=color material=material
        rating=aggregateRating.ratingValue reviews=aggregateRating.reviewCount""",
    "event": """Event start_date=startDate venue=location.name city=location.address.addressLocality
        organiser=organizer.name price=offers.price""",
    "job": """JobPosting company=hiringOrganization.name location=jobLocation.name salary=baseSalary.value.value
        employment_type=employmentType date=datePosted deadline=validThrough""",
    "store": """LocalBusiness phone=telephone fax=faxNumber email=email street=address.streetAddress
        city=address.addressLocality postcode=address.postalCode rating=aggregateRating.ratingValue""",
    "book": "Book author=author.name publisher=publisher.name isbn=isbn pages=numberOfPages price=offers.price",
    "article": "Article author=author.name date=datePublished modified=dateModified category=articleSection",
}
_INNER = """offers=Offer brand=Brand aggregateRating=AggregateRating location=Place address=PostalAddress author=Person
organizer=Organization hiringOrganization=Organization publisher=Organization jobLocation=Place
baseSalary=MonetaryAmount value=QuantitativeValue"""
_INNER_TYPES = dict(pair.split("=") for pair in _INNER.split())
# Objects that a schema may ask for, with the names of their members. Each needs its first member.
_OBJECTS = {
    "address": {"street": "street", "city": "city", "postcode": "postal code"},
    "rating": {"rating": "value", "reviews": "count"},
    "offer": {"price": "price"},
    "venue": {"venue": "name"},
    **{id: {id: "name"} for id in ["company", "brand", "author", "publisher", "organiser"]},
}


def linked_list(page):
    page.about(list(_LINKED))
    fields = [field(page, "title"), field(page, "url"), *_linked_fields(page)]
    rows = values.rows(page, fields, gaps=page.pick([0, 0.15]))
    entities = [_entity(page, row) for row in rows]
    if page.chance(0.6):
        entities = [_item_list("ItemList", entities) if page.chance(0.7) else _typed("ItemList", entities)]
    return _shell(page, fields, rows, _linked_scripts(page, entities))


def state_list(page):
    fields = values.identity(page) + columns(page, 2, 6)
    rows = values.rows(page, fields, gaps=page.pick([0, 0.15]))
    found = [_state(page, fields, row) for row in rows]
    key = page.pick(["items", "results", "hits", "entries", f"{page.topic.noun}List"])
    found = {"edges": [{"node": each} for each in found]} if page.chance(0.2) else found
    state = {page.pick("search|listing|catalog|data"): {key: found, "total": len(rows), "page": 1}}
    return _shell(page, fields, rows, _state_script(page, fields, state))


def subject(page):
    page.about(list(_LINKED))
    fields = [field(page, "title"), *_linked_fields(page)]
    row, linked = values.row(page, fields), page.chance(0.65)
    data = _entity(page, row) if linked else _state(page, fields, row)
    parts, keep = [labelled(page, page.some(fields[1:], 0, 3), row)], []
    if page.topic.noun == "article":
        row["body"] = values.prose(page, 6)
        teaser = row["body"].text[: min(120, len(row["body"].text) // 2)] + "…"
        data["articleBody"], keep = teaser, [field(page, "body")]
        parts.append(page.box(row["body"].html, "body"))
    if linked:
        others = [_entity(page, values.row(page, fields)) for _ in page.times(2, 3)]
        head = _linked_scripts(page, [data, *[_item_list("ItemList", others) | {"name": "Related"}] * page.chance(0.3)])
    else:
        head = _state_script(page, fields, {page.pick([page.topic.noun, "item", "detail"]): data})
    return single(page, _nested(page, fields) + keep, row, parts, head=head, keep=keep)


def _nested(page, fields):
    for name, members in _OBJECTS.items():
        inside = [each for each in fields if each.id in members]
        if any(each.id == next(iter(members)) for each in inside) and page.chance(0.4):
            children = [replace(each, names=[members[each.id]]) for each in inside]
            whole = Field(inside[0].id, "object", [name], f"The {name}", children=children)
            fields = [each for each in fields if each not in inside] + [whole]
    return fields


def _shell(page, fields, rows, scripts):
    root = page.el("div", page.pick("|Loading…"), id=page.pick("root|app|__next"))
    head, tail = page.shuffled([scripts, ""])
    return Draft(root + tail, fields, rows, keep=fields[:1] + fields[-1:], head=head, bare=True)


def _paths(page):
    return dict(pair.split("=") for pair in _LINKED[page.topic.noun].split()[1:])


def _linked_fields(page):
    return [field(page, id) for id in page.some(list(_paths(page)), 3, 7)]


def _entity(page, row):
    entity = {"@type": _LINKED[page.topic.noun].split()[0]}
    paths = _paths(page) | {"title": "headline" if page.topic.noun == "article" else "name", "url": "url"}
    for id, found in row.items():
        *parents, key = paths[id].split(".")
        holder = entity
        for parent in parents:
            holder = holder.setdefault(parent, {"@type": _INNER_TYPES[parent]})
        holder[key] = str(found.accepted[0]) if page.habit("quoted") else found.accepted[0]
    return entity


def _typed(type, elements):
    return {"@type": type, "itemListElement": elements}


def _item_list(type, items):
    return _typed(type, [{"@type": "ListItem", "position": at, "item": item} for at, item in enumerate(items, 1)])


def _linked_scripts(page, entities):
    crumbs = [{"@id": page.origin + href, "name": text} for text, href in furniture.menu_entries(page, 2, 4)]
    owner = {"@type": "Organization", "name": f"{page.site} Media", "url": page.origin, "telephone": values.phone(page)}
    website = {"@type": "WebSite", "name": page.site, "url": page.origin}
    others = page.some([_item_list("BreadcrumbList", crumbs), owner, website], 0, 3)
    cut = page.rng.randint(0, len(others))
    entities = others[:cut] + entities + others[cut:]
    blocks = [{"@graph": entities}] if page.chance(0.5) else entities
    texts = [_json(page, {"@context": "https://schema.org"} | block) for block in blocks]
    return "".join(page.el("script", text, type="application/ld+json") for text in texts)


def _state(page, fields, row):
    record = {"cacheKey": page.rng.randrange(10**6)}
    for each in fields:
        key = camel(page.habit(("key", each.id), each.names))
        inner = {"money": "amount", "person": "name", "organisation": "name"}.get(each.shape, "value")
        nesting = page.habit(("nesting", each.id), "flat|flat|flat|object|grouped")
        holder = record.setdefault(page.habit("group", "attributes|details"), {}) if nesting == "grouped" else record
        if each.id in row:
            data = row[each.id].text if each.id == "url" else row[each.id].accepted[0]
            holder[key] = {inner: data} if nesting == "object" else data
        elif page.habit("nulls"):
            holder[key] = None
    return record


def _state_script(page, fields, state):
    def links():
        return [{page.habit("link text", "name|title|label"): t, "url": u} for t, u in furniture.menu_entries(page)]

    facets = [{"name": name, "count": page.rng.randint(1, 90)} for name in page.some("New|Popular|Saved|Nearby", 2, 4)]
    related = [_state(page, fields, row) for row in values.rows(page, fields, page.rng.randint(2, 6))]
    decoys = {"menu": links(), "breadcrumbs": links()[:3], "facets": facets}
    decoys[page.pick("related|recommendations|recentlyViewed")] = related
    state = dict(page.shuffled([*state.items(), *page.some(list(decoys.items()), 1, 4)]))
    if page.chance(0.6):
        data = _json(page, {"props": {"pageProps": state}, "page": "/[slug]", "buildId": "sample"})
        return page.el("script", data, id="__NEXT_DATA__", type="application/json")
    return page.el("script", f"window.__INITIAL_STATE__ = {_json(page, state)};")


def _json(page, data):
    return json.dumps(data, ensure_ascii=False, indent=page.habit("indent", [None, None, 1]))


KINDS = [linked_list, state_list, subject]
