"""Pages on which a value is told from its lookalike only by a small cue. They are made like those of `traps`."""

from training.generated.traps import MONTHS, NOUNS, WORDS, absent, cards, classed, day, json_ld, named, person, prose


def _code(draw):
    letters = "".join(draw.sample("ABCDEKLMRTX", 2))
    return draw.choice([f"{letters}-{draw.randint(100, 9999)}", f"{letters[0]}{draw.randint(10_000, 99_999)}"])


def _figures(draw):
    return str(draw.randint(10_000, 10 ** draw.randint(5, 8)))


def article_number(draw):
    """A code is the product's own where a label, a class, a hash or its address says so."""
    title, code = named(draw), draw.choice([_code(draw), _figures(draw)])
    kind, address = draw.choice(["product", "product", "article", ""]), f"/{draw.choice(['p', 'item', 'shop'])}/"
    other = draw.choice(["Promo code", "Coupon", "Postal code", "Order by phone", "Discount code", "Branch", "Views"])
    line, is_own = draw.choice(
        [
            (f"<p>{draw.choice(['SKU', 'Item no.', 'Ref.', 'Product code'])}: {code}</p>", True),
            (f"<p class='{draw.choice(['sku', 'product-sku', 'item-number', 'product-code'])}'>{code}</p>", True),
            (f"<span>#{code}</span>", True),
            (f"<p>{other}: {code}</p>", False),
            (f"<p>{_figures(draw)}</p>", False),
            ("", False),
        ]
    )
    head = f"<meta property='og:type' content='{kind}'>" * bool(kind)
    if not is_own and code not in line and draw.random() < 0.6:
        is_shown = not code.isdigit()
        slug = f"{title}-{code}".lower().replace(" ", "-") if is_shown else code
        head += f"<link rel='canonical' href='https://site.example{address}{slug}'>"
        line, is_own = (f"<p>{code}</p>", True) if is_shown else (line, kind == "product")
    far = draw.choice(["", "", f"<div class='about'>{prose(draw, draw.randint(3, 40))}</div>"])
    price = f"<p class='price'>${draw.randint(5, 300)}.00</p>" * (draw.random() < 0.7 and kind != "article")
    name = draw.choice(["sku", "sku", "item_number", "product_code"])
    fields = {name: "string" + draw.choice(["", "?"])} | ({"name": "string"} if draw.random() < 0.5 else {})
    body = f"{head}<h1>{title}</h1>{price}{far}<div>{line}</div>"
    return body, fields, [{name: [code, f"#{code}"] * is_own, "name": [title]}]


def buying(draw):
    """A button to buy says that a thing is in stock, and a rating is the thing's and not its seller's."""
    title, has, top = named(draw), draw.random() < 0.6, draw.choice([5, 10])
    score = draw.randint(5 * top, 10 * top - 1) / 10
    button = draw.choice(["Add to cart", "Buy now", "Add to basket"] if has else ["Sold out", "Out of stock"])
    rating = draw.choice(
        [f"<p>{score}/{top}</p>", f"<p class='rating'>{score}</p>", f"<p>{score} out of {top}</p>", ""]
    )
    picture = f"/i/{draw.choice(WORDS)}.jpg"
    body = f"<h1>{title}</h1><img class='logo' src='/logo.png' alt='Shop'><div{classed(draw, 'gallery')}>"
    body += f"<img src='{picture}' alt='{draw.choice([title, title, ''])}'><img src='/i/2.jpg' alt='Side view'></div>"
    body += f"<p>{draw.choice(WORDS).title()}</p>{rating}<p class='price'>$40.00</p><button>{button}</button>"
    owner, heading = draw.choice(["seller", "shop", "author", "publisher"]), draw.choice(["name", "heading", "title"])
    answers = {
        heading: ("string", [title]),
        "in_stock": ("boolean", [has]),
        "sold_out": ("boolean", [not has]),
        "rating": ("number?", [score] * bool(rating)),
        "image": ("uri", [f"https://site.example{picture}"]),
        f"{owner}_rating": ("number?", []),
        owner: ({"rating": "number?"}, []),
    }
    kept = draw.sample(sorted(answers), draw.randint(1, 3))
    gold = {name + ".rating" * (name == owner): answers[name][1] for name in kept}
    return body, {name: answers[name][0] for name in kept}, [gold]


