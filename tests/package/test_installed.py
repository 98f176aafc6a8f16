"""The package as a user gets it. `make package-test` installs it twice under $INSTALLS, and runs this."""

import json
import os
import subprocess
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from tests.support.servers import Site
from tests.support.serving import pagefacts_serve

ROOT = Path(__file__).parent.parent.parent
PAGE, SCHEMA = ROOT / "fixtures/shop-grid.html", ROOT / "fixtures/shop-grid.schema.json"
PRODUCTS = 8

LIBRARY_USER = """
import json, pathlib, sys
import pagefacts

page, schema = (pathlib.Path(name).read_bytes() for name in sys.argv[1:])
records = pagefacts.extract_with_schema(page, json.loads(schema), url="https://shop.example/").records
print(json.dumps({"file": pagefacts.__file__, "records": len(records)}))
"""

OFFLINE_USER = """
import json, sys

def refuse_sockets(event, _args):
    if event.startswith(("socket.connect", "socket.get", "socket.send")):
        attempts.append(event)
        raise OSError("no network")

attempts = []
sys.addaudithook(refuse_sockets)
import pagefacts

schema = {"title": "string", "publisher": "string", "page_count": "integer", "price": "number"}
page, cache = sys.stdin.buffer.read(), pagefacts.SelectorCache("plans.db")
result = pagefacts.extract_with_schema(page, schema, url="https://knigi.shop.co.uk/1", cache=cache)
print(json.dumps({"data": result.data, "source": result.source, "attempts": attempts}))
"""
RUSSIAN_PAGE = """<!doctype html><html lang="ru"><title>Тихая гавань</title><main><h1>Тихая гавань</h1><table>
<tr><th>Переплёт<td>Твёрдый<tr><th>Издательство<td>Северный маяк<tr><th>Тираж<td>3000
<tr><th>Количество страниц<td>352<tr><th>Цена<td>890 ₽</table></main>"""


@pytest.fixture(params=["wheel", "git"])
def venv(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(os.environ["INSTALLS"], request.param)


def installed(venv):
    [site_packages] = venv.glob("lib/python*/site-packages")
    return site_packages


def test_the_library_learns_a_page(venv):
    answer = json.loads(subprocess.check_output([venv / "bin/python", "-c", LIBRARY_USER, PAGE, SCHEMA]))
    assert Path(answer["file"]).resolve().is_relative_to(venv.resolve())
    assert answer["records"] == PRODUCTS


def test_the_library_learns_a_page_in_another_language_with_no_network_and_an_empty_home(venv, tmp_path):
    command = [venv / "bin/python", "-c", OFFLINE_USER]
    printed = subprocess.check_output(command, input=RUSSIAN_PAGE.encode(), env={"HOME": str(tmp_path)})
    data = {"title": "Тихая гавань", "publisher": "Северный маяк", "page_count": 352, "price": 890}
    assert json.loads(printed) == {"data": data, "source": "learned", "attempts": []}


def test_the_command_fetches_learns_and_then_uses_its_cache(venv):
    with Site({"/": PAGE.read_bytes()}) as site:
        command = [venv / "bin/pagefacts", "extract", "--schema", SCHEMA, "--allow-host", site.host, site.url()]
        first, second = (json.loads(subprocess.check_output(command)) for _ in range(2))
    assert (first["source"], second["source"]) == ("learned", "cache")
    assert len(second["data"]) == PRODUCTS


def test_serve_answers_and_shows_the_playground(venv):
    body = json.dumps(
        {"html": PAGE.read_text(), "url": "https://shop.example/", "schema": json.loads(SCHEMA.read_text())}
    )
    with pagefacts_serve(venv / "bin/pagefacts") as host:
        with urlopen(
            Request(f"http://{host}/api/records", body.encode(), {"Content-Type": "application/json"})
        ) as reply:
            assert len(json.load(reply)["data"]) == PRODUCTS
        with urlopen(f"http://{host}/") as reply:
            assert reply.headers.get_content_type() == "text/html"


def test_no_browser_is_installed_and_asking_for_one_says_how_to_get_it(venv):
    assert not list(installed(venv).glob("playwright*"))
    with Site({"/": PAGE.read_bytes()}) as site:
        options = ["--schema", SCHEMA, "--profile", "render", "--allow-host", site.host]
        done = subprocess.run([venv / "bin/pagefacts", "extract", *options, site.url()], capture_output=True, text=True)
    assert done.returncode == 1
    assert "[render]" in json.loads(done.stdout)["error"]["detail"]


@pytest.mark.parametrize("venv", ["wheel"], indirect=True)
def test_the_wheel_holds_every_file_of_the_library(venv):
    def files(folder):
        paths = (folder / "pagefacts").rglob("*")
        return {path.relative_to(folder).as_posix() for path in paths if path.is_file() and path.suffix != ".pyc"}

    assert files(installed(venv)) == files(ROOT / "layers/engine")
    assert "pagefacts/py.typed" in files(installed(venv))
