"""Distils the word table from the teacher, and tunes it so that each concept's wordings gather."""

import json
import math
import random
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from pagefacts.semantics.lexicon import concepts
from pagefacts.semantics.splitting import spelled
from pagefacts.semantics.table import PATH, rows_of
from training import teacher
from training.vocabulary import vocabulary

WIDTH = 128
SHARPNESS = 16.0
_NUMBERS = {"0": "7", "00": "24", "000": "350", "0000": "2019", "00000": "48213"}
_PAGE_PHRASES = 30_000
_STEPS = 2000
_BATCH = 512
_DISTILLING = 6.0
_DRIFT = 0.3


def build(page_texts, path=PATH):
    """`page_texts` are (site, text) pairs: the short texts of real pages."""
    wordings, values = _labelled(("names", "says", "keys", "other")), _labelled(("values",))
    wordings += _phrasings()
    listed = [text for text, _ in wordings + values]
    hints = [hint for concept in concepts().values() for hint in concept.hints]
    spellings = {"": "."} | vocabulary(page_texts, listed + hints)
    spellings = {entry: shown for entry, shown in spellings.items() if not entry.lstrip("#").isdigit()} | _NUMBERS
    rows = {entry: row for row, entry in enumerate(spellings)}
    phrases = [*dict.fromkeys(text for text in listed if spelled(text)), *_page_phrases(page_texts)]
    taught = torch.tensor(teacher.vectors_of([*spellings.values(), *phrases]))
    student = _Student(taught[: len(rows)], _weights(rows, page_texts), rows)
    student.fit(phrases, taught[len(rows) :], wordings, values)
    student.save(path)


def _labelled(kinds):
    return [
        (text, number)
        for number, concept in enumerate(concepts().values())
        for kind in kinds
        for text in getattr(concept, kind)
    ]


def _phrasings():
    """More ways to ask for the commonest concepts. Those of `wordings.json` stay unseen, for fitting the model."""
    numbers = {name: number for number, name in enumerate(concepts())}
    phrasings = json.loads(Path(__file__).with_name("phrasings.json").read_text())
    return [
        (text, numbers[name])
        for name, kinds in phrasings.items()
        for texts in kinds.values()
        for text in texts.split("; ")
    ]


def _page_phrases(page_texts):
    """Those on the most sites, and a sample of the rest that leans to other languages than English."""
    sites = defaultdict(set)
    for site, text in page_texts:
        if 0 < len(spelled(text)) <= 5:
            sites[text].add(site)
    draw = random.Random(0)
    ranked = sorted(sorted(sites), key=lambda text: -len(sites[text]) - draw.random() - 0.6 * (not text.isascii()))
    return ranked[:_PAGE_PHRASES]


def _weights(rows, page_texts):
    """Common words and short endings start out light."""
    counts = Counter(row for _, text in page_texts for word in spelled(text) for row in rows_of(word, rows))
    total = counts.total()
    return torch.tensor(
        [
            math.log(
                0.003 / (0.003 + counts[row] / total) * (min(1.0, (len(entry) - 1.5) / 6) if entry[:1] == "#" else 1)
            )
            for entry, row in rows.items()
        ]
    )


class _Student:
    def __init__(self, taught, log_weights, rows):
        torch.manual_seed(0)
        self._rows = rows
        self._centre = taught.mean(0)
        self._taught = functional.normalize(taught - self._centre)
        axes = torch.linalg.eigh(self._taught.T @ self._taught).eigenvectors[:, -WIDTH:]
        self._axes, self._projection = axes, axes.clone().requires_grad_()
        self._drift = torch.nn.Embedding.from_pretrained(torch.zeros(len(rows), WIDTH), freeze=False, sparse=True)
        self._weight = torch.nn.Embedding.from_pretrained(log_weights[:, None], freeze=False, sparse=True)
        self._pieces = {}

    def fit(self, phrases, targets, wordings, values):
        self._concepts, self._samples = (self._centres(pairs).requires_grad_() for pairs in (wordings, values))
        dense = torch.optim.Adam(
            [{"params": [self._projection], "lr": 3e-4}, {"params": [self._concepts, self._samples]}], 3e-3
        )
        sparse = torch.optim.SparseAdam(
            [{"params": self._drift.parameters(), "lr": 4e-3}, {"params": self._weight.parameters()}], 2e-2
        )
        targets, draw = functional.normalize(targets - self._centre), random.Random(0)
        in_english = [pair for pair in wordings if pair[0].isascii()]
        for _ in range(_STEPS):
            chosen = draw.sample(range(len(phrases)), _BATCH)
            vectors, drift = self._embedded([phrases[each] for each in chosen])
            target = functional.normalize(targets[chosen] @ self._projection)
            loss = _DISTILLING * (1 - (vectors * target.detach()).sum(1)).mean() + _DRIFT * drift
            # The projection may stretch the teacher's space, but should keep what is near in it near.
            loss += 30 * (target @ target.T - targets[chosen] @ targets[chosen].T).square().mean()
            loss += self._sorting(
                draw.sample(wordings, _BATCH // 2) + draw.sample(in_english, _BATCH // 2), self._concepts
            )
            loss += 0.3 * self._sorting(draw.sample(values, _BATCH // 8), self._samples)
            dense.zero_grad()
            sparse.zero_grad()
            loss.backward()
            dense.step()
            sparse.step()

    def save(self, path):
        with torch.no_grad():
            vectors = self._vectors(torch.arange(len(self._rows)))[0].numpy()
            has_samples = torch.tensor([bool(concept.values) for concept in concepts().values()])
            centres = functional.normalize(self._concepts), functional.normalize(self._samples) * has_samples[:, None]
        vectors[0] = 0
        scales = np.abs(vectors).max(1) / 127
        np.savez(
            path,
            entries=np.frombuffer("\n".join(self._rows).encode(), np.uint8),
            vectors=np.round(vectors / np.maximum(scales, 1e-9)[:, None]).astype(np.int8),
            scales=scales.astype(np.float16),
            concept_names=list(concepts()),
            concepts=centres[0].numpy(),
            samples=centres[1].numpy(),
        )

    def _vectors(self, rows):
        drift = self._drift(rows)
        return (functional.normalize(self._taught[rows] @ self._projection) + drift) * self._weight(rows).exp(), drift

    def _embedded(self, texts):
        for text in texts:
            if text not in self._pieces:
                self._pieces[text] = [row for word in spelled(text) or [""] for row in rows_of(word, self._rows)]
        pieces = [self._pieces[text] for text in texts]
        owners = torch.tensor([number for number, rows in enumerate(pieces) for _ in rows])
        vectors, drift = self._vectors(torch.tensor([row for rows in pieces for row in rows]))
        summed = torch.zeros(len(texts), WIDTH).index_add(0, owners, vectors)
        return functional.normalize(summed), drift.square().sum(1).mean()

    def _centres(self, pairs):
        with torch.no_grad():
            vectors = self._embedded([text for text, _ in pairs])[0]
        owners = torch.tensor([concept for _, concept in pairs])
        return functional.normalize(torch.zeros(len(concepts()), WIDTH).index_add(0, owners, vectors) + 1e-6)

    def _sorting(self, pairs, centres):
        vectors, drift = self._embedded([text for text, _ in pairs])
        logits = SHARPNESS * vectors @ functional.normalize(centres).T
        return functional.cross_entropy(logits, torch.tensor([concept for _, concept in pairs])) + _DRIFT * drift
