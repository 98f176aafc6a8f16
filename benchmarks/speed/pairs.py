"""pagefacts and a peer on the same page, one after the other."""

import gc
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median
from typing import Literal

from selectolax.lexbor import LexborHTMLParser

from benchmarks.speed import growth, inputs, peers
from benchmarks.speed.cases import Case
from benchmarks.speed.hits import Hit
from benchmarks.speed.timing import cpu_seconds, in_turns
from pagefacts import extract_facts, extract_with_schema

HEADINGS = ("Work", "Against", "Pages", "Ours, ms", "Theirs, ms", "Ratio")

_PARSE = "A bare Lexbor parse"
_TENFOLD = (
    (inputs.with_records, 200),
    (inputs.with_records, 2000),
    (inputs.with_kilobytes, 150),
    (inputs.with_kilobytes, 500),
)
_FACTS_SCHEMA = {
    "type": "object",
    "properties": {
        "name": {"type": "string"},
        "image": {"type": "string"},
        "sku": {"type": "string"},
        "offers": {"type": "object", "properties": {"price": {"type": "number"}, "priceCurrency": {"type": "string"}}},
    },
}


Sample = tuple[str, float, float]
"""A page's name, our seconds and theirs."""


@dataclass
class Pair:
    work: str
    against: str
    told_as: Literal["ratio", "speed", "difference"] = "ratio"
    is_worst: bool = False
    samples: list[Sample] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)

    def add(self, name: str, measure: Callable[[], list[float]]) -> None:
        try:
            ours, theirs = measure()
        except Exception as error:
            self.left_out[f"raised {type(error).__name__}"] += 1
        else:
            self.samples.append((name, ours, theirs))

    def row(self) -> list[str]:
        if not self.samples:
            return [self.work, self.against, "0", "", "", "not measured"]
        told = [max(self.samples, key=self._figure)] if self.is_worst else self.samples
        times = [f"{median(sample[side] for sample in told) * 1000:.1f}" for side in (1, 2)]
        return [self.work, self.against, str(len(self.samples)), *times, self._worded(median(map(self._figure, told)))]

    def print_notes(self, worst: int) -> None:
        notes = [f"{count} left out: {reason}" for reason, count in self.left_out.most_common()]
        ranked = sorted(self.samples, key=self._figure, reverse=True)[:worst]
        notes += [f"{each[0]}: {each[1] * 1000:.1f} ms, {self._worded(self._figure(each))}" for each in ranked]
        if notes:
            print(f"{self.work}, against: {self.against}", *notes, sep="\n  ", end="\n\n")

    def _figure(self, sample: Sample) -> float:
        _, ours, theirs = sample
        return ours - theirs if self.told_as == "difference" else ours / theirs

    def _worded(self, figure: float) -> str:
        if self.told_as == "difference":
            return f"{figure:.2f} s more"
        return f"{1 / figure:.2f} times as fast" if self.told_as == "speed" else f"{figure:.2f} times the time"


def cache_hits(cases: list[Case], repeats: int) -> list[Pair]:
    floor, by_hand = Pair("A cache hit", _PARSE), Pair("A cache hit", "parsel, same selectors", "speed")
    with tempfile.TemporaryDirectory() as scratch:
        for number, case in enumerate(cases):
            hit = Hit(case.html, case.schema, case.url, Path(scratch, str(number)), repeats)
            if hit.result is None:
                floor.left_out["no plan was cached"] += 1
                continue
            ours, parse = in_turns([hit, partial(LexborHTMLParser, case.html)], repeats)
            floor.samples.append((case.name, ours, parse))
            if not (scraper := peers.parsel_scraper(hit.result.plan)):
                by_hand.left_out["the plan reads payloads, labels, columns or runs, which CSS cannot say"] += 1
            elif not peers.finds_values(scraper, case.html):
                by_hand.left_out["the selectors find nothing in lxml's tree"] += 1
            else:
                by_hand.samples.append((case.name, ours, *in_turns([partial(scraper, case.html)], repeats)))
    return [floor, by_hand]


def learning(cases: list[Case], repeats: int) -> list[Pair]:
    """A template is learned once, so each learner is timed on its first sight of a page, after its imports."""
    every, lists = Pair("Learning", _PARSE), Pair("Learning a list", _PARSE)
    taught = Pair(lists.work, "AutoScraper, one example", "speed")
    extract_with_schema(*inputs.with_records(5))
    for case in cases:
        seconds, records = _learned(case)
        every.samples.append((case.name, seconds, *in_turns([partial(LexborHTMLParser, case.html)], repeats)))
        if not case.is_list:
            continue
        lists.samples.append(every.samples[-1])
        if records:
            peer = partial(peers.autoscraper_learn, case.html, case.url, records[0])
            taught.add(case.name, lambda seconds=seconds, peer=peer: [seconds, cpu_seconds(peer)])
        else:
            taught.left_out["no record to give as the example"] += 1
    return [every, lists, Pair("Learning a list, at worst", _PARSE, is_worst=True, samples=lists.samples), taught]


def _learned(case: Case) -> tuple[float, list[dict[str, object]]]:
    """By the process's clock, which counts NumPy's threads."""
    records: list[dict[str, object]] = []
    gc.collect()  # The peer's garbage, which a run that is timed only once could be made to pay for.
    seconds = cpu_seconds(
        lambda: records.extend(extract_with_schema(case.html, case.schema, url=case.url).records), time.process_time
    )
    return seconds, records


def facts(cases: list[Case], repeats: int) -> list[Pair]:
    pair = Pair("Facts with a schema", "extruct.extract", "speed")
    for case in cases:
        ours = partial(extract_facts, case.html, _FACTS_SCHEMA, url=case.url)
        pair.add(case.name, partial(in_turns, [ours, partial(peers.extruct_extract, case.html, case.url)], repeats))
    return [pair]


def tenfold_hits(_cases: list[Case], repeats: int) -> list[Pair]:
    """On generated pages, since no real one comes in two sizes."""
    pair = Pair("A hit at ten times the size, at worst", "The smaller page", is_worst=True)
    for make, size in _TENFOLD:
        if seconds := growth.hit_seconds([make(10 * size), make(size)], repeats):
            pair.samples.append((f"{make.__name__}({size})", *seconds))
        else:
            pair.left_out["no plan was cached"] += 1
    return [pair]
