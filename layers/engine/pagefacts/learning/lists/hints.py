"""The words that a page puts on and around a column."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pagefacts.learning.lists.groups import Record
from pagefacts.learning.lists.naming import names_of, split_names
from pagefacts.learning.lists.options import Option
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.totals import Count
from pagefacts.learning.selectors import Rank
from pagefacts.page.text import BLOCK_TAGS
from pagefacts.vocabulary import concepts_named_by, concepts_of, words

_NOTHING = frozenset[str]()
_MOST_TWINS = 10
_MOST_ANCESTORS = 4
_LABEL_LENGTH = 16
_ORIGIN = re.compile(r"^(?:https?:)?//[^/]*")
_ICON_REFERENCE = re.compile(r'(?:href="[^"]{0,200}#|class="|data-icon="|aria-label="|<title>)([^"<]{1,80})')


class Tier(NamedTuple):
    words: frozenset[str]
    named: frozenset[str]
    hinted: frozenset[str]


class Hints(NamedTuple):
    tiers: dict[str, Tier]
    """`head`: the last word of each of the element's names. `own`: all their words. `label`: what a reader sees
    beside the value. `near`: the names of the elements around it. `link`: the words of the address it leads to."""
    caption: tuple[str, ...]
    """The words of its header or label, or of its unit."""


@lru_cache(maxsize=8192)
def _tier(found: frozenset[str]) -> Tier:
    named, hinted = (_NOTHING.union(*map(concepts, found)) for concepts in (concepts_named_by, concepts_of))
    return Tier(found, named, hinted)


def hints_of(option: Option, records: list[Record]) -> Hints:
    tiers: dict[str, set[str]] = {"head": set(), "own": set(), "label": set(), "near": set()}
    filled = [number for number, element in enumerate(option.elements) if element]
    number = filled[len(filled) // 2]
    record, seen = records[number], set[int]()
    for each in (option, *option.twins):
        if each.column.label or each.said:
            tiers["label"].update(_signed_words(each.column.label), words(each.said))
        if each.accessor.startswith("attr:data-"):
            tiers["head"].update(words(each.accessor)[-1:])
            tiers["own"].update(words(each.accessor)[2:])
        element = each.elements[number]
        if element is not None and element.index not in seen and len(seen) < _MOST_TWINS:
            # The names of a text say less about a piece of it, or about an attribute of its element.
            whole = not (each.part and not each.said) and not each.accessor.startswith(("attr:data-", "line", "own-l"))
            _add_names(tiers, element, each, record, seen, whole and not each.column.is_loose(number))
    constant = _link_words(option) if option.accessor == "link" else _constant_words(option)
    tiers["label"].update(constant, _lead_words(option))
    tiers["link"] = _address_words(option)
    kin = (option, *option.twins)
    captions = [each.column.label for each in kin if each.column.rank < Rank.CHAIN] + [each.said for each in kin]
    caption = _signed_words(next(filter(None, captions), "")) or (
        tuple(sorted(constant)) if option.accessor == "amount" else ()
    )
    return Hints({name: _tier(frozenset(found)) for name, found in tiers.items() if found}, caption)


def _add_names(
    tiers: dict[str, set[str]], element: Element, option: Option, record: Record, seen: set[int], whole: bool
) -> None:
    length = element.length
    chain = element.text_holders() if option.accessor in ("text", "amount") else [element]
    for each in (*chain, *_ancestors(element, record)):
        if each.index in seen:
            continue
        heads, all_words = names_of(each)
        is_record = each is record[0] and len(record) == 1
        wraps_only = each.length == length and (length or each.end - each.index < 8) and not is_record
        if wraps_only and whole:
            seen.add(each.index)
            tiers["head"].update(heads)
            tiers["own"].update(all_words)
        else:
            tiers["near"].update(all_words)
        if not is_record and each.length <= length + _LABEL_LENGTH and each.count(Count.FIGURES) <= 1:
            tiers["label"].update(_said_by(each, option))
            if each not in chain and element.count(Count.FIGURES):
                tiers["label"].update(words(each.text))


def _ancestors(element: Element, record: Record) -> Iterator[Element]:
    ancestor = element.parent
    for _ in range(_MOST_ANCESTORS):
        if ancestor is None or ancestor.index < record[0].index + (len(record) == 1):
            return
        yield ancestor
        ancestor = ancestor.parent


def _said_by(element: Element, option: Option) -> Iterator[str]:
    """What tooltips and icons say of the element."""
    for name in ("title", "aria-label"):
        if (text := element.attrs.get(name)) and len(text) < 50:
            repeats_value = option.accessor == f"attr:{name}" or text.startswith(element.text[:12] or "\0")
            if not repeats_value or (element.count(Count.FIGURES) and len(text) < 30):
                yield from words(text)
    icon = element.node.first_child if 0 < element.length < 60 else None
    while icon is not None and icon.is_empty_text_node:
        icon = icon.next
    if icon is not None and (icon.tag == "svg" or (icon.tag in ("i", "img", "span") and not icon.text(strip=True))):
        for name in _ICON_REFERENCE.findall((icon.html or "")[:600]):
            yield from split_names(name, "", "")[1]


def _constant_words(option: Option) -> list[str]:
    """The words that most values share although the values differ, or that accompany a figure."""
    texts = option.texts[:6]
    if option.accessor == "price":
        texts = [each.text for each in option.elements[:6] if each and each.count(Count.MONEY) == 1]
    if option.accessor == "image" or not texts or max(map(len, texts)) > 70:
        return []
    if len(set(texts)) == 1 and not any(map(str.isdigit, texts[0])):
        return []
    return _shared(_signed_words(text) for text in texts)


def _signed_words(text: str) -> tuple[str, ...]:
    return words(text.replace("%", " percent ").replace("#", " no "))


def _lead_words(option: Option) -> list[str]:
    """The last words of the loose text before the element, where the records agree on them: `translated by`."""
    leads = []
    for element in [each for each in option.elements if each and each.tag not in BLOCK_TAGS][:3]:
        before = element.node.prev
        leads.append(words((before.text_content or "")[-30:])[-2:] if before and before.is_text_node else ())
    return _shared(leads) if len(leads) > 1 and option.column.kind == "css" and not option.part else []


def _link_words(option: Option) -> list[str]:
    """What the links say, if they all say the same, as `Website` or an icon does."""
    links = [link for element in option.elements[:6] if element and (link := link_of(element))]
    if len({link.text for link in links}) != 1 or len(links[0].text) > 30:
        return []
    icons = links[0].children[:1] if not links[0].text else []
    return [*words(links[0].text), *(word for icon in icons for word in names_of(icon)[1])]


def _address_words(option: Option) -> set[str]:
    addresses = []
    for raw, element in list(zip(option.raws, option.elements, strict=True))[:6]:
        if option.accessor in ("link", "image") and isinstance(raw, str):
            addresses.append(raw)
        elif element is not None and (link := link_of(element)):
            addresses.append(link.attrs.get("href") or "")
    return set(_shared([words(_ORIGIN.sub("", address[:120])) for address in addresses])) if addresses else set()


def link_of(element: Element) -> Element | None:
    """The link that is the element, stands around it, or holds all of its text."""
    if not element.place & Place.LINK and not element.count(Count.LINKS):
        return None
    inner = element
    while inner.tag != "a" and not inner.own and (texts := [each for each in inner.children if each.length]):
        if len(texts) > 1:
            break
        inner = texts[0]
    outer: Element | None = inner
    while outer is not None and outer.tag != "a":
        outer = outer.parent if outer.place & Place.LINK else None
    return outer


def _shared(word_lists: Iterable[tuple[str, ...]]) -> list[str]:
    lists = list(word_lists)
    least = math.ceil(0.6 * len(lists))
    # A word that so many have is in one of the first few.
    found = set[str]().union(*lists[: len(lists) - least + 1])
    return [word for word in found if len([each for each in lists if word in each]) >= least]
