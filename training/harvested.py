"""Questions that real pages answer themselves: each labelled or declared fact, and each column under a header."""

import random
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from pagefacts.learning.survey.outline import Outline
from pagefacts.learning.survey.places import Place
from pagefacts.page import Page, text_of
from pagefacts.page.currency import context_for
from pagefacts.payloads.entities import subjects_of
from pagefacts.payloads.walk import items_of
from pagefacts.plans.locating.tables import grid_of
from pagefacts.schema import Field, Kind
from pagefacts.semantics.lexicon import concepts
from pagefacts.semantics.meaning import concept_called
from pagefacts.semantics.splitting import words
from pagefacts.values import read_value
from training.gold import mark

_LABEL = re.compile(r"(?!(?:The|My|So|An?|How|What|Why) )[^\W\d_]{2,}\.?(?:[ /-][^\W\d_]+\.?){0,3}")
_AMOUNT = re.compile(r"[$€£]?\d[\d.,]*(?: ?[^\d\s]{1,6})?")
_NAMES_LABEL = re.compile(r"label|name|key|term", re.IGNORECASE)
_ASIDE = (
    Place.MENU | Place.CONTROL | Place.HIDDEN | Place.COMMENTS | Place.RELATED | Place.HEADING | Place.HEAD | Place.LINK
)
_COMMON = frozenset(list(concepts())[:60])
"""Any page may have these under no label, so it is never known that one lacks them."""
_SHOWN_OTHERWISE = frozenset("title author date modified price url image category tags language".split())
"""A page often has a better value for these than it declares."""
KIND_FOR_SHAPE = {
    **dict.fromkeys(("money", "measure", "score", "percent"), Kind.NUMBER),
    **dict.fromkeys(("count", "year"), Kind.INTEGER),
    **dict.fromkeys(("link", "picture"), Kind.URI),
    "date": Kind.DATE,
    "flag": Kind.BOOLEAN,
}


class Fact(NamedTuple):
    label: str
    kind: str
    accepted: list
    """For a table's column, one such list for each row."""


def harvest(html, url, draw):
    """A page's facts, its tables' columns with their count of rows, and its words."""
    page = Page(html, url)
    outline, context = Outline(page), context_for(page)
    pairs = list(dict.fromkeys(_pairs(outline)))
    times = Counter(words(label) for label, _ in pairs)
    facts = []
    for label, text in pairs:
        if times[words(label)] == 1 and (typed := _typed(label, [text], context, draw)):
            facts.append(Fact(label, typed[0], typed[1][0]))
    labelled = {_concept(fact.label) for fact in facts}
    facts += [fact for fact in _declared(page, context) if _concept(fact.label) not in labelled]
    said = {word for line in outline.text.split("\n") for word in words(line)}
    return facts, list(_tables(page, context, draw)), said


def questions(harvests):
    """`harvests` are by page. Other pages' labels are asked for too, where a page has none of their words."""
    everywhere = [
        fact for facts, _, _ in harvests.values() for fact in facts if fact.label.isascii() and fact.kind != "uri"
    ]
    for page, (facts, tables, said) in harvests.items():
        draw = random.Random(page)
        foreign = [
            Fact(each.label, each.kind, [])
            for each in draw.sample(everywhere, 30)
            if "the" in said and said.isdisjoint(words(each.label)) and _concept(each.label) not in _COMMON
        ]
        if len(facts) > 2:
            asked = _asked([*draw.sample(facts, min(len(facts), 8)), *foreign[: draw.randint(0, 2)]], facts, draw)
            yield {
                "page": page,
                "schema": _schema(asked, draw),
                "gold": [{name: fact.accepted for name, _, fact in asked}],
            }
        for columns, count in tables[:2]:
            lacking = [
                each._replace(accepted=[[]] * len(columns[0].accepted)) for each in foreign[2 : draw.randint(1, 3)]
            ]
            asked = _asked([*draw.sample(columns, draw.randint(3, min(len(columns), 6))), *lacking], columns, draw)
            gold = [{name: fact.accepted[row] for name, _, fact in asked} for row in range(len(columns[0].accepted))]
            yield {
                "page": page,
                "schema": {"type": "array", "items": _schema(asked, draw)},
                "gold": gold,
                "count": count,
            }


def _declared(page, context):
    """What the page's subject says of itself under the standard's own key for a concept."""
    subjects = subjects_of(page)
    for key, value in subjects[0].node.items() if subjects and subjects[0].payload.kind == "json-ld" else ():
        name = next((name for name, concept in concepts().items() if key in concept.keys[:2]), None)
        if name and name not in _SHOWN_OTHERWISE and (concept := concepts()[name]).shape not in ("prose", "flag"):
            named = (each.get("name") if isinstance(each, dict) else each for each in items_of(value))
            texts = [str(each) for each in named if isinstance(each, str | int | float) and each != ""]
            field = Field(name, name, KIND_FOR_SHAPE.get(concept.shape, Kind.STRING))
            values = [each for text in texts if (each := read_value(text, field, context)) is not None]
            if len(values) > 1 and field.kind is Kind.STRING:
                yield Fact(concept.names[0], "string[]", [mark(values)])
            elif values and concept.shape not in ("list", "duration"):
                yield Fact(concept.names[0], field.kind.value, [mark(values[0])])


