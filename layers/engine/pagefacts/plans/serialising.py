"""A plan as JSON and back. Plans come from callers and old caches, so everything read is checked."""

from typing import Any, NoReturn, TypeVar, get_args

from pagefacts.errors import PagefactsError
from pagefacts.limits import MAX_SCHEMA_LEVELS
from pagefacts.plans.accessors.parts import is_part
from pagefacts.plans.accessors.registry import is_accessor
from pagefacts.plans.model import PLAN_VERSION, FieldPlan, Locator, LocatorKind, Plan, RecordKind, RecordLocator

T = TypeVar("T")

_MOST_LOCATORS = 16
_LONGEST_TEXT = 2000
_TYPE_NAMES = {str: "text", bool: "true or false", int: "a whole number", list: "a list", dict: "an object"}


def plan_to_dict(plan: Plan) -> dict[str, Any]:
    return {"version": PLAN_VERSION, **_written(plan)}


def plan_from_dict(data: Any) -> Plan:
    version = data.get("version") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        _refuse("plan", "must be the `selectors` object of an earlier response, with its `version`")
    if version > PLAN_VERSION:
        _refuse("plan.version", f"is {version}, and this release reads up to {PLAN_VERSION}; upgrade pagefacts")
    return _plan(data, "plan", MAX_SCHEMA_LEVELS)


def _written(plan: Plan) -> dict[str, Any]:
    records = plan.records
    return {
        "records": {"kind": records.kind}
        | _unless_empty(target=records.target, span=records.kind == "run" and records.span, needs=list(records.needs)),
        "fields": {path: _written_field(plan.fields[path]) for path in sorted(plan.fields)},
        "confidence": round(plan.confidence, 4),
    }


def _written_field(field: FieldPlan) -> dict[str, Any]:
    return {
        "locators": [locator_to_dict(locator) for locator in field.locators],
        "confidence": round(field.confidence, 4),
        "fill": round(field.fill, 4),
        **_unless_empty(items=field.items and _written(field.items), taught=field.taught),
        **({} if field.sense is None else {"sense": field.sense}),
    }


def locator_to_dict(locator: Locator) -> dict[str, Any]:
    return {"kind": locator.kind} | _unless_empty(target=locator.target, accessor=locator.accessor, part=locator.part)


def _unless_empty(**entries: Any) -> dict[str, Any]:
    return {name: value for name, value in entries.items() if value}


def _plan(data: dict[str, Any], path: str, levels: int) -> Plan:
    if levels < 0:
        _refuse(path, "nests deeper than any schema may")
    records: dict[str, Any] = _entry(data, "records", {}, path)
    fields: dict[str, Any] = _entry(data, "fields", {}, path)
    return Plan(
        RecordLocator(
            _choice(records, get_args(RecordKind), f"{path}.records"),
            _entry(records, "target", "", f"{path}.records"),
            _entry(records, "span", 1, f"{path}.records"),
            _texts(records, "needs", f"{path}.records"),
        ),
        {name: _field(_entry(fields, name, {}, f"{path}.fields"), f"{path}.fields.{name}", levels) for name in fields},
        _share(data, "confidence", path),
    )


def _field(data: dict[str, Any], path: str, levels: int) -> FieldPlan:
    locators: list[Any] = _entry(data, "locators", [], path)
    items: dict[str, Any] = _entry(data, "items", {}, path)
    if len(locators) > _MOST_LOCATORS:
        _refuse(f"{path}.locators", f"may hold {_MOST_LOCATORS} locators at most")
    return FieldPlan(
        tuple(_locator(locator, f"{path}.locators.{index}") for index, locator in enumerate(locators)),
        _share(data, "confidence", path),
        _share(data, "fill", path),
        _plan(items, f"{path}.items", levels - 1) if items else None,
        _entry(data, "taught", False, path),
        _entry(data, "sense", "", path) if "sense" in data else None,
    )


def _locator(data: Any, path: str) -> Locator:
    if not isinstance(data, dict):
        _refuse(path, "must be an object")
    accessor, part = _entry(data, "accessor", "text", path), _entry(data, "part", "", path)
    if not is_accessor(accessor):
        _refuse(f"{path}.accessor", f"is {accessor!r}, which this release does not know")
    if part and not is_part(part):
        _refuse(f"{path}.part", f"is {part!r}, which this release does not know")
    return Locator(_choice(data, get_args(LocatorKind), path), _entry(data, "target", "", path), accessor, part)


def _entry(data: dict[str, Any], key: str, default: T, path: str) -> T:
    value: T = data.get(key, default)
    if type(value) is not type(default):
        _refuse(f"{path}.{key}", f"must be {_TYPE_NAMES[type(default)]}")
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        _refuse(f"{path}.{key}", f"may be {_LONGEST_TEXT} characters at most")
    return value


def _texts(data: dict[str, Any], key: str, path: str) -> tuple[str, ...]:
    items: list[Any] = _entry(data, key, [], path)
    if not all(isinstance(item, str) for item in items):
        _refuse(f"{path}.{key}", "must be a list of texts")
    return tuple(items)


def _share(data: dict[str, Any], key: str, path: str) -> float:
    value = data.get(key, 1.0)
    if type(value) not in (int, float) or not 0 <= value <= 1:
        _refuse(f"{path}.{key}", "must be a number from 0 to 1")
    return float(value)


def _choice(data: dict[str, Any], kinds: tuple[str, ...], path: str) -> Any:
    if data.get("kind") not in kinds:
        _refuse(f"{path}.kind", f"must be one of {', '.join(kinds)}")
    return data["kind"]


def _refuse(path: str, problem: str) -> NoReturn:
    raise PagefactsError("invalid_request", f"{path} {problem}.")
