"""Records whose markup sets them apart from the rest of their list: a featured story, a thread's opening post."""

from collections.abc import Iterator
from dataclasses import replace

from pagefacts.learning.lists.group_signals import needs_of
from pagefacts.learning.lists.groups import Group
from pagefacts.learning.lists.outline import Element, Outline
from pagefacts.learning.lists.places import OUT_OF_THE_WAY
from pagefacts.learning.lists.record_selector import addressed
from pagefacts.learning.lists.roles import Role
from pagefacts.learning.lists.totals import Count
from pagefacts.learning.selectors import Rank, link_selector
from pagefacts.plans.model import RecordLocator

_REACH = 400
_MOST_CLIMBS = 6


def with_featured(
    locator: RecordLocator, group: Group, roles: tuple[Role, ...], outline: Outline
) -> tuple[RecordLocator, Group] | None:
    """The group with the element just above it, if that has what its records have."""
    first = group.records[0][0]
    if group.span > 1 or len(group.records) < 3 or first.tag == "tr" or first.place & OUT_OF_THE_WAY:
        return None
    needs, marks = needs_of(roles), _marks_of(first, outline) & _marks_of(group.records[-1][0], outline)
    for element in _above(first):
        has_needs = all(element.count(need) for need in needs) and element.count(Count.HEADINGS) <= 1 + first.count(
            Count.HEADINGS
        )
        if (
            has_needs
            and not element.place & OUT_OF_THE_WAY
            and 2 * len(marks & _marks_of(element, outline)) >= len(marks) > 0
        ):
            own, found = addressed(Group([(element,)]), outline)
            if found.starts == [element] and element.count(Count.LINKS) <= 2 * first.count(Count.LINKS) + 2:
                return replace(locator, target=f"{own.target}, {locator.target}"), Group([(element,), *group.records])
    return None


def _above(first: Element) -> Iterator[Element]:
    """The nearest earlier siblings of the record and of its ancestors."""
    element = first
    for _ in range(_MOST_CLIMBS):
        if element.parent is None:
            return
        earlier = [each for each in element.parent.children if each.end <= element.index and each.length]
        yield from (each for each in earlier[:-3:-1] if first.index - each.index < _REACH)
        element = element.parent


def _marks_of(record: Element, outline: Outline) -> set[str]:
    """The names of what it holds, and the kinds of its links."""
    inside = outline.elements[record.index + 1 : min(record.end, record.index + _REACH)]
    names = {each.keys[0][1] for each in inside if each.keys[0][0] <= Rank.CLASS and each.length}
    return names | {
        kind for each in inside if each.tag == "a" and (kind := link_selector(each.attrs.get("href") or ""))
    }
