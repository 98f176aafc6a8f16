"""Kinds of list that real sites have, each written small."""

import pytest

from pagefacts import extract_with_schema

NAMES = ["Arc lamp", "Wool rug", "Oak writing desk", "Tall shelf", "Low stool", "Linen curtain"]
PRICES = [89.0, 120.5, 340.0, 75.25, 30.0, 48.0]
PEOPLE = ["Ana Berg", "Tom Reed", "Li Wei", "Sara Voss", "Omar Haddad", "Ines Pinto"]
MENU = "<nav><ul>" + "".join(f'<li><a href="/c/{n}">Department {n}</a></li>' for n in range(12)) + "</ul></nav>"
PRODUCT = {"name": "string", "price": "number"}


def slug(name):
    return name.lower().replace(" ", "-")


def link(name):
    return f'<a href="/p/{slug(name)}">{name}</a>'


def card(n, extra="", tag="li"):
    return f'<{tag} class="card"><h3>{link(NAMES[n])}</h3><p class="price">${PRICES[n]:.2f}</p>{extra}</{tag}>'


def each(record):
    return "".join(record(n) for n in range(6))


def learn(content, fields, **options):
    html = f"<html><body>{MENU}<main><h1>Listing</h1>{content}</main></body></html>"
    return extract_with_schema(html, [fields], url="https://site.example/list", **options)


def values(content, fields, name, **options):
    return [record[name] for record in learn(content, fields, **options).data]


def test_a_grid_split_into_rows_is_one_list():
    rows = "".join(f'<div class="row">{card(n, tag="div")}{card(n + 1, tag="div")}</div>' for n in (0, 2, 4))
    assert values(rows, PRODUCT, "name") == NAMES


def test_a_hidden_copy_of_the_list_is_left_out():
    content = f'<ul class="wide">{each(card)}</ul><ul class="narrow" hidden>{each(card)}</ul>'
    assert values(content, PRODUCT, "name") == NAMES


def test_promos_and_skeletons_in_the_records_markup_are_no_records():
    strays = '<li class="card"><a href="/sale"><img src="/promo.jpg"></a></li><li class="card"></li>'
    assert values(f"<ul>{each(card)}{strays}</ul>", PRODUCT | {"url": "uri"}, "name") == NAMES


@pytest.mark.parametrize("count", [1, 2])
def test_a_short_list_is_a_list(count):
    assert values(f"<ul>{''.join(map(card, range(count)))}</ul>", PRODUCT, "price") == PRICES[:count]


@pytest.mark.parametrize("count", [3, 6])
@pytest.mark.parametrize("markup", ["<li>{}</li>", '<li class="guide"><h2>{}</h2></li>'])
def test_a_list_of_nothing_but_links(markup, count):
    items = "".join(markup.format(link(name)) for name in NAMES[:count])
    assert values(f"<ul>{items}</ul>", {"title": "string", "url": "uri"}, "title") == NAMES[:count]


def test_a_page_with_no_list_gives_no_records():
    assert learn("<p>Nothing matches your search.</p>", {"title": "string", "url": "uri"}).data == []


def test_a_field_that_the_page_lacks_stays_null_and_costs_no_other():
    absent = {"warden": "string", "wingspan": "number?", "harvest_date": "date?", "author": "string?"}
    result = learn(f"<ul>{each(card)}</ul>", PRODUCT | absent)
    assert result.data == [{"name": n, "price": p} | dict.fromkeys(absent) for n, p in zip(NAMES, PRICES, strict=True)]
    assert sorted(result.missing_fields) == sorted(absent)


def test_the_order_of_a_schemas_keys_changes_nothing():
    fields = PRODUCT | {"url": "uri", "title": "string?"}
    plans = [
        learn(f"<ul>{each(card)}</ul>", order).to_dict(selectors=True)["selectors"]
        for order in (fields, dict(reversed(fields.items())))
    ]
    assert plans[0] == plans[1]


def test_a_page_served_in_noscript():
    posts = each(lambda n: card(n, f"<p>{'A sturdy piece for any room. ' * 4}</p>"))
    assert values(f"<noscript><ul>{posts}</ul></noscript>", PRODUCT, "name") == NAMES


def test_values_that_share_one_text():
    content = each(lambda n: f"<article><h2>{link(NAMES[n])}</h2><p>By {PEOPLE[n]} • {n + 3} May 2026</p></article>")
    data = learn(content, {"title": "string", "author": "string", "date": "date"}).data
    assert data == [{"title": NAMES[n], "author": PEOPLE[n], "date": f"2026-05-0{n + 3}"} for n in range(6)]


