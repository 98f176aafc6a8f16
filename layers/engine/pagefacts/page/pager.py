"""The URL of a list's next page: `rel=next`, a link that says "next", or the number after the current one."""

import re
from collections.abc import Iterator
from urllib.parse import urldefrag, urljoin, urlsplit

from selectolax.lexbor import LexborNode

from pagefacts.page import pager_words as words
from pagefacts.page.document import Page
from pagefacts.page.pager_words import OFFSET, PAGE_NUMBER, label_of

_LABEL_STARTS = frozenset(label[:3] for label in (*words.NEXT, *words.MORE_STARTS, "page"))
_NAMING_ATTRIBUTES = ("class", "id", "aria-label", "title", "data-testid", "rel")
# Reading the text of links that are nested in one another would take quadratic time.
_INNERMOST_LINKS = "a:not(:has(a))"
_MARKED = "[aria-current], [class*=current i], [class*=active i], [class*=selected i]"
_UNLINKED = "span:not(a *, button *), strong:not(a *), b:not(a *), em:not(a *), li"
_COUNTING_LINKS = 'a[href*="pag" i], a[href*="start="], a[href*="offset="]'
LONGEST_LABEL = 40
_DAYS_OF_A_MONTH = 28
_PAGER_LEVELS = 4
_MOST_CANDIDATES = 60

_Ranked = list[tuple[int, LexborNode]]


def next_page_url(page: Page) -> str | None:
    destinations = (_destination(page, link) for link in _candidates(page) if not leads_elsewhere(link))
    return next((url for url in destinations if url and not _leads_back(page.url or "", url)), None)


def _candidates(page: Page) -> Iterator[LexborNode]:
    """Best evidence first."""
    for link in page.root.css("[rel~=next i]")[:_MOST_CANDIDATES]:
        # A long label is the title of the next article.
        if link.tag in ("a", "link") and len(link.text().strip()) <= LONGEST_LABEL:
            yield link
    links = [(link, text, text and label_of(text)) for link, text in _short_links(page)]
    named = [link for link, _, label in links if label in words.NEXT]
    yield from sorted(named[-_MOST_CANDIDATES:], key=lambda link: not _is_paging(link))
    vague, numbered, arrows = _sort_unnamed(links)
    yield from filter(_is_paging, vague[-_MOST_CANDIDATES:])
    yield from _next_numbers(page, numbered[-_MOST_CANDIDATES:])
    # After the numbers, because a double arrow often leads to the last page.
    for _, link in sorted(arrows[-_MOST_CANDIDATES:], key=lambda arrow: arrow[0]):
        if _is_paging(link) and "last" not in names_of(link.parent):
            yield link
    counting = page.body.css(_COUNTING_LINKS)
    yield from _one_step_on(page, counting)
    yield from _marked_onward(page, counting)


def _short_links(page: Page) -> list[tuple[LexborNode, str]]:
    """This runs for every list, cached or not, so most links cost one look at how their text starts."""
    links = page.body.css(_INNERMOST_LINKS)
    return [
        (link, text)
        for link, text in zip(links, map(str.strip, map(LexborNode.text_lexbor, links)), strict=True)
        if len(text) <= LONGEST_LABEL and (not (start := text[:3]).isalpha() or start.lower() in _LABEL_STARTS)
    ]


def _sort_unnamed(links: list[tuple[LexborNode, str, str]]) -> tuple[list[LexborNode], _Ranked, _Ranked]:
    """Of the links that do not plainly say "next": those that may mean it, the numbers and the arrows."""
    vague, numbered, arrows = [], [], []
    holders: dict[int, bool] = {}
    for link, text, label in links:
        if not label:
            if _is_called_next(link, holders):
                vague.append(link)
            elif text in words.ARROWS:
                arrows.append((words.ARROWS.index(text), link))
        elif label in words.NEXT:
            continue
        elif (number := label.removeprefix("page").lstrip()).isdecimal():
            numbered.append((int(number), link))
        elif label.startswith("next") or label in words.JUST_MORE or (_counts(link) and words.asks_for_more(label)):
            vague.append(link)
    return vague, numbered, arrows


