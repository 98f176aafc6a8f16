"""Jobs that an earlier release left half done. The files in frozen/ are never rewritten; a new format adds its own."""

import base64
import json
import math
from pathlib import Path

from pagefacts.batch.client import BatchClient
from pagefacts.batch.manifests import Entry
from pagefacts.batch.state.chunks import Chunk
from pagefacts.batch.state.drops import drops_in
from pagefacts.batch.state.progress import Progress
from pagefacts.batch.state.summary import head_of
from pagefacts.batch.working import worker
from pagefacts.records.walking.paging import Place
from tests.support.batch import CHUNKS

KEY = "night/lamps.json"


def frozen(name):
    return (Path(__file__).parent / "frozen" / name).read_text()


def test_a_job_begun_in_format_1_is_finished_and_read(stack, monkeypatch):
    monkeypatch.setattr(worker, "_GIVE_UP_DAYS", math.inf)
    [drop] = drops_in(frozen("splitter-message-v1.json"), "pagefacts-drop")
    dynamodb = stack.aws.client("dynamodb")
    for item in json.loads(frozen("table-items-v1.json")):
        tally = {"tally": {"B": base64.b64decode(item["tally"]["B"])}} if "tally" in item else {}
        dynamodb.put_item(TableName="pagefacts-jobs", Item=item | tally)
    for bucket, key, name in [
        ("pagefacts-work", f"{drop.job_id}/options.json", "options-v1.json"),
        ("pagefacts-work", f"{drop.job_id}/progress-3.json", "progress-v1.json"),
        ("pagefacts-results", f"{KEY}/{drop.job_id}/part-0000001.jsonl", "part-v1.jsonl"),
    ]:
        stack.s3.put_object(Bucket=bucket, Key=key, Body=frozen(name))
    message = {"MessageBody": frozen("chunk-message-v1.json"), "MessageGroupId": "g", "MessageDeduplicationId": "d"}
    stack.sqs.send_message(QueueUrl=stack.template.ref(CHUNKS), **message)

    stack.drain(CHUNKS)

    client, job = BatchClient(stack.s3, "pagefacts-drop", stack.jobs), stack.jobs.latest(KEY)
    names = [line.get("data", {}).get("name") for line in client.results(job)]
    assert names == ["Lamp 1", None, "Lamp 3", "Lamp 4"]
    summary, then = client.summary(job), json.loads(frozen("summary-v1.json"))
    # The frozen job's cache is not here, so the last page has another source.
    for name in then.keys() - {"finishedAt", "bySource"}:
        assert summary[name] == then[name]


def test_a_walk_that_format_1_left_between_two_pages_goes_on(stack):
    chunk = Chunk("job", "group", (Entry(1, {"url": "https://shop.example/lamps"}),))
    stack.s3.put_object(Bucket="pagefacts-work", Key="job/progress-1.json", Body=frozen("walk-progress-v1.json"))
    place = Progress(chunk, stack.splitter.ledger.files).walks[1].place
    assert place == Place(
        2,
        "https://shop.example/lamps/2",
        None,
        frozenset({"0011223344556677", "shop.example/lamps?"}),
        is_scripted=False,
    )


def test_a_summary_of_format_1_still_finishes_its_job():
    summary = frozen("summary-v1.json")
    assert head_of(summary.encode().splitlines(keepends=True)) | {"sites": json.loads(summary)["sites"]} == json.loads(
        summary
    )


def test_a_join_of_format_2_reads_its_held_page_and_details(stack):
    [drop] = drops_in(frozen("splitter-message-v1.json"), "pagefacts-drop")
    stack.jobs.open(drop, "pagefacts-results")
    for key, name in [
        ("options.json", "options-follow-v1.json"),
        ("held-1.jsonl", "held-v1.jsonl"),
        ("details-1.jsonl", "details-v1.jsonl"),
    ]:
        stack.s3.put_object(Bucket="pagefacts-work", Key=f"{drop.job_id}/{key}", Body=frozen(name))
    message = {"MessageBody": frozen("join-message-v2.json"), "MessageGroupId": "g", "MessageDeduplicationId": "d"}
    stack.sqs.send_message(QueueUrl=stack.template.ref(CHUNKS), **message)

    stack.drain(CHUNKS)

    assert [record["sku"] for record in stack.lines(KEY)[0]["data"]] == ["LMP-0000", None, "LMP-0002"]
