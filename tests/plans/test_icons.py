import pytest

from tests.support.values import pinned, planned

ANSWERS = {
    '<img src="/i/a.svg" alt="Yes">': True,
    '<img src="/i/a.svg" alt="Нет">': False,
    '<img src="/i/icon-tick.svg?v=2" alt="">': True,
    '<i class="fa fa-check"></i>': True,
    '<i class="bi bi-x-circle no-wrap"></i>': False,
    '<span class="icon icon--not-included"></span>': False,
    '<svg><use href="/sprite.svg#cross"></use></svg>': False,
    "<svg><title>Not included</title></svg>": False,
    '<span class="material-icons">done</span>': True,
    '<span class="sr-only">No</span><svg></svg>': False,
    '<input type="checkbox" checked disabled>': True,
    '<i class="fa fa-times"></i> Showers': False,
    '<i class="fa fa-check"></i> No showers': False,
    "✔️": True,
    "✗ Showers": False,
    "Yes, 2 of them": True,
    '<i class="fa fa-shower"></i>': None,
    '<i class="no-wrap space-x-2"></i>': None,
    "—": None,
}
FULL, EMPTY, HALF = (f'<i class="fa fa-star{ending}"></i>' for ending in ("", "-o", "-half-o"))
STARS = {
    '<p class="stars-4-5"></p>': 4.5,
    '<p class="star-rating Three"></p>': 3,
    '<p style="--rating: 3.7"></p>': 3.7,
    f"<p>{FULL * 3}{HALF}{EMPTY}</p>": 3.5,
    f"<p><span>{FULL * 5}</span></p>": 5,
    "<p>" + '<b class="star on"><!-- lit --></b>' * 2 + '<b class="star"></b>' * 3 + "</p>": 2,
    "<p>" + '<i class="fas fa-star"></i>' * 4 + '<i class="far fa-star"></i></p>': 4,
    "<p>" + '<img src="star-full.png">' * 4 + '<img src="star-empty.png"></p>': 4,
    '<p class="stars">' + '<b class="star filled">★</b>' * 3 + '<b class="star">★</b>' * 2 + "</p>": 3,
    "<p>★★★★☆ (12)</p>": 4,
    "<p>●●●○○</p>": 3,
    "<p>● New</p>": None,
    "<p>" + '<b class="on">★</b>' * 2 + '<b class="off">★</b>' * 3 + "</p>": 2,
    '<p class="rating">' + '<svg class="text-amber-400"></svg>' * 4 + '<svg class="text-gray-300"></svg></p>': 4,
    "<p>" + '<img src="/i/star.png">' * 5 + "</p>": 5,
    "<p>" + '<b class="star"></b>' * 5 + "</p>": None,
    '<p>★★★★★<b style="width: 60%">★★★★★</b></p>': None,
    f"<p>{FULL} 4.5</p>": None,
}


@pytest.mark.parametrize(("markup", "expected"), ANSWERS.items())
def test_ticks_and_crosses(markup, expected):
    assert pinned(markup, "showers", type="boolean") is expected


def test_a_mark_beside_words_of_stock_does_not_turn_them_round():
    assert [pinned(text, "sold_out", type="boolean") for text in ("✗ Sold out", "✓ In stock")] == [True, False]


@pytest.mark.parametrize(
    "markup",
    [
        '<li><i class="fa fa-check"></i> Wifi</li><li><i class="fa fa-times"></i> Parking</li>',
        '<li>Wifi <i class="fa fa-check"></i></li><li>Parking <i class="fa fa-times"></i></li>',
        '<li class="available">Wifi</li><li class="unavailable">Parking</li>',
        "<li>✓ Wifi</li><li>✗ Parking</li>",
        '<dl><dt>Wifi<dd><i class="icon-check"></i><dt>Parking<dd><i class="icon-cross"></i></dl>',
        "<dl><dt>Wifi<dd>Free<dt>Parking<dd>Not on site</dl>",
    ],
)
def test_a_list_of_features_may_deny_what_it_names(markup):
    said = [planned(markup, name, "boolean", "css", "li, dt", "text", f"says:{name}") for name in ("wifi", "parking")]
    assert said == [True, False]


def test_stars_in_a_picture_s_name():
    assert planned('<img src="/i/stars-4.5.svg?v=2">', "rating", "number", "css", "img", "stars") == 4.5


def test_a_label_finds_an_icon_and_lends_its_unit():
    markup = '<dl><dt>Pets</dt><dd><i class="icon-cross"></i></dd><dt>Weight (g)</dt><dd>368</dd></dl>'
    assert planned(markup, "pets", "boolean", "label", "pets") is False
    assert planned(markup, "weight_kg", "number", "label", "weight (g)") == 0.368


@pytest.mark.parametrize(("markup", "expected"), STARS.items())
def test_stars(markup, expected):
    assert planned(markup, "rating", "number", "css", "p", "stars") == expected


@pytest.mark.parametrize(("accessor", "expected"), [("bar:5", 4.5), ("bar:10", 9), ("bar:100", 90)])
def test_a_bar_on_any_scale(accessor, expected):
    markup = '<div style="width:100%"><!-- bar --><div style="width: 90%"></div></div><p style="width: 5%">'
    assert planned(markup, "rating", "number", "css", "div", accessor) == expected


@pytest.mark.parametrize("markup", ['<b style="width: 80%"></b>', FULL * 4 + EMPTY, "4 out of 5"])
def test_a_pinned_rating_may_be_drawn(markup):
    assert pinned(markup, "rating", type="number") == 4


@pytest.mark.parametrize(
    "box", ["☐", '<i class="material-icons">check_box_outline_blank</i>', '<i class="mdi-checkbox-blank"></i>']
)
def test_an_empty_box_is_a_no(box):
    assert pinned(box, "wifi", type="boolean") is False
