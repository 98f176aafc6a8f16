"""Fits the learner's model. Each verdict is fitted on what a glance that never saw the site makes of it."""

import os
import zlib
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from pagefacts.learning import scoring
from pagefacts.learning.candidates import OUT_OF_REACH, SHORTLIST
from pagefacts.learning.signals.of_rivals import of_rivals
from pagefacts.schema import Kind
from training import forests, networks
from training.cases import FOLDS
from training.questions import questions_of

WORK = Path(__file__).parent.parent / "build/training"
PATHS = [*(WORK / f"without-{fold}.npz" for fold in (*FOLDS, "check")), scoring.PATH]
"""A model for each fold that has seen none of its sites, and last the product's, which has seen all."""
_COLUMN_FOREST = {"trees": 640, "depth": 6, "rate": 0.06}
_GROUP_FOREST = {"trees": 320, "depth": 4, "rate": 0.04}
_jobs = []


def build(cases):
    for path in PATHS:
        path.unlink(missing_ok=True)
    # The first round is only there to show the second which wrong columns are tempting.
    for some in (cases[::4], cases):
        fit_columns(asked(some))
        fit_groups(asked([case for case in some if has_lists(case)], as_trials=True))


def has_lists(case):
    return case.schema.is_list or any(slot.kind is Kind.OBJECT for slot in case.schema.slots)


def use(path):
    if path != scoring.PATH:
        scoring.PATH = path
        scoring.model.cache_clear()


def asked(cases, as_trials=False):
    work = [(case, turn) for case in cases for turn in _turns(case, as_trials)]
    return _in_parallel([partial(_ask, *each, as_trials) for each in sorted(work, key=lambda each: each[0].fold)], 16)


def _turns(case, as_trials):
    """Turn 0 asks a case as it is and turn 1 an altered copy. Where cases are plenty, not every one gets both."""
    if case.suite == "generated":
        return [0]
    turn = int(zlib.crc32(case.id.encode()) % 5 < 2)
    if case.suite in ("articles", "harvested") or (as_trials and case.suite == "labelled"):
        return [turn]
    return [0] if case.suite == "labelled" and not turn else [0, 1]


def _ask(case, turn, as_trials):
    if as_trials:
        use(PATHS[case.fold])
    return questions_of(case, turn, as_trials)


def _in_parallel(jobs, chunk=1):
    """Forked processes find their jobs in memory, so that gigabytes of questions need no copying."""
    from multiprocessing import get_context

    _jobs[:] = jobs
    with ProcessPoolExecutor(os.cpu_count(), get_context("fork")) as pool:
        return list(pool.map(_run, range(len(jobs)), chunksize=chunk))


def _run(number):
    return _jobs[number]()


def fit_columns(questions):
    """And the groups' glance. Their verdict stays blank until there are trials to fit it on."""
    glances = _fit("column_glance", partial(networks.glance, epochs=7), questions, _columns)
    _fit("group_glance", partial(networks.glance, epochs=12), questions, lambda each: each.groups)
    glances = [scoring.Glance(arrays, "column_glance") for arrays in glances]
    shortlisted = [_shortlisted(each, glances[each.fold]) for each in questions]
    _fit("column_verdict", partial(forests.verdict, **_COLUMN_FOREST), shortlisted, _columns)
    parts = [
        f"group_verdict.{head}.{part}"
        for head in ("merit", "precision")
        for part in ("signals", "thresholds", "leaves")
    ]
    _save([dict.fromkeys(parts, np.zeros((1, 2), np.float32))] * len(PATHS))
    return shortlisted


def fit_groups(trials):
    _fit("group_verdict", partial(forests.verdict, **_GROUP_FOREST), trials, lambda each: each.trials)


def _columns(questions):
    return [shortlist for record in questions.records for shortlist in record]


def _fit(name, fitter, questions, shortlists_of):
    def without(fold):
        kept = (each for each in questions if each.fold != fold)
        pairs = [
            (own, each.weight) for each in kept for own in shortlists_of(each) if own.is_judged and len(own.merits)
        ]
        return {f"{name}.{part}": array for part, array in fitter(*zip(*pairs, strict=True)).items()}

    return _save(_in_parallel([partial(without, fold) for fold in reversed(range(len(PATHS)))])[::-1])


def _save(parts):
    WORK.mkdir(parents=True, exist_ok=True)
    for path, arrays in zip(PATHS, parts, strict=True):
        np.savez_compressed(path, **(dict(np.load(path)) if path.exists() else {}) | arrays)
    scoring.model.cache_clear()
    return parts


def _shortlisted(questions, glance):
    records = []
    for record in questions.records:
        rows, scores = [], []
        for shortlist in record:
            own = glance(shortlist.signals.astype(np.float32))
            in_reach = (row for row in np.argsort(-own) if own[row] > own.max(initial=0) - OUT_OF_REACH)
            rows.append([row for row in in_reach if shortlist.summaries[row]][:SHORTLIST])
            scores.append(own[rows[-1]])
        summaries = [[each.summaries[row] for row in own] for each, own in zip(record, rows, strict=True)]
        records.append(list(map(_narrowed, record, rows, of_rivals(scores, summaries))))
    return replace(questions, records=records)


def _narrowed(shortlist, rows, rivals):
    signals = np.concatenate([shortlist.signals[rows], rivals.astype(np.float16)], 1)
    return replace(shortlist, signals=signals, merits=shortlist.merits[rows], precisions=shortlist.precisions[rows])
