"""Values in odd forms under a plain label, where the whole is right and a piece of it is not."""

from training.generated.traps import WORDS, classed, json_ld, named, person, prose

_ANSWERS = (
    ("<i class='fa fa-check'></i>", "<i class='fa fa-times'></i>"),
    ("<span class='icon icon-tick'></span>", "<span class='icon icon-cross'></span>"),
    ("<img src='/i/yes.png'>", "<img src='/i/no.png'>"),
    ("<span class='material-icons'>done</span>", "<span class='material-icons'>close</span>"),
    ("<input type='checkbox' checked disabled>", "<input type='checkbox' disabled>"),
    ("<span role='img' aria-label='Included'></span>", "<span role='img' aria-label='Not included'></span>"),
    ("✔", "✘"),
    ("✓", "✗"),
    ("Yes", "No"),
    ("Included", "Not included"),
)
_STARS = (
    ("★", "☆"),
    ("⭐", ""),
    ("<i class='fas fa-star'></i>", "<i class='far fa-star'></i>"),
    ("<span class='star on'></span>", "<span class='star'></span>"),
    ("<img src='/i/star_full.png'>", "<img src='/i/star_empty.png'>"),
)
_BYLINES = (
    "{0} and {1}",
    "By {0}, {1} and {2}",
    "{0}, {1} & {2}",
    "{0}; {1}",
    "By {0} and {1} | 3 March 2025",
    "By <a href='/people/1'>{0}</a>, {1} and {2}",
    "{0}<sup>1</sup>, {1}<sup>1,2</sup>, {2}<sup>3</sup>",
    "Von {0} und {1}",
)
_OTHERS = {"Colour": "Green|Red|Slate", "Finish": "Matt|Gloss|Oiled", "Floor": "1|2|7", "Opened": "1998|2004|2019"}


def _answer(draw):
    label, (yes, no) = (
        draw.choice("Parking Wifi Balcony Waterproof Refundable Pets Lift".split()),
        draw.choice(_ANSWERS),
    )
    return label, "boolean", lambda: draw.choice([(yes, True), (no, False)])


def _stars(draw):
    full, empty = draw.choice(_STARS)
    return "Rating", "number", lambda: (full * (count := draw.randint(2, 5)) + empty * (5 - count), count)


def _loss(draw):
    form = draw.choice(["({})", "(${})", "(€ {})", "${} ", "−{}", "{}"])
    label = draw.choice(["Net income", "Balance", "Operating result", "Cash flow", "Margin"])
    return label, "number", lambda: (form.format(size := draw.randint(2, 990)), -size if form[0] in "(−" else size)


def _taxed(draw):
    form = draw.choice(["£{0} (includes £{2} VAT)", "£{1} ex VAT (£{0} inc VAT)", "£{0} inc. VAT (£{1} ex. VAT)"])

    def drawn():
        tax = draw.randint(2, 90)
        return form.format(*(f"{tax * times}.00" for times in (6, 5, 1))), 6 * tax

    return "Price", "number", drawn


def _spelled(draw):
    forms = [("half an hour", 30), ("an hour and a half", 90), ("¾ hour", 45), ("1 hr 20 mins", 80), ("2 h 5 min", 125)]
    return draw.choice(["Total time", "Duration", "Running time"]), "minutes", lambda: draw.choice(forms)


def _masked(draw):
    form = draw.choice(["{}(at){}.example", "{} [at] {} [dot] example", "{}@{}.example"])

    def drawn():
        name, host = draw.sample(WORDS, 2)
        return form.format(name, host), f"{name}@{host}.example"

    return "Email", "email", drawn


def _authors(draw):
    def drawn():
        names, form = [person(draw) for _ in range(3)], draw.choice(_BYLINES)
        return form.format(*names), names[: form.count("{")]

    return "Authors", "string[]", drawn


def _form(draw):
    """A label, a field's name and type, and a maker of its markup with its value."""
    label, kind, drawn = draw.choice(
        [_answer, _answer, _answer, _stars, _stars, _loss, _taxed, _spelled, _masked, _authors]
    )(draw)
    name = label.lower().replace(" ", "_") + "_minutes" * (kind == "minutes")
    return label, name, kind.replace("minutes", "number") + draw.choice(["", "?"]), drawn


def _other(draw, label):
    return draw.choice(_OTHERS[label].split("|"))


