import pytest

from pagefacts import extract_with_schema
from tests.support.values import planned, read

PAIRS = [
    "Vessel: Auk; Home port: Oban; Berths: 6",
    "Vessel: Auk | Berths: 6 | Home port: Oban",
    "Berths: 6, Vessel: Auk, Home port: Oban",
]


@pytest.mark.parametrize("text", PAIRS)
def test_several_labelled_values_in_one_text(text):
    for name, kind, value in (("vessel", "string", "Auk"), ("home_port", "string", "Oban"), ("berths", "integer", 6)):
        assert planned(f"<p>{text}</p>", name, kind, "label", name.replace("_", " ")) == value
        assert read(text, name, kind) == value


def test_a_record_without_the_pair_has_no_value():
    record = {"type": "object", "properties": {name: {"x-bxc-selector": ":scope"} for name in ("vessel", "port")}}
    schema = {"type": "object", "properties": {"fleet": {"type": "array", "x-bxc-selector": "p", "items": record}}}
    fleet = extract_with_schema("<p>Vessel: Auk; Port: Oban<p>Vessel: Tern; Berths: 4", schema).record["fleet"]
    assert fleet == [{"vessel": "Auk", "port": "Oban"}, {"vessel": "Tern", "port": None}]


def test_each_date_goes_to_its_label():
    assert read("Published: 3 May 2026 · Last updated: 9 May 2026", "updated", "date") == "2026-05-09"


@pytest.mark.parametrize(
    ("label", "value"), [("address", "12 Quay Road Oban PA34 4AA"), ("phone", "555-0142"), ("capital", "Ellery")]
)
def test_an_address_runs_over_its_lines(label, value):
    markup = """<p><b>Address:</b> 12 Quay Road<br>Oban<br>PA34 4AA<br><b>Phone:</b> 555-0142<br>Call any time<br>
        <b>Capital:</b> Ellery<sup><a href="#a">a</a></sup></p>"""
    assert planned(markup, label, "string", "label", label) == value


@pytest.mark.parametrize(
    ("text", "label", "expected"),
    [
        ("Vessel: Auk Home port: Oban Berths: 6", "Home port", "Oban"),
        ("Material: Fired clay Weight: 1 kg", "Material", "Fired clay"),
        ("品牌：明光 产地：广东 颜色：白色", "产地", "广东"),
        ("Film: Star Wars: A New Hope", "Film", "Star Wars: A New Hope"),
    ],
)
def test_pairs_with_only_a_space_between_them(text, label, expected):
    assert planned(f"<p>{text}", "value", "string", "css", "p", "text", f"labelled:{label}") == expected
