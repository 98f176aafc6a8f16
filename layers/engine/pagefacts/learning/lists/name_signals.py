"""Signals about how well the words around an option answer to a field's name."""

from pagefacts.learning.lists.hints import Hints, Tier
from pagefacts.learning.lists.roles import Role
from pagefacts.learning.model import Signals
from pagefacts.vocabulary import abbreviates

_CLASHING = frozenset(
    {"last", "joined", "former", "end", "periodic", "hourly", "unit", "member", "percent", "max", "earlier", "total"}
)
_SAME_ON_PAGES = {
    "former_price": "price",
    "sold_out": "availability",
    "other_price": "price",
    "profile": "url",
    "permalink": "url",
}
_TELLING_TIERS = ("head", "own", "label")
_KIN_WORTH = 0.8


def name_signals(role: Role, hints: Hints) -> Signals:
    meaning, concept = role.field.meaning, _SAME_ON_PAGES.get(role.concept, role.concept)
    signals: Signals = {}
    matched: set[str] = set()
    for name, tier in hints.tiers.items():
        found = _found_in(tier, role)
        if found:
            signals[f"word-in-{name}"] = sum(found.values()) / len(role.wordings)
            matched.update(found if name != "near" and (name != "link" or role.family == "link") else ())
        elif name in ("head", "label") and not tier.words.isdisjoint(role.rival_words):
            signals[f"claimed-in-{name}"] = 1.0
        if concept in tier.named:
            signals[f"named-in-{name}"] = 1.0
        elif concept in tier.hinted:
            signals[f"hinted-in-{name}"] = 1.0
        elif tier.named and not found and name != "near":
            signals[f"rival-in-{name}" if tier.named & role.other_concepts else f"other-in-{name}"] = 1.0
        if name in _TELLING_TIERS and (described := tier.words.intersection(meaning.context_words)):
            signals["described"] = min(1.0, len(described) / 2)
    if hints.caption:
        signals |= _caption_signals(role, hints.caption, signals)
        matched.update(role.wordings if "abbreviated" in signals else ())
    is_named = matched or any(f"named-in-{name}" in signals for name in _TELLING_TIERS)
    signals["named" if is_named else "unnamed" if concept else "unknown-and-unnamed"] = 1.0
    if concept and set(meaning.qualifiers) - matched:
        # A second date or price has more to prove than the only one that a schema asks for.
        signals["qualifier-unmet-" + ("beside-plain" if concept in role.other_concepts else "alone")] = 1.0
    if not concept and matched and len(matched) < len(role.wordings):
        signals["unknown-half-named" if meaning.telling_words[-1] in matched else "unknown-head-unnamed"] = 1.0
    return signals | _modifier_signals(role, hints, concept)


def _found_in(tier: Tier, role: Role) -> dict[str, float]:
    """The words of the field's name that the tier has, as they are or in other words."""
    found = {}
    for word, kin in role.wordings.items():
        if word in tier.words or _is_glued(word, tier.words):
            found[word] = 1.0
        elif not kin.isdisjoint(tier.words):
            found[word] = _KIN_WORTH
    if len(found) < len(role.wordings) and any(tier.words.issuperset(phrase) for phrase in role.phrases):
        return dict.fromkeys(role.wordings, _KIN_WORTH) | found
    return found


def _caption_signals(role: Role, caption: tuple[str, ...], so_far: Signals) -> Signals:
    """A header or label is the page's own name for a value, so all of it should be accounted for."""
    name = role.field.meaning.words
    explained = [any(word in kin for kin in role.wordings.values()) or word in name for word in caption]
    described = () if "." in role.field.path else role.field.meaning.context_words
    # Only a description's opening names the field. Its later words may be what it excludes.
    is_described = caption == (described[: len(caption)] if len(caption) > 1 else described)
    if all(explained) or caption in role.phrases or is_described:
        return {"caption-exact": 1.0}
    if any(explained) or "word-in-label" in so_far:
        return {"caption-shared": 1.0} if not role.rival_words.isdisjoint(caption) else {}
    if role.rival_words.isdisjoint(caption) and len(caption) < 3 and any(abbreviates(word, name) for word in caption):
        return {"abbreviated": 1.0}
    return {} if "named-in-label" in so_far or "hinted-in-label" in so_far else {"caption-unmatched": 1.0}


def _modifier_signals(role: Role, hints: Hints, concept: str) -> Signals:
    meaning = role.field.meaning
    said = {each for name, tier in hints.tiers.items() if name != "link" for each in tier.hinted}
    signals = {}
    for modifier in sorted((said & _CLASHING) | (meaning.modifiers & (_CLASHING | {"start"}))):
        verdict = "unasked" if modifier not in meaning.modifiers else "met" if modifier in said else "unmet"
        signals[f"{modifier}-{verdict}"] = 1.0
    if concept != "author" and any("author" in tier.named for tier in hints.tiers.values()):
        signals["owner-met" if meaning.owner else "owner-unasked"] = 1.0
    elif meaning.owner:
        signals["owner-unmet"] = 1.0
    return signals


def _is_glued(word: str, found: frozenset[str]) -> bool:
    """`rating` in `avgrating`, `tutored` beside `tutoring`."""
    return len(word) > 4 and any(word in other or (len(other) > 5 and other[:6] == word[:6]) for other in found)
