"""Fitting a glance: a small perceptron that puts a right row first, or none."""

import numpy as np

_WIDTH = 192
_BATCH = 64
_DROPOUT = 0.25
_RIGHT = 0.5


def glance(shortlists, weights, *, epochs):
    """Its arrays, as `scoring.Glance` reads them."""
    import torch

    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    rows = torch.from_numpy(np.concatenate([each.signals for each in shortlists]))
    merits = torch.tensor(np.concatenate([each.merits for each in shortlists])).float()
    sizes, weights = torch.tensor([len(each.merits) for each in shortlists]), torch.tensor(weights) / np.mean(weights)
    starts, some = sizes.cumsum(0) - sizes, rows[:: max(1, len(rows) // 50_000)].float()
    centre, scale = some.mean(0), 1 / (some.std(0) + 0.15)
    first, second, last = (
        torch.nn.Linear(*shape) for shape in ((len(centre), _WIDTH), (_WIDTH, _WIDTH // 2), (_WIDTH // 2, 1))
    )
    network = torch.nn.Sequential(first, torch.nn.ReLU(), second, torch.nn.ReLU(), last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 3e-3, total_steps=epochs * -(-len(sizes) // _BATCH), pct_start=0.1
    )
    for batch in (batch for _ in range(epochs) for batch in torch.randperm(len(sizes)).split(_BATCH)):
        places = torch.arange(int(sizes[batch].max()))
        present = places < sizes[batch, None]
        at = (starts[batch, None] + places)[present]
        # The same signals are withheld from all of a question's rows, so that they stay comparable.
        kept = (torch.rand(len(batch), len(centre)) > _DROPOUT) * (scale / (1 - _DROPOUT))
        scores = network(rows[at].float().sub_(centre).mul_(kept.repeat_interleave(sizes[batch], 0)))
        scores = torch.full(present.shape, -1e4).masked_scatter(present, scores)
        optimiser.zero_grad()
        (
            _losses(scores, torch.zeros(present.shape).masked_scatter(present, merits[at])) * weights[batch]
        ).mean().backward()
        optimiser.step()
        schedule.step()
    scaled = (first.weight * scale).T
    layers = {"first": scaled, "first_bias": first.bias - centre @ scaled, "second": second.weight.T}
    layers |= {"second_bias": second.bias, "last": last.weight[0], "last_bias": last.bias[0]}
    return {name: layer.detach().contiguous().numpy() for name, layer in layers.items()}


def _losses(scores, merits):
    """A row for each question."""
    best = merits.max(1, keepdim=True).values
    is_right = (merits > _RIGHT) & (merits >= best - 0.03)
    everything = scores.logsumexp(1).logaddexp(scores.new_zeros(1))
    any_right = everything - scores.masked_fill(~is_right, -1e4).logsumexp(1)
    # Every right row should make the shortlist, not only the best.
    each_right = ((everything[:, None] - scores) * is_right).sum(1) / is_right.sum(1).clamp(min=1)
    return (0.85 * any_right + 0.15 * each_right).where(best[:, 0] > _RIGHT, everything)
