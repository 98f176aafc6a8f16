"""Numbers whose parts are written in words, as fractions or in several scales."""

import pytest

from tests.support.values import pinned, read

MINUTES = {
    15: ["a quarter of an hour", "¼ h"],
    25: ["twenty-five minutes", "about twenty five mins"],
    30: ["half an hour", "a half-hour"],
    40: ["⅔ hour", "2/3 hours"],
    45: ["three quarters of an hour"],
    80: ["one hour and twenty minutes", "1⅓ hours", "1 1/3 h"],
    90: ["an hour and a half", "1 and a half hours", "1 hora y media", "1 ora e mezza", "1時間半", "1시간 반"],
    150: ["two and a half hours", "2 and 1/2 hours", "2 heures et demie", "2个半小时", "2 с половиной часа"],
    None: ["a hundred and ten minutes", "half the time"],
}


@pytest.mark.parametrize(("minutes", "texts"), MINUTES.items())
def test_durations(minutes, texts):
    assert [read(text, "duration_minutes", "integer") for text in texts] == [minutes] * len(texts)


def test_a_fraction_set_in_raised_type_is_no_footnote():
    assert pinned("1<sup>1</sup>&frasl;<sub>2</sub> hours", "time_minutes", type="integer") == 90
    assert pinned("2<sup>11</sup>/16 in", "width_inches", type="number") == 2.6875
    assert pinned("$24<sup>95</sup>/8 pack", "price", type="number") == 24.95
    assert pinned("513<sup>1</sup>/km", "density", type="number") == 513


@pytest.mark.parametrize(
    ("name", "language", "text", "expected"),
    [
        ("quantity", "en", "1 1/2 cups", 1.5),
        ("quantity", "en", "¾ tsp", 0.75),
        ("rating", "en", "3/4", 3),
        ("price", "en", "₹1 crore 20 lakh", 12_000_000),
        ("price", "vi", "1 tỷ 200 triệu", 1_200_000_000),
        ("price", "vi", "2tr5", 2_500_000),
        ("price", "tr", "2 milyon 500 bin TL", 2_500_000),
        ("followers", "en", "1M 200K", 1_000_000),
        ("revenue", "de", "250 TEUR", 250_000),
        ("revenue", "de", "250 T€", 250_000),
        ("revenue", "sv", "12,5 MSEK", 12_500_000),
        ("revenue", "en", "€1.2T", 1.2e12),
        ("net_income", "en", "$(1.2) million", -1_200_000),
        ("growth", "en", "(3.5)%", -3.5),
        ("reviews", "en", "(35) reviews", 35),
        ("saldo", "de", "- 1.200,50 €", -1200.5),
        ("profit", "ja", "▲1,200", -1200),
        ("profit", "en", "▲1,200", 1200),
        ("salary_min", "en", "Up to circa £45,000", None),
        ("salary_max", "en", "£30,000 plus", None),
        ("salary_max", "en", "£30,000 plus bonus", 30_000),
        ("rating", "ja", "5つ星のうち4.3", 4.3),
        ("rating", "zh", "满分5分，得4.3分", 4.3),
        ("rating", "ko", "5점 만점에 4.3점", 4.3),
        ("rating", "tr", "5 üzerinden 4,3", 4.3),
    ],
)
def test_numbers(name, language, text, expected):
    assert read(text, name, "number", language=language) == expected


@pytest.mark.parametrize("clock", ["at noon", "at 12 noon", "12:00 noon"])
def test_noon(clock):
    assert read(f"October 5, 2023 {clock}", "starts", "date-time") == "2023-10-05T12:00:00Z"
