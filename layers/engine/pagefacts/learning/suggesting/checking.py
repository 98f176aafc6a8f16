"""A schema is only suggested once it has been run, and has given the values that it was made for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pagefacts.learning.planning import learn_plan
from pagefacts.learning.suggesting.choosing import chosen
from pagefacts.learning.suggesting.proposing import Proposed
from pagefacts.learning.suggesting.usual import Shorthand
from pagefacts.learning.task import Task
from pagefacts.schema import parse_schema

Records = list[dict[str, Any]]

_SAMPLE = 3
_FEWEST_FIELDS = 2
_MOST_RUNS = 5
_AGREEING = 0.6
_SELDOM = 0.25


@dataclass(frozen=True)
class Suggestion:
    """Extracting with `schema` gives `count` records, the first of which are `sample`."""

    schema: Shorthand | list[Shorthand]
    count: int
    sample: Records

    def to_dict(self) -> dict[str, Any]:
        return {"schema": self.schema, "count": self.count, "sample": self.sample}


@dataclass(frozen=True)
class Checked:
    suggestion: Suggestion
    records: Records

    def has_values_of(self, fields: Sequence[Proposed]) -> bool:
        """Whether a field that tells records apart has its values among these."""
        held = {value for record in self.records for value in record.values()}
        telling = (each for each in chosen(fields) if each.kind in ("string", "uri") and len(set(each.values)) > 2)
        return any(_agrees(each, held) for each in telling)


def checked(task: Task, rivals: Sequence[Proposed], *, is_list: bool) -> Checked | None:
    """Fields are dropped or made optional until a run bears out all that are left."""
    for run in range(_MOST_RUNS):
        if len(fields := chosen(rivals)) < _FEWEST_FIELDS:
            break
        record = {each.name: each.kind + "?" * (not each.is_required) for each in fields}
        schema: Shorthand | list[Shorthand] = [record] if is_list else record
        records = learn_plan(replace(task, schema=parse_schema(schema))).extraction.records
        if task.deadline.passed or len(records) < 1 + is_list:
            break
        if (kept := _borne_out(fields, records)) == fields:
            return Checked(Suggestion(schema, len(records), records[:_SAMPLE]), records)
        # What a field that failed had displaced gets one chance, if these were the right records.
        has_turn = run == 0 and bool(kept)
        rivals = [*kept, *(each for each in rivals if has_turn and each not in fields)]
    return None


def _borne_out(fields: Sequence[Proposed], records: Records) -> list[Proposed]:
    columns = {each.name: [record[each.name] for record in records if record[each.name] is not None] for each in fields}
    agreeing = {each.name for each in fields if _agrees(each, set(columns[each.name]))}
    if "former_price" in columns and not _are_reduced(records):
        columns["former_price"] = []
    labelled = [columns[each.name] for each in fields if each.is_labelled]
    columns |= {each.name: [] for each in fields if not each.is_labelled and columns[each.name] in labelled}
    # A usual name says what it means, so any reading of it will do, so long as the records are the ones meant.
    are_meant = 2 * len(agreeing) >= len(fields)
    rare = {each.name for each in fields if each.is_labelled or each.name == "former_price"}
    filled = {name for name, values in columns.items() if len(values) > _SELDOM * len(records) * (name not in rare)}
    return [
        replace(each, is_required=each.is_required and len(columns[each.name]) == len(records))
        for each in fields
        if each.name in filled and (each.name in agreeing or (each.is_usual and are_meant))
    ]


def _are_reduced(records: Records) -> bool:
    pairs = ((record["former_price"], record.get("price")) for record in records)
    cuts = [former - price for former, price in pairs if isinstance(former, float) and isinstance(price, float)]
    return bool(cuts) and min(cuts) >= 0 < max(cuts)


def _agrees(field: Proposed, held: set[Any]) -> bool:
    return sum(value in held for value in field.values) >= _AGREEING * len(field.values)
