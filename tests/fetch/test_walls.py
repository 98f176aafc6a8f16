import pytest

from pagefacts.fetch import HttpFetcher
from tests.support.hostile import refusal
from tests.support.servers import Reply, Site, redirect

FORM = '<form><label>Email <input name="email"></label><input type="password"><button>Sign in</button></form>'
PROSE = "<p>The lamp has a brass stem and a linen shade, and it gives a warm light.</p>" * 30
SHORT_LIST = "<ul><li><a href=/1>Arc lamp</a> $89</li><li><a href=/2>Desk lamp</a> $24</li></ul>"

WALLS = {
    "challenge title": Reply("<title>Just a moment...</title><p>Please wait.", 503),
    "challenge sent as a success": Reply("<title>Shop</title><h1>Verify that you are human</h1>"),
    "challenge script": Reply("<script>window._cf_chl_opt={}</script>"),
    "challenge header": Reply("", 202, {"x-amzn-waf-action": "challenge"}),
    "bare captcha": Reply('<title>Shop</title><form><div class="g-recaptcha" data-sitekey="k"></div></form>'),
    "denial": Reply("<title>Access Denied</title>Reference 18.2f"),
    "login title": Reply(f"<title>Log in | Shop</title><nav>{PROSE}</nav>{FORM}"),
    "login heading": Reply(f"<title>Shop</title><main><h1>Please sign in to continue</h1>{FORM}</main>"),
    "bare login form": Reply(FORM),
    "redirect to a login app": redirect("/account/login?next=/"),
}
PAGES = {
    "login box in the header": f"<title>Lamps</title><header>{FORM}</header><main>{SHORT_LIST}</main>",
    "login box beside a short list": f"<title>Lamps</title><h2>Sign in</h2>{FORM}{SHORT_LIST}",
    "article about logins": f"<title>How to sign in</title><h1>How to sign in</h1>{PROSE}{FORM}",
    "article about challenges": f"<title>Just a moment: a memoir</title>{PROSE}<p>Prove you are human.</p>",
    "short page with a wall's title": "<title>Access Denied | Books</title><h1>Access Denied</h1><b class=price>$9</b>",
    "captcha under a short list": f'<title>Lamps</title>{SHORT_LIST}<div class="g-recaptcha"></div>I am not a robot',
    "sensor script": f'<script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>{SHORT_LIST}',
    "search with no results": "<h1>No products found</h1><p>Try another word.</p>",
    "article about an error": f"<h1>404 Not Found</h1>{PROSE}",
    "book with an error's title": "<h1>Something Went Wrong</h1><b class=price>$9</b>",
    "hidden notice": "<div hidden><h1>Something went wrong</h1></div><h2>Arc lamp</h2>",
    "shell with a notice": '<h1>Page not found</h1><div id="root"></div><script src="/app.js"></script>',
    "JavaScript shell": '<noscript>Enable JavaScript to run this app.</noscript><div id="root"></div>',
}


@pytest.mark.parametrize("reply", WALLS.values(), ids=WALLS)
def test_a_wall_is_an_error_and_is_not_tried_again(reply):
    with Site({"/": reply, "/account/login": '<div id="root"></div>'}) as site:
        assert refusal(HttpFetcher(site.policy()).get, site.url()).code == "blocked"
    assert site.paths.count("/") == 1


@pytest.mark.parametrize("markup", PAGES.values(), ids=PAGES)
def test_a_page_that_resembles_a_wall_is_a_page(markup):
    with Site({"/": markup}) as site:
        assert HttpFetcher(site.policy()).get(site.url()).body == markup.encode()


@pytest.mark.parametrize(
    ("markup", "code"),
    [
        ("<h1>Oops! Something went wrong.</h1><p>Try again later.</p>", "fetch_failed"),
        ('<h1 class="t">\n<b>404</b> &ndash; Page not found</h1><a href="/">Home</a>', "page_gone"),
        ("<h1>Sorry, this product doesn’t exist</h1>", "page_gone"),
        ("<H1>Seite nicht gefunden</H1>", "page_gone"),
    ],
)
def test_an_error_page_that_is_sent_as_a_success_is_an_error(markup, code):
    with Site({"/": f"<title>Shop</title><nav>{SHORT_LIST}</nav><main>{markup}</main>"}) as site:
        error = refusal(HttpFetcher(site.policy()).get, site.url())
    assert (error.code, error.status) == (code, 200)
