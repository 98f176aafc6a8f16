"""Each shortcut for a usual value gives what the general reader does."""

import re

import pytest

from pagefacts.values import Machine, numbers, numerals, urls
from pagefacts.values.dates import days, relative
from tests.support.jumbles import jumbles
from tests.support.values import BASE_URL, read, read_all

NEVER = re.compile(r"(?!)")
FIGURES = ["$", "€", "1", "12", "0", ",299", ".299", ".50", ",5", ".", " "]
DAYS = ["Sep ", "Sept. ", "Ago ", "Foo ", "mai ", "17 ", "17, ", "31 ", "03/", "13/", "4.", "4-"]
COUNTS = ["3", "12 ", "0 ", "days", "mo", "h", "replies", "million", "euros", " "]
LINKS = ["/", "//", "//cdn.example/", "a", "b.jpg", ".", "..", "?", "#", "=", ";", ":", "@", "null", "url(", "é"]


@pytest.mark.parametrize(
    ("module", "pattern", "kind", "texts"),
    [
        (numbers, "_PLAIN", "number", jumbles(FIGURES, 2_000, 4)),
        (numerals, "_CENTS", "number", [f"USD {text}" for text in jumbles(FIGURES, 1_000, 3)]),
        (days, "_BARE_DAY", "date", [f"{text}2026" for text in jumbles(DAYS, 1_000, 2)]),
        (days, "_BARE_DAY", "date-time", [f"Posted: Tue {text}2026, 9:12 pm" for text in jumbles(DAYS, 300, 2)]),
        (relative, "_BARE", "date-time", [f"{text} ago" for text in jumbles(COUNTS, 500, 3)]),
        (numbers, "_COUNTED", "integer", jumbles(COUNTS, 1_000, 3)),
        (urls, "_AFTER_SCHEME", "uri", jumbles(LINKS, 3_000)),
        (urls, "_AFTER_FOLDER", "uri", jumbles(LINKS, 3_000)),
    ],
)
def test_a_shortcut_changes_no_value(monkeypatch, module, pattern, kind, texts):
    assert any(getattr(module, pattern).search(text) for text in texts)
    quick = [read(text, "views", kind, base_url=BASE_URL) for text in texts]
    monkeypatch.setattr(module, pattern, NEVER)
    assert [read(text, "views", kind, base_url=BASE_URL) for text in texts] == quick


def test_a_repeated_text_is_still_read_by_who_wrote_it():
    assert read_all(["1.299", Machine("1.299"), None, "1.299"], "weight", "number") == [1299, 1.299, None, 1299]
