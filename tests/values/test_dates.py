from datetime import datetime, timedelta, timezone

import pytest

from pagefacts.values import Context, Machine, find_date
from tests.support.values import NOW, read, read_all

SEPTEMBER_17 = """
    2026-09-17 | 2026/9/17 | 2026.09.17 | 20260917 | Sep 17, 2026 | Sept. 17 2026 | SEPTEMBER 17TH, 2026 | Sep 17 '26
    Thursday, the 17th of September, 2026 | 17-Sep-2026 | 17-SEP-26 | 17 Sep 26 | 17Sep2026 | Sep-17-2026 | 2026 Sep 17
    17/09/2026 | 9/17/26 | 09-17-2026 | 17.09.26 | 17. 9. 2026 | 17 septembre 2026 | 17. September 2026
    jueves, 17 de septiembre de 2026 | 17 de setembro de 2026 | 17 settembre 2026 | 17 sep. 2026 | 2026年9月17日
    2026년 9월 17일 | Filed 9/17/2026 in Part 4 | No. 24-1187, decided September 17, 2026 | PostedSep 17, 2026
    Posts: 12 Sep 17, 2026 | 2026-09-17T23:30:00-08:00 | 2026-09-17T00:30:00+09:00 | /2026/09/17/harbour-reopens
    2 days ago (Sep 17, 2026) | Today | Updated: today | 3 hours ago | 1789646400 | mar., 17 sept. 2026
"""
NOT_DATES = """
    Sep 17 | September 2026 | 17/09 | 2026 | 10:30 | Monday | 31/02/2026 | 2026-13-45 | February 30, 2026 | 17 Sep 10:30
    Order today | USA Today | Long ago | 30+ days ago | Version 1.2.10 is out now | 192.168.1.10 | 555-12-3456
    4 out 10 | 1-17-1142
    No. 1-23-0456 | 12345 | 2026-09-17T10:00:00+99:00 | 9999 years ago | May 5 people came | 3 days | 0001-01-01
"""
MOMENTS = {
    "2026-09-17T10:30:00+02:00": "2026-09-17T10:30:00+02:00",
    "2026-09-17T10:30:00+0200": "2026-09-17T10:30:00+02:00",
    "2026-09-17T10:30": "2026-09-17T10:30:00Z",
    "2026-09-17T10:30:00.000Z": "2026-09-17T10:30:00Z",
    "2026-09-17T10:30:00.25Z": "2026-09-17T10:30:00.250Z",
    "2026-09-17 10:30:00 -0500": "2026-09-17T10:30:00-05:00",
    "2026-09-17 10:30:00-05": "2026-09-17T10:30:00-05:00",
    "2026-09-17T10:30:00 1789641000": "2026-09-17T10:30:00Z",
    "2026-09-17 10:00-11:00": "2026-09-17T10:00:00Z",
    "2026-09-17t10:30:00z": "2026-09-17T10:30:00Z",
    "2026-09-17T24:00:00+02:00": "2026-09-18T00:00:00+02:00",
    "20260917T103000Z": "2026-09-17T10:30:00Z",
    "1789641000": "2026-09-17T10:30:00Z",
    "1789641000000": "2026-09-17T10:30:00Z",
    "Sep 17, 2026": "2026-09-17T00:00:00Z",
    "September 12th, 2026 10:30 PM": "2026-09-12T22:30:00Z",
    "Posted: Tue Mar 04, 2014 9:12 pm": "2014-03-04T21:12:00Z",
    "Mar 4 '14 at 12:05": "2014-03-04T12:05:00Z",
    "March 4, 2014, 12:05 a.m. EST": "2014-03-04T00:05:00-05:00",
    "July 4, 2014 9am ET": "2014-07-04T09:00:00-04:00",
    "Tue, 04 Mar 2014 21:12:09 GMT": "2014-03-04T21:12:09Z",
    "4 Mar 2014 21:12 GMT+5:30": "2014-03-04T21:12:00+05:30",
    "Tue Mar 04 21:12:09 +0100 2014": "2014-03-04T21:12:09+01:00",
    "9:12 PM · Mar 4, 2014": "2014-03-04T21:12:00Z",
    "9:12pm On Mar 4, 2014": "2014-03-04T21:12:00Z",
    "Mar 4, 20149:12 PM": "2014-03-04T21:12:00Z",
    "le 1er août 2026 à 14h05": "2026-08-01T14:05:00Z",
    "04.03.2026, 14.05 Uhr": "2026-03-04T14:05:00Z",
    "2026年9月17日 午後3時05分": "2026-09-17T15:05:00Z",
    "Mar 4, 2014 25:61": "2014-03-04T00:00:00Z",
    "3 hours ago": "2026-09-17T09:00:00Z",
    "2h ago": "2026-09-17T10:00:00Z",
    "by ana, about an hour ago": "2026-09-17T11:00:00Z",
    "1 day, 3 hours ago": "2026-09-16T09:00:00Z",
    "5 min. ago": "2026-09-17T11:55:00Z",
    "7mo ago": "2026-02-17T12:00:00Z",
    "just now": "2026-09-17T12:00:00Z",
    "il y a 2 jours": "2026-09-15T12:00:00Z",
    "vor einer Woche": "2026-09-10T12:00:00Z",
    "hace 3 años": "2023-09-17T12:00:00Z",
    "há 2 horas": "2026-09-17T10:00:00Z",
    "un'ora fa": "2026-09-17T11:00:00Z",
    "2 dagen geleden": "2026-09-15T12:00:00Z",
    "3日前": "2026-09-14T12:00:00Z",
    "Yesterday at 3:12 PM": "2026-09-16T15:12:00Z",
    "Gestern, 18:40": "2026-09-16T18:40:00Z",
    "2 hours ago · Joined Mar 4, 2014": "2026-09-17T10:00:00Z",
}
RANGES = {
    "Mar 4 – Apr 9, 2026": ("2026-03-04", "2026-04-09"),
    "March 4-9, 2026": ("2026-03-04", "2026-03-09"),
    "4–9 March 2026": ("2026-03-04", "2026-03-09"),
    "4 March - 9 April 2026": ("2026-03-04", "2026-04-09"),
    "du 4 au 9 mars 2026": ("2026-03-04", "2026-03-09"),
    "Wed, Mar 4 to Thu, Apr 9, 2026": ("2026-03-04", "2026-04-09"),
    "Dec 30 – Jan 2, 2026": ("2025-12-30", "2026-01-02"),
    "Dec 30, 2025 – Jan 2": ("2025-12-30", "2026-01-02"),
    "Mar 4, 2026 9:00 AM - Jan 9, 2027 5:00 PM": ("2026-03-04", "2027-01-09"),
    "04.03.–09.04.2026": ("2026-03-04", "2026-04-09"),
    "3/4/2026 - 4/19/2026": ("2026-03-04", "2026-04-19"),
    "2026-03-04/2026-04-09": ("2026-03-04", "2026-04-09"),
    "Mar 4, 2026": ("2026-03-04", "2026-03-04"),
}


