from pagefacts import extract_with_schema
from pagefacts.page import Page
from pagefacts.page.excerpt import excerpt_of

SCHEMA = [{"title": "string", "price": "number", "url": "uri"}]
URL = "https://shop.example/"


def card(number, price=None):
    price = price or f"${10 + number % 80}.50"
    return f'<li class="card"><h2><a href="/p/{number}">Lamp {number}</a></h2><span class="price">{price}</span></li>'


def shop(*lists):
    lists = "".join(f"<section><ul>{''.join(cards)}</ul></section>" for cards in lists)
    return f"<!doctype html><title>Lamps</title><main>{lists}<p id=after>That is all.</p></main>"


def test_a_page_with_no_long_list_has_no_excerpt():
    assert excerpt_of(Page(shop(map(card, range(500))))) is None


def test_an_excerpt_keeps_the_start_of_a_list_its_odd_records_and_what_follows():
    cards = [card(number, "<del>$9</del> $7" if number == 9_000 else None) for number in range(10_000)]
    excerpt = excerpt_of(Page(shop(cards)))
    kept = [node.html for node in excerpt.root.css("li")]
    assert len(kept) < 3_000
    assert kept[:1_000] == cards[:1_000]
    assert cards[9_000] in kept
    assert excerpt.root.css_first("main > #after").text() == "That is all."


def test_many_short_lists_are_cut_as_one():
    lists = (map(card, range(start, start + 100)) for start in range(0, 10_000, 100))
    assert len(excerpt_of(Page(shop(*lists))).root.css("li")) < 3_000


def test_text_attributes_and_scripts_stay_as_they_were():
    odd = (
        """<div title='"a" &amp;amp; <b>'>&lt;i&gt; &amp;lt;<br><script>if (a<b) c("&amp;")</script><!-- d --></div>"""
    )
    page = Page(shop([odd, *map(card, range(4_000))]))
    assert excerpt_of(page).root.css_first("div").html == page.root.css_first("div").html


def test_a_huge_list_is_read_whole():
    cards = [card(number, "<del>$9.00</del> $7.00" if number == 12_000 else None) for number in range(13_000)]
    result = extract_with_schema(shop(cards), SCHEMA, url=URL)
    assert [record["title"] for record in result.data] == [f"Lamp {number}" for number in range(13_000)]
    assert result.data[12_000] == {"title": "Lamp 12000", "price": 7, "url": f"{URL}p/12000"}


def test_an_example_from_beyond_the_excerpt_still_teaches(monkeypatch):
    monkeypatch.setattr("pagefacts.records.job._MOST_TAGS_LEARNED", 0)
    monkeypatch.setattr("pagefacts.page.excerpt._MOST_WITHIN_A_KIND", 0)
    result = extract_with_schema(shop(map(card, range(300))), [{"x": "string"}], examples=[{"x": "Lamp 290"}])
    assert (result.issues, result.data[0], len(result.data)) == ([], {"x": "Lamp 0"}, 300)
