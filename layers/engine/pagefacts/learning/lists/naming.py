"""The words in an element's classes, id and the like."""

from functools import lru_cache

from pagefacts.learning.lists.outline import Element
from pagefacts.learning.selectors import KEY_ATTRIBUTES, Rank, class_rank, is_hash
from pagefacts.vocabulary import words

_NAMING_ATTRIBUTES = ("itemprop", "id", "name", "rel", "property", "headers", *KEY_ATTRIBUTES)
_ANY_NAMING = frozenset(_NAMING_ATTRIBUTES)
_FRAME_WORDS = frozenset(words("wrapper wrap container inner outer holder box block item link value span div el row"))


def names_of(element: Element) -> tuple[frozenset[str], frozenset[str]]:
    """The head words of the element's classes, id and the like, and all their words."""
    attributes = element.attrs
    if _ANY_NAMING.isdisjoint(attributes):
        return split_names(attributes.get("class") or "", "", element.tag)
    others = [value for name in _NAMING_ATTRIBUTES if (value := attributes.get(name))]
    return split_names(attributes.get("class") or "", " ".join(others), element.tag)


@lru_cache(maxsize=8192)
def split_names(classes: str, others: str, tag: str) -> tuple[frozenset[str], frozenset[str]]:
    names = [name for name in classes[:600].split() if class_rank(name) != Rank.UTILITY] + others[:300].split()
    names += [tag] if tag in ("time", "address", "cite") or "-" in tag else []
    split = [_name(name) for name in names]
    return frozenset().union(*[heads for heads, _ in split]), frozenset().union(*[found for _, found in split])


@lru_cache(maxsize=16_384)
def _name(name: str) -> tuple[list[str], tuple[str, ...]]:
    found = words(" ".join([piece for piece in name.replace("_", "-").split("-") if not is_hash(piece)]))
    heads = []
    for part in dict.fromkeys((name, name.partition("--")[0])):
        heads += [word for word in words(part) if word in found and word not in _FRAME_WORDS and len(word) > 1][-1:]
    return heads, found
