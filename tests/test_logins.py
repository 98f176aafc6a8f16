import json

import pytest

from pagefacts import PagefactsError, extract_facts, extract_url_with_schema, extract_with_schema
from pagefacts.logins import without_login, without_logins
from tests.support.shop import SCHEMA, page

URL = "https://me:sesame@shop.example/lamps"


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("http://me:pw@shop.example:81/a@b", "http://shop.example:81/a@b"),
        ("http://me:p/w#@shop.example/", "http://shop.example/"),
        ("http://me@mail.example:pw@shop.example/", "http://shop.example/"),
        ("http://me:1234@[::1]/", "http://[::1]/"),
        ("me:pw@shop.example/a", "shop.example/a"),
        ("http:/me:pw@shop.example", "http:/shop.example"),
    ],
)
def test_a_login_is_dropped(given, shown):
    assert without_login(given) == shown


@pytest.mark.parametrize(
    "given",
    ["https://a.example/@ana", "http://a.example:81/@ana", "http://a.example:/@b", "http://[::1]/?to=a@b", "a@2x.html"],
)
def test_another_at_sign_is_left_alone(given):
    assert (without_login(given), without_logins(f"See {given}.")) == (given, f"See {given}.")


def test_the_library_repeats_no_password():
    asked = []
    results = [
        extract_with_schema(page(), SCHEMA, url=URL),
        extract_url_with_schema(URL, SCHEMA, fetch_page=lambda url: asked.append(url) or page()),
        extract_url_with_schema("https://a.example/", SCHEMA, base_url=URL, fetch_page=lambda _: page()),
    ]
    assert (asked, {result.data[0]["url"] for result in results}) == ([URL], {"https://shop.example/p/0"})
    assert "sesame" not in json.dumps([result.to_dict() for result in (*results, extract_facts(page(), url=URL))])
    for options in ({}, {"fetch_page": lambda url: {}[url]}):
        with pytest.raises(PagefactsError, match=r"https://shop\.example/lamps"):
            extract_url_with_schema(URL, SCHEMA, **options)
