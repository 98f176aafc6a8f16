"""Pages on which a likely-looking value is the wrong one. Each gives its markup, its shorthand fields and its gold."""

import json
from functools import cache

from pagefacts.semantics.lexicon import concepts
from pagefacts.semantics.table import table

WORDS = """arc brook cedar delta ember fern grove harbour island juniper kestrel lantern meadow north orchard
    pebble quarry
    ridge summit timber valley willow yard zephyr""".split()
THINGS = "lamp rug desk shelf stool kettle jacket basket clock mirror".split()
MEASURED = """net gross annual peak spare landed audited weekly rural coastal inbound frozen""".split()
NOUNS = "income output margin intake quota yield arrivals claims samples permits harvest visits".split()
MONTHS = "January February March April May June July August September October November December".split()
_TYPES = {"money": "number", "measure": "number", "count": "integer", "year": "integer", "date": "date"}
_SHORT_SHAPES = ("code", "phone", "word", "person", "organisation", "place", "measure", "count", "money", "date")
_UNLABELLED = ("title", "price", "date", "former_price", "start_date", "label", "value", "navigation", "related")


def named(draw):
    return f"{draw.choice(WORDS).title()} {draw.choice(WORDS)} {draw.choice(THINGS)}"


def person(draw):
    return f"{draw.choice('Ana Tom Li Sara Omar Ines Kai Mira'.split())} {draw.choice(WORDS).title()}"


def day(draw):
    year, month, number = draw.randint(2015, 2027), draw.randint(1, 12), draw.randint(1, 28)
    shown = draw.choice([f"{number} {MONTHS[month - 1]} {year}", f"{MONTHS[month - 1]} {number}, {year}"])
    return shown, f"{year}-{month:02}-{number:02}"


def prose(draw, count):
    return "".join(
        f"<p>The {' and the '.join(named(draw).lower() for _ in range(5))} were there.</p>" for _ in range(count)
    )


def classed(draw, *names):
    return draw.choice([f' class="{draw.choice(names)}"'] * 2 + ["", f' class="x{draw.randint(1, 9)}"'])


def json_ld(node):
    return f'<script type="application/ld+json">{json.dumps(node)}</script>'


def absent(draw, present, shapes=_SHORT_SHAPES):
    """A field, by name and type, that is none of the concepts present and not near any."""
    known, shape = table(), draw.choice(shapes)
    taken = known.concepts[[known.concept_names.index(name) for name in (*present, "title")]]
    far = [name for name in _with_shape(shape) if (taken @ known.concepts[known.concept_names.index(name)]).max() < 0.3]
    # The lexicon starts with the concepts that are asked for most.
    concept = concepts()[far[int(len(far) * draw.random() ** 2)]] if far else concepts()["dosage"]
    return "_".join(draw.choice(concept.names[:4]).split()), _TYPES.get(concept.shape, "string") + draw.choice(
        ["", "?"]
    )


@cache
def _with_shape(shape):
    return [
        name for name, each in concepts().items() if each.shape == shape and each.values and name not in _UNLABELLED
    ]


def another_label(draw):
    """Labelled facts of the shapes asked for, under other labels."""
    shapes = [
        draw.choice(("code", "code", "phone", "word", "person", "place", "count", "money", "measure"))
        for _ in range(draw.randint(1, 4))
    ]
    present = list(dict.fromkeys(names[int(len(names) * draw.random() ** 2)] for names in map(_with_shape, shapes)))
    line = draw.choice(
        [
            "<p>{}: {}</p>",
            "<p><b>{}:</b> {}</p>",
            "<dl><dt>{}</dt><dd>{}</dd></dl>",
            "<div><span>{}</span> <span>{}</span></div>",
        ]
    )
    title, facts = named(draw), {name: draw.choice(concepts()[name].values) for name in present}
    body = "".join(
        line.format(draw.choice(concepts()[name].names[:5]).capitalize(), value) for name, value in facts.items()
    )
    body += draw.choice(
        ["", "", f"<p>{draw.randint(10_000, 99_999)}</p>", f"<p>Promo code: {draw.randint(10_000, 99_999)}</p>"]
    )
    fields, gold = ({"name": "string"}, {"name": [title]}) if draw.random() < 0.5 else ({}, {})
    for name in present[: draw.randint(0, 2)]:
        key = "_".join(draw.choice(concepts()[name].names[:5]).split())
        fields[key], gold[key] = "string", [facts[name]]
    for name, kind in (absent(draw, present, shapes) for _ in range(draw.randint(1, 2))):
        if name not in fields:
            fields[name], gold[name] = kind, []
    return f"<h1>{title}</h1>{body}", fields, [gold]