def _is_called_next(link: LexborNode, holders: dict[int, bool]) -> bool:
    """`holders` keeps the answer for each parent, which may have any number of such links."""
    attributes, item = link.attributes, link.parent or link
    if item.mem_id not in holders:
        holders[item.mem_id] = "next" in (item.attributes.get("class") or "").lower()
    if holders[item.mem_id] or "next" in (attributes.get("class") or "").lower():
        return True
    spoken = spoken_name(link)
    return bool(spoken) and ("next" in spoken.lower() or label_of(spoken) in words.NEXT)


def spoken_name(control: LexborNode) -> str:
    """What stands for the text of a link or a button that shows only a picture."""
    attributes, picture = control.attributes, control.first_child
    alt = picture.attributes.get("alt") if picture and picture.tag == "img" else None
    return attributes.get("aria-label") or attributes.get("title") or alt or ""


def _next_numbers(page: Page, numbered: _Ranked) -> Iterator[LexborNode]:
    marked: dict[int, int | None] = {}
    for number, link in numbered:
        current = None
        if pager := pager_around(link):
            if pager.mem_id not in marked:
                marked[pager.mem_id] = marked_number(pager)
            current = marked[pager.mem_id]
        if number - 1 == (current or _number_in_url(page)) and (current or _pages_this_list(page, link)):
            yield link
    # A pager that nothing names as one: the numbers from 1, of which one is no link.
    numbers = {number for number, _ in numbered}
    for number, link in numbered:
        is_run = (number == 2 or (number > 2 and {1, number - 2} <= numbers)) and not _is_a_day(link)
        if is_run and _unlinked_number_before(link) == number - 1 and _differs_by_a_number(page, link):
            yield link


def _unlinked_number_before(link: LexborNode) -> int | None:
    item = link.parent if link.parent and link.parent.text().strip() == link.text().strip() else link
    before = item.prev
    for _ in range(_PAGER_LEVELS):
        if before is None:
            break
        if text := before.text().strip("[]()|,-· \t\r\n\xa0"):
            found = re.search(r"(?<![\d.,])\d{1,6}$", text[-LONGEST_LABEL:])
            is_linked = before.is_element_node and before.css_first("a[href]")
            return int(found[0]) if found and not is_linked else None
        before = before.prev
    return None


def _differs_by_a_number(page: Page, link: LexborNode) -> bool:
    """Its path is this page's, but for numbers and one short word that may come with them."""
    if not (destination := _destination(page, link)):
        return False
    here, there = (re.findall(r"[^\W\d_]+", urlsplit(url).path) for url in (page.url or "", destination))
    return len({*there} - {*here, "index", "html", "htm", "php"}) <= 1 and {*here} <= {*there, "index", "html", "php"}


def _one_step_on(page: Page, counting: list[LexborNode]) -> Iterator[LexborNode]:
    """Whatever its words, a link to this very URL with the next page number."""
    here = page.url or ""
    current = PAGE_NUMBER.search(here)
    if not current and OFFSET.search(here):
        return
    wanted = int(current[1]) + 1 if current else 2
    # `?p=2` may be a post, so a first page needs a plainer word.
    worded = (link for link in counting if "pag" in (link.attrs.get("href") or "").lower())
    likely = page.body.css(f'a[href*="{wanted}"]') if current else worded
    steps = [link for link in likely if _page_number_of(link) == wanted][:_MOST_CANDIDATES]
    # Where pages count from 0, number 2 is the third.
    if steps and (current or 1 not in map(_page_number_of, page.body.css('a[href*="1"]'))):
        yield from (link for link in steps if is_same_list(here, _destination(page, link) or "", by_query=True))


def _marked_onward(page: Page, counting: list[LexborNode]) -> Iterator[LexborNode]:
    """In any language: its markup or its icon says "next", and its URL counts on from this one."""
    here = page.url or ""
    current, offset = PAGE_NUMBER.search(here), OFFSET.search(here)
    for link in counting[-_MOST_CANDIDATES:]:
        if onward := OFFSET.search(link.attrs.get("href") or ""):
            counts_on = int(onward[1][:9] or 0) > int(offset[1][:9] or 0 if offset else 0)
        else:
            counts_on = _page_number_of(link) == (int(current[1]) + 1 if current else 2)
        if counts_on and (pager_around(link) or is_same_list(here, _destination(page, link) or "")):
            icons = " ".join(map(names_of, link.iter()))
            if "next" in f"{names_of(link)} {names_of(link.parent)} {icons}" or words.ONWARD_ICON.search(icons):
                yield link


