"""What a page in a real Chromium cannot reach, keep or break."""

import os
import shlex
import shutil
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pagefacts.fetch import PassingError
from pagefacts.render import gate
from tests.support.cut_short import CUT_SHORT, WHOLE
from tests.support.hostile import MEGABYTE, authority, endless, gzip_bomb, refusal, tls_for, trickle
from tests.support.proxy import Proxy
from tests.support.servers import Reply, Site, redirect

PAGE = "<h1>Lamps from our own workshop</h1>"
WAYS_OUT = """<h1>Lamps from our own workshop</h1>
<link rel="preconnect" href="OTHER"><link rel="stylesheet" href="OTHER/style"><img src="OTHER/image">
<iframe src="OTHER/frame"></iframe><script src="OTHER/script"></script><script>
const work = "fetch('OTHER/worker').catch(() => {}).then(() => postMessage(0))";
const worker = new Worker(URL.createObjectURL(new Blob([work])));
const socket = new WebSocket("OTHER/socket".replace("http", "ws"));
const peer = new RTCPeerConnection({iceServers: [{urls: "stun:127.0.0.1:UDP_PORT"}]});
peer.createDataChannel("");
navigator.sendBeacon("OTHER/beacon");
window.open("OTHER/popup");
let waiting;
(function wait() { waiting = setTimeout(wait, 1000) })();
Promise.allSettled([
  fetch("OTHER/fetch"), fetch("/bounce"), peer.setLocalDescription(),
  new Promise((done) => window.onload = done),
  new Promise((done) => worker.onmessage = done), new Promise((done) => socket.onclose = done),
]).then(() => { clearTimeout(waiting); document.body.append(["All", "tried"].join(" ")) });
</script>"""


@pytest.fixture
def dialled(monkeypatch):
    """Every host and port that Chromium asks the gate for."""
    asked, connect = set(), gate.connect

    def recording(host, port, *rest):
        asked.add((host, port))
        return connect(host, port, *rest)

    monkeypatch.setattr(gate, "connect", recording)
    return asked


@pytest.fixture
def wrap_chromium(chromium, tmp_path, monkeypatch):
    """Runs a line of shell before each start of the real program."""

    def wrap(line):
        program = tmp_path / "chromium"
        program.write_text(f'#!/bin/sh\n{line}\nexec {shlex.quote(str(chromium))} "$@"\n')
        program.chmod(0o755)
        monkeypatch.setenv("PAGEFACTS_CHROMIUM", str(program))

    return wrap


def try_ways_out(site, render, other):
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        udp.setblocking(False)
        site.routes["/bounce"] = redirect(other.url("/redirected"))
        fetched = render(WAYS_OUT.replace("OTHER", other.origin).replace("UDP_PORT", str(udp.getsockname()[1])))
        with pytest.raises(BlockingIOError):
            udp.recv(1)
    assert b"All tried" in fetched.body


def test_a_server_off_the_allow_list_gets_no_connection(site, render, dialled):
    with Site() as other:
        try_ways_out(site, render, other)
        assert refusal(render, redirect(other.url())).code == "address_refused"
    assert other.connections == []
    assert dialled == {("localhost", site.port), ("127.0.0.1", other.port)}


def test_the_same_page_does_reach_an_allowed_server_but_without_the_callers_headers(site, render):
    # A page cannot wait for its beacon, so the answer to its fetch does.
    beacon = threading.Event()
    routes = {"/beacon": lambda _: beacon.set() or "", "/fetch": lambda _: str(beacon.wait(30))}
    with Site(routes, name="localhost") as other:
        try_ways_out(site, lambda page: render(page, headers={"Cookie": "id=1", "X-Key": "k"}), other)
    assert {"/style", "/frame", "/script", "/worker", "/socket", "/beacon", "/fetch", "/redirected"} <= set(other.paths)
    assert {(request.headers["Cookie"], request.headers["X-Key"]) for request in other.requests} == {(None, None)}
    assert [site.headers_at(path)["X-Key"] for path in ("/", "/bounce")] == ["k", "k"]


def test_the_browser_sees_no_aws_variable_and_keeps_nothing(site, render, wrap_chromium, tmp_path):
    wrap_chromium(f"env > {tmp_path}/environment")
    site.routes["/in"] = f"""{PAGE}<script>
        document.body.append(`Visit ${{localStorage.visits = Number(localStorage.visits ?? 0) + 1}}`)</script>"""
    assert (
        b"Visit 1" in render(redirect("/in", **{"Set-Cookie": "seen=1; Max-Age=99"}), headers={"Cookie": "id=1"}).body
    )
    assert site.headers_at("/in")["Cookie"] == "id=1; seen=1"
    assert b"Visit 1" in render(redirect("/in")).body
    assert site.headers_at("/in")["Cookie"] is None
    variables = dict(line.split("=", 1) for line in (tmp_path / "environment").read_text().splitlines())
    assert "AWS_ACCESS_KEY_ID" in os.environ
    assert [name for name in variables if name.startswith(("AWS", "PAGEFACTS"))] == []
    assert not os.path.lexists(variables["HOME"])


