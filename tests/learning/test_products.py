"""Product pages with no structured data."""

import pytest

from tests.support.detail import next_page, page, record

CARDS = "".join(
    f'<li class="tile"><a href="/p/{n}"><img src="/i/{n}.jpg"></a>'
    f'<h3>Shade {n}</h3><span class="price">${n}.00</span></li>'
    for n in range(5, 9)
)


def shop(box):
    return page(f'<div class="product"><h1>Arc lamp</h1>{box}</div><section><h2>More</h2><ul>{CARDS}</ul></section>')


@pytest.mark.parametrize(
    "box",
    [
        '<p class="price"><del>$120.00</del> <ins>$89.50</ins></p>',
        '<span class="price-old">$120.00</span> <span class="price-new">$89.50</span>',
        "<p>Was $120.00, now $89.50</p>",
        '<p class="price"><span>$89<sup>50</sup></span> <s>$120.00</s></p><p>Free shipping over $50</p>',
        '<div><b class="x1">$89.50</b><i style="text-decoration: line-through">$120</i></div><p>You save $30.50</p>',
    ],
)
def test_the_current_price_and_the_former(box):
    assert record(shop(box), {"price": "number", "original_price": "number?"}) == {"price": 89.5, "original_price": 120}


@pytest.mark.parametrize(
    "box",
    [
        '<span class="regular-price">$89.50</span> plus tax',
        '<div><span class="a1">$120.00</span> <span class="b2">$89.50</span></div><button>Add to cart</button>',
    ],
)
def test_a_regular_price_counts_unless_a_lower_one_stands_beside_it(box):
    assert record(shop(box), {"price": "number"}) == {"price": 89.5}


def test_a_product_with_no_price_does_not_borrow_a_neighbours():
    assert record(shop("<p>Sold out</p>"), {"price": "number?", "in_stock": "bool"}) == {
        "price": None,
        "in_stock": False,
    }


@pytest.mark.parametrize("count", [1, 2, 3, 5])
@pytest.mark.parametrize("kind", ["number", "number?"])
def test_nor_that_of_a_few_bare_teasers(count, kind):
    teasers = "".join(
        f'<div><a href="/p/{n}">Wool rug</a><span class="price">$7{n}.00</span></div>' for n in range(count)
    )
    html = page(f'<div class="product"><h1>Arc lamp</h1><p>Currently unavailable</p></div><div>{teasers}</div>')
    assert record(html, {"name": "string", "price": kind}) == {"name": "Arc lamp", "price": None}


def test_a_plan_follows_the_price_into_a_sale_and_never_to_a_neighbour():
    plain = shop('<p class="price"><span>$120.00</span></p>')
    sale = shop('<p class="price"><del><span>$120.00</span></del><ins><span>$89.50</span></ins></p>')
    assert next_page(plain, sale, {"price": "number"}) == {"price": 89.5}
    assert next_page(sale, plain, {"price": "number"}) == {"price": 120}
    assert next_page(plain, shop("<p>Sold out</p>"), {"price": "number"}) == {"price": None}


def test_a_plan_follows_stock_whose_class_changes_with_it():
    first, second = shop('<p class="in-stock">In stock</p>'), shop('<p class="out-of-stock">Out of stock</p>')
    assert next_page(first, second, {"in_stock": "bool"}) == {"in_stock": False}


@pytest.mark.parametrize(
    "box",
    [
        "<p>Item no. AL-204</p>",
        "<p>Réf. : AL-204</p>",
        "<p><span>Art.-Nr.</span> <span>AL-204</span></p>",
        '<p>SKU: <span class="sku">AL-204</span></p>',
        '<form data-sku="AL-204"><button>Buy</button></form>',
        '<script>track({"sku": "AL-204"})</script>',
    ],
)
def test_sku(box):
    assert record(shop(box), {"sku": "string"}) == {"sku": "AL-204"}


def test_the_rest_of_a_product():
    html = shop("""<img class="brand-logo" src="/i/logo.png" alt="Tern"><a class="brand" href="/b/tern">Tern</a>
        <div class="gallery"><img src="/i/arc.jpg" alt="Arc lamp"><img src="/i/arc-2.jpg" alt="Side view"></div>
        <p><span aria-label="Rated 4.6 out of 5" class="rating"></span> <a href="#reviews">(2,431 reviews)</a></p>
        <p class="price">89,50 €</p><button>Add to cart</button>
        <h2>Description</h2><p>A steel arc over a marble foot, tall enough to light a table from the corner.</p>
        <h2>Features</h2><ul><li>Dimmer</li><li>Cloth cable</li></ul>""")
    schema = {"product_name": "string", "brand": "string", "image_url": "uri", "images": ["uri"], "rating": "number"}
    schema |= {
        "review_count": "int",
        "currency": "string",
        "sold_out": "bool",
        "description": "string",
        "features": ["string"],
    }
    assert record(html, schema) == {
        "product_name": "Arc lamp",
        "brand": "Tern",
        "image_url": "https://site.example/i/arc.jpg",
        "images": ["https://site.example/i/arc.jpg", "https://site.example/i/arc-2.jpg"],
        "rating": 4.6,
        "review_count": 2431,
        "currency": "EUR",
        "sold_out": False,
        "description": "A steel arc over a marble foot, tall enough to light a table from the corner.",
        "features": ["Dimmer", "Cloth cable"],
    }


