"""Dates as CLDR writes them in every language that has a table, and as pages write them."""

import subprocess
import sys
from datetime import date, timedelta

import pytest
from babel.dates import format_date, format_datetime, format_timedelta

from pagefacts import extract_with_schema
from scripts.cldr_tables import LANGUAGES, WIDELY_USED
from tests.support.values import NOW, read, read_all

DAYS = [date(2026, month, 17) for month in range(1, 13)]
AS_PRINTED = [
    ("ru", "4 авг. 2025", "2025-08-04T00:00"),
    ("ru", "Опубликовано 17 мая 2025 года в 9:05", "2025-05-17T09:05"),
    ("ru", "два дня назад", "2026-09-15T12:00"),
    ("ru", "полчаса назад", "2026-09-17T11:30"),
    ("he", "לפני שעתיים", "2026-09-17T10:00"),
    ("bn", "১৪ই মার্চ, ২০২৫", "2025-03-14T00:00"),
    ("ru", "час назад", "2026-09-17T11:00"),
    ("ru", "Вчера в 18:40", "2026-09-16T18:40"),
    ("uk", "17 вересня 2026 р., 14:05", "2026-09-17T14:05"),
    ("pl", "17 września 2026 r., godz. 14.05", "2026-09-17T14:05"),
    ("tr", "17 EYLÜL 2026 Perşembe 14:05", "2026-09-17T14:05"),
    ("fi", "17. syyskuuta 2026 klo 14.05", "2026-09-17T14:05"),
    ("sv", "2 timmar sedan", "2026-09-17T10:00"),
    ("hu", "2026. szeptember 17., 14:05", "2026-09-17T14:05"),
    ("hu", "3 napja", "2026-09-14T12:00"),
    ("el", "17 ΣΕΠΤΕΜΒΡΙΟΥ 2026, 2:05 μ.μ.", "2026-09-17T14:05"),
    ("vi", "ngày 17 tháng 09 năm 2026", "2026-09-17T00:00"),
    ("tr", "1 ay önce", "2026-08-17T12:00"),
    ("ca", "17 de març de 2026", "2026-03-17T00:00"),
    ("id", "2 jam lalu", "2026-09-17T10:00"),
    ("ar", "١٧ أيلول ٢٠٢٦", "2026-09-17T00:00"),
    ("ar", "١٧\u200f/٩\u200f/٢٠٢٦ ٢:٠٥ م", "2026-09-17T14:05"),
    ("ar", "منذ ساعتين", "2026-09-17T10:00"),
    ("he", "17 בספטמבר 2026", "2026-09-17T00:00"),
    ("hi", "१७ सितंबर २०२६", "2026-09-17T00:00"),
    ("bn", "৩ দিন আগে", "2026-09-14T12:00"),
    ("fa", "۲۶ شهریور ۱۴۰۵", "2026-09-17T00:00"),
    ("th", "14 มีนาคม 2568", "2025-03-14T00:00"),
    ("th", "14 มี.ค. 68 เวลา 14.05 น.", "2025-03-14T14:05"),
    ("th", "วันที่ ๒๙ กุมภาพันธ์ พ.ศ. ๒๕๖๗", "2024-02-29T00:00"),
    ("ko", "2025년 9월 3일 오후 2시 10분", "2025-09-03T14:10"),
    ("ko", "3개월 전", "2026-06-17T12:00"),
    ("ja", "令和元年9月2日", "2019-09-02T00:00"),
    ("ja", "平成３０年１２月１４日（金）１５時", "2018-12-14T15:00"),
    ("ja", "2026年(令和8年)10月5日", "2026-10-05T00:00"),
    ("zh", "二〇二六年九月十七日", "2026-09-17T00:00"),
    ("zh", "民國115年9月17日 下午3:05", "2026-09-17T15:05"),
    ("zh", "2小时前", "2026-09-17T10:00"),
]
ONLY_ON_THEIR_OWN_PAGES = [
    ("pl", "12 listopada 2026", "2026-11-12"),
    ("hr", "12 listopada 2026", "2026-10-12"),
    ("cs", "13 pro 2021", "2021-12-13"),
    ("th", "14/03/2568", "2025-03-14"),
    ("th", "2568-03-14", "2025-03-14"),
    ("fa", "1403/12/30", "2025-03-20"),
    ("ja", "R8.10.5", "2026-10-05"),
    ("zh-tw", "115/09/17", "2026-09-17"),
    ("ro", "Mâine", "2026-09-18"),
]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_month_reads_back(language):
    for width in ("long", "medium"):
        texts = [format_date(day, width, locale=language) for day in DAYS]
        assert read_all(texts, "date", "date", language=language) == [day.isoformat() for day in DAYS], texts


