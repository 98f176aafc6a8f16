"""`extract_many`, the asyncio twins, and Pydantic instances."""

import asyncio
import itertools
import threading

import pytest
from pydantic import BaseModel, Field, HttpUrl, RootModel

from pagefacts import (
    PagefactsError,
    aextract_many,
    aextract_url_with_schema,
    extract_many,
    extract_url_with_schema,
    extract_with_schema,
)
from tests.support.catalogue import DETAILS, LAMP, LIST, Catalogue, urlset
from tests.support.shop import URL, keeper, kept_card, page, products


class Lamp(BaseModel):
    title: str
    price: float = Field(lt=33)
    url: HttpUrl
    horsepower: int = 0


class Details(BaseModel):
    sku: str


def test_results_come_in_order_and_a_failure_is_one_of_them(shop):
    shop.failing = {1: 404}
    first, gone, typo, last = extract_many([shop.link(0), shop.link(1), "shop.example", shop.link(2)], LAMP)
    assert (first.error, first.record["price"], last.record["price"]) == (None, 20.5, 26.5)
    assert (gone.error.code, gone.records, typo.error.code) == ("page_gone", [], "invalid_url")
    assert gone.to_dict() == {"url": shop.link(1), "error": gone.error.to_dict()}


def test_a_mistake_in_the_options_is_raised_at_the_call():
    for options in ({"schema": {"a": "strang"}}, {"concurrency": 0}, {"since": "lately"}, {"site_headers": {"a": 1}}):
        with pytest.raises(PagefactsError):
            extract_many([URL], **{"schema": LAMP} | options)


def test_endless_urls_are_taken_as_they_are_needed():
    numbers = itertools.count()
    results = extract_many((f"{URL}/{number}" for number in numbers), LIST, fetch_page=lambda _: page())
    assert [result.url for result in itertools.islice(results, 2)] == [f"{URL}/0", f"{URL}/1"]
    results.close()
    assert next(numbers) <= 130


def test_concurrency_bounds_lists_and_details_together(shop):
    lock, under_way, most = threading.Lock(), 0, 0
    pair = threading.Barrier(2, timeout=30)

    def counting(route):
        def answer(request):
            nonlocal under_way, most
            with lock:
                under_way += 1
                most = max(most, under_way)
            if request.path in ("/lamps?page=1", "/lamps?page=2"):
                pair.wait()
            threading.Event().wait(0.02)
            with lock:
                under_way -= 1
            return route(request)

        return answer

    shop.routes = {path: counting(route) for path, route in shop.routes.items()}
    urls = [shop.url(f"/lamps?page={number}") for number in (1, 2, 3)]
    results = extract_many(urls, LIST, follow=DETAILS, concurrency=2)
    assert ([record for result in results for record in result.records], most) == (shop.records(), 2)


def test_headers_are_for_the_first_site_and_others_are_named(shop, monkeypatch):
    monkeypatch.setenv("PAGEFACTS_ALLOW_HOSTS", "127.0.0.1,localhost")
    with Catalogue(name="localhost") as other:
        urls = [shop.link(0), other.link(0)]
        with pytest.warns(UserWarning, match="only to 127.0.0.1"):
            list(extract_many(urls, LAMP, headers={"X-Key": "k"}))
        assert (shop.headers_at("/p/0")["X-Key"], other.headers_at("/p/0")["X-Key"]) == ("k", None)
        list(extract_many(urls, LAMP, site_headers={"localhost": {"X-Key": "own"}}))
        assert (shop.headers_at("/p/0")["X-Key"], other.headers_at("/p/0")["X-Key"]) == (None, "own")


def test_examples_teach_the_first_page_of_a_sitemap_and_go_on():
    pages = {f"{URL}/{number}": page(number, kept_card) for number in (1, 2)}
    fetch_page = (pages | {URL: urlset(*pages)}).get
    examples = {"warden": keeper(products()[0])}
    _, second = extract_many([URL], [{"warden": "string"}], examples=examples, fetch_page=fetch_page)
    assert (second.records, second.issues) == ([{"warden": keeper(item)} for item in products(2)], [])


def test_the_twins_give_the_same_and_leave_the_loop_free(shop):
    loop_ran = threading.Event()
    lamp = shop.routes["/p/0"]
    shop.routes["/p/0"] = lambda request: loop_ran.wait(30) and lamp(request)

    async def job():
        asyncio.get_running_loop().call_later(0.05, loop_ran.set)
        whole = await aextract_url_with_schema(shop.url("/lamps"), LIST, max_pages=3, follow=DETAILS)
        return whole, [result async for result in aextract_many([shop.link(1), shop.url("/gone")], LAMP)]

    whole, (found, gone) = asyncio.run(job())
    assert (whole.records, found.record["price"], gone.error.code) == (shop.records(), 23.5, "page_gone")


def test_an_async_fetch_page_runs_on_the_callers_loop():
    async def fetch_page(url):
        assert threading.current_thread() is threading.main_thread()
        return page()

    assert len(asyncio.run(aextract_url_with_schema(URL, LIST, fetch_page=fetch_page)).records) == 6


def test_cancelling_ends_a_walk(shop):
    asked, cancelled, listing = threading.Event(), threading.Event(), shop.routes["/lamps"]
    shop.routes["/lamps"] = lambda request: asked.set() or (cancelled.wait(30) and listing(request))

    async def job():
        task = asyncio.create_task(aextract_url_with_schema(shop.url("/lamps"), LIST, max_pages=3, follow=DETAILS))
        await asyncio.to_thread(asked.wait, 30)
        task.cancel()
        await asyncio.wait([task])
        cancelled.set()

    asyncio.run(job())
    assert shop.paths == ["/lamps"]


def test_models_are_the_valid_records_with_defaults_for_nulls():
    result = extract_with_schema(page(), list[Lamp], url=URL)
    assert result.models == [Lamp(**item) for item in products()[:5]]
    assert [(issue.path, "less than 33" in issue.message) for issue in result.issues] == [("5.price", True)]
    assert len(result.records) == 6
    assert len(extract_with_schema(page(count=4), RootModel[list[Lamp]], url=URL).models[0].root) == 4
    with pytest.raises(PagefactsError, match="Pydantic"):
        _ = extract_with_schema(page(), LIST).models


def test_a_followed_model_adds_its_fields(shop):
    first = extract_url_with_schema(shop.url("/lamps"), list[Lamp], follow=Details).models[0]
    assert isinstance(first, Lamp) and (first.price, first.sku) == (20.5, "LMP-0000")
