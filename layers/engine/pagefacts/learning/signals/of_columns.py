"""What a column is like, whichever field might want it: its form, its markup, and its place on the page."""

from collections import Counter
from collections.abc import Sequence
from urllib.parse import urlsplit

import numpy as np
from numpy.typing import ArrayLike

from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.scopes import Record
from pagefacts.learning.signals.of_links import of_links
from pagefacts.learning.signals.of_styles import of_styles
from pagefacts.learning.survey.cells import FORMS, Cell
from pagefacts.learning.survey.payload_cells import SOURCES
from pagefacts.learning.survey.places import Place
from pagefacts.learning.survey.surroundings import Bearings
from pagefacts.learning.survey.totals import COUNTED, Ints, Totals
from pagefacts.payloads.entities import subjects_of
from pagefacts.semantics import words
from pagefacts.semantics.table import Floats

TAGS = {
    tag: number
    for number, tags in enumerate(
        ["", "h1", "h2", "h3 h4 h5 h6", "a", "p", "span", "div", "li", "td", "th dt", "dd", "time", "ul ol", "tr",
         "meta link", "img", "article section", "b strong", "small em i", "input option", "title"]
    )
    for tag in tags.split()
}  # fmt: skip
_FORM_NUMBERS = {form: number for number, form in enumerate(FORMS)}
_SOURCE_NUMBERS = {source: number for number, source in enumerate(("", *SOURCES))}
_ATTRIBUTES = {"title": 1, "alt": 2, "aria-label": 3, "content": 4, "datetime": 5, "value": 6}
_PAYLOADS = {"jsonld": 1, "microdata": 2, "rdfa": 3, "opengraph": 4}
_FAMILIES = ("guide", "product", "article", "thing", "site")
_LOOKED_AT = 120


def of_columns(sample: Sample, looks: Floats, bearings: Sequence[Bearings]) -> Floats:
    columns, totals = sample.columns, sample.survey.totals
    cells = [column.cell for column in columns]
    indexes, starts, stops = np.array([(cell.element.index, cell.start, cell.stop) for cell in cells]).T
    parts: list[ArrayLike] = [
        looks,
        _forms(cells),
        np.log1p(np.array(bearings, np.float32).clip(0)),
        of_elements(totals, indexes),
        _on_the_page(totals, indexes, starts, stops) * (sample.group.kind == "page"),
        _neighbours(totals, indexes, starts, stops),
        _in_the_record(sample, starts, stops),
        _order_among_like(sample, looks, starts),
        _down_the_column(sample),
        _echoes(sample),
        of_links(sample),
        of_styles(totals.outline, [cell.element for cell in cells]),
    ]
    return np.concatenate(parts, 1, dtype=np.float32)


def of_payloads(sample: Sample) -> Floats:
    """Which payload a column is in and how deep, and what kind of thing the page declares itself to be about."""
    paths = [column.path.partition(":")[::2] for column in sample.columns]
    kinds = one_of([_PAYLOADS.get(kind, 0) for kind, _ in paths], len(_PAYLOADS) + 1)
    subjects = subjects_of(sample.survey.page) if sample.group.kind == "page" else []
    family = [bool(subjects) and subjects[0].family == each for each in _FAMILIES]
    return np.column_stack([kinds[:, 1:], [rest.count(".") for _, rest in paths], np.tile(family, (len(paths), 1))])


def one_of(numbers: ArrayLike, size: int) -> Floats:
    chosen: Floats = np.eye(size, dtype=np.float32)[np.asarray(numbers)]
    return chosen


def _forms(cells: Sequence[Cell]) -> Floats:
    forms, sources, attributes, places, counts = zip(
        *[
            (
                _FORM_NUMBERS[cell.form],
                _SOURCE_NUMBERS[cell.source],
                _ATTRIBUTES.get(cell.key, 0) if cell.form == "attribute" else 0,
                _ordinal(cell.part or cell.accessor),
                cell.count,
            )
            for cell in cells
        ],
        strict=True,
    )
    chosen = [one_of(forms, len(FORMS)), one_of(sources, len(SOURCES) + 1), one_of(attributes, 7), one_of(places, 4)]
    return np.column_stack([*chosen, np.log1p(counts)])


def _ordinal(reading: str) -> int:
    """Whether it takes the first of its kind from a text, the second or the last."""
    return 1 if ":0" in reading else 2 if ":1" in reading else 3 if ":-1" in reading else 0