def occasion(draw):
    """A date under no label starts something only where the page is about an occasion."""
    title, (shown, date), is_event = named(draw), day(draw), draw.random() < 0.5
    cues = ["Tickets on sale now", "Book your tickets", "Doors open early", "Free entry", "Register for this event"]
    plain = ["An essay in three parts", "A short read", "Notes from the editor", "Opinion", "From our archive"]
    name = draw.choice(["start_date", "event_date", "starts_on"])
    body = f"<h1>{title}</h1><p>{shown}</p><p>{draw.choice(cues if is_event else plain)}</p>"
    return body + prose(draw, draw.randint(0, 2)), {name: "date?"}, [{name: [date] * is_event}]


def numbered(draw):
    """A post's number and a figure in a title count nothing."""
    body, gold, is_thread, mark = "", [], draw.random() < 0.35, draw.choice(["", "", "no. ", "Mk ", "v"])
    measure = draw.choice([absent(draw, ["price"], ("measure", "count"))[0], draw.choice(NOUNS), "keel", "reach"])
    lacking = draw.choice(["likes", "votes", "replies", "views"]) if is_thread else measure
    for number in range(1, draw.randint(4, 9)):
        name = person(draw) if is_thread else f"{named(draw)} {mark}{draw.choice([number, draw.randint(2, 900)])}"
        rest = f"<a href='#p{700 + number}'>#{number}</a>{prose(draw, 1)}" if is_thread else f"<i>${number}9.00</i>"
        body += (
            f"<div class='row'><a class='{'user' if is_thread else 'name'}' href='/a/{number}'>{name}</a> {rest}</div>"
        )
        gold.append({"author" if is_thread else "name": [name], lacking: []})
    kind = ("integer" if is_thread else "number") + draw.choice(["", "?"])
    return body, [{next(iter(gold[0])): "string", lacking: kind}], gold


def dated_sections(draw):
    """A record's date may stand once, over all the records of that day."""
    body, gold, month = "", [], draw.randint(1, 12)
    entry = draw.choice(["<h3>{}</h3>{}", "<div class='entry'><h3>{}</h3>{}</div>", "<dl><dt>{}</dt><dd>{}</dd></dl>"])
    for number in range(1, draw.randint(3, 5)):
        body += f"<h2>{number * 3} {MONTHS[month - 1]} 2024</h2>"
        for _ in range(draw.randint(2, 4)):
            gold.append({"title": [title := named(draw)], "date": [f"2024-{month:02}-{number * 3:02}"]})
            body += entry.format(f"<a href='/e/{len(gold)}'>{title}</a>", prose(draw, 1))
    return body, [{"title": "string", "date": "date"}], gold


def declared_items(draw):
    """What an item's category or maker has is not the item's."""
    owner, has_link = draw.choice(["category", "brand", "seller"]), draw.random() < 0.5
    names = [named(draw) for _ in range(draw.randint(2, 6))]
    items = [
        {"@type": "Product", "name": name, owner: {"name": "Lighting", "url": "/lighting"}}
        | ({"url": f"/p/{number}"} if has_link else {})
        for number, name in enumerate(names)
    ]
    gold = [{"name": [name], "url": [f"https://site.example/p/{at}"] * has_link} for at, name in enumerate(names)]
    return json_ld(items), [{"name": "string", "url": "uri?"}], gold


