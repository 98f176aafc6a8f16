"""Values that the page's text names: `Weight: 2 kg`, a table's row, `Item no. 12`, `3 bedrooms`, a heading."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from pagefacts.learning.detail.candidates import Search, Spot
from pagefacts.learning.detail.finders.hinted import text_accessor
from pagefacts.learning.detail.survey import Piece
from pagefacts.learning.detail.wants import Want, is_label
from pagefacts.learning.lists.outline import HEADINGS, Element
from pagefacts.learning.lists.places import Place
from pagefacts.learning.model import Signals
from pagefacts.plans.labels import split_label, value_after
from pagefacts.plans.parts import THEN, word_after
from pagefacts.schema import Kind
from pagefacts.vocabulary import words
from pagefacts.vocabulary.synonyms import PARTIES

_LABEL_TAGS = frozenset({"dt", "th", "td", "label", "b", "strong"})
_LONGEST_LABEL = 48
_LONGEST_VALUE = 400
_MOST_PER_FIELD = 40
_MOST_LINES = 600
_LATER_LABEL = re.compile(r"((?:[^\W\d][\w'.-]{0,24} ){0,2}[^\W\d][\w'.-]{0,24}) ?:(?= )")
_VALUE_END = re.compile(r" ?[|•·;] ?| [/–—-] |[,.]? [^\W\d][\w'-]{1,24}(?: [a-z][\w'-]{1,24})? ?: ")
_COUNTED = re.compile(r"(?<![\w.,/-])\d[\d.,]{0,12}[kK]?\+?[ \n]?((?:[^\W\d]{1,24}[²]?)(?: [^\W\d]{1,24}){0,2})")
_SURE = ("own", "synonym")


class Labels:
    def __init__(self, search: Search) -> None:
        self.search = search
        self.survey = search.survey

    def spots(self, want: Want) -> Iterator[Spot]:
        for piece in self._pieces_for(want):
            label, rest = split_label(piece.text)
            if closeness := want.as_label(label) if label else "":
                yield from self._after_label(piece, label, rest, closeness, want)
            elif not piece.holder.place & Place.CONTROL:
                yield from self._within_text(piece, want)
        if want.field.kind in (Kind.NUMBER, Kind.INTEGER) and not want.field.meaning.is_money:
            yield from self._counted(want)

    def _pieces_for(self, want: Want) -> list[Piece]:
        places = sorted({place for word in want.vocabulary for place in self._by_word.get(word, ())})
        pieces = (self.survey.pieces[place] for place in places)
        by_distance = sorted(pieces, key=lambda piece: self.search.landmarks.distance(piece.start))
        fitting = (piece for piece in by_distance if self._may_name(piece.text, want))
        return [piece for piece, _ in zip(fitting, range(_MOST_PER_FIELD), strict=False)]

    def _may_name(self, text: str, want: Want) -> bool:
        label = split_label(text)[0]
        return bool(label and want.as_label(label)) or next(_markers(text, want), None) is not None

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for place, piece in enumerate(self.survey.pieces):
            text = piece.text
            if len(text) <= 2 * _LONGEST_LABEL or ":" in text[:_LONGEST_LABEL]:
                for word in words(text[: 4 * _LONGEST_LABEL if ":" in text else _LONGEST_LABEL]):
                    index[word].append(place)
        return index

    def _after_label(self, piece: Piece, label: str, rest: str, closeness: str, want: Want) -> Iterator[Spot]:
        signals = {f"label:{closeness}": 1.0} | self._label_signals(piece)
        end = piece.start + len(piece.text)
        ends_line = not (rest + self.survey.text[end : end + 2]).partition("\n")[0].strip(" :")
        is_heading = "label:heading" in signals and not rest.strip()
        if is_heading or (ends_line and (want.field.many or want.role in ("description", "body"))):
            heading = next((each for each in self.survey.wrappers(piece.holder) if each.tag in HEADINGS), piece.holder)
            accessor = "section-items" if want.field.many else "section-text"
            yield Spot(heading, f"{accessor}:{label}", signals=signals | {"section": 1.0})
            if is_heading and want.field.many and want.field.kind is not Kind.URI:
                return
        if want.field.kind is Kind.BOOLEAN and "label:colon" not in signals and closeness in _SURE:
            yield Spot(piece.holder, signals={"badge": 1.0})
        hit = value_after(piece.node, split_label(piece.node.text_content or "")[1])
        element = self.survey.outline.by_node.get(hit[0].mem_id) if hit else None
        if hit is None or element is None:
            return
        text = self.survey.text_of(element) if hit[1] is None else hit[1]
        if len(text) > _LONGEST_VALUE and not want.field.many and want.role not in ("description", "body"):
            return
        signals["label:then_label"] = float(is_label(text) or text.endswith(":"))
        at = None if hit[1] is None else piece.start + len(piece.text) - len(rest.strip())
        for accessor, part in _readings(want, element if hit[1] is None else None, text):
            yield Spot(element, accessor, part, dict(signals), at, label, hit[1])

    def _label_signals(self, piece: Piece) -> Signals:
        survey, holder = self.survey, piece.holder
        wrappers = survey.wrappers(holder) if survey.size(holder) == len(piece.text) else []
        end = piece.start + len(piece.text)
        outer = wrappers[-1].parent if wrappers else holder
        before = survey.text[max(survey.starts[outer.index] if outer else 0, piece.start - 2) : piece.start].strip()
        signals = {
            "label:colon": ":" in piece.text or "：" in piece.text or ":" in survey.text[end : end + 2],
            "label:cell": any(
                each.tag in _LABEL_TAGS or _is_called_label(survey.names[each.index]) for each in wrappers
            ),
            "label:heading": holder.place & Place.HEADING,
            "label:link": holder.place & Place.LINK,
            "label:control": holder.place & Place.CONTROL,
            "label:pair": outer is not None and len(outer.children) + outer.own == 2 and not before,
            "label:after_figure": before[-1:].isdigit()
            and not any(each.tag in ("dt", "th", "td") for each in wrappers),
        }
        signals["label:after_figure"] &= not signals["label:colon"]
        return {name: 1.0 for name, is_so in signals.items() if is_so}

    def _within_text(self, piece: Piece, want: Want) -> Iterator[Spot]:
        if self.survey.size(piece.holder) > _LONGEST_VALUE:
            return
        for marker, closeness, end in _markers(piece.text, want):
            rest = self.survey.text[piece.start + end : self.survey.ends[piece.holder.index]].replace("\n", " ").strip()
            stop = _VALUE_END.search(rest, 1)
            part = f"after:{marker}" + (f"{THEN}before:{stop[0]}" if stop else "")
            style = "label:colon" if marker.endswith(":") else "label:run_in"
            signals = {
                f"label:{closeness}": 1.0,
                style: 1.0,
                "label:link": float(bool(piece.holder.place & Place.LINK)),
            }
            if style == "label:run_in" and want.fact not in PARTIES.split():
                signals["label:run_in_figure"] = float(any(map(str.isdigit, rest[:12])) and len(rest) < _LONGEST_LABEL)
            part += f"{THEN}split:," if want.field.many else ""
            yield Spot(piece.holder, "text", part, signals, piece.start + end)

    def _counted(self, want: Want) -> Iterator[Spot]:
        found = [match for match in self._figures if not want.vocabulary.isdisjoint(words(match[1])[:1])]
        for match in found[:_MOST_PER_FIELD]:
            phrases = [" ".join(match[1].split()[:size]) for size in (3, 2, 1)]
            closeness = next((each for each in map(want.as_label, phrases) if each in (*_SURE, "stand_in")), "")
            element = self.survey.around(match.start(), match.start(1) + 1)
            if closeness and self.survey.size(element) <= _LONGEST_VALUE:
                in_one_piece = self.survey.piece_at(match.start()) == self.survey.piece_at(match.start(1))
                leads = self.survey.text_of(element).lstrip("( ")[:1].isdigit()
                signals = {f"counted:{closeness}": 1.0, "counted:apart": float(not in_one_piece and not leads)}
                yield Spot(element, "text", f"counting:{word_after(match[1], 0).rstrip('s')}", signals, match.start())

    @cached_property
    def _figures(self) -> list[re.Match[str]]:
        matches = _COUNTED.finditer(self.survey.text)
        return sorted(matches, key=lambda match: self.search.landmarks.distance(match.start()))[:_MOST_LINES]


def _markers(text: str, want: Want) -> Iterator[tuple[str, str, int]]:
    """Labels that share their text with other things: each as written, its closeness, and where it ends."""
    head = text[:_LONGEST_LABEL].lstrip("(|•·-–— ").split(" ")
    for size in range(min(3, len(head) - 1), 0, -1):
        marker = " ".join(head[:size])
        closeness = "" if any(map(str.isdigit, marker)) or ":" in marker else want.as_label(marker)
        if closeness in (*_SURE, "stand_in"):
            yield marker, closeness, text.index(marker) + len(marker)
            break
    for found in _LATER_LABEL.finditer(text, 1, _LONGEST_VALUE) if ":" in text else ():
        said = found[0].split(" ")
        for start in range(len(said)) if found.start() > 1 else ():
            marker = " ".join(said[start:])
            before = text[: found.end() - len(marker)].rstrip()
            # In `Hiring a moving company: ten tips` the word before the colon is no label.
            stands_apart = ":" in before or not before[-1:].isalpha()
            if stands_apart and (closeness := want.as_label(marker)) in _SURE:
                yield marker, closeness, found.end()
                break


def _readings(want: Want, element: Element | None, text: str) -> Iterator[tuple[str, str]]:
    field = want.field
    if field.kind is Kind.URI:
        yield "image" if want.is_picture else "link", ""
    elif element is not None and "datetime" in element.attrs and field.kind in (Kind.DATE, Kind.DATE_TIME):
        yield "attr:datetime", ""
    elif field.many:
        is_list = element is not None and "\n" in text
        yield ("items", "") if is_list else ("text", "split:" + next((mark for mark in "|•·;" if mark in text), ","))
    elif element is not None and (want.role == "author" or field.meaning.is_money):
        yield text_accessor(want, element), ""
    else:
        stop = _VALUE_END.search(text, 1) if element is None and want.role not in ("title", "description") else None
        is_cut = stop is not None and (stop[0].strip() in "|•·" or ":" in stop[0])
        yield "text", f"before:{stop[0]}" if stop and is_cut else ""


def _is_called_label(names: str) -> bool:
    return not {"label", "key", "term", "name", "title"}.isdisjoint(words(names))
