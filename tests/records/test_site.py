from pathlib import Path

import pytest
from publicsuffixlist import PSLFILE, PublicSuffixList

from pagefacts.records import site_of


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://www.shop.example/a", "shop.example"),
        ("https://M.Shop.Example.:8443/", "shop.example"),
        ("https://a.b.shop.com/", "shop.com"),
        ("https://www.shop.co.uk/", "shop.co.uk"),
        ("https://shop.co.uk/", "shop.co.uk"),
        ("https://a.github.io/", "a.github.io"),
        ("https://www.b.github.io/", "b.github.io"),
        ("https://www.bücher.example/", "xn--bcher-kva.example"),
        ("http://user:word@203.0.113.9:81/", "203.0.113.9"),
        ("http://[2001:db8::1]/", "2001:db8::1"),
        ("http://intranet/", "intranet"),
        ("file://host/page.html", None),
        ("http://[broken/", None),
        ("/relative", None),
        (None, None),
    ],
)
def test_site_of(url, site):
    assert site_of(url) == site


def test_the_shortcut_agrees_with_the_whole_list_under_every_kind_of_rule():
    whole = PublicSuffixList()
    listed = [line for line in Path(PSLFILE).read_text("utf-8").splitlines() if line and not line.startswith("//")]
    rules = [rule for place, rule in enumerate(listed) if place % 10 == 0 or rule[0] in "*!"]
    hosts = [f"m.shop.{rule.replace('*', 'any').lstrip('!')}".encode("idna").decode() for rule in rules]
    assert len(hosts) > 500
    assert [host for host in hosts if site_of(f"https://{host}/") != whole.privatesuffix(host)] == []