def labelled_form(draw):
    forms = {form[1]: form for form in (_form(draw) for _ in range(draw.randint(1, 3)))}
    outer, line = draw.choice(
        [
            ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
            ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
            ("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
            ("<ul>{}</ul>", "<li><b>{}:</b> <span>{}</span></li>"),
            ("<div>{}</div>", "<div class='fact'><div>{}</div><div>{}</div></div>"),
        ]
    )
    title, lines = named(draw), [line.format(each, _other(draw, each)) for each in draw.sample(sorted(_OTHERS), 2)]
    fields, gold = {"name": "string"} if draw.random() < 0.5 else {}, {"name": [title]}
    for label, name, kind, drawn in forms.values():
        markup, value = drawn()
        is_shown = draw.random() < 0.9
        lines += [line.format(label, markup)] * is_shown
        fields[name], gold[name] = kind, [value] * is_shown
    draw.shuffle(lines)
    return f"<h1>{title}</h1>{outer.format(''.join(lines))}{prose(draw, draw.randint(0, 2))}", fields, [gold]


def listed_form(draw):
    (label, name, kind, drawn), others = _form(draw), draw.sample(sorted(_OTHERS), draw.choice([0, 0, 1, 2]))
    is_table, rows, gold = draw.random() < 0.6, "", []
    lead = "" if label in ("Rating", "Price", "Authors") and draw.random() < 0.6 else f"<b>{label}:</b> "
    for number in range(draw.randint(3, 8)):
        title, (markup, value), more = named(draw), drawn(), [_other(draw, each) for each in others]
        if is_table:
            rows += f"<tr>{''.join(f'<td>{each}</td>' for each in (title, markup, *more))}</tr>"
        else:
            rows += (
                f"<li><h3><a href='/p/{number}'>{title}</a></h3><p>{lead}<span>{markup}</span></p>{' '.join(more)}</li>"
            )
        gold.append({"name": [title], name: [value]})
    head = "".join(f"<th>{each}</th>" for each in ("Name", label, *others))
    body = f"<table><thead><tr>{head}</tr></thead>{rows}</table>" if is_table else f"<ul>{rows}</ul>"
    return body, [{"name": "string", name: kind}], gold


def price_list(draw):
    """Each line is a name and an amount, with no markup between them."""
    amount = draw.choice(["${}.00", "£{}", "{},00 €", "¥{}", "{} kr", "CHF {}.00"])
    gap, tag = draw.choice([" ", " ", " ..... ", " … ", " - ", ": "]), draw.choice(["p", "li", "div"])
    gold = [{"name": [named(draw)], "price": [draw.randint(3, 900)]} for _ in range(draw.randint(3, 12))]
    lines = "".join(f"<{tag}>{each['name'][0]}{gap}{amount.format(*each['price'])}</{tag}>" for each in gold)
    return f"<h1>Prices</h1><div>{lines}</div>", [{"name": "string", "price": "number"}], gold


def credited(draw):
    title, (markup, names) = named(draw), _authors(draw)[2]()
    body = f"<article><h1>{title}</h1><p{classed(draw, 'byline', 'authors')}>{markup}</p>{prose(draw, 3)}</article>"
    return body, {"title": "string", "authors": "string[]"}, [{"title": [title], "authors": [names]}]


def with_and_without_tax(draw):
    title, net = named(draw), 5 * draw.randint(4, 300)
    gross, name = net * 6 // 5, draw.choice(["net_price", "price_excl_tax", "price_ex_vat", "price_without_tax"])
    parts = draw.choice(
        [
            ("<span class='price-including-tax'>£{}.00</span>", "<span class='price-excluding-tax'>£{}.00</span>"),
            ("<div><span>{},00 €</span> <span>inkl. MwSt.</span></div>", "<div>{},00 € zzgl. MwSt.</div>"),
            ("<p class='price'>{},00 € TTC</p>", "<p class='price'>{},00 € HT</p>"),
            ("<span>£{}.00 inc VAT</span> ", "<span>£{}.00 ex VAT</span> "),
        ]
    )
    shown = [parts[0].format(gross), parts[1].format(net)][:: draw.choice([1, -1])]
    fields = {"name": "string", "price": "number", name: "number?"}
    body = f"<h1>{title}</h1><div>{''.join(shown)}</div>{prose(draw, 1)}"
    return body, fields, [{"name": [title], "price": [gross], name: [net]}]


def directions(draw):
    """A step's text is the step, and a section's or a step's name is only its caption."""
    title, steps = named(draw), [f"Stir in the {named(draw).lower()}." for _ in range(draw.randint(3, 7))]
    captioned, inner = draw.random() < 0.6, draw.random() < 0.2
    made = [
        {"@type": "HowToStep"}
        | ({"name": draw.choice(WORDS).title()} if captioned else {})
        | ({"itemListElement": [{"@type": "HowToDirection", "text": step}]} if inner else {"text": step})
        for step in steps
    ]
    if draw.random() < 0.7:
        made = [
            {"@type": "HowToSection", "name": named(draw), "itemListElement": part} for part in (made[:2], made[2:])
        ]
    name = draw.choice(["steps", "instructions", "method", "directions"])
    body = json_ld({"@type": "Recipe", "name": title, "recipeInstructions": made}) + f"<h1>{title}</h1>"
    return body, {"name": "string", name: "string[]"}, [{"name": [title], name: [steps]}]


KINDS = (
    labelled_form,
    labelled_form,
    labelled_form,
    listed_form,
    listed_form,
    price_list,
    credited,
    with_and_without_tax,
    directions,
)
