"""Several labelled values in one text: `Vessel: Sea Thrift; Home port: Oban; Berths: 6`."""

from typing import NamedTuple

from pagefacts.semantics import words
from pagefacts.semantics.lexicon import concepts_called
from pagefacts.values.patterns import lazy

_WORDS = r"[^\W\d_][^\W_]{0,24}\.?(?:[ /-][^\W_]{1,20}\.?){0,3}(?:, ?\w{1,4}| ?\([^()]{1,12}\))?"
# After a comma, a full stop or a bare space, only one capitalised word, with at most one more, is likely a label.
_LABEL = lazy(
    rf"(?:^ ?|\s?[;；|｜•·、，]\s?|\s[-–—/]\s|\n\s?)(?P<label>{_WORDS}) ?(?:：|:(?!//)(?!(?<=\d:)\d))\s?"
    r"|(?:[,.] |(?<=[\d)]) )(?P<weak>[A-ZÀ-ÞА-Я][^\W\d_]{1,24}(?: [a-zß-ÿа-я]{2,20})?) ?:\s"
)
_RUN_ON = lazy(
    r"((?:: |：)[^:：|;；•·,，、.(/]{1,40}?) "
    r"(?=(?P<label>[A-ZÀ-ÞА-Я][a-zß-ÿа-я]{2,20}(?: [a-zß-ÿа-я]{2,20})?): |[\u4e00-\u9fff]{2,6}：)"
)
_LONGEST_TEXT = 2000


class Pair(NamedTuple):
    label: str
    start: int
    """Of the separator before the label."""
    value: str


def with_pairs_parted(text: str) -> str:
    """A line break for each bare space between pairs. One alone may be a title's: `Film: Star Wars: A New Hope`."""
    parted, count = _RUN_ON.subn("\\1\n", text)
    if count == 1 and (found := _RUN_ON.search(text)) and found["label"]:
        is_known = any(concepts_called(words(found["label"]), in_english=english) for english in (True, False))
        return parted if is_known else text
    return parted


def pairs_in(text: str) -> list[Pair]:
    found = list(_LABEL.finditer(with_pairs_parted(text[:_LONGEST_TEXT]))) if ":" in text or "：" in text else []
    ends = [label.start() for label in found[1:]] + [len(text)]
    return [
        Pair(label["label"] or label["weak"], label.start(), text[label.end() : end].strip(" ;"))
        for label, end in zip(found, ends, strict=False)
    ]
