import math
import pickle
import socket
import time

import boto3
import pytest
from botocore.config import Config
from botocore.stub import Stubber

from pagefacts import DynamoSelectorCache, PagefactsError
from pagefacts.cache.tally import Tally
from pagefacts.records.stored.entry import Key
from tests.support.shop import extract, messages, page, products, redesigned


def test_a_hit_costs_two_reads_and_one_write_and_reuses_the_compiled_plan(dynamo):
    cache = dynamo.open()
    extract(page(1), cache)
    dynamo.calls.clear()
    second = extract(page(2), cache)
    assert dynamo.calls == ["GetItem", "GetItem", "UpdateItem"]
    assert extract(page(3), cache).plan is second.plan


def test_an_item_with_one_plan_is_a_single_write_unit(dynamo):
    extract(page(), dynamo.open())
    (row,) = dynamo.rows()
    assert sum(len(name) + len(str(value)) for name, value in row.items()) < 1024


@pytest.mark.parametrize(("hold_seconds", "writes"), [(600, 5), (math.inf, 0)])
def test_a_busy_function_adds_its_counts_up_until_they_are_flushed(dynamo, hold_seconds, writes):
    cache = dynamo.holding(hold_seconds)
    for number in range(1, 14):
        extract(page(number), cache)
    assert dynamo.calls.count("UpdateItem") == dynamo.rows()[0]["successes"] == writes
    cache.flush(), cache.flush()
    assert (dynamo.calls.count("UpdateItem"), dynamo.rows()[0]["successes"]) == (writes + 1, 12)


def test_held_counts_go_with_the_first_hit_after_the_wait(monkeypatch):
    key, tally = Key("shop.example", "abc"), Tally(10)
    assert [bool(tally.add(key, "r", "successes")) for _ in range(8)] == [True] * 5 + [False] * 3
    later = time.monotonic() + 11
    monkeypatch.setattr("pagefacts.cache.tally.time.monotonic", lambda: later)
    assert tally.add(key, "r", "successes") == (key, "r", {"successes": 4})


def test_holding_counts_for_many_sites_loses_none():
    tally = Tally(math.inf)
    due = [tally.add(Key(f"site{number}.example", "abc"), "r", "successes") for number in range(3000)]
    held = tally.drain()
    assert len(held) == 1024
    assert sum(counts.total() for _, _, counts in [*filter(None, due), *held]) == 3000


def test_a_late_count_for_a_replaced_plan_does_not_cost_the_new_one_its_counts():
    key, tally = Key("shop.example", "abc"), Tally(math.inf)
    for revision in ("new", "new", "old", "new"):
        tally.add(key, revision, "successes")
    assert (key, "new", {"successes": 3}) in tally.drain()


def test_the_cache_can_be_sent_to_another_process(dynamo):
    cache = DynamoSelectorCache("plans")
    extract(page(1), cache)
    assert extract(page(2), pickle.loads(pickle.dumps(cache))).cache == "hit"


def test_a_resource_in_place_of_a_name_or_a_client_is_refused(dynamo):
    for arguments in ((dynamo.table,), ("plans", dynamo.table), ("plans", boto3.resource("dynamodb"))):
        with pytest.raises(PagefactsError, match="must be"):
            DynamoSelectorCache(*arguments)


def test_held_counts_are_not_credited_to_a_plan_that_came_later(dynamo):
    holder = dynamo.holding(math.inf)
    extract(page(1), holder), extract(page(2), holder)
    extract(page(3, redesigned("new")), dynamo.open())
    holder.flush()
    assert dynamo.rows()[0]["successes"] == 0


def test_an_item_with_nothing_but_its_key_is_written_over(dynamo):
    cache = dynamo.open()
    extract(page(1), cache)
    dynamo.put({name: dynamo.rows()[0][name] for name in ("etld1", "schema_hash")})
    assert [extract(page(number), cache).cache for number in (2, 3)] == ["miss", "hit"]


def test_a_missing_table_costs_speed_only(aws):
    cache = DynamoSelectorCache("absent")
    result = extract(page(), cache)
    assert (result.data, result.cache) == (products(), "miss")
    assert "absent: ResourceNotFoundException" in messages(result)
    with pytest.raises(PagefactsError, match="ResourceNotFoundException"):
        cache.entries()


def test_a_client_that_cannot_be_made_costs_speed_only(monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", "no scheme")
    result = extract(page(), DynamoSelectorCache("plans"))
    assert (result.data, result.cache) == (products(), "miss")
    assert "ValueError" in messages(result)


def test_a_throttled_write_keeps_the_answer_and_hides_the_account(aws):
    client = aws.client("dynamodb")
    with Stubber(client) as stub:
        stub.add_response("get_item", {})
        stub.add_response("get_item", {})
        stub.add_client_error("put_item", "ThrottlingException", "arn:aws:iam::123456789012:role/api is too fast")
        result = extract(page(), DynamoSelectorCache("plans", client))
    assert result.data == products()
    assert "ThrottlingException" in messages(result)
    assert "123456789012" not in messages(result)


def test_a_table_that_hangs_is_waited_for_once():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        config = Config(read_timeout=0.6, retries={"total_max_attempts": 1})
        client = boto3.client("dynamodb", endpoint_url=f"http://127.0.0.1:{silent.getsockname()[1]}", config=config)
        calls = []
        client.meta.events.register("before-call.dynamodb", lambda model, **_: calls.append(model.name))
        cache = DynamoSelectorCache("plans", client)
        results = [extract(page(number), cache) for number in (1, 2)]
    assert [result.data for result in results] == [products(1), products(2)]
    assert all("ReadTimeoutError" in messages(result) for result in results)
    assert calls == ["GetItem"]
