"""What `sam build` made, and that the sample events keep up with the template."""

import subprocess
from pathlib import Path

from local.template import FUNCTION, ROOT
from tests.stack.deployment import sample_event
from tests.stack.emulator import BUILD, LAYER

LAMBDA_UNZIPPED_BYTES = 250 * 1024 * 1024
EVENTS = [path.stem for path in ROOT.glob("events/*.json")]


def test_the_layer_and_the_functions_fit_lambda():
    assert sum(path.stat().st_size for path in BUILD.rglob("*") if path.is_file()) < LAMBDA_UNZIPPED_BYTES


def test_the_layer_is_precompiled_and_holds_no_browser():
    sources = list(LAYER.glob("pagefacts/**/*.py"))
    assert sources
    assert all(path.with_name("__pycache__").joinpath(f"{path.stem}.cpython-313.pyc").exists() for path in sources)
    assert not list(LAYER.glob("playwright*"))


def test_the_runtime_lends_the_functions_no_library():
    code = "import importlib.util as u; print([n for n in ('pagefacts', 'boto3', 'urllib3') if u.find_spec(n)])"
    assert subprocess.check_output([ROOT / ".venv-lambda/bin/python", "-I", "-c", code], text=True) == "[]\n"


def test_every_route_and_queue_has_a_sample_event(deployment):
    template = deployment.template
    events = [sample_event(name, {}) for name in EVENTS]
    events = [event for event in events if event.get("type") != "REQUEST"]  # The key check has no trigger.
    sampled = {event.get("routeKey") or event["Records"][0]["eventSourceARN"] for event in events if "url" not in event}
    triggers = [
        trigger["Properties"]
        for function in template.ids(FUNCTION)
        for trigger in template.properties(function).get("Events", {}).values()
    ]
    assert sampled == {trigger.get("Queue") or f"{trigger['Method']} {trigger['Path']}" for trigger in triggers}


def test_every_sample_event_is_used_by_a_test_here():
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("test_built_*.py"))
    assert [name for name in EVENTS if f'"{name}"' not in tests] == []
