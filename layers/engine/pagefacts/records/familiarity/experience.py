"""All that a plan has seen on the pages where it gave the learner's answer."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pagefacts.records.familiarity.markup import hashed
from pagefacts.records.familiarity.sight import Sight
from pagefacts.records.familiarity.wording import added_to, hints_at, unknown_to

_MOST_MARKS = 1500
_MOST_WORDS = 200
_WORDS_A_PAGE = 16
_SMALLEST_LIST = 12
"""In tags."""
_FREE_LOOKS = 4
_LONGEST_BACKOFF = 5


@dataclass(frozen=True, slots=True)
class Experience:
    marks: frozenset[int] = frozenset()
    words: frozenset[int] = frozenset()
    """Of the values that are found by position, each hashed with its field."""
    outside: int = 0
    """The most tags that it has rightly left unread."""
    wording: bytes = b""
    """The names and labels of the pages on which a field was rightly empty."""
    vain_looks: int = 0
    """How often new wording has turned out to mean nothing."""

    def knows(self, sight: Sight) -> bool:
        if not (self.marks and sight.marks <= self.marks):
            return False
        allowance = max(_SMALLEST_LIST, sight.inside // 2 if sight.inside else self.outside // 4)
        return sight.outside <= self.outside + allowance and not self._sees_a_swap(sight)

    def may_fill_a_gap(self, sight: Sight, lot: int) -> bool:
        """Whether new wording is worth a look. After looks in vain, `lot` picks ever fewer of the pages."""
        if not sight.gaps or not (new := unknown_to(self.wording, sight.wording)):
            return False
        if any(hints_at(slot, sight.plan.fields.get(slot.path), new) for slot in sight.gaps):
            return True
        # A field that has had values is likelier to have moved than one that never had is to appear.
        free = _FREE_LOOKS * (3 if any(slot.path in sight.plan.fields for slot in sight.gaps) else 1)
        return self.vain_looks < free or lot % 2 ** min(self.vain_looks - free + 1, _LONGEST_BACKOFF) == 0

    def including(self, sight: Sight) -> "Experience":
        marks = self.marks | sight.marks
        words = {code for path, own in sight.words.items() for code in _coded(path, sorted(own)[:_WORDS_A_PAGE])}
        grown = replace(
            self,
            marks=marks if len(marks) <= _MOST_MARKS else frozenset(sorted(sight.marks)[:_MOST_MARKS]),
            words=self.words | words if len(self.words) < _MOST_WORDS else self.words,
            outside=max(self.outside, sight.outside),
        )
        if sight.gaps and unknown_to(self.wording, sight.wording):
            vain_looks = self.vain_looks + bool(self.wording)
            return replace(grown, wording=added_to(self.wording, sight.wording), vain_looks=vain_looks)
        return grown

    def _sees_a_swap(self, sight: Sight) -> bool:
        """A field's words are more like those that another field used to have than like its own."""
        columns = sight.words
        for path, words in columns.items() if len(columns) > 1 else ():
            shared = {other: len(self.words.intersection(_coded(other, words))) for other in columns}
            if max(shared.values()) > shared[path]:
                return True
        return False


def _coded(path: str, words: Iterable[str]) -> list[int]:
    return [hashed(f"{path} {word}") for word in words]
