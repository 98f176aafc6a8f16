import pytest

from pagefacts import PagefactsError, extract_with_schema
from pagefacts.page import Page, xpath_of
from pagefacts.page.currency import context_for
from pagefacts.plans import FieldPlan, Locator, Plan, RecordLocator, apply
from pagefacts.plans.locating.css import identifier, quoted
from pagefacts.schema import parse_schema


def plan_of(records, **locators):
    fields = {name: FieldPlan(each if isinstance(each, tuple) else (each,), 1.0) for name, each in locators.items()}
    return Plan(RecordLocator("css", records) if isinstance(records, str) else records, fields, 1.0)


def run(html, fields, plan, **options):
    page = Page(html, "https://site.example/")
    return apply(plan, page, parse_schema([fields]), context_for(page), **options)


def column(html, kind, records, locator):
    return [record["x"] for record in run(html, {"x": kind}, plan_of(records, x=locator)).records]


def test_a_reply_does_not_lend_its_values_to_its_parent():
    html = "<div class=c><p>Parent</p><div class=c><b>ana</b><p>Reply</p></div></div>"
    plan = plan_of(".c", author=Locator("css", "b"), text=Locator("css", "p"))
    assert run(html, {"author": "string?", "text": "string"}, plan).records == [
        {"author": None, "text": "Parent"},
        {"author": "ana", "text": "Reply"},
    ]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<li><p><b>1</b></p></li><li><b>2</b></li>", ["1", "2"]),
        ("<li><b>1</b><b>2</b></li><li></li><li><b>3</b></li>", ["1", "3"]),
        ("<li><p><b>1</b></p></li><p><i><b>2</b></i></p><li></li>", ["1"]),
        ("<li>" + "<span>" * 8 + "<b>1</b></li><li><b>2</b></li>", ["1", "2"]),
    ],
)
def test_as_many_matches_as_records_still_go_each_to_its_own(html, expected):
    assert column(html, "string", "li", Locator("css", "b")) == expected


def test_a_leading_combinator_anchors_the_selector_to_the_record():
    html = "<li><div><span>deep</span></div><span>own</span></li>"
    assert column(html, "string", "li", Locator("css", "> span")) == ["own"]


def test_fallbacks_fill_only_the_gaps():
    html = "<li><b>$1</b><i>$9</i></li><li><b>Call us</b><i>$2</i></li><li><i>$3</i></li>"
    assert column(html, "number", "li", (Locator("css", "b"), Locator("css", "i"))) == [1, 2, 3]


def test_a_run_ends_at_the_next_start():
    html = "<h3>A</h3><h3>B</h3><script></script><p>About B</p>"
    plan = plan_of(RecordLocator("run", "h3", 2), name=Locator("css", "h3"), about=Locator("css", "p"))
    assert [record["about"] for record in run(html, {"name": "string", "about": "string?"}, plan).records] == [
        None,
        "About B",
    ]


@pytest.mark.parametrize(
    "markup",
    [
        "<dl><dt>Team</dt><dd>Ops</dd><dt>Place</dt><dd>Lyon</dd></dl>",
        "<b>Place:</b> Lyon <b>Team:</b> Ops",
        "<b>Place</b>: <a href=/l>Lyon</a><br>Team: Ops",
        "Team: Ops<br>PLACE : Lyon<br>Pay: 3",
        "<table><tr><th>Place</th><td>Lyon</td></tr></table>",
        "<div><div><span>Place</span></div><div>Lyon</div></div>",
    ],
)
def test_the_value_after_a_label(markup):
    assert column(f"<section>{markup}</section>", "string", "section", Locator("label", "place")) == ["Lyon"]


@pytest.mark.parametrize(
    "markup",
    [
        "<dl><dt>Place</dt><dd></dd><dt>Team</dt><dd>Ops</dd></dl>",
        "<b>Place:</b><br><b>Team:</b> Ops",
        "<p>Place:</p><p>Team: Ops</p>",
    ],
)
def test_a_label_with_no_value_does_not_take_the_next(markup):
    assert column(f"<section>{markup}</section>", "string", "section", Locator("label", "place")) == []


def test_columns_follow_their_headers_through_spans():
    html = """<table><tr><th rowspan=2>Pair</th><th colspan=2>Rate</th></tr><tr><th>Buy</th><th>Sell</th></tr>
        <tr><td>EUR</td><td>1</td><td rowspan=2>2</td></tr><tr><td colspan=2>GBP</td></tr></table>"""
    assert column(html, "number", "tr", Locator("column", "Rate Sell")) == [2, 2]


def test_a_huge_colspan_is_cut_short():
    html = "<table><tr><td>1</td><td colspan=999999999 rowspan=999999999>2</td></tr></table>"
    assert column(html, "integer", "tr", Locator("column", "#1")) == [2]


def test_a_heading_dates_the_records_below_it():
    html = "<p>early</p><h2>3 May 2026</h2><p>a</p><p>b</p><h2>4 May 2026</h2><p>c</p>"
    assert column(html, "date", "p", Locator("heading", "h2")) == ["2026-05-03", "2026-05-03", "2026-05-04"]


