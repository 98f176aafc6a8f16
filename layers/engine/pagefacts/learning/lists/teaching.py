"""Favouring the candidates that give an example's values, and cutting new ones out of longer texts."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import unquote, urlsplit

from pagefacts.learning.lists.candidates import Candidate, Judge, is_plain_text, typed_values
from pagefacts.learning.lists.guidance import folded
from pagefacts.learning.lists.options import Option, merged
from pagefacts.learning.lists.roles import Role
from pagefacts.plans.parts import THEN

_AGREES = 14.0
_NEARLY_AGREES = 10.0
_DISAGREES = -6.0
_SILENT = -1.0
_LONG_TEXT_WORDS = 15
_MOST_HOSTS = 6


def teach(judge: Judge, candidates: dict[Role, list[Candidate]], examples: Sequence[Mapping[str, Any]]) -> None:
    """Rescores the candidates in place, and marks those that give an example's value."""
    for role in candidates:
        wanted = [example[role.field.path] for example in examples if role.field.path in example]
        if not role.required:
            # A cut that fills more records than the value's own element does is cutting something else there.
            wanted = [value for value in wanted if not any(_is_whole(value, each.option) for each in candidates[role])]
        if wanted and (induced := merged(each for value in wanted[:3] for each in _induced(judge, role, value))):
            known = {tuple(candidate.values) for candidate in candidates[role]}
            candidates[role] += [each for each in judge.candidates(role, induced) if tuple(each.values) not in known]
    values = {
        each: typed_values(each.option, role.field, judge.context) if is_plain_text(role) else each.values
        for role, found in candidates.items()
        if any(role.field.path in example for example in examples)
        for each in found
    }
    lessons: dict[Role, list[dict[Candidate, float]]] = {}
    for example in examples:
        roles = [role for role in candidates if role.field.path in example]
        verdicts = [
            {role: _verdicts(candidates[role], values, example[role.field.path], record) for role in roles}
            for record in range(len(judge.sample.records))
        ]
        best = max(verdicts, key=lambda by_role: sum(max([0.0, *each.values()]) for each in by_role.values()))
        for role, verdict in best.items():
            if max([0.0, *verdict.values()]):
                lessons.setdefault(role, []).append(verdict)
    for role, taught in lessons.items():
        for candidate in candidates[role]:
            bonus = sum(verdict[candidate] for verdict in taught) / len(taught)
            candidate.score += bonus
            candidate.taught = bonus > 0
        candidates[role].sort(key=lambda candidate: -candidate.score)


def _is_whole(value: Any, option: Option) -> bool:
    return not option.part and value in option.raws


def _verdicts(
    candidates: list[Candidate], values: Mapping[Candidate, Sequence[Any]], wanted: Any, record: int
) -> dict[Candidate, float]:
    return {each: _verdict(values[each][record], wanted, each.option, record) for each in candidates}


def _verdict(value: Any, wanted: Any, option: Option, record: int) -> float:
    if value is None:
        return _SILENT
    if value == wanted:
        return _AGREES
    if isinstance(value, tuple) and isinstance(wanted, tuple):
        ours, theirs = ({folded(str(item)) for item in each} for each in (value, wanted))
        return _AGREES if ours == theirs else _NEARLY_AGREES if theirs < ours else _DISAGREES
    if not (isinstance(value, str) and isinstance(wanted, str)):
        return _DISAGREES
    if option.accessor == "image" and (element := option.elements[record]):
        # The example may name another size of the same picture.
        holder = element.parent if element.parent and element.parent.tag == "picture" else element
        return _NEARLY_AGREES if _file_name(wanted) in unquote(holder.node.html or "") else _DISAGREES
    if len(value) > 3 * len(wanted) + 20 or len(wanted) > 3 * len(value) + 20:
        return _DISAGREES
    if folded(unquote(value)) == folded(unquote(wanted)):
        return _AGREES - 1
    return _NEARLY_AGREES if _overlap(value, wanted) > 0.9 else _DISAGREES


def _file_name(address: str) -> str:
    return unquote(urlsplit(address).path).rpartition("/")[2] or address


def _overlap(text: str, wanted: str) -> float:
    ours, theirs = (Counter(re.findall(r"\w+", each.casefold())) for each in (text, wanted))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total()) if theirs.total() >= _LONG_TEXT_WORDS else 0.0


def _induced(judge: Judge, role: Role, wanted: Any) -> Iterator[Option]:
    sample = judge.sample
    if role.family == "text" and isinstance(wanted, str):
        hosts = [(text, option) for option in sample.texts if not option.part for text in option.texts]
        hosts = [(text, option) for text, option in hosts if wanted.lower() in text.lower() and len(text) > len(wanted)]
        for text, option in sorted(hosts, key=lambda host: len(host[0]))[:_MOST_HOSTS]:
            yield from (option.with_part(part) for part in _cuts(text, wanted, option.texts))
    elif role.family in ("number", "money"):
        for option in sample.numbers:
            if not option.part and any(len(re.findall(r"\d+(?:[.,]\d+)*", text)) > 1 for text in option.texts):
                yield from (option.with_part(f"number:{place}") for place in (0, 1, 2, -1))


def _cuts(text: str, wanted: str, texts: Sequence[str]) -> Iterator[str]:
    """Parts that keep `wanted` of `text`, by the marks and words on either side of it."""
    start = text.lower().find(wanted.lower())
    before, after = text[:start], text[start + len(wanted) :]
    opening_marks = [mark for mark in _marks(before[::-1], backwards=True) if _ends_at_first(before, mark)]
    openings = [f"after:{mark}" for mark in opening_marks if _recurs(mark, texts)]
    closings = [f"before:{mark}" for mark in _marks(after, backwards=False) if _recurs(mark, texts)]
    if before.strip() and len(before.split()) <= 3:
        openings.append(THEN.join(["after: "] * len(before.split())))
    if after[:1] == " " and " " not in wanted:
        closings.append("before: ")
    for opening in openings if before.strip() else [""]:
        for closing in closings if after.strip() else [""]:
            yield THEN.join(filter(None, (opening, closing)))


def _marks(side: str, backwards: bool) -> list[str]:
    """The punctuation, and the word, that stand nearest to the value."""
    found = (re.match(pattern, side) for pattern in (r"\s?[^\w\s]{1,2}", r"\s?[^\w\s]{1,2}\s", r"\W{0,3}[^\W\d]{2,20}"))
    return [each[0][::-1] if backwards else each[0] for each in found if each and ">>" not in each[0]]


def _recurs(mark: str, texts: Sequence[str]) -> bool:
    """A word that few records have is the example's own data, not part of the template."""
    return not any(map(str.isalpha, mark)) or 2 * sum(mark.lower() in text.lower() for text in texts) > len(texts)


def _ends_at_first(before: str, mark: str) -> bool:
    return before.lower().find(mark.lower()) == len(before) - len(mark)