def byline(draw):
    """The author and the date are those of the piece, and not of a review of it, an update or a comment."""
    title, author, (shown, date), (later, _) = named(draw), person(draw), day(draw), day(draw)
    lines = [
        (
            f"<p>Reviewed by {person(draw)}</p><p class='author'>{author}</p><p>Updated {later} · Posted {shown}</p>",
            1,
            1,
        ),
        (
            f"<p>{draw.choice(['Posted on', 'Publié le', 'Published'])} {shown} "
            f"{draw.choice(['by', 'par'])} {author}</p>",
            1,
            1,
        ),
        (f"<p>By {author} | Last updated {later} | Published {shown}</p>", 1, 1),
        (f"<p><a class='author' href='/author/a/'>{author}</a> <time datetime='{date}'>then</time></p>", 1, 1),
        (f"<p>Directed by <a href='/p/1'>{author}</a></p>", 0, 0),
        (f"<p>{shown}</p>", 0, 1),
        ("", 0, 0),
    ]
    line, has_author, has_date = draw.choice(lines)
    said, iso = day(draw)
    comment = (
        f"<div class='comment'><b{classed(draw, 'comment-author', 'author')}>{person(draw)}</b> "
        f"<time datetime='{iso}'>{said}</time><p>I paid ${draw.randint(5, 90)} for it.</p></div>"
    )
    comments = (
        f"<section {draw.choice(['id', 'class'])}='comments'>"
        f"{draw.choice(['', '<h2>Comments</h2>'])}{comment * draw.randint(1, 2)}</section>"
    )
    by, on = draw.choice(["author", "writer", "byline"]), draw.choice(["date", "published", "posted_on"])
    fields, gold = (
        {"title": "string", by: "string?", on: "date?"},
        {"title": [title], by: [author] * has_author, on: [date] * has_date},
    )
    if draw.random() < 0.4:
        extra = draw.choice([("price", "number?"), ("arrival_date", "date?"), ("deadline", "date?")])
        fields[extra[0]], gold[extra[0]] = extra[1], []
    return f"<h1>{title}</h1>{line}<div>{prose(draw, draw.randint(1, 5))}</div>{comments}", fields, [gold]