def test_a_bare_element_is_told_from_a_namesake_that_has_a_class():
    teasers = [f"All that is known about the {name}, and why it sells." for name in NAMES]
    story = '<div class="story"><h3>{}</h3><p class="meta">{} May 2026</p><p>{}</p></div>'
    content = each(lambda n: story.format(link(NAMES[n]), n + 1, teasers[n]))
    assert values(content, {"title": "string", "teaser": "string"}, "teaser") == teasers


def test_a_featured_first_record_joins_its_list():
    hero = f'<section class="hero"><h2>{link("Copper kettle")}</h2><p class="price">$55.00</p></section>'
    assert values(f"{hero}<ul>{each(card)}</ul>", PRODUCT | {"url": "uri"}, "name") == ["Copper kettle", *NAMES]


def test_the_copy_for_small_screens_is_left_out():
    content = f'<ul class="d-none d-md-flex">{each(card)}</ul><ul class="d-md-none">{each(card)}</ul>'
    assert values(content, PRODUCT, "name") == NAMES


def test_abbreviated_headers():
    head = "<tr><th>Club</th><th>W</th><th>GD</th><th>Pts</th></tr>"
    rows = each(lambda n: f"<tr><td>{NAMES[n]}</td><td>{9 - n}</td><td>{18 - 7 * n}</td><td>{31 - 4 * n}</td></tr>")
    fields = {"team": "string", "wins": "integer", "goal_difference": "integer", "points": "integer"}
    first = learn(f"<table>{head}{rows}</table>", fields).data[0]
    assert first == {"team": NAMES[0], "wins": 9, "goal_difference": 18, "points": 31}


def test_a_wide_record_is_read_whole():
    names = [
        a + b for a in ("zar", "kel", "mon", "tiv", "dor") for b in ("aq", "eb", "ic", "od", "uf", "yg", "ax", "ez")
    ]
    rows = each(
        lambda n: "<div class=row>" + "".join(f'<b class="{k}">{k.title()}{"xyzuvw"[n]}</b> ' for k in names) + "</div>"
    )
    assert learn(rows, dict.fromkeys(names, "string")).data[1] == {name: f"{name.title()}y" for name in names}


def test_rating_and_count_in_one_label():
    stars = '<span role="img" aria-label="{} out of 5 stars, {} reviews"></span>'
    content = each(lambda n: card(n, stars.format(4 + n / 10, 17 * n + 20)))
    data = learn(f"<ul>{content}</ul>", PRODUCT | {"rating": "number", "review_count": "integer"}).data
    assert [(each["rating"], each["review_count"]) for each in data] == [(4 + n / 10, 17 * n + 20) for n in range(6)]


def test_a_rating_that_only_a_class_states():
    words = ["One", "Five", "Three", "Four", "Two", "Four"]
    content = each(lambda n: card(n, f'<p class="star-rating {words[n]}"><i></i></p>'))
    assert values(f"<ul>{content}</ul>", PRODUCT | {"rating": "integer"}, "rating") == [1, 5, 3, 4, 2, 4]


def test_a_title_cut_short_gives_way_to_its_attribute():
    def cut(n):
        return f'<li><h3><a href="/p/{n}" title="{NAMES[n]}">{NAMES[n][:6]}...</a></h3><b>${PRICES[n]}</b></li>'

    assert values(f"<ol>{each(cut)}</ol>", PRODUCT, "name") == NAMES


def test_the_main_picture_among_badges_and_swatches():
    def pictured(n):
        pictures = f"""<img class="badge" src="/new.svg" width="20"><a href="/p/{slug(NAMES[n])}">
            <img src="/blank.gif" data-src="/{n}.jpg" alt="{NAMES[n]}"></a>
            <img class="swatch" src="/c{n}.png" width="16">"""
        return card(n).replace("<h3>", pictures + "<h3>")

    found = values(f"<ul>{each(pictured)}</ul>", PRODUCT | {"image": "uri"}, "image")
    assert found == [f"https://site.example/{n}.jpg" for n in range(6)]


