import pytest
from tldextract import TLDExtract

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


def test_a_tenant_of_any_suffix_has_the_site_that_tldextract_gives():
    extract = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
    rules = [rule for place, rule in enumerate(sorted(extract.tlds)) if place % 10 == 0 or rule[0] in "*!"]
    suffixes = [rule.replace("*", "any").lstrip("!") for rule in rules if rule.isascii()]
    hosts = [f"{name}.{suffix}" for suffix in suffixes for name in ("lampery", "www.lampery", "m.lampery")]
    assert len(hosts) > 1500
    assert [host for host in hosts if site_of(f"https://{host}/") != extract(host).top_domain_under_public_suffix] == []