def of_elements(totals: Totals, indexes: Ints) -> Floats:
    elements, held = totals.outline.elements, totals.held[indexes]
    above = totals.parents[indexes]
    tags, outer_tags = ([TAGS.get(elements[index].tag, 0) for index in each.tolist()] for each in (indexes, above))
    text = held[:, :1] + 1
    signals = [
        one_of(tags, max(TAGS.values()) + 1),
        one_of(outer_tags, max(TAGS.values()) + 1)[:, [1, 2, 3, 4, 5, 8, 9, 13]],
        totals.places[indexes, None] >> np.arange(Place.BITS) & 1,
        np.log1p(held),
        held[:, 1:3] / text,
        text / (totals.held[above, :1] + 1),
        np.log(totals.cousins[indexes, None]),
        totals.in_card[indexes, None],
    ]
    return _for_elements(np.concatenate(signals, 1, dtype=np.float32), indexes)


def _on_the_page(totals: Totals, indexes: Ints, starts: Ints, stops: Ints) -> Floats:
    headline, prose, size = totals.headline, totals.main_prose, len(totals.outline.text) + 1
    page_prose = totals.held[0, COUNTED.index("prose")]
    signals = [
        (indexes >= headline.index) & (indexes < headline.end) & (headline.index > 0),
        np.log1p(np.maximum(starts - headline.stop, 0)) * (headline.index > 0),
        np.log1p(np.maximum(headline.start - stops, 0)),
        np.log1p(np.abs(indexes - headline.index)),
        np.log1p(totals.shared_with_headline[indexes]),
        totals.shared_with_headline[indexes] / size,
        (indexes >= prose.index) & (indexes < prose.end),
        indexes == prose.index,
        np.log1p(np.maximum(prose.start - stops, 0)),
        np.log1p(np.maximum(starts - prose.stop, 0)),
        totals.count("prose")[indexes] / (page_prose + 1),
        totals.count("prose")[indexes] / (totals.count("prose")[totals.parents[indexes]] + 1),
        totals.direct_prose[indexes] / (page_prose + 1),
    ]
    of_page = [headline.index > 0, np.log(size), page_prose / size]
    return np.column_stack([np.column_stack(signals) * (indexes > 0)[:, None], np.tile(of_page, (len(indexes), 1))])


def _neighbours(totals: Totals, indexes: Ints, starts: Ints, stops: Ints) -> Floats:
    """A label is set in other type than its value, and stands closer to it in the tree than other texts do."""
    owners, signals = np.array([0, *totals.outline.piece_owners, 0]), []
    for pieces in (totals.piece_starts.searchsorted(starts), totals.piece_starts.searchsorted(stops) + 1):
        beside = owners[pieces]
        signals += [
            totals.places[beside] & place > 0 for place in (Place.BOLD, Place.HEADING, Place.LINK, Place.CONTROL)
        ]
        signals += [beside == indexes, totals.lineages[beside] == totals.lineages[indexes]]
        own, steps = indexes, np.zeros(len(indexes))
        for _ in range(5):
            is_apart = (beside < own) | (beside >= totals.ends[own])
            own, steps = np.where(is_apart, totals.parents[own], own), steps + is_apart
        signals += [steps / 5, np.log1p(totals.count("pieces")[own])]
    closer = [signals[6] < signals[14], signals[6] > signals[14]]
    return _for_elements(np.column_stack([*signals, *closer]), indexes)


def _for_elements(signals: Floats, indexes: Ints) -> Floats:
    """A payload's cell has no element, and gets zeros."""
    signals[indexes == 0] = 0
    return signals


def _in_the_record(sample: Sample, starts: Ints, stops: Ints) -> Floats:
    lengths = np.log1p(stops - starts)
    if not sample.records:
        return np.column_stack([lengths, np.zeros((len(starts), 4))])
    first, last = np.array([(record[0].start, max(each.stop for each in record)) for record in sample.records]).T
    own = np.maximum(np.searchsorted(first, starts, "right") - 1, 0)
    size = np.maximum(last[own] - first[own], 1)
    lead = np.clip(starts - first[own], 0, size)
    shares = [lead / size, np.minimum((stops - starts) / size, 1), np.log1p(lead), np.log(size)]
    return np.column_stack([lengths, np.column_stack(shares) * (stops > 0)[:, None]])