def test_records_that_span_siblings_under_dated_headings():
    def entry(n):
        heading = f"<h2>{n + 1} June 2026</h2>" if n % 3 == 0 else ""
        return f"{heading}<h3>{link(NAMES[n])}</h3><p>All that is known about the {NAMES[n]}, told at some length.</p>"

    data = learn(each(entry), {"title": "string", "summary": "string", "date": "date"}).data
    assert [(each["title"], each["date"][-2:]) for each in data] == list(
        zip(NAMES, ["01"] * 3 + ["04"] * 3, strict=True)
    )
    assert all(each["title"] in each["summary"] for each in data)


@pytest.mark.parametrize(
    "headers", [("Titre", "Auteur", "Lieu"), ("Titel", "Verfasser", "Ort"), ("Título", "Autor", "Ciudad")]
)
def test_headers_in_other_languages(headers):
    towns = ["Lyon", "Bonn", "Vigo", "Metz", "Jena", "Lugo"]
    head = "<tr>" + "".join(f"<th>{header}</th>" for header in reversed(headers)) + "</tr>"
    rows = each(lambda n: f"<tr><td>{towns[n]}</td><td>{PEOPLE[n]}</td><td>{NAMES[n]}</td></tr>")
    data = learn(f"<table>{head}{rows}</table>", {"title": "string", "writer": "string", "city": "string"}).data
    assert data == [{"title": NAMES[n], "writer": PEOPLE[n], "city": towns[n]} for n in range(6)]


def test_a_thread_with_quotes_guests_and_other_dates():
    def post(n):
        name = f'<a href="/members/{n}">{PEOPLE[n]}</a>' if n % 3 else PEOPLE[n]
        quote = '<blockquote><cite class="username">Old Hand</cite> <time>1 Jan 2020</time> Earlier.</blockquote>'
        return f"""<div class="post" id="post-{900 + n}"><div class="user"><b class="username">{name}</b>
            <div>Joined: {n + 1} Feb 2011</div><div>Posts: {n * n * 40 + 70}</div></div>
            <a href="/t/1#post-{900 + n}">#{n + 1}</a><span class="date">{n + 10} May 2026</span>
            <div class="content">{quote * (n % 2)}{"I tried the same and it worked. " * (n + 2)}</div>
            <div class="signature">Sent from the shed</div></div>"""

    fields = {"author": "string", "date": "date", "body": "string", "author_posts": "integer", "likes": "integer?"}
    data = learn(each(post), fields).data
    assert [(each["author"], each["date"], each["author_posts"], each["likes"]) for each in data] == [
        (PEOPLE[n], f"2026-05-{n + 10}", n * n * 40 + 70, None) for n in range(6)
    ]
    assert all(each["body"].endswith("it worked.") for each in data)


def test_an_id_is_no_date_and_a_profile_is_no_permalink():
    def post(n):
        who = f'<a class="user" href="/members/{slug(PEOPLE[n])}" data-key="{978959004 + n}">{PEOPLE[n]}</a>'
        return f'<div class="post">{who}<div class="content">{"It worked for me too. " * (n + 2)}</div></div>'

    data = learn(each(post), {"author": "string", "body": "string", "date": "date", "url": "uri?"}).data
    assert [(each["author"], each["date"], each["url"]) for each in data] == [(name, None, None) for name in PEOPLE]


def test_an_array_of_objects_in_each_record():
    def variants(n):
        rows = (f'<li class="variant"><b class="size">{size}</b> <i class="sku">K{n}{size}-1</i></li>' for size in "SM")
        return card(n, f'<ul class="variants">{"".join(rows)}</ul>', "div")

    found = values(each(variants), PRODUCT | {"variants": [{"size": "string", "sku": "string"}]}, "variants")
    assert found == [[{"size": size, "sku": f"K{n}{size}-1"} for size in "SM"] for n in range(6)]


def test_pinned_selectors_choose_the_list_and_are_not_overridden():
    notes = "".join(f'<p class="note"><i data-code="c{n}">Note {n}</i></p>' for n in range(3))
    properties = {"name": {"type": "string", "x-bxc-selector": "i@data-code"}}
    html = f"<main><ul>{each(card)}</ul><div>{notes}</div></main>"
    result = extract_with_schema(html, {"type": "array", "items": {"type": "object", "properties": properties}})
    assert result.data == [{"name": f"c{n}"} for n in range(3)]


def test_an_example_cuts_a_value_out_of_a_longer_text():
    woods = ["ash", "red oak", "elm", "pine", "teak", "yew"]
    content = each(lambda n: card(n, f"<p>Made of {woods[n]} since {1950 + n}</p>"))
    assert values(f"<ul>{content}</ul>", PRODUCT | {"stuff": "string"}, "stuff", examples=[{"stuff": "elm"}]) == woods


