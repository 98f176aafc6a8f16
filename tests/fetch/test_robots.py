import itertools

import pytest

from pagefacts.fetch import HttpFetcher, PassingError
from tests.support.hostile import endless, refusal
from tests.support.servers import Reply, Site, in_turn, redirect

RULES = "\ufeffUser-agent: *\r\nDisallow: /private\r\nAllow: /private/open\r\nDisallow: /*.cgi$\r\nCrawl-delay: 2.5\r\n"
PAGES = dict.fromkeys(["/", "/private", "/private/open", "/a.cgi"], "<p>Lamps") | {"/door": redirect("/private")}


@pytest.fixture
def site():
    with Site(PAGES | {"/robots.txt": Reply(RULES, content_type="text/plain")}) as running:
        yield running


@pytest.mark.parametrize("path", ["/private", "/a.cgi", "/door", "/x/../private", "/%70rivate"])
def test_a_disallowed_page_is_never_asked_for(site, path):
    assert refusal(HttpFetcher(site.policy()).get, site.url(path)).code == "robots_disallowed"
    assert site.paths in ([], ["/door"])


def test_the_longest_rule_wins_and_the_file_is_read_once(site):
    fetcher = HttpFetcher(site.policy())
    assert fetcher.get(site.url("/private/open")).status == 200
    assert fetcher.crawl_delay(site.url()) == 2.5
    assert [request.path for request in site.requests] == ["/robots.txt", "/private/open"]


def test_the_group_for_our_own_name_replaces_the_general_one(site):
    site.routes["/robots.txt"] = "User-agent: *\nDisallow:\n\nUser-agent: PageFacts\nDisallow: /\n"
    assert refusal(HttpFetcher(site.policy()).get, site.url()).code == "robots_disallowed"
    assert HttpFetcher(site.policy(user_agent="lampbot/2")).get(site.url()).status == 200


def test_a_group_for_the_start_of_our_name_is_not_ours(site):
    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /private\n\nUser-agent: Page\nDisallow: /a.cgi\n"
    fetcher = HttpFetcher(site.policy())
    assert fetcher.get(site.url("/a.cgi")).status == 200
    assert refusal(fetcher.get, site.url("/private")).code == "robots_disallowed"
    known_as_page = HttpFetcher(site.policy(user_agent="Mozilla/5.0 (compatible; page/2)"))
    assert refusal(known_as_page.get, site.url("/a.cgi")).code == "robots_disallowed"


@pytest.mark.parametrize(
    "user_agent",
    [
        "LampBot/2 (+https://shop.example/crawler; bot)",
        "lampbot/2 crawler python",
        "Mozilla/5.0 (compatible; LampBot/2; +https://shop.example/crawler)",
        "Mozilla/5.0 (X11; Linux) AppleWebKit/537.36 Chrome/140 Safari/537.36 lampbot/2",
    ],
)
def test_only_the_product_token_picks_a_group(site, user_agent):
    others = "".join(f"User-agent: {word}\n" for word in "crawler bot python Mozilla Linux compatible https".split())
    site.routes["/robots.txt"] = f"User-agent: *\nDisallow: /private\n\n{others}Disallow: /a.cgi\n"
    fetcher = HttpFetcher(site.policy(user_agent=user_agent))
    assert fetcher.get(site.url("/a.cgi")).status == 200
    assert refusal(fetcher.get, site.url("/private")).code == "robots_disallowed"
    site.routes["/robots.txt"] += "\nUser-agent: lampbot\nDisallow:\n"
    assert HttpFetcher(site.policy(user_agent=user_agent)).get(site.url("/private")).status == 200


def test_the_operator_can_turn_it_off(site):
    fetcher = HttpFetcher(site.policy(obey_robots=False))
    assert fetcher.get(site.url("/private")).status == 200
    assert fetcher.crawl_delay(site.url()) is None
    assert len(site.requests) == 1


@pytest.mark.parametrize(
    "reply",
    [Reply(RULES, 403), Reply(RULES, 404), Reply("plain", 404, {"Content-Encoding": "gzip"}), redirect("/robots.txt")],
)
def test_no_file_means_no_rules(site, reply):
    site.routes["/robots.txt"] = reply
    assert HttpFetcher(site.policy()).get(site.url("/private")).status == 200


def test_a_file_that_is_down_forbids_everything_until_it_is_back(site):
    site.routes["/robots.txt"] = in_turn(Reply("", 503), RULES)
    fetcher = HttpFetcher(site.policy(), attempts=1)
    error = refusal(fetcher.get, site.url())
    assert (type(error), error.code, error.status, site.paths) == (PassingError, "robots_disallowed", 503, [])
    assert fetcher.get(site.url()).status == 200


def test_a_file_is_followed_through_redirects_and_read_only_so_far(site):
    rules = Reply(itertools.chain([RULES.encode()], endless(b"# filler\n" * 1000)))
    site.routes |= {"/robots.txt": redirect("/rules.txt"), "/rules.txt": rules}
    assert refusal(HttpFetcher(site.policy()).get, site.url("/private")).code == "robots_disallowed"