def _order_among_like(sample: Sample, looks: Floats, starts: Ints) -> Floats:
    """Of two times in a record the first is the start, and of a page's pictures the first is its own."""
    totals = sample.survey.totals
    origin = totals.headline.start if sample.group.kind == "page" else 0
    firsts = np.array([record[0].start for record in sample.records] or [0])
    kinds = ((looks[:, :3] > 0.5) @ np.array([1, 2, 4], np.float32)).tolist()
    places: dict[tuple[float, str], list[tuple[float, int]]] = {}
    lead = {column: _mean_place(column, firsts) for column in sample.columns} if len(firsts) > 1 else {}
    for number, column in enumerate(sample.columns):
        cell = column.cell
        if cell.element.index and cell.start >= origin:
            kind = cell.form if cell.form in ("link", "image", "time", "phone", "street", "city", "postcode") else ""
            places.setdefault((kinds[number] * (not kind), kind), []).append((lead.get(column, starts[number]), number))
    signals = np.zeros((len(starts), 4), np.float32)
    for like in places.values():
        at, numbers = np.array(like).T
        distinct, ranks = np.unique(at, return_inverse=True)
        signals[numbers.astype(int)] = np.column_stack(
            [ranks == 0, ranks == 1, ranks == len(distinct) - 1, np.log1p(ranks)]
        )
    return signals


def _mean_place(column: Column, firsts: Ints) -> float:
    """How far into its record the column's first cell stands."""
    cell = column.cells[0]
    return float(cell.start - firsts[max(0, int(firsts.searchsorted(cell.start, "right")) - 1)])


def _down_the_column(sample: Sample) -> Floats:
    size, rows = len(sample.indexes), []
    text = sample.survey.outline.text
    for column in sample.columns:
        cells, members = column.cells, max(map(len, column.spot), default=1) if column.is_each else 1
        if size == 1:
            rows.append((1.0, 1.0, 1.0, 0.0, 1.0, 1.0, 1, members, column.is_each, False))
            continue
        sizes = sorted([len(cell.text) for cell in cells])
        rows.append(
            (
                len(cells) / size,
                1 - column.spot.count(()) / size if column.spot else len(cells) / size,
                len({(cell.text, cell.context) for cell in cells}) / len(cells),
                1 - (sizes[0] + 1) / (sizes[-1] + 1),
                1 / len({text[max(0, cell.start - 6) : max(0, cell.start)] for cell in cells}),
                1 / len({cell.element.lineage for cell in cells}),
                column.ways,
                members,
                column.is_each,
                column.is_above,
            )
        )
    signals = np.array(rows, np.float32)
    signals[:, 6:8] = np.log1p(signals[:, 6:8])
    of_group = [sample.group.kind == "page", sample.group.kind == "payload", np.log(len(sample.group))]
    return np.column_stack([signals, np.tile(of_group, (len(rows), 1))])


def _echoes(sample: Sample) -> Floats:
    """A thing's name comes back in its address, its picture's text and the page's title; a site's in its host."""
    survey = sample.survey
    address = urlsplit(survey.page.url or "")
    host = (address.hostname or "").removeprefix("www.")
    echo: set[str] = set(words(f"{survey.totals.title} {address.path}")) if sample.group.kind == "page" else set()
    canonical = survey.page.root.css_first("link[rel=canonical]") if sample.group.kind == "page" else None
    where = f"{address.path} {address.query} {canonical.attributes.get('href') if canonical else ''}".lower()
    for record in sample.records if sample.group.kind != "page" else ():
        echo |= _echo_of(sample, record)
    text, repeats = survey.outline.text, Counter([column.cell.text for column in sample.columns])
    rows = []
    for column in sample.columns:
        cell = column.cell
        said = words(cell.text) if len(cell.text) < 140 else ()
        shared = len(echo.intersection(said))
        rows.append(
            (
                shared / (len(said) or 1),
                min(shared, 8) / 8,
                len(letters := "".join(said)) > 3 and letters in host,
                repeats[cell.text] > 1,
                repeats[cell.text] > 3,
                bool(cell.source) and cell.text[:30].removesuffix(".0") in text,
                len(cell.text) > 3 and cell.text.lower() in where,
            )
        )
    return np.array(rows, np.float32)


def _echo_of(sample: Sample, record: Record) -> set[str]:
    inside = sample.survey.outline.elements[record[0].index : min(record[-1].end, record[0].index + _LOOKED_AT)]
    hrefs = [each.attrs.get("href") or "" for each in inside if each.tag == "a"]
    described = [each.attrs.get("alt") or "" for each in inside if each.tag == "img"][:2]
    slugs = [max(href.partition("?")[0].split("/")[-3:], key=len) for href in hrefs[:3]]
    return {word for text in (*described, *slugs) for word in words(text)}
