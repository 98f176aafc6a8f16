import pytest

from pagefacts.page import Page
from pagefacts.page.pager import next_page_url
from pagefacts.page.pager_buttons import next_control

SITE = "https://shop.example"


def numbers(*labels, href="/lamps?page={}"):
    return " ".join(f'<a href="{href.format(label)}">{label}</a>' for label in labels)


@pytest.mark.parametrize(
    ("here", "markup", "onward"),
    [
        ("/lamps", '<head><link rel="next" href="?page=2"></head>', "/lamps?page=2"),
        ("/lamps", '<a rel="nofollow NEXT" href="/b#list">More lamps</a>', "/b"),
        ("/lamps", '<head><base href="/shop/"></head><a href="page-2.html">Next »</a>', "/shop/page-2.html"),
        ("/lamps", '<a href="/b">Page suivante</a>', "/b"),
        ("/lamps", '<a href="/b">Next\n   <span>page</span></a>', "/b"),
        ("/lamps", '<a href="/brands/next">Next</a><div class="pager"><a href="/b">Next</a></div>', "/b"),
        ("/lamps", '<a aria-label="Next page" href="?p=2"><svg></svg></a>', "/lamps?p=2"),
        ("/lamps", '<a href="/about">More</a><a href="?after=9f">Load more</a>', "/lamps?after=9f"),
        ("/lamps", '<p class="paging"><a href="/last">»</a><a href="/b">›</a></p>', "/b"),
        ("/lamps", '<a href="/b">\u3000次へ »</a>', "/b"),
        ("/lamps", '<a href="/b">» WEITER</a>', "/b"),
        ("/lamps", '<a href="/a"><object>' * 200 + '<a href="/b">Next</a>', "/b"),
        ("/lamps", '<li class="prev"><a href="?p=9"></a><li class="Next"><a href="?p=2"></a>', "/lamps?p=2"),
        ("/lamps", numbers(2, 3), "/lamps?page=2"),
        ("/lamps?page=2", numbers(1, 3, 4), "/lamps?page=3"),
        ("/lamps/page/2/", numbers(1, 3, href="/lamps/page/{}/"), "/lamps/page/3/"),
        ("/x", f'<p class="pagination">{numbers(1)} <b>2</b> {numbers(3, 9)} <a href="/last">»</a>', "/lamps?page=3"),
        ("/x", f'<ul class="pager"><li class="active">{numbers(4)}<li>{numbers(5)}</ul>', "/lamps?page=5"),
        ("/x", '<p class="pager"><a class="inactive" href="/a">1</a> <b>2</b> <a href="/c">3</a>', "/c"),
        ("/lamps", '<a href="/b">След.</a>', "/b"),
        ("/lamps", '<p class="pager"><a href="/b"><img alt="Siguiente" src="r.gif"></a>', "/b"),
        ("/lamps", '<a href="?start=24">Show 24 more lamps</a>', "/lamps?start=24"),
        ("/lamps", f"<p>Pages: <b>1</b> | {numbers(2, 3, href='/lamps?n={}')}", "/lamps?n=2"),
        ("/lamps?n=3", f"<p>{numbers(1, 2, href='?n={}')} 3 {numbers(4, href='?n={}')}", "/lamps?n=4"),
        ("/lamps?q=a&page=3", '<a href="?q=b&page=4">b</a><a href="?page=4&q=a">31 to 40</a>', "/lamps?page=4&q=a"),
        ("/lamps/all", '<p class="pager"><a class="pager_next" href="/lamps?pagina=2">ouder</a>', "/lamps?pagina=2"),
        ("/lamps?start=20", '<li class="next"><a href="?start=40">Tālāk</a>', "/lamps?start=40"),
        ("/lamps", '<a href="?page=1"></a><a href="?page=2"><i class="fa-angle-right"></i></a>', "/lamps?page=2"),
        ("/page/3", '<a href="/page/4">« Aeltere</a><p class="next"><a href="/page/2">Neuere »</a>', "/page/4"),
    ],
)
def test_the_next_page_is_found(here, markup, onward):
    assert next_page_url(Page(markup, SITE + here)) == SITE + onward