def offer(draw):
    """What the buyer pays, whatever else stands near it or is declared, and stock in plain words."""
    title, now = named(draw), draw.randint(20, 300) + draw.choice([0.5, 0.99, 0.0])
    was = round(now * draw.uniform(1.2, 1.8))
    old, new = f"${was}.00", f"${now:.2f}"
    box = draw.choice(
        [
            f"<div><span{classed(draw, 'a1')}>{old}</span> <span{classed(draw, 'b2')}>{new}</span></div>",
            f"<p{classed(draw, 'price')}><del>{old}</del> <span{classed(draw, 'sale-price', 'now')}>{new}</span></p>",
            f"<p>De: {old}</p><p>Por: {new}</p><p>ou 2x de ${now / 2:.2f} sem juros</p>",
            f"<p{classed(draw, 'price')}>{new} <s>{old}</s></p><p>Free shipping over $50</p>",
            "",
        ]
    )
    word, has = draw.choice(
        [("Sold out", False), ("Out of stock", False), ("In stock", True), ("Currently unavailable", False)]
    )
    stock = f"<p{classed(draw, 'stock', '-'.join(word.lower().split()))}>{draw.choice(['', '', 'Status: '])}{word}</p>"
    head = draw.choice(
        [
            "",
            "",
            json_ld(
                [
                    {"@type": "Product", "name": title, **({"offers": {"price": was}} if "<del>" in box else {})},
                    {"@type": "Organization", "name": "Sample shop", "telephone": "555 0100"},
                ]
            ),
        ]
    )
    fields = {
        "name": "string",
        "price": "number" + draw.choice(["", "?"]),
        "in_stock": "boolean",
        "old_price": "number?",
        "phone": "string?",
    }
    gold = {"name": [title], "price": [now] * bool(box), "in_stock": [has], "old_price": [was] * bool(box), "phone": []}
    kept = draw.sample(sorted(fields), draw.randint(1, 4))
    others = f"<section><h2>More</h2><ul>{cards(draw, 4)[0]}</ul></section>" * (draw.random() < 0.6)
    return (
        f"{head}<div class='product'><h1>{title}</h1>{box}{stock}</div>{others}",
        {name: fields[name] for name in kept},
        [{name: gold[name] for name in kept}],
    )


def cards(draw, count, more=lambda: "", tag="li"):
    look, price, heading = (
        classed(draw, "card", "item", "product"),
        classed(draw, "price"),
        draw.choice(["h3", "h2", "span"]),
    )
    gold = [{"name": [named(draw)], "price": [draw.randint(5, 400) + 0.5]} for _ in range(count)]
    markup = [
        f"<{tag}{look}><{heading}><a href='/p/{draw.randint(1, 9999)}'>{each['name'][0]}</a></{heading}> "
        f"<span{price}>${each['price'][0]:.2f}</span>{more()}</{tag}>"
        for each in gold
    ]
    return "".join(markup), gold


_PRODUCT = {"name": "string", "price": "number"}


def spare_element(draw):
    """A word that nothing names is no code, measure or number to call."""
    look = classed(draw, "x2")
    markup, gold = cards(draw, draw.randint(3, 9), lambda: f" <b{look}>{draw.choice(WORDS).title()}</b>")
    name, kind = absent(draw, ["price"], ("code", "phone", "measure", "count", "date"))
    name, kind = draw.choice([(name, "string"), (name, kind), (draw.choice([*WORDS, "vessel"]), "string")])
    return f"<h1>Listing</h1><ul>{markup}</ul>", [_PRODUCT | {name: kind}], [each | {name: []} for each in gold]


def rival_lists(draw):
    """Sections, variants, specials and baskets repeat too."""
    kind = draw.choice(["sections", "variants", "specials", "basket", "hidden"])
    if kind == "sections":
        look = classed(draw, "item")
        gold = [{"name": [named(draw)], "price": [number + 1.5]} for number in range(2 * draw.randint(3, 30))]
        items = [
            f"<li{look}><a href='/p/{n}'>{each['name'][0]}</a> <span class='price'>${n + 1}.50</span></li>"
            for n, each in enumerate(gold)
        ]
        body = "".join(f"<h2>{day(draw)[0]}</h2><ul>{items[n]}{items[n + 1]}</ul>" for n in range(0, len(items), 2))
    elif kind == "variants":
        sizes = draw.choice([["Small", "Medium", "Large"], ["Red", "Blue"], ["250 g", "500 g", "1 kg"]])
        body, gold = cards(
            draw,
            draw.randint(2, 8),
            lambda: (
                "<ul>"
                + "".join(
                    f"<li class='variant'><a href='?v={size}'>{size}</a> "
                    f"<span class='price'>${draw.randint(5, 99)}.00</span></li>"
                    for size in sizes
                )
                + "</ul>"
            ),
            "div",
        )
    elif kind == "specials":
        body, gold = cards(draw, draw.randint(14, 40))
        body = (
            f"<section>{cards(draw, draw.randint(2, 4), tag='div')[0]}</section>"
            f"<div class='{draw.choice(['filter-results', 'filters', 'results'])}'><ul>{body}</ul></div>"
        )
    elif kind == "hidden":
        body, gold = cards(draw, draw.randint(3, 9))
        body = f"<ul class='d-none d-md-flex'>{body}</ul><ul class='d-md-none'>{body}</ul>"
    else:
        box = draw.choice(["minicart", "basket", "promo", "cart", "recommended"])
        body, gold = (
            f"<p>No results.</p><div class='{box}'><ul>{cards(draw, draw.randint(1, 4))[0]}</ul></div>"
            + prose(draw, draw.randint(0, 12)),
            [],
        )
    return f"<h1>Listing</h1>{body}", [_PRODUCT], gold


