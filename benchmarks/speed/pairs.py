"""pagefacts and a peer on the same page, one after the other."""

import gc
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from benchmarks.speed import peers
from benchmarks.speed.cases import Case
from benchmarks.speed.report import verdict
from benchmarks.speed.timing import cpu_seconds
from pagefacts import SelectorCache, extract_facts, extract_with_schema
from pagefacts.plans import plan_from_dict

HEADINGS = ("Path", "Against", "Samples", "Ours, ms", "Theirs, ms", "Ratio", "Aim", "")

_FACTS_SCHEMA = {
    "type": "object",
    "properties": {
        "name": {"type": "string"},
        "image": {"type": "string"},
        "sku": {"type": "string"},
        "offers": {"type": "object", "properties": {"price": {"type": "number"}, "priceCurrency": {"type": "string"}}},
    },
}


@dataclass
class Pair:
    """`aim` is the most that our time may be, as a multiple of theirs."""

    path: str
    against: str
    aim: float
    summarise: Callable[[list[float]], float] = median
    samples: list[tuple[str, float, float]] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)

    def add_peer(self, name: str, ours: float, peer: Callable[[], Any], repeats: int) -> None:
        try:
            self.samples.append((name, ours, cpu_seconds(peer, repeats)))
        except Exception as error:
            self.left_out[f"the peer raised {type(error).__name__}"] += 1

    def row(self) -> list[str]:
        if not self.samples:
            return [self.path, self.against, "0", "", "", "", self._worded(self.aim), "not measured"]
        ratio = self.summarise([ours / theirs for _, ours, theirs in self.samples])
        times = [f"{self.summarise([sample[side] for sample in self.samples]) * 1000:.2f}" for side in (1, 2)]
        figures = [str(len(self.samples)), *times, self._worded(ratio), self._worded(self.aim)]
        return [self.path, self.against, *figures, verdict(ratio <= self.aim)]

    def print_notes(self, worst: int) -> None:
        notes = [f"{count} left out: {reason}" for reason, count in self.left_out.most_common()]
        ranked = sorted(self.samples, key=lambda sample: sample[2] / sample[1])[:worst]
        notes += [f"{name}: {ours * 1000:.1f} ms, {self._worded(ours / theirs)}" for name, ours, theirs in ranked]
        if notes:
            print(f"{self.path} against {self.against}", *notes, sep="\n  ", end="\n\n")

    def _worded(self, ratio: float) -> str:
        return f"{1 / ratio:.2f} times as fast" if self.aim <= 1 else f"{ratio:.2f} times the time"


def cache_hits(cases: list[Case], repeats: int) -> list[Pair]:
    floor = Pair("Cache hit", "Lexbor's parse", 3)
    by_hand = Pair("Cache hit", "parsel, same selectors", 1 / 1.5)
    with tempfile.TemporaryDirectory() as scratch:
        for number, case in enumerate(cases):
            cache = SelectorCache(Path(scratch, f"{number}.sqlite3"))
            extract = partial(extract_with_schema, case.html, case.schema, url=case.url, cache=cache)
            extract()
            if (result := extract()).cache != "hit":
                floor.left_out["no plan was cached"] += 1
                continue
            ours = cpu_seconds(extract, repeats)
            floor.add_peer(case.name, ours, partial(LexborHTMLParser, case.html), repeats)
            plan = plan_from_dict(result.to_dict(selectors=True)["selectors"])
            if not (scraper := peers.parsel_scraper(plan)):
                by_hand.left_out["the plan reads payloads, labels, columns or runs, which CSS cannot say"] += 1
            elif not peers.finds_values(scraper, case.html):
                by_hand.left_out["the selectors find nothing in lxml's tree"] += 1
            else:
                by_hand.add_peer(case.name, ours, partial(scraper, case.html), repeats)
    return [floor, by_hand]


def learning(cases: list[Case], repeats: int) -> list[Pair]:
    """A template is learned once, so each learner is timed on its first sight of a page, after its imports."""
    floor = Pair("Learning a list", "Lexbor's parse", 30)
    taught = Pair("Learning a list", "AutoScraper, one example", 1 / 5)
    extract_with_schema("<ul>" + "<li><a href=/a>Lamp</a> $5</li>" * 5, [{"title": "string", "price": "number"}])
    for case in (case for case in cases if case.is_list):
        learn = partial(extract_with_schema, case.html, case.schema, url=case.url)
        gc.collect()  # The peer's garbage, which a run that is timed only once could be made to pay for.
        ours = cpu_seconds(learn, 1)
        floor.add_peer(case.name, ours, partial(LexborHTMLParser, case.html), repeats)
        if records := learn().records:
            taught.add_peer(case.name, ours, partial(peers.autoscraper_learn, case.html, case.url, records[0]), 1)
        else:
            taught.left_out["no record to give as the example"] += 1
    return [floor, Pair("Learning, worst page", floor.against, 150, max, floor.samples), taught]


def facts(cases: list[Case], repeats: int) -> list[Pair]:
    pair = Pair("Facts with a schema", "extruct.extract", 1)
    for case in cases:
        ours = cpu_seconds(partial(extract_facts, case.html, _FACTS_SCHEMA, url=case.url), repeats)
        pair.add_peer(case.name, ours, partial(peers.extruct_extract, case.html, case.url), repeats)
    return [pair]
