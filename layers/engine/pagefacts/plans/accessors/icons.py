"""Values that a page draws instead of writing: ticks and crosses, rows of stars, and bars."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from selectolax.lexbor import LexborNode

from pagefacts.page import collapse, text_of
from pagefacts.page.text import names_screen_reader
from pagefacts.values import Machine
from pagefacts.values.booleans import CROSS, CROSSES, TICK
from pagefacts.values.patterns import lazy
from pagefacts.values.stock import NEGATION

_NAME_WORD = lazy(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_YES_WORDS = frozenset("check checked checkmark tick ticked yes true ok done included haken".split())
_NO_WORDS = frozenset("cross crossed times xmark x close cancel clear remove ban no false unchecked excluded".split())
_NAMING_ATTRIBUTES = ("class", "data-icon", "data-lucide", "data-feather", "data-testid", "name", "icon")
_DENIAL = lazy(rf"[{CROSSES}×]|{NEGATION}\b")
_DENYING_CLASS = lazy(r"(?i)unavailable|excluded|no[nt][-_]?(?:available|included)")
_CONTROLS = frozenset({"button", "script", "style", "select"})
_MOST_ELEMENTS = 60

_STARS_IN_CLASS = lazy(r"(?:star|rat(?:ing|ed)|score)[a-z_-]{0,12}?([0-5])(?:[-_.]?(\d))?(?![\w-])", re.I)
_STARS_IN_STYLE = lazy(r"--(?:rating|stars?|score|value)\s*:\s*(\d(?:\.\d{1,6})?)\s*(?:;|$)")
_STARS_IN_FILE = lazy(r"(?:stars?|rating)[-_]?([0-5])(?:[-_.]?([05]))?\.[a-z]{3,4}$", re.I)
_STAR_WORDS = ("zero", "one", "two", "three", "four", "five")
_GLYPHS = {"★": 1, "⭐": 1, "✭": 1, "½": 0.5, "⯨": 0.5, "⯪": 0.5, "☆": 0, "✩": 0, "●": 1, "○": 0}
_EMPTY_WORDS = frozenset("o empty off outline outlined border inactive blank grey gray far regular unfilled".split())
_FULL_WORDS = frozenset("full filled fill on active checked selected fas solid gold yellow amber warning lit".split())
_WIDTH = lazy(r"(?:(?<![\w-])width|--[\w-]{1,20})\s*:\s*(\d{1,3}(?:\.\d{1,20})?)%")


def answer_of(box: LexborNode) -> str:
    """The text, after a tick or a cross where an icon that opens it is one. With no text, what the icon is called."""
    text = text_of(box)
    for node in _leading(box):
        if node.tag == "input" and node.attrs.get("type") == "checkbox":
            return f"{TICK if 'checked' in node.attrs else CROSS} {text}".strip()
        name = _spoken(node)
        mark = (
            _mark_in(_names_of(node)) if node.tag != "a" and (not text or not text_of(node) or _is_font(node)) else ""
        )
        if mark := mark or (_mark_in(name) if " " not in name else ""):
            return f"{mark} {text}".strip()
        if name and not text and not _is_font(node):
            return name
    return text


def claim_of(box: LexborNode) -> str:
    """As `answer_of`, and crossed out where its class, an icon at its end or the cell that it labels denies it."""
    answer, after = answer_of(box), None
    if box.tag in ("dt", "th"):
        after = next((each for each in _following(box) if each.is_element_node), None)
    elif (last := [child for child in box.iter() if child.is_element_node][-1:]) and not text_of(last[0]):
        after = last[0] if last[0].tag in ("i", "svg", "img", "span") else None
    verdict = answer_of(after) if after and after.tag not in ("dt", "th") else ""
    is_denied = _DENIAL.match(verdict.lower()) or _DENYING_CLASS.search(box.attrs.get("class") or "")
    return f"{CROSS} {answer}" if is_denied and answer[:1] not in CROSSES else answer


def _following(node: LexborNode) -> Iterator[LexborNode]:
    while node.next is not None:
        node = node.next
        yield node


def _leading(box: LexborNode) -> Iterator[LexborNode]:
    """The elements that open before the first text that a reader sees."""
    for node in islice(box.traverse(include_text=True), _MOST_ELEMENTS):
        if node.tag in _CONTROLS:
            return
        if node.is_element_node:
            yield node
        elif node.is_text_node and not node.is_empty_text_node and node.parent and not _is_unseen(node.parent):
            return


def _is_unseen(node: LexborNode) -> bool:
    return node.tag in ("title", "desc") or names_screen_reader(node.attrs.get("class"))


def _is_font(node: LexborNode) -> bool:
    """An icon font draws the word that the element holds."""
    return "material-" in (node.attrs.get("class") or "")


def _spoken(node: LexborNode) -> str:
    attributes = node.attributes
    return collapse(
        attributes.get("alt")
        or attributes.get("aria-label")
        or attributes.get("title")
        or (node.text() if _is_unseen(node) else "")
    )[:80]


def _names_of(node: LexborNode) -> str:
    attributes = node.attributes
    address = attributes.get("src") or (
        attributes.get("href") or attributes.get("xlink:href") if node.tag == "use" else ""
    )
    file = "" if not address or address.startswith("data:") else re.split(r"[/#]", address.partition("?")[0])[-1]
    names = [*filter(None, map(attributes.get, _NAMING_ATTRIBUTES)), file, node.text() if _is_font(node) else ""]
    return " ".join(names)[:300]


@lru_cache(maxsize=1024)
def _mark_in(names: str) -> str:
    # `no-wrap` and `mx-2 x-small` style the icon, and say nothing.
    telling = (
        name for name in names.split() if not re.match(r"(?:no|x|clear)[-_](?!circle|mark|lg|icon)|.*-x-\d", name)
    )
    said = _words(" ".join(telling))
    if "blank" in said and said & {"check", "checkbox"}:
        return CROSS
    is_yes, is_no = not _YES_WORDS.isdisjoint(said), not _NO_WORDS.isdisjoint(said)
    if is_yes and (is_no or "not" in said):
        return CROSS if said & {"not", "no", "unchecked", "false"} else ""
    return TICK if is_yes else CROSS if is_no else ""


def _words(names: str) -> frozenset[str]:
    return frozenset(word.lower() for word in _NAME_WORD.findall(names))


def stars_of(box: LexborNode) -> str | None:
    """A rating that a class states (`stars-4-5`, `star-rating Three`), or that a row of stars shows."""
    classes = box.attrs.get("class") or ""
    if found := _STARS_IN_CLASS.search(classes[:400]):
        return Machine(f"{found[1]}.{found[2] or 0}")
    names = classes.lower().split()
    if named := [Machine(stars) for stars, word in enumerate(_STAR_WORDS) if word in names]:
        return named[0]
    if found := _STARS_IN_STYLE.search(box.attrs.get("style") or ""):
        return Machine(found[1])
    if found := _STARS_IN_FILE.search((box.attrs.get("src") or "").partition("?")[0][-40:]):
        return Machine(f"{found[1]}.{found[2] or 0}")
    count = _counted_icons(box)
    count = _counted_glyphs(box) if count is None else count
    return None if count is None else Machine(count)


def _counted_icons(box: LexborNode) -> float | None:
    """Five alike could be five earned or a backdrop, so stars count only where each says whether it is lit."""
    row = _row_in(box)
    icons = [_words(" ".join(map(_names_of, _first_elements(icon, 3)))) for icon in row]
    if not row:
        return None
    around = _words(_names_of(box)) | _words(_names_of(row[0].parent or box))
    is_rating = len(row) == 5 and (not around.isdisjoint(("stars", "rating")) or text_of(row[0]) in _GLYPHS)
    if not is_rating and not any("star" in each for each in (*icons, around)):
        return None
    halves = sum("half" in icon for icon in icons)
    whole = [icon for icon in icons if "half" not in icon]
    shared = frozenset.intersection(*icons) if len(set(icons)) > 1 else frozenset()
    empty = [icon for icon in whole if icon & _EMPTY_WORDS - shared]
    full = [icon for icon in whole if icon & _FULL_WORDS - shared and icon not in empty]
    if full and not empty:
        return len(full) + halves / 2
    if not any("star" in each for each in (*icons, around)) and not empty:
        return None
    if empty or halves or len(icons) < 5 or row[0].tag == "img" or icons[0] & {"fa", "material", "glyphicon"}:
        return len(whole) - len(empty) + halves / 2
    return None


def _first_elements(box: LexborNode, count: int) -> Iterator[LexborNode]:
    return islice((node for node in box.traverse() if node.is_element_node), count)


def _row_in(box: LexborNode) -> list[LexborNode]:
    for _ in range(3):
        children = [child for child in islice(box.iter(), 12) if child.is_element_node]
        icons = [child for child in children if _is_font(child) or text_of(child) in ("", *_GLYPHS)]
        icons = [icon for icon in icons if _is_font(icon) or not _is_unseen(icon)]
        if len(icons) != 1 or icons[0].tag in ("svg", "img") or len(icons[0].css("*")) < 2:
            is_drawn = all(_names_of(icon) and "%" not in (icon.attrs.get("style") or "") for icon in icons)
            return icons if is_drawn and len(icons) <= 10 and (len(icons) > 1 or _is_one_star(icons)) else []
        box = icons[0]
    return []


def _is_one_star(icons: list[LexborNode]) -> bool:
    """One star beside a figure is a label for it."""
    return (
        bool(icons and icons[0].parent and not text_of(icons[0].parent))
        and "star" in _words(_names_of(icons[0]))
        and not any(map(str.isdigit, _names_of(icons[0])))
    )


def _counted_glyphs(box: LexborNode) -> float | None:
    text = text_of(box).replace("\ufe0f", "").replace(" ", "")
    stars = text[: len(text) - len(text.lstrip("".join(_GLYPHS)))]
    if not stars or len(stars) > 10 or (stars[0] in "●○" and len(stars) < 5) or text[len(stars) :][:1].isdigit():
        return None
    # Full stars in several elements, or under a bar, are told apart by a style sheet.
    is_styled = len(set(stars)) == 1 and len(stars) >= 5 and (box.css_first("[style*='%']") or len(box.css("*")) > 2)
    return None if is_styled else sum(_GLYPHS[star] for star in stars)


def bar_of(box: LexborNode, scale: str) -> str | None:
    """A rating drawn as the width of a bar, which is the element or the one inside it, out of `scale`."""
    widths = [found for node in _first_elements(box, 8) if (found := _WIDTH.search(node.attrs.get("style") or ""))]
    share = min((float(width[1]) for width in widths), default=101)
    top = int(scale) if scale.isdecimal() and len(scale) < 4 else 100
    return Machine(round(share * top / 100, 2)) if share <= 100 else None
