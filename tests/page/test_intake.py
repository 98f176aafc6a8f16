import json
from email.message import EmailMessage

import pytest

from pagefacts.errors import PagefactsError
from pagefacts.limits import MAX_PAGE_BYTES
from pagefacts.page import Page, text_of
from pagefacts.page.intake import admit

FRENCH = "Crème brûlée à 5 €, déjà épuisée"
RUSSIAN = "Настольная лампа из латуни с тканевым абажуром"
JAPANESE = "鉄のフライパンは、長く使える道具です"

ENCODED = {
    "no declaration": (FRENCH, "", "utf-8", None),
    "UTF-8 BOM over the header": (FRENCH, "", "utf-8-sig", "iso-8859-1"),
    "UTF-16 BOM over meta": (FRENCH, '<meta charset="utf-8">', "utf-16", None),
    "header over meta": (RUSSIAN, '<meta charset="utf-8">', "koi8-r", "KOI8-R"),
    "Latin-1 means Windows-1252": (FRENCH, "", "cp1252", "iso-8859-1"),
    "unknown header": (RUSSIAN, "<META CHARSET=windows-1251>", "cp1251", "base64"),
    "http-equiv": (JAPANESE, '<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS">', "cp932", None),
    "meta cannot mean UTF-16": (FRENCH, '<meta charset="utf-16">', "utf-8", None),
    "UTF-8 under a stale meta": (FRENCH, '<meta charset="iso-8859-1">', "utf-8", None),
    "UTF-8 under a stale header": (JAPANESE, "", "utf-8", "shift_jis"),
    "seven bits by their meta": (JAPANESE, '<meta charset="iso-2022-jp">', "iso-2022-jp", None),
    "detected Western": (FRENCH, "", "cp1252", None),
    "detected Cyrillic": (RUSSIAN, "", "cp1251", None),
    "detected Japanese": (JAPANESE, "", "euc-jp", None),
}


@pytest.mark.parametrize(("text", "meta", "encoding", "charset"), ENCODED.values(), ids=ENCODED)
def test_bytes_are_decoded_as_a_browser_would(text, meta, encoding, charset):
    page = Page(f"<!doctype html>{meta}<title>a</title><p>{text}</p>".encode(encoding), charset=charset)
    assert text_of(page.body) == text


def test_text_is_not_decoded_again():
    assert text_of(Page(f'\ufeff<meta charset="shift_jis"><p>{FRENCH}').body) == FRENCH


def test_broken_bytes_cost_only_themselves():
    assert text_of(Page(b"<meta charset=utf-8><p>caf\xc3\xa9 \xff ok").body) == "café \ufffd ok"


def test_what_is_not_a_page_is_named():
    with pytest.raises(PagefactsError, match="not NoneType"):
        admit(None)


@pytest.mark.parametrize("page", [b"a" * (MAX_PAGE_BYTES + 1), "é" * (MAX_PAGE_BYTES // 2 + 1)], ids=["bytes", "text"])
def test_a_page_over_the_limit_is_refused(page):
    with pytest.raises(PagefactsError, match="20 MB") as refusal:
        admit(page)
    assert refusal.value.code == "over_limit"


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"%PDF-1.7\n1 0 obj <</Type /Catalog>>", "a PDF"),
        (b"\r\n%PDF-1.4", "a PDF"),
        (b"\x89PNG\r\n", "a PNG image"),
        (json.dumps({"html": "<p>a</p>"}), "JSON"),
        (json.dumps(["<p>a</p>"], indent=2).encode("utf-16"), "JSON"),
        ("[1, 2]\n", "JSON"),
        ('{"a": 1}\n{"a": 2}\n', "JSON"),
    ],
)
def test_another_kind_of_file_is_named(content, kind):
    with pytest.raises(PagefactsError, match=f"is {kind}, not HTML") as refusal:
        admit(content)
    assert refusal.value.code == "not_html"


@pytest.mark.parametrize("text", ["[Sale] lamps [new]", "{{ title }}", "Note: content-type: text/html"])
def test_text_that_only_looks_like_another_kind_is_a_page(text):
    assert admit(text) == text.encode()


def archive(transfer, charset="utf-8", **related):
    message = EmailMessage()
    message["From"] = "<Saved by a browser>"
    page = f"<html><meta charset=windows-1252><p class='{'wide ' * 30}'>{FRENCH}</p></html>"
    message.add_related(page, subtype="html", cte=transfer, charset=charset, **related)
    message.add_related("<p>An advert in a frame</p>", subtype="html", cid="<frame>")
    message.add_related(b"GIF89a", "image", "gif")
    return message


@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
@pytest.mark.parametrize("transfer", ["quoted-printable", "base64", "8bit"])
def test_mhtml_reads_as_its_page(transfer, charset):
    saved = archive(transfer, charset).as_bytes()
    assert {text_of(Page(form).body) for form in (saved, saved.replace(b"\n", b"\r\n"))} == {FRENCH}


def test_mhtml_may_be_text_and_may_name_its_page():
    message = archive("quoted-printable")
    assert text_of(Page(message.as_string()).body) == FRENCH
    message.set_param("start", "<frame>")
    assert text_of(Page(message.as_bytes()).body) == "An advert in a frame"


def test_mhtml_that_ends_inside_its_page_is_refused():
    with pytest.raises(PagefactsError, match="middle of its page"):
        admit(archive("8bit").as_bytes().partition(b"</p>")[0])


@pytest.mark.parametrize("start", ['<?xml version="1.0"?><html>', '<html xmlns="http://www.w3.org/1999/xhtml">'])
def test_an_empty_element_of_xhtml_holds_nothing(start):
    head = """<head><title/><script src="/a.js?b=>" /><script>write("<script/>")</script></head>"""
    page = Page(f'{start}{head}<body><div><div class="gap"/><textarea/><p>Arc<br/>lamp</p></div></body></html>')
    assert [text_of(found) for found in page.root.css("body > div > p")] == ["Arc lamp"]
    assert page.root.css("script")[1].text() == 'write("<script/>")'


def test_cdata_is_text_in_xml():
    page = Page('<?xml version="1.0"?><html><p><![CDATA[Café <b> & co]]></p><script><![CDATA[a<b]]></script></html>')
    assert text_of(page.body) == "Café <b> & co"


def test_a_page_that_only_claims_to_be_xhtml_keeps_what_its_end_tags_enclose():
    page = Page('<html xmlns="http://www.w3.org/1999/xhtml"><a href="/arc"/>Arc lamp</a>')
    assert page.root.css_first("a").text() == "Arc lamp"
