"""What a field asks for, understood from all of its words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from pagefacts.learning.senses import SHAPES, chances_of, is_known_name, names_a_thing, shape_of_concept
from pagefacts.learning.survey.cells import Fits, Wants
from pagefacts.schema import Field, Kind, slots_of
from pagefacts.semantics.lexicon import modifiers_of
from pagefacts.semantics.meaning import FORM_WORDS, meaning_with
from pagefacts.semantics.splitting import spelled, words
from pagefacts.semantics.table import Floats, table
from pagefacts.values.units import unit_asked_by, unit_at

_FITS = {
    Kind.STRING: Fits.TEXT,
    Kind.NUMBER: Fits.NUMBER,
    Kind.INTEGER: Fits.NUMBER,
    Kind.DATE: Fits.DATE,
    Kind.DATE_TIME: Fits.DATE,
    Kind.URI: Fits.URI,
    Kind.BOOLEAN: Fits.BOOLEAN,
    Kind.EMAIL: Fits.EMAIL,
    Kind.OBJECT: 0,
}
_SAYS_NOTHING = re.compile(
    r"(?:f|c|v|x|col|column|field|value|attr|var|item)?_?\d+|[a-z]|(?:col|field)_?[a-z]", re.IGNORECASE
)
_LINK_WORDS = frozenset({"url", "link", "href", "uri", "website"})
_NAMES_A_RECORD = ("title", "parties")
_THING = 0.68
_TITLE_SHARE = 0.8
_PLAIN = 0.9
_LIKELY = 0.5
_POSSIBLE = 0.04


@dataclass(frozen=True, eq=False)
class Query:
    field: Field
    """With its sense settled."""
    names: tuple[str, ...]
    """Its name without any unit, then its aliases."""
    description: str
    parent: str
    concepts: Floats
    """The chance of each concept of the lexicon. What is left over is the chance that it has none."""
    shapes: Floats
    dimension: str
    fits: int
    is_known: bool
    """Whether the lexicon has its very name. Any other may have words that narrow its concept."""
    is_markdown: bool

    def is_like(self, *shapes: str) -> float:
        return float(sum(self.shapes[SHAPES.index(shape)] for shape in shapes))


@lru_cache(maxsize=2048)
def query_of(field: Field, group: str = "", *, names_record: bool = False) -> Query:
    """`group` is the object that holds the field, where that is not an array's item."""
    name, description, is_markdown = field.name, field.description, field.markdown
    if field.kind is Kind.OBJECT:
        description = " ".join([description, *(child.name for child in slots_of(field.children))])
    asked = unit_asked_by(field) if field.kind in (Kind.NUMBER, Kind.INTEGER) else None
    own = spelled(name)
    if asked and len(own) > 1 and unit_at(own[-1], 0):
        name = " ".join(own[:-1])
    if field.description and _SAYS_NOTHING.fullmatch(name):
        name = field.description
    elif group and FORM_WORDS.issuperset(words(name)):
        name = f"{group} {name}"
    chances = chances_of(f"{name} text" if field.markdown else name, field)
    if description != name and field.description and chances.max() < _LIKELY:
        # A name that means nothing should not drown a description that is plain.
        by_description = chances_of(field.description, field)
        chances = by_description if by_description.max() > _PLAIN else chances
    if names_record:
        chances *= 1 - _TITLE_SHARE
        chances[table().concept_names.index("title")] += _TITLE_SHARE
    shapes = chances @ shape_of_concept()
    best = table().concept_names[int(chances.argmax())] if chances.max() > _LIKELY else ""
    meaning = meaning_with(words(field.name), best, words(field.name) if name != field.description else _ends(name))
    is_a = {shape for shape, chance in zip(SHAPES, shapes, strict=True) if chance > _LIKELY}
    more = {"money"} & is_a
    is_link = best in ("url", "image", "avatar") or not _LINK_WORDS.isdisjoint(words(name))
    if field.kind is Kind.STRING and is_link and is_a & {"link", "picture"}:
        more.add("link")
    if "percent" in meaning.modifiers:
        more -= {"money"}
    field = replace(field, markdown=False).taken_as(
        replace(meaning, modifiers=meaning.modifiers - {"money"} | more).sense
    )
    described = " ".join([description, *map(str, field.enum[:8])]).strip()
    parent = field.path.rpartition(".")[0].rpartition(".")[2]
    fits = _FITS[field.kind] | (Fits.MANY if field.many else 0)
    names, dimension = (name, *field.aliases[:8]), asked.dimension if asked else ""
    is_known = is_known_name(name, field)
    return Query(field, names, described, parent, chances, shapes, dimension, fits, is_known, is_markdown)


