"""What examples and pinned selectors say about where the records are."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import unquote

from pagefacts.learning.lists.groups import Group, Record
from pagefacts.learning.lists.outline import Outline
from pagefacts.learning.task import Example, Task
from pagefacts.plans.css import select, unanchored
from pagefacts.schema import Field, Kind, split_pin
from pagefacts.values import read_value

_MOST_EXAMPLES = 8
_OPENING = 30
_WEIGHT = 4.0
_FIRST_RECORDS = 24
_SEARCHED = 3000


class Guide:
    def __init__(self, task: Task, slots: Sequence[Field], outline: Outline) -> None:
        by_path = {slot.path: slot for slot in slots if slot.kind is not Kind.OBJECT}
        typed = [_typed(example, by_path, task) for example in task.examples]
        self.examples = _most_telling([example for example in typed if example])
        """Typed values by path."""
        texts = _own_texts(outline) if self.examples else []
        self._sightings = [list(_sightings(example, by_path, outline, texts)) for example in self.examples]
        self._pins = [_pinned(slot, outline) for slot in slots if slot.selector and split_pin(slot.selector)[0]]
        self.has_say = any(self._sightings) or bool(self._pins)

    def bonus(self, group: Group) -> float:
        """How much likelier the group is for holding each example, and one match of each pin, in a record."""
        if not self.has_say:
            return 0.0
        records = group.records[:_SEARCHED]
        held = [max(_held(record, seen) for record in records) / len(seen) for seen in self._sightings if seen]
        if self._pins:
            sampled = [records[place] for place in group.sample(12) if place < len(records)]
            counts = [_within(record, indexes) for indexes in self._pins for record in sampled]
            reached = sum(_within(record, indexes) for indexes in self._pins for record in records)
            held += [2 * sum(1 / count for count in counts if count) / len(counts) - 1]
            held += [reached / (sum(map(len, self._pins)) or 1)]
        return _WEIGHT * (sum(held) if self._pins else sum(held) / (len(held) or 1))

    def places(self, group: Group) -> set[int]:
        """The records that the examples may be of."""
        found: set[int] = set()
        for seen in self._sightings:
            counts = [_held(record, seen) for record in group.records[:_SEARCHED]]
            most = max(counts)
            best = [place for place, count in enumerate(counts) if count == most]
            found.update(best[:2] if most else [] if seen else best[:_FIRST_RECORDS])
        return found


def folded(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold())) or text


def _typed(example: Example, fields: dict[str, Field], task: Task) -> dict[str, Any]:
    typed: dict[str, Any] = {}
    for path, value in example.values.items():
        if field := fields.get(path):
            items = [read_value(item, field, task.context) for item in (value if isinstance(value, list) else [value])]
            if items := [item for item in items if item is not None]:
                typed[path] = tuple(items) if field.many else items[0]
    return typed


def _most_telling(examples: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The first few, and any that show a field which those do not."""
    kept = examples[: _MOST_EXAMPLES // 2]
    for example in examples[len(kept) :]:
        if len(kept) < _MOST_EXAMPLES and any(all(path not in known for known in kept) for path in example):
            kept.append(example)
    return kept


def _sightings(
    example: dict[str, Any], fields: dict[str, Field], outline: Outline, texts: list[tuple[int, str]]
) -> Iterator[list[int]]:
    """For each text or address of the example that is on the page, the indexes of the elements that show it."""
    for path, value in example.items():
        first = value[0] if isinstance(value, tuple) else value
        if fields[path].kind is Kind.URI:
            tail = unquote(first).rstrip("/").rpartition("/")[2][-_OPENING:]
            links = (each for each in outline.elements if each.tag == "a")
            found = [each.index for each in links if unquote(each.attrs.get("href") or "").rstrip("/").endswith(tail)]
        elif fields[path].kind is Kind.STRING:
            opening = folded(first)[:_OPENING]
            found = [index for index, text in texts if opening in text]
        else:
            continue
        if found:
            yield found


def _own_texts(outline: Outline) -> list[tuple[int, str]]:
    elements = outline.elements
    return [(each.index, folded(each.node.text(deep=each.end - each.index < 6)[:600])) for each in elements if each.own]


def _pinned(slot: Field, outline: Outline) -> list[int]:
    selector, _ = unanchored(split_pin(slot.selector or "")[0])
    found = (outline.by_node.get(node.mem_id) for node in select(outline.body.node, selector))
    return [element.index for element in found if element]


def _within(record: Record, indexes: list[int]) -> int:
    return bisect_left(indexes, record[-1].end) - bisect_left(indexes, record[0].index)


def _held(record: Record, sightings: list[list[int]]) -> int:
    return sum([_within(record, indexes) > 0 for indexes in sightings])
