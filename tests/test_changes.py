"""`pagefacts diff`, on results as the command line and jobs save them."""

import csv
import gzip
import json

import pytest

from tests.support.cli import run

SITE = "https://shop.example"
GONE = {"code": "fetch_failed", "detail": "It answered 500."}
A, B, C = ({"sku": sku, "price": price, "size": {"cm": 9}} for sku, price in (("a", 1), ("b", 2), ("c", 3)))


def read(path, data, **keys):
    return {"url": SITE + path, "data": data, "issues": [], "nextPage": None, **keys}


def failed(path, **keys):
    return {"url": SITE + path, "error": GONE, **keys}


def unread(place, path):
    return {"path": place, "message": f"{SITE}{path}: page_gone: 404.", "code": "page_gone", "url": SITE + path}


@pytest.fixture
def diff(tmp_path):
    def compare(old, new, *flags):
        for name, results in (("old", old), ("new", new)):
            (tmp_path / name).write_bytes(results if isinstance(results, bytes) else json.dumps(results).encode())
        return run("diff", tmp_path / "old", tmp_path / "new", *flags)

    return compare


def kinds(ran):
    return [(change["change"], change["key"]) for change in ran.json]


def test_added_changed_and_removed(diff):
    newer = A | {"price": 1.5, "size": {"cm": 10}}
    ran = diff(read("/", [A, B]), read("/", [C, newer]), "--key", "sku")
    assert ran.json == [
        {"change": "added", "key": "c", "record": C},
        {"change": "changed", "key": "a", "record": newer, "fields": {"price": [1, 1.5], "size.cm": [9, 10]}},
        {"change": "removed", "key": "b", "record": B},
    ]
    assert (ran.status, ran.err) == (0, "1 added, 1 removed, 1 changed\n")


def test_order_another_page_a_new_field_and_a_numbers_spelling_are_no_change(diff):
    new = [read("/1", [B | {"price": 2.0}]), read("/2", [A | {"colour": "red"}])]
    assert diff([read("/1", [A]), read("/2", [B])], new, "--key", "sku").json == []


def test_one_record_pages_go_by_their_url(diff):
    ran = diff([read("/a", A), read("/b", B)], [read("/a", A | {"price": 5}), read("/c", C)])
    assert kinds(ran) == [("changed", f"{SITE}/a"), ("added", f"{SITE}/c"), ("removed", f"{SITE}/b")]


def test_a_key_may_repeat_be_null_have_parts_and_be_used_by_two_sites(diff):
    assert kinds(diff([A, A, A | {"price": 7}], [A | {"price": 8}, A, A], "--key", "sku")) == [("changed", "a")]
    assert kinds(diff([A | {"sku": None}], [B | {"sku": None}], "--key", "sku")) == [("added", None), ("removed", None)]
    assert kinds(diff([A], [A, B], "--key", "sku", "--key", "size.cm")) == [("added", ["b", 9])]
    other = read("", [A | {"price": 4}], url="https://other.example/")
    assert diff([read("/", [A]), other], [other, read("/", [A])], "--key", "sku").json == []


@pytest.mark.parametrize("key", ["sku", "products.sku"])
def test_the_key_may_be_in_a_records_array(diff, key):
    old, new = (read("/", {"heading": "Lamps", "products": items}) for items in ([A, B], [A, C]))
    assert kinds(diff(old, new, "--key", key)) == [("added", "c"), ("removed", "b")]


@pytest.mark.parametrize(
    ("new", "page"),
    [
        ([read("/1", [A]), failed("/2")], "/2"),
        ([read("/1", [A]), failed("/redirects-to-2")], "/redirects-to-2"),
        ([read("/1", [A]), failed("/sitemap.xml")], "/sitemap.xml"),
        ([read("/1", [A]), read("/2", [], nextPage=f"{SITE}/3", error=GONE)], "/3"),
        ([read("/1", [A]), read("/2", [], pageNumber=1), failed("/3", pageNumber=2)], "/3"),
        ([read("/1", [A]), read("/2", [], issues=[{"path": "", "message": "Time ran out.", "code": "timeout"}])], "/2"),
    ],
)
def test_a_failed_page_is_never_a_removal(diff, new, page):
    ran = diff([read("/1", [A]), read("/2", [B, C])], new, "--key", "sku")
    assert [(line["change"], line["key"], line["unread"]) for line in ran.json] == [("failed", SITE + page, ["b", "c"])]
    assert f"{SITE}{page} failed" in ran.err


