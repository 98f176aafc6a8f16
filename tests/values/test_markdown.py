import json

import pytest
from markdown_it import MarkdownIt

from pagefacts import extract_facts
from pagefacts.page import Page, text_of
from pagefacts.schema import parse_schema
from tests.support.jumbles import jumbles
from tests.support.values import pinned, planned

ARTICLE = """
<nav><a href="/">Home</a></nav>
<h2 id="related-work">Care <a class="headerlink" href="#care">¶</a></h2>
<p>Wipe it <b>dry</b>,
   as the <a href="../guide (1).pdf">guide</a> says.<sup><a href="#n1">1</a></sup><br>Then wait.</p>
<div class="ad-slot">Buy soap</div>
<ul><li>Oil<ol><li>Thinly</li></ol></li><li>Wax</li></ul>
<figure><img src="data:," data-src="/a.jpg" alt="A [brass] lamp"><figcaption>After</figcaption></figure>
<pre><code class="language-sh">oil <span>--thin</span>


  wax</code></pre>
<table><tr><th>Part<th>Time<tr><td rowspan=2>Shade<td><code>a|b</code><tr><td>2 h</table>
<p><a href="https://social.example/sharer?u=1">Share</a><button>Like</button><script>x()</script></p>
"""
MARKDOWN = """## Care

Wipe it **dry**, as the [guide](https://shop.example/guide%20%281%29.pdf) says.\\
Then wait.

- Oil
  1. Thinly
- Wax

![A \\[brass\\] lamp](https://shop.example/a.jpg)

After

```sh
oil --thin


  wax
```

| Part | Time |
| --- | --- |
| Shade | `a\\|b` |
|  | 2 h |"""


def markdown(markup):
    return pinned(markup, "body", format="markdown")


def rendered(text):
    return Page(MarkdownIt("commonmark").enable("table").render(text or "")).body


def test_an_article_keeps_its_structure_and_loses_its_clutter():
    assert markdown(ARTICLE) == MARKDOWN


def test_text_stays_text():
    pieces = ["*", "_", "#", "1. ", "- ", "[a](b)", "`", "&lt;b&gt;", "&amp;lt;", "\\", "a", " ", "|", "=", "!", "<br>"]
    for text in jumbles(pieces, 300, 5):
        assert text_of(rendered(markdown(f"<p>{text}</p>"))) == text_of(Page(f"<p>{text}</p>").body), text


def test_code_cannot_close_its_own_fence():
    assert rendered(markdown("<pre>```\n# no</pre>")).css_first("code").text() == "```\n# no\n"


def test_plain_blocks_are_paragraphs():
    assert markdown("<div> <div> A</div> <div> <span> B</span></div></div>") == "A\n\nB"


def test_a_script_is_no_link():
    assert markdown('<a href="javascript:go()">Open</a> it') == "Open it"


def test_a_table_that_lays_the_page_out_is_no_table():
    assert markdown("<table><tr><td><h2>A</h2><p>B</p><td>C</table>") == "## A\n\nB\n\nC"


def test_markup_of_any_depth():
    assert markdown("<blockquote><div><b>" * 600 + "deep").endswith("deep")


def test_a_plan_for_text_serves_a_markdown_field():
    markup = "<h2>Care</h2><p>Wipe <i>gently</i>.</p><ul><li>Oil</ul><h2>Other</h2><p>No.</p>"
    assert planned(markup, "body", "markdown", "css", "p", "text") == "Wipe *gently*."
    assert planned(markup, "care", "markdown", "css", "h2", "section-text:care") == "Wipe *gently*.\n\n- Oil"
    assert planned(markup, "care", "markdown[]", "css", "p", "text") == ["Wipe *gently*.", "No."]


def test_html_in_structured_data():
    data = json.dumps({"@type": "JobPosting", "description": "<p>Duties:</p><ul><li>Fit</li></ul>"}).replace(
        "<", "&lt;"
    )
    markup = f'<script type="application/ld+json">{data}</script>'
    assert planned(markup, "description", "markdown", "payload", "jsonld:JobPosting:description") == "Duties:\n\n- Fit"
    assert extract_facts(markup, {"description": "markdown"}).facts["description"].value == "Duties:\n\n- Fit"
    assert type(extract_facts(markup, {"description": "string"}).facts["description"].value) is str


@pytest.mark.parametrize(("other", "is_same"), [({"format": "markdown"}, True), ({"type": "string"}, False)])
def test_markdown_is_a_type_of_its_own_in_both_forms(other, is_same):
    declared = {"type": "object", "properties": {"body": other}, "required": ["body"]}
    assert (parse_schema(declared).hash == parse_schema({"body": "markdown"}).hash) is is_same