@pytest.mark.skipif(not shutil.which("certutil"), reason="needs certutil (libnss3-tools)")
def test_https_keeps_its_name_and_certificate_checks(renderer_with, wrap_chromium, tmp_path):
    store = tmp_path / ".pki/nssdb"
    store.mkdir(parents=True)
    authority().cert_pem.write_to_path(tmp_path / "ca.pem")
    for action in (["-N", "--empty-password"], ["-A", "-n", "test", "-t", "C,,", "-i", tmp_path / "ca.pem"]):
        subprocess.run(["certutil", "-d", f"sql:{store}", *action], check=True)
    wrap_chromium(f"export HOME={tmp_path}")
    right, wrong = tls_for("localhost"), tls_for("other.example")
    with Site({"/": PAGE}, tls=right, name="localhost") as site, Site(tls=wrong, name="localhost") as impostor:
        # With robots.txt off, every handshake is Chromium's own.
        unaided = renderer_with(site.policy(impostor, obey_robots=False))
        assert PAGE.encode() in unaided.get(site.url()).body
        assert "ERR_CERT_COMMON_NAME_INVALID" in refusal(unaided.get, impostor.url()).detail
    assert (set(right.names_asked), impostor.requests) == ({"localhost"}, [])


def test_the_operators_proxy_carries_the_browsers_traffic(site, renderer_with):
    site.routes["/"] = PAGE
    with Proxy(site) as proxy:
        proxied = renderer_with(site.policy(proxy=proxy.url, obey_robots=False))
        assert PAGE.encode() in proxied.get(site.url()).body
    assert {head.split("\r")[0] for head in proxy.heads} == {f"CONNECT 127.0.0.1:{site.port} HTTP/1.1"}


@pytest.mark.parametrize(
    "make_reply",
    [
        lambda: Reply(gzip_bomb(), headers={"Content-Encoding": "gzip"}),
        lambda: Reply(endless()),
    ],
    ids=["gzip bomb", "endless"],
)
def test_a_body_over_the_limit_is_refused(render, make_reply, monkeypatch):
    monkeypatch.setattr("pagefacts.fetch.verdicts.MAX_PAGE_BYTES", 2 * MEGABYTE)
    assert refusal(render, make_reply()).code == "over_limit"


@pytest.mark.parametrize("way", ["br", "gzip of loose markup", "a part", "no last chunk", "closed between records"])
def test_a_body_that_is_cut_short_is_no_page(render, way):
    error = refusal(render, CUT_SHORT[way])
    assert (isinstance(error, PassingError), error.code) == (True, "fetch_failed")


def test_a_whole_body_whose_markup_has_no_end_is_a_page(render):
    assert b"Lamp 2999" in render(WHOLE["gzip of loose markup"]).body


def test_a_body_that_trickles_is_no_page(render):
    assert refusal(render, Reply(trickle(PAGE.encode())), seconds=2).code == "timeout"


def test_an_endless_script_costs_its_own_request_alone(site, renderer, render):
    site.routes["/calm"] = PAGE
    with ThreadPoolExecutor() as pool:
        hanging = pool.submit(refusal, render, "<script>while (true);</script>", seconds=3)
        assert PAGE.encode() in renderer.get(site.url("/calm")).body
    assert hanging.result().code == "timeout"


def test_a_crash_costs_its_own_request_alone_and_a_killed_driver_is_replaced(render, wrap_chromium, tmp_path):
    def crash(_request):
        os.killpg(int((tmp_path / "pid").read_text()), signal.SIGKILL)
        return PAGE

    wrap_chromium(f"echo $$ > {tmp_path}/pid")
    assert refusal(render, crash).code == "render_failed"
    wrap_chromium(f"echo $PPID > {tmp_path}/pid")
    assert PAGE.encode() in render(PAGE).body

    driver = Path(f"/proc/{int((tmp_path / 'pid').read_text())}")
    assert f"PPid:\t{os.getpid()}\n" in (driver / "status").read_text()
    os.kill(int(driver.name), signal.SIGKILL)
    assert PAGE.encode() in render(PAGE).body


def test_a_browser_that_stops_answering_is_given_up_before_the_deadline(render, monkeypatch):
    monkeypatch.setattr("pagefacts.render.settling.UNRESPONSIVE_SECONDS", 0.5)
    error = refusal(render, "<script>while (true);</script>")
    assert (error.code, "never ends" in error.detail) == ("render_failed", True)
