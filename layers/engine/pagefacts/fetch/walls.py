"""Tells a bot challenge or a login wall from a page.

Real pages carry captchas, login boxes and the scripts of bot-defence vendors too, so no sign counts alone:
a wall is also a page with next to nothing else on it. Bytes are searched first, and only a suspect is parsed.
"""

import re
from collections.abc import Mapping
from urllib.parse import urlsplit

from selectolax.lexbor import LexborNode

from pagefacts.errors import PagefactsError
from pagefacts.page import Page, text_of
from pagefacts.page.kinds import other_kind

_CHALLENGE_HEADERS = ("cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated")
# Found on the vendors' interstitials, and not in the sensor scripts that they add to ordinary pages.
_CHALLENGE_MARKUP = (
    b"_cf_chl_opt",
    b"cf-browser-verification",
    b"captcha-delivery.com/c.js",
    b"captcha-delivery.com/i.js",
    b"captcha-delivery.com/captcha/",
    b'id="px-captcha"',
    b"incapsula incident id",
    b"awswafintegration.checkforcerefresh",
    b"sucuri_cloudproxy_js",
    b"/.well-known/sgcaptcha",
    b"anubis_challenge",
    b"sec-if-cpt-container",
    b"/errors/validatecaptcha",
)
_CHALLENGE_TITLE = re.compile(
    r"(?:just a moment|one moment, please|attention required|access denied|access to this page has been denied"
    r"|pardon our interruption|robot check|robot or human|are you a (?:ro)?bot|are you (?:a )?human|security check"
    r"|(?:human|bot) verification|verify(?:ing)? (?:that )?you are (?:a )?human|checking your browser|ddos-guard"
    r"|client challenge|request rejected|captcha|you have been blocked|un instant|nur einen moment|un momento)"
    r"\s*(?:$|[.…!?|:–-])"
)
_CHALLENGE_PHRASES = (
    "you are human",
    "you are a human",
    "you're human",
    "not a robot",
    "not a bot",
    "checking your browser",
    "if the site connection is secure",
    "enable javascript and cookies to continue",
    "unusual traffic from your",
    "complete the captcha",
    "complete the security check",
)
_LOGIN_WORDS = re.compile(
    r"\b(?:log[ _-]?[io]n|sign[ _-]?[io]n|authenticat\w+|password|members only|connexion|se connecter|anmeld\w+"
    r"|einloggen|iniciar sesi[oó]n|entrar|accedi|inloggen)\b|ログイン|登录"
)
_LOGIN_PATH = re.compile(
    r"/(?:wp-)?(?:log[_-]?[io]n|sign[_-]?in|sso|authorize|authwall|servicelogin|sessions?/new|password)(?:\.\w+)?/?$"
)
_TITLE = re.compile(rb"<title[^<>]{0,200}>([^<]{0,300})")
_PASSWORD_INPUT = re.compile(rb"type=[\"']?password")
_CAPTCHA_WIDGET = "div[data-sitekey]:not([data-size=invisible])"
_SEARCHED_BYTES = 256 * 1024
_SMALL_PAGE_BYTES = 64 * 1024
_ROWS_SAMPLED = 20
# Characters of visible text: the weaker the sign, the less else the page may say.
_MOST_CHALLENGE_TEXT = 1_500
MOST_NOTICE_TEXT = 600
_MOST_STRAY_TEXT = 60


def check_for_wall(asked_url: str, url: str, status: int, headers: Mapping[str, str], body: bytes) -> None:
    """`url` is where the redirects from `asked_url` ended, and `headers` are found by lower-case names."""
    start = body[:_SEARCHED_BYTES].lower()
    title = " ".join(found[1].decode("utf-8", "replace").split()) if (found := _TITLE.search(start)) else ""
    host = urlsplit(url).hostname
    flagged = any(headers.get(name) in ("challenge", "captcha") for name in _CHALLENGE_HEADERS)
    is_page = not other_kind(body)
    if flagged or (is_page and _is_challenge(body, start, title)):
        detail = f"{host} answered with a bot challenge, which pagefacts does not evade. Ask the site for access."
        raise PagefactsError("blocked", detail, status)
    sent_to_login = _has_login_path(url) and not _has_login_path(asked_url)
    if status < 400 and (sent_to_login or (is_page and _is_login_form(body, start, title))):
        detail = f"{host} asks for a login in place of the page. Send a signed-in session's cookie in `headers`."
        raise PagefactsError("blocked", detail, status)


def _is_challenge(body: bytes, start: bytes, title: str) -> bool:
    if _CHALLENGE_TITLE.match(title):
        page = Page(body)
        return len(text_of(page.body)) < _MOST_CHALLENGE_TEXT and not _describes_something(page)
    if len(body) > _SMALL_PAGE_BYTES:
        return False
    marked = any(marker in start for marker in _CHALLENGE_MARKUP)
    if not marked and b"sitekey" not in start and not any(phrase.encode() in start for phrase in _CHALLENGE_PHRASES):
        return False
    page = Page(body)
    text = text_of(page.body).lower()
    if len(text) >= MOST_NOTICE_TEXT or _describes_something(page) or lists_something(page.content_region):
        return False
    is_bare_captcha = len(text) < _MOST_STRAY_TEXT and page.body.css_first(_CAPTCHA_WIDGET) is not None
    return marked or is_bare_captcha or any(phrase in text for phrase in _CHALLENGE_PHRASES)


def _is_login_form(body: bytes, start: bytes, title: str) -> bool:
    titled = bool(_LOGIN_WORDS.search(title))
    if not (titled or len(body) <= _SMALL_PAGE_BYTES) or not _PASSWORD_INPUT.search(start):
        return False
    page = Page(body)
    page.tree.strip_tags(["nav", "header", "footer", "aside", "dialog"])
    region = page.content_region
    length = len(text_of(region))
    if length >= MOST_NOTICE_TEXT or not region.css_first("input[type=password i]") or _describes_something(page):
        return False
    if titled or lists_something(region):
        return titled
    if heading := region.css_first("h1, h2"):
        return bool(_LOGIN_WORDS.search(text_of(heading).lower()))
    # With scripts, a lone form may be a shell's hidden login box.
    in_forms = sum(len(text_of(form)) for form in region.css("form"))
    return length - in_forms < _MOST_STRAY_TEXT and not page.root.css_first("script")


def _describes_something(page: Page) -> bool:
    """A short page can still be a real one, such as that of a book called "Access Denied"."""
    return page.root.css_first('script[type="application/ld+json"], [itemscope], article, [class*=price]') is not None


def lists_something(region: LexborNode) -> bool:
    """Rows that say more than their link does; a wall's footer has bare links."""
    rows = region.css("li:has(a), tr:has(a)")[:_ROWS_SAMPLED]
    return sum(text_of(row) != text_of(row.css("a")[0]) for row in rows) >= 2


def _has_login_path(url: str) -> bool:
    return bool(_LOGIN_PATH.search(urlsplit(url).path.lower()))