def _pairs(outline):
    text = outline.text
    for holder in outline.elements[1:]:
        if holder.place & _ASIDE or holder.start == holder.stop:
            continue
        parts = [each for each in holder.children if each.start < each.stop]
        for term, meaning in pairwise(parts):
            if (term.tag, meaning.tag) == ("dt", "dd"):
                yield from _pair(text[term.start : term.stop], text[meaning.start : meaning.stop])
        is_short = holder.stop < holder.start + 300
        if is_short and parts and parts[0].tag != "a" and parts[0].start == holder.start < parts[0].stop < holder.stop:
            label, rest = text[holder.start : parts[0].stop], text[parts[0].stop : holder.stop]
            is_row = len(parts) == 2 and not holder.own and len(outline.parent(holder).children) > 2
            first, last = (each.attrs.get("class") or "" for each in (parts[0], parts[-1]))
            is_named = _NAMES_LABEL.search(first) and "val" in last
            if ":" in label[-1:] + rest[:2] or (is_row and (is_named or (holder.tag == "tr" and parts[1].tag == "td"))):
                yield from _pair(label, rest)
        elif not parts:
            for line in text[holder.start : holder.stop].split("\n"):
                yield from _pair(*line.partition(": ")[::2])


def _pair(label, text):
    label, text = label.strip(" :："), text.strip(" :：\n")
    is_sentence = text.count(" ") > 9 or (text.endswith(".") and text.count(" ") > 3)
    is_value = any(map(str.isalnum, text)) and not is_sentence and ": " not in text and "\n" not in text
    if _LABEL.fullmatch(label) and len(label) < 30 and is_value:
        yield label, text


def _tables(page, context, draw):
    grids = [grid_of(page, row) for table in page.root.css("table") if (row := table.css_first("tr"))]
    times = Counter(header for grid in grids for header in set(grid.headers.values()))
    for grid in grids:
        rows = [grid.cells(row) for row in grid.rows() if row.mem_id not in grid.header_rows]
        rows = [[text_of(cell) if cell else "" for cell in row] for row in rows if len(set(row)) == len(grid.headers)]
        columns = []
        for place, header in grid.headers.items():
            is_clear = len(rows) > 2 and _LABEL.fullmatch(header) and times[header] == 1 and place < min(map(len, rows))
            if is_clear and (typed := _typed(header, [row[place] for row in rows[:12]], context, draw)):
                columns.append(Fact(header, *typed))
        if len({words(each.label) for each in columns}) == len(columns) > 2:
            yield columns, len(rows)


def _typed(label, texts, context, draw):
    """The type that a user would ask for, and what each text is as that."""
    shown = [text for text in texts if any(map(str.isalnum, text))]
    if not shown or max(map(len, shown)) > 200:
        return None
    concept, kind = concepts().get(_concept(label)), Kind.STRING
    if all(text.lower() in ("yes", "no") for text in shown):
        kind = Kind.BOOLEAN
    elif all(map(_AMOUNT.fullmatch, shown)):
        is_code = max(map(len, shown)) > 9 or (concept and concept.shape in ("code", "phone"))
        kind = Kind.STRING if is_code or draw.random() < 0.3 else Kind.NUMBER
    elif all(len(text) < 32 and read_value(text, Field("_", "_", Kind.DATE), context) for text in shown):
        kind = Kind.STRING if draw.random() < 0.3 else Kind.DATE
    elif len(texts) == 1 and len(items := shown[0].split(", ")) > 2 and draw.random() < 0.5:
        return "string[]", [[mark(items)]]
    field = Field(label, label, kind)
    values = [read_value(text, field, context) if text in shown else None for text in texts]
    return (kind.value, [[] if each is None else [mark(each)] for each in values]) if any(values) else None


def _concept(label):
    return concept_called(words(label), "string")


def _asked(facts, rivals, draw):
    """Each with a name and a description: the page's own word, or another that the lexicon has for it."""
    times, asked = Counter(_concept(each.label) for each in rivals), {}
    is_described = draw.random() < 0.2
    for number, fact in enumerate(facts):
        name, description, chance = fact.label, f"The {fact.label.lower()}" * is_described, draw.random()
        if (concept := concepts().get(_concept(name))) and times[_concept(name)] < 2:
            if chance < 0.06 and concept.other:
                name = draw.choice(concept.other[:12])
            elif chance < 0.45 or words(name) not in map(words, concept.names):
                name = draw.choice(concept.names[:6])
            description = draw.choice(concept.says or [name]) * is_described
        elif chance < 0.15:
            name = draw.choice(["{} text", "{} info", "item {}", "listed {}", "{} value"]).format(name)
        name = f"f{number}" if is_described and chance > 0.7 else "_".join(re.findall(r"\w+", name.lower()))
        asked.setdefault(name, (name, description, fact))
    return list(asked.values())


def _schema(asked, draw):
    kinds = {"date": {"type": "string", "format": "date"}, "string[]": {"type": "array", "items": {"type": "string"}}}
    kinds["uri"] = {"type": "string", "format": "uri"}
    properties = {
        name: kinds.get(fact.kind, {"type": fact.kind}) | ({"description": description} if description else {})
        for name, description, fact in asked
    }
    required = [name for name, _, fact in asked if draw.random() < (0.5 if any(fact.accepted) else 0.25)]
    return {"type": "object", "properties": properties, "required": required}
