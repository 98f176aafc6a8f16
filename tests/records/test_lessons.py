"""What an example teaches lasts."""

import pytest

from pagefacts import extract_with_schema
from tests.support.ships import FIRST, SCHEMA, SECOND, column, fleet
from tests.support.shop import Model, card, document, extract, messages, page, products, redesigned


@pytest.fixture
def taught(cache):
    for example in ({"zq": "Leith"}, {"xv": "Malta"}):
        extract(fleet(FIRST), cache, SCHEMA, examples=[example])
    return cache


def fields(cache):
    return [lesson["field"] for lesson in cache.lessons("shop.example")["lessons"]]


def test_lessons_add_up_and_the_next_page_is_a_hit(taught):
    result = extract(fleet(SECOND), taught, SCHEMA)
    assert (result.record["zq"], result.record["xv"]) == ("Porto", "Liberia")
    assert (result.cache, result.to_dict()["taughtFields"], result.issues) == ("hit", ["xv", "zq"], [])


@pytest.mark.parametrize(
    "record",
    [{"xv": "string?", "url": "uri?", "zq": "string?", "name": "string"}, {"zq": "string"}, {"zq": "string[]"}],
)
def test_lessons_outlast_the_schema(taught, record):
    assert column(extract(fleet(SECOND), taught, [record]), "zq")[0] in ("Porto", ["Porto"])


def test_a_retyped_field_keeps_its_lesson(cache):
    extract(page(1), cache, [{"title": "string", "zq": "string"}], examples=[{"zq": "$20.50"}])
    assert column(extract(page(2), cache, [{"zq": "number"}]), "zq") == [item["price"] for item in products(2)]


def test_a_new_lesson_replaces_only_that_of_its_field_and_at_once(taught):
    other_schema = [{"zq": "string", "xv": "string"}]
    extract(fleet(SECOND), taught, other_schema)
    extract(fleet(FIRST), taught, SCHEMA, examples=[{"zq": "Marigold"}])
    assert fields(taught) == ["xv", "zq"]
    assert extract(fleet(SECOND), taught, other_schema).record == {"zq": "Halcyon", "xv": "Liberia"}


def test_a_forgotten_lesson_stops_at_once(taught):
    assert taught.forget_lessons("www.shop.example", "zq") == 1
    result = extract(fleet(SECOND), taught, SCHEMA)
    assert (column(result, "zq"), result.taught_fields) == (column(extract(fleet(SECOND), None, SCHEMA), "zq"), ["xv"])


def test_lessons_outlive_every_plan_and_leave_other_kinds_of_page_alone(taught):
    schema = [{"title": "string", "price": "number", "zq": "string?"}]
    for name in ("oak", "elm"):
        result = extract(page(1, redesigned(name)), taught, schema, f"https://shop.example/{name}")
        assert (len(result.data), result.taught_fields, result.issues) == (6, [], [])
    taught.forget()
    assert extract(fleet(SECOND), taught, SCHEMA).record["zq"] == "Porto"


def test_each_kind_of_page_has_its_own_lesson(taught):
    url = "https://shop.example/sale/lamps"
    extract(page(1), taught, [{"zq": "string"}], url, examples=[{"zq": products()[0]["title"]}])
    assert fields(taught) == ["xv", "zq", "zq"]
    assert extract(fleet(SECOND), taught, [{"zq": "string"}]).record == {"zq": "Porto"}
    assert extract(page(2), taught, [{"zq": "string"}], url).record == {"zq": products(2)[0]["title"]}


def test_null_teaches_that_the_page_has_no_such_value(cache):
    def product(name):
        return document(f'<h1>{name} lamp</h1><p class="price">$89.00</p><p class="sku">SKU: {name[0]}-204</p>')

    schema, model = {"name": "string", "price": "number", "sku": "string"}, Model({"sku": "D-204"})
    assert extract(product("Arc"), cache, schema).data["sku"] == "A-204"
    assert "example" not in messages(extract(product("Arc"), cache, schema, examples=[{"sku": None}]))
    result = extract(product("Desk"), cache, schema, llm=model)
    assert (result.data, model.calls) == ({"name": "Desk lamp", "price": 89, "sku": None}, [])
    assert "Lesson" not in messages(result)


def test_a_whole_records_null_does_not_hide_the_values_of_others(cache):
    def on_sale(item):
        return card(
            item,
            extra=f'<del class="old-price">${item["price"] + 10:.2f}</del>'
            * (item["price"] % 2 < 1 < item["price"] - 20),
        )

    schema = [{"title": "string", "price": "number", "old_price": "number?"}]
    example = {"title": products()[0]["title"], "old_price": None}
    result = extract(page(1, on_sale), cache, schema, examples=[example])
    assert (column(result, "old_price"), fields(cache)) == ([None, None, 36.5, None, 42.5, None], ["title"])


def test_a_lesson_that_stops_working_is_named_and_no_guess_takes_its_place(cache):
    def branded(mark):
        return lambda item: card(item, extra=f'<span class="brand">{item["title"][:3]} Works</span>{mark(item)}')

    schema = [{"title": "string", "price": "number", "brand": "string?"}]
    marked = page(1, branded(lambda item: f'<i class="maker">Studio {item["title"][:3]}</i>'))
    extract(marked, cache, schema, examples=[{"brand": "Studio Arc"}])
    (lesson,) = cache.lessons("shop.example")["lessons"]
    for number in range(2, 6):
        result = extract(page(number, branded(lambda _: "")), cache, schema)
        assert (column(result, "brand"), result.taught_fields) == ([None] * 6, [])
        assert [issue.path for issue in result.issues if lesson["id"] in issue.message] == ["brand"]


