"""The batch functions, as built."""

import json

import pytest

from pagefacts.batch.state.drops import job_id_of
from tests.stack.deployment import sample_event
from tests.support.catalogue import urlset, xml

SAMPLE_KEY, SAMPLE_VERSION = "shops/urls.txt", "sample-version"


class Job:
    def __init__(self, stack, key, body):
        self._s3 = stack.aws.client("s3")
        self._results = stack.template.name("ResultsBucket")
        self.version = self._s3.put_object(Bucket=stack.template.name("DropBucket"), Key=key, Body=body)["VersionId"]
        self.id = job_id_of(key, self.version)
        self._prefix = f"{key}/{self.id}/"

    def summary(self):
        return json.loads(self._read(self._prefix + "summary.json"))

    def lines(self):
        parts = self._s3.list_objects_v2(Bucket=self._results, Prefix=self._prefix + "part-")["Contents"]
        lines = [json.loads(line) for part in parts for line in self._read(part["Key"]).splitlines()]
        return sorted(lines, key=lambda line: line["line"])

    def _read(self, key):
        return self._s3.get_object(Bucket=self._results, Key=key)["Body"].read()


@pytest.fixture
def sample_job(stack, site):
    """The upload that the sample events speak of, and a way to deliver them."""
    job = Job(stack, SAMPLE_KEY, site.url("/"))
    real = {
        "https://example.com": site.origin,
        SAMPLE_VERSION: job.version,
        job_id_of(SAMPLE_KEY, SAMPLE_VERSION): job.id,
    }
    yield job, lambda function, event_name: stack.consume(function, sample_event(event_name, real))
    # The queues hold the same messages as the samples, and a repeated delivery must change nothing.
    summary = job.summary()
    stack.drain_queues()
    assert job.summary() == summary


def test_a_dropped_manifest_becomes_one_line_a_page(stack, site):
    schema = json.dumps([{"title": "string", "price": "number"}])
    stack.aws.client("s3").put_object(Bucket=stack.template.name("DropBucket"), Key="lamps/schema.json", Body=schema)
    urls = [site.url(path) for path in ("/shop-grid", "/shop-grid-page-2", "/gone", "/app")]
    job = Job(stack, "lamps/spring/new lamps.txt", "\n".join(urls))
    stack.drain_queues()

    first, second, gone, rendered = job.lines()
    assert (len(first["data"]), len(second["data"])) == (8, 6)
    assert gone["error"]["code"] == "page_gone"
    assert (rendered["profile"], len(rendered["data"])) == ("render", 4)
    assert job.summary().items() >= {"state": "complete", "total": 4, "succeeded": 3, "failed": 1}.items()
    assert "events:PutEvents" in stack.actions_of("BatchWorkFunction")


def test_the_roles_allow_every_stage_and_the_comparison(stack, site):
    with_links = {"schema": [{"title": "string", "url": "uri"}], "follow": {"sku": "string?"}, "diffKey": "url"}
    site.routes["/sitemap.xml"] = xml(urlset(site.url("/shop-grid")))
    for _ in range(2):
        job = Job(stack, "nightly.json", json.dumps(with_links | {"urls": [site.url("/sitemap.xml")]}))
        stack.drain_queues()
    summary = job.summary()
    assert (summary["total"], summary["details"]["total"], summary["changes"]["changed"]) == (1, 8, 0)


def test_a_saved_page_is_read_from_the_drop_bucket(stack, site):
    job = Job(stack, "saved/lamp.html", site.routes["/"])
    stack.drain_queues()
    [line] = job.lines()
    assert line["facts"]["name"]["value"] == "Arc lamp"


def test_an_unreadable_manifest_gets_a_summary_that_says_why(stack):
    job = Job(stack, "broken.json", '{"urls": [')
    stack.drain_queues()
    assert (job.summary()["state"], job.summary()["error"]["code"]) == ("failed", "invalid_request")


def test_the_sample_events_run_a_job_that_the_api_reports(stack, sample_job):
    job, deliver = sample_job
    deliver("BatchSplitFunction", "batch-split")
    deliver("BatchWorkFunction", "batch-work")
    assert [line["facts"]["name"]["value"] for line in job.lines()] == ["Arc lamp"]
    progress = json.loads(stack.invoke("ApiFunction", sample_event("api-jobs", {}))["body"])
    assert progress.items() >= {"jobId": job.id, "state": "complete", "succeeded": 1}.items()


def test_a_dead_chunk_is_closed_out_as_errors(sample_job):
    job, deliver = sample_job
    deliver("BatchSplitFunction", "batch-split")
    deliver("BatchCloseFunction", "batch-close-chunk")
    assert [line["error"]["code"] for line in job.lines()] == ["internal_error"]
    assert job.summary().items() >= {"state": "complete", "failed": 1}.items()
