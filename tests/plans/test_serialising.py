import json
from pathlib import Path

import pytest

from pagefacts import PagefactsError, extract_with_schema
from pagefacts.plans import plan_from_dict, plan_to_dict

FROZEN = json.loads(Path(__file__).with_name("plan-v1.json").read_text(encoding="utf-8"))


def test_a_version_1_plan_still_opens_whole_and_gives_the_same_records():
    # Version 1 also kept what the cache judged a page by, which is no part of how a plan reads one.
    kept = json.loads(
        json.dumps(FROZEN["plan"]),
        object_hook=lambda entries: {key: each for key, each in entries.items() if key not in ("shapes", "in_margin")},
    )
    assert plan_to_dict(plan_from_dict(FROZEN["plan"])) == kept | {"version": 2}
    result = extract_with_schema(FROZEN["html"], FROZEN["schema"], url=FROZEN["url"], plan=FROZEN["plan"])
    assert result.data == FROZEN["records"]


def with_locator(**locator):
    return {"version": 1, "records": {"kind": "page"}, "fields": {"a": {"locators": [locator]}}}


@pytest.mark.parametrize(
    ("plan", "complaint"),
    [
        ([], "with its `version`"),
        ({"version": 3}, "upgrade pagefacts"),
        ({"version": 1, "records": {"kind": "xpath"}}, "plan.records.kind must be one of"),
        ({"version": 1, "records": {"kind": "css", "target": 3}}, "plan.records.target must be text"),
        ({"version": 1, "records": {"kind": "page"}, "confidence": 7}, "from 0 to 1"),
        (with_locator(kind="css", accessor="eval"), "plan.fields.a.locators.0.accessor"),
        (with_locator(kind="css", part="regex:.*"), "plan.fields.a.locators.0.part"),
    ],
)
def test_a_bad_plan_is_refused_with_the_path_at_fault(plan, complaint):
    with pytest.raises(PagefactsError) as refusal:
        plan_from_dict(plan)
    assert (refusal.value.code, complaint in refusal.value.detail) == ("invalid_request", True)
