"""Plans as plain data, and the one `apply` that runs them."""

from pagefacts.plans.applying import apply
from pagefacts.plans.extraction import Extraction, Origin, with_fills
from pagefacts.plans.model import PLAN_VERSION, FieldPlan, Locator, Plan, RecordLocator
from pagefacts.plans.serialising import locator_to_dict, plan_from_dict, plan_to_dict

__all__ = [
    "PLAN_VERSION",
    "Extraction",
    "FieldPlan",
    "Locator",
    "Origin",
    "Plan",
    "RecordLocator",
    "apply",
    "locator_to_dict",
    "plan_from_dict",
    "plan_to_dict",
    "with_fills",
]
