import csv
import io
import json

import pytest

from pagefacts import PagefactsError, extract_with_schema, suggest_schemas
from pagefacts.api.app import create_app
from pagefacts.engine import Engine
from pagefacts.fetch import HttpFetcher
from tests.support.api import LAMPS, serving, shop
from tests.support.cli import run
from tests.support.servers import Reply, Site

TITLES = [lamp["title"] for lamp in LAMPS]
SITEMAP = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>/lamps</loc></url></urlset>'


@pytest.fixture
def site():
    with Site({"/lamps": shop(), "/sitemap.xml": Reply(SITEMAP, content_type="application/xml")}) as site:
        yield site


def titles_of(records):
    return [record["title"] for record in records]


def test_the_library_suggests_a_schema_that_gives_its_sample():
    first = suggest_schemas(shop(), url="https://shop.example/")[0]
    records = extract_with_schema(shop(), first.schema, url="https://shop.example/").records
    assert (titles_of(records), first.count, first.sample) == (TITLES, len(LAMPS), records[:3])


def test_the_library_refuses_what_is_no_page():
    with pytest.raises(PagefactsError, match="`html` must be"):
        suggest_schemas(None)


def test_the_command_gives_the_same_here_and_through_a_stack(site):
    here = run("suggest", "--allow-host", site.host, site.url("/lamps")).json
    engine = Engine(HttpFetcher(site.policy()))
    with serving(lambda event, context: create_app(engine, report=id).resolve(event, context)) as stack:
        assert run("suggest", "--endpoint", stack.url, site.url("/lamps")).json == here
        assert titles_of(run("extract", "--endpoint", stack.url, "-", stdin=shop().encode()).json["data"]) == TITLES
    assert here["suggestions"] == [each.to_dict() for each in suggest_schemas(shop(), url=site.url("/lamps"))]


def test_a_table_and_a_csv_hold_the_whole_schema():
    schema = suggest_schemas(shop())[0].schema
    table = run("suggest", "-", "--format", "table", stdin=shop().encode()).out
    assert f"--schema '{json.dumps(schema)}'" in table
    assert TITLES[0] in table
    rows = csv.DictReader(io.StringIO(run("suggest", "-", "--format", "csv", stdin=shop().encode()).out))
    assert json.loads(next(rows)["schema"]) == schema


def test_extract_without_a_schema_uses_the_first_and_shows_it():
    ran = run("extract", "-", stdin=shop().encode())
    assert titles_of(ran.json["data"]) == TITLES
    assert ran.err == f"pagefacts: Using --schema '{json.dumps(suggest_schemas(shop())[0].schema)}'\n"


def test_the_schema_comes_from_the_first_page_that_can_be_read(site):
    ran = run("extract", "--allow-host", site.host, site.url("/gone"), site.url("/sitemap.xml"))
    assert (ran.status, ran.json[0]["error"]["code"], titles_of(ran.json[1]["data"])) == (1, "page_gone", TITLES)


def test_with_nothing_to_suggest_extract_says_why(site):
    gone = run("extract", "--allow-host", site.host, site.url("/gone"))
    assert (gone.status, gone.out, "404" in gone.err) == (1, "", True)
    empty = run("extract", "-", stdin=b"<html><body></body></html>")
    assert (empty.status, "Give --schema" in empty.err) == (2, True)
