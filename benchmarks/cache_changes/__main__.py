"""Changes each page of a folder as sites do, and counts where a cached answer is wrong and a fresh one right."""

import argparse
import random
import sys
from collections import Counter
from pathlib import Path

from benchmarks.cache_changes.changes import CHANGES, steady
from benchmarks.cache_changes.comparing import compare
from benchmarks.speed.cases import load_cases

_CHANGES = [change.__name__ for change in (steady, *CHANGES)]
_OUTCOMES = ("pages", "values", "differ", "worse", "better")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cache_changes", description=__doc__)
    parser.add_argument("folder", type=Path, help="saved pages, as for benchmarks.speed")
    parser.add_argument("--schema", type=Path, help="for the pages that have none of their own")
    parser.add_argument("--sample", type=int, help="only this many pages, drawn by the seed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--orders", type=int, default=3, help="in how many orders each page's copies are sent")
    parser.add_argument("--steady", type=int, default=20, help="copies of each page that keep its template")
    args = parser.parse_args()
    if not (cases := load_cases(args.folder, args.schema)):
        parser.error(f"{args.folder} holds no page")
    cases = random.Random(args.seed).sample(cases, min(len(cases), args.sample or len(cases)))
    counts: Counter[tuple[str, str]] = Counter()
    of_settled: Counter[tuple[str, str]] = Counter()
    for case in cases:
        own = compare(case.html, case.schema, case.url, args.seed, args.orders, args.steady)
        if worse := {change: count for (change, outcome), count in own.items() if outcome == "worse" and count}:
            print(f"{case.name}: worse than fresh on {worse}", file=sys.stderr)
        counts += own
        of_settled += Counter() if own["steady", "wavers"] else own
    _print_table(counts)
    print(f"\nOriginal pages: {len(cases)}")
    _print_shares(counts)
    print(f"\nWithout the {counts['steady', 'wavers']} whose steady copies get another answer even afresh:")
    _print_shares(of_settled)


def _total(counts: Counter[tuple[str, str]], outcome: str) -> int:
    return sum(counts[change, outcome] for change in _CHANGES)


def _print_table(counts: Counter[tuple[str, str]]) -> None:
    print(f"{'change':16}", *(f"{outcome:>8}" for outcome in _OUTCOMES))
    for change in _CHANGES:
        print(f"{change:16}", *(f"{counts[change, outcome]:8}" for outcome in _OUTCOMES))
    print(f"{'all':16}", *(f"{_total(counts, outcome):8}" for outcome in _OUTCOMES))


def _print_shares(counts: Counter[tuple[str, str]]) -> None:
    values, later = _total(counts, "values") or 1, counts["steady", "later pages"] or 1
    print(f"Cached wrong where fresh is right: {_total(counts, 'worse') / values:.2%} of values")
    print(f"Cached right where fresh is wrong: {_total(counts, 'better') / values:.2%}")
    print(f"Hits on a steady template, after its first page: {counts['steady', 'hits'] / later:.1%}")
    print(f"Of those pages, answered without the learner: {counts['steady', 'unlearned'] / later:.1%}")


if __name__ == "__main__":
    main()
