import pytest

from pagefacts.semantics import meaning_of, words
from pagefacts.semantics.lexicon import concepts, concepts_called


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("priceAmount", ("price", "amount")),
        ("product-card__HTMLTitle", ("product", "card", "html", "title")),
        ("Catégories", ("category",)),
        ("Größe", ("grosse",)),
        ("replies", ("reply",)),
        ("status", ("status",)),
        ("census_2021", ("census", "2021")),
        ("Объём, мл", ("объем", "мл")),
        ("वज़न", ("वज़न",)),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("path", "kind", "concept"),
    [
        ("headline", "string", "title"),
        ("brand_name", "string", "brand"),
        ("author.name", "string", "author"),
        ("author.avatar", "uri", "avatar"),
        ("user_title", "string", "role"),
        ("was_price", "number", "former_price"),
        ("ancien_prix", "number", "former_price"),
        ("precio", "number", "price"),
        ("rating_count", "integer", "reviews"),
        ("stars", "number", "rating"),
        ("item_number", "string", "sku"),
        ("post_number", "integer", "position"),
        ("priceCurrency", "string", "currency"),
        ("sold_out", "boolean", "sold_out"),
        ("not_available", "boolean", "sold_out"),
        ("is_unavailable", "boolean", "sold_out"),
        ("out_of_stock", "boolean", "sold_out"),
        ("currencyCode", "string", "currency"),
        ("best_seller", "boolean", ""),
        ("wingspan", "number", ""),
    ],
)
def test_concept(path, kind, concept):
    assert meaning_of(path, kind).concept == concept


def test_a_description_names_what_the_name_does_not():
    assert meaning_of("f7", "number", "Price in euros").concept == "price"


def test_a_sense_comes_back_whole():
    meaning = meaning_of("salary_max", "number")
    assert meaning_of("salary_max", "number", sense=meaning.sense) == meaning
    assert (meaning.sense, meaning.is_money) == ("salary max money", True)


@pytest.mark.parametrize(("kind", "in_english"), [("names", True), ("keys", True), ("other", False)])
def test_every_wording_in_the_lexicon_finds_its_concept(kind, in_english):
    called = [(text, name) for name, concept in concepts().items() for text in getattr(concept, kind)]
    assert [text for text, name in called if name not in concepts_called(words(text), in_english=in_english)] == []


def test_a_wording_with_other_vowels_is_another_wording():
    assert "price" in concepts_called(("price",), in_english=True)
    assert concepts_called(("prece",), in_english=True) == []
