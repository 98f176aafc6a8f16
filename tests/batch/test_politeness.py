"""What a job asks of a site, of the cache and of the renderer."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

from botocore.client import BaseClient

from pagefacts.batch.manifests import Entry
from pagefacts.batch.state import chunks
from pagefacts.batch.state.chunks import cut, windows_of
from pagefacts.batch.working.pages import OneAtATime
from pagefacts.batch.working.turns import HostTurns
from pagefacts.batch.working.worker import RENEW_AT_RECEIVE
from pagefacts.cache.dynamo import DynamoSelectorCache
from tests.support.batch import CHUNKS, DEAD_CHUNKS, SCHEMA, item_urls, product_page
from tests.support.servers import Reply, in_turn

KEY = "job.json"


def chunks_of(urls, job="job", groups=2, **options):
    entries = (Entry(line, {"url": url}) for line, url in enumerate(urls, 1))
    return [chunk for window in windows_of(entries) for chunk in cut(window, job, options, groups)]


def two_groups_at_once(stack, site, monkeypatch, pages):
    monkeypatch.setattr(chunks, "CHUNK_PAGES", pages // 2)
    stack.split(KEY, {"schema": SCHEMA, "urls": item_urls(site, pages)})
    deliveries = [(stack.receive(CHUNKS), stack.new_worker()) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda delivery: stack.deliver(CHUNKS, delivery[0], function=delivery[1]), deliveries))
    stack.finish(KEY)


def test_a_site_has_the_same_few_groups_in_every_job():
    urls = [f"https://{host}.shop.example/{number}" for number in range(500) for host in ("www", "m")]
    other_site = chunks_of(["https://other.example/"], groups=3)

    groups = Counter(chunk.group for job in "ab" for chunk in chunks_of(urls, job, groups=3))

    assert len(groups) == 3 and min(groups.values()) >= 12
    assert other_site[0].group not in groups


def test_thousands_of_one_page_sites_share_chunks_and_long_walks_do_not():
    strays = chunks_of([f"https://site{number}.example/" for number in range(5000)])

    assert len(strays) < 200
    assert sorted(entry.line for chunk in strays for entry in chunk.entries) == list(range(1, 5001))
    assert [len(chunk.entries) for chunk in chunks_of(["https://shop.example/"] * 5, maxPages=20)] == [2, 2, 1]


def test_a_worker_fetches_as_many_pages_at_once_as_it_is_set_to(stack, site):
    together, inside, most = threading.Barrier(4, timeout=50), [], []

    def meet(_request):
        inside.append(1)
        most.append(len(inside))
        together.wait()
        inside.pop()
        return product_page(1)

    site.routes["/item"] = meet

    stack.run(KEY, {"schema": SCHEMA, "urls": item_urls(site, 12)})

    assert (max(most), stack.summary(KEY)["succeeded"]) == (4, 12)


def test_two_workers_learn_a_site_once_and_write_its_counters_once_a_chunk(stack, site, monkeypatch):
    calls, real_call = Counter(), BaseClient._make_api_call

    def counting(client, operation, parameters):
        calls[parameters.get("TableName"), operation] += 1
        return real_call(client, operation, parameters)

    def priced(request):
        # Any page may come first, and a plan from one that only declares its price may cost a write for probation.
        number = int(request.path.partition("=")[2])
        return product_page(number).replace("</h1>", f'</h1><p class="price">${number + 0.5:.2f}</p>')

    monkeypatch.setattr(BaseClient, "_make_api_call", counting)
    site.routes["/item"] = priced

    two_groups_at_once(stack, site, monkeypatch, pages=24)

    assert Counter(line["cache"] for line in stack.lines(KEY)) == {"miss": 1, "hit": 23}
    assert calls["pagefacts-plans", "PutItem"] + calls["pagefacts-plans", "UpdateItem"] == 3
    assert [entry["successes"] for entry in DynamoSelectorCache("pagefacts-plans").entries()] == [23]


def test_crawl_delay_holds_across_groups(stack, site, monkeypatch):
    site.routes["/robots.txt"] = Reply("User-agent: *\nCrawl-delay: 0.25\n", content_type="text/plain")
    turns, arrivals, real_book = [], [], HostTurns.book

    def book(*arguments):
        if turn := real_book(*arguments):
            turns.append(turn)
        return turn

    monkeypatch.setattr(HostTurns, "book", book)
    site.routes["/item"] = lambda _request: arrivals.append(time.time()) or product_page(1)

    two_groups_at_once(stack, site, monkeypatch, pages=6)

    assert len(arrivals) == 6
    assert all(later - earlier > 0.249 for earlier, later in pairwise(sorted(turns)))
    assert all(arrival > turn - 0.002 for arrival, turn in zip(sorted(arrivals), sorted(turns), strict=True))


def test_a_long_crawl_delay_frees_the_worker(stack, site):
    site.routes["/robots.txt"] = Reply("User-agent: *\nCrawl-delay: 600\n", content_type="text/plain")

    stack.split(KEY, {"schema": SCHEMA, "urls": item_urls(site, 5)})

    assert stack.drain(CHUNKS) == 2
    assert (len(site.paths), stack.jobs.progress(KEY)["state"]) == (1, "running")


def test_passing_failures_are_retried_and_lasting_ones_are_not(stack, site):
    site.routes["/item?n=1"] = in_turn(Reply("", 503), Reply("", 429), product_page(1))
    site.routes["/item?n=2"] = Reply("", 500)
    site.routes["/item?n=3"] = Reply("", 404)

    flaky, down, gone = stack.run(KEY, {"schema": SCHEMA, "urls": item_urls(site, 3)})

    assert (flaky["data"]["name"], down["error"]["status"], gone["error"]["code"]) == ("Lamp 1", 500, "page_gone")
    assert Counter(site.paths) == {"/item?n=1": 3, "/item?n=2": 4, "/item?n=3": 1}


def test_retry_after_is_waited_out(stack, site):
    arrivals, reply = [], in_turn(Reply("", 429, {"Retry-After": "1"}), product_page(1))
    site.routes["/item"] = lambda request: arrivals.append(time.time()) or reply(request)

    [line] = stack.run(KEY, {"schema": SCHEMA, "urls": item_urls(site, 1)})

    assert line["data"]["name"] == "Lamp 1"
    assert arrivals[1] - arrivals[0] >= 1


def test_retry_after_stops_other_jobs_too_and_waiting_never_makes_a_dead_letter(stack, site):
    site.routes["/busy"] = Reply("", 429, {"Retry-After": "600"})
    stack.split("first.txt", site.url("/busy"))
    stack.deliver(CHUNKS, stack.receive(CHUNKS))
    stack.split("second.txt", site.url("/item?n=1"))
    allowed = stack.template.properties(CHUNKS)["RedrivePolicy"]["maxReceiveCount"]

    for _ in range(2 * allowed + 2):
        message = stack.receive(CHUNKS)
        assert int(message["Attributes"]["ApproximateReceiveCount"]) <= RENEW_AT_RECEIVE
        if not stack.deliver(CHUNKS, message):
            stack.release(CHUNKS, message)

    assert (site.paths, stack.receive(DEAD_CHUNKS)) == (["/busy"], None)


def test_a_site_that_asks_for_hours_is_left_alone_and_the_job_ends(stack, site):
    site.routes["/item"] = Reply("", 503, {"Retry-After": "7200"})
    stack.worker = replace(stack.worker, fetches_at_once=1)

    first, second = stack.run(KEY, {"schema": SCHEMA, "urls": item_urls(site, 2)})

    assert (first["error"]["status"], len(site.paths)) == (503, 1)
    assert "Retry-After" in second["error"]["detail"]


def test_a_worker_has_one_render_under_way_at_a_time(stack, site):
    inside, most = [], []

    class Renderer:
        def get(self, url, *, headers, deadline, **_):
            inside.append(url)
            time.sleep(0.02)
            most.append(len(inside))
            inside.pop()
            return stack.worker.fetcher.get(url, headers=headers, deadline=deadline)

    assert isinstance(stack.worker.engine.renderer, OneAtATime)
    stack.worker = replace(stack.worker, engine=replace(stack.worker.engine, renderer=OneAtATime(Renderer())))

    stack.run(KEY, {"schema": SCHEMA, "profile": "render", "urls": item_urls(site, 6)})

    assert most == [1] * 6
