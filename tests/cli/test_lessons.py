import json
import os

import pytest

from pagefacts import SelectorCache
from pagefacts.api.app import create_app
from pagefacts.engine import Engine
from pagefacts.fetch import HttpFetcher
from tests.support.api import serving
from tests.support.cli import run
from tests.support.servers import Reply, Site
from tests.support.ships import FIRST, SCHEMA, SECOND, fleet


@pytest.fixture
def site(monkeypatch):
    with Site({"/1": fleet(FIRST), "/2": fleet(SECOND)}) as site:
        monkeypatch.setenv("PAGEFACTS_ALLOW_HOSTS", site.host)
        for example in ('{"zq": "Leith"}', '{"xv": "Malta"}'):
            run("extract", "--schema", json.dumps(SCHEMA), "--example", example, site.url("/1"))
        yield site


@pytest.fixture(params=["--cache-path", "--table", "--endpoint"])
def elsewhere(request, site, tmp_path):
    """The flags that name another store, which is empty."""
    if request.param == "--cache-path":
        yield "--cache-path", tmp_path / "other.db"
    elif request.param == "--table":
        keys = {"etld1": "HASH", "schema_hash": "RANGE"}
        request.getfixturevalue("aws").client("dynamodb").create_table(
            TableName="plans",
            KeySchema=[{"AttributeName": name, "KeyType": kind} for name, kind in keys.items()],
            AttributeDefinitions=[{"AttributeName": name, "AttributeType": "S"} for name in keys],
            BillingMode="PAY_PER_REQUEST",
        )
        yield "--table", "plans"
    else:
        engine = Engine(HttpFetcher(site.policy()), cache=SelectorCache(tmp_path / "stack.db"))
        with serving(lambda event, context: create_app(engine, report=id).resolve(event, context)) as server:
            yield "--endpoint", server.url


def test_lessons_move_through_a_folder_unchanged_and_are_checked_and_forgotten(site, elsewhere, tmp_path):
    assert run("lessons", "export", tmp_path / "a").status == 0
    for _ in range(2):
        assert run("lessons", "import", tmp_path / "a", *elsewhere).err == "Imported 2 lessons.\n"
    run("lessons", "export", tmp_path / "b", *elsewhere)
    assert (tmp_path / "b/127.0.0.1.json").read_bytes() == (tmp_path / "a/127.0.0.1.json").read_bytes()
    listed = run("lessons", "list", site.url("/2"), *elsewhere).json
    assert [(row["field"], row["example"]) for row in listed] == [("xv", "Malta"), ("zq", "Leith")]

    assert run("lessons", "check", *elsewhere).status == 0
    site.routes["/1"] = fleet(FIRST).replace("i>", "u>").replace("lu>", "li>")
    checked = run("lessons", "check", *elsewhere)
    assert (checked.status, [line.split()[0] for line in checked.out.splitlines()]) == (1, ["FAILED", "ok"])

    assert run("lessons", "forget", "127.0.0.1", listed[0]["id"], *elsewhere).err == "Forgot 1 lesson.\n"
    assert run("lessons", "forget", "--all", *elsewhere).err == "Forgot 1 lesson.\n"
    run("lessons", "export", tmp_path / "b", *elsewhere)
    assert json.loads((tmp_path / "b/127.0.0.1.json").read_bytes())["lessons"] == []


def test_exported_files_are_checked_without_a_store_and_a_lost_page_fails(site, tmp_path):
    run("lessons", "export", tmp_path)
    os.environ["PAGEFACTS_CACHE_PATH"] = str(tmp_path / "empty.db")
    assert run("lessons", "check", tmp_path).err == "Checked 2 lessons: 0 failed.\n"
    del site.routes["/1"]
    checked = run("lessons", "check", tmp_path)
    assert (checked.status, checked.out.count("404")) == (1, 2)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('"version": 1,\n  "site"', '"version": 9,\n  "site"', "upgrade pagefacts"),
        ('"lessons": [', '"lessons": [[', "line"),
        ('"url": "http://127.0.0.1', '"url": "http://other.example', "lessons.0.url"),
        ('"kind": "css"', '"kind": "xpath"', "lessons.0.plan"),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_imported(site, tmp_path, old, new, says):
    run("lessons", "export", tmp_path)
    (tmp_path / "z.json").write_text((tmp_path / "127.0.0.1.json").read_text().replace(old, new))
    other = ("--cache-path", tmp_path / "other.db")
    refused = run("lessons", "import", tmp_path, *other)
    assert (refused.status, "z.json" in refused.err, says in refused.err) == (2, True, True)
    assert run("lessons", "list", *other).json == []


def test_forgetting_needs_a_site_or_all(site):
    assert run("lessons", "forget").status == 2
    assert len(run("lessons", "list").json) == 2


def test_a_check_of_nothing_does_not_pass(site, tmp_path):
    for arguments in (["lesons"], ["--cache-path", tmp_path / "empty.db"]):
        refused = run("lessons", "check", *arguments)
        assert (refused.status, "name their folder" in refused.err) == (2, True)


def test_a_page_behind_a_login_is_checked_with_its_header(site):
    site.routes["/1"] = lambda request: fleet(FIRST) if request.headers["Cookie"] == "id=1" else Reply("", 403)
    assert run("lessons", "check").status == 1
    assert run("lessons", "check", "--header-for", "127.0.0.1", "Cookie: id=1").status == 0


def test_one_sites_export_drops_what_was_forgotten_but_not_what_another_store_taught(site, tmp_path):
    def exported(*store):
        run("lessons", "export", tmp_path / "out", "127.0.0.1", *store)
        return len(json.loads((tmp_path / "out/127.0.0.1.json").read_bytes())["lessons"])

    assert [exported(), exported("--cache-path", tmp_path / "empty.db")] == [2, 2]
    run("lessons", "forget", "127.0.0.1")
    assert exported() == 0


def test_an_example_on_a_file_says_that_it_needs_a_site_to_last(tmp_path):
    (file := tmp_path / "ships.html").write_text(fleet(FIRST))
    command = ("extract", "--schema", json.dumps(SCHEMA), "--example", '{"zq": "Leith"}', file)
    assert "--base-url" in run(*command).err
    assert "--base-url" not in run(*command, "--base-url", "https://port.example/1").err
