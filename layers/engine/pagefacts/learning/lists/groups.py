"""Sets of elements that might be a list's records."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pagefacts.learning.lists.naming import names_of
from pagefacts.learning.lists.outline import Element, Outline
from pagefacts.learning.lists.places import OUT_OF_THE_WAY
from pagefacts.learning.lists.totals import Count, count_in
from pagefacts.learning.selectors import Rank, link_selector

Record = tuple[Element, ...]
"""One element, or a run of siblings."""

LONGEST_RUN = 12
_SEARCHED = 500
_FEW = 4
_RECORD_WORDS = frozenset(
    "item card product post result row entry article tile comment message listing story job event teaser reply".split()
)
_NO_RESULT_WORDS = frozenset("cart minicart basket bag promo banner".split())
_NEVER_RECORDS = frozenset({"option", "br", "img", "input", "label", "th", "thead", "source", "meta", "hr", "select"})


@dataclass
class Group:
    records: list[Record]
    span: int = 1
    totals: int = 0
    outermost: int = 0
    """How many of the records are in no other."""

    def __post_init__(self) -> None:
        reach = 0
        for record in self.records:
            self.outermost += record[0].index >= reach
            for member in record:
                if member.index >= reach:
                    self.totals += member.totals
                    reach = member.end

    @property
    def starts(self) -> list[Element]:
        return [record[0] for record in self.records]

    @property
    def length(self) -> int:
        return count_in(self.totals, Count.TEXT)

    def count_below(self, element: Element) -> int:
        """How many of the records start inside this element."""
        first, last = (bisect_right(self.records, at, key=_start) for at in (element.index, element.end - 1))
        return last - first

    def sample(self, size: int) -> list[int]:
        """The indexes of evenly spread records, the first and the last among them."""
        last = len(self.records) - 1
        return list(range(last + 1)) if last < size else [step * last // (size - 1) for step in range(size)]

    def varied_sample(self, size: int, novelties: int) -> list[int]:
        """An even sample, and a few records unlike any in it: the one on sale, the one sold out."""
        if len(self.records) <= size + novelties:
            return self.sample(size + novelties)
        places = self.sample(size)
        known = {trait for place in places for trait in _traits(self.records[place])}
        for place, record in enumerate(self.records[:_SEARCHED]):
            if len(places) < size + novelties and not known.issuperset(traits := _traits(record)):
                known.update(traits)
                places.append(place)
        return sorted(places)


def _start(record: Record) -> int:
    return record[0].index


def _traits(record: Record) -> tuple[Hashable, ...]:
    start = record[0]
    return (
        ("money", start.count(Count.MONEY)),
        ("build", start.tag, start.count(Count.HEADINGS) > 0, start.count(Count.IMAGES) > 0, len(start.children)),
        ("figures", min(start.count(Count.FIGURES), 4), min(start.pieces, 8)),
    )


def find_groups(
    outline: Outline, needs: Sequence[int], among: Sequence[Element] | None = None, least_text: float = 0
) -> list[Group]:
    """Pairs and triples are everywhere, so they count only with prices or amid `least_text` characters."""
    groups: dict[Hashable, Group] = {}
    seen: set[tuple[int, ...]] = set()
    cores = _cores(outline)
    for members in _alike(outline, outline.elements[1:] if among is None else among, needs, least_text):
        if len(members) < _FEW and not _is_worth_a_look(members, outline, needs, least_text):
            continue
        indexes = tuple([member.index for member in members])
        if indexes in seen:
            continue
        seen.add(indexes)
        # Wrappers around the same content are the same records; the outermost holds the most.
        identity = tuple([cores[index] for index in indexes])
        known = groups.get(identity)
        if known is None or members[0].index < known.records[0][0].index:
            groups[identity] = Group([(member,) for member in members])
        if run := _as_runs(members):
            groups[indexes, run.span] = run
    return list(groups.values())


def _alike(
    outline: Outline, elements: Sequence[Element], needs: Sequence[int], least_text: float
) -> Iterator[list[Element]]:
    by_key: dict[str, list[Element]] = defaultdict(list)
    cousins: dict[int, list[Element]] = defaultdict(list)
    children: dict[int, list[Element]] = defaultdict(list)
    lineages: dict[Hashable, int] = {}
    lineage_of = [0] * len(outline.elements)
    for element in elements:
        parent = element.parent
        if not element.totals or parent is None or element.tag in _NEVER_RECORDS:
            continue
        rank, best = element.keys[0]
        step = (lineage_of[parent.index], element.tag, best if rank < Rank.ID else "")
        lineage = lineage_of[element.index] = lineages.setdefault(step, len(lineages) + 1)
        cousins[lineage].append(element)
        if len(parent.children) > 1 and parent.length * len(parent.children) >= least_text:
            children[parent.index].append(element)
        if element.children:
            for rank, key in element.keys:
                if rank != Rank.TAG:
                    by_key[key].append(element)
    for members in (*by_key.values(), *cousins.values()):
        if len(members) > 1 or (_is_worth_a_look(members, outline, needs, least_text) and _is_list_of_one(members[0])):
            yield from _with_subsets(members, needs)
    for siblings in children.values():
        if len(siblings) > 1:
            yield from _sibling_sets(siblings)


def _is_worth_a_look(few: list[Element], outline: Outline, needs: Sequence[int], least_text: float) -> bool:
    last = few[-1]
    if (last.parent or last).length * len(few) >= least_text:
        return True
    # A shop's few products may well stand between its headline and pages of prose.
    if Count.MONEY not in needs or not (last.count(Count.MONEY) and last.count(Count.LINKS)):
        return False
    if last.place & OUT_OF_THE_WAY or not outline.headline or last.index < outline.headline.index:
        return False
    holder = last
    while holder.parent and not holder.holds(outline.headline):
        if not _NO_RESULT_WORDS.isdisjoint(names_of(holder)[1]):
            return False
        holder = holder.parent
    return True


def _is_list_of_one(element: Element) -> bool:
    """A search with one result: something that is marked up as a record, alone in its container."""
    if element.tag == "tr":
        return True
    is_alone = element.parent is not None and element.parent.totals == element.totals and element.parent.tag != "main"
    return is_alone and element.pieces > 1 and (element.tag == "li" or is_named_as_record(element))


def is_named_as_record(element: Element) -> bool:
    return not _RECORD_WORDS.isdisjoint(names_of(element)[0])


def _with_subsets(members: list[Element], needs: Sequence[int]) -> Iterator[list[Element]]:
    yield members
    if len(members) > 3:
        in_sight = [member for member in members if not (member.parent or member).place & OUT_OF_THE_WAY]
        priced = [member for member in members if member.count(Count.MONEY)] if Count.MONEY in needs else []
        yield from (subset for subset in (in_sight, priced) if 1 < len(subset) < len(members))


def _sibling_sets(siblings: list[Element]) -> Iterator[list[Element]]:
    sets: dict[Hashable, list[Element]] = defaultdict(list)
    for element in siblings:
        sets[element.tag].append(element)
        if len(siblings) > 2:
            sets[element.tag, element.keys[0]].append(element)
            sets[element.tag, element.keys].append(element)
        if len(siblings) > 3 and element.tag == "a":
            sets["a", 0, link_selector(element.attrs.get("href") or "")].append(element)
        elif len(siblings) > 3:
            sets[element.tag, bool(element.count(Count.LINKS))].append(element)
            sets[element.tag, len(element.children), element.children[0].keys[0] if element.children else ""].append(
                element
            )
    return (members for members in sets.values() if len(members) > 1)


def _cores(outline: Outline) -> list[int]:
    """For each element, the index of the first below it that is more than a wrapper."""
    cores = list(range(len(outline.elements)))
    for element in reversed(outline.elements):
        if len(element.children) == 1 and not element.own:
            cores[element.index] = cores[element.index + 1]
    return cores


def _as_runs(starts: list[Element]) -> Group | None:
    """The group in which each start takes the siblings up to the next, if most starts are parted by some."""
    if len(starts) < 2 or (starts[0].end == starts[1].index and starts[-2].end == starts[-1].index):
        return None
    steps = [(start, following) for start, following in pairwise(starts) if start.parent is following.parent]
    parted = [(start, following) for start, following in steps if start.end != following.index]
    if not parted or len(parted) < 0.7 * len(steps) or 2 * len(steps) < len(starts) - 1:
        return None
    places: dict[int, int] = {}
    for start in starts:
        if start.index not in places and start.parent is not None:
            places.update((child.index, place) for place, child in enumerate(start.parent.children))
    gaps = Counter(places[following.index] - places[start.index] for start, following in parted)
    usual, times = gaps.most_common(1)[0]
    span = usual if times >= 0.8 * len(parted) else max(gaps)
    if usual > LONGEST_RUN:
        return None
    span = min(span, 3 * LONGEST_RUN)
    start_indexes = {start.index for start in starts}
    records = [_run(start, places[start.index], span, start_indexes) for start in starts]
    group = Group(records, span)
    return group if group.totals != sum(start.totals for start in starts) else None


def _run(start: Element, place: int, span: int, start_indexes: set[int]) -> Record:
    run = [start]
    for sibling in (start.parent or start).children[place + 1 : place + span]:
        if sibling.index in start_indexes:
            break
        run.append(sibling)
    return tuple(run)
