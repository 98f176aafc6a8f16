"""What a group is like before any field is tried on it."""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from pagefacts.learning.queries import Query
from pagefacts.learning.scopes import Group, Record
from pagefacts.learning.signals.likeness import likeness
from pagefacts.learning.signals.of_columns import of_elements, one_of
from pagefacts.learning.signals.of_fields import of_field
from pagefacts.learning.survey.outline import Outline
from pagefacts.learning.survey.places import Place
from pagefacts.learning.survey.surroundings import Surroundings, names_of
from pagefacts.learning.survey.totals import COUNTED, Totals
from pagefacts.learning.survey.whole import Survey
from pagefacts.payloads import Node
from pagefacts.plans.locating.tables import grid_of
from pagefacts.schema import Field, Kind, slots_of
from pagefacts.semantics.table import Floats, table

_KINDS = ("css", "run", "column", "payload")
_KINDS_OF_ARRAY = ("items results entries", "products", "variants options parts", "related", "reviews comments")
_JUDGED = 8
_MOST_GROUPS = 56
_ASIDE = Place.MARGIN | Place.NAMED_MARGIN | Place.MENU
_NAMED_INSIDE = 30
_SAYS_NONE = re.compile(
    r"\b(?:no|0|zero) (?:\w+ )?(?:results?|items?|products?|match\w*|positions|vacancies|openings|jobs|events|listings)"
    r"|nothing (?:was )?(?:found|match)|keine (?:\w+ )?(?:treffer|ergebnisse|gefunden)|aucun résultat"
    r"|(?:sin|no hay|ningún) resultados?|nessun risultato|geen resultaten|ничего не найдено",
    re.I,
)