def test_an_example_does_not_make_a_marker_of_its_neighbours_value():
    content = each(lambda n: card(n, f'<i class="x1">Batch {40 + n}A</i> <b class="x2">{PEOPLE[n]}</b>'))
    found = values(f"<ul>{content}</ul>", PRODUCT | {"lot": "string"}, "lot", examples=[{"lot": "41A"}])
    assert found == [f"{40 + n}A" for n in range(6)]


@pytest.mark.parametrize("name", ["dosage", "vessel", "isbn", "phone"])
def test_a_spare_element_is_no_answer_to_a_required_field(name):
    content = each(lambda n: card(n, f'<b class="x2">{PEOPLE[n].split()[1]}</b>'))
    assert values(f"<ul>{content}</ul>", PRODUCT | {name: "string"}, name) == [None] * 6


@pytest.mark.parametrize("name", ["items", "results", "products"])
def test_a_list_wrapped_in_an_object(name):
    result = extract_with_schema(f"<main><h1>Lamps</h1><ul>{each(card)}</ul></main>", {name: [PRODUCT]})
    assert [record["price"] for record in result.data[name]] == PRICES


def test_an_example_chooses_between_two_lists():
    few = "".join(
        f'<div class="pick"><h4>{link(person)}</h4><b>${n + 1}</b></div>' for n, person in enumerate(PEOPLE[:3])
    )
    content = f"<ul>{each(card)}</ul><aside>{few}</aside>"
    assert values(content, PRODUCT, "name", examples=[{"name": "Tom Reed"}]) == PEOPLE[:3]


def test_an_example_that_is_not_on_the_page_is_reported_by_field():
    result = learn(f"<ul>{each(card)}</ul>", PRODUCT, examples=[{"name": "Arc lamp", "price": 7777}])
    assert [issue["path"] for issue in result.to_dict()["issues"]] == ["price"]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_few_products_above_long_prose_are_the_list(count):
    items = "".join(
        f'<li class="product">{link(NAMES[n])} <span class="price">${PRICES[n]}0</span></li>' for n in range(count)
    )
    prose = "".join(f"<p>{'We sell fine things for the home and garden. ' * 10}{n}</p>" for n in range(8))
    assert values(f"<ul>{items}</ul><div>{prose}</div>", PRODUCT | {"url": "uri"}, "name") == NAMES[:count]


def lamp(n):
    return f'<a href="/p/{n}">{NAMES[n % 6]} {n}</a> <span class="price">${n + 1}.50</span>'


def test_sections_of_two_records_each_are_not_the_records():
    pairs = (f'<ul><li class="item">{lamp(2 * n)}<li class="item">{lamp(2 * n + 1)}</ul>' for n in range(53))
    content = "".join(f"<h2>May {n % 28 + 1}, 2026</h2>{pair}" for n, pair in enumerate(pairs))
    html = f"<body>{content}"
    records = extract_with_schema(html, [PRODUCT | {"url": "uri", "date": "date"}], url="https://site.example/").data
    assert [record["price"] for record in records] == [n + 1.5 for n in range(106)]


def test_unclosed_records_are_read_from_their_own_elements():
    result = learn("".join(f'<div class="item">{lamp(n)}' for n in range(60)), PRODUCT)
    assert [record["price"] for record in result.data] == [n + 1.5 for n in range(60)]
    assert {locator["target"] for locator in result.selectors["fields"]["price"]["locators"]} == {".price"}


def test_a_list_in_a_box_named_like_a_filter_beats_a_few_specials():
    specials = "".join(card(n, tag="div") for n in range(4))
    rows = "".join(f'<li class="row">{lamp(n)}</li>' for n in range(30))
    content = f'<section>{specials}</section><div class="filter-results"><ul>{rows}</ul></div>'
    assert values(content, PRODUCT | {"url": "uri"}, "price") == [n + 1.5 for n in range(30)]


@pytest.mark.parametrize("box", ["minicart", "basket", "promo"])
def test_an_empty_search_does_not_give_the_basket(box):
    items = "".join(f'<li class="item">{lamp(n)}</li>' for n in range(2))
    prose = f"<p>{'We sell fine things for the home and garden. ' * 80}</p>"
    assert (
        learn(f'<p>No results.</p><div class="{box}"><ul>{items}</ul></div>{prose}', PRODUCT | {"url": "uri"}).data
        == []
    )


