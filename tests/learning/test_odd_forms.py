"""Values whose label names the field, in forms that look like no value of their kind."""

import pytest

from pagefacts import extract_with_schema
from tests.support.detail import URL, page, record


@pytest.mark.parametrize(
    ("label", "markup", "kind", "expected"),
    [
        ("Sauna", '<i class="bi bi-check-lg"></i>', "boolean", True),
        ("Sauna", '<i class="fa-solid fa-xmark"></i>', "boolean", False),
        ("Available", "Currently unavailable", "boolean", False),
        ("Available", "Indisponible", "boolean", False),
        ("Rating", "★★★★☆", "number", 4),
        ("Net profit", "($1.2M)", "number", -1_200_000),
        ("Website", "www.harbour.example", "uri", "https://www.harbour.example"),
    ],
)
def test_under_its_label(label, markup, kind, expected):
    html = page(f"<h1>Harbour Inn</h1><dl><dt>Town</dt><dd>Oban</dd><dt>{label}</dt><dd>{markup}</dd></dl>")
    name = label.lower().replace(" ", "_")
    assert record(html, {name: kind}) == {name: expected}


def test_a_table_of_ticks_has_a_record_in_each_row():
    marks = {"Harbour Inn": "✔", "Quay House": "✘", "Old Manse": "✘", "Glen Lodge": "✔"}
    rows = "".join(f"<tr><td>{name}</td><td>{mark}</td></tr>" for name, mark in marks.items())
    html = page(f"<table><thead><tr><th>Name</th><th>Sauna</th></tr></thead>{rows}</table>")
    data = extract_with_schema(html, [{"name": "string", "sauna": "boolean"}], url=URL).data
    assert data == [{"name": name, "sauna": mark == "✔"} for name, mark in marks.items()]


def test_a_record_that_lacks_a_label_does_not_give_the_next_line():
    specs = ["Colour: Red<br>Wood: Oak", "Wood: Ash", "Colour: Gold<br>Wood: Elm", "Colour: White<br>Wood: Yew"]
    items = "".join(f'<li><h3><a href="/p/{n}">Stool {n}</a></h3><p>{spec}</p></li>' for n, spec in enumerate(specs))
    data = extract_with_schema(page(f"<ul>{items}</ul>"), [{"name": "string", "colour": "string?"}], url=URL).data
    assert [each["colour"] for each in data] == ["Red", None, "Gold", "White"]


@pytest.mark.parametrize("name", ["check_in_date", "departure_date"])
def test_the_day_of_a_timed_event_is_not_the_day_of_publication(name):
    html = page('<h1>Tides</h1><p>By Ana Berg, <time datetime="2026-03-01">1 March 2026</time></p>')
    assert record(html, {name: "date?", "published": "date"}) == {name: None, "published": "2026-03-01"}