def lacking_array(draw):
    """A thing's own parts are not just any list on its page."""
    name, item = draw.choice(
        [
            ("faqs", {"question": "string", "answer": "string"}),
            ("variants", _PRODUCT),
            ("reviews", {"author": "string", "text": "string"}),
            (draw.choice(["spares", "accessories_included", "editions"]), _PRODUCT),
        ]
    )
    title, more = named(draw), draw.choice(["", "<h2>More</h2>", "<h2>You may also like</h2>"])
    fields = {name: [item]} | ({"name": "string"} if draw.random() < 0.7 else {})
    return (
        f"<h1>{draw.choice([title, title, 'Lamps', 'All products']) if len(fields) == 1 else title}</h1>"
        f"{more}<ul>{cards(draw, draw.randint(3, 8))[0]}</ul>",
        fields,
        [{name: {"items": []}, "name": [title]}],
    )


def levels(draw):
    """Each array has the records that its name and depth say."""
    middle, inner = draw.sample(["module", "lesson", "chapter", "disc", "track", "unit", "topic", "day", "stop"], 2)
    gold, body = [], ""
    for top in range(draw.randint(2, 4)):
        parts, markup = [], ""
        for part in range(1, draw.randint(3, 5)):
            names = [f"{inner.title()} {top}.{part}.{n}" for n in range(draw.randint(2, 4))]
            parts.append(
                {
                    "title": [f"{middle.title()} {top}.{part}"],
                    f"{inner}s": {"items": [{"title": [name]} for name in names]},
                }
            )
            markup += (
                f"<div class='{middle}'><h3>{middle.title()} {top}.{part}</h3><ul>"
                + "".join(f"<li class='{inner}'><span class='title'>{name}</span></li>" for name in names)
                + "</ul></div>"
            )
        gold.append({"title": [named(draw)], f"{middle}s": {"items": parts}})
        body += f"<section class='entry'><h2>{gold[-1]['title'][0]}</h2>{markup}</section>"
    return body, [{"title": "string", f"{middle}s": [{"title": "string", f"{inner}s": [{"title": "string"}]}]}], gold


