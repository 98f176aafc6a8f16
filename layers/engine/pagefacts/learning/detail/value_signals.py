"""What a value says of itself: whether it looks like a name, a code or a picture of the subject."""

import re
from collections.abc import Callable

from pagefacts.learning.detail.candidates import Candidate, Search, Value
from pagefacts.learning.detail.landmarks import TITLE_SEPARATOR, bucket, key_of, share_within
from pagefacts.learning.detail.signals import cues_in
from pagefacts.learning.detail.wants import Want, is_label, terms_of
from pagefacts.learning.lists.places import Place
from pagefacts.learning.model import Signals
from pagefacts.plans.bylines import count_names
from pagefacts.schema import Kind
from pagefacts.values import find_date, find_numbers

Facts = dict[str, bool | float]
_SAMPLE = 30
_OTHER_DAYS = frozenset({"own:published", "said:published", "own:modified", "said:modified", "body_on:article"})
_NEARBY_PIECES = 40
_DIGITS_IN = {"isbn13": (13,), "isbn10": (9, 10), "isbn": (9, 10, 13), "gtin": (8, 12, 13, 14)}
_DIGITS_IN["phone"] = tuple(range(3, 24))


def value_signals(search: Search, want: Want, candidate: Candidate) -> Signals:
    facts = _BY_ROLE.get(want.role, _fact)(search, want, candidate)
    return {name: float(value) for name, value in facts.items() if value}


def _title(search: Search, _want: Want, candidate: Candidate) -> Facts:
    marks, text, key = search.landmarks, str(candidate.value), str(candidate.key)
    pieces = TITLE_SEPARATOR.split(text)
    return {
        "is_headline": key == key_of(marks.headline_text),
        "like_headline": share_within(text, marks.headline_text),
        "in_title": share_within(text, marks.title),
        "covers_title": share_within(marks.title, text),
        "in_address": share_within(text, marks.address),
        "is_site": key in marks.site_keys,
        "ends_in_site": len(pieces) > 1 and any(site in key_of(pieces[-1]) for site in marks.site_keys),
        "has_bar": "|" in text,
        "has_separator": len(pieces) > 1,
        "cut_short": text.endswith(("...", "…")),
        f"words:{bucket(len(text.split()), (1, 2, 20))}": True,
    }


def _author(search: Search, _want: Want, candidate: Candidate) -> Facts:
    marks, text, key = search.landmarks, str(candidate.value), str(candidate.key)
    names = count_names(text[:400])
    return {
        "one_name": names == 1,
        "several_names": names > 1,
        "has_comma": "," in text and names < 2,
        "lower_case": text.islower(),
        "not_a_name": bool(re.search(r"https?:|@|[?!:]|^\W|\d{3}", text[:400])),
        "is_site": key in marks.site_keys,
        "is_placeholder": key in ("admin", "administrator", "author", "guest", "user") or is_label(text),
        "in_headline_text": key in key_of(marks.headline_text),
        "in_title": key in key_of(marks.title),
        f"words:{bucket(len(text.split()), (1, 3, 6))}": True,
    }


def _published(search: Search, _want: Want, candidate: Candidate) -> Facts:
    day = str(candidate.value)[:10]
    address = re.sub(r"[/_.]", "-", search.landmarks.address)
    spot = candidate.spot
    shown = spot.text or search.survey.text_of(spot.element) if spot and spot.accessor == "text" else ""
    found = find_date(shown[:400], search.context) if shown else None
    return {
        "day_in_address": day in address,
        "month_in_address": day[:7] in address,
        "long_ago": day < "1996",
        "relative": found is not None and found.relative,
    }


def _price(search: Search, _want: Want, candidate: Candidate) -> Facts:
    spot = candidate.spot
    return {
        "zero": candidate.value == 0,
        "has_currency": spot is not None and spot.accessor == "price",
        "shown_as_former": (spot is None or spot.accessor != "price") and candidate.value in _former_prices(search),
    }


def _former_prices(search: Search) -> list[float]:
    survey, marks = search.survey, search.landmarks
    first = survey.piece_at(marks.start)
    pieces = (piece for piece in survey.pieces[first : first + _NEARBY_PIECES] if not marks.zones(piece.holder))
    struck = (piece for piece in pieces if piece.holder.place & Place.STRUCK)
    return [number.value for piece in struck for number in find_numbers(piece.text[:40])]


def _sku(search: Search, _want: Want, candidate: Candidate) -> Facts:
    text, key = str(candidate.value), str(candidate.key)
    return {
        "no_digit": not any(map(str.isdigit, text[:60])),
        "spaced": text.count(" ") > 0,
        "wordy": text.count(" ") > 2 or len(text) > 40,
        "tiny": len(key) < 3,
        "in_address": len(key) > 3 and key in key_of(search.landmarks.address),
        "in_text": len(key) > 3 and text in search.survey.text,
        "barcode": text.isdigit() and len(text) >= 12,
    }


def _stock(search: Search, want: Want, candidate: Candidate) -> Facts:
    said = search.survey.text_of(candidate.spot.element)[:200] if candidate.spot else ""
    return {"gone": candidate.value is (want.field.meaning.concept == "sold_out"), "wordy": said.count(" ") > 4}


def _rating(_search: Search, _want: Want, candidate: Candidate) -> Facts:
    value = candidate.value if isinstance(candidate.value, int | float) else 0
    is_off_scale = value > 5 and "out_of" not in candidate.signals
    return {"zero": value <= 0, "over_five": is_off_scale, "over_ten": value > 10, "fraction": value % 1 > 0}


