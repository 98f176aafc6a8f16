"""A selector for a group, checked against the page."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pagefacts.learning.lists.groups import Group
from pagefacts.learning.lists.outline import Element, Outline
from pagefacts.learning.lists.places import Place
from pagefacts.learning.selectors import Key, Rank, link_selector
from pagefacts.plans.css import identifier, select
from pagefacts.plans.model import RecordLocator
from pagefacts.plans.scope import members_of
from pagefacts.plans.tables import without_header_rows

_SAMPLE = 12
_MOST_ANCESTORS = 8
_MOST_REFINEMENTS = 3
_DESCENDANTS_SEEN = 40


def addressed(group: Group, outline: Outline) -> tuple[RecordLocator, Group]:
    """The group's locator, and the group that this locator really gives."""
    selector, found = _best_selector(group.starts, outline)
    locator = RecordLocator("run" if group.span > 1 else "css", selector, group.span)
    nodes = without_header_rows(outline.page, [element.node for element in found])
    known = outline.by_node
    records = [tuple(known[node.mem_id] for node in run if node.mem_id in known) for run in members_of(locator, nodes)]
    return locator, Group(records, group.span)


def _best_selector(members: list[Element], outline: Outline) -> tuple[str, list[Element]]:
    wanted = {member.index for member in members}

    def tried(selector: str) -> tuple[int, str, list[Element]]:
        """How many elements it gets wrong, itself, and its matches."""
        known = [
            element for node in select(outline.body.node, selector) if (element := outline.by_node.get(node.mem_id))
        ]
        found = [element for element in known if element.totals or element.index in wanted]
        return len(wanted ^ {element.index for element in found}), selector, found

    best: tuple[int, str, list[Element]] | None = None
    for selector in _placed_selectors(members):
        latest = tried(selector)
        if best is None or latest[0] < best[0]:
            best = latest
        if not best[0]:
            break
    assert best is not None
    for _ in range(_MOST_REFINEMENTS):
        extras = [element for element in best[2] if element.index not in wanted]
        if not extras or not (refinement := _refinement(members, extras, outline)):
            break
        if (refined := tried(best[1] + refinement))[0] >= best[0]:
            break
        best = refined
    return best[1], best[2]


def _placed_selectors(members: list[Element]) -> Iterator[str]:
    """The members' own selectors, alone and then under their ancestors', most durable first."""
    shared = _shared_keys(members)
    own = [_with_tag(members[0], key) if rank >= Rank.UTILITY else key for rank, key in shared[:3]] or ["*"]
    named = [key for (rank, _), key in zip(shared, own, strict=False) if rank < Rank.TAG]
    yield from named
    if not named and _step(members).count(".") > 1:
        yield _step(members)
    subject = named[0] if named else _step(members)
    ancestors = list(_named_ancestors(members))
    chain, level = subject, members
    for _ in range(_MOST_ANCESTORS):
        level = list({each.parent.index: each.parent for each in level if each.parent is not None}.values())
        if not level or _step(level) == "*":
            break
        keys = [key for rank, key in _shared_keys(level) if rank < Rank.TAG]
        yield from (f"{key} > {chain}" for key in keys[:2])
        if named:
            yield from (f"{ancestor} {subject}" for ancestor in ancestors[:3])
            named = []
        chain = f"{_step(level)} > {chain}"
        if not keys:
            yield chain
    yield from (f"{ancestor} {subject}" for ancestor in ancestors)
    yield from own


def _shared_keys(elements: Sequence[Element]) -> list[Key]:
    distinct = dict.fromkeys(element.keys for element in elements)
    return [key for key in elements[0].keys if all(key in keys for keys in distinct)]


def _step(elements: Sequence[Element]) -> str:
    """One step of a chain: a durable name if the elements share one, else their tag with what classes they share."""
    shared = _shared_keys(elements)
    if shared and shared[0][0] < Rank.CHAIN:
        return shared[0][1]
    tag = next((key for rank, key in shared if rank == Rank.TAG), "")
    return tag + "".join([key for rank, key in shared if rank > Rank.TAG][:4]) or "*"


def _with_tag(element: Element, key: str) -> str:
    return identifier(element.tag) + key


def _named_ancestors(members: list[Element]) -> Iterator[str]:
    ancestor, given = members[0].parent, 0
    while ancestor is not None and ancestor.parent is not None and given < _MOST_ANCESTORS:
        if ancestor.holds(members[-1]):
            names = [key for rank, key in ancestor.keys if rank < Rank.TAG or key == "main"]
            yield from names[:2]
            given += len(names[:2])
        ancestor = ancestor.parent


def _refinement(members: list[Element], extras: list[Element], outline: Outline) -> str:
    """The `:has()` or `:not()` that rules out the most extras and no member."""
    some_members, some_extras = (each[:: max(1, len(each) // _SAMPLE)] for each in (members, extras))
    of_members = [_traits(member, outline) for member in some_members]
    of_extras = [_traits(extra, outline) for extra in some_extras]
    in_any_member = {trait for traits in of_members for trait in traits}
    gains: Counter[str] = Counter()
    for trait in of_members[0]:
        if all(trait in traits for traits in of_members):
            gains[_required(trait)] = sum(trait not in traits for traits in of_extras)
    for traits in of_extras:
        gains.update(f":not({trait})" for trait in traits if trait not in in_any_member and trait[:4] != ":has")
    refinement, gain = gains.most_common(1)[0] if gains else ("", 0)
    return refinement if gain else ""


def _required(trait: str) -> str:
    return trait if trait[0] in ".[:#" and not trait.endswith(" *") else f":is({trait})"


def _traits(element: Element, outline: Outline) -> dict[str, None]:
    """What selectors can say of an element: its own keys, its ancestors' and its descendants'. Ordered."""
    traits = [key for rank, key in element.keys if rank != Rank.TAG]
    traits += filter(None, [link_selector(element.attrs.get("href") or "")[1:]])
    ancestor = element.parent
    for _ in range(4 * _MOST_ANCESTORS):
        if ancestor is None:
            break
        traits += [f"{key} *" for rank, key in ancestor.keys if rank < Rank.CHAIN or key in ("aside", "nav", "footer")]
        traits += [f"{key} *" for _, key in ancestor.keys if key[0] == "." and ancestor.place & Place.HIDDEN]
        traits += ["[hidden] *"] if "hidden" in ancestor.attrs else []
        ancestor = ancestor.parent
    inside = outline.elements[element.index + 1 : min(element.end, element.index + _DESCENDANTS_SEEN)]
    traits += [f":has({key})" for _, key in sorted(dict.fromkeys(key for each in inside for key in each.keys[:2]))]
    traits += [f":has(> {identifier(child.tag)})" for child in element.children[:3]]
    traits += [":has(> * + *)"] if len(element.children) > 1 else []
    return dict.fromkeys(traits)
