"""Tells a site's error page that came with the status of a success."""

import re

from pagefacts.errors import PagefactsError
from pagefacts.fetch.walls import MOST_NOTICE_TEXT, lists_something
from pagefacts.page import Page, text_of
from pagefacts.page.shell import is_shell

_THING = r"(?:the |this |that )?(?:page|product|item|article|listing|job)"
_GONE = (
    rf"404|(?:{_THING} )?not found|{_THING} (?:(?:could not|cannot|can t) be found|does(?: not|n t) exist)"
    rf"|{_THING} is no longer available|page (?:introuvable|non trouvée)|seite (?:wurde )?nicht gefunden"
    r"|página (?:no|não) encontrada|pagina (?:non trovata|niet gevonden)|страница не найдена"
    r"|ページが見つかりません|页面不存在"
)
_BROKEN = (
    r"something went wrong|an (?:unexpected )?error (?:has )?occurred|(?:internal )?server error|bad gateway"
    r"|(?:service )?temporarily unavailable|service unavailable|(?:down for|under) maintenance"
    r"|error establishing a database connection|une erreur est survenue|(?:ein|es ist ein) fehler (?:ist )?aufgetreten"
)
_FILLER = r"(?:o+ps|whoops|sorry|error|erreur|fehler|404|50[023])"
_NOTICE = re.compile(rf"(?:{_FILLER} )*(?:(?P<gone>{_GONE})|{_BROKEN})(?: {_FILLER})*")
_HEADING = re.compile(rb"<h1[\s>].{0,600}?</h1", re.IGNORECASE | re.DOTALL)
_MARKUP = re.compile(r"<[^<>]*>|&#?\w+;")
_HIDDEN_HEADING = ", ".join(f"h1{mark}, {mark} h1" for mark in ("[hidden]", "[style*=none]", ".hidden", ".d-none"))
_DATA = "[itemscope], [class*=price], table"
_SEARCHED_BYTES = 256 * 1024


def check_for_notice(host: str, status: int, body: bytes, *, is_rendered: bool = False) -> None:
    """Its one heading says nothing else, and little follows. So a list with no results is none."""
    if not (heading := _HEADING.search(body, 0, _SEARCHED_BYTES)):
        return
    words = " ".join(re.findall(r"\w+", _MARKUP.sub(" ", heading[0].decode(errors="replace") + ">"))).lower()
    if not (notice := _NOTICE.fullmatch(words)) or not _says_little(page := Page(body)):
        return
    # A shell may hold a notice for its scripts to replace.
    if not is_rendered and is_shell(page):
        return
    if notice["gone"]:
        raise PagefactsError("page_gone", f'{host} says "{words}": the page is gone, or the URL is wrong.', status)
    raise PagefactsError("fetch_failed", f'{host} says "{words}" in place of the page. Try again later.', status)


def _says_little(page: Page) -> bool:
    page.tree.strip_tags(["nav", "footer", "aside", "dialog"])
    region = page.content_region
    if len(page.body.css("h1")) != 1 or page.body.css_first(_HIDDEN_HEADING) or region.css_first(_DATA):
        return False
    return len(text_of(region)) < MOST_NOTICE_TEXT and not lists_something(region)