def _ends(description: str) -> tuple[str, ...]:
    """Of a sentence's words, only an opening "lower" or "highest" is sure to qualify its value."""
    return tuple(word for word in words(description)[:2] if modifiers_of((word,)) & {"min", "max"} and len(word) > 4)


def queries_of(fields: Sequence[Field], group: str = "") -> Iterator[Query]:
    """One for each slot of a record, in an order that does not depend on the schema's."""
    fields = sorted(fields, key=lambda field: field.name)
    title = None if group else _title_among(fields)
    for field in fields:
        if field.kind is Kind.OBJECT and not field.many:
            yield from queries_of(field.children, field.name)
        elif field.name.lower() == "price" and any(map(is_sale_price, fields)):
            # Beside a field for the sale price, this one is what the thing costs otherwise.
            regular = query_of(replace(field, name="regular_price"), group)
            yield replace(regular, field=replace(regular.field, name=field.name))
        elif field is title:
            yield query_of(field, group, names_record=True)
        else:
            yield query_of(field, group)


def _title_among(fields: Sequence[Field]) -> Field | None:
    """Where no field is a title, one that is called after a kind of thing, such as `dish`, holds the thing's name."""
    texts = {field: query_of(field, "") for field in fields if field.kind is Kind.STRING and not field.many}
    if any(query.field.meaning.concept in _NAMES_A_RECORD for query in texts.values()):
        return None
    unknown = (field for field, query in texts.items() if query.concepts.max() < _TITLE_SHARE and not field.enum)
    ranks = {field: names_a_thing(texts[field].names[0]) - texts[field].concepts.max() / 10 for field in unknown}
    return max((field for field, rank in ranks.items() if rank > _THING), key=ranks.__getitem__, default=None)


def is_sale_price(field: Field) -> bool:
    return words(field.name) in (("sale", "price"), ("special", "price"), ("discounted", "price"), ("offer", "price"))


def wants_of(fields: Sequence[Field], is_list: bool) -> Wants:
    fits, shapes, cues = 0, {"label"} if is_list else set(), set()
    queries = list(queries_of(fields))
    for query in queries:
        if query.field.kind is Kind.OBJECT:
            queries += queries_of(query.field.children)
            shapes.add("label")
        elif not query.field.selector:
            fits |= query.fits
            likely = {shape for shape in SHAPES if query.is_like(shape) > _POSSIBLE}
            # Of a field that the lexicon does not know, the value may be any text.
            likely |= {"measure", "prose", "time"} if query.concepts.max() < _LIKELY else set()
            shapes |= likely if query.field.kind is Kind.STRING else likely & {"money", "score"}
            if (
                query.field.kind is Kind.STRING
                and query.is_like("title", "prose") < _LIKELY
                and len(query.names[0]) < 40
            ):
                cues |= {word for word in words(query.names[0]) if len(word) > 3 and word not in FORM_WORDS}
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(cues)))})\w{{0,3}}\b", re.IGNORECASE) if cues else None
    typed = (query for query in queries if query.field.kind not in (Kind.STRING, Kind.URI, Kind.OBJECT))
    labels = {" ".join(spelled(name)) for query in typed for name in query.names}
    return Wants(fits, frozenset(shapes), pattern, tuple(sorted(label for label in labels if len(label) > 1)))
