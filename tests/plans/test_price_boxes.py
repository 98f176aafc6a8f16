import pytest

from pagefacts.page import Page
from pagefacts.plans.accessors.prices import PriceBoxes, current_price, former_price
from tests.support.values import planned


@pytest.mark.parametrize(
    ("markup", "current", "former"),
    [
        ("<span>$19.99</span>", "$19.99", None),
        ("<del>$30.00</del><ins>$20.00</ins>", "$20.00", "$30.00"),
        ("<b>$20.00</b> <s>$30.00</s>", "$20.00", "$30.00"),
        ("<s>$30.00</s>", None, None),
        ('<span class="old-price">49,00 €</span><span>39,00 €</span>', "39,00 €", "49,00 €"),
        ('<span style="text-decoration: line-through">£9</span><span>£7</span>', "£7", "£9"),
        ("<span>$30</span><span>$20</span>", "$20", "$30"),
        ("Was $30 Now $20 Save $10", "$20", "$30"),
        ("<p>You save $118.99</p><p>$151.00</p>", "$151.00", None),
        ("$10 – $25", "$10 – $25", None),
        ("10–25 €", "10–25 €", None),
        ("$20 -30%", "$20", None),
        ("<del>€260.00</del> <b>210.00</b>", "210.00", "€260.00"),
        ("From $1,099 or $91.58/mo.", "$1,099", None),
        ('<span>$40</span><span class="member-price">$32</span>', "$40", None),
        ("<span>3,49 €</span><small>1,75 €/kg</small>", "3,49 €", None),
        ('<span hidden>$0.00</span><span class="price-item--regular">$15.99</span>', "$15.99", None),
        ('$24<sup>95</sup><span class="sr-only">Was $99</span>', "$24.95", None),
        ("<b>152,49 €</b><p>zzgl. 7,49 € Versand</p>", "152,49 €", None),
        ("<p>€189</p><p>€3 city levy</p>", "€189", None),
        ("<p>$20</p><p>Was $30</p><p>Members pay $18</p>", "$20", "$30"),
        ("<s>39€99</s> <b>29€<sup>99</sup></b>", "29€99", "39€99"),
        ("6 Ft power strip", None, None),
        ("4 990 Ft", "4 990 Ft", None),
    ],
)
def test_current_and_former_price(markup, current, former):
    box = Page(f"<div id=box>{markup}</div>").body.css_first("#box")
    assert (current_price(box), former_price(box)) == (current, former)


def test_boxes_that_are_read_once_keep_their_own_prices():
    first, second = Page("<p><s>$30</s> $20</p><p><s>$9</s> $7</p>").body.css("p")
    boxes = PriceBoxes()
    read = [boxes.current(first), boxes.current(second), boxes.former(first), boxes.former(second)]
    assert read == ["$20", "$7", "$30", "$9"]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<b>-£22.50</b>", {"price": -22.5}),
        ("£120.00 (includes £20.00 VAT)", {"price": 120}),
        ("− € 3,00", {"price": -3}),
        ("<b>-£5.00</b> <b>£20.00</b>", {"price": 20}),
        ("$(22.50)", {"price": -22.5}),
        ("Up to $90,000 a year", {"salary_min": None, "salary_max": 90000}),
        ("$50k+", {"salary_min": 50000, "salary_max": None}),
        ('$24<sup><a href="#n">12</a></sup>', {"price": 24}),
        ("<p><b>€200</b> without tax<p><b>€242</b> with tax", {"price": 242, "net_price": 200, "price_inc_vat": 242}),
        (
            '<b class="price-excluding-tax">£10</b><b class="price-including-tax">£12</b>',
            {"price": 12, "net_price": 10},
        ),
        ("<b>£10.00</b> + VAT", {"price": 10, "net_price": 10, "price_inc_vat": None}),
        ("<s>30,00 €</s> <b>20,00 €</b> inkl. MwSt.", {"price": 20, "net_price": None}),
    ],
)
def test_a_box_keeps_what_the_field_needs_to_choose(markup, expected):
    assert {
        name: planned(f"<div>{markup}</div>", name, "number", "css", "div", "price") for name in expected
    } == expected


def test_the_price_with_tax_may_stand_in_the_next_box():
    markup = "<div><p class=price>£10.00 ex VAT<p>£12.00 inc VAT</div>"
    assert [planned(markup, name, "number", "css", ".price", "price") for name in ("price", "net_price")] == [12, 10]


@pytest.mark.parametrize(
    ("text", "place", "expected"),
    [
        ("Up to £45,000, and 25 days off", 0, {"salary_min": None, "salary_max": 45000}),
        ("Up to £45,000, and 25 days off", 1, {"salary_min": None, "days_off": 25}),
        ("$120k+ and equity", 0, {"salary_min": 120000, "salary_max": None}),
        ("月給4万円～5万円", 0, {"salary_min": 40000, "salary_max": 50000}),
        ("£100.00 ex VAT (£120.00 inc VAT)", 0, {"price": 120}),
        ("Refund of -£5.00 on 2 items", 0, {"price": -5}),
    ],
)
def test_a_quantity_cut_from_a_line_keeps_what_qualifies_it(text, place, expected):
    locator = "css", "p", "text", f"span:quantity:{place}"
    assert {name: planned(f"<p>{text}", name, "number", *locator) for name in expected} == expected