def test_an_array_of_objects_is_found_under_its_heading_and_nowhere_else():
    rows = "".join(
        f'<div class="r"><h3>Is it {word}?</h3><p>Yes, the lamp is very {word} indeed.</p></div>'
        for word in ("tall", "bright", "heavy")
    )
    schema = {"name": "string", "faqs": [{"question": "string", "answer": "string"}]}
    found = record(shop(f"<h2>Frequently asked questions</h2><div>{rows}</div>"), schema)["faqs"]
    assert [each["question"] for each in found] == ["Is it tall?", "Is it bright?", "Is it heavy?"]
    assert record(shop(""), schema)["faqs"] is None


def test_an_array_of_objects_from_a_table():
    html = shop("""<table class="variants"><tr><th>Size</th><th>Price</th></tr><tr><td>Small</td><td>$80</td></tr>
        <tr><td>Medium</td><td>$90</td></tr><tr><td>Large</td><td>$99</td></tr></table>""")
    found = record(html, {"name": "string", "variants": [{"size": "string", "price": "number"}]})
    assert [tuple(variant.values()) for variant in found["variants"]] == [("Small", 80), ("Medium", 90), ("Large", 99)]


@pytest.mark.parametrize(
    "label",
    [
        "Nr katalogowy:",
        "Cod. art.:",
        "Our Ref:",
        "Style ID",
        "Bestell-Nr.:",
        "Stok Kodu:",
        "Κωδικός προϊόντος:",
        "商品编号：",
    ],
)
def test_a_label_made_of_a_code_word_and_a_product_word_names_the_sku(label):
    assert record(shop(f"<p>{label} 55120</p>"), {"sku": "string"}) == {"sku": "55120"}


@pytest.mark.parametrize("line", ["Promo code: 55120", "Postal code: 55120", "Phone no: 55120", "55120"])
def test_other_codes_are_no_sku(line):
    assert record(shop(f"<p>{line}</p>"), {"sku": "string"}) == {"sku": None}


def test_a_code_with_no_label_is_the_sku_after_a_hash_or_where_the_address_has_it():
    def linked(code):
        return page(f"<h1>Arc lamp</h1><p>{code}</p>", f'<link rel="canonical" href="/arc-lamp-{code.lower()}">')

    assert record(shop("<span>#A10442</span>"), {"sku": "string"}) == {"sku": "A10442"}
    assert next_page(linked("AL-2041"), linked("AL-3077"), {"sku": "string"}) == {"sku": "AL-3077"}


def test_the_code_in_a_products_address_is_its_sku_until_the_page_labels_one():
    head = '<link rel="canonical" href="https://site.example/p/7712034"><meta property="og:type" content="product">'
    assert record(page("<h1>Arc lamp</h1>", head), {"sku": "string"}) == {"sku": "7712034"}
    assert record(page("<h1>Arc lamp</h1><p>SKU: AL-204</p>", head), {"sku": "string"}) == {"sku": "AL-204"}
    assert record(page("<h1>On lamps</h1>", head.replace("product", "article")), {"sku": "string"}) == {"sku": None}


@pytest.mark.parametrize(
    "box",
    [
        "<div>$24.99 – $39.99</div>",
        "<p>De: R$ 39,99</p><p>Por: R$ 24,99</p><p>ou 2x de R$ 12,50 sem juros</p>",
    ],
)
def test_a_price_in_a_range_or_above_its_instalments(box):
    assert record(page(f"<h1>Arc lamp</h1>{box}"), {"price": "number"}) == {"price": 24.99}


@pytest.mark.parametrize("line", ["Item no: 55120", "Doors open 19:30", "Gift wrap: yes", "Dimmable: no"])
def test_another_labels_figure_or_yes_says_nothing_of_stock(line):
    schema = {"in_stock": "bool", "sold_out": "bool"}
    assert record(shop(f"<p>{line}</p>"), schema) == dict.fromkeys(schema)


@pytest.mark.parametrize(
    ("line", "in_stock"), [("In stock: 0", False), ("Stock: 12", True), ("Status: sold out", False)]
)
def test_stock_after_a_label(line, in_stock):
    assert record(shop(f"<p>{line}</p>"), {"in_stock": "bool"}) == {"in_stock": in_stock}