def _is_a_day(link: LexborNode) -> bool:
    """A calendar links only some of its days, as a pager leaves one number unlinked."""
    cell = link.parent
    rows = cell.parent.parent if cell and cell.tag == "td" and cell.parent else None
    return bool(rows and sum(each.text().strip().isdecimal() for each in rows.css("td")[:50]) >= _DAYS_OF_A_MONTH)


def _page_number_of(link: LexborNode) -> int | None:
    found = PAGE_NUMBER.search(link.attrs.get("href") or "")
    return int(found[1]) if found else None


def is_same_list(here: str, there: str, *, by_query: bool = False) -> bool:
    """Whether two URLs differ in their page number at most. The query counts only `by_query`."""

    def identity(url: str) -> tuple[str, str, set[str]]:
        parts = urlsplit(url)
        pairs = parts.query.split("&") if by_query else ()
        others = {pair for pair in pairs if pair and not PAGE_NUMBER.fullmatch(f"?{pair}")}
        return parts.netloc, PAGE_NUMBER.sub("", parts.path).rstrip("/"), others

    return identity(here) == identity(there)


def marked_number(pager: LexborNode) -> int | None:
    """The pager's own word on the current page: a marked number, or else the one that is not a link."""
    for node in pager.css(_MARKED)[:_MOST_CANDIDATES]:
        is_marked = "aria-current" in node.attributes or words.CURRENT.search((node.attrs.get("class") or "").lower())
        if is_marked and len(numbers := re.findall(r"\d{1,6}", node.text())) == 1:
            return int(numbers[0])
    for node in pager.css(_UNLINKED)[:_MOST_CANDIDATES]:
        if re.fullmatch(r"\d{1,6}", text := node.text().strip()) and not node.css_first("a, button"):
            return int(text)
    return None


def _number_in_url(page: Page) -> int | None:
    if found := PAGE_NUMBER.search(page.url or ""):
        return int(found[1])
    return None if OFFSET.search(page.url or "") else 1


def _pages_this_list(page: Page, link: LexborNode) -> bool:
    """A forum's index shows the pagers of its threads too."""
    return _is_paging(link) and is_same_list(page.url or "", _destination(page, link) or "")


def _counts(link: LexborNode) -> bool:
    offset = OFFSET.search(link.attrs.get("href") or "")
    return bool(offset and offset[1]) or _page_number_of(link) is not None


def _is_paging(link: LexborNode) -> bool:
    href = link.attrs.get("href") or ""
    return bool(PAGE_NUMBER.search(href) or OFFSET.search(href) or pager_around(link))


def pager_around(link: LexborNode) -> LexborNode | None:
    """The outermost close ancestor that is named as a pager, since its items often are too."""
    pager, node = None, link.parent
    for _ in range(_PAGER_LEVELS):
        if node is None or node.tag in ("html", "body", "main"):
            break
        if words.PAGER_NAME.search(names_of(node)):
            pager = node
        node = node.parent
    return pager


def leads_elsewhere(link: LexborNode) -> bool:
    """To an earlier page, the last one, or the next slide, month or article."""
    item = link.parent if link.parent and link.parent.tag not in ("body", "main") else None
    own = f"{names_of(link)} {spoken_name(link)} {link.text()}".lower()
    says_next = "next" in own or label_of(link.text()) in words.NEXT
    is_backward = words.BACKWARD.search(own) and not says_next and not label_of(link.text()).isdecimal()
    return bool(is_backward or words.NOT_NEXT.search(f"{own} {names_of(item)}"))


def _leads_back(here: str, there: str) -> bool:
    """On the last page, some pagers wrap round to the first."""
    current, onward = PAGE_NUMBER.search(here), PAGE_NUMBER.search(there)
    return bool(current and onward and int(onward[1]) <= 1 < int(current[1]))


def names_of(node: LexborNode | None) -> str:
    return " ".join(filter(None, map(node.attributes.get, _NAMING_ATTRIBUTES))).lower() if node else ""


def _destination(page: Page, link: LexborNode) -> str | None:
    href = (link.attrs.get("href") or "").strip().replace(" ", "%20")
    if not href or href.startswith("#") or link.attrs.get("aria-disabled") == "true":
        return None
    try:
        url = urldefrag(urljoin(page.base_url or "", href)).url
        return url if urlsplit(url).scheme in ("http", "https") and url != urldefrag(page.url or "").url else None
    except ValueError:
        return None
