"""A shop on loopback with numbered list pages, a page for each lamp, and sitemaps of those."""

from tests.support.servers import Reply, Site
from tests.support.shop import card, document, products

LIST = [{"title": "string", "price": "number", "url": "uri"}]
DETAILS = {"sku": "string"}
LAMP = {"title": "string", "price": "number"}


class Catalogue(Site):
    """`lamps` and `failing`, which maps a lamp's number to its page's status, may be changed while it runs."""

    def __init__(self, pages=3, per_page=4, failing=None, **settings):
        super().__init__(**settings)
        self.per_page, self.failing = per_page, dict(failing or {})
        self.lamps = products(1, pages * per_page)
        self.routes = {"/lamps": self._list} | {f"/p/{number}": self._lamp for number in range(len(self.lamps))}

    def link(self, number):
        return self.url(f"/p/{number}")

    def records(self):
        """What a job of LIST and DETAILS should give."""
        return [
            lamp | {"url": self.link(number), "sku": None if number in self.failing else f"LMP-{number:04}"}
            for number, lamp in enumerate(self.lamps)
        ]

    def _list(self, request):
        page = int(request.path.partition("page=")[2] or 1)
        cards = "".join(map(card, self.lamps[(page - 1) * self.per_page : page * self.per_page]))
        onward = f'<a href="/lamps?page={page + 1}">Next</a>' if page * self.per_page < len(self.lamps) else ""
        return document(f'<h1>Lamps</h1><ul class="grid">{cards}</ul><nav class="pagination">{onward}</nav>')

    def _lamp(self, request):
        if (number := int(request.path.removeprefix("/p/"))) in self.failing:
            return Reply("", self.failing[number])
        lamp = self.lamps[number]
        facts = f"<dl><dt>SKU</dt><dd>LMP-{number:04}</dd><dt>Finish</dt><dd>Brushed brass</dd></dl>"
        return document(f'<h1>{lamp["title"]}</h1><p class="price">${lamp["price"]:.2f}</p>{facts}')


def urlset(*urls, tag="url", root="urlset"):
    """Each is a URL, or a URL and its date."""
    pairs = ((url, None) if isinstance(url, str) else url for url in urls)
    items = "".join(
        f"<{tag}><loc>{url}</loc>{f'<lastmod>{date}</lastmod>' if date else ''}</{tag}>\n" for url, date in pairs
    )
    return f'<?xml version="1.0"?>\n<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{items}</{root}>'


def index(*urls):
    return urlset(*urls, tag="sitemap", root="sitemapindex")


def xml(body, content_type="application/xml"):
    return Reply(body, content_type=content_type)
