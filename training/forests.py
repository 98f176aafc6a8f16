"""Fitting a verdict: boosted trees for a row's merit, and a few more for how its precision differs."""

import numpy as np

from pagefacts.learning.scoring import Forest


def verdict(shortlists, weights, *, trees, depth, rate):
    """Its arrays, as `scoring.Verdict` reads them."""
    import lightgbm

    rows = np.concatenate([each.signals for each in shortlists]).astype(np.float32)
    merits, precisions = (
        np.concatenate([getattr(each, name) for each in shortlists]) for name in ("merits", "precisions")
    )
    weights = np.repeat(weights, [len(each.merits) for each in shortlists])
    settings = {
        "objective": "cross_entropy",
        "max_depth": depth,
        "num_leaves": 3 * 2**depth // 4,
        "learning_rate": rate,
    }
    settings |= {"feature_fraction": 0.1, "min_data_in_leaf": 15, "lambda_l2": 5, "max_bin": 31, "use_missing": False}
    settings |= {"num_threads": 1, "force_col_wise": True, "deterministic": True, "verbose": -1}
    data = lightgbm.Dataset(rows, merits.clip(0, 1), weight=weights, params=settings)
    booster = lightgbm.train(settings, data, trees)
    arrays = _arrays("merit", booster, depth)
    known = ~np.isnan(precisions)
    start = booster.predict(rows[known], raw_score=True, num_threads=1)
    assert np.allclose(Forest(arrays, "merit")(rows[known][:500]), start[:500], atol=1e-3)
    data = lightgbm.Dataset(rows[known], precisions[known], weight=weights[known], init_score=start, params=settings)
    # With few trees and heavy leaves, this learns where the two differ and not the first forest's own noise.
    return arrays | _arrays(
        "precision",
        lightgbm.train(settings | {"feature_fraction": 0.3, "learning_rate": 0.2, "max_depth": 3}, data, 40),
        3,
    )


def _arrays(name, booster, depth):
    """Node 1 is a tree's root, and node n has the children 2n and 2n + 1. A leaf that comes early is repeated."""
    trees = booster.dump_model()["tree_info"]
    signals = np.zeros((len(trees), 2**depth), np.int16)
    thresholds, leaves = np.zeros((2, *signals.shape), np.float32)
    for number, tree in enumerate(trees):
        pending = [(1, tree["tree_structure"])]
        for place, node in pending:
            if place >= 2**depth:
                leaves[number, place - 2**depth] = node["leaf_value"]
            else:
                signals[number, place], thresholds[number, place] = (
                    node.get("split_feature", 0),
                    node.get("threshold", 0),
                )
                pending += [(2 * place, node.get("left_child", node)), (2 * place + 1, node.get("right_child", node))]
    return {f"{name}.signals": signals, f"{name}.thresholds": thresholds, f"{name}.leaves": leaves}
