"""Several labelled values in one text: `Vessel: Sea Thrift; Home port: Oban; Berths: 6`."""

from typing import NamedTuple

from pagefacts.values.patterns import lazy

_WORDS = r"[^\W\d_][^\W_]{0,24}\.?(?:[ /-][^\W_]{1,20}\.?){0,3}(?:, ?\w{1,4}| ?\([^()]{1,12}\))?"
# After a comma, a full stop or a bare space, only one capitalised word, with at most one more, is likely a label.
_LABEL = lazy(
    rf"(?:^ ?|\s?[;；|｜•·、，]\s?|\s[-–—/]\s|\n\s?)(?P<label>{_WORDS}) ?(?:：|:(?!//)(?!(?<=\d:)\d))\s?"
    r"|(?:[,.] |(?<=[\d)]) )(?P<weak>[A-ZÀ-ÞА-Я][^\W\d_]{1,24}(?: [a-zß-ÿа-я]{2,20})?) ?:\s"
)
_LONGEST_TEXT = 2000


class Pair(NamedTuple):
    label: str
    start: int
    """Of the separator before the label."""
    value: str


def pairs_in(text: str) -> list[Pair]:
    found = list(_LABEL.finditer(text, 0, _LONGEST_TEXT)) if ":" in text or "：" in text else []
    ends = [label.start() for label in found[1:]] + [len(text)]
    return [
        Pair(label["label"] or label["weak"], label.start(), text[label.end() : end].strip(" ;"))
        for label, end in zip(found, ends, strict=False)
    ]
