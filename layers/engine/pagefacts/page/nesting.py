"""Refuses, before it is parsed, markup on which an HTML parser takes quadratic time or memory.

Counting `<` clears most pages, and pairing their tags most of the others. The rest go through a model of the parser.
"""

import re
from collections.abc import Iterator
from itertools import chain, compress

from pagefacts.errors import PagefactsError
from pagefacts.limits import MAX_NESTING
from pagefacts.page.open_elements import OpenElements
from pagefacts.page.pairing import Tags, stays_within
from pagefacts.page.tags import ATTRIBUTES, Batch, batches_of

_TAG = re.compile(rb"<[A-Za-z][^\s/>]*+(" + ATTRIBUTES + rb")")
_ATTRIBUTE = re.compile(rb"""([^\s/=]++)(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|\S*+))?""")
_ROOTS = frozenset({b"html", b"body"})

_FEW_TAGS = 1_400
_MANY_TAGS = 3 * MAX_NESTING
_STRETCH = 16 * 1024
_DENSE_BYTES_PER_TAG = 24
_LONG_TAG = 8 * 1024
_MAX_ATTRIBUTES = 2_000
_MAX_SAMPLED_NAMES = 1_000
_SAMPLE_EVERY = 61
# The parser walks its stack for most tags. Up to this depth that is free; the budget is about a second's walking.
_FREE_DEPTH = 100
_MAX_STEPS = 100_000_000
_MAX_REOPENED = 500_000


def check_nesting(source: bytes) -> None:
    tags = _count_tags(source)
    if _is_plain(source, tags) and not _may_have_crowded_tag(source):
        return
    lowered = source.lower()
    harmless_depth = min(MAX_NESTING, max(_FREE_DEPTH, _MAX_STEPS // tags))
    if not stays_within(_tags_of(lowered), harmless_depth, _MAX_REOPENED):
        _follow(_tags_of(lowered))


def _is_plain(source: bytes, tags: int) -> bool:
    """A dense page is not, since it can grow past its tags by what they imply or reopen."""
    sparse = max(_FEW_TAGS, len(source) // _DENSE_BYTES_PER_TAG)
    return tags <= min(sparse, _MANY_TAGS) and _is_balanced(source, tags)


def _count_tags(source: bytes) -> int:
    return len(source) - len(source.replace(b"<", b""))  # Twice as fast as `count`.


def _is_balanced(source: bytes, to_come: int) -> bool:
    """Whether start tags never get far ahead of end tags. Stray end tags fool this, hence the cap on tags."""
    unclosed = 0
    for start in range(0, len(source), _STRETCH):
        if unclosed + to_come <= MAX_NESTING:
            break
        if tags := _count_tags(source[start : start + _STRETCH]):
            ends = source.count(b"</", start, start + _STRETCH + 1)
            unclosed += tags - ends
            if unclosed > MAX_NESTING:
                return False
            unclosed, to_come = max(0, unclosed - ends), to_come - tags
    return True


def _may_have_crowded_tag(source: bytes) -> bool:
    """What is found here may be no tag at all, but `a<b` in a script."""
    checked = 0
    for probe in range(_LONG_TAG, len(source), _LONG_TAG):
        start = source.rfind(b"<", max(checked, probe - 2 * _LONG_TAG), probe)
        if 0 <= start <= probe - _LONG_TAG and (tag := _TAG.match(source, start)):
            checked = tag.end()
            if _count_attributes(tag[1]) > _MAX_ATTRIBUTES:
                return True
    return False


def _count_attributes(attributes: bytes) -> int:
    return _ATTRIBUTE.subn(b"", attributes, _MAX_ATTRIBUTES + 1)[1]


def _tags_of(lowered: bytes) -> Tags:
    return chain.from_iterable(zip(*batch, strict=True) for batch in _checked(batches_of(lowered)))


def _checked(batches: Iterator[Batch]) -> Iterator[Batch]:
    """Holds the limits that do not depend on the order of the tags."""
    sampled: set[bytes] = set()
    on_roots = 0
    for batch in batches:
        names, attributes = batch
        # Each repeat of these tags adds to the one element.
        on_roots += sum(map(_count_attributes, compress(attributes, map(_ROOTS.__contains__, names))))
        long = [each for each in attributes if len(each) > _MAX_ATTRIBUTES]
        if max([on_roots, *map(_count_attributes, long)]) > _MAX_ATTRIBUTES:
            raise _refusal(f"has an element with more than {_MAX_ATTRIBUTES:,} attributes")
        for name, own in zip(names[::_SAMPLE_EVERY], attributes[::_SAMPLE_EVERY], strict=True):
            sampled.update([name.removeprefix(b"/"), *_ATTRIBUTE.findall(own)[:50]])
        if len(sampled) > _MAX_SAMPLED_NAMES:
            raise _refusal("uses tens of thousands of different tag or attribute names")
        yield batch


def _follow(tags: Tags) -> None:
    elements = OpenElements()
    steps = 0
    for name, attributes in tags:
        if name.startswith(b"/"):
            elements.close(name[1:])
        elif name not in _ROOTS:
            elements.open(name, attributes)
        if elements.depth > _FREE_DEPTH:
            steps += elements.depth
            if elements.depth > MAX_NESTING:
                raise _refusal(f"nests elements more than {MAX_NESTING:,} deep")
            if steps > _MAX_STEPS:
                raise _refusal(f"has too many tags that are nested about {elements.depth:,} deep")
        if elements.reopened > _MAX_REOPENED:
            raise _refusal("leaves so many formatting tags unclosed that they would multiply past memory")


def _refusal(fault: str) -> PagefactsError:
    return PagefactsError("over_limit", f"The page {fault}. Mend its markup, or send only the part with the data.")
