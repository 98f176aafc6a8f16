"""Measure pagefacts beside its peers on a folder of pages: make bench PAGES=folder [ARGS="--only learn"]"""

import argparse
import os
import platform
import sys
from pathlib import Path

from benchmarks.speed import growth
from benchmarks.speed.cases import SUITES, Case, load_cases
from benchmarks.speed.report import print_table

PAIRED_PARTS = ("hit", "learn", "facts", "cold", "tenfold")
PARTS = (*PAIRED_PARTS, "growth", "stalls")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("folder", type=Path, help=f"saved pages, or a corpus with {', '.join(SUITES)} as .jsonl")
    parser.add_argument("--schema", type=Path, help="for saved pages that have no schema beside them")
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PAIRED_PARTS, help="all but the last two by default"
    )
    parser.add_argument("--pages", type=int, default=40, metavar="N", help="at most so many, evenly spread (40)")
    parser.add_argument("--repeats", type=int, default=5, help="runs of which a page's median is taken")
    parser.add_argument("--worst", type=int, default=0, metavar="N", help="name the N worst pages of each pair")
    options = parser.parse_args()
    print(f"CPU time, on Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores.\n")
    if parts := [part for part in PAIRED_PARTS if part in options.only]:
        cases = load_cases(options.folder, options.schema)
        cases = cases[:: max(1, -(-len(cases) // max(1, options.pages)))]
        if not cases:
            sys.exit(f"{options.folder} holds no .html, .htm or .html.gz page, and no corpus suite.")
        print_pairs(cases, parts, options.repeats, options.worst)
    if "growth" in options.only:
        print_table(growth.GROWTH_HEADINGS, growth.tenfold_rows(options.repeats))
    if "stalls" in options.only:
        print_table(growth.STALL_HEADINGS, growth.stall_rows())


def print_pairs(cases: list[Case], parts: list[str], repeats: int, worst: int) -> None:
    # Only these need the peers, which are in the benchmark's own environment.
    from benchmarks.speed import cold_start, pairs

    lists = sum(case.is_list for case in cases)
    print(f"{len(cases)} pages, {lists} of them lists. A ratio is the median of the pages' ratios.\n", flush=True)
    measures = {
        "hit": pairs.cache_hits,
        "learn": pairs.learning,
        "facts": pairs.facts,
        "cold": cold_start.measure,
        "tenfold": pairs.tenfold_hits,
    }
    # Learning goes first, so that it is each page's first sight.
    by_part = {part: measures[part](cases, repeats) for part in sorted(parts, key=lambda part: part != "learn")}
    measured = [pair for part in parts for pair in by_part[part]]
    print_table(pairs.HEADINGS, [pair.row() for pair in measured])
    for pair in measured:
        pair.print_notes(worst)


if __name__ == "__main__":
    main()
