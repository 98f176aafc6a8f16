import numpy as np
import pytest

from pagefacts.semantics.runs import Runs


@pytest.mark.parametrize("combine", [np.add, np.maximum])
@pytest.mark.parametrize("seed", range(10))
def test_runs_reduce_as_numpy_does(combine, seed):
    draw = np.random.default_rng(seed)
    sizes, values = draw.integers(1, 7, 1 + 3 * seed), draw.normal(size=(20, 4)).astype(np.float32)
    rows = draw.integers(0, len(values), sizes.sum())
    expected = combine.reduceat(values[rows], sizes.cumsum() - sizes)
    assert np.allclose(Runs(rows, sizes.tolist()).reduce(combine, values), expected, atol=1e-5)
