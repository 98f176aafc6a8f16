"""Fits the page-type router on the corpus's `page-types` suite (WCXB, by Murrough Foley, CC BY 4.0).

`python -m training.page_types CORPUS` cross-validates it.
Folds are grouped by site. Everything that is fitted, vocabulary and calibration too, is fitted inside each fold.
"""

import argparse
import gzip
import json
import math
import pickle
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedGroupKFold

from pagefacts.facts import router
from pagefacts.facts.automatic import LEAST_CONFIDENCE
from pagefacts.facts.built_in import PAGE_TYPES
from pagefacts.facts.page_cues import CLAIMS, SIGNS
from pagefacts.facts.page_features import Features, features_of
from pagefacts.page import Page
from pagefacts.records import site_of

TYPES = sorted(PAGE_TYPES)
# For each group of words: how strongly it counts, and on how many sites a word must occur to be kept.
HEAD_GROUPS = {"address": (0.7, 3), "title": (0.8, 3), "description": (0.5, 5), "declared": (0.7, 3)}
BODY_GROUPS = {"body": (0.6, 5), "classes": (1.0, 10), "labels": (1.4, 10), "text": (1.4, 30)}
WHOLE_MEASURE_STRENGTH, HEAD_MEASURE_STRENGTH = 0.09, 0.2
INVERSE_PENALTY = 10.0
OFFSET_PENALTY = 0.5


@dataclass(frozen=True)
class Sample:
    case_id: str
    site: str
    label: int
    features: Features
    claims: list[str]
    has_scripts: bool


def read_samples(corpus: Path) -> list[Sample]:
    samples = []
    for case in map(json.loads, (corpus / "page-types.jsonl").read_text(encoding="utf-8").splitlines()):
        html = gzip.decompress((corpus / "pages" / case["page"]).read_bytes()).decode("utf-8", "replace")
        page = Page(html, case["url"])
        site, label = (site_of(case["url"]) or "").partition(".")[0], TYPES.index(case["gold"][0]["page_type"][0])
        samples.append(Sample(case["id"], site, label, features_of(page), router.claims_of(page), "<script" in html))
    return samples


def folds(samples: list[Sample], count: int, seed: int = 0) -> list[tuple[Any, Any]]:
    labels, sites = [sample.label for sample in samples], [sample.site for sample in samples]
    return list(StratifiedGroupKFold(count, shuffle=True, random_state=seed).split(labels, labels, sites))


def rarities(samples: list[Sample], group: str, least_sites: int) -> dict[str, float]:
    """The inverse frequency of each word that is common enough, and is no site's name."""
    sites = defaultdict(set)
    for sample in samples:
        for word in sample.features.tokens[group]:
            sites[word].add(sample.site)
    names = {sample.site for sample in samples}
    kept = (word for word in sorted(sites) if len(sites[word]) >= least_sites and word.rpartition("=")[2] not in names)
    return {word: round(1 + math.log(len(samples) / len(sites[word])), 1) for word in kept}


def fit_model(
    samples: list[Sample], groups: dict[str, tuple[float, int]], measures: dict[str, float], signs: tuple[str, ...]
) -> dict[str, Any]:
    columns = {name: np.array([sample.features.measures[name] for sample in samples]) for name in measures}
    model: dict[str, Any] = {
        "rarities": {group: rarities(samples, group, least) for group, (_, least) in groups.items()},
        "scales": {name: (round(each.mean(), 3), round(max(each.std(), 0.3), 3)) for name, each in columns.items()},
    }
    vectorizer = DictVectorizer()
    inputs = vectorizer.fit_transform(dict(router.inputs_of(model, sample.features)) for sample in samples)
    names = vectorizer.feature_names_
    strengths = np.array([groups[name.partition(":")[0]][0] if ":" in name else measures[name] for name in names])
    inputs, labels = inputs.multiply(strengths).tocsr(), np.array([sample.label for sample in samples])

    def classifier(rows: Any) -> Any:
        regression = LogisticRegression(C=INVERSE_PENALTY, class_weight="balanced", max_iter=500, tol=1e-3)
        return regression.fit(inputs[rows], labels[rows])

    unseen = np.zeros((len(samples), len(TYPES)))
    for fitted_on, held_out in folds(samples, 5):
        unseen[held_out] = classifier(fitted_on).decision_function(inputs[held_out])
    sharpness = minimize(lambda scale: loss(scale * unseen, labels), [1.0]).x[0]
    final = classifier(np.arange(len(samples)))
    weights = (sharpness * final.coef_ * strengths).T.round(2) + 0.0
    return model | {
        "bias": (sharpness * final.intercept_).round(2).tolist(),
        "offsets": fit_offsets(samples, sharpness * unseen, labels, [*CLAIMS, *signs]),
        "weights": dict(zip(names, weights.tolist(), strict=True)),
    }


