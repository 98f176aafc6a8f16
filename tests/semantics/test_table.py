"""The word table, and what the learner makes of a field with it."""

import numpy as np
import pytest

from pagefacts.learning.queries import query_of
from pagefacts.schema import Field, Kind
from pagefacts.semantics.lexicon import concepts
from pagefacts.semantics.table import PATH, Table, rows_of, table


def test_the_table_was_built_from_this_lexicon():
    assert table().concept_names == list(concepts())


@pytest.mark.parametrize("word", ["", "2026", "kinderwagenreifen", "страна", "lampлампа", "发动机排量", "वज़न"])
def test_a_word_has_the_same_pieces_whatever_was_looked_up_before(word):
    with np.load(PATH) as stored:
        rows = {entry: row for row, entry in enumerate(stored["entries"].tobytes().decode().split("\n"))}
    assert Table()._rows_of(word) == rows_of(word, rows)


def test_all_that_the_learner_ships_is_under_30_mb():
    package = PATH.parent.parent
    assert sum(each.stat().st_size for kind in ("*.npz", "*.json") for each in package.rglob(kind)) < 30_000_000


@pytest.mark.parametrize(
    ("word", "twin", "stranger"),
    [("forest", "Wald", "Suppe"), ("river", "река", "стол"), ("horse", "馬", "雨"), ("island", "νησί", "ψωμί")],
)
def test_words_that_the_lexicon_lacks_are_near_their_translations(word, twin, stranger):
    vector = table().vector
    assert vector(word) @ vector(twin) > vector(word) @ vector(stranger) + 0.2


@pytest.mark.parametrize(
    ("name", "kind", "description", "concept"),
    [
        ("went_online_on", Kind.DATE, "", "date"),
        ("Verkaufspreis", Kind.NUMBER, "", "price"),
        ("著者名", Kind.STRING, "", "author"),
        ("c1", Kind.NUMBER, "What it used to cost before the sale", "former_price"),
        ("c2", Kind.STRING, "Who penned this piece", "author"),
        ("zork", Kind.STRING, "", ""),
    ],
)
def test_a_field_is_understood_from_any_of_its_words(name, kind, description, concept):
    assert query_of(Field(name, name, kind, description=description)).field.meaning.concept == concept
