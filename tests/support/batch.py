"""The template's batch resources in moto, with the real handlers called one message at a time by the test."""

import json
import time
from functools import cached_property

from local.function import LambdaContext
from local.pump import sqs_event
from local.resources import create_resources
from local.template import Template
from pagefacts.batch.closer import Closer
from pagefacts.batch.splitting.splitter import Splitter
from pagefacts.batch.working.worker import Worker

SCHEMA = {"name": "string", "price": "number"}
DROPS, CHUNKS, DEAD_CHUNKS = "DropQueue", "WorkQueue", "WorkDeadLetterQueue"


class Killed(BaseException):
    """Stands for the end of a process: nothing in a handler catches it."""


def product_page(number):
    product = {"@type": "Product", "name": f"Lamp {number}", "offers": {"@type": "Offer", "price": number + 0.5}}
    return f'<script type="application/ld+json">{json.dumps(product)}</script><main><h1>Lamp {number}</h1></main>'


def item_urls(site, count):
    return [site.url(f"/item?n={number}") for number in range(1, count + 1)]


class Stack:
    def __init__(self, aws):
        self.template = Template.load(aws.url, parameters={"AllowHosts": "127.0.0.1,localhost"})
        create_resources(self.template)
        self.aws, self.s3, self.sqs = aws, aws.client("s3"), aws.client("sqs")
        self.splitter = Splitter.from_environment(self.template.environment("BatchSplitFunction"))
        self.jobs = self.splitter.ledger.jobs
        assert "s3:TestEvent" in (test_event := self.receive(DROPS))["Body"]
        assert self.deliver(DROPS, test_event)

    @cached_property
    def worker(self):
        return self.new_worker()

    @cached_property
    def closer(self):
        return Closer.from_environment(self.template.environment("BatchCloseFunction"))

    def new_worker(self):
        return Worker.from_environment(self.template.environment("BatchWorkFunction"))

    def drop(self, key, content, **options):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        self.s3.put_object(Bucket="pagefacts-drop", Key=key, Body=content, **options)

    def split(self, key, content, **options):
        self.drop(key, content, **options)
        self.drain(DROPS)

    def run(self, key, content, **options):
        """The result lines of the job that this upload starts."""
        self.split(key, content, **options)
        self.finish(key)
        return self.lines(key)

    def finish(self, key):
        give_up_at = time.monotonic() + 300
        while self.jobs.progress(key)["state"] == "running":
            assert time.monotonic() < give_up_at, self.jobs.progress(key)
            if not self.drain(CHUNKS) and not self.drain(DROPS):
                time.sleep(0.1)

    def drain(self, queue):
        delivered = 0
        while message := self.receive(queue):
            self.deliver(queue, message)
            delivered += 1
        return delivered

    def receive(self, queue):
        answer = self.sqs.receive_message(QueueUrl=self.template.ref(queue), MessageSystemAttributeNames=["All"])
        return next(iter(answer.get("Messages", ())), None)

    def invoke(self, queue, message, *, seconds=180, function=None):
        """Whether the function is done with the message."""
        function = function or getattr(self, {DROPS: "splitter", CHUNKS: "worker"}.get(queue, "closer"))
        context = LambdaContext("function", "arn", 1024, time.monotonic() + seconds)
        return not function.handle(sqs_event([message], self.template.arn(queue)), context)["batchItemFailures"]

    def deliver(self, queue, message, **options):
        if is_done := self.invoke(queue, message, **options):
            self.sqs.delete_message(QueueUrl=self.template.ref(queue), ReceiptHandle=message["ReceiptHandle"])
        return is_done

    def release(self, queue, message):
        """As if its visibility timeout had passed."""
        self.sqs.change_message_visibility(
            QueueUrl=self.template.ref(queue), ReceiptHandle=message["ReceiptHandle"], VisibilityTimeout=0
        )

    def files(self, prefix=""):
        found = self.s3.list_objects_v2(Bucket="pagefacts-results", Prefix=prefix).get("Contents", ())
        return {
            item["Key"]: self.s3.get_object(Bucket="pagefacts-results", Key=item["Key"])["Body"].read()
            for item in found
        }

    def lines(self, key):
        parts = self.files(f"{key}/{self.jobs.progress(key)['jobId']}/part-").values()
        lines = [json.loads(line) for part in parts for line in part.splitlines()]
        return sorted(lines, key=lambda line: (line["line"], line["pageNumber"]))

    def summary(self, key):
        [summary] = self.files(f"{key}/{self.jobs.progress(key)['jobId']}/summary.json").values()
        return json.loads(summary)

    def listen_for_events(self):
        """A function that gives the completion events sent since its last call."""
        url = self.sqs.create_queue(QueueName="listener")["QueueUrl"]
        arn = self.sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["QueueArn"])["Attributes"]["QueueArn"]
        events = self.aws.client("events")
        pattern = {"source": ["pagefacts"], "detail-type": ["Job Finished"]}
        events.put_rule(Name="finished", EventPattern=json.dumps(pattern))
        events.put_targets(Rule="finished", Targets=[{"Id": "listener", "Arn": arn}])
        return lambda: [
            json.loads(message["Body"])["detail"]
            for message in self.sqs.receive_message(QueueUrl=url, MaxNumberOfMessages=10).get("Messages", ())
        ]
