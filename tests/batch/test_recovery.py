"""No page is lost or doubled when messages repeat, time runs out, workers die or AWS fails."""

import io
import json
from dataclasses import replace

import pytest
from botocore.exceptions import ClientError

from pagefacts.batch.log import logger
from pagefacts.batch.splitting import splitter
from pagefacts.batch.state import chunks
from pagefacts.batch.state.jobs import JobStore
from pagefacts.batch.state.ledger import Ledger
from pagefacts.batch.working import runner, worker
from pagefacts.batch.working.attempts import PAGE_SECONDS
from pagefacts.engine import Engine
from tests.support.batch import CHUNKS, DEAD_CHUNKS, DROPS, SCHEMA, Killed, item_urls
from tests.support.servers import Reply, in_turn

KEY = "job.json"


def manifest(site, count):
    return {"schema": SCHEMA, "urls": item_urls(site, count)}


def outcomes(stack):
    return [line["data"]["name"] if "data" in line else line["error"]["code"] for line in stack.lines(KEY)]


def fail_once(monkeypatch, owner, name, error):
    real, errors = getattr(owner, name), [error]

    def failing(*arguments, **options):
        if errors:
            raise errors.pop()
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, failing)


def test_a_repeated_event_or_delivery_changes_nothing(stack, site, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_PAGES", 2)
    events = stack.listen_for_events()
    stack.drop(KEY, manifest(site, 4))
    event = stack.receive(DROPS)
    assert stack.invoke(DROPS, event)
    first = stack.receive(CHUNKS)
    assert stack.deliver(CHUNKS, first)

    assert stack.invoke(CHUNKS, first) and stack.invoke(DROPS, event)
    assert stack.jobs.progress(KEY)["linesDone"] == 2
    stack.finish(KEY)
    finished = stack.files()
    assert stack.invoke(DROPS, event | {"Body": event["Body"].replace("versionId", "unknown")})
    assert stack.invoke(CHUNKS, first) and stack.invoke(DROPS, event)

    assert stack.files() == finished
    assert stack.summary(KEY)["total"] == len(site.paths) == 4
    assert len(events()) == 1


def test_the_part_that_was_written_first_is_the_one_that_counts(stack, site, monkeypatch):
    site.routes["/item?n=1"] = in_turn(Reply("", 404), "<h1>Back</h1>")
    stack.split(KEY, manifest(site, 2))
    fail_once(monkeypatch, JobStore, "count_chunk", Killed())
    message = stack.receive(CHUNKS)
    with pytest.raises(Killed):
        stack.invoke(CHUNKS, message)

    assert stack.deliver(CHUNKS, message)

    assert site.paths.count("/item?n=1") == 2
    assert outcomes(stack) == ["page_gone", "Lamp 2"]
    assert stack.summary(KEY)["byError"] == {"page_gone": 1}


def test_a_worker_that_dies_while_finishing_the_job_finishes_it_next_time(stack, site, monkeypatch):
    events = stack.listen_for_events()
    stack.split(KEY, manifest(site, 1))
    fail_once(monkeypatch, Ledger, "_announce", Killed())
    message = stack.receive(CHUNKS)
    with pytest.raises(Killed):
        stack.invoke(CHUNKS, message)
    assert stack.jobs.progress(KEY)["state"] == "running"

    assert stack.deliver(CHUNKS, message)

    assert (stack.jobs.progress(KEY)["state"], len(events()), len(site.paths)) == ("complete", 1, 1)


def test_pages_are_not_fetched_again_after_dynamodb_refuses_the_count(stack, site, monkeypatch):
    stack.split(KEY, manifest(site, 3))
    fail_once(monkeypatch, JobStore, "count_chunk", ClientError({"Error": {"Code": "ThrottlingException"}}, "Update"))
    message = stack.receive(CHUNKS)

    assert not stack.deliver(CHUNKS, message)
    assert stack.deliver(CHUNKS, message)

    assert stack.summary(KEY)["succeeded"] == len(site.paths) == 3


def test_the_splitter_resumes_in_the_version_and_with_the_schema_that_it_began_with(stack, site, monkeypatch):
    monkeypatch.setattr(chunks, "WINDOW_ENTRIES", 2)
    stack.split("schema.json", SCHEMA)
    stack.drop("urls.txt", "\n".join(item_urls(site, 5)))
    stack.deliver(DROPS, stack.receive(DROPS), seconds=5)
    continuation = stack.receive(DROPS)
    stack.drop("urls.txt", "https://elsewhere.example/")
    stack.drop("schema.json", {"sku": "string"})

    assert "resume" in continuation["Body"]
    assert stack.jobs.queued(stack.jobs.latest("urls.txt")) == 2
    stack.deliver(DROPS, continuation)
    assert stack.drain(CHUNKS) == 3

    assert [line["data"]["name"] for line in stack.lines("urls.txt")] == [f"Lamp {n}" for n in range(1, 6)]


def test_a_worker_that_runs_short_of_time_passes_on_what_is_left(stack, site, monkeypatch):
    stack.split(KEY, manifest(site, 12))
    hurried = replace(stack.worker, fetches_at_once=1)
    needed = runner._SECONDS_TO_WRAP_UP
    route = site.routes["/item"]

    def use_up_the_time(request):
        monkeypatch.setattr(runner, "_SECONDS_TO_WRAP_UP", 10 * PAGE_SECONDS)
        return route(request)

    site.routes["/item"] = use_up_the_time
    deliveries = 0
    while message := stack.receive(CHUNKS):
        monkeypatch.setattr(runner, "_SECONDS_TO_WRAP_UP", needed)
        assert stack.deliver(CHUNKS, message, function=hurried)
        deliveries += 1

    # More than the queue lets one message be received.
    assert deliveries == len(site.paths) == stack.summary(KEY)["succeeded"] == 12


def test_only_the_pages_that_keep_killing_the_worker_end_as_errors(stack, site, monkeypatch):
    guilty = {site.url(f"/item?n={number}") for number in (2, 3, 4, 5, 6)}
    real_make, real_collect = Engine.records, runner.Runner._collect

    def records(engine, request, deadline):
        if request.url in guilty:
            raise Killed
        return real_make(engine, request, deadline)

    def collect(self, future):
        # A death gives no chance to tidy up.
        future.result()
        real_collect(self, future)

    monkeypatch.setattr(Engine, "records", records)
    monkeypatch.setattr(runner.Runner, "_collect", collect)
    stack.split(KEY, manifest(site, 7))
    while message := stack.receive(CHUNKS):
        try:
            stack.deliver(CHUNKS, message)
        except Killed:
            stack.release(CHUNKS, message)

    assert outcomes(stack) == ["Lamp 1", *["internal_error"] * 5, "Lamp 7"]
    assert "killed its worker" in stack.lines(KEY)[1]["error"]["detail"]
    assert stack.receive(DEAD_CHUNKS) is None


def test_a_bug_costs_only_the_page_that_met_it(stack, site, monkeypatch):
    fail_once(monkeypatch, Engine, "records", ZeroDivisionError())

    stack.run(KEY, manifest(site, 3))

    assert (stack.summary(KEY)["succeeded"], stack.summary(KEY)["byError"]) == (2, {"internal_error": 1})


def test_the_log_names_the_job_and_the_fault_but_no_page(stack, site, monkeypatch):
    fail_once(monkeypatch, Engine, "records", ValueError("the text of a page"))
    fail_once(monkeypatch, JobStore, "count_chunk", ClientError({"Error": {"Code": "AccessDenied"}}, "Update"))
    monkeypatch.setattr(logger().registered_handler, "stream", log := io.StringIO())
    stack.split(KEY, manifest(site, 1))
    message = stack.receive(CHUNKS)

    assert not stack.deliver(CHUNKS, message)
    assert stack.deliver(CHUNKS, message)

    _, page, failed, finished, _ = lines = [json.loads(line) for line in log.getvalue().splitlines()]
    assert {line["correlation_id"] for line in lines} == {stack.summary(KEY)["jobId"]}
    assert (page["line"], page["fault"], finished["state"]) == (1, "ValueError", "complete") and page["frames"]
    assert "AccessDenied" in failed["aws_error"]
    assert not [secret for secret in ("text of a page", site.host, KEY) if secret in log.getvalue()]


def test_a_dead_chunk_is_closed_out_and_keeps_the_pages_that_were_done(stack, site):
    site.routes["/item?n=2"] = Reply("", 503, {"Retry-After": "600"})
    stack.split(KEY, manifest(site, 3))
    stack.deliver(CHUNKS, stack.receive(CHUNKS), function=replace(stack.worker, fetches_at_once=1))
    while message := stack.receive(CHUNKS):
        stack.release(CHUNKS, message)

    assert stack.drain(DEAD_CHUNKS) == 1

    assert outcomes(stack) == ["Lamp 1", "internal_error", "internal_error"]
    assert stack.summary(KEY)["state"] == "complete"


def test_a_file_that_kills_the_splitter_fails_its_job_and_a_stray_message_is_dropped(stack, site, monkeypatch, capsys):
    def die(*_):
        raise Killed

    monkeypatch.setattr(splitter, "survey", die)
    stack.drop(KEY, manifest(site, 1))
    for _ in range(splitter.GIVE_UP_AT_RECEIVE - 1):
        with pytest.raises(Killed):
            stack.deliver(DROPS, message := stack.receive(DROPS))
        stack.release(DROPS, message)
    stack.sqs.send_message(QueueUrl=stack.template.ref(DROPS), MessageBody="hello")

    assert [stack.deliver(DROPS, stack.receive(DROPS)) for _ in range(2)] == [True, True]

    assert (stack.summary(KEY)["state"], stack.summary(KEY)["error"]["code"]) == ("failed", "internal_error")
    assert '"Faults"' in capsys.readouterr().out


def test_a_job_ends_before_sqs_would_discard_its_messages(stack, site, monkeypatch):
    monkeypatch.setattr(worker, "_GIVE_UP_DAYS", -1)

    stack.run(KEY, manifest(site, 2))

    assert (outcomes(stack), site.paths) == (["timeout", "timeout"], [])


def test_a_message_of_a_newer_format_is_kept_for_a_newer_worker(stack, site):
    stack.split(KEY, manifest(site, 1))
    message = stack.receive(CHUNKS)
    newer = message | {"Body": json.dumps(json.loads(message["Body"]) | {"version": 99})}

    assert not stack.invoke(CHUNKS, newer) and not stack.invoke(DEAD_CHUNKS, newer)
