"""Concepts as a page's fields: what the page calls each, and what a schema may."""

import re
import unicodedata
from functools import cache

from pagefacts.semantics.lexicon import Concept, concepts
from training.generated.page import Field
from training.generated.topics import TOPICS

# Concepts that the lexicon lacks, or names too loosely for gold: a shape, names and a description.
_OWN = {
    "former_price": ("money", "former price|original price|old price|was price", "The price before the discount"),
    "installments": ("money", "instalment amount|installment price|monthly payment", "What each instalment costs"),
    "return_days": ("count", "return days|return window days|days to return", "How many days one has to send it back"),
    "pros": ("list", "pros|advantages|strengths", "The points in its favour"),
    "cons": ("list", "cons|drawbacks|weaknesses", "The points against it"),
    "duties": ("list", "duties|responsibilities|tasks", "What the work involves"),
}
# The lexicon's names that would mislead a person beside a topic's other concepts.
_MISLEADING = """by, where, ratings, sale price, faculty, categories, type, stars, score, origin, made of, battery, nat,
nation, country code, address country, language code, original language, languages, release, source, maintainer, byline,
total time, start, starts, gross, turnover, key people, cook, prep, bed, bath, makes, tech stack, wireless, original
score, jurisdiction, weekly downloads, isbn 10, isbn10, rating count, thumbnail, square feet, square footage, unspsc,
kilometres driven, miles driven, ssd capacity, game studio, apps"""
_SUBJECTS = {*TOPICS, "post", "dish", "thread", "programme"}
_TITLE_LABELS = "Bezeichnung nom nombre nome naam nazwa název namn nimi название ονομασία שם الاسم नाम ชื่อ 名称 이름"
_TYPES = {"date": "date", "link": "uri", "picture": "uri", "email": "email", "year": "integer", "score": "number"}
_TYPES |= {"count": "integer", "money": "number", "flag": "boolean"}


@cache
def concept(id):
    if id not in _OWN:
        return concepts()[id]
    shape, names, says = _OWN[id]
    known = concepts().get(id, Concept(shape, [], [], [], [], [], []))
    return known._replace(shape=shape, names=names.split("|"), says=[says])


def field(page, id):
    """The page remembers its fields, so that the rest of its topic is known to be missing."""
    key = page.topic.noun, id
    if key not in page.fields:
        shape, (names, says) = concept(id).shape, _wording(*key)
        type = "string" if shape == "money" and page.chance(0.15) else _TYPES.get(shape, "string")
        foreign = _labels_in(*key, page.script)
        # The lexicon lists its languages in one order, so one place in every list keeps to a few of them.
        label = foreign[page.habit("language", range(100)) * len(foreign) // 100] if foreign else page.pick(names)
        label = page.habit("case", [_capitalised] * 4 + [str.upper, str])(label)
        page.fields[key] = Field(id, type, names, page.pick(says), label, shape, many=shape == "list")
    return page.fields[key]


def unused(page, *, lists=False):
    ids = [id for id in page.topic.concepts if (page.topic.noun, id) not in page.fields]
    return [id for id in ids if (concept(id).shape == "list") == lists]


def columns(page, fewest, most):
    return [field(page, id) for id in page.some(unused(page), fewest, most)]


def custom(names, says, type="string", **others):
    """A field with no concept. Its id is its first name."""
    return Field(names.split("|")[0], type, names.split("|"), says, **others)


def camel(name):
    first, *rest = name.split()
    return first + "".join(map(str.capitalize, rest))


def _capitalised(text):
    return text[0].upper() + text[1:]


def _neighbours(noun, id):
    return [concept(other) for other in TOPICS[noun].concepts if other != id]


@cache
def _wording(noun, id):
    """The names and descriptions of a concept that fit a topic and no other concept of it."""
    if id == "title":
        return ["name", "title", f"{noun} name"][:: 2 if noun == "person" else 1], [f"The name of the {noun}"]
    others = _neighbours(noun, id)
    taken = set(" ".join(_MISLEADING.split()).split(", ")).union(*(other.names for other in others))
    if any(other.shape == "date" for other in others):
        taken.add("date")

    def fitting(texts):
        return [text for text in texts if not (_SUBJECTS - {noun}).intersection(text.split())]

    names = [name for name in fitting(concept(id).names[:5]) if name not in taken and re.fullmatch(r"[a-z0-9 ]+", name)]
    names = names or [id.replace("_", " ")]
    return names, fitting(concept(id).says[:2]) or [f"The {noun}'s {names[0]}"]


@cache
def _labels_in(noun, id, script):
    taken = {label for other in _neighbours(noun, id) for label in other.other}
    labels = [label for label in (_TITLE_LABELS.split() if id == "title" else concept(id).other) if label not in taken]
    return [label for label in labels if script and unicodedata.name(label[0], "").startswith(script)]
