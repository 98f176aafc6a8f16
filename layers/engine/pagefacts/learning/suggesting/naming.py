"""What a page calls a column: by a header, a label or a key, or only in its markup."""

import re

from pagefacts.learning.columns import Column, Sample
from pagefacts.learning.survey.cells import Cell
from pagefacts.learning.survey.keys import Rank
from pagefacts.learning.survey.places import OUT_OF_THE_WAY, Place
from pagefacts.learning.survey.whole import Survey
from pagefacts.semantics.meaning import concept_called
from pagefacts.semantics.splitting import spelled, words

_MOST_WORDS = 5
_LONGEST_LABEL = 45
_LONGEST_FACT = 120
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_NO_LETTER = re.compile(r"[^\w\u0900-\u0963\u0970-\u0eff\u1000-\u109f\u1780-\u17d3]+")
_REMARK = re.compile(r"(?<=\w)\s*\([^()]+ [^()]+\)")
"""One word in brackets may be a unit."""
_SIGNS = {"#": "number", "%": "percent", "№": "number"}
_NO_FACTS = (OUT_OF_THE_WAY & ~Place.HIDDEN) | Place.FOOTER | Place.MENU | Place.RELATED | Place.COMMENTS
_NO_FACTS |= Place.CONTROL | Place.HEADING | Place.HEAD
_LAYOUT = frozenset(
    """text content item inner outer wrap wrapper container box block cell col row card tile list grid field value
    label link button btn icon info meta detail data main top bottom left right small medium large long short size
    base bold light dark primary secondary muted hidden visually invisible only mobile desktop body header footer
    heading element component module section span div element font color style line slider js""".split()
)
_SAY_NOTHING = frozenset({"label", "value", "navigation", "related", "url", "image", "size", "color", "style", "body"})


def name_of(label: str) -> str:
    """In snake case, in the label's own letters."""
    label = _SIGNS.get(label.strip()) or _REMARK.sub("", label)
    return "_".join(_NO_LETTER.sub(" ", _HUMP.sub(" ", label).lower()).replace("_", " ").split()[:_MOST_WORDS])


def header_over(sample: Sample, column: Column) -> str:
    if sample.group.kind == "page" or column.path:
        return ""
    around = sample.survey.surveyor.around(column.cell)[0]
    return around.label if sample.group.kind == "column" and around.header else around.header


def label_before(sample: Sample, column: Column, is_prose: bool) -> str:
    """One that is plainly a label, and the same in every record."""
    if column.path or column.is_above or (len(column.cells) < 2 and sample.group.kind != "page"):
        return ""
    survey, cell = sample.survey, column.cell
    is_one_line = survey.outline.text.find("\n", cell.start, cell.stop) < 0
    if cell.stop - cell.start > _LONGEST_FACT or cell.part == "after::" or not is_one_line:
        return ""
    if sample.group.kind == "page" and (cell.element.place & _NO_FACTS or survey.totals.in_teaser[cell.element.index]):
        return ""
    if survey.surveyor.around(cell)[0].header:
        return ""
    labels = {_paired_with(survey, each) or ("" if is_prose else _before_colon(survey, each)) for each in column.cells}
    label = labels.pop()
    is_wording = label[:1].isalpha() and len(label.split()) <= _MOST_WORDS and not re.search(r"\d\d|[?!]", label)
    return label if is_wording and not labels and len(label) <= _LONGEST_LABEL else ""


def name_in_markup(sample: Sample, column: Column, *, must_be_known: bool) -> str:
    """A payload's key, or the words of a class that say what it holds and not how it looks."""
    if column.path:
        is_plain = column.path.count(".") < 2 and not re.search("@|__", column.path) and not must_be_known
        return name_of(column.cell.key) if is_plain else ""
    if column.cell.form != "text" or column.cell.element.place & (Place.CONTROL | Place.SCREEN_READER | Place.HIDDEN):
        return ""
    of_record = {word for rank, key in sample.records[0][0].keys if rank <= Rank.CLASS for word in spelled(key)}
    for element in sample.survey.outline.wrappers(column.cell.element)[:3]:
        for rank, key in element.keys:
            own = spelled(re.split(r"__|=", key.partition("--")[0])[-1]) if rank <= Rank.CLASS else []
            own = [word for word in own if word not in of_record]
            if name := _known_among(own) if must_be_known else _telling(own):
                return name
    return ""


def _paired_with(survey: Survey, cell: Cell) -> str:
    """The term of a definition, or the first half of one of several rows that have two."""
    outline = survey.outline
    value = outline.wrappers(cell.element)[-1]
    holder = outline.parent(value)
    if cell.form != "text" or holder.own or (value.tag != "dd" and len(holder.children) > 4):
        return ""
    shown = [each for each in holder.children if each.start < each.stop]
    if value not in shown[1:]:
        return ""
    label = shown[shown.index(value) - 1]
    if label.tag != "dt":
        row, count = outline.wrappers(holder)[-1], survey.totals.count
        is_row = len(shown) == 2 and sum(each.lineage == row.lineage for each in outline.parent(row).children) > 2
        if not is_row or count("link_text")[label.index] or count("controls")[holder.index]:
            return ""
    return outline.text_of(label) if survey.totals.count("lines")[label.index] == 1 else ""


def _before_colon(survey: Survey, cell: Cell) -> str:
    """Where the label starts its line, and the value ends its own."""
    text = survey.outline.text
    before = text[max(0, cell.start - 2 * _LONGEST_LABEL) : cell.start].rstrip()
    if before[-1:] not in (":", "：") or text[cell.stop : cell.stop + 2].strip(" .")[:1] not in ("\n", "", "|", "·"):
        return ""
    label = re.split(r"[\n|·]", before[:-1])[-1].strip()
    is_in_title = cell.form == "labelled" and cell.element.place & (Place.LINK | Place.HEADING)
    return "" if is_in_title or ":" in label else label


def _known_among(own: list[str]) -> str:
    """The longest ending that names something in the lexicon."""
    for start in range(len(own)):
        concept = concept_called(words(" ".join(own[start:])), "string")
        if concept and concept not in _SAY_NOTHING and not _LAYOUT.issuperset(own[start:]):
            return "_".join(own[start:])
    return ""


def _telling(own: list[str]) -> str:
    kept = [word for word in own if word not in _LAYOUT and words(word)[0] not in _LAYOUT]
    return "_".join(kept) if 0 < len(kept) <= 2 and all(word.isalpha() and len(word) > 3 for word in kept) else ""
