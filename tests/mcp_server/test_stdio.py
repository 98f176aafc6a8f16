"""`pagefacts mcp` in a process of its own, called by the official client."""

import json
import os
import subprocess
import sys

import pytest
from anyio.from_thread import start_blocking_portal
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters

from pagefacts.api.openapi import openapi_document
from tests.support.api import KETTLE, LAMP_SCHEMA, LAMPS, other_lamps, shop
from tests.support.servers import Site, redirect

MOST_CHARACTERS = 6000
MANY = [{"title": f"Reading lamp no. {number}", "price": 20 + number} for number in range(300)]


@pytest.fixture(scope="module")
def site():
    first = shop(foot='<a rel="next" href="/2">Next</a>')
    details = {f"/p/{n}": f"<main><h1>Lamp</h1><p>SKU: L-10{n}</p></main>" for n in range(4)}
    with Site({"/1": first, "/2": shop(other_lamps(2)), "/k": KETTLE, "/many": shop(MANY), **details}) as site:
        yield site


@pytest.fixture(scope="module", params=["auto", "legacy"])
def agent(site, request):
    arguments = ["-m", "pagefacts", "mcp", "--allow-host", site.host, "--max-chars", str(MOST_CHARACTERS)]
    client = Client(StdioServerParameters(command=sys.executable, args=arguments, env=os.environ), mode=request.param)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Agent(portal, client)


class Agent:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self._client.list_tools).tools}

    def ask(self, tool, **arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        [content] = result.content
        self.length = len(content.text)
        assert json.loads(content.text) == result.structured_content
        assert result.is_error == ("code" in result.structured_content)
        return result.structured_content


def test_the_tools_take_their_routes_keys(agent):
    shapes = {"extract_records": "RecordsRequest", "extract_facts": "FactsRequest", "suggest_schemas": "SuggestRequest"}
    tools, documented = agent.tools(), openapi_document()["components"]["schemas"]
    assert tools.keys() == shapes.keys()
    for name, shape in shapes.items():
        Draft202012Validator.check_schema(tools[name].input_schema)
        assert tools[name].input_schema["properties"] == documented[shape]["properties"]


def test_a_suggested_schema_gives_its_records(agent, site):
    [best, *_] = agent.ask("suggest_schemas", url=site.url("/1"))["suggestions"]
    answer = agent.ask("extract_records", url=site.url("/1"), schema=best["schema"])
    assert [record["price"] for record in answer["data"]] == [lamp["price"] for lamp in LAMPS]
    assert "truncated" not in answer


def test_facts(agent, site):
    schema = {"properties": {"name": {"type": "string"}}}
    assert agent.ask("extract_facts", url=site.url("/k"), schema=schema)["facts"]["name"]["value"] == "Kettle"


def test_later_pages_and_details_are_read(agent, site):
    schema = [LAMP_SCHEMA[0] | {"url": "uri"}]
    data = agent.ask("extract_records", url=site.url("/1"), schema=schema, maxPages=2, follow={"sku": "string"})["data"]
    assert [record["title"] for record in data] == [lamp["title"] for lamp in LAMPS + other_lamps(2)]
    assert [record["sku"] for record in data] == ["L-100", "L-101", "L-102", "L-103"] * 2


def test_a_long_list_is_cut_at_a_records_end_and_says_so(agent, site):
    answer = agent.ask("extract_records", url=site.url("/many"), schema=LAMP_SCHEMA)
    [cut] = answer["truncated"]
    assert (answer["data"], cut["total"]) == (MANY[: cut["kept"]], 300)
    assert MOST_CHARACTERS - 60 < agent.length <= MOST_CHARACTERS


@pytest.mark.parametrize("tool", ["extract_records", "extract_facts", "suggest_schemas"])
def test_no_other_private_address_and_no_file_is_read(agent, site, tool, tmp_path):
    schema = {"schema": LAMP_SCHEMA} if tool == "extract_records" else {}
    (page := tmp_path / "lamps.html").write_text(shop())
    with Site({"/": shop()}) as private:
        site.routes["/away"] = redirect(private.url("/"))
        urls = private.url("/"), site.url("/away"), page.as_uri(), str(page)
        codes = [agent.ask(tool, url=url, **schema)["code"] for url in urls]
    assert (codes, private.requests) == (["address_refused"] * 2 + ["invalid_url"] * 2, [])


def test_a_path_is_no_schema_and_no_page(agent, tmp_path):
    (schema := tmp_path / "schema.json").write_text(json.dumps(LAMP_SCHEMA))
    (page := tmp_path / "lamps.html").write_text(shop())
    assert agent.ask("extract_records", html=shop(), schema=str(schema))["code"] == "invalid_schema"
    assert agent.ask("extract_records", html=str(page), schema=LAMP_SCHEMA)["data"] == []
    assert (
        agent.ask("extract_records", url=page.as_uri(), profile="render", schema=LAMP_SCHEMA)["code"] == "invalid_url"
    )


def test_a_mistake_is_explained_to_the_agent(agent):
    assert "did you mean `maxPages`" in agent.ask("extract_records", html="", schema={}, max_pages=2)["detail"]
    assert "did you mean `extract_records`" in agent.ask("extract_record")["detail"]


def test_without_the_extra_the_command_says_how_to_get_it():
    code = "import sys; sys.modules['mcp'] = None; from pagefacts.cli import main; sys.exit(main(['mcp']))"
    done = subprocess.run([sys.executable, "-c", code], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert "pagefacts[mcp]" in done.stderr
