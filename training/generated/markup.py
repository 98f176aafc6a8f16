"""The ways in which pages set out a record's facts."""

import re

from training.generated.fields import field

PAIRED = "dl|table|bold|items|spans"
STYLES = f"{PAIRED}|line|text|figure|heading|classes"
# Values that share a line, with no labels.
LINES = {
    "article": "By {author} • {date}|Posted {date} by {author}|{date} / {category} / {comments} comments",
    "event": "{start_time} - {end_time}|{start_date}, {start_time}–{end_time}|{start_date} at {venue}, {city}",
    "product": "{rating} out of 5 stars, {reviews} reviews|{rating}/5 ({reviews} reviews)|{price} · by {brand}",
    "job": "{company} – {location}|{employment_type} · {salary} a year|{company} · Posted {date} · Closes {deadline}",
    "home": "{bedrooms} beds · {bathrooms} baths|{bedrooms} bd, {bathrooms} ba, {area}|{price} – {bedrooms} bedrooms",
    "car": "{model_year} · {mileage} · {fuel_type}|{transmission} / {seats} seats / {price}",
    "trip": "{origin} → {destination}|{departure_time} – {arrival_time} · {price}",
    "book": "by {author} ({year})|{binding}, {pages} pages|{publisher}, {year}. ISBN {isbn}",
    "recipe": "Prep {prep_time} · Cook {cook_time} · Serves {servings}|{calories} · {protein} protein · {fat} fat",
}


def labelled(page, fields, row, styles=STYLES):
    style = page.habit(("facts", styles), styles)
    present = [each for each in fields if each.id in row]
    if not present:
        return ""
    parts = [_pair(page, style, each, row[each.id].html) for each in present]
    if style in ("bold", "line", "text"):
        joint = "<br>" if style == "bold" else page.habit("joint", ["; ", " | ", " · "])
        return page.box(joint.join(parts), "details", "p|div")
    return page.el({"dl": "dl", "table": "table", "items": "ul"}.get(style, "div"), parts, "details")


def _pair(page, style, field, html):
    el, label, colon = page.el, field.label, field.label + page.habit("colon", ["", ":"])
    # Classes that name the field would make the label needless, so half of the pages have none.
    role = field.id if page.habit("named") else "value"
    match style:
        case "dl":
            return el("dt", colon, "label") + el("dd", html, role)
        case "table":
            return el("tr", el(page.habit("label cell", "th|td"), colon, "label") + el("td", html, role))
        case "bold" | "line":
            return f"{el(page.habit('bold', 'b|strong'), label + ':')} {html}"
        case "items":
            return el("li", f"{label}: {html}", role)
        case "text":
            return f"{label}: {html}"
        case "spans":
            return page.box(f"{el('span', colon, 'label')} {el('span', html, role)}", "fact", "div|p")
        case "figure":
            return page.box(el("div", html, role) + el(page.habit("caption", "div|small"), label, "label"), "stat")
        case "heading":
            return el(page.habit("label heading", "h4|h5"), label, "label") + el("p", html, role)
    return el("div", html, class_=page.habit(("class name", field.id), field.names).replace(" ", "-"))


def fields_in(page, template):
    return [field(page, id) for id in dict.fromkeys(re.findall(r"{(\w+)}", template))]


def filled(page, template, row):
    spans = page.habit("spans", [True, False, False])
    return template.format_map({id: page.el("span", each.html, id) if spans else each.html for id, each in row.items()})


def card(page, row, *parts):
    name = page.el(page.habit("card title", "h2|h3|h3|h4|div|p"), row["title"].html, "title")
    picture = row["image"].html if "image" in row else ""
    return picture + name + page.box(parts, "info")


def headline(page, row):
    if page.chance(0.85):
        return page.el(page.pick("h1|h1|h1|h1|h2"), row["title"].html, "title")
    return page.el("div", page.el("strong", row["title"].html), "title")


def bullets(page, values, role="bullets"):
    outer, inner = page.habit("bullets", "ul li|ul li|ul li|ol li|div p|div div").split()
    return page.el(outer, [page.el(inner, each.html) for each in values], role)
