import sys

import pytest

from pagefacts.errors import PagefactsError
from pagefacts.limits import MAX_NESTING
from pagefacts.page import Page, trial
from pagefacts.page.glance import most_copied
from tests.support.shop import page

MANY = 3 * MAX_NESTING + 1
PADDING = "padding " * 40_000


def named(count, series=0):
    return " ".join(f"a{series}-{n}" for n in range(count))


FLAT = {
    "paragraphs": "<p>a" * MANY,
    "items": "<ul>" + "<li><span>a" * MANY,
    "definitions": "<dl>" + "<dt>a<dd>b" * MANY,
    "cells": "<table>" + "<tr><td><font size=1>a<td><div>b" * MANY,
    "options": "<select>" + "<optgroup><option>a<option>b" * MANY,
    "void tags": "<br><IMG src=a><input><hr>" * MANY,
    "links": "<a href=a>b" * MANY,
    "headings closed by another level": "<h2>a</h3>" * MANY,
    "overlapping tags": "<b><i>a</b></i>" * MANY,
    "a form across rows": "<div><form></div>" * MANY,
    "drawings": "<svg>" + '<path d="M0 0"/>' * MANY,
    "a script": "<script>" + '"<div>",' * MANY + "</script>",
    "a comment": "<!-- " + "<div>" * MANY + " -->",
    "an attribute": '<p title="' + "<div>" * MANY + '">',
    "a long script with a comparison": "<script>a<b " + "c " * 50_000 + "</script>",
    "exactly at the limit": "<div>" * MAX_NESTING + "</div>" * MAX_NESTING + "<p>",
}
REFUSED = {
    "one past the limit": ("<div>" * (MAX_NESTING + 1), "5,000 deep"),
    "closed again": ("<DIV class=a>" * 100_000 + "</DIV>" * 100_000, "5,000 deep"),
    "with ordinary attributes": ('<div class="row wide" data-kind="lamp">' * 6_000 + "</div>" * 6_000, "5,000 deep"),
    "self-closed": ("<div/>" * MANY, "5,000 deep"),
    "stray end tags": ("<div></span>" * MANY, "5,000 deep"),
    "end tags in comments": ("<div><!--</div>-->" * MANY, "5,000 deep"),
    "end tags in attributes": ('<div title="></div>">' * MANY, "5,000 deep"),
    "end tags out of scope": ("<div><table><td></div>" * MANY, "5,000 deep"),
    "lists": ("<ul><li>" * MANY, "5,000 deep"),
    "many tags deep down": ("<div>" * 4_000 + "<p>a</p>" * 200_000, "too many tags"),
    "attributes": ("<p " + " ".join(f"a{n}" for n in range(20_000)) + ">", "attributes"),
    "attributes of body": ("".join(f"<body a{n}>" for n in range(MANY)), "attributes"),
    "invented names": ("".join(f"<br a{n}>" for n in range(100_000)), "different tag or attribute names"),
    "reopened formatting": ("".join(f"<p><b id={n}>a" for n in range(2_000)), "formatting tags unclosed"),
    "levels that tables imply": ("<table><td>" * 1_300, "5,000 deep"),
    "attributes of body on a small page": ("".join(f"<BODY a{n}>" for n in range(3_000)), "attributes"),
    "after a long shallow start": (
        "<p>A line of ordinary text, long enough to be plain.</p>" * 4_000 + '<div class="row wide" id="lamp">' * 5_001,
        "5,000 deep",
    ),
    "icons that are left open": ("".join(f'<p><i class="a{n}"></b>a' for n in range(2_000)), "tags unclosed"),
    "padded formatting": ("".join(f"<p><b id={n}>a" for n in range(2_000)) + PADDING, "formatting tags unclosed"),
    "formatting in capitals": ("".join(f"<p><STRONG/id={n}>a" for n in range(2_000)), "formatting tags unclosed"),
    "formatting that a false tag hides": (
        "<!-- <b id='-->" + "".join(f"<p><i id={n}>a" for n in range(2_000)) + "'>",
        "formatting tags unclosed",
    ),
    "a huge attribute that is reopened": (f'<p><b title=">{PADDING}">' + "<p>a" * 1_300, "formatting tags unclosed"),
    "a crowded link that is reopened": (f"<p><a {named(1_500)}>" + "<p>a" * 4_000, "formatting tags unclosed"),
    "attributes among false tags": ("<p " + ' x="><p " '.join(named(50, n) for n in range(400)) + ">", "attributes"),
    "nested forms": ("<form><div></form>" * 40_000, "5,000 deep"),
    "behind a drawing's title": ("<svg><title>" + "<div>" * 30_000, "5,000 deep"),
    "stray end tags on a sparse page": ("<div>A line of ordinary text, long enough.</span>" * 7_400, "5,000 deep"),
    "a tree too large for memory": ("<p>a" * 2_000_000, "fill memory|stall the parser"),
    "formatting that multiplies less": ("".join(f"<p><b id={n}>a" for n in range(490)), "formatting tags unclosed"),
}


@pytest.mark.parametrize("markup", FLAT.values(), ids=FLAT)
def test_what_the_parser_does_not_nest_is_not_nesting(markup):
    assert Page(markup).source == markup.encode()


@pytest.mark.parametrize(("markup", "says"), REFUSED.values(), ids=REFUSED)
def test_limits(markup, says):
    with pytest.raises(PagefactsError, match=says) as refusal:
        Page(markup)
    assert refusal.value.code == "over_limit"


@pytest.mark.parametrize("name", "a b big code em font i nobr s small strike strong tt u body html".split())
def test_every_tag_that_the_parser_copies_is_weighed(name):
    for spelling in (name, name.upper()):
        assert most_copied(f'<{spelling} title="{PADDING}">'.encode(), 10) > 10 * len(PADDING)


def test_an_ordinary_page_needs_no_second_process(monkeypatch):
    monkeypatch.delattr(trial, "overrun_of")
    assert len(Page(page(count=400) + f'<script type="application/json">["{PADDING}"]</script>').root.css("h2")) == 400


def test_icons_that_are_closed_at_once_need_no_second_process(monkeypatch):
    monkeypatch.delattr(trial, "overrun_of")
    assert len(Page("".join(f'<p><i class="icon-{n}"></i>a' for n in range(1_000))).root.css("i")) == 1_000


def test_a_trial_process_that_was_killed_while_idle_is_replaced():
    Page(FLAT["paragraphs"])
    process = trial._take_idle()
    process.kill()
    process.wait()
    trial._idle[trial.os.getpid()].append(process)
    assert len(Page(FLAT["paragraphs"]).root.css("p")) == MANY


def test_where_no_process_can_be_started_a_large_page_is_still_read(monkeypatch, caplog):
    trial._stop_idle()
    monkeypatch.setattr(sys, "executable", "/nowhere/python")
    assert len(Page(FLAT["paragraphs"]).root.css("p")) == MANY
    assert "no bound on its cost" in caplog.text
