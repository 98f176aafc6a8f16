import csv
import io
import json

import pytest

from pagefacts.cli.output import open_writer
from pagefacts.cli.rows import Sheet

HOSTILE = "a\x1b]0;title\x07\x9b2J\u202e\rb [bold]c[/] \ud800"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def result(data, url="https://shop.example/"):
    return {"url": url, "data": data, "source": "learned", "confidence": 0.9, "cache": "off", "nextPage": None}


def written(name, *results, stream=None, **options):
    stream = stream or io.StringIO()
    with open_writer(name, stream=stream, many=len(results) > 1, **options) as writer:
        for each in results:
            writer.write(each)
    return stream.getvalue()


def cells(*results, **options):
    return list(csv.reader(io.StringIO(written("csv", *results, **options))))


@pytest.mark.parametrize("name", ["json", "jsonl", "csv", "table"])
def test_a_page_cannot_send_control_sequences(name, capsys):
    failed = {"url": HOSTILE, "error": {"code": "blocked", "detail": HOSTILE}}
    text = written(name, result([{HOSTILE: HOSTILE, "tags": [HOSTILE]}], HOSTILE), failed) + capsys.readouterr().err
    assert "[bold]c[/]" in text
    assert text.replace("\n", "").isprintable()


def test_json_loses_nothing_to_its_escapes():
    assert json.loads(written("json", result({"a": HOSTILE})))["data"] == {"a": HOSTILE}


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", " \t=1", "\n=1", "＝1"])
def test_text_never_starts_a_formula(text):
    assert cells(result([{text: text}])) == [[f"'{text}"], [f"'{text}"]]


def test_csv_keeps_types_apart_and_nested_values_whole():
    record = {"change": -0.5, "new": True, "none": None, "by": {"name": 'A, "B"; =C'}, "tags": ["x, y", "z"]}
    assert written("csv", result(record)).splitlines() == [
        '"change","new","none","by.name","tags"',
        '-0.5,"true","","A, ""B""; =C","[""x, y"", ""z""]"',
    ]


@pytest.mark.parametrize("paths", [(), ("page", "title")])
def test_rows_of_several_inputs_name_their_page(paths):
    rows = cells(result([{"page": 7, "title": "A"}], "u"), result([], "v"), sheet=Sheet(paths))
    assert rows == [["_page", "page", "title"], ["u", "7", "A"]]


def test_csv_has_a_header_even_with_no_records():
    assert cells(result([]), sheet=Sheet(["title"])) == [["title"]]


def test_an_interrupted_array_is_still_json():
    stream = io.StringIO()
    with pytest.raises(KeyboardInterrupt), open_writer("json", stream=stream, many=True) as writer:
        writer.write(result([]))
        raise KeyboardInterrupt
    assert json.loads(stream.getvalue()) == [result([])]


def test_a_terminal_gets_a_table_that_fits(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setenv("TERM", "xterm")
    record = {"title": "Arc lamp " * 20, "price": 1299.5, "url": "https://shop.example/" + "a/" * 40 + "arc"}
    row = written(None, result([record]), stream=Terminal()).splitlines()[-1]
    assert len(row) <= 60
    assert row.startswith("Arc lamp")
    assert "1299.5" in row
    assert row.endswith("/a/arc")
