"""Titles, bylines, dates and lists on pages of writing."""

import pytest

from pagefacts.plans.accessors.bylines import names_in
from tests.support.detail import next_page, page, record

PROSE = "<p>The first boats left before dawn, and by noon the harbour was as empty as anyone could remember it.</p>" * 4
COMMENTS = """<section id="comments"><div class="comment"><b class="comment-author">Tom Vale</b>
    <time datetime="2026-06-09">9 June</time><p>Lovely.</p></div></section>"""
SCHEMA = {"title": "string", "author": "string?", "published": "date?"}


def article(byline, title="The Empty Harbour"):
    return page(
        f'<h1>{title}</h1>{byline}<div class="text">{PROSE}</div>{COMMENTS}', f"<title>{title} | Coast Post</title>"
    )


@pytest.mark.parametrize(
    "byline",
    [
        "<p>By Ana Berg • May 3, 2026 • 4 min read</p>",
        '<p>Posted on <time datetime="2026-05-03T09:00:00Z">Sunday</time> by <a href="/author/ana/">Ana Berg</a></p>',
        '<p class="byline">Written by Ana Berg, Senior Editor</p><p>Published May 3, 2026 | Updated June 1, 2026</p>',
        '<p>Reviewed by Li Wei</p><p class="author">Ana Berg</p><p>Updated June 1, 2026 · Posted May 3, 2026</p>',
        "<p>Publié le 3 mai 2026 par Ana Berg</p>",
        "<p>Von Ana Berg | 03.05.2026</p>",
    ],
)
def test_title_author_and_date(byline):
    assert record(article(byline), SCHEMA) == {
        "title": "The Empty Harbour",
        "author": "Ana Berg",
        "published": "2026-05-03",
    }


def test_a_commenter_is_not_the_author():
    assert record(article(""), SCHEMA) == {"title": "The Empty Harbour", "author": None, "published": None}


def test_published_and_updated_are_told_apart():
    html = article("<p>Published May 3, 2026</p><p>Last updated June 1, 2026</p>")
    assert record(html, {"date": "date", "updated_at": "date"}) == {"date": "2026-05-03", "updated_at": "2026-06-01"}


def test_the_title_tag_gives_a_title_without_the_site():
    html = page(
        PROSE, '<title>The Empty Harbour | Coast Post</title><meta property="og:site_name" content="Coast Post">'
    )
    assert record(html, {"title": "string"}) == {"title": "The Empty Harbour"}


def test_a_title_may_hold_what_separates_the_steps_of_a_part():
    html = page("<h1>Tides</h1>", "<title>Tides | Sea | News >> Coast</title>")
    assert record(html, {"title": "string"}) == {"title": "Tides"}


def test_an_author_as_an_object_with_tags_and_the_text():
    html = article("""<div class="byline"><img src="/i/ana.jpg"> By <a href="/author/ana/">Ana Berg</a></div>
        <p class="tags"><a href="/t/sea">Sea</a> <a href="/t/boats">Boats</a></p>""")
    found = record(
        html, {"author": {"name": "string", "url": "uri", "avatar": "uri"}, "tags": ["string"], "body": "string"}
    )
    assert found["author"] == {
        "name": "Ana Berg",
        "url": "https://site.example/author/ana/",
        "avatar": "https://site.example/i/ana.jpg",
    }
    assert found["tags"] == ["Sea", "Boats"]
    assert found["body"] == " ".join([PROSE[3 : PROSE.index("</p>")]] * 4)


def test_a_plan_holds_on_the_next_article():
    byline = (
        '<p id="meta-{0}"><a class="author-{1} author" href="/author/{1}/">{2}</a> <time datetime="{3}">then</time></p>'
    )
    first = article(byline.format(1041, "berg", "Ana Berg", "2026-05-03"))
    second = article(byline.format(2210, "wei", "Li Wei", "2026-07-01"), "Nets and Knots")
    assert next_page(first, second, SCHEMA) == {
        "title": "Nets and Knots",
        "author": "Li Wei",
        "published": "2026-07-01",
    }


@pytest.mark.parametrize(
    "markup",
    [
        "<h2>Ingredients</h2><h3>Dough</h3><ul><li>2 cups flour<li>1 egg</ul><h3>Top</h3><ul><li>Salt</ul>",
        "<p><strong>Zutaten:</strong></p><p>2 cups flour<br>1 egg<br>Salt</p>",
        '<div class="recipe-ingredients"><p>2 cups flour</p><p>1 egg</p><p>Salt</p></div>',
        '<ul><li class="ingredient"><b>2 cups</b> flour<li class="ingredient">1 egg<li class="ingredient">Salt</ul>',
        """<h2>Ingredients</h2><div><div class="r"><p>2 cups</p><p>flour</p></div>
        <div class="r"><p>1</p><p>egg</p></div><div class="r"><p>Salt</p></div></div>""",
    ],
)
def test_a_list_of_texts(markup):
    html = page(f"<h1>Flatbread</h1>{markup}<h2>Method</h2><ol><li>Mix it all.</li><li>Bake it hot.</li></ol>")
    assert record(html, {"ingredients": ["string"], "steps": ["string"]}) == {
        "ingredients": ["2 cups flour", "1 egg", "Salt"],
        "steps": ["Mix it all.", "Bake it hot."],
    }


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (["By Ana Berg, PhD and Li Wei on May 3"], "Ana Berg, PhD and Li Wei"),
        (["Written by", "Ana Berg", "Staff writer"], "Ana Berg"),
        (["Photos by Li Wei. Words by Ana Berg"], "Ana Berg"),
        (["Ana Berg, Head of Research"], "Ana Berg"),
        (["Ana von Berg May 3, 2026"], "Ana von Berg"),
        (["by cook42"], "cook42"),
        (["By"], None),
        (["Edited by: Li Wei"], None),
    ],
)
def test_names_in_a_byline(lines, names):
    assert names_in(lines) == names
