from functools import cache
from types import SimpleNamespace

import boto3
import pytest

from pagefacts.batch.state import aws as batch_aws
from pagefacts.batch.working import attempts, turns
from pagefacts.cache import dynamo
from tests.support.batch import Stack, product_page
from tests.support.servers import Site

_REUSING_BOTO3 = SimpleNamespace(client=cache(boto3.client))


@pytest.fixture
def site():
    with Site({"/item": lambda request: product_page(int(request.path.partition("=")[2]))}) as site:
        yield site


@pytest.fixture
def stack(aws, monkeypatch):
    monkeypatch.setattr(attempts, "RETRY_PAUSES", (0.01, 0.01, 0.01))
    # Making clients would be much of a test's time, and on a busy machine their timeouts and the lease would run out.
    monkeypatch.setattr("local.aws.boto3", _REUSING_BOTO3)
    monkeypatch.setattr(batch_aws, "boto3", SimpleNamespace(client=lambda service, **_: aws.client(service)))
    monkeypatch.setattr(dynamo, "aws_client", lambda service, **_: aws.client(service))
    monkeypatch.setattr(turns, "_LEASE_SECONDS", 300)
    return Stack(aws)
