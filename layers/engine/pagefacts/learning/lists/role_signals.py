"""Signals that depend on what the field is: the look that its values should have, and its part in the schema."""

from collections.abc import Sequence
from typing import Any

from pagefacts.learning.lists.options import Option
from pagefacts.learning.lists.roles import Role
from pagefacts.learning.lists.shapes import has_shape, share_shaped
from pagefacts.learning.model import Signals
from pagefacts.schema import Kind
from pagefacts.vocabulary import words

_TITLES = ("title", "parties")
_NEVER_THE_TITLE = (*_TITLES, "author", "body", "description")
_DOUBTS = ("qualifier-unmet-alone", "unnamed")
_RIVAL_SHAPES = frozenset("employment duration availability weight parties location color phone time author".split())


def role_signals(role: Role, option: Option, values: Sequence[Any], so_far: Signals) -> Signals:
    signals = {"bias": 1.0} | (_shape_signals(role, option) if role.family in ("text", "array") else {})
    if role.field.enum or role.field.kind is Kind.EMAIL:
        signals["fits-enum"] = (len(values) - values.count(None)) / option.filled
    if role.family == "boolean" and _says_the_answer(role, option, values):
        signals["says-the-answer"] = 1.0
    if role.required:
        signals |= {"required": 1.0, "required-coverage": so_far["coverage"]}
        signals |= {f"required-{name}": 1.0 for name in _DOUBTS if name in so_far}
        may_be_title = role.family == "text" and role.concept not in _NEVER_THE_TITLE
        if "is-title" in so_far and may_be_title and role.other_concepts.isdisjoint(_TITLES):
            signals["is-unclaimed-title"] = so_far["is-title"]
    return signals


def _shape_signals(role: Role, option: Option) -> Signals:
    texts = [text for raw in option.raws[:8] if raw for text in ([raw] if isinstance(raw, str) else raw[:3])]
    texts = texts or [raw if isinstance(raw, str) else raw[0] for raw in option.raws if raw]
    if len(texts[0]) > 150 and role.concept != "parties":
        return {}
    signals = {}
    if has_shape(role.concept):
        signals["shape-fits"] = share_shaped(role.concept, texts)
        signals["shape-misfits"] = float(not signals["shape-fits"])
        signals["shape-partly-fits"] = float(0 < signals["shape-fits"] < 1)
    rivals = (
        share_shaped(concept, texts) for concept in role.other_concepts & _RIVAL_SHAPES if concept != role.concept
    )
    signals["shape-of-rival"] = max(rivals, default=0.0) if role.concept != "author" else share_shaped("role", texts)
    wanted = role.wordings.keys()
    signals["word-in-value"] = sum([not wanted.isdisjoint(words(text)) for text in texts[:4]]) / len(texts[:4])
    return signals


def _says_the_answer(role: Role, option: Option, values: Sequence[Any]) -> bool:
    """`Sold out` answers by itself, where a bare `Yes` needs a label."""
    text = next(raw for raw, value in zip(option.raws, values, strict=True) if value is not None)
    name = "".join(role.field.meaning.telling_words)
    about_stock = role.concept in ("availability", "sold_out") and len(text or "") > 5
    return about_stock or option.accessor.startswith("constant") or name in "".join(words(str(text)))