def plausible(survey: Survey, groups: list[Group], ask: Query) -> list[Group]:
    """A large page has hundreds of groups, and most are too slight to be worth any signal."""
    if len(groups) <= _MOST_GROUPS:
        return groups
    pieces, wanted = survey.totals.count("pieces").tolist(), min(len(slots_of(ask.field.children)), 4)

    def weight(group: Group) -> float:
        """Records that are many, alike, close together, out of the margins, and hold a text for each field."""
        records = [group.records[at] for at in group.spread(3)]
        first, last = records[0][0], records[-1][-1]
        held = sum([pieces[each.index] for record in records for each in record]) / len(records)
        length = sum([record[-1].stop - record[0].start + 1 for record in records]) / len(records)
        density = min(1.0, length * len(group) / (abs(last.stop - first.start) + 1))
        doubts = (first.lineage != records[-1][0].lineage) + (group.kind == "run") + bool(first.place & _ASIDE)
        return float(min(len(group), 60) * min(1, held / wanted) ** 1.2 * length**0.2 * density**1.5 * 0.35**doubts)

    in_payloads = [group for group in groups if group.items]
    in_payloads.sort(key=lambda group: len(group) ** 0.7 * min(len(group.items[0]), 8), reverse=True)
    shown = sorted((group for group in groups if group.records), key=weight, reverse=True)
    return shown[:_MOST_GROUPS] + in_payloads[: _MOST_GROUPS // 3]


def of_groups(survey: Survey, groups: Sequence[Group], holder: Group, ask: Query, queries: Sequence[Query]) -> Floats:
    totals = survey.totals
    firsts = np.array([group.records[len(group) // 2][0].index if group.records else 0 for group in groups])
    around = [_around(survey, group) for group in groups]
    alike = likeness([ask, *queries], around)
    by_field = (
        alike.pairs[1:].reshape(len(queries), len(groups), -1)[:, :, :99].reshape(len(queries), len(groups), 9, 11)
    )
    found = by_field[:, :, [2, 7, 8]][..., [3, 6]].reshape(len(queries), len(groups), -1)
    of_schema = [
        *np.max([of_field(query) for query in queries], 0)[: len(Kind) + 32],
        *(np.log(len(queries)), _depth(ask.field), holder.kind == "page", bool(ask.field.name)),
        *_of_name(ask.field.name, totals),
        bool(_SAYS_NONE.search(totals.outline.text, totals.headline.start, totals.headline.start + 400)),
    ]
    build = _build(totals, groups, holder)
    parts = [
        one_of([_KINDS.index(group.kind) for group in groups], len(_KINDS)),
        of_elements(totals, firsts),
        build,
        build[:, :3] - build[:, :3].max(0),
        alike.pairs[0],
        alike.columns,
        found.mean(0),
        found.mean(0) - found.mean(0).max(0),
        np.tile(of_schema, (len(groups), 1)),
    ]
    return np.concatenate(parts, 1, dtype=np.float32)


def _of_name(name: str, totals: Totals) -> Floats:
    """An array may be named for any list, for the page's subject, or for one part of a thing."""
    subject = totals.outline.text_of(totals.headline, 100) if totals.headline.index else totals.title
    likeness: Floats = np.array(list(map(table().vector, (*_KINDS_OF_ARRAY, subject)))) @ table().vector(name)
    return likeness


def _depth(field: Field) -> int:
    return max((1 + _depth(slot) for slot in slots_of(field.children) if slot.kind is Kind.OBJECT), default=0)


def _build(totals: Totals, groups: Sequence[Group], holder: Group) -> Floats:
    """How many records there are, what each holds, how alike they are, and where they stand."""
    picked = [
        [group.records[at] for at in group.spread(_JUDGED)] if group.records else [(totals.outline.root,)]
        for group in groups
    ]
    records = [record for some in picked for record in some]
    members = np.array([each.index for record in records for each in record])
    by_record = np.cumsum([0, *map(len, records)])[:-1]
    held = np.add.reduceat(totals.held[members], by_record)
    firsts, sizes = np.cumsum([0, *map(len, picked)])[:-1], np.array(list(map(len, picked)))[:, None]

    def mean(by_each: np.ndarray) -> Floats:
        averaged: Floats = np.add.reduceat(by_each.astype(np.float32), firsts) / sizes
        return averaged

    logs = np.log1p(held)
    usual = mean(logs)
    spread = np.sqrt(np.maximum(mean(logs**2) - usual**2, 0))
    counts = np.array(list(map(len, groups)))
    whole = mean(held) * counts[:, None]
    page = totals.held[0] + 1
    starts, stops = (np.array([(some[0][0].start, some[-1][-1].stop) for some in picked])).T
    leads, headline = members[by_record], totals.headline
    holders = np.array([record[0].start for record in holder.records[:200]] or [0])
    signals = [
        np.minimum(whole[:, [COUNTED.index("text"), COUNTED.index("pieces")]] / page[[0, 3]], 1.5),
        np.log(counts),
        *(counts == 1, counts == 2, counts == 3),
        np.minimum(whole / page, 1.5)[:, [1, 2, 6, 7, 10, 11]],
        *(usual, spread, mean(held > 0)[:, 5:], mean(held == 1)[:, 5:]),
        np.minimum(whole[:, 0] / (stops - starts + 1), 2),
        mean(totals.places[leads, None] >> np.array([0, 1, 3, 4, 17, 18]) & 1),
        mean(totals.lineages[leads, None] == np.repeat(totals.lineages[leads[firsts]], sizes[:, 0])[:, None]),
        np.log(totals.cousins[leads[firsts]] / counts),
        np.minimum(mean(totals.list_depth[leads, None]), 3),
        np.log1p(np.maximum(starts - headline.stop, 0)),
        np.log1p(np.maximum(headline.start - stops, 0)),
        (starts <= headline.start) & (headline.stop <= stops),
        totals.shared_with_headline[leads[firsts]] / page[0],
        starts / page[0],
        (holders.searchsorted(stops, "left") - holders.searchsorted(starts, "right") + 1) / len(holders),
        [
            len({totals.outline.text[each[0].start : each[0].start + 60] for each in some}) / len(some)
            for some in picked
        ],
        [len({each[0].above for each in some}) / len(some) for some in picked],
        [len({totals.outline.text[each[0].start : each[0].start + 8] for each in some}) / len(some) for some in picked],
    ]
    signals += [
        np.log(counts / len(holder)),
        [len({totals.heading_before(each[0].start) for each in some}) / len(some) for some in picked],
    ]
    signals.append(
        [totals.heading_before(some[0][0].start) is totals.heading_before(some[-1][0].start) for some in picked]
    )
    signals.append([_leftovers(totals.outline, some) for some in picked])
    build = np.column_stack(signals).astype(np.float32)
    in_payload = np.array([not group.records for group in groups])
    build[in_payload] = 0
    build[:, 2] = np.log(counts)
    shown = [_shown(totals, group) if not group.records else (0, 0) for group in groups]
    return np.column_stack([build, shown, np.tile([np.log(page[0]), headline.index > 0], (len(groups), 1))])


def _leftovers(outline: Outline, records: Sequence[Record]) -> tuple[bool, bool, float]:
    """Signs that the records are cut at the wrong place, or are only a part of what repeats."""
    first, last = records[0], records[-1]
    before = outline.elements[first[0].index - 1]
    while before.above > first[0].above:
        before = outline.parent(before)
    is_orphan = len(first) > 1 and (before.tag, before.keys) == (first[-1].tag, first[-1].keys)
    following = outline.elements[min(first[-1].end, len(outline.elements) - 1)]
    skipped = following.stop - following.start if following.above == first[0].above else 0
    is_next = len(records) < 2 or following.lineage == first[0].lineage
    return is_orphan, len(last) < len(first), 0 if is_next else float(np.log1p(skipped))


def _shown(totals: Totals, group: Group) -> tuple[float, float]:
    """How many of a payload's records the page shows too, and how much each holds."""
    items = [_texts(group.items[at]) for at in group.spread(4)]
    found = [any(len(text) > 8 and text[:30] in totals.outline.text for text in texts[:8]) for texts in items]
    return sum(found) / len(found), float(np.log1p(len(items[0])))


def _texts(item: Node) -> list[str]:
    inner = [
        each for value in islice(item.values(), 40) if isinstance(value, dict) for each in islice(value.values(), 20)
    ]
    return [str(value) for value in (*islice(item.values(), 40), *inner) if isinstance(value, str | int | float)]


def _around(survey: Survey, group: Group) -> Surroundings:
    if not group.records:
        keys = group.target.split(":", 1)[-1].replace(":", ".").split(".")
        item = group.items[0]
        inner = [key for value in islice(item.values(), 20) if isinstance(value, dict) for key in islice(value, 8)]
        names, own = " ".join([*islice(item, 20), *inner]), " ".join(_texts(item)[:4])[:100]
        return Surroundings(
            keys[-1], "", "", " ".join(keys[:-1]), str(item.get("@type", "")), " ".join(keys[-3:-1]), "", own, names
        )
    outline, first = survey.outline, group.records[0][0]
    names, outer_names, _, _ = survey.surveyor.marks_of(first)
    heading = survey.totals.heading_before(first.start)
    row = first if first.tag == "tr" else outline.parent(first)
    if group.kind == "column":
        headers = [outline.text_of(outline.parent(cell).children[0], 40) for cell in group.records[0]]
    else:
        headers = list(grid_of(survey.page, row.node).headers.values()) if row.tag == "tr" else []
    last = group.records[0][-1]
    inside = outline.elements[first.index + 1 : min(last.end, first.index + _NAMED_INSIDE)]
    return Surroundings(
        label=outline.text[max(0, first.start - 50) : first.start].rstrip().rpartition("\n")[2],
        header=" ".join(headers),
        heading=outline.text_of(heading, 70) if heading else "",
        names=names,
        outer_names=outer_names,
        own=outline.text[first.start : min(last.stop, first.start + 100)],
        context=" ".join(dict.fromkeys(name.rpartition("_")[2][-20:] for each in inside if (name := names_of(each)))),
    )