@pytest.mark.parametrize("language", LANGUAGES)
def test_relative_dates_read_back(language):
    ahead = [timedelta(days=3)] if language in WIDELY_USED else []
    for shift in (timedelta(minutes=-5), timedelta(hours=-3), timedelta(days=-4), timedelta(weeks=-3), *ahead):
        text = format_timedelta(shift, add_direction=True, locale=language)
        assert read(text, "date", "date-time", language=language)[:16] == (NOW + shift).isoformat()[:16], text


@pytest.mark.parametrize("language", WIDELY_USED)
def test_the_time_beside_a_date_reads_back(language):
    text = format_datetime(NOW.replace(hour=15, minute=5), "medium", locale=language)
    assert read(text, "date", "date-time", language=language) == "2026-09-17T15:05:00Z", text


@pytest.mark.parametrize(("language", "text", "expected"), AS_PRINTED)
def test_dates_as_pages_print_them_whatever_language_they_declare(language, text, expected):
    for declared in (language, "", "en"):
        assert read(text, "date", "date-time", language=declared) == f"{expected}:00Z", declared


@pytest.mark.parametrize(("language", "text", "expected"), ONLY_ON_THEIR_OWN_PAGES)
def test_what_means_something_else_in_another_language(language, text, expected):
    assert read(text, "date", "date", language=language) == expected
    assert read(text.replace("â", "a"), "date", "date") is None


@pytest.mark.parametrize(
    "text",
    ["Ready in 30 minutes", "Wait for 30 minutes", "3日前後", "9月17日", "30 اسفند 1404", "3일 전체", "17 May 2568"],
)
def test_what_is_no_date_in_any_language(text):
    assert read(text, "date", "date") is None


def dated(text, beside="", lang="en", url="https://site.example/", **options):
    schema = {"type": "object", "properties": {"date": {"format": "date", "x-bxc-selector": "p"}}}
    result = extract_with_schema(f'<html lang="{lang}"><p>{text}</p>{beside}', schema, url=url, **options)
    return result.record["date"], result.confidence > 0.9


@pytest.mark.parametrize(
    ("text", "page", "month", "is_sure"),
    [
        ("12-6-2010", {"beside": "<div>Updated 12-23-2010</div>"}, 12, True),
        ("12/6/2010", {"beside": "<div>23/12/2010</div>", "lang": "en-US"}, 6, True),
        ("12/6/2010", {"beside": "<div>23/12/2010</div>", "month_first": True}, 12, True),
        ("12/6/2010", {"beside": "<div>23.12.2010</div><script>'23/12/2010'</script>"}, 12, False),
        ("12/6/2010", {"beside": "<div>23/12/2010 12/23/2010</div>"}, 12, False),
        ("12-6-2010", {"lang": "en-US"}, 12, True),
        ("12/6/2010", {"lang": "en-GB"}, 6, True),
        ("12/6/2010", {"lang": "fr"}, 6, True),
        ("12/6/2010", {"url": "https://site.example.au/"}, 6, True),
        ("12/6/2010", {"url": "https://site.example.uk/", "lang": "en-US"}, 6, False),
        ("12/6/2010", {"url": "https://site.example.io/"}, 12, False),
        ("12-6-2010", {}, 6, False),
        ("6/6/2010", {}, 6, True),
        ("10.06.12", {"lang": "ko"}, 6, True),
    ],
)
def test_the_page_settles_the_order_or_the_confidence_drops(text, page, month, is_sure):
    day, sure = dated(text, **page)
    assert (day[:7], sure) == (f"2010-{month:02}", is_sure)


def test_english_values_load_no_other_language():
    code = """
import sys
from tests.support.values import planned, read_all
opened = []
sys.addaudithook(lambda event, args: opened.append(str(args[0])) if event == "open" else None)
read_all(["Sep 17, 2026 by José", "3 days ago", "03/04/2026", "Sep 17", "TBA"], "date", "date", language="en-us")
read_all(["2 lb (900 g)", "368 g net"], "weight_kg", "number", language="en-us")
read_all(["1.2k comments", "3 accessories", "2 days ago"], "comments", "integer", language="en-us")
assert planned("<p>2 September 2026, 5 min read", "date", "date", "css", "p", "text", "span:date:0") == "2026-09-02"
print(*(path.rpartition("/")[2] for path in opened if "locales" in path and path.endswith(".json")))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split() == ["en.json"]