def test_a_lesson_is_named_after_a_redesign_too(taught):
    result = extract(page(1, redesigned("new")), taught, [{"title": "string", "zq": "string?"}])
    assert (len(result.data), [issue.path for issue in result.issues]) == (6, ["zq"])


def test_an_example_leaves_the_other_columns_as_they_were(cache):
    html = page(1, lambda item: card(item, extra=f"<b>K{item['price']:.0f}X</b>"))
    schema = [{"title": "string", "price": "number", "url": "uri", "zq": "string?"}]
    result = extract(html, cache, schema, examples=[{"zq": "K20X"}])
    assert result.data == [item | {"zq": f"K{item['price']:.0f}X"} for item in products()]


def test_a_small_number_that_many_records_mention_does_not_spoil_a_right_column(cache):
    films = enumerate(zip(("Low Tide", "The Pilot", "Salt Road", "Night Ferry", "Fog"), "22122", strict=True), 1)
    rows = (
        f"<li class=film><b class=rank>#{rank}</b><h3>{name}</h3><i>{hours} discs</i>" for rank, (name, hours) in films
    )
    page, schema = f"<main><ol>{''.join(rows)}</ol></main>", [{"rank": "integer", "title": "string"}]
    result = extract_with_schema(page, schema, url="https://films.example/", cache=cache, examples=[{"rank": 2}])
    assert (column(result, "rank"), list(result.taught_fields)) == ([1, 2, 3, 4, 5], ["rank"])


def test_lessons_for_two_fields_of_a_nested_array_add_up(cache):
    schema = {"ships": SCHEMA}
    for example in ({"zq": "Leith"}, {"xv": "Malta"}):
        extract(fleet(FIRST), cache, schema, examples=[{"ships": [{"name": "Marigold"} | example]}])
    result = extract(fleet(SECOND), cache, schema | {"sku": "string?"})
    assert result.data["ships"][0] == {"name": "Halcyon", "zq": "Porto", "xv": "Liberia"}
    assert cache.lessons("shop.example")["lessons"][0]["example"] == [
        {"name": "Marigold", "zq": "Leith", "xv": "Malta"}
    ]


def test_an_example_that_is_not_on_the_page_leaves_the_lesson_as_it_was(taught):
    result = extract(fleet(FIRST), taught, SCHEMA, examples=[{"zq": "Atlantis"}])
    assert (result.record["zq"], fields(taught)) == ("Leith", ["xv", "zq"])
    assert "not found" in messages(result)


def test_a_long_text_is_taught_by_its_opening_words(cache):
    def story(name):
        text = f"{name} was laid down in the spring and launched before the frosts. " + "She sailed well. " * 20
        return document(f"<h1>{name}</h1><div class='k1'>Filed under ships.</div><div class='k2'>{text}</div>"), text

    schema = {"title": "string", "zq": "string"}
    extract(story("Petrel")[0], cache, schema, examples=[{"zq": "Petrel was laid down in the spring"}])
    assert extract(story("Tern")[0], cache, schema).data["zq"] == story("Tern")[1].strip()


def test_a_lesson_whose_records_are_too_narrow_does_not_hide_the_others(taught):
    document = taught.lessons("shop.example")
    for lesson in document["lessons"]:
        lesson["plan"]["records"]["target"] = "li.a:not(:last-child)"
    taught.import_lessons(document)
    assert column(extract(fleet(SECOND), taught, SCHEMA), "zq") == ["Porto", "Gdansk", "Brest"]


def test_a_taught_price_is_not_the_struck_one_of_a_later_sale(cache):
    def product(price):
        return document(f'<div class="product"><h1>Arc lamp</h1><div class="buy">{price}</div></div>')

    schema = {"name": "string", "price": "number"}
    extract(product('<span class="price">$89.00</span>'), cache, schema, examples=[{"price": 89}])
    sale = product('<s><span class="price">$90.00</span></s> <span class="sale-price">$60.00</span>')
    assert extract(sale, cache, schema).data["price"] == 60
    extract(sale, cache, schema, examples=[{"price": 90}])
    assert extract(sale.replace("90", "95"), cache, {"price": "number"}).data["price"] == 95


def test_a_text_retyped_as_a_link_is_not_made_into_one(taught):
    result = extract(fleet(SECOND), taught, [{"name": "string", "zq": "uri?"}])
    assert (column(result, "zq"), [issue.path for issue in result.issues]) == ([None] * 3, ["zq"])


def test_a_lesson_keeps_no_credential_of_its_pages_address(cache):
    url = "https://shop.example/ships?api_key=k1&page=2&access_token=t2"
    extract(fleet(FIRST), cache, SCHEMA, url, examples=[{"zq": "Leith"}])
    assert cache.lessons("shop.example")["lessons"][0]["url"] == "https://shop.example/ships?page=2"
    assert extract(fleet(SECOND), cache, SCHEMA, url).record["zq"] == "Porto"