def own_headers(draw):
    """A header that the lexicon lacks is still the field of its name, however empty its column."""
    nouns = [*draw.sample(NOUNS, 2), *draw.sample(["price", "fee", "deposit", "revenue", "tax"], 2)]
    names = [f"{draw.choice(MEASURED)} {noun}" if noun in NOUNS else noun for noun in draw.sample(nouns, 4)]
    gaps = {name: draw.choice([0, 0, 0.3]) for name in names}
    rows = [
        {name: None if draw.random() < gaps[name] else draw.randint(2, 9000) for name in names}
        for _ in range(draw.randint(3, 12))
    ]
    titles, asked = [named(draw) for _ in rows], draw.sample(names, draw.randint(1, 3))
    head = "".join(f"<th>{name.capitalize()}{draw.choice(['', '', ' (loss)', ', total'])}</th>" for name in names)
    cells = [
        "".join(
            f"<td>{'' if value is None else f'{value:,}' if name[-3:] not in 'ice fee' else f'${value}.00'}</td>"
            for name, value in row.items()
        )
        for row in rows
    ]
    body = (
        f"<table><tr><th>Name</th>{head}</tr>"
        + "".join(f"<tr><td>{title}</td>{row}</tr>" for title, row in zip(titles, cells, strict=True))
        + "</table>"
    )
    gold = [
        {"name": [title]} | {name.replace(" ", "_"): [row[name]] * (row[name] is not None) for name in asked}
        for title, row in zip(titles, rows, strict=True)
    ]
    return (
        body,
        [{"name": "string"} | {name.replace(" ", "_"): "number" + "?" * bool(gaps[name]) for name in asked}],
        gold,
    )


def pictures_and_links(draw):
    """A badge or a swatch is not the record's picture, nor its author's page its own."""
    gold, body, has_link = [], "", draw.random() < 0.5
    for number in range(draw.randint(3, 9)):
        title, author = named(draw), person(draw)
        images = [
            "<img class='badge' src='/new.svg' width='20'>",
            f"<img src='/blank.gif' data-src='/{number}.jpg' alt='{title}'>",
            f"<img class='swatch' src='/c{number}.png' width='16'>",
        ]
        heading = f"<a href='/t/{number}'>{title}</a>" if has_link else title
        body += (
            f"<div class='post'>{''.join(images)}<h3>{heading}</h3>"
            f"<a class='user' href='/members/{author.replace(' ', '-').lower()}'>{author}</a></div>"
        )
        gold.append(
            {
                "title": [title],
                "author": [author],
                "image": [f"https://site.example/{number}.jpg"],
                "url": [f"https://site.example/t/{number}"] * has_link,
            }
        )
    kept = ["title", *draw.sample(["author", "image", "url"], 2)]
    fields = {"title": "string", "author": "string", "image": "uri", "url": "uri?"}
    return body, [{name: fields[name] for name in kept}], [{name: each[name] for name in kept} for each in gold]


def state_of_a_shell(draw):
    """Menus in a payload are no records, and two records are a list."""
    links = [
        {"name": name, "url": f"/{name.lower()}"}
        for name in draw.sample(["Home", "Sale", "About", "Help", "Blog", "Lamps"], 4)
    ]
    state = {draw.choice(["mainMenu", "navigation", "entries", "footer"]): links}
    gold = [
        {"name": [named(draw)], "price": [draw.randint(5, 99) + 0.5], "currency": ["EUR"]}
        for _ in range(draw.choice([0, 0, 2, 3, 6]))
    ]
    title, shape = draw.choice(["name", "productTitle"]), draw.randrange(3)
    prices = [
        lambda n: {"price": f"€{n}"},
        lambda n: {"price": n, "currency": "EUR"},
        lambda n: {"priceRange": {"minVariantPrice": {"amount": str(n), "currencyCode": "EUR"}}},
    ]
    state["items"] = [
        {
            "category": {"name": "Lighting", "url": "/lighting"},
            title: each["name"][0],
            **prices[shape](each["price"][0]),
        }
        for each in gold
    ]
    fields = _PRODUCT | {"currency": "string"} if gold else {"name": "string", "url": "uri"}
    nav = draw.choice(["", f"<nav>{' '.join(link['name'] for link in links)}</nav>"])
    return (
        f'{nav}<script id="__NEXT_DATA__" type="application/json">'
        f"{json.dumps({'props': {'pageProps': state}})}</script>",
        [fields],
        gold,
    )


KINDS = (
    another_label,
    another_label,
    another_label,
    byline,
    offer,
    offer,
    spare_element,
    rival_lists,
    rival_lists,
    lacking_array,
    levels,
    own_headers,
    pictures_and_links,
    state_of_a_shell,
)