def test_a_cards_variants_are_not_the_records():
    def variants(n):
        sizes = enumerate(["Small", "Medium", "Large"])
        return "".join(
            f'<li class="variant"><a href="/p/{n}?v={k}">{size}</a><span class="price">${7 * n + 20 + k}.00</span></li>'
            for k, size in sizes
        )

    cards = "".join(card(n, f"<ul>{variants(n)}</ul>", tag="div") for n in range(3))
    assert values(f"<div>{cards}</div>", PRODUCT | {"url": "uri"}, "name") == NAMES[:3]


def test_a_value_in_the_second_of_each_records_bare_rows():
    texts = [f"I have had the {name.lower()} for a year now.<br>It is as good as new." for name in NAMES]

    def rows(n):
        top = f'<tr><td><p class="user">{PEOPLE[n]}</p><p>1{n} March 2026</p></td></tr>'
        return f'{top}<tr><td>{texts[n]}</td></tr><tr><td><a href="/reply/{n}">Reply</a></td></tr>'

    found = values(f"<table>{each(rows)}</table>", {"author": "string", "date": "date", "text": "string"}, "text")
    assert found == [text.replace("<br>", " ") for text in texts]


def test_a_short_list_is_found_among_a_hundred_longer_ones():
    def links(box):
        items = "".join(f'<li><a href="/t/{box}/{n}">Topic {n}</a> <b>{n}</b></li>' for n in range(9))
        return f'<ul class="topics-{chr(97 + box % 26)}{chr(97 + box // 26)}">{items}</ul>'

    content = f"<ul>{card(0)}{card(1)}{card(2)}</ul><aside>{''.join(map(links, range(100)))}</aside>"
    assert values(content, PRODUCT, "name") == NAMES[:3]


def test_a_rough_date_gives_way_to_its_tooltip():
    def dated(n):
        return card(n, f'<p>Posted <span class="date" title="2019-08-2{n} 10:15">7 years ago</span></p>')

    found = values(f"<ul>{each(dated)}</ul>", {"name": "string", "posted": "date"}, "posted")
    assert found == [f"2019-08-2{n}" for n in range(6)]


def test_a_name_is_cut_from_the_price_that_ends_its_line():
    lines = each(lambda n: f"<p>{NAMES[n]} ..... ${PRICES[n]:.2f}</p>")
    assert learn(lines, PRODUCT).data == [{"name": NAMES[n], "price": PRICES[n]} for n in range(6)]


def test_a_number_sign_in_a_header_means_number():
    rows = each(lambda n: f"<tr><td>{link(NAMES[n])}</td><td>B{n}-7{n}</td><td>A{n}-3{n}</td></tr>")
    table = f"<table><tr><th>Name</th><th>Bin</th><th>Item #</th></tr>{rows}</table>"
    assert values(table, {"name": "string", "sku": "string"}, "sku") == [f"A{n}-3{n}" for n in range(6)]


def test_cards_with_one_picture_or_two_each_give_one():
    def pictured(n):
        pictures = "".join(f'<img src="/{n}-{side}.jpg" alt="{NAMES[n]}">' for side in range(1 + n % 2))
        return card(n, f"<div>{pictures}</div>")

    found = values(f"<ul>{each(pictured)}</ul>", PRODUCT | {"image": "uri"}, "image")
    assert found == [f"https://site.example/{n}-0.jpg" for n in range(6)]


def test_a_posts_date_is_not_the_day_that_its_author_joined():
    def post(n):
        profile = f'<dl class="profile"><dt>{PEOPLE[n]}</dt><dd><b>Joined:</b> 1{n} May 2011</dd></dl>'
        text = f"<div><p>» 2{n} March 2026</p><p>I have had the {NAMES[n].lower()} for a year now.</p></div>"
        return f'<div class="post">{profile}{text}</div>'

    found = values(each(post), {"author": "string", "date": "date"}, "date")
    assert found == [f"2026-03-2{n}" for n in range(6)]


def test_the_rest_of_a_label_is_not_its_value():
    makers = [f"{person.split()[1]} Works" for person in PEOPLE]
    content = each(lambda n: card(n, f"<dl><dt>Brand Name</dt><dd>{makers[n]}</dd></dl>"))
    assert values(f"<ul>{content}</ul>", PRODUCT | {"brand": "string"}, "brand") == makers
