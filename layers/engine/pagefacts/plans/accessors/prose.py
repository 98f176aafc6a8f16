"""The running text in an element, without the captions, buttons, teasers and replies that stand among it."""

from functools import lru_cache
from itertools import islice

from selectolax.lexbor import LexborNode

from pagefacts.page import lines_of, text_of
from pagefacts.page.text import BLOCK_TAGS, HEADING_TAGS, is_silent
from pagefacts.values.patterns import lazy

_CLUTTER_TAGS = frozenset("aside nav form button figure figcaption footer h1 select textarea video audio time".split())
_CLUTTER_NAME = lazy(
    r"(?:^|[\s_-])(?:share|sharing|social|related|recommend\w*|teasers?|captions?|credits?|ads?|advert\w*|promo\w*"
    r"|newsletter|subscri\w+|signup|comments|replies|byline|authors?|tags|breadcrumbs?|signature|meta|toolbar|banner"
    r"|copyright|gallery|readmore|embed|tweet|toc)(?:$|[\s_-])"
)
_CAMEL_HUMP = lazy(r"(?<=[a-z])(?=[A-Z])")
_TEXT_TAGS = frozenset({"p", "li", "pre", "blockquote", "td", "dd", "dt", *HEADING_TAGS})
_BLOCKS = BLOCK_TAGS - {"br"}
_SENTENCE_ENDS = tuple('.!?…。！？।"”')
_LONG_LINE = 80


def prose_of(box: LexborNode) -> str:
    return " ".join(text for _, text in paragraphs_of(box))


def paragraphs_of(box: LexborNode) -> list[tuple[LexborNode, str]]:
    most = None
    kept: list[tuple[LexborNode, str]] = []
    pending = [box]
    while pending:
        node = pending.pop()
        if node is not box and is_silent(node):
            continue
        if node is not box and _is_clutter(node):
            most = len(text_of(box)) / 2 if most is None else most
            if len(text_of(node)) < most:
                continue
        if node.tag == "p" or node.text(deep=False, strip=True) or not _holds_blocks(node):
            if (text := text_of(node)) and (node is box or _reads_as_prose(node, text)):
                kept.append((node, text))
        else:
            pending += reversed([child for child in node.iter() if child.is_element_node])
    while kept and kept[-1][0].tag in HEADING_TAGS:
        kept.pop()
    return kept


def _holds_blocks(node: LexborNode) -> bool:
    return any(inner.tag in _BLOCKS for inner in islice(node.traverse(), 1, None))


def _is_clutter(node: LexborNode) -> bool:
    attributes = node.attributes
    return (
        node.tag in _CLUTTER_TAGS or attributes.get("id") == "comments" or _names_clutter(attributes.get("class") or "")
    )


@lru_cache(maxsize=4096)
def _names_clutter(classes: str) -> bool:
    return bool(_CLUTTER_NAME.search(_CAMEL_HUMP.sub("-", classes[:300]).lower()))


def _reads_as_prose(node: LexborNode, text: str) -> bool:
    if sum(len(link.text(strip=True)) for link in node.css("a")) > 0.7 * len(text):
        return False
    return node.tag in _TEXT_TAGS or any(
        len(line) > _LONG_LINE or line.endswith(_SENTENCE_ENDS) for line in lines_of(node)
    )
