"""The playground as its user sees it, and a styled shop under a cookie banner to use it on."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.servers import Reply
from tests.support.ships import SCHEMA

DOT = Reply('<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>', content_type="image/svg+xml")
_STYLES = """body { position: fixed; overflow: hidden; width: 100%; font: 16px sans-serif }
li { position: relative; display: inline-block; width: 150px; padding: 12px; border: 1px solid #ccc }
img { width: 60px } h3 { text-transform: uppercase } h3 a::after { content: ""; position: absolute; inset: 0 }
li > a { position: relative; z-index: 1 }
.veil { position: fixed; inset: 0; z-index: 8; background: #000a }
.consent { position: fixed; inset: 10% 15%; z-index: 9; padding: 20px; background: white }"""


def bannered(ships):
    """The routes of a site. Its styles come late, from a file, and each card's link is stretched over the card."""
    cards = "".join(
        f'<li class="a"><a href="/ships/{name}"><img src="/dot.svg?{name}"></a>'
        f'<h3><a href="/ships/{name}">{name}</a></h3><b>{port}</b> <i>{flag}</i></li>'
        for name, port, flag in ships
    )
    banner = '<div class="veil"></div><div class="consent">We use cookies. <button>Accept all</button></div>'
    page = f'<!doctype html><link rel="stylesheet" href="/site.css"><main inert><ul>{cards}</ul></main>{banner}'
    return {"/": page, "/site.css": Reply(_STYLES, content_type="text/css"), "/dot.svg": DOT}


class Playground:
    def __init__(self, page):
        self.page = page
        self.preview = page.frame_locator("#preview")
        self.lessons = page.locator("#lessons .lesson > span")
        self.problems = page.get_by_role("alert")

    @contextmanager
    def reading(self):
        """Ends once the reading that its body asks for is on the screen."""
        with self.page.expect_response("**/playground/readings") as read:
            yield
        if read.value.ok:
            expect(self.page.locator("#preview")).to_have_attribute("data-shows", read.value.json()["preview"])

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def box(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def press(self, name):
        with self.reading():
            self.button(name).click()

    def reload(self):
        with self.reading():
            self.page.reload()

    def extract(self, schema=SCHEMA, *, url=None, html=None):
        if html is not None:
            self.box("HTML").fill(html)
        elif url is not None:
            self.page.get_by_label("Fetch a URL").check()
        if url is not None:
            self.box("URL").fill(url)
        self.box("Schema").fill(schema if isinstance(schema, str) else json.dumps(schema))
        self.press("Extract")

    def answer(self, label):
        with self.reading():
            self.page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()

    def teach(self, field, text):
        self.preview.get_by_text(text, exact=True).click()
        self.answer(field)

    def column(self, number):
        return self.page.locator(f"#records tbody td:nth-of-type({number})")

    def download(self, name):
        with self.page.expect_download() as download:
            self.button(f"Download {name}").click()
        return download.value.path().read_text(encoding="utf-8-sig")
