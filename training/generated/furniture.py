"""All that stands around a page's content, and none of which is ever the answer."""

from training.generated import values
from training.generated.page import Field

_MENU = "Home|About us|Browse|News|Help|Contact|Sign in|Careers|Press|Offers|Blog|Terms|Privacy|Sitemap|Partners"
_FILTERS = "Newest|Most popular|Near me|This week|Staff picks|Recently added|Saved|Archive"
_STRIPS = "You may also like|Recommended for you|Recently viewed|Others also looked at|Sponsored|More from our partners"
_PRICE = Field("price", "string", [], "")


def document(page, draft):
    share = 0 if draft.bare else page.pick([0, 0.25, 0.5, 0.5, 0.8])

    def maybe(*makers):
        return "".join(make(page) for make in makers if page.chance(share))

    single = not draft.many and not draft.wrapper
    name = draft.rows[0]["title"].text if single else page.pick([f"{page.topic.noun.title()} list", "Results", "All"])
    heading = page.el("h1", name) if not single and not draft.bare and page.chance(0.75) else ""
    lead = heading + ("" if single else maybe(_intro))
    content = page.box(maybe(_breadcrumbs) + lead + draft.body + maybe(strip), "content", "main|div|div|section")
    middle = "".join(page.shuffled([content, maybe(_sidebar if single else _filters)]))
    body = maybe(_menu) + page.box(middle, "layout") + maybe(_footer, _cookies)
    title = page.el("title", page.pick([name, f"{name} | {page.site}", page.site])) if page.chance(0.8) else ""
    return f'<!doctype html><html><head><meta charset="utf-8">{title}{draft.head}</head><body>{body}</body></html>'


def strip(page):
    """Neighbours, which look like records but for their heading."""
    items = [_link(page, values.title(page)) + _price(page) for _ in page.times(2, 5)]
    heading = page.heading(page.pick(_STRIPS), "related-title")
    return page.box(heading + page.listing(items, "related"), "recommendations", "aside|div|section")


def mini_cart(page):
    items = [f"{page.rng.randint(1, 3)} × {_link(page, values.title(page))}{_price(page)}" for _ in page.times(1, 3)]
    return page.box(page.heading("Your basket") + page.listing(items, "cart") + _link(page, "Checkout"), "mini-cart")


def menu_entries(page, fewest=3, most=8):
    return [(text, "/" + text.lower().replace(" ", "-")) for text in page.some(_MENU, fewest, most)]


def _price(page):
    return " " + page.el("span", values.money(page, _PRICE).html, "price")


def _link(page, text):
    return page.el("a", text, "link", href="/" + text.lower().replace(" ", "-"))


def _links(page, role):
    return page.listing([page.el("a", text, href=href) for text, href in menu_entries(page)], role)


def _menu(page):
    logo = page.el("a", page.site, "logo", href="/")
    return page.box(logo + page.box(_links(page, "menu"), "nav", "nav|div"), "header", "header|div")


def _breadcrumbs(page):
    trail = [_link(page, text) for text in ["Home", *page.some("Browse|Directory|Index|Overview", 1, 2)]]
    return page.box(page.pick(" › | / | &gt; ").join(trail), "breadcrumbs", "nav|div|p")


def _intro(page):
    return page.box(values.prose(page).html, "intro")


def _filters(page):
    items = [f"{_link(page, text)} ({page.rng.randint(1, 90)})" for text in page.some(_FILTERS, 3, 7)]
    return page.box(page.heading("Filter", "widget") + page.listing(items, "filters"), "sidebar", "aside|div|form")


def _sidebar(page):
    return page.box(page.heading("Quick links", "widget") + _links(page, "links"), "sidebar", "aside|div")


def _footer(page):
    lists = [page.heading(text, "widget") + _links(page, "links") for text in page.some("Site|Support|More", 0, 3)]
    owner = f"This site is run by {page.site} Media, {', '.join(values.address_lines(page))}. Tel. {values.phone(page)}"
    notice = page.el("p", f"© {page.rng.randint(2015, 2026)} {page.site}")
    return page.box([*lists, page.box(owner, "imprint", "address|p|div"), notice], "footer", "footer|footer|div")


def _cookies(page):
    text = page.pick("We use cookies to improve this site.|This site stores cookies for 30 days.|Cookies help us.")
    return page.box(page.el("p", text) + page.el("button", "Accept") + page.el("button", "Decline"), "cookie-notice")