@pytest.mark.parametrize(
    ("text", "part", "expected"),
    [
        ("By Ana • 3 May", "after:By >> before:•", "Ana"),
        ("Ana | Lyon | Ops", "piece:1:|", "Lyon"),
        ("Lamp (white) - $4", "before: - ", "Lamp (white)"),
        ("12. Dune", "without-rank:", "Dune"),
        ("Soup no. 3 ..... 4,50 €", "without-price:", "Soup no. 3"),
        ("Soup no. 3", "without-price:", "Soup no. 3"),
        ("4.5 out of 5 stars", "counting:star", "4.5"),
        ("3 points, 12 comments", "counting:comment", "12"),
    ],
)
def test_parts(text, part, expected):
    assert column(f"<p>{text}</p>", "string", "p", Locator("self", part=part)) == [expected]


@pytest.mark.parametrize(
    "markup",
    [
        '<img src="/s.jpg" srcset="/s.jpg 1x, /real.jpg 2x">',
        '<img src="/blank.gif" data-src="/real.jpg">',
        '<picture><source srcset="/real.jpg"><img src="data:,"></picture>',
        '<img src="data:,"> <noscript><img src="/real.jpg"></noscript>',
        "<div style=\"background-image: url('/real.jpg')\"></div>",
    ],
)
def test_the_real_source_of_a_picture(markup):
    found = column(f"<li>{markup}</li>", "uri", "li", Locator("css", "img, div", "image"))
    assert found == ["https://site.example/real.jpg"]


def test_a_constant_alone_makes_no_record():
    sold = (Locator("css", "b"), Locator("self", accessor="constant:false"))
    plan = plan_of("li", name=Locator("css", "h2"), sold_out=sold)
    found = run("<li><h2>A</h2></li><li></li>", {"name": "string", "sold_out": "boolean"}, plan)
    assert (found.records, found.dropped) == ([{"name": "A", "sold_out": False}], 1)


def test_a_traced_price_points_at_its_own_element():
    page = Page("<li><s>$30.00</s><b>$24<sup>95</sup></b></li>")
    plan = plan_of("li", price=Locator("self", accessor="price"))
    traced = apply(plan, page, parse_schema([{"price": "number"}]), context_for(page), trace=True)
    assert xpath_of(page, traced.origins[0]["price"].node) == "/html/body/li/b"


@pytest.mark.parametrize(
    ("markup", "price", "old_price"),
    [("<del>$20</del> $15", 15, 20), ("$24<sup>1</sup>", 24, 24), ("$24<sup>95</sup>", 24.95, 24.95)],
)
def test_pinned_prices(markup, price, old_price):
    pinned = {"type": "number", "x-bxc-selector": "p"}
    schema = {"type": "object", "properties": {"price": pinned, "old_price": pinned}}
    assert extract_with_schema(f"<p>{markup}</p>", schema).data == {"price": price, "old_price": old_price}


def test_a_base_that_was_pushed_into_the_body_still_counts():
    assert Page('<img src="/x"><base href="/z/">', "https://site.example/a").base_url == "https://site.example/z/"


def test_a_bad_selector_is_refused_by_name():
    with pytest.raises(PagefactsError, match="'li >>' is not a valid CSS selector"):
        column("<li>a</li>", "string", "li >>", Locator("self"))


@pytest.mark.parametrize(
    "name", ["md:w-1/3", "2xl", "-", "-4", 'a"b', "a,b", "x)", "w-[1.5rem]", "é", "⚙", "µ", "😀", "a\\", "a\x01b"]
)
def test_page_text_in_a_selector_stays_text(name):
    page = Page("<p>other</p><p>wanted</p>")
    wanted = page.body.css("p")[1]
    wanted.attrs["class"] = name
    page.body.attrs["class"] = f"x{name}"
    under = f".{identifier(f'x{name}')} p + p"
    for selector in (under, f".{identifier(name)}", f"[class={quoted(name)}]", f"body .{identifier(name)}:last-child"):
        assert [node.text() for node in page.body.css(selector)] == ["wanted"]


@pytest.mark.parametrize(("weakest", "overall"), [(0.4, 0.7), (1.0, 1.0)])
def test_many_sure_columns_do_not_hide_a_doubtful_one(weakest, overall):
    names = [f"field_{number}" for number in range(10)]
    fields = {name: FieldPlan((Locator("css", "b"),), weakest if name == names[0] else 1.0) for name in names}
    plan = Plan(RecordLocator("css", "p"), fields, 1.0)
    assert run("<p><b>Auk</b></p>", dict.fromkeys(names, "string"), plan).confidence == pytest.approx(overall)


def test_a_run_ends_at_a_heading_that_outranks_its_own():
    html = "<h3>Auk</h3><p>Sold</p><h2>Ashore</h2><p>Closed</p><h3>Tern</h3><h2>Afloat</h2><p>Open</p>"
    assert column(html, "string?", RecordLocator("run", "h3", 4), Locator("css", "p")) == ["Sold"]