def cases(table):
    return [case.strip() for line in table.strip().splitlines() for case in line.split(" | ")]


@pytest.mark.parametrize("text", cases(SEPTEMBER_17))
def test_spellings_of_one_day(text):
    assert read(text, "published", "date") == "2026-09-17"


@pytest.mark.parametrize("text", cases(NOT_DATES))
def test_nothing_is_made_up(text):
    assert read(text, "published", "date") is None


@pytest.mark.parametrize(("text", "expected"), MOMENTS.items())
def test_date_time(text, expected):
    assert read(text, "published", "date-time") == expected


@pytest.mark.parametrize(("text", "ends"), RANGES.items())
def test_a_range_gives_the_end_that_the_field_means(text, ends):
    assert (read(text, "start_date", "date"), read(text, "end_date", "date")) == ends


def test_a_range_of_times_shares_its_zone_and_may_pass_midnight():
    text = "Mar 4, 2026 7:00 PM – 1:00 AM EST"
    assert read(text, "starts", "date-time") == "2026-03-04T19:00:00-05:00"
    assert read(text, "ends", "date-time") == "2026-03-05T01:00:00-05:00"


@pytest.mark.parametrize(
    ("texts", "day_first", "first"),
    [
        (["3/4/14"], False, "2014-03-04"),
        (["3/4/14"], True, "2014-04-03"),
        (["03.04.2014"], False, "2014-04-03"),
        (["03-04-2014"], False, "2014-04-03"),
        (["03/04/2014", "25/04/2014"], False, "2014-04-03"),
        (["03-04-2014", None, "04-25-2014"], True, "2014-03-04"),
        (["03/04/2014", "25/04/2014", "04/25/2014"], False, "2014-03-04"),
        (["2014-03-04", "25.04.2014"], True, "2014-03-04"),
        (["3/4/98"], False, "1998-03-04"),
    ],
)
def test_the_order_of_day_and_month(texts, day_first, first):
    assert read_all(texts, "date", "date", day_first=day_first)[0] == first


def test_an_iso_date_may_be_long_ago():
    assert read("1492-10-12", "date", "date") == "1492-10-12"


def test_json_numbers_are_unix_time():
    assert read_all([1789641000, 1789641000000.0, 7], "date", "date") == ["2026-09-17", "2026-09-17", None]


def test_relative_days_follow_the_zone_of_now():
    now = datetime(2026, 9, 17, 1, 0, tzinfo=timezone(timedelta(hours=9)))
    assert read("yesterday", "date", "date", now=now) == "2026-09-16"


def test_a_found_date_says_where_it_is():
    text = "by Ana on Mar 4, 2014 at 9:12 pm in News"
    found = find_date(text, Context(now=NOW))
    assert (text[found.start : found.end], found.relative, found.has_time) == ("Mar 4, 2014 at 9:12 pm", False, True)


def test_a_long_number_is_found_as_a_date_only_in_a_machine_field():
    assert find_date("1789641000", Context()) is None
    assert find_date(Machine("1789641000"), Context()).value.year == 2026
