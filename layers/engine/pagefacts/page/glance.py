"""What markup could cost a parser at worst, judged from its source in a fraction of the time of a parse."""

import math
import re
from collections import Counter

from pagefacts.limits import MAX_ATTRIBUTES

_PROBE_EVERY = 32 * 1024
_MOST_DOUBTFUL_PROBES = 2
# Roughly what Lexbor allocates.
ELEMENT_BYTES = 200
_ATTRIBUTE_BYTES = 170
# The parser reopens no more than this many formatting elements that are the same.
_MOST_ALIKE = 3

_SPACE = rb"\t\n\f\r "
_ATTRIBUTE = re.compile(
    rb"""[_/]*+[^_/>][^_/>=]*+(?:[_]*+=[_]*+(?:"[^"]*+"?|'[^']*+'?|[^_>]*+))?+""".replace(b"_", _SPACE)
)
_TAG_START = re.compile(rb"<[A-Za-z]")
_TAG = re.compile(rb"(?:%b)*+" % _ATTRIBUTE.pattern)
_FEW_ATTRIBUTES = rb"""(?:[ \t\r\n]*+[\w:-]{1,40}+(?:="[^"]{0,500}+"|='[^']{0,500}+')?+){1,10}+ ?>"""
# A short link weighs next to nothing, and an icon is closed at once, so it is never reopened.
_HARMLESS = rb"(?<=<a\s)%b|(?<=<i\s)%b</i>" % (_FEW_ATTRIBUTES, _FEW_ATTRIBUTES)
# The tags whose attributes the parser copies: html and body, and the formatting tags a, b, big, code, em, font, i,
# nobr, s, small, strike, strong, tt and u. Two letters are checked first, which makes the search twice as fast.
_COPIED_TAG = re.compile(
    rb"<[abcefhinstuABCEFHINSTU](?=[iImMoOtT%b/])" % _SPACE
    + rb"(?:[iI][gG]|[oO](?i:de|dy|nt|br)|[mM](?i:all|)|[tT](?i:ml|rike|rong|)|)[%b/]" % _SPACE
    + rb"(?<!<[cefhnt].)(?!%b)%b" % (_HARMLESS, _TAG.pattern)
)


def most_copied(source: bytes, tags: int) -> float:
    """The bytes that the parser could spend on reopening formatting elements, were every tag to end a block."""
    found = Counter(_COPIED_TAG.findall(source))
    # A match may be no tag at all, as in a comment, and hide some that are.
    if any(tag.rfind(b"<") and _COPIED_TAG.search(tag, 1) for tag in found):
        return math.inf
    links = {tag for tag in found if tag[1] in b"aA"}
    others = [tag for tag in found.keys() - links for _ in range(min(found[tag], _MOST_ALIKE))]
    # Only one link is open at a time.
    return tags * (_weight(others) + max((_weight([link]) for link in links), default=0))


def _weight(tags: list[bytes]) -> int:
    joined = b">".join(tags)
    return ELEMENT_BYTES * len(tags) + len(joined) + _ATTRIBUTE_BYTES * (_names_in(joined) - len(tags))


def _names_in(tags: bytes) -> int:
    """Each tag's own, and its attributes'."""
    return _ATTRIBUTE.subn(b"", tags)[1]


def may_have_crowded_tag(source: bytes) -> bool:
    """A tag with thousands of attributes spans some probe, and starts after the last `>` that is not in quotes."""
    doubtful = checked = searched = double = single = 0
    for probe in range(_PROBE_EVERY, len(source), _PROBE_EVERY):
        if (end := source.rfind(b">", checked, probe)) >= 0:
            double = max(source.rfind(b'"', searched, end), double)
            single, searched = max(source.rfind(b"'", searched, end), single), end
            doubtful += _opens_value(source, double) or _opens_value(source, single)
        start, checked = _TAG_START.search(source, max(end, checked), probe + 1), max(probe, checked)
        if start and (tag := _TAG.match(source, start.start())):
            checked = max(checked, tag.end())
            if len(tag[0]) > MAX_ATTRIBUTES and _names_in(tag[0]) - 1 > MAX_ATTRIBUTES:
                return True
    return doubtful > _MOST_DOUBTFUL_PROBES


def _opens_value(source: bytes, quote_at: int) -> bool:
    before = source[max(quote_at - 16, 0) : quote_at]
    return before.rstrip().endswith(b"=") or before.isspace()
