import re

import pytest

from pagefacts.page import Page, collapse, lines_of, text_of, xpath_of
from tests.support.jumbles import jumbles


def box(markup):
    return Page(f"<div id=box>{markup}</div>").body.css_first("#box")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>One</p><p>Two</p>", "One Two"),
        ("Un<b>break</b>able", "Unbreakable"),
        ("One<br>Two", "One Two"),
        ("Fish&nbsp;&amp;\n chips&#8203;", "Fish & chips"),
        ("Lamp<script>x()</script><style>b{}</style><!-- c -->", "Lamp"),
        ('<span class="sr-only">Price:</span>$5', "$5"),
        ('<span class="md:not-sr-only">Shown</span>', "Shown"),
        ("<ruby>灯台<rp>（</rp><rt>とうだい</rt><rp>）</rp></ruby>の猫", "灯台の猫"),
        ('Ellery<sup><a href="#note-a">a</a></sup>', "Ellery"),
        ('5,340<a href="#fn12"><sup>12</sup></a>', "5,340"),
        ("Oban<sup>[citation needed]</sup><sup>†</sup>", "Oban"),
        ("Ana Berg<sup>1,2</sup>", "Ana Berg"),
        ("5,340<sup>2</sup>", "5,340"),
        ('Ana<a href="#n1">[1]</a>, Oban<span class="footnote-ref">2</span>', "Ana, Oban"),
        ('See page <a href="#p2">2</a>, note <span class="footnote">3</span>', "See page 2, note 3"),
        ("<sup>1</sup>5,340", "5,340"),
        ("Oban<sup>a</sup>, 札幌<sup>※1</sup>", "Oban, 札幌"),
        ("<sup>1</sup>H, xviii<sup>e</sup>", "1H, xviiie"),
        ("85 m<sup>2</sup>, 1<sup>st</sup>, M<sup>me</sup>, Lumo<sup>®</sup>", "85 m2, 1st, Mme, Lumo®"),
        ('<table><td><span style="display:none">9041250!</span>41,250</table>', "41,250"),
        ("<svg><title>icon</title></svg>12", "12"),
    ],
)
def test_text_is_what_a_reader_sees(markup, expected):
    assert text_of(box(markup)) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("$24<sup>95</sup>", "$24.95"),
        ("$24.<sup>95</sup>", "$24.95"),
        ('1.299 <span class="cents">95</span> €', "1.299,95 €"),
        ("<span>$</span><span>148</span><span>02</span>", "$148.02"),
        ("<span>1</span><span>48</span> reviews", "148 reviews"),
    ],
)
def test_cents_set_apart_get_their_decimal_point(markup, expected):
    assert text_of(box(markup), amounts=True) == expected


def test_lines_end_at_blocks_and_not_at_newlines_in_the_source():
    assert lines_of(box("One\ntwo<b>\n</b>three<br>Four<p>Five</p>")) == ["One two three", "Four", "Five"]


def test_text_under_thousands_of_levels():
    assert text_of(box("<span>" * 3000 + "deep")) == "deep"


def test_xpath_has_an_index_only_among_namesakes():
    page = Page("<p>a</p><ul><li>b</li><li><b>c</b></li></ul>")
    assert xpath_of(page, page.body.css_first("b")) == "/html/body/ul/li[2]/b"


def test_collapsing_drops_invisible_characters_and_every_kind_of_space():
    for text in jumbles(["a", "é", " ", "\n", "\xa0", "\x1c", "\u3000", "\u200b", "\xad", "\ue001"], 2_000):
        assert collapse(text) == " ".join(re.sub("[\u200b\xad\ue001]", "", text).split())


def test_several_raised_letters_are_notes():
    assert text_of(box("Lyon<sup>a,b</sup>, Mess<sup>rs</sup>")) == "Lyon, Messrs"
