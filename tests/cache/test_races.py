"""32 writers at once, each with a cache object of its own, as separate functions would have."""

import threading
from concurrent.futures import ThreadPoolExecutor

from pagefacts.plans import Plan
from pagefacts.plans.model import RecordLocator
from pagefacts.records.stored.entry import Entry, Key, Notes, StoredPlan
from tests.support.shop import extract, page, products

WRITERS = 32
KEY = Key("shop.example", "abc")


def entry(name):
    return Entry(name, (StoredPlan(Plan(RecordLocator("css", f".{name}")), 0.4),), updated_at=2_000_000_000)


def race(backend, act):
    start = threading.Barrier(WRITERS)

    def run(number):
        cache = backend.open()
        start.wait()
        return act(cache, number)

    with ThreadPoolExecutor(WRITERS) as pool:
        return list(pool.map(run, range(WRITERS)))


def test_one_first_plan_wins_and_then_one_replacement(backend, cache):
    over = None
    for name in ("first", "second"):
        won = race(backend, lambda own, number, name=name, over=over: own.replace(KEY, entry(f"{name}{number}"), over))
        assert sum(won) == 1
        over = f"{name}{won.index(True)}"
        assert cache.read(KEY).plans == entry(over).plans


def test_no_count_is_lost_even_beside_a_note(backend, cache):
    cache.replace(KEY, entry("one"), None)

    def act(own, number):
        own.count(KEY, "one", 0 if number % 4 else None)
        if number % 8 == 0:
            own.annotate(KEY, "one", Notes(render_until=5))

    race(backend, act)
    stored = cache.read(KEY)
    assert (stored.plans[0].successes, stored.failures, stored.notes.render_until) == (24, 8, 5)


def test_a_replaced_plan_is_never_credited(backend, cache):
    cache.replace(KEY, entry("old"), None)
    race(
        backend, lambda own, number: own.replace(KEY, entry("new"), "old") if number == 9 else own.count(KEY, "old", 0)
    )
    cache.count(KEY, "old", 0)
    stored = cache.read(KEY)
    assert (stored.revision, stored.plans[0].successes) == ("new", 0)


def test_a_late_write_does_not_bring_back_a_forgotten_entry(backend, cache):
    cache.replace(KEY, entry("old"), None)
    cache.forget()
    cache.count(KEY, "old", 0)
    cache.annotate(KEY, "old", Notes(render_until=5))
    assert not cache.replace(KEY, entry("new"), "old")
    assert backend.rows() == []


def test_every_racing_request_keeps_its_own_result(backend, cache):
    results = race(backend, lambda own, number: extract(page(number + 1), own))
    assert [result.data for result in results] == [products(number + 1) for number in range(WRITERS)]
    assert not any(result.issues for result in results)
    (stored,) = cache.entries()
    assert len(stored["plans"]) == 1
    assert stored["successes"] == sum(result.cache == "hit" for result in results)
