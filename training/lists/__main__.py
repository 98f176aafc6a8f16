"""Fits the list learner's weights on the `tune` split of a corpus: python -m training.lists CORPUS_FOLDER"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable
from multiprocessing import get_context
from pathlib import Path

from pagefacts.learning.lists import roles
from pagefacts.learning.model import load_weights
from training.lists import questions
from training.lists.corpus import Case, tune_cases, written_cases
from training.lists.priors import prior_weights
from training.lists.softmax_fit import FOLDS, Question, Tables, fit, fold_of, scores_of

CREDIT = (
    "Fitted on pages of WCXB (Murrough Foley, CC BY 4.0; model-labelled) and Juriscraper (Free Law Project, BSD)"
    ", and on model-written pages."
)
STAGES = (
    (questions.field_questions, (1.5, 3.0, 3.0)),
    (questions.group_questions, (2.0,)),
    (questions.confidence_questions, (1.0,)),
)
_NEGLIGIBLE = 0.04


def ask(stage: Callable[[Case], list[Question]], cases: list[Case], tables: Tables) -> list[Question]:
    """Runs the learner with these weights; forked workers inherit them."""
    load_weights(roles.WEIGHTS_FILE).update(tables)
    roles.summed_weights.cache_clear()
    roles.roles_of.cache_clear()
    with get_context("fork").Pool() as pool:
        return [question for found in pool.map(stage, cases, chunksize=1) for question in found]


def report(asked: list[Question], without_fold: list[Tables], show_misses: bool) -> None:
    reached, reachable = defaultdict(list), defaultdict(list)
    for question in asked:
        scores = scores_of(question, without_fold[fold_of(question.site)])
        quality, best = question.qualities[scores.index(max(scores))], max(question.qualities)
        kind = f"{question.tables[0]} {question.name.split()[1]}"
        reached[kind].append(quality)
        reachable[kind].append(best)
        if show_misses and quality < best - 0.2 and kind.endswith(("plain", "written")):
            print(f"    {question.name}: {quality:.2f} of {best:.2f}")
    for kind, qualities in sorted(reached.items()):
        count = len(qualities)
        print(f"{kind}: {count} choices, held out {sum(qualities) / count:.3f} of {sum(reachable[kind]) / count:.3f}")


def save(tables: Tables) -> None:
    kept = {name: {k: v for k, v in sorted(table.items()) if abs(v) > _NEGLIGIBLE} for name, table in tables.items()}
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(table)}" for name, table in sorted(kept.items()))
    roles.WEIGHTS_FILE.write_text(f'{{"credit": {json.dumps(CREDIT)}, "weights": {{\n{lines}\n}}}}\n')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the held-out choices that went wrong")
    args = parser.parse_args()
    cases = [*tune_cases(args.corpus), *written_cases()]
    shipped, without_fold = prior_weights(), [prior_weights() for _ in range(FOLDS)]
    for stage, stiffness in STAGES:
        # Each site is judged by weights that never saw it, so that confidence is fitted to how new sites fare.
        by_fold = [[case for case in cases if fold_of(case.site) == fold] for fold in range(FOLDS)]
        asked = [each for own, tables in zip(by_fold, without_fold, strict=True) for each in ask(stage, own, tables)]
        shipped = fit(asked, shipped, stiffness)
        without_fold = [
            fit([question for question in asked if fold_of(question.site) != fold], tables, stiffness)
            for fold, tables in enumerate(without_fold)
        ]
        report(asked, without_fold, args.misses)
    save(shipped)


if __name__ == "__main__":
    main()
