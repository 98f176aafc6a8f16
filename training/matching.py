"""Which of a group's records are the right ones."""

from collections import defaultdict
from typing import NamedTuple

from pagefacts.learning.survey.cells import Fits
from pagefacts.learning.survey.payload_cells import item_leaves
from pagefacts.learning.teaching import record_at
from pagefacts.plans.locating.payload_paths import follow
from pagefacts.schema import Kind
from pagefacts.values import read_value
from training.gold import Gold, mark

_MOST_ITEMS = 300
_MOST_ELEMENTS = 6000


class Match(NamedTuple):
    quality: float
    """Like an F1 over records, where a record that holds half of its values counts half."""
    precision: float
    partners: dict[int, dict]
    """The right answers for each of the group's records that has some."""


def name_of(field, prefix):
    return field.path.removeprefix(prefix)


class Matcher:
    def __init__(self, survey, queries, gold, prefix):
        self._survey, self._gold = survey, gold
        self._queries = [query for query in queries if query.field.kind not in (Kind.OBJECT, Kind.BOOLEAN)]
        self._wanted = defaultdict(set)
        for number, record in enumerate(gold.records):
            for query in self._queries:
                for value in record.get(name_of(query.field, prefix), ()):
                    self._wanted[query, mark(value[0] if isinstance(value, list) and value else value)].add(number)
        self._on_page = list(self._mentions())
        self._findable = defaultdict(set)
        for _, query, numbers in self._on_page:
            for number in numbers:
                self._findable[number].add(query)

    def match(self, group):
        held = defaultdict(lambda: defaultdict(dict))
        if group.items:
            mentions = self._in_items(group)
        else:
            find = record_at(group)
            mentions = ((find(index), query, numbers) for index, query, numbers in self._on_page)
        for record, query, numbers in mentions:
            for number in numbers if record is not None else ():
                held[record][number][query] = 1 / len(numbers)
        pairs = sorted(
            (-len(found), -sum(found.values()), abs(record - number), record, number)
            for record, by_number in held.items()
            for number, found in by_number.items()
        )
        partners, taken, total = {}, set(), 0.0
        for count, _, _, record, number in pairs:
            if record not in partners and number not in taken:
                partners[record] = self._gold.records[number]
                taken.add(number)
                total += min(1.0, -count / (len(self._findable.get(number, ())) or len(self._queries)))
        recall, count = min(1.0, total / max(1, len(self._findable) or len(self._gold.records))), self._gold.count
        if count is None:
            return Match(recall * min(1.0, len(group) / 3), recall, partners)
        found = min(recall * count, len(group) * total / max(1, len(partners)))
        return Match(2 * found / (count + len(group)), min(1.0, found / len(group)) if recall else 0.0, partners)

    def _mentions(self):
        survey = self._survey
        for element in survey.outline.elements[:_MOST_ELEMENTS]:
            for cell in survey.cells_of(element):
                for query in self._queries:
                    if cell.fits & query.fits & ~Fits.MANY and cell.form not in ("prose", "section", "section-items"):
                        if (
                            query.field.kind is Kind.STRING
                            and cell.stop - cell.start < 150
                            and not cell.fits & Fits.MANY
                        ):
                            value = cell.text
                        elif cell.stop - cell.start < 6000:
                            raw = survey.read(element, cell.accessor, cell.part)
                            value = read_value(raw[0] if isinstance(raw, list) else raw, query.field, survey.context)
                        else:
                            continue
                        if value is not None and (numbers := self._wanted.get((query, mark(value)))):
                            yield element.index, query, numbers

    def _in_items(self, group):
        survey = self._survey
        paths = list(item_leaves(group.items[0], survey.outline.root, survey.wants))[:40]
        for record, item in enumerate(group.items[:_MOST_ITEMS]):
            for raw in (follow(item, path) for path in paths):
                for query in self._queries:
                    value = read_value(raw[0] if isinstance(raw, list) else raw, query.field, survey.context)
                    if value is not None and (numbers := self._wanted.get((query, mark(value)))):
                        yield record, query, numbers
            if record == 3 and len(group) > 3 * (self._gold.count or _MOST_ITEMS):
                return


def gold_of_items(partners, name):
    """All the objects of one array, in every record."""
    golds = [record[name] for record in partners.values() if isinstance(record.get(name), Gold)]
    if not golds:
        is_absent = bool(partners) and all(record.get(name) in ([], [[]]) for record in partners.values())
        return Gold([], 0) if is_absent else None
    counts = [gold.count for gold in golds]
    return Gold([item for gold in golds for item in gold.records], None if None in counts else sum(counts))