def few_records(draw):
    """Where a page has nothing else, one or two records are its list."""
    count, tag = draw.randint(1, 3), draw.choice(["li", "li", "div", "article"])
    heading, outer = draw.choice(["", "<h1>Results</h1>", f"<h1>{named(draw)}s</h1>"]), "ul" if tag == "li" else "div"
    markup, gold = cards(draw, count, tag=tag)
    fields = {"name": "string", "price": "number"}
    if draw.random() < 0.3:
        gold = [{"title": [named(draw)], "url": [f"https://site.example/d/{at}"]} for at in range(count + 2)]
        markup = "".join(f"<{tag}><a href='/d/{at}'>{each['title'][0]}</a></{tag}>" for at, each in enumerate(gold))
        fields = {"title": "string", "url": "uri"}
    return f"{heading}<{outer}>{markup}</{outer}>", [fields], gold


def named_array(draw):
    """The page's own list is its items, and not the variants or the reviews of a thing."""
    (markup, gold), subject = cards(draw, draw.randint(3, 7)), draw.choice(["Lamps", "Garden tools", "New in", "Sale"])
    own = draw.choice(["products", "items", "results", "listings", "entries", subject.lower().replace(" ", "_")])
    other = draw.choice(["variants", "sizes", "options", "parts", "add_ons", "bundles", "replacements", "editions"])
    name = draw.choice([own, other])
    fields = {name: [{"name": "string", "price": "number"}]}
    fields |= {draw.choice(["name", "category", "heading"]): "string"} if draw.random() < 0.5 else {}
    answers = dict.fromkeys(fields, (subject,)) | {name: {"items": gold * (name == own)}}
    return f"<h1>{subject}</h1><ul>{markup}</ul>", fields, [answers]


def publication(draw):
    """A work's year is that of its own date, its name has no edition in it, and a digit tells two codes apart."""
    title, (shown, date), maker = named(draw), day(draw), person(draw)
    year, book = int(date[:4]), str(draw.randint(10**8, 10**9 - 1))
    key = draw.choice(["citation_date", "citation_publication_date", "dc.date"])
    head, line = draw.choice(
        [
            (f"<meta name='{key}' content='{date}'>", ""),
            (json_ld({"@type": draw.choice(["Book", "Movie", "Article"]), "name": title, "datePublished": date}), ""),
            ("", f"<p>{draw.choice(['Published', 'Released', 'Issue date'])}: {shown}</p>"),
        ]
    )
    extra = draw.choice([f"({year})", f"({year})", "[Hardcover]", "(2nd edition)", "New", ""])
    tag = draw.choice(["span", "small"])
    head += f"<title>{draw.choice(['{}', 'Sample Store: {} : Catalogue', '{} | Sample']).format(title)}</title>"
    codes = {"10": f"{book}{draw.choice('0123456789X')}", "13": f"978{book}{draw.randint(0, 9)}"}
    size, label = draw.choice(list(codes)), draw.choice(["ISBN-{}", "ISBN {}", "ISBN{}"])
    listed = [f"<li><b>{label.format(each)}:</b> {code}</li>" for each, code in draw.sample(list(codes.items()), 2)]
    cited = "".join(f"<li>{person(draw)} ({year - draw.randint(1, 30)}). {named(draw)}.</li>" for _ in range(3))
    body = f"{head}<h1>{title} <{tag}{classed(draw, 'extra')}>{extra}</{tag}></h1><p>By {maker}</p>{line}"
    body += f"<ul>{''.join(listed)}</ul>{prose(draw, 2)}<h2>References</h2><ol>{cited}</ol>"
    body += f"<footer>© {year + draw.randint(1, 9)} Sample</footer>"
    answers = {
        draw.choice(["title", "name"]): ("string", [title]),
        draw.choice(["year", "year", "release_year"]): ("integer?", [year]),
        draw.choice(["isbn_{}", "isbn{}"]).format(size): ("string?", [codes[size]]),
        "author": ("string?", [maker]),
    }
    kept = draw.sample(sorted(answers), draw.randint(2, 4))
    return body, {name: answers[name][0] for name in kept}, [{name: answers[name][1] for name in kept}]


KINDS = (
    article_number,
    article_number,
    buying,
    buying,
    occasion,
    numbered,
    dated_sections,
    declared_items,
    publication,
    few_records,
    few_records,
    named_array,
    numbered,
)
