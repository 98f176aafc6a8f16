"""The sentence encoder that the word table is distilled from. What it has said is kept on disk, since it is slow."""

from functools import cache
from pathlib import Path

import numpy as np

MODEL = "sentence-transformers/LaBSE"
_KEPT = Path(__file__).parent.parent / "build/training/teacher"
_BATCH = 512
_PER_FILE = 20 * _BATCH
_LONGEST = 24


@cache
def _tokenizer():
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(MODEL)


@cache
def _model():
    from transformers import AutoModel

    return AutoModel.from_pretrained(MODEL).eval()


def pieces():
    """Its vocabulary, commonest first. A piece that continues a word starts with `##`."""
    ranks = _tokenizer().get_vocab()
    return sorted(ranks, key=ranks.get)


def vectors_of(texts):
    _KEPT.mkdir(parents=True, exist_ok=True)
    known = {}
    for file in _KEPT.glob("*.npz"):
        with np.load(file) as kept:
            known.update(zip(kept["texts"].tolist(), kept["vectors"], strict=True))
    missing = sorted(({*texts} - known.keys()), key=lambda text: (len(_ids(text)), text))
    for start in range(0, len(missing), _PER_FILE):
        some = missing[start : start + _PER_FILE]
        vectors = np.concatenate([_encoded(some[at : at + _BATCH]) for at in range(0, len(some), _BATCH)])
        np.savez(_KEPT / f"{len(known)}.npz", texts=some, vectors=vectors)
        known.update(zip(some, vectors, strict=True))
        print(f"teacher: {start + len(some)} of {len(missing)}", flush=True)
    return np.array([known[text] for text in texts], np.float32)


def _ids(text):
    tokenizer = _tokenizer()
    if text.startswith("##"):
        return [tokenizer.cls_token_id, tokenizer.convert_tokens_to_ids(text), tokenizer.sep_token_id]
    return tokenizer.encode(text, truncation=True, max_length=_LONGEST)


def _encoded(texts):
    import torch

    batch = _tokenizer().pad({"input_ids": [_ids(text) for text in texts]}, return_tensors="pt")
    with torch.no_grad():
        return torch.nn.functional.normalize(_model()(**batch).pooler_output).numpy().astype(np.float16)
