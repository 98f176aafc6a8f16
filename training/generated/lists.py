"""Lists of cards, entries and links, and pages that lack their list."""

from training.generated import furniture, values
from training.generated.fields import columns, custom, field
from training.generated.markup import LINES, bullets, card, fields_in, filled, labelled
from training.generated.page import Draft, value

_PROMOS = "Join our newsletter and save 10%|Gift cards from $25|Download our app|Summer sale: up to 40% off"


def flat_headings(page):
    if page.chance(0.65):
        fields = [field(page, "question"), field(page, "answer")]
        texts = list(dict.fromkeys(values.question(page) for _ in page.times(3, 12)))
    else:
        fields = [field(page, "title"), field(page, "description")]
        texts = [values.title(page) for _ in page.times(2, 12)]
    first, second = (each.id for each in fields)
    rows = [{first: value(text), second: values.prose(page, 3)} for text in texts]
    form = page.pick("<h2>{}</h2>|<h3>{}</h3>|<h3>{}</h3>|<h4>{}</h4>|<p><strong>{}</strong></p>")
    parts = [form.format(row[first].html) + row[second].html for row in rows]
    return Draft(page.box(parts, "text"), fields, rows, keep=fields)


def definition_runs(page):
    names = values.identity(page)
    facts = columns(page, 0, 3)
    texts = [field(page, "description")] if not facts or page.chance(0.4) else []
    rows, parts = values.rows(page, names + facts + texts, gaps=page.pick([0, 0.2]) if facts else 0), []
    for row in rows:
        details = [f"{each.label}: " * (each in facts) + row[each.id].html for each in texts + facts if each.id in row]
        parts += [page.el("dt", row["title"].html, "term"), *(page.el("dd", each, "detail") for each in details)]
    return Draft(page.el("dl", parts, "entries"), names + facts + texts, rows)


def labelled_cards(page, count=None):
    names, facts = _card_fields(page), columns(page, 2, 6)
    rows = values.rows(page, names + facts, count, page.pick([0, 0.15, 0.3]))
    cards = [card(page, row, labelled(page, facts, row), _button(page)) for row in rows]
    return Draft(page.listing(cards), names + facts, rows)


def few_results(page):
    draft = labelled_cards(page, page.rng.randint(1, 3))
    found = page.el("p", page.pick("{} found|Results: {}|Showing {0} of {0}").format(len(draft.rows)), "count")
    draft.body = found * page.chance(0.6) + draft.body + furniture.strip(page) * page.chance(0.3)
    return draft


def shared_lines(page):
    page.about(list(LINES))
    template = page.pick(LINES[page.topic.noun])
    names, shared, facts = _card_fields(page), fields_in(page, template), columns(page, 0, 1)
    rows = values.rows(page, names + shared + facts)
    cards = [card(page, row, page.el("p", filled(page, template, row)), labelled(page, facts, row)) for row in rows]
    return Draft(page.listing(cards), names + shared + facts, rows, keep=page.some(shared, 1, 2))


def marked_cards(page):
    """Values that are in the markup rather than the text."""
    page.about("product|recipe|film|hotel|store|article|case")
    marks = [_badge, _cut_title]
    marks += [mark for id, mark in [("rating", _drawn_rating), ("date", _data_date)] if id in page.topic.concepts]
    names = _card_fields(page)
    rows = values.rows(page, names)
    marked = [mark(page, rows) for mark in page.some(marks, 1, 3)]
    facts, cards = columns(page, 1, 2), []
    for at, row in enumerate(rows):
        row |= values.row(page, facts)
        cards.append(card(page, row, *(parts[at] for _, parts in marked), labelled(page, facts, row)))
    keep = [each for each, _ in marked]
    return Draft(page.listing(cards), names + facts + [e for e in keep if e not in names], rows, keep=keep)


def _badge(page, rows):
    name, other = page.some("new arrival|featured|best seller|sold out|verified|staff pick", 2, 2)
    sure, parts = page.pick(rows), []
    for row in rows:
        marked = row is sure or page.chance(0.3)
        row[name] = value(name, marked)
        texts = [name] * marked + [other] * page.chance(0.2)
        parts.append(" ".join(page.el("span", text.capitalize(), "badge") for text in texts))
    return custom(f"{name}|is {name}", f"Whether it is marked as {name}", "boolean"), parts


def _cut_title(page, rows):
    most = page.rng.randint(12, 18)
    for row in rows:
        text = row["title"].text
        cut = text if len(text) <= most else text[:most].rstrip() + page.habit("ellipsis", "…|...")
        link = {"href": row["url"].text} if "url" in row else {}
        row["title"] = value(text, html=page.el("a" if link else "span", cut, title=text, **link))
    return field(page, "title"), [""] * len(rows)


def _drawn_rating(page, rows):
    form, parts = page.pick("star-rating {word}|stars stars-{stars}|rating rated-{stars}|bar|bar"), []
    for row in rows:
        stars = page.rng.randint(2, 10) / 2 if form == "bar" else page.rng.randint(1, 5)
        row["rating"] = value(str(stars), stars)
        if form == "bar":
            parts.append(page.el("div", page.el("span", "★★★★★", style=f"width:{stars * 20:.0f}%"), class_="stars"))
        else:
            word = "One Two Three Four Five".split()[stars - 1]
            parts.append(page.el("div", class_=form.format(word=word, stars=stars)))
    return field(page, "rating"), parts


