"""What a schema's own selectors say about where the records are."""

from pagefacts.learning.scopes import Group
from pagefacts.learning.survey.whole import Survey
from pagefacts.learning.teaching import record_at
from pagefacts.plans.locating.css import select, unanchored
from pagefacts.plans.locating.scope import Scope
from pagefacts.plans.locating.tables import without_header_rows
from pagefacts.schema import Field, split_pin


def scope_of(survey: Survey, group: Group) -> Scope:
    return Scope(survey.page, [tuple(each.node for each in record) for record in group.records])


def pinned_group(survey: Survey, selector: str, holder: Group) -> Group:
    nodes = without_header_rows(
        survey.page, [node for own in scope_of(survey, holder).matches(selector) for node in own]
    )
    return Group(
        "css", [(survey.by_node[node.mem_id],) for node in nodes if node.mem_id in survey.by_node], target=selector
    )


def pinned_fill(survey: Survey, field: Field, group: Group) -> float:
    """The share of the group's records in which a pinned field's selector matches."""
    selector = unanchored(split_pin(field.selector or "")[0])[0]
    if selector not in survey.pinned:
        found = (survey.by_node.get(node.mem_id) for node in select(survey.page.root, selector))
        survey.pinned[selector] = [element.index for element in found if element]
    return len(set(map(record_at(group), survey.pinned[selector])) - {None}) / len(group)
