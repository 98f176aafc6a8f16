"""`pagefacts batch`, against the template's resources."""

import csv
import io
import json
from contextlib import redirect_stdout

import pytest

from pagefacts.batch.state import chunks
from pagefacts.cli import batch
from tests.support.batch import CHUNKS, DROPS, SCHEMA, item_urls
from tests.support.cli import run


@pytest.fixture
def manifest(stack, site, tmp_path, monkeypatch):
    def work_while_it_waits(_seconds):
        with redirect_stdout(io.StringIO()):
            stack.drain(DROPS) or stack.drain(CHUNKS)

    monkeypatch.setenv("PAGEFACTS_DROP_BUCKET", "pagefacts-drop")
    monkeypatch.setenv("PAGEFACTS_JOBS_TABLE", "pagefacts-jobs")
    monkeypatch.setattr(batch, "sleep", work_while_it_waits)
    monkeypatch.setattr(chunks, "CHUNK_PAGES", 2)
    one, two, three = item_urls(site, 3)
    path = tmp_path / "spring lamps.csv"
    path.write_text(f"url,sku\n{one},=A\nnowhere,B\n{two},C\n{three},D\n")
    return path


def test_submit_waits_for_the_summary_and_results_come_in_the_manifests_order(manifest):
    key = "spring lamps/spring lamps.csv"

    submitted = run("batch", "submit", manifest, "--schema", json.dumps(SCHEMA), "--wait")
    lines, table = run("batch", "results", key), run("batch", "results", key, "--format", "csv")

    assert (submitted.status, submitted.json["key"], submitted.json["total"]) == (0, key, 4)
    assert run("batch", "status", f"s3://pagefacts-drop/{key}").json == submitted.json
    assert (lines.status, [json.loads(line)["line"] for line in lines.out.splitlines()]) == (1, [2, 3, 4, 5])
    rows = [
        (row["line"], row["input.sku"], row["error"], row["name"]) for row in csv.DictReader(io.StringIO(table.out))
    ]
    assert rows[:3] == [("2", "'=A", "", "Lamp 1"), ("3", "B", "invalid_url", ""), ("4", "C", "", "Lamp 2")]


def test_a_job_that_has_not_started_is_not_mistaken_for_the_one_before(manifest, stack):
    first = run("batch", "submit", manifest, "--key", "night/", "--wait").json
    second = run("batch", "submit", manifest, "--key", first["key"]).json

    assert "has not started" in run("batch", "status", first["key"]).err
    stack.drain(DROPS)
    assert "still running" in run("batch", "results", first["key"]).err
    assert run("batch", "status", first["key"], "--wait").json["jobId"] == second["jobId"]
    assert run("batch", "status", first["key"], "--job", first["jobId"]).json == first


def test_mistakes_are_named_and_upload_nothing(manifest, stack):
    for arguments, cause in [
        (("submit", manifest, "--schema", '{"price": "money"}'), "money"),
        (("submit", manifest, "--key", "a.xlsx"), "ends in"),
        (("submit", manifest.with_name("none.txt")), "no file"),
        (("status", "none.txt"), "has no job"),
    ]:
        ran = run("batch", *arguments)
        assert ran.status != 0 and cause in ran.err
    assert "Contents" not in stack.s3.list_objects_v2(Bucket="pagefacts-drop")


def test_a_jobs_schema_travels_with_it(manifest, stack):
    stack.drop("night/schema.json", {"title": "string"})
    asked = [("night/a.csv", {"name": "string"}), ("night/b.csv", {"price": "number"}), ("night/a.csv", SCHEMA)]
    jobs = [
        run("batch", "submit", manifest, "--key", key, "--schema", json.dumps(schema)).json for key, schema in asked
    ]
    stack.drain(DROPS), stack.drain(CHUNKS)

    used = [run("batch", "status", job["key"], "--job", job["jobId"]).json["schema"] for job in jobs]
    assert used == [schema for _, schema in asked]
    assert stack.jobs.progress("night/a.csv.schema.json") is None
    # A nightly copy has no metadata, and another file in the folder no schema of its own.
    for key, schema in [("night/a.csv", SCHEMA), ("night/c.csv", {"title": "string"})]:
        stack.run(key, manifest.read_bytes())
        assert stack.summary(key)["schema"] == schema


def test_a_flag_that_has_no_effect_is_named(manifest, site):
    path = manifest.with_name("own.json")
    path.write_text(json.dumps({"schema": SCHEMA, "urls": [f"- <{url}>," for url in item_urls(site, 1)]}))
    submitted = run("batch", "submit", path, "--schema", '{"sku": "string"}', "--wait")
    assert ("in place of --schema" in submitted.err, submitted.json["succeeded"]) == (True, 1)
    assert "--rows did nothing" in run("batch", "results", "own/own.json", "--rows", "variants").err
