"""More questions than there are labels: a case asked in other words, of a page with less to go by."""

import hashlib
import json
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache

from selectolax.lexbor import LexborHTMLParser

from pagefacts.learning.queries import query_of
from pagefacts.schema import Field, Kind
from pagefacts.semantics.lexicon import concepts
from pagefacts.values import Context, read_value
from training.cases import HERE
from training.gold import Gold, mark
from training.harvested import KIND_FOR_SHAPE

_COMMON_CONCEPTS = 90
"""The lexicon starts with those that any page may have, which make poor decoys."""


def altered(case, turn):
    """The case's markup, and the case with its schema and answers to match."""
    draw = random.Random(f"{case.id} {turn}")
    html = case.markup()
    fields, records = list(case.schema.fields), case.gold.records
    if turn:
        fields, records = _reworded(fields, records, draw)
        if draw.random() < 0.25:
            html = re.sub(r'class="([^"]*)"', lambda found: f'class="{_hashed(found[1])}"', html)
        if draw.random() < 0.2 and case.suite not in ("generated", "written"):
            html, records = _without(html, "script, meta"), _without_pictures(fields, records, case.schema.is_list)
        if draw.random() < 0.3 and not any(field.kind is Kind.OBJECT for field in fields):
            html, fields, records = _without_values(html, fields, records, case.schema.is_list, draw)
        elif draw.random() < 0.3 and len(fields) > 2:
            fields = draw.sample(fields, draw.randint(2, len(fields) - 1))
    if draw.random() < (0.6 if turn else 0.25) and case.suite not in ("generated", "harvested"):
        for decoy in (_decoy(draw) for _ in range(draw.randint(1, 2))):
            if all(field.name != decoy.name for field in fields):
                fields, records = [*fields, decoy], [record | {decoy.name: []} for record in records]
    return html, replace(case, schema=replace(case.schema, fields=tuple(fields)), gold=Gold(records, case.gold.count))


def _without_pictures(fields, records, is_list):
    """A page shows its picture in another size than it declares, so the right address is no longer known."""
    unknown = {field.name for field in fields if field.kind is Kind.URI and not is_list}
    return [{name: accepted for name, accepted in record.items() if name not in unknown} for record in records]


def _without_values(html, fields, records, is_list, draw):
    """A field or two cut out of the page. Their answers stay, in case some copy does."""
    plain = [each for each in fields if not each.many and each.kind not in (Kind.URI, Kind.BOOLEAN)]
    plain = [each for each in plain if query_of(each).field.meaning.concept != "title"]
    cut = draw.sample(plain, min(len(plain), 1 if is_list or len(fields) < 5 else 2)) if len(fields) > 1 else []
    tree, context = LexborHTMLParser(_without(html, "script, meta")), Context()
    wanted = {field: {mark(value) for record in records for value in record.get(field.name, ())} for field in cut}
    nodes = tree.root.css("body :not(h1)")
    shown = [(node, text) for node in nodes if 0 < len(text := node.text(deep=False).strip()) < 120]
    holders = [
        node
        for node, text in shown
        for field in cut
        if (value := read_value(text.rpartition(": ")[2], field, context)) is not None and mark(value) in wanted[field]
    ]
    if is_list:
        places = Counter(map(_place, holders))
        holders = [node for node in nodes if places[_place(node)] > 1]
    elif draw.random() < 0.8:
        holders = [node.parent if len(node.parent.text(strip=True)) < 80 else node for node in holders]
    doomed = {node.mem_id for node in holders}
    for node in [node for node in reversed(nodes) if node.mem_id in doomed]:
        node.decompose()
    fields = [replace(each, required=False) if each in cut and draw.random() < 0.7 else each for each in fields]
    return tree.html, fields, _without_pictures(fields, records, is_list)


def _place(node):
    return node.tag, node.attrs.get("class"), node.parent.tag, node.parent.attrs.get("class")


def _reworded(fields, records, draw):
    names, changed = {}, []
    is_described = draw.random() < 0.4
    for place, field in enumerate(fields):
        wordings = _wordings().get(query_of(field).field.meaning.concept)
        is_plain = field.kind is not Kind.OBJECT and not field.description and query_of(field).concepts.max() > 0.8
        if wordings and is_plain and draw.random() < 0.85:
            name = f"f{place}" if is_described else draw.choice(wordings["names"].split("; "))
            if name not in [each.name for each in (*fields, *changed)]:
                names[field.name] = name
                description = draw.choice(wordings["says"].split("; ")) if is_described or draw.random() < 0.1 else ""
                field = replace(field, name=name, path=name, description=description)
        changed.append(field)
    return changed, [{names.get(name, name): accepted for name, accepted in record.items()} for record in records]


@cache
def _wordings():
    return json.loads((HERE / "wordings.json").read_text())


def _decoy(draw):
    concept = draw.choice(list(concepts().values())[_COMMON_CONCEPTS:])
    name = "_".join(draw.choice(concept.names).split())
    kind = KIND_FOR_SHAPE.get(concept.shape, Kind.STRING)
    if draw.random() < 0.15:
        name, kind = f"{name}_date", Kind.DATE
    return Field(name, name, kind, required=draw.random() < 0.2)


def _hashed(classes):
    return " ".join("css-" + hashlib.sha256(name.encode()).hexdigest()[:6] for name in classes.split())


def _without(html, selector):
    tree = LexborHTMLParser(html)
    for node in reversed(tree.css(selector)):
        node.decompose()
    return tree.html


def emptied(page, group):
    """The page's markup once the list is cut out of it."""
    for element in sorted((each for record in group.records for each in record), key=lambda each: -each.index):
        element.node.decompose()
    return _without(page.tree.html, "script")
