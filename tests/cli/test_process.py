"""What only a real process shows: pipes, signals, terminals and worker processes."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
import threading
import urllib.request
from contextlib import suppress
from subprocess import PIPE

import pytest

from pagefacts.cli import parallel
from tests.support.api import LAMPS, other_lamps, shop
from tests.support.cli import EXTRACT, run
from tests.support.servers import Site

COMMAND = (sys.executable, "-m", "pagefacts")


@pytest.fixture
def pages(tmp_path):
    paths = [tmp_path / f"{number}.html" for number in range(40)]
    for number, path in enumerate(paths):
        path.write_text(shop(other_lamps(number)), "utf-8")
    return paths


def test_worker_processes_give_results_in_input_order(pages, monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    before = os.times().children_user
    ran = run(*EXTRACT, "--concurrency", 3, *pages, "missing.html")
    assert [result.get("data") for result in ran.json] == [*map(other_lamps, range(40)), None]
    assert os.times().children_user > before


def test_a_slow_input_keeps_its_place_and_holds_up_no_other():
    last_was_asked = threading.Event()
    routes = {
        "/slow": lambda _: last_was_asked.wait(20) and shop(),
        "/": shop(other_lamps(1)),
        "/last": lambda _: last_was_asked.set() or shop(other_lamps(2)),
    }
    with Site(routes) as site:
        ran = run(*EXTRACT, "--allow-host", site.host, "--concurrency", 2, *map(site.url, routes))
    assert [result["data"] for result in ran.json] == [LAMPS, other_lamps(1), other_lamps(2)]


def test_a_closed_pipe_ends_it_quietly(pages):
    with subprocess.Popen([*COMMAND, *EXTRACT, "--format", "jsonl", *pages], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_ends_every_worker_quietly():
    asked, released = threading.Event(), threading.Event()
    with Site({"/": lambda _: asked.set() or (released.wait(30) and shop())}) as site:
        arguments = [*COMMAND, *EXTRACT, "--allow-host", site.host, *[site.url()] * 40]
        with subprocess.Popen(arguments, stdout=PIPE, stderr=PIPE, start_new_session=True) as process:
            assert asked.wait(30)
            os.killpg(process.pid, signal.SIGINT)
            # The pipes close only when the workers, which share them, are gone too.
            out, err = process.communicate(timeout=20)
        released.set()
    assert (process.returncode, err) == (130, b"")
    assert [result["error"]["code"] for result in json.loads(out)] == ["interrupted"] * 40


def test_progress_goes_to_the_terminal_and_utf8_to_the_pipe(tmp_path):
    page = tmp_path / "page.html"
    page.write_text(shop([{"title": "Lampe à pied 灯", "price": 89}, *LAMPS[1:]]), "utf-8")
    screen, terminal = pty.openpty()
    settings = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "cp1252"}
    with subprocess.Popen([*COMMAND, *EXTRACT, page, page], stdout=PIPE, stderr=terminal, env=settings) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reader:
            while chunk := reader.read(4096):
                shown += chunk
        assert json.load(process.stdout)[1]["data"][0]["title"] == "Lampe à pied 灯"
    assert b"2/2" in shown


def test_serve_says_where_it_is_and_stops_on_ctrl_c():
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stderr=PIPE, text=True) as process:
        try:
            url, port = re.search(r"(http://127.0.0.1:(\d+)/)", process.stderr.readline()).groups()
            with urllib.request.urlopen(url) as response:
                assert b"pagefacts playground" in response.read()
            second = run("serve", "--port", port)
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 0)
    assert (second.status, second.err) == (1, f"pagefacts: Port {port} is in use. Choose another with --port.\n")