def _data_date(page, rows):
    date, attribute, parts = field(page, "date"), page.pick("data-date|data-published|data-posted|title"), []
    for row in rows:
        row["date"] = values.draw(page, date)
        text = page.pick("A while ago|Earlier|Some time ago") if attribute == "title" or page.habit("vague") else ""
        parts.append(page.el("span", text, "date", **{attribute: row["date"].accepted[0]}))
    return date, parts


def product_grid(page):
    page.about("product|product|device|wine|book")
    names, (price, former, reviews) = _card_fields(page), fields_in(page, "{price}{former_price}{reviews}")
    sizes = custom("sizes|available sizes|size options", "The sizes on offer", many=True)
    extras = [reviews] * page.chance(0.6) + [sizes] * (page.topic.noun == "product" and page.chance(0.5))
    rows = values.rows(page, names, page.rng.randint(4, 20))
    *on_sale, unpriced = page.some(rows, 2, 4)
    cards = []
    for row in rows:
        amount, prices, parts = page.rng.randint(8, 400) + page.habit("cents", [0, 0.5, 0.99]), [], []
        if row is not unpriced or page.habit("all priced"):
            row["price"] = values.money(page, price, amount)
            prices.append(page.el("span", row["price"].html, "price"))
        if row in on_sale:
            row["former_price"] = values.money(page, former, amount + page.rng.randint(2, 90))
            prices.insert(page.habit("struck first", [0, 1]), struck(page, row["former_price"].html))
        if reviews in extras:
            row["reviews"] = values.draw(page, reviews)
            count = page.habit("count", "{reviews} reviews|({reviews} reviews)|Reviews ({reviews})")
            parts.append(page.el("span", filled(page, count, row), "reviews"))
        parts.insert(page.habit("price first", [0, 1]), page.box(" ".join(prices), "pricing"))
        if sizes in extras and (row is rows[0] or page.chance(0.6)):
            row["sizes"] = [value(size) for size in "XS S M L XL".split()[page.pick([0, 1]) : page.pick([3, 4, 5])]]
            parts.append(bullets(page, row["sizes"], "variants"))
        cards.append(card(page, row, *parts, _button(page)))
    copy = page.el("div", page.listing(cards[: page.pick([3, 25])]), style="display:none") * page.chance(0.25)
    for text in page.some(_PROMOS, 0, 2) * page.chance(0.5):
        promo = page.heading(text, "promo") + page.el("a", "Find out more", href="/offers")
        cards.insert(page.rng.randrange(len(cards)), promo)
    body = "".join(page.shuffled([page.listing(cards), copy]))
    return Draft(body, [*names, price, former, *extras], rows, keep=[price, former][: page.pick([1, 2, 2, 2])])


def struck(page, html):
    tag = page.habit("struck", "s|del|strike|span")
    return page.el(tag, html, "old-price", style="text-decoration:line-through" * (tag == "span"))


def bare_links(page):
    fields = [field(page, "title"), field(page, "url")]
    rows = values.rows(page, fields, page.rng.randint(3, 25))
    links = [row["title"].html for row in rows]
    body = page.listing(links) if page.chance(0.7) else page.box("<br>".join(links), "list", "p|div")
    return Draft(page.heading(f"Every {page.topic.noun}") + body, fields, rows, keep=fields)


def posts_with_comments(page):
    page.about("article")
    template = page.pick("By {author} • {date}|{author} wrote on {date}|{date} – {author}")
    names, shared = values.identity(page), [*fields_in(page, template), field(page, "body")]
    rows = values.rows(page, names + shared, page.rng.randint(2, 8))

    def message(row):
        return page.box(filled(page, template, row), "meta") + page.box(row["body"].html, "text", "p|div")

    def replies(depth):
        items = [message(values.row(page, shared)) + replies(depth - 1) for _ in page.times(0, depth + 1) if depth]
        return page.listing(items, "comments") if items else ""

    cards = [card(page, row, message(row), replies(page.habit("depth", [1, 2]))) for row in rows]
    # Only posts have titles. Comments can be counted, so their number is no missing field.
    return Draft(page.listing(cards), names + shared, rows, keep=names[:1], lacking=fields_in(page, "{views}"))


def no_list(page):
    fields = values.identity(page) + columns(page, 1, 4)
    if page.chance(0.55):
        notice = page.pick("No results for “{}”.|Nothing matched {}. Try another search.|0 results for {}")
        body = page.el("p", notice.format(page.pick("blue|qwerty|spare part|abc")), "notice")
    else:
        body = page.heading(page.pick("About us|Our story|Privacy|Page not found")) + values.prose(page, 4).html
    decoys = "".join(make(page) for make in page.some([furniture.strip, furniture.mini_cart], 0, 2))
    return Draft(body + decoys, fields, [], keep=fields[:1])


def _card_fields(page):
    return values.identity(page) + ([field(page, "image")] if page.chance(0.4) else [])


def _button(page):
    text = page.habit("button", ["", "", "Save", "Compare", "Share"])
    return page.el("button", text, "action") if text else ""


KINDS = [flat_headings, definition_runs, labelled_cards, few_results, shared_lines, marked_cards, product_grid]
KINDS += [bare_links, posts_with_comments, no_list]
