"""A locator for a column: the most durable one that gives the same values."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from operator import itemgetter

from pagefacts.learning.addressing.steps import before, named_keys, parents, position, saying, shared_keys, step
from pagefacts.learning.candidates import Candidate
from pagefacts.learning.columns import Sample
from pagefacts.learning.reading import Values, locator_of, source_of, values_by
from pagefacts.learning.survey.keys import Rank, link_selector
from pagefacts.learning.survey.outline import Element, Outline
from pagefacts.learning.survey.places import Place
from pagefacts.plans.accessors.parts import THEN, word_after
from pagefacts.plans.locating.css import identifier, quoted
from pagefacts.plans.locating.labels import split_label
from pagefacts.plans.model import Locator, RecordLocator
from pagefacts.plans.reading import read_field
from pagefacts.plans.sources import ElementSource
from pagefacts.schema import Field
from pagefacts.semantics import words

_Try = tuple[float, Locator | None]
"""How many more values a locator gets right than wrong, or infinity if it gets all."""

_MOST_TRIED = 48
_MOST_TWINS = 3
_MOST_LEVELS = 10
_NAMED = 0.5
_LAST_WORDS = re.compile(r"[^\W\d_]+(?: [^\W\d_]+)?$")


class Addresser:
    def __init__(self, sample: Sample, records: RecordLocator) -> None:
        self._sample, self._outline, self._records = sample, sample.survey.outline, records
        self._source = source_of(sample)

    def locator(self, candidate: Candidate, field: Field, shortlist: Sequence[Candidate] = ()) -> Locator | None:
        """Of the column, or of another that has the same values. None if no locator gives even half of them."""
        twins = (each for each in shortlist if each.values == candidate.values and each.column is not candidate.column)
        best: _Try = (-math.inf, None)
        for each in (candidate, *islice(twins, _MOST_TWINS)):
            best = max(best, self._best_try(each, field), key=itemgetter(0))
            if best[0] == math.inf:
                break
        return best[1]

    def values(self, locator: Locator, field: Field) -> Values:
        return read_field(self._source, (locator,), field, self._sample.survey.context).values

    def _best_try(self, candidate: Candidate, field: Field) -> _Try:
        column = candidate.column
        plain = locator_of(column, field)
        if not column.spot or not isinstance(self._source, ElementSource):
            return math.inf, plain
        wanted = values_by(self._sample, column, plain, field)
        reading = next(
            (
                each
                for each in self._readings(candidate, field)
                if values_by(self._sample, column, each, field) == wanted
            ),
            plain,
        )
        best: _Try = (0.5 * (len(wanted) - wanted.count(None)) - 0.01, None)
        for locator in islice(self._locators(candidate, field, reading), _MOST_TRIED):
            values = self.values(locator, field)
            right = sum(value == own for value, own in zip(values, wanted, strict=True) if own is not None)
            score = right - sum(value is not None for value, own in zip(values, wanted, strict=True) if value != own)
            if values in (wanted, candidate.values) and self._is_alone(locator, field):
                return math.inf, locator
            best = max(best, (score, locator), key=itemgetter(0))
        return best if best[1] else (-math.inf, None)

    def _is_alone(self, locator: Locator, field: Field) -> bool:
        """On a page without the value, a selector that also matches a neighbour's would give that."""
        if self._sample.group.kind != "page" or field.many:
            return True
        return len({raw for raw, _ in islice(self._source.found(locator, 0), 4)}) == 1

    def _readings(self, candidate: Candidate, field: Field) -> Iterator[Locator]:
        """Readings that may give the same as the column's own, and would survive more changes."""
        cell, around = candidate.column.cell, candidate.around
        plain = locator_of(candidate.column, field)
        if cell.form in ("section", "section-items"):
            yield replace(plain, accessor=plain.accessor + split_label(self._outline.text_of(cell.element))[0])
        if plain.accessor == "amount" and field.meaning.concept == "price":
            yield replace(plain, accessor="price")
        if cell.accessor == "attr:href" and not cell.part:
            yield replace(plain, accessor="link")
        for accessor in dict.fromkeys(["text" if cell.accessor.startswith("line:") else cell.accessor, cell.accessor]):
            if cell.part.startswith("span:"):
                if (lead := _LAST_WORDS.search(around.label)) and THEN not in lead[0]:
                    yield Locator("self", "", accessor, f"after:{lead[0]}{THEN}span:{cell.form}:0")
                if cell.form == "quantity" and (word := word_after(cell.text.lstrip("0123456789.,"), 0)):
                    yield Locator("self", "", accessor, f"counting:{word.removesuffix('s')}")
            if cell.part.startswith(("labelled:", "says:", "span:")):
                yield replace(plain, accessor=accessor)

    def _locators(self, candidate: Candidate, field: Field, reading: Locator) -> Iterator[Locator]:
        column, around, outline = candidate.column, candidate.around, self._outline
        elements = [each for own in column.spot for each in own[:12]]

        def at(kind: str, target: str) -> Locator:
            return replace(reading, kind=kind, target=target)  # type: ignore[arg-type]

        if column.is_above:
            yield from (at("heading", selector) for selector in self._selectors(elements, ""))
            return
        is_steady = len(column.cells) > 1 and column.has_one_label(outline.text)
        has_colon = ":" in outline.text[max(0, column.cell.start - 3) : column.cell.start]
        label = split_label(around.label)[0] if is_steady or has_colon or len(column.spot) == 1 else ""
        if label and label == split_label(outline.text_of(self._sample.survey.totals.headline))[0]:
            # The next page has another headline.
            label = ""
        if label[:1].isdigit() and not has_colon and candidate.labelling <= _NAMED:
            # That is the value before it.
            label = ""
        if self._sample.group.kind != "page":
            yield from (at("column", header) for header in [around.header] if header and elements[0].place & Place.CELL)
        if label and (has_colon or candidate.labelling > _NAMED):
            yield at("label", label)
            yield Locator("label", label)
        if all(any(each is record[0] for record in self._sample.records) for each in elements):
            yield reading
        if elements[0].tag == "a" and len(column.cells) > 1 and len({each.text for each in column.cells}) == 1:
            # Where a record lacks this link, its place has another.
            yield from (
                at("css", said)
                for said in saying(outline, elements[0])
                if not set(words(said)).isdisjoint(words(field.name))
            )
        if reading.accessor == "price":
            # The box around an amount still has the price when a sale strikes the amount out.
            boxes = parents(outline, [outline.wrappers(each)[-1] for each in elements])
            is_tight = all(box.stop - box.start < 3 * (elements[0].stop - elements[0].start) + 10 for box in boxes)
            if is_tight and "price" in "".join(named_keys(boxes)[:1]).lower():
                yield from (at("css", selector) for selector in islice(self._selectors(boxes, ""), 4))
        selectors = self._selectors(elements, column.cell.text if len(elements) == 1 else "")
        yield from (at("css", selector) for selector in islice(selectors, 14))
        if label:
            yield at("label", label)
        if len(elements) == 1 and (column.cell.part or column.cell.accessor.startswith("section")):
            words_at = around.label if column.cell.part and column.cell.start > elements[0].start else ""
            yield from (at("css", said) for said in saying(outline, elements[0], words_at))
        if column.cell.form == "presence" and column.cell.text:
            yield at("css", f":lexbor-contains({quoted(column.cell.text)})")
        if (previous := before(outline, elements[0])) and _may_be_label(outline, previous):
            yield from (at("css", f"{said} + {step(elements)}") for said in saying(outline, previous))
        if len(elements) == 1 and elements[0].tag == "td":
            first, *rest = outline.parent(elements[0]).children
            steps = " + *" * (rest.index(elements[0]) + 1) if elements[0] in rest else ""
            yield from (at("css", said + steps) for said in saying(outline, first) if steps)
        yield from (at("css", selector) for selector in self._by_position(elements))

    def _selectors(self, elements: Sequence[Element], value: str) -> Iterator[str]:
        """By names, the most durable first. A class that spells the value will change with it."""
        outline, said = self._outline, set(words(value))
        chain = [[each] for each in outline.wrappers(elements[0])[:3]] if len(elements) == 1 else [list(elements)]
        keys = sorted(
            (key for level in chain for key in shared_keys(level) if key[0] < Rank.CHAIN), key=lambda key: key[0]
        )
        named = [key for _, key in keys if not said or not said.issuperset(words(key))]
        named.sort(key=lambda key: not said.isdisjoint(words(key)))
        yield from named[:3]
        if elements[0].tag == "a" and (kind := link_selector(elements[0].attrs.get("href") or "")):
            yield kind
        if elements[0].tag == "link":
            yield 'link[rel~="canonical"]'
        subject = named[0] if named else step(elements) if not keys else identifier(elements[0].tag)
        level, path = list(elements), subject
        found = [subject] if self._sample.group.kind != "page" or elements[0].tag == "title" else []
        for _ in range(_MOST_LEVELS):
            level = parents(outline, level)
            if not level[0].index or self._is_outside(level[0]):
                break
            path = f"{step(level)} > {path}"
            for key in named_keys(level)[:1]:
                yield from (f"{key} {subject}", path)
        yield from (*found, path, f"{identifier(elements[0].tag)}:not([class])")

    def _by_position(self, elements: Sequence[Element]) -> Iterator[str]:
        outline, level = self._outline, list(elements)
        members = {each.index: record for record in self._sample.records for each in record}
        paths = [position(outline, level), step(level)]
        for _ in range(4 * _MOST_LEVELS):
            if record := members.get(level[0].index):
                if len(record) > 1:
                    # A member of a run is told from the others by how far it stands from the first.
                    tails = [path.partition(" > ")[2] for path in paths]
                    for first in (step([each[0] for each in self._sample.records]), self._records.target):
                        lead = " + ".join([first, *"*" * (record.index(level[0]) - 1)])
                        own = f"{lead} + {step(level)}" if record[0] is not level[0] else lead
                        yield from (f"{own} > {tail}" if tail else own for tail in tails)
                    yield from paths
                return
            level = parents(outline, level)
            if level[0].index in members and len(members[level[0].index]) == 1:
                yield from (f"> {path}" for path in paths)
                return
            yield from (f"{key} > {path}" for key in named_keys(level)[:1] for path in paths)
            paths = [f"{position(outline, level)} > {path}" for path in paths]

    def _is_outside(self, element: Element) -> bool:
        return any(element.index <= record[0].index < element.end for record in self._sample.records)


def _may_be_label(outline: Outline, element: Element) -> bool:
    """A list's item is another value, which the next page has another of."""
    return 0 < element.stop - element.start < 60 and (element.tag != "li" or outline.text_of(element).endswith(":"))
