"""A selector for a group, checked against the page."""

from collections import Counter
from collections.abc import Iterator

from pagefacts.learning.addressing.steps import before, named_keys, parents, position, saying, shared_keys, step
from pagefacts.learning.pins import scope_of
from pagefacts.learning.scopes import Group
from pagefacts.learning.survey.keys import Rank, link_selector
from pagefacts.learning.survey.outline import Element, Outline
from pagefacts.learning.survey.places import Place
from pagefacts.learning.survey.whole import Survey
from pagefacts.plans.locating.css import identifier
from pagefacts.plans.locating.tables import without_header_rows
from pagefacts.plans.model import RecordLocator

_SAMPLE = 12
_MOST_ANCESTORS = 8
_MOST_REFINEMENTS = 3
_DESCENDANTS_SEEN = 40


def record_locator(survey: Survey, group: Group, holder: Group) -> tuple[RecordLocator, list[Element]]:
    """The locator, and the elements that it takes for records though the group lacks them."""
    if group.target or group.kind == "page":
        return RecordLocator(group.kind, group.target), []
    if group.has_featured:
        parts = (Group("css", group.records[:1]), Group("css", group.records[1:]))
        (first, strays), (rest, extras) = (record_locator(survey, part, holder) for part in parts)
        return (rest if strays else RecordLocator("css", f"{first.target}, {rest.target}")), extras
    members, scope = [record[0] for record in group.records], scope_of(survey, holder)
    wanted = {member.index for member in members}

    def tried(selector: str) -> tuple[int, str, list[Element]]:
        """How many elements it gets wrong, itself, and the extra ones among those."""
        nodes = without_header_rows(survey.page, [node for own in scope.matches(selector) for node in own])
        found = [each for node in nodes if (each := survey.by_node.get(node.mem_id)) and each.start < each.stop]
        extras = [each for each in found if each.index not in wanted]
        return 2 * len(extras) + len(wanted) - len(found), selector, extras

    def best_of(selectors: Iterator[str], best: tuple[int, str, list[Element]]) -> tuple[int, str, list[Element]]:
        while best[0] and (selector := next(selectors, None)):
            best = min(best, tried(selector), key=lambda trial: trial[0])
        return best

    best = best_of(_by_markup(survey.outline, members, group), (len(wanted) + len(survey.by_node), "*", []))
    best = best_of(_by_words(survey, members, best[1]), best)
    for _ in range(_MOST_REFINEMENTS):
        best = best_of((best[1] + more for more in _refinements(members, best[2], survey.outline)), best)
    _, selector, extras = best_of(_by_position(survey.outline, members), best)
    return RecordLocator(group.kind, selector, group.span), extras


def _by_markup(outline: Outline, members: list[Element], group: Group) -> Iterator[str]:
    """The members' own selectors, alone and then under their ancestors', most durable first."""
    shared = shared_keys(members)
    named = [key for rank, key in shared if rank < Rank.TAG][:3]
    subject = named[0] if named else step(members)
    if group.kind == "column":
        named, subject = [], "* + *"
    elif group.kind == "run" and members[0].tag in ("td", "th") and not named:
        subject = f"{members[0].tag}:nth-child({group.span}n+1)"
    yield from named
    if not named and subject.count(".") > 1:
        yield subject
    ancestors = list(_named_ancestors(outline, members))
    chain, level = subject, members
    for _ in range(_MOST_ANCESTORS):
        level = parents(outline, level)
        if step(level) == "*" or not level[0].index:
            break
        keys = named_keys(level)
        yield from (f"{key} > {chain}" for key in keys[:2])
        if named:
            yield from (f"{ancestor} {subject}" for ancestor in ancestors[:3])
            named = []
        chain = f"{position(outline, level) if group.kind == 'column' and chain == subject else step(level)} > {chain}"
        yield chain
    yield from (f"{ancestor} {subject}" for ancestor in ancestors)
    yield subject


