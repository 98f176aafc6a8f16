"""What a key of a schema.org node holds, where the standard lets one thing be written in two ways."""

from typing import Any

from pagefacts.payloads.model import Node, Shown
from pagefacts.payloads.walk import items_of
from pagefacts.values import Measured
from pagefacts.values.unit_table import SYMBOLS_BY_CODE

_AMOUNT_KEYS = frozenset({"value", "minValue", "maxValue"})
_MOST_STEPS = 2000


def member_of(node: Node, key: str) -> Any:
    member = node.get(key)
    if key in _AMOUNT_KEYS:
        return _with_unit(member, node)
    if key == "text" and "itemListElement" in node and (not member or node.get("@type") == "HowToSection"):
        return _steps_in(node) or member
    if key == "text" and not member and node.get("@type") == "HowToStep":
        return node.get("name")
    if key == "itemListElement" and member is None and node.get("@type") == "HowToStep":
        return node  # A step that stands beside sections is a section of one.
    return member


def _steps_in(section: Node) -> list[str]:
    steps: list[str] = []
    pending = items_of(section["itemListElement"])[::-1]
    for _ in range(_MOST_STEPS):
        if not pending:
            break
        step = pending.pop()
        if isinstance(step, str):
            steps.append(step)
        elif isinstance(step, dict):
            keys = ("itemListElement",) if step.get("@type") == "HowToSection" else ("text", "itemListElement", "name")
            pending += items_of(next(filter(None, map(step.get, keys)), None))[:_MOST_STEPS][::-1]
    return steps


def _with_unit(amount: Any, quantity: Node) -> Any:
    unit = quantity.get("unitCode") or quantity.get("unitText") or quantity.get("unit")
    if not isinstance(unit, str) or not isinstance(amount, str | int | float) or isinstance(amount, bool | Shown):
        return amount
    return Measured(
        str(amount).removesuffix(".0") if isinstance(amount, float) else str(amount).strip(),
        SYMBOLS_BY_CODE.get(unit, unit),
    )
