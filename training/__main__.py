"""Builds everything that pagefacts has fitted: `python -m training CORPUS`. docs/accuracy.md has the method."""

import argparse
import os
from pathlib import Path

# Each process keeps to one core, and there is a process for each core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

STEPS = ("table", "model", "page-types")


def main():
    from training import cases, model, page_types, table

    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of suites and pages")
    parser.add_argument("--only", choices=STEPS, action="append", help="a new table needs a new model")
    arguments = parser.parse_args()
    steps = arguments.only or STEPS
    if "table" in steps:
        table.build(list(cases.page_texts(arguments.corpus)))
    if "model" in steps:
        model.build(cases.all_cases(arguments.corpus))
    if "page-types" in steps:
        page_types.build(arguments.corpus)


if __name__ == "__main__":
    main()