@pytest.mark.parametrize(
    "markup",
    [
        f'<p class="pagination">{numbers(1, 2)} <span aria-current="page">3</span></p>',
        f'<p class="pagination">{numbers(1, 2)} <b>3</b> <a href="/lamps?page=4" class="disabled">Next</a></p>',
        f'<p class="pagination">{numbers(1, 2)} <b>3</b> <a href="/lamps?page=1">»</a></p>',
        '<a href="/lamps?page=3" rel="next">Next</a>',
        '<a href="#">Next</a><a href="javascript:go(2)">Next</a><a href="http://[">Next</a>',
        '<a class="carousel-next" href="/slide/2">Next</a><a aria-label="Next month" href="?m=5">Next</a>',
        '<a rel="next" href="/post/8">How we came to make our first lamp out of brass</a>',
        '<a href="/next-day">Next day delivery</a><a href="/about">More</a>',
        numbers(3, 4, 5, href="/sizes/{}"),
        numbers(3, 4, href="/thread/7?page={}"),
        '<p class="pager"><span class="prev_next"><a rel="prev" href="/lamps"><img alt="Previous"></a></span>',
        '<p class="pagination"><a href="/brands">More about our brands</a>',
        '<p class="pager"><a class="next" href="/lamps?page=2">Uudemmat</a>',
        '<a href="/desks?page=4">Desks <i class="arrow-right"></i></a>',
        "<table><tr><td>1<td><a href='?day=2'>2</a>" + "".join(f"<td>{day}" for day in range(3, 31)),
        f"<p>Size <b>38</b> {numbers(39, 40, href='/lamps?size={}')}",
    ],
)
def test_other_links_are_no_next_page(markup):
    assert next_page_url(Page(markup, f"{SITE}/lamps?page=3")) is None


def test_a_relative_link_needs_the_pages_url():
    assert next_page_url(Page('<a rel="next" href="/b">Next</a>')) is None


def test_a_count_from_0_is_not_taken_for_one_from_1():
    markup = '<a href="?page=1">11 to 20</a><a href="?page=2">21 to 30</a>'
    assert next_page_url(Page(markup, f"{SITE}/lamps")) is None


@pytest.mark.parametrize(
    "markup",
    [
        '<button id="it">Load more</button>',
        '<button>Show more</button><div class="load-more"><button id="it">Mehr laden</button></div>',
        '<form><button id="it" type="button">Afficher plus de produits</button></form>',
        '<a id="it" href="#">もっと見る</a><aside><button>Show more</button></aside>',
        '<p class="pager"><button>1</button><button class="active">2</button><button id="it">3</button>',
        '<nav aria-label="Pagination"><button>‹</button><button id="it" aria-label="Go to next page"></button></nav>',
        '<ul class="pager"><li><a id="it" href="javascript:go(2)">›</a><li><a href="javascript:go(9)">»</a></ul>',
    ],
)
def test_the_control_that_brings_more_is_found(markup):
    assert next_control(Page(markup)).id == "it"


@pytest.mark.parametrize(
    "markup",
    [
        "<form><button>Load more</button></form>",
        '<button form="order">Next</button>',
        "<button disabled>Load more</button>",
        '<ul class="pager"><li class="disabled"><a href="#">Next</a></ul>',
        '<div class="filters"><button>Show more</button></div><button aria-expanded="false">Show more</button>',
        "<article><button>See more</button></article>" * 3,
        '<button class="carousel-next">Next</button><button>More info</button><button>Add to basket</button>',
        "<section><label>Your age <input></label><p><button>Next</button></p></section>",
    ],
)
def test_other_controls_are_left_alone(markup):
    assert next_control(Page(markup)) is None