def test_a_failure_hides_no_other_pages_removal_and_is_told_once(diff):
    old, new = [read("/1", [A, C]), read("/2", [B])], [read("/1", [A]), failed("/2")]
    assert kinds(diff(old, new, "--key", "sku")) == [("removed", "c"), ("failed", f"{SITE}/2")]
    assert diff(new, new, "--key", "sku").json == []
    assert kinds(diff(new, old, "--key", "sku")) == [("added", "c"), ("recovered", "b")]


def test_a_detail_page_that_failed_changes_none_of_its_fields(diff):
    whole = read("/", [A | {"text": "Brass"}, B | {"text": "Iron"}])
    holed = read("/", [A | {"text": None, "price": 4}, B | {"text": "Iron"}], issues=[unread("0", "/a")])
    changed, failure = diff(whole, holed, "--key", "sku").json
    assert (changed["fields"], failure["key"], failure["unread"]) == ({"price": [1, 4]}, f"{SITE}/a", ["a"])
    assert kinds(diff(holed, whole, "--key", "sku")) == [("changed", "a"), ("recovered", "a")]


@pytest.mark.parametrize(
    ("records", "lost"),
    [
        ([each | {"price": None} for each in (A, B, C)], ["price"]),
        ([each | {"sku": None} for each in (A, B, C)], ["sku"]),
        ([], ["price", "size.cm", "sku"]),
    ],
)
def test_what_a_whole_site_lost_is_one_line(diff, records, lost):
    ran = diff(read("/", [A, B, C]), read("/", records), "--key", "sku")
    assert ran.json == [{"change": "lost", "key": "shop.example", "lost": lost}]


def test_a_rare_field_that_ends_is_a_change(diff):
    old, new = ([A | {"was": was}, B | {"was": None}, C | {"was": None}] for was in (3, None))
    assert kinds(diff(read("/", old), read("/", new), "--key", "sku")) == [("changed", "a")]


@pytest.mark.parametrize(
    "save",
    [
        lambda results: json.dumps(results, indent=2).encode("utf-16"),
        lambda results: gzip.compress("\r\n".join(map(json.dumps, results)).encode("utf-8-sig")),
        lambda results: "\n".join(json.dumps(result, indent=1) for result in results).encode(),
    ],
)
def test_results_are_read_however_they_were_saved(diff, save):
    assert kinds(diff(save([read("/a", A), read("/b", B)]), [read("/a", A)])) == [("removed", f"{SITE}/b")]


def test_each_format(diff):
    pair = [A], [A | {"price": "=1+1"}], "--key", "sku", "--format"
    assert list(csv.reader(diff(*pair, "csv").out.splitlines())) == [
        ["change", "key", "field", "old", "new"],
        ["changed", "a", "price", "1", "'=1+1"],
    ]
    assert json.loads(diff(*pair, "jsonl").out)["fields"] == {"price": [1, "=1+1"]}
    assert diff(*pair, "table").out.split()[-5:] == ["changed", "a", "price", "1", "=1+1"]


@pytest.mark.parametrize(
    ("new", "flags", "said"),
    [
        ([A], (), "needs a key"),
        ([A], ("--key", "id"), "They have sku, price"),
        ([{"name": "a"}], ("--key", "sku"), "They have name"),
        (b'"sku","price"\n"a",1', ("--key", "sku"), "not a result in JSON"),
        (json.dumps([A, B]).encode()[:-9], ("--key", "sku"), "not a result in JSON"),
        (b"", ("--key", "sku"), "is empty"),
    ],
)
def test_a_mistake_gives_no_changes(diff, new, flags, said):
    ran = diff([A], new, *flags)
    assert (ran.status, ran.out, said in ran.err) == (2, "", True)
