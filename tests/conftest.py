"""What holds for every test: no real account, no real cache, no network beyond loopback, and no skips in CI."""

import os
import signal
import sys

import pytest
from hypothesis.internal.conjecture import providers

from tests.support.known_misses import KNOWN_MISSES
from tests.support.network import CHILD_GUARD_FOLDER, LoopbackGuard

DUMMY_ACCOUNT = {
    "AWS_ACCESS_KEY_ID": "testing",
    "AWS_SECRET_ACCESS_KEY": "testing",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
}
GUARD = LoopbackGuard()


def pytest_configure():
    for name in list(os.environ):
        is_setting = name.startswith(("AWS_", "PAGEFACTS_")) and name != "PAGEFACTS_CHROMIUM"
        if is_setting or name in {"OPENAI_API_KEY", "GEMINI_API_KEY"} or name.lower().endswith("_proxy"):
            del os.environ[name]
    os.environ.update(DUMMY_ACCOUNT)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [CHILD_GUARD_FOLDER, os.environ.get("PYTHONPATH")]))
    # A shell's background job ignores SIGINT, and so would the commands that the Ctrl-C tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.addaudithook(GUARD)
    # Hypothesis also draws on the literals of whichever modules are loaded, so a seed's examples would vary by worker.
    providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture(scope="session", autouse=True)
def _scratch_cache_for_shared_fixtures(tmp_path_factory):
    os.environ["PAGEFACTS_CACHE_PATH"] = str(tmp_path_factory.mktemp("cache") / "plans.sqlite3")


@pytest.fixture(autouse=True)
def _scratch_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("PAGEFACTS_CACHE_PATH", str(tmp_path_factory.mktemp("cache") / "plans.sqlite3"))


@pytest.fixture(scope="session")
def chromium():
    """The browser's path. Without one, a test that asks for this is skipped."""
    from pagefacts.errors import PagefactsError
    from pagefacts.render.chromium import find_chromium

    try:
        return find_chromium()
    except PagefactsError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def moto_server():
    from local.aws import MotoServer

    with MotoServer() as server:
        yield server


@pytest.fixture
def aws(moto_server, monkeypatch):
    """An empty account, which every boto3 client made during the test talks to."""
    moto_server.reset()
    monkeypatch.setenv("AWS_ENDPOINT_URL", moto_server.url)
    yield moto_server
    # moto's state belongs to the process, so a test that starts a server of its own would see this one's.
    moto_server.reset()


def pytest_make_parametrize_id(val, argname):
    """Bytes make poor names, and gzip's hold the time, so that parallel workers would name one test differently."""
    return argname if isinstance(val, bytes) else None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if GUARD.attempts:
        if not report.failed:
            _fail(report, f"Tests stay on loopback, but this one tried: {', '.join(GUARD.attempts)}")
        GUARD.attempts.clear()
    return _without_skips_in_ci(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _without_skips_in_ci((yield))


def _without_skips_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        _fail(report, f"Nothing may skip in CI: {report.longrepr[-1]}")
    return report


def _fail(report, reason):
    report.outcome = "failed"
    report.longrepr = reason


def pytest_collection_modifyitems(items):
    for item in items:
        if reason := KNOWN_MISSES.get(item.name):
            item.add_marker(pytest.mark.xfail(reason=reason, strict=True))