def _image(search: Search, _want: Want, candidate: Candidate) -> Facts:
    address = str(candidate.value).lower()[:600]
    name = address.partition("?")[0].rpartition("/")[2]
    attrs = candidate.spot.element.attrs if candidate.spot else {}
    width = re.match(r"\d{1,5}(?![\d%])", attrs.get("width") or "")
    facts: Facts = {
        "drawing": name.endswith((".svg", ".gif")),
        "file_is_furniture": not {"site", "icon", "avatar"}.isdisjoint(cues_in(f"{name} {attrs.get('alt') or ''}")),
        "file_like_headline": share_within(search.landmarks.headline_text, name),
        "alt_like_headline": share_within(search.landmarks.headline_text, attrs.get("alt") or ""),
    }
    if width:
        facts[f"width:{bucket(int(width[0]), (120, 320))}"] = True
    return facts


def _prose(_search: Search, _want: Want, candidate: Candidate) -> Facts:
    text = str(candidate.value)
    return {f"length:{bucket(len(text), (30, 3000))}": True, "cut_short": text.endswith(("...", "…"))}


def _list(_search: Search, want: Want, candidate: Candidate) -> Facts:
    items = [str(item) for item in candidate.value][:_SAMPLE] if isinstance(candidate.value, tuple) else []
    measured = sum(item[0].isnumeric() for item in items) / len(items)
    return {
        "one_item": len(items) == 1,
        "repeats": 1 - len(set(items)) / len(items),
        "tiny_items": sum(len(item) < 3 for item in items) / len(items) * (want.field.kind is Kind.STRING),
        "holds_its_label": any(want.as_label(item) in ("own", "synonym") for item in items[:2]),
        "measured": measured * (want.fact == "ingredients"),
        "long_ingredients": want.fact == "ingredients" and sum(map(len, items)) > 90 * len(items),
    }


def _fact(search: Search, want: Want, candidate: Candidate) -> Facts:
    spot = candidate.spot
    if spot is None:
        return {"implausible": _is_implausible(want, candidate.value)}
    is_text = want.field.kind is Kind.STRING
    is_unlabelled = not any(name.startswith(("label:", "counted:")) for name in candidate.signals)
    text = search.survey.text_of(spot.element)[:400] if spot.text is None else spot.text
    is_whole = not spot.part and not spot.accessor.startswith(("attr", "section"))
    is_figure = want.field.kind in (Kind.NUMBER, Kind.INTEGER)
    return {
        "long": is_whole and len(text) > (40 if is_figure else 120),
        "is_a_label": want.field.kind is Kind.STRING and (is_label(str(candidate.value)) or _is_own(want, candidate)),
        "several_figures": is_whole and is_figure and not want.field.meaning.is_money and len(find_numbers(text)) > 1,
        "implausible": _is_implausible(want, candidate.value),
        "a_prompt": is_text and _is_prompt(text),
        "holds_label": is_text and ": " in str(candidate.value),
        "heading_after_heading": {"label:heading", "place:heading"} <= candidate.signals.keys(),
        "unlabelled_run": is_text and is_unlabelled and is_whole and ("\n" in text or text.count(" ") > 6),
        "event_day": want.fact == "start" and _is_event_day(search, candidate),
        "other_unit": bool(want.unit) and is_figure and _in_other_unit(want.unit, text),
    }


def _is_event_day(search: Search, candidate: Candidate) -> bool:
    """A date with no label is a start only on a page that speaks of an event."""
    marks = search.landmarks
    opening = search.survey.text[marks.start : marks.start + 400]
    is_event = "event" in cues_in(marks.address) + cues_in(opening)
    return is_event and "a_date" in candidate.signals and _OTHER_DAYS.isdisjoint(candidate.signals)


def _is_implausible(want: Want, value: Value) -> bool:
    """A template's unfilled slot, a year that is none, or a number with too few digits or too many."""
    text = str(value)[:100]
    if want.fact in ("year", "built", "founded") and want.field.kind in (Kind.NUMBER, Kind.INTEGER):
        return not re.fullmatch(r"[12]\d{3}(?:\.0)?", text)
    if want.fact == "email":
        return "@" not in text or " " in text
    if want.fact in _DIGITS_IN:
        return sum(map(str.isdigit, text)) not in _DIGITS_IN[want.fact]
    return bool(re.search(r"\{\{|^\$\{?[a-z]", text))


def _is_prompt(text: str) -> bool:
    """`Choose a size`, `Nummer anzeigen`."""
    said = text.split()
    return text.endswith("?") or "prompt" in cues_in(" ".join((*said[:1], *said[-1:])))


def _is_own(want: Want, candidate: Candidate) -> bool:
    return str(candidate.value).endswith(":") or want.as_label(str(candidate.value)) in ("own", "synonym")


def _in_other_unit(unit: str, text: str) -> bool:
    """`weight_kg` is not answered by `500 g`, nor `cook_time_minutes` by `1 hour`."""
    found = re.search(r"\d ?([^\W\d]{1,12})", text)
    said = (terms_of(found[1]) or ("",))[0] if found else ""
    return bool(said) and not unit.startswith(said) and not said.startswith(unit)


_BY_ROLE: dict[str, Callable[[Search, Want, Candidate], Facts]] = {
    "title": _title,
    "author": _author,
    "published": _published,
    "price": _price,
    "sku": _sku,
    "stock": _stock,
    "rating": _rating,
    "image": _image,
    "description": _prose,
    "body": _prose,
    "list": _list,
    "ingredients": _list,
}