def _by_words(survey: Survey, members: list[Element], selector: str) -> Iterator[str]:
    """Among lists of one markup, a heading or a table's header tells the one."""
    outline, subject, holder = survey.outline, selector.rpartition(" > ")[2], members[0]
    heading = survey.totals.heading_before(holder.start)
    if heading and heading.above == holder.above:
        later = (each for each in outline.parent(holder).children if each.index > members[-1].index)
        following = next((each for each in later if each.tag == heading.tag), None)
        ends = [f":not({said} ~ *)" for said in saying(outline, following)] if following else [""]
        yield from (f"{said} ~ {subject}{end}" for said in saying(outline, heading) for end in ends)
    while holder.index:
        holder = outline.parent(holder)
        if holder.tag == "table":
            for header in [
                each for each in outline.elements[holder.index : members[0].index] if each.tag in ("th", "td")
            ][:3]:
                yield from (f"table:has({said}) {subject}" for said in saying(outline, header))
        if heading and holder.index < heading.index:
            yield from (f"{step([holder])}:has({said}) {subject}" for said in saying(outline, heading))
            return
        if heading and before(outline, holder) is heading:
            yield from (f"{said} + {step([holder])} {subject}" for said in saying(outline, heading))


def _by_position(outline: Outline, members: list[Element]) -> Iterator[str]:
    siblings = outline.parent(members[0]).children
    chains, level = [step(members), f"{step(members)}:nth-child(n+{siblings.index(members[0]) + 1})"], members
    for _ in range(2 * _MOST_ANCESTORS):
        level = parents(outline, level)
        if not level[0].index:
            return
        chains = [f"{position(outline, level)} > {chain}" for chain in chains]
        yield from chains


def _named_ancestors(outline: Outline, members: list[Element]) -> Iterator[str]:
    ancestor, given = outline.parent(members[0]), 0
    while ancestor.above and given < _MOST_ANCESTORS:
        if members[-1].index < ancestor.end:
            names = [key for rank, key in ancestor.keys if rank < Rank.TAG or key == "main"][:2]
            yield from names
            given += len(names)
        ancestor = outline.parent(ancestor)


def _refinements(members: list[Element], extras: list[Element], outline: Outline) -> Iterator[str]:
    """The `:has()` or `:not()` that rules out the most extras and no member."""
    of_members, of_extras = (
        [_traits(each, outline) for each in some[:: max(1, len(some) // _SAMPLE)]] for some in (members, extras)
    )
    in_any_member = {trait for traits in of_members for trait in traits}
    gains: Counter[str] = Counter()
    for trait in of_members[0]:
        if all(trait in traits for traits in of_members):
            required = trait if trait[0] in ".[:#" and not trait.endswith(" *") else f":is({trait})"
            gains[required] = sum(trait not in traits for traits in of_extras)
    for traits in of_extras:
        gains.update(f":not({trait})" for trait in traits if trait not in in_any_member and trait[:4] != ":has")
    yield from (refinement for refinement, gain in gains.most_common(2) if gain)


def _traits(element: Element, outline: Outline) -> dict[str, None]:
    """What selectors can say of an element: its own keys, its ancestors' and its descendants'. Ordered."""
    traits = [key for rank, key in element.keys if rank != Rank.TAG]
    traits += filter(None, [link_selector(element.attrs.get("href") or "")[1:]])
    ancestor = element
    for _ in range(4 * _MOST_ANCESTORS):
        ancestor = outline.parent(ancestor)
        traits += [
            f"{key} *" for rank, key in ancestor.keys if rank < Rank.CHAIN or key in ("aside", "nav", "footer", "thead")
        ]
        traits += [f"{key} *" for _, key in ancestor.keys if key[0] == "." and ancestor.place & Place.HIDDEN]
        traits += ["[hidden] *"] if "hidden" in ancestor.attrs else []
    inside = outline.elements[element.index + 1 : min(element.end, element.index + _DESCENDANTS_SEEN)]
    traits += [f":has({key})" for _, key in sorted(dict.fromkeys(key for each in inside for key in each.keys[:2]))]
    traits += [f":has(> {identifier(child.tag)})" for child in element.children[:3]]
    traits += [f":has(> {'* + ' * more}*)" for more in (1, 2) if len(element.children) > more]
    return dict.fromkeys(traits)
