from urllib.parse import urljoin

import pytest

from pagefacts.values import is_placeholder_image, largest_source
from tests.support.values import BASE_URL, read

URLS = {
    "arc.html": "https://shop.example/lamps/arc.html",
    "../sale/": "https://shop.example/sale/",
    "?page=3": "https://shop.example/lamps/index.html?page=3",
    "#post-7": "https://shop.example/lamps/index.html?page=2#post-7",
    "//cdn.example/a.jpg": "https://cdn.example/a.jpg",
    "www.harbour.example/tides": "https://www.harbour.example/tides",
    "HTTP://other.example/a": "http://other.example/a",
    "\n  /p/1\n": "https://shop.example/p/1",
    "/p/\n1": "https://shop.example/p/1",
    "/p/\x011": "https://shop.example/p/1",
    "files/Order 12.pdf": "https://shop.example/lamps/files/Order%2012.pdf",
    "\\files\\a.pdf": "https://shop.example/files/a.pdf",
    "a.jpg 1x, b.jpg 2x": "https://shop.example/lamps/b.jpg",
    "background-image: url('/a.jpg')": "https://shop.example/a.jpg",
    "mailto:ana@shop.example": "mailto:ana@shop.example",
    "#": None,
    "javascript:void(0)": None,
    " JavaScript:go()": None,
    "java\tscript:go()": None,
    "data:image/gif;base64,R0lGOD": None,
    "about:blank": None,
    "/img/placeholder.svg": None,
    "/img/{{ product.image }}": None,
    "Read more": None,
    "https://": None,
    "http://[broken": None,
}
SRCSETS = {
    "s.jpg 320w, l.jpg 1280w, m.jpg 640w": "l.jpg",
    "s.jpg 320w,l.jpg 1280w": "l.jpg",
    "a.jpg, b.jpg 1.5x": "b.jpg",
    "/c/w_300,h_200/a.jpg 300w,\n /c/w_900,h_600/a.jpg 900w": "/c/w_900,h_600/a.jpg",
    "data:image/gif;base64,R0lGOD 2000w, a.jpg 400w": "a.jpg",
    "only.jpg": "only.jpg",
    " , ": None,
}


@pytest.mark.parametrize(("text", "expected"), URLS.items())
def test_url(text, expected):
    assert read(text, "url", "uri") == expected


@pytest.mark.parametrize("text", ["/p/1?a=b#c", "/", "/a/../b", "/a/./b", "/.well-known/x", "https://a.example/x?y=1"])
def test_the_fast_path_agrees_with_urljoin(text):
    assert read(text, "url", "uri") == urljoin(BASE_URL, text)


def test_with_no_base_a_relative_url_is_kept():
    assert read("../p/1", "url", "uri", base_url=None) == "../p/1"


@pytest.mark.parametrize(("srcset", "expected"), SRCSETS.items())
def test_the_largest_candidate_wins(srcset, expected):
    assert largest_source(srcset) == expected


@pytest.mark.parametrize("name", ["blank.gif", "1x1.png", "ajax-loader.gif", "lazy_placeholder.png?v=2", "grey.gif"])
def test_placeholders(name):
    assert is_placeholder_image(f"/img/{name}")


@pytest.mark.parametrize("name", ["blank-notebook.jpg", "pixel-8.png", "lazy-susan.jpg", "grey.jpg", "loading"])
def test_pictures_named_like_placeholders(name):
    assert not is_placeholder_image(f"/img/{name}")
