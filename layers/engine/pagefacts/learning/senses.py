"""Which of the lexicon's concepts a field may mean."""

from functools import cache
from itertools import takewhile

import numpy as np

from pagefacts.schema import Field, Kind
from pagefacts.semantics.lexicon import concepts, concepts_called, things
from pagefacts.semantics.meaning import FORM_WORDS, SHAPES_FOR_KIND, concept_called
from pagefacts.semantics.splitting import words
from pagefacts.semantics.table import Floats, table, unit

SHAPES = (
    *"title prose word person organisation place address code money count measure score year date time".split(),
    *"duration percent flag link picture phone email list".split(),
)
SHARPNESS = 14.0
UNKNOWN_AT = 0.42
"""The likeness at which a concept is as likely as none."""
_NEVER_ASKED = ("navigation", "related")
_EXACT_BONUS = 0.2
_WRONG_KIND = 0.3
_WORDINESS = 0.25
_AFTER_A_HEAD = frozenset({"of", "who", "that", "which", "for", "in", "on", "at", "as", "to", "from", "with", "by"})
"""In a description such as "The heading of the story"."""
_NAME_WORDS = frozenset({"name", "title", "nom", "nombre", "nome", "naam", "titel", "titre", "titulo"})


def chances_of(name: str, field: Field) -> Floats:
    """For each concept. What is left over is the chance that the field has none."""
    known, kind, description = table(), field.kind.value, field.description
    likeness = known.concepts @ known.vector(name)
    for concept, bonus in _called(name, field).items():
        at = known.concept_names.index(concept)
        likeness[at] = bonus + (max(likeness[at], UNKNOWN_AT) if bonus >= _EXACT_BONUS else likeness[at])
    if description and description != name:
        together = known.concepts @ unit(known.vector(name) + known.vector(description))
        likeness = 0.4 * likeness + 0.6 * together
    # The more words there are, the less like any one concept they are as a whole.
    likeness *= 1 + _WORDINESS * (len(description.split()) > 3)
    likeness[[known.concept_names.index(each) for each in _NEVER_ASKED]] = 0
    if kind in SHAPES_FOR_KIND:
        fitting = np.array([shape in SHAPES_FOR_KIND[kind] for shape in SHAPES], np.float32)
        likeness -= _WRONG_KIND * (1 - shape_of_concept() @ fitting)
    odds = np.exp(SHARPNESS * (likeness - UNKNOWN_AT))
    chances: Floats = (odds / (1 + odds.sum())).astype(np.float32)
    return chances


def is_known_name(name: str, field: Field) -> bool:
    return bool(concept_called(words(name), field.kind.value))


def names_a_thing(name: str) -> float:
    """How like the name is to a kind of thing that a record may be: `dish`, `course`, `hut_name`."""
    said = words(name)
    if said in things() or (len(said) > 1 and not _NAME_WORDS.isdisjoint((said[0], said[-1]))):
        return 1.0
    return float((_thing_vectors() @ table().vector(name)).max()) if len(said) == 1 else 0.0


@cache
def shape_of_concept() -> Floats:
    return np.array(
        [[concepts()[name].shape == shape for shape in SHAPES] for name in table().concept_names], np.float32
    )


def _called(name: str, field: Field) -> dict[str, float]:
    """The concepts that the lexicon lists the name for, or else its head, and how much likelier that makes each."""
    said, kind = words(name), field.kind.value
    bonuses = dict.fromkeys(concepts_called(said, in_english=True), _EXACT_BONUS * 0.75)
    exact = (concept_called(words(wording), kind) for wording in (name, *field.aliases))
    bonuses |= dict.fromkeys(filter(None, exact), _EXACT_BONUS)
    if field.kind is Kind.DATE and said[-1:] == ("date",):
        # The day of something that has a time of day, such as a departure, is not just any date.
        timed = concept_called(said[:-1], "string")
        if timed and concepts()[timed].shape == "time":
            return bonuses | {timed: _EXACT_BONUS + _WRONG_KIND}
    # An English name ends in its head, unless a unit or a word for its form follows.
    is_amount = field.kind in (Kind.NUMBER, Kind.INTEGER)
    stems = [said, said[:-1]] if is_amount or FORM_WORDS.issuperset(said[-1:]) else [said]
    if said[:1] in (("the",), ("a",), ("an",)):
        stems = [tuple(takewhile(lambda word: word not in _AFTER_A_HEAD, said[1:]))]
    heads = (stem[at:] for stem in stems for at in range(len(stem)) if not FORM_WORDS.issuperset(stem[at:]))
    head = next(filter(None, (concept_called(each, kind) for each in heads)), "")
    return bonuses or ({head: _EXACT_BONUS / 2} if head else {})


@cache
def _thing_vectors() -> Floats:
    return unit(table().word_vectors([thing[-1] for thing in things()]))
