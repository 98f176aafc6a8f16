"""What is sent to each site of a list, and what is never repeated."""

import pytest

from tests.support.cli import EXTRACT, run
from tests.support.servers import Site
from tests.support.shop import page

ALLOWED = ("--allow-host", "127.0.0.1,localhost")
LOGIN = ("--header", "Cookie: login=1", "--header", "X-Key: k", "--header", "Accept-Language: fr")


@pytest.fixture
def sites():
    with Site({"/": page()}) as mine, Site({"/": page()}, name="localhost") as other:
        yield mine, other


def seen(site):
    return [site.headers_at("/")[name] for name in ("Cookie", "X-Key", "Accept-Language")]


def test_only_harmless_headers_go_past_the_first_inputs_site(sites):
    mine, other = sites
    ran = run(*EXTRACT, *ALLOWED, *LOGIN, mine.url(), other.url(), "--header-for", "localhost", "cookie: own=2")
    assert (seen(mine), seen(other)) == (["login=1", "k", "fr"], ["own=2", None, "fr"])
    assert (ran.status, ran.err.count("Cookie, X-Key"), "login=1" in ran.err) == (0, 1, False)


def test_one_site_needs_no_warning(sites):
    mine, _ = sites
    assert run(*EXTRACT, *ALLOWED, *LOGIN, mine.url(), mine.url()).err == ""


def test_a_typo_in_the_first_url_does_not_hand_its_login_to_the_next(sites):
    run(*EXTRACT, *ALLOWED, *LOGIN, "htps://bank.example/", *(site.url() for site in sites))
    assert [seen(site) for site in sites] == [[None, None, "fr"]] * 2


@pytest.mark.parametrize("form", ["# see <b>this</b>\n<{}>\n<URL:{}>\n", "url,note\n<{}>,a\n<{}>,b\n"])
def test_urls_in_angle_brackets_are_a_list(sites, form):
    urls = [site.url() for site in sites]
    assert [result["url"] for result in run(*EXTRACT, *ALLOWED, "-", stdin=form.format(*urls).encode()).json] == urls


@pytest.mark.parametrize("login", ["me:sesame", "me:se/sa#me?", "me:open@sesame", "me:open sesame", "sesame"])
def test_a_password_in_a_url_is_never_repeated(tmp_path, login):
    url = f"http://{login}@shop.example/lamps"
    (tmp_path / "page.html").write_text(page())
    for ran in (
        run(*EXTRACT, url),
        run(*EXTRACT, url.replace("http", "ftp"), "--format", "csv"),
        run("facts", url),
        run(*EXTRACT, "-", stdin=url.encode()),
        run(*EXTRACT, tmp_path / "page.html", "--base-url", url, "--provenance"),
        run("facts", tmp_path / "page.html", "--base-url", url),
    ):
        printed = ran.out + ran.err
        assert ("shop.example" in printed, "sesame" in printed, "se/sa" in printed) == (True, False, False), printed
