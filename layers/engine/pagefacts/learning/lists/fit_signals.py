"""Signals about how well a schema's fields fit a group."""

import math
from collections.abc import Mapping, Sequence

from pagefacts.learning.lists.assignment import Choice
from pagefacts.learning.lists.groups import Group, Record
from pagefacts.learning.lists.roles import Role
from pagefacts.learning.model import Signals

_MOST_COMPARED = 1000


def fit_signals(group: Group, roles: Sequence[Role], choices: Mapping[str, Choice]) -> Signals:
    required = [role for role in roles if role.required] or roles
    offered = [(role, choices.get(role.field.path)) for role in required]
    # A field that neither the vocabulary nor the page knows says nothing against the group.
    picks = [pick for role, pick in offered if role.concept or (pick and pick.probability > 0.3)]
    picks = picks or [pick for _, pick in offered]
    fits = [pick.probability * pick.coverage if pick else 0.0 for pick in picks]
    likely = [pick for pick in picks if pick and pick.probability > 0.3]
    rows = list(zip(*(pick.values for pick in likely), strict=True))
    optional = [pick.probability * pick.coverage for pick in choices.values() if not pick.role.required]
    mean_fit = sum(fits) / len(fits) if fits else 1.0
    return {
        "fit": mean_fit,
        "least-fit": min(fits, default=1.0),
        "few-fields": float(len(likely) < 3),
        "best-fit": max(fits, default=1.0),
        "fields-found": len(likely) / (len(picks) or 1),
        "optional-fit": sum(optional) / (len(roles) or 1),
        "strength": sum(max(-4.0, min(10.0, pick.best.score)) if pick else -4.0 for pick in picks)
        / (5 * len(picks) or 1),
        "fit-by-size": mean_fit * math.log2(min(len(group.records), 256)) / 3,
        "whole-records": sum(None not in row for row in rows) / (len(rows) or 1),
        "repeated-records": max(1 - len(set(rows)) / (len(rows) or 1) if rows else 0.0, _repeated_share(group, roles)),
        "ambiguous-fields": sum(pick.best.option.column.ambiguity for pick in likely if not pick.role.field.many)
        / (len(likely) or 1),
        "from-outside": sum(pick.best.option.column.kind == "heading" for pick in likely) / (len(likely) or 1),
        "positional-fields": sum("positional" in pick.best.signals for pick in likely) / (len(likely) or 1),
    }


def _repeated_share(group: Group, roles: Sequence[Role]) -> float:
    first_copy = without_repeats(group, roles)
    return 1 - len(first_copy.records) / min(len(group.records), _MOST_COMPARED) if first_copy else 0.0


def without_repeats(group: Group, roles: Sequence[Role]) -> Group | None:
    """The records whose main link is new, if many are not: pages often hold a list twice, as a grid and as rows."""
    if not any(role.concept == "url" for role in roles):
        return None
    firsts: dict[object, Record] = {}
    for record in group.records[:_MOST_COMPARED]:
        addresses = [link.attrs.get("href") or "" for member in record for link in member.node.css("a[href]")[:20]]
        firsts.setdefault((addresses[0], max(addresses, key=len)) if addresses else record, record)
    repeats = 1 - len(firsts) / min(len(group.records), _MOST_COMPARED)
    return Group(list(firsts.values()), group.span) if repeats > 0.2 and len(firsts) > 1 else None