def fit_offsets(samples: list[Sample], scores: Any, labels: Any, names: list[str]) -> dict[str, list[float]]:
    """Offsets with no intercept, so a page whose JSON-LD was removed neither teaches nor is told anything here."""
    present = [router.offsets_of(sample.features, sample.claims) for sample in samples]
    made = np.array([[values.get(name, 0.0) for name in names] for values in present])
    claims = [CLAIMS.get(name, ("", 0.0)) for name in names]
    prior = np.array([[odds * (page_type == claimed) for page_type in TYPES] for claimed, odds in claims])

    def cost(flat: Any) -> tuple[float, Any]:
        shift = flat.reshape(prior.shape)
        shifted = scores + made @ (prior + shift)
        errors = np.exp(log_softmax(shifted, axis=1)) - np.eye(len(TYPES))[labels]
        slope = made.T @ errors + 2 * OFFSET_PENALTY * shift
        return loss(shifted, labels) + OFFSET_PENALTY * flat @ flat, slope.ravel()

    shift = minimize(cost, np.zeros(prior.size), jac=True, method="L-BFGS-B").x.reshape(prior.shape)
    return dict(zip(names, (prior + shift).round(2).tolist(), strict=True))


def loss(scores: Any, labels: Any) -> float:
    return float(-log_softmax(scores, axis=1)[np.arange(len(labels)), labels].sum())


def fit(samples: list[Sample]) -> dict[str, Any]:
    measures = sorted(samples[0].features.measures)
    of_address = {name: HEAD_MEASURE_STRENGTH for name in measures if name.startswith("address_")}
    return {
        "version": 1,
        "credit": "Fitted on WCXB, by Murrough Foley (CC BY 4.0).",
        "types": TYPES,
        "models": {
            "whole": fit_model(samples, HEAD_GROUPS | BODY_GROUPS, dict.fromkeys(measures, WHOLE_MEASURE_STRENGTH), ()),
            "head": fit_model(samples, HEAD_GROUPS, of_address, SIGNS),
        },
    }


def cross_validate(samples: list[Sample], seed: int) -> Any:
    """Each page's probabilities, from the library's own code and weights that never saw its site."""
    chances = np.zeros((len(samples), len(TYPES)))
    for fitted_on, held_out in folds(samples, 10, seed):
        weights = fit([samples[row] for row in fitted_on])
        for row in held_out:
            chances[row] = router.probabilities(weights, samples[row].features, samples[row].claims)
    return chances


def report(samples: list[Sample], chances: Any) -> None:
    labels, sure = np.array([sample.label for sample in samples]), chances.max(axis=1)
    likeliest = chances.argmax(axis=1) == labels
    right = likeliest & (sure >= LEAST_CONFIDENCE)
    scripted = np.array([sample.has_scripts for sample in samples])
    print(f"{len(samples)} pages of {len({sample.site for sample in samples})} sites")
    print(f"accuracy {right.mean():.3f}, with unknown ({(sure < LEAST_CONFIDENCE).mean():.1%}) as wrong")
    print(f"likeliest type right {likeliest.mean():.3f}")
    print(f"with scripts {right[scripted].mean():.3f}, without {right[~scripted].mean():.3f}")
    print(", ".join(f"{TYPES[n]} {right[labels == n].mean():.2f} of {c}" for n, c in sorted(Counter(labels).items())))
    for low, high in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01)):
        band = (low <= sure) & (sure < high)
        print(f"from {low}: {band.sum():4} pages, {sure[band].mean():.2f} sure, {likeliest[band].mean():.2f} right")


def build(corpus: Path) -> None:
    text = json.dumps(fit(read_samples(corpus)), separators=(",", ":"), ensure_ascii=False)
    Path(router.__file__).with_name("page_types.json").write_text(f"{text}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--cache", type=Path, help="keep the pages' features in this file between runs")
    parser.add_argument("--seed", type=int, default=0, help="of the division into folds")
    parser.add_argument("--routes", type=Path, help="write each case's cross-validated type and confidence here")
    args = parser.parse_args()
    if args.cache and args.cache.exists():
        samples = pickle.loads(args.cache.read_bytes())
    else:
        samples = read_samples(args.corpus)
        if args.cache:
            args.cache.write_bytes(pickle.dumps(samples))
    chances = cross_validate(samples, args.seed)
    report(samples, chances)
    if args.routes:
        routes = {s.case_id: (TYPES[row.argmax()], row.max()) for s, row in zip(samples, chances, strict=True)}
        args.routes.write_text(json.dumps(routes), encoding="utf-8")


if __name__ == "__main__":
    main()
