import json

import pytest

from pagefacts.values import split_names
from tests.support.values import pinned, planned, read

SEVERAL = """
    By Toby Marlin, Sandra Quell and Ines Okoro = Toby Marlin | Sandra Quell | Ines Okoro
    Ana Berg, Li Wei, and Bo Ek = Ana Berg | Li Wei | Bo Ek
    Ana Berg, PhD & Bo Ek, Jr. = Ana Berg, PhD | Bo Ek, Jr.
    Berg, Ana; Wei, Li = Berg, Ana | Wei, Li
    Berg, A., Wei, L., & Ek, B. = Berg, A. | Wei, L. | Ek, B.
    Ana Berg, Li Wei et al. = Ana Berg | Li Wei
    By Ana Berg and Bo Ek, Staff Writers = Ana Berg | Bo Ek
    Ana Berg and Tom Head = Ana Berg | Tom Head
    By Ana Berg in Madrid and Bo Ek in New York = Ana Berg | Bo Ek
    Ana Berg (Author), Bo Ek (Author) = Ana Berg | Bo Ek
    Ana Berg, Bo Ek | March 3, 2025 = Ana Berg | Bo Ek
    Par Ana Berg et Luc Roy, le 3 mars 2025 = Ana Berg | Luc Roy
    Von Ana Berg und Bo Ek = Ana Berg | Bo Ek
    Par Ana Berg et Luc Roy = Ana Berg | Luc Roy
    Por Ana Ortega y Sanz y Luz Gil = Ana Ortega y Sanz | Luz Gil
    Av Ana Berg och Bo Ek = Ana Berg | Bo Ek
    Autorzy: Anna Lis i Jan Kot = Anna Lis | Jan Kot
    Авторы: Анна Лис и Иван Кот = Анна Лис | Иван Кот
    بقلم أحمد علي وسارة حسن = أحمد علي | سارة حسن
    文／山田太郎、佐藤花子 = 山田太郎 | 佐藤花子
    김하나 이두리 기자 = 김하나 | 이두리
"""
ONE = [
    "Berg, Ana",
    "Food and Drug Administration",
    "Johnson & Johnson",
    "Ana Berg, MD",
    "山田 太郎",
    "van der Berg, Ana Li",
]


@pytest.mark.parametrize("line", SEVERAL.strip().splitlines())
def test_a_byline_gives_each_name(line):
    text, _, names = line.strip().partition(" = ")
    assert pinned(text, "authors", type="array") == names.split(" | ")


@pytest.mark.parametrize("text", ONE)
def test_what_only_looks_like_several_stays_whole(text):
    assert split_names(text) == [text]


def test_the_byline_accessor_gives_an_array_each_name_and_a_string_all():
    markup = "<p>3 May 2026 | Text by Ana Berg og Bo Ek, Senior Editor</p>"
    assert planned(markup, "credits", ["string"], "css", "p", "byline") == ["Ana Berg", "Bo Ek"]
    assert planned(markup, "author", "string", "css", "p", "byline") == "Ana Berg og Bo Ek"


def test_a_plan_that_cuts_at_commas_leaves_names_whole():
    markup = "<p>Ana Berg, Jr., Li Wei, and Bo Ek</p>"
    assert planned(markup, "authors", ["string"], "css", "p", "text", "split:, ") == [
        "Ana Berg, Jr.",
        "Li Wei",
        "Bo Ek",
    ]


def test_a_plan_that_cuts_at_commas_parts_an_agency_from_its_writer():
    assert planned("<p>Wire, Bo Ek</p>", "authors", ["string"], "css", "p", "text", "split:, ") == ["Wire", "Bo Ek"]


def test_one_declared_author_may_be_several():
    data = json.dumps({"@type": "Article", "author": {"name": "Ana Berg and Bo Ek"}})
    markup = f'<script type="application/ld+json">{data}</script>'
    assert planned(markup, "authors", ["string"], "payload", "jsonld:Article:author.name") == ["Ana Berg", "Bo Ek"]


@pytest.mark.parametrize("text", ["Автор: Ана", "作者：Ана", "Oleh: Ана", "מאת Ана", "Ана 기자", "Skrevet av Ана"])
def test_a_credit_in_any_language_is_no_part_of_the_name(text):
    assert read(text, "author", "string") == "Ана"
