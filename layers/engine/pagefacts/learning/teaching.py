"""An example, or a model's answer, is evidence: it rules out the groups and columns that do not bear it out."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.reading import values_of
from pagefacts.learning.scopes import Group
from pagefacts.learning.signals.of_values import comparable
from pagefacts.learning.survey.cells import Cell, Fits
from pagefacts.learning.survey.outline import Element
from pagefacts.learning.survey.payload_cells import item_leaves
from pagefacts.learning.survey.whole import Survey
from pagefacts.plans.accessors.parts import THEN
from pagefacts.plans.locating.payload_paths import follow
from pagefacts.schema import Field, Kind
from pagefacts.semantics.lexicon import concepts
from pagefacts.values import Machine, read_value

Shown = Mapping[str, Any]
"""Typed values of one record, by slot path."""

_OPENING_WORDS = 4
_GOES_ON = re.compile(r" [^\W\d_].{100}", re.DOTALL)
_SHORT_OF_AN_OPENING = 0.4
_FIRST_CLAUSES = ("piece:0:. ", "piece:0:, ")
_MOST_MENTIONS = 40
_MOST_ELEMENTS = 30_000
_MOST_ITEMS = 500
_FITS = {Kind.NUMBER: Fits.NUMBER, Kind.INTEGER: Fits.NUMBER, Kind.DATE: Fits.DATE, Kind.DATE_TIME: Fits.DATE,
         Kind.URI: Fits.URI, Kind.EMAIL: Fits.EMAIL, Kind.STRING: Fits.TEXT, Kind.BOOLEAN: Fits.TEXT}  # fmt: skip


@dataclass
class Evidence:
    """The examples, each with the index of its record in one group."""

    placed: list[tuple[int, Shown]] = field(default_factory=list)
    support: int = 0
    """How many of their values stand in those records."""

    def teaches(self, asked: Field) -> bool:
        return any(asked.path in shown for _, shown in self.placed)

    def borne_out(self, sample: Sample, asked: Field, columns: Sequence[Column]) -> list[int]:
        """The places, among `columns`, of those that agree best with the examples."""
        wanted = [(sample.indexes.index(at), shown[asked.path]) for at, shown in self.placed if asked.path in shown]
        agreements = []
        for column in columns:
            values = values_of(sample, column, asked)
            agreements.append(sum(_weighed(_agreement(values[row], value), column, asked) for row, value in wanted))
        best = max(agreements, default=0.0)
        return [place for place, agreement in enumerate(agreements) if agreement == best >= len(wanted) / 3]


class Teacher:
    """Finds the examples' values on the page, once for all groups."""

    def __init__(self, survey: Survey, fields: Sequence[Field], examples: Sequence[Shown]) -> None:
        self._survey = survey
        self._fields = {each.path: each for each in fields if each.kind is not Kind.OBJECT}
        self.cells: dict[int, list[Cell]] = {}
        """Pieces of longer texts that no separator or shape sets apart, by element."""
        self._examples = [shown for example in examples if (shown := self._typed(example))]
        self._mentions = [self._mentions_of(shown) for shown in self._examples]

    def evidence_for(self, group: Group) -> Evidence:
        if group.kind == "page":
            return Evidence([(0, shown) for shown in self._examples])
        evidence = Evidence()
        for shown, mentions in zip(self._examples, self._mentions, strict=True):
            votes = self._votes_of_items(group, shown) if group.items else _votes(group, mentions)
            if votes:
                record = max(votes, key=lambda index: (votes[index], -index))
                evidence.placed.append((record, shown))
                evidence.support += votes[record]
        return evidence

    def _typed(self, example: Shown) -> Shown:
        def typed(value: Any, asked: Field) -> Any:
            if isinstance(value, list):
                return [typed(item, asked) for item in value]
            read = read_value(Machine(value) if isinstance(value, str) else value, asked, self._survey.context)
            if asked.kind in (Kind.NUMBER, Kind.INTEGER) and isinstance(value, str):
                # Copied from the page, `1.299` may be over a thousand.
                as_text = read_value(value, asked, self._survey.context)
                read = as_text if as_text not in (None, read) and self._find(asked, as_text) else read
            return value if read is None else read

        return {path: typed(value, self._fields[path]) for path, value in example.items() if path in self._fields}

    def _mentions_of(self, shown: Shown) -> list[list[int]]:
        given = [(self._fields[path], _first(value)) for path, value in shown.items() if value is not None]
        # A yes or a no says little of which record is meant, so it counts only where it is all there is.
        telling = [(asked, value) for asked, value in given if asked.kind is not Kind.BOOLEAN]
        return [self._find(asked, value) for asked, value in telling or given]

    def _find(self, asked: Field, value: Any) -> list[int]:
        """The indexes of the elements that show a value."""
        found = list(self._in_text(str(value), _is_prose(asked))) if asked.kind is Kind.STRING else []
        if found and asked.meaning.concept != "currency":
            return found
        return list(islice(showing(self._survey, asked, lambda read: _agreement(read, value) > 0), 10 * _MOST_MENTIONS))

    def _in_text(self, value: str, is_prose: bool) -> Iterator[int]:
        outline = self._survey.outline
        pattern = re.compile(r"\s*".join(map(re.escape, value.rstrip(".…").split()[:12])) or "$^", re.IGNORECASE)
        for found in islice(pattern.finditer(outline.text), _MOST_MENTIONS):
            start, stop = found.span()
            element = outline.root
            while inner := next((each for each in element.children if each.start <= start and stop <= each.stop), None):
                element = inner
            yield element.index
            count, rest = len(value.split()), outline.text[stop : element.stop]
            is_opening = start == element.start and count >= _OPENING_WORDS and (is_prose or _GOES_ON.match(rest))
            if count <= 12 and not is_opening and (start, stop) != (element.start, element.stop):
                self.cells.setdefault(element.index, []).extend(_cut_out(outline.text, element, start, stop))

    def _votes_of_items(self, group: Group, shown: Shown) -> dict[int, int]:
        survey, votes = self._survey, {}
        paths = list(item_leaves(group.items[0], survey.outline.root, survey.wants))
        for index, item in enumerate(group.items[:_MOST_ITEMS]):
            raws = [_first(follow(item, path)) for path in paths]
            if count := sum(
                any(_agreement(read_value(raw, self._fields[path], survey.context), _first(value)) for raw in raws)
                for path, value in shown.items()
                if value is not None
            ):
                votes[index] = count
        return votes


