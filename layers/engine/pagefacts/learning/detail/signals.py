"""The signals of any spot in the body: where it stands, what its markup calls it, and what is written before it."""

from functools import lru_cache

from pagefacts.learning.detail import cues
from pagefacts.learning.detail.candidates import Search, Spot
from pagefacts.learning.detail.landmarks import bucket
from pagefacts.learning.detail.wants import Want, is_label, word_set
from pagefacts.learning.lists.outline import HEADINGS, Element
from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.totals import Count
from pagefacts.learning.model import Signals
from pagefacts.vocabulary import words

_PLACES = {
    "hidden": Place.HIDDEN,
    "link": Place.LINK,
    "control": Place.CONTROL,
    "struck": Place.STRUCK,
    "slider": Place.SLIDER,
    "heading": Place.HEADING,
    "quote": Place.QUOTE,
    "main": Place.MAIN,
}
_STRENGTH = ("", "stand_in", "mention", "synonym", "own")
_NEAR_ANCESTORS = 3
_LONGEST_LEAD = 40
_BUY_BOX = 200


def spot_signals(search: Search, want: Want, spot: Spot) -> Signals:
    signals = {"from:body": 1.0, f"reads:{spot.accessor.partition(':')[0]}": 1.0}
    signals |= _position(search, spot) | _markup(search, want, spot.element) | _wording(search, want, spot)
    return signals | {name: value for name, value in spot.signals.items() if value}


def _position(search: Search, spot: Spot) -> Signals:
    survey, marks, element = search.survey, search.landmarks, spot.element
    at = survey.starts[element.index] if spot.at is None else spot.at
    if marks.headline.parent is None:
        side = "no_headline"
    elif marks.headline.holds(element):
        side = "in_headline"
    elif at >= marks.end:
        side = f"after:{bucket(at - marks.end, (40, 150, 500, 2000, 6000))}"
    else:
        side = f"before:{bucket(marks.start - at, (60, 250, 1000))}"
    names = [side, f"kin:{bucket(marks.kinship(element)[1], (300, 1500, 6000))}"]
    names += [f"zone:{zone}" for zone in sorted(marks.zones(element))]
    names += [f"place:{name}" for name, bit in _PLACES.items() if element.place & bit & ~_excused(search, bit)]
    names += ["leaf"] if element.pieces == 1 else []
    names += ["several_lines"] if spot.text is None and "\n" in survey.text_of(element)[:400] else []
    return dict.fromkeys(names, 1.0)


def _excused(search: Search, bit: int) -> int:
    """Where the headline is hidden too, a script shows the whole page."""
    return search.landmarks.headline.place & bit & (Place.HIDDEN | Place.SLIDER)


def _markup(search: Search, want: Want, element: Element) -> Signals:
    survey = search.survey
    own = survey.wrappers(element)
    near: list[Element] = []
    while (parent := (near or own)[-1].parent) is not None and len(near) < _NEAR_ANCESTORS:
        near.append(parent)
    signals = {}
    for scope, elements in (("own", own), ("near", [each for each in near if survey.size(each) < 1500])):
        names = [survey.names[each.index] for each in elements]
        if hint := max(map(want.as_hint, names), key=_STRENGTH.index, default=""):
            signals[f"{scope}:{'named' if hint in ('own', 'synonym') else hint}"] = 1.0
        signals |= {f"{scope}:{cue}": 1.0 for each in names for cue in cues_in(each)}
    tags = {each.tag for each in own}
    signals |= {f"tag:{tag}": 1.0 for tag in ("h1", "time", "meta", "input", "p") if tag in tags}
    signals["tag:subheading"] = float(not tags.isdisjoint(HEADINGS - {"h1"}))
    signals["own:itemprop"] = float(
        any(want.as_hint(each.attrs.get("itemprop") or "") in _STRENGTH[-2:] for each in own)
    )
    signals["near:picture"] = float(any(each.count(Count.IMAGES) and survey.size(each) < 200 for each in near))
    if want.role != "price":
        signals["near:money"] = float(any(each.count(Count.MONEY) and survey.size(each) < 600 for each in near))
    signals["near:date"] = float(any(each.count(Count.DATES) and survey.size(each) < 200 for each in near))
    return {name: value for name, value in signals.items() if value}


def _wording(search: Search, want: Want, spot: Spot) -> Signals:
    survey = search.survey
    at = survey.starts[spot.element.index] if spot.at is None else spot.at
    earlier, _, lead = survey.text[max(0, at - _LONGEST_LEAD) : at].rpartition("\n")
    if not lead.strip():
        lead = earlier.rpartition("\n")[2] if "\n" in earlier or at < _LONGEST_LEAD else ""
    lead = _last_phrase(lead)
    signals = {f"said:{cue}": 1.0 for cue in cues_in(lead)}
    closeness = want.as_label(lead) if lead else ""
    if closeness in ("own", "synonym"):
        signals["said:named"] = 1.0
    elif lead and not closeness and is_label(lead):
        signals["said:other_fact"] = 1.0
    rest = survey.text[at : at + _LONGEST_LEAD].partition("\n")[0]
    signals["before_buying"] = float("buy" in cues_in(survey.text[at : at + _BUY_BOX])) if want.role == "price" else 0.0
    return signals | {f"then:{cue}": 1.0 for cue in cues_in(rest) if cue in ("rate", "period", "modified")}


def _last_phrase(text: str) -> str:
    """What follows the last figure or separator: in `3 May | Updated`, only `Updated` is about what comes next."""
    text = text.rstrip(" :|•·-–")
    cut = max((place for place, letter in enumerate(text) if letter.isdigit() or letter in "|•·"), default=-1)
    return text[cut + 1 :].strip()


@lru_cache(maxsize=16_384)
def cues_in(text: str) -> tuple[str, ...]:
    said = words(text)
    return tuple(cue for cue, listed in cues.CUES.items() if not word_set(listed).isdisjoint(said)) if said else ()
