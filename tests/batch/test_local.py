"""`python -m local`, as `make local` runs it."""

import csv
import json
import os
import re
import subprocess
import sys
from urllib.request import urlopen

import pytest

from local.template import ROOT
from tests.support import api
from tests.support.catalogue import DETAILS, LIST, Catalogue
from tests.support.cli import EXTRACT, run


@pytest.fixture(scope="module")
def banner():
    ports = dict.fromkeys(("AWS_PORT", "API_PORT", "KEY_API_PORT"), "0")
    environment = os.environ | ports | {"PAGEFACTS_ALLOW_HOSTS": "127.0.0.1"}
    command = [sys.executable, "-m", "local", "ApiKeySecret=team-keys"]
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True) as local:
        try:
            banner = ""
            while "PAGEFACTS_API_KEY" not in banner:
                line = local.stdout.readline()
                assert line, banner
                banner += line
            yield banner
        finally:
            local.terminate()
    assert local.returncode == 0


@pytest.fixture
def api_url(banner, monkeypatch):
    for name, value in re.findall(r"export (\w+)=(\S+)", banner):
        monkeypatch.setenv(name, value)
    return banner.split()[1]


@pytest.mark.usefixtures("api_url")
def test_the_key_api_answers_the_banners_key_and_no_other(banner, monkeypatch):
    def ask():
        url = re.search(r"KeyApiUrl is (\S+)", banner)[1]
        return run(*EXTRACT, "--endpoint", url, "-", stdin=api.shop().encode()).json

    assert ask()["data"] == api.LAMPS
    for key, said in (("0" * 48, "403 Forbidden"), ("", "401 Unauthorized")):
        monkeypatch.setenv("PAGEFACTS_API_KEY", key)
        detail = ask()["error"]["detail"]
        assert said in detail
        assert "PAGEFACTS_API_KEY" in detail


def test_a_shop_of_20_lists_and_400_details_is_read_and_the_next_night_gives_what_changed(api_url, tmp_path):
    with Catalogue(20, 20, {7: 404, 399: 403}) as shop:
        manifest = {"schema": LIST, "follow": DETAILS, "maxPages": 50, "diffKey": "url", "urls": [shop.url("/lamps")]}
        (tmp_path / "lamps.json").write_text(json.dumps(manifest))
        summary = run("batch", "submit", tmp_path / "lamps.json", "--wait").json
        with urlopen(f"{api_url}/api/jobs?key=lamps/lamps.json") as response:
            job = json.load(response)
        rows = list(csv.DictReader(run("batch", "results", "lamps/lamps.json", "--format", "csv").out.splitlines()))
        assert [(row["title"], float(row["price"]), row["url"], row["sku"] or None) for row in rows] == [
            tuple(record.values()) for record in shop.records()
        ]
        assert {number: row["error"] for number, row in enumerate(rows) if row["error"]} == {
            7: "page_gone",
            399: "blocked",
        }
        assert (job["state"], job["jobId"], job["details"]["total"]) == ("complete", summary["jobId"], 400)
        assert job["results"].startswith("s3://pagefacts-results/lamps/lamps.json/")

        for number in (3, 7, 288):
            shop.lamps[number]["price"] += 1
        run("batch", "submit", tmp_path / "lamps.json", "--wait")
    changes = run("batch", "changes", "lamps/lamps.json").json
    assert [(change["change"], change["key"], list(change["fields"])) for change in changes] == [
        ("changed", shop.link(number), ["price"]) for number in (3, 7, 288)
    ]