def showing(survey: Survey, asked: Field, is_wanted: Callable[[Any], bool]) -> Iterator[int]:
    """The indexes of the elements from which the field can read a wanted value."""
    for element in survey.outline.elements[:_MOST_ELEMENTS]:
        for cell in survey.cells_of(element):
            if cell.fits & _FITS[asked.kind] and not cell.fits & Fits.MANY and cell.stop - cell.start < 1000:
                value = read_value(_first(survey.read(element, cell.accessor, cell.part)), asked, survey.context)
                if value is not None and is_wanted(value):
                    yield element.index
                    break


def record_at(group: Group) -> Callable[[int], int | None]:
    """From an element's index to that of the innermost record around it."""
    members = sorted((each.index, each.end, number) for number, record in enumerate(group.records) for each in record)
    starts = [start for start, _, _ in members]

    def find(index: int) -> int | None:
        last = bisect_right(starts, index)
        return next((number for _, end, number in reversed(members[max(0, last - 30) : last]) if index < end), None)

    return find


def _votes(group: Group, mentions: list[list[int]]) -> dict[int, int]:
    find, votes = record_at(group), dict[int, int]()
    for indexes in mentions:
        for record in set(map(find, indexes)):
            if record is not None:
                votes[record] = votes.get(record, 0) + 1
    return votes


def _cut_out(text: str, element: Element, start: int, stop: int) -> Iterator[Cell]:
    """By the word, or the two words, on either side."""
    before, after = text[max(element.start, start - 60) : start], text[stop : min(element.stop, stop + 60)]
    leads = {re.search(rf"(?:\S+\s*){{0,{count}}}$", before) for count in (1, 2)}
    ends = {re.match(pattern, after) for pattern in (r"\s*\S*", r"\s*[^\w\s]")}
    for lead in sorted({found[0].replace("\n", " ") for found in leads if found}):
        for end in sorted({found[0].replace("\n", " ") for found in ends if found}):
            steps = [f"{name}:{mark}" for name, mark in (("after", lead), ("before", end)) if mark.strip()]
            if steps and THEN not in lead + end:
                yield Cell(
                    element, "piece", Fits.TEXT, text[start:stop], start, stop, "text", THEN.join(steps), key="example"
                )


def _weighed(agreement: float, column: Column, asked: Field) -> float:
    """Opening words stand for the whole text, and not for its first clause or what comes before its first link."""
    is_cut = column.cell.part.endswith(_FIRST_CLAUSES) or (agreement < 1 and column.cell.form == "stretch")
    return min(agreement, _SHORT_OF_AN_OPENING) if is_cut and _is_prose(asked) else agreement


def _is_prose(asked: Field) -> bool:
    return bool(concept := asked.meaning.concept) and concepts()[concept].shape == "prose"


def _first(value: Any) -> Any:
    return (value[0] if value else None) if isinstance(value, list) else value


def _agreement(value: Any, wanted: Any) -> float:
    """1 for the very value, or a list that has its items. Half for a longer text that opens with it."""
    ours, theirs = comparable(value), comparable(wanted)
    if ours == theirs and isinstance(value, bool) == isinstance(wanted, bool):
        return 1.0
    if isinstance(ours, tuple) and isinstance(theirs, tuple):
        return float(set(ours).issuperset(theirs))
    if isinstance(ours, str) and isinstance(theirs, str):
        is_opening = len(wanted.split()) >= _OPENING_WORDS or wanted.endswith(("…", "..."))
        return 0.5 * (is_opening and ours.startswith(theirs.rstrip("+")))
    return 0.0
