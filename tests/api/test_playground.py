"""The playground in a real Chromium."""

import csv
import json
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from pagefacts import SelectorCache, extract_with_schema
from pagefacts.api.playground.routes import with_playground
from pagefacts.engine import Engine
from pagefacts.fetch import HttpFetcher
from pagefacts.llm import llm_from
from tests.support.api import LAMP_SCHEMA, LAMPS, serving, shop
from tests.support.cli import run
from tests.support.playground import DOT, Playground, bannered
from tests.support.servers import Reply, Site
from tests.support.ships import FIRST, SCHEMA, SECOND, fleet

GIF = Reply(b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;", content_type="image/gif")
NO_OTHER_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_, PORTS, FLAGS = map(list, zip(*FIRST, strict=True))


@pytest.fixture(scope="module")
def browser(chromium):
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[NO_OTHER_HOSTS])
        yield browser
        browser.close()


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def exchanges():
    return []


@pytest.fixture
def cache():
    return SelectorCache()


@pytest.fixture
def llm():
    return None


@pytest.fixture
def server(site, cache, llm, exchanges):
    fetcher = HttpFetcher(site.policy())
    with serving(with_playground(Engine(fetcher, cache=cache, llm=llm), fetcher, exchanges.append)) as server:
        yield server


@pytest.fixture
def ui(browser, server):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    ui, errors = Playground(context.new_page()), []
    ui.page.on("pageerror", lambda error: errors.append(error.message))
    with ui.reading():
        ui.page.goto(server.url)
    yield ui
    context.close()
    assert errors == []


def saved(cache, site="127.0.0.1"):
    return {lesson["field"]: lesson["example"] for lesson in cache.lessons(site)["lessons"]}


def test_the_samples_work_with_no_network_and_leave_the_cache_alone(ui, cache):
    expect(ui.column(1).first).to_have_text("Arc floor lamp")
    ui.press("Jobs")
    expect(ui.column(1).first).to_have_text("Harbour pilot")
    ui.press("Product")
    ui.button("64").click()
    expect(ui.preview.locator("[data-pagefacts-shown]")).to_have_text("£64.00")
    ui.button("GK-900").click()
    expect(ui.page.locator("#origin")).to_have_text("sku is from the page’s JSON-LD, and is not shown in the page")

    ui.press("Teach me")
    ui.teach("destination", "Tolsay")
    ui.teach("vessel", "MV Fulmar")
    destinations = ["Skarra", "Little Holm", "Tolsay", "North Ronsay", "Ellisay"]
    expect(ui.column(1)).to_have_text(destinations)
    ui.button("Copy as curl").click()
    expect(ui.page.locator("#notice")).to_contain_text("Copied")
    command = ui.page.evaluate("navigator.clipboard.readText()")
    answer = subprocess.run(["sh", "-c", command], capture_output=True, check=True).stdout
    assert [record["destination"] for record in json.loads(answer)["data"]] == destinations
    assert (cache.taught_sites(), cache.entries()) == ([], [])


def test_a_pasted_page_keeps_its_work_and_a_url_turns_that_into_lessons(ui, cache):
    ui.extract(html=fleet(FIRST))
    ui.teach("zq", "Cadiz")
    ui.press("Jobs")
    ui.reload()
    with ui.reading():
        ui.page.locator("#pages button").click()
    expect(ui.box("HTML")).to_have_value(fleet(FIRST))
    expect(ui.lessons).to_have_text(["zq “Cadiz”"])
    expect(ui.column(2)).to_have_text(PORTS)

    ui.extract(url="port.example/1", html=fleet(FIRST))
    expect(ui.page.locator("#lessons h3")).to_have_text(["Saved for port.example"])
    assert extract_with_schema(fleet(SECOND), SCHEMA, url="https://port.example/2", cache=cache).record["zq"] == "Porto"

    ui.press("Remove page")
    expect(ui.page.locator("#pages button")).to_have_count(0)
    expect(ui.page.locator("#sites .lesson")).to_contain_text("Cadiz")
    ui.press("Undo")
    expect(ui.column(2)).to_have_text(PORTS)


def test_lessons_of_a_fetched_page_are_replaced_forgotten_and_renamed_undoably(ui, site, cache):
    site.routes["/"] = fleet(FIRST)
    ui.extract(url=site.url())
    site.routes["/"] = fleet(SECOND)
    ui.teach("zq", "Leith")
    ui.teach("zq", "Malta")
    assert (saved(cache), site.paths) == ({"zq": "Malta"}, ["/"])
    ui.press("Undo")
    expect(ui.column(2)).to_have_text(PORTS)
    ui.press("Forget zq")
    expect(ui.page.locator("#records thead")).not_to_contain_text("taught")
    assert saved(cache) == {}
    ui.press("Undo")
    assert saved(cache) == {"zq": "Leith"}

    ui.extract([{"name": "string", "qz": "string?"}])
    with ui.reading():
        ui.page.get_by_label("Use the lesson of zq").select_option("qz")
    expect(ui.column(2)).to_have_text([port for _, port, _ in SECOND])
    assert saved(cache) == {"qz": "Leith"}


def test_a_styled_page_under_a_cookie_banner_teaches_text_links_and_images(ui, site):
    site.routes |= bannered(FIRST)
    ui.extract([{"zq": "string", "link": "url", "xv": "url"}], url=site.url())
    ui.page.get_by_label("Hide banners").uncheck()
    expect(ui.preview.get_by_text("We use cookies")).to_be_visible()
    ui.page.get_by_label("Hide banners").check()
    ui.teach("zq", "Cadiz")
    ui.preview.locator("img").first.click()
    ui.answer("link")
    ui.preview.locator("img").first.click()
    ui.button("its image").click()
    ui.answer("xv")
    row = ["Bergen", site.url("/ships/Kittiwake"), site.url("/dot.svg?Kittiwake")]
    expect(ui.page.locator("#records tbody tr:last-child td")).to_have_text(row)
    ui.button("Bergen").click()
    expect(ui.preview.locator("[data-pagefacts-shown]")).to_have_text("Bergen")
    expect(ui.page.locator("#origin")).to_contain_text("zq in row 3")


def test_a_nested_arrays_fields_are_taught_and_pointed_at(ui):
    ui.extract({"ships": SCHEMA}, html=fleet(FIRST))
    ui.teach("ships.zq", "Cadiz")
    ui.button("Bergen").click()
    expect(ui.page.locator("#origin")).to_contain_text("ships.zq in item 3")
    expect(ui.preview.locator("[data-pagefacts-shown]")).to_have_text("Bergen")


def test_two_tabs_on_one_page_keep_each_other_s_edits(ui, server):
    ui.extract(html=fleet(FIRST))
    other = Playground(ui.page.context.new_page())
    with other.reading():
        other.page.goto(server.url)
    other.box("Schema").fill('[{"ship": "string"}]')
    expect(ui.box("Schema")).to_have_value('[{"ship": "string"}]')
    ui.box("HTML").fill(fleet(SECOND))
    other.reload()
    expect(other.box("Schema")).to_have_value('[{"ship": "string"}]')
    expect(other.box("HTML")).to_have_value(fleet(SECOND))


def test_the_keyboard_alone_teaches(ui):
    keys = ui.page.keyboard
    ui.extract(html=fleet(FIRST))
    ui.button("Copy as curl").focus()
    for key in ("Tab", "ArrowRight", "ArrowRight", "Enter"):
        keys.press(key)
    keys.type("Atlantis\n")
    expect(ui.page.locator("#notice")).to_contain_text("“Atlantis” was not taught as xv")
    keys.press("Enter")
    with ui.reading():
        keys.type("Norway\n")
    expect(ui.column(3)).to_have_text(FLAGS)

    for key in ("Tab", "Tab", "Tab", "ArrowDown", "ArrowDown", "Enter", "Tab"):
        keys.press(key)
    with ui.reading():
        keys.press("Enter")
    expect(ui.lessons).to_have_text(["xv “Norway”", "zq “Leith”"])
    keys.press("ArrowDown")
    expect(ui.page.locator("#origin")).to_have_text("Enter teaches: Malta")

    ui.button("xv").click()
    ui.answer("This page has none")
    expect(ui.column(3)).to_have_text(["null"] * 3)


def test_a_saved_file_is_offered_schemas_and_its_records_download(ui, tmp_path):
    lamps = [{"title": '=1+1 "Café" lamp', "price": 89}, *LAMPS[1:]]
    head = '<meta charset="windows-1252">'
    (file := tmp_path / "lamps.html").write_bytes(shop(lamps, head).encode("cp1252"))
    with ui.reading():
        ui.page.locator("#file").set_input_files(file)
    with ui.reading():
        ui.button("Use this list of 4").first.click()
    expect(ui.button(lamps[0]["title"])).to_be_visible()
    command = ("extract", "--schema", ui.box("Schema").input_value(), file, "--format")
    assert json.loads(ui.download("JSON"))["data"] == run(*command, "json").json["data"]
    texts = ui.download("CSV"), run(*command, "csv").out
    rows, commands_rows = (list(csv.reader(text.splitlines(), quoting=csv.QUOTE_NONNUMERIC)) for text in texts)
    assert rows == commands_rows
    assert "'" + lamps[0]["title"] in rows[1]

    ui.press("Product")
    ui.extract("[{ }]")
    expect(ui.page.locator("#title")).to_have_text("Suggested schemas")
    ui.press("Reset sample")
    ui.press("Suggest schemas")
    expect(ui.page.locator("#records table")).to_contain_text("GK-900")


def test_on_a_phone_results_and_plain_mistakes_are_on_the_screen(ui, site):
    ui.page.set_viewport_size({"width": 390, "height": 700})
    ui.extract(url=site.url("/missing"))
    expect(ui.problems).to_contain_text("404")
    expect(ui.problems).not_to_contain_text("page_gone")
    expect(ui.problems).to_be_in_viewport(ratio=1)
    ui.extract("{title: string}")
    expect(ui.problems).to_contain_text("not valid JSON")
    site.routes["/"] = shop().replace('<span class="price">€74.50</span>', "")
    ui.extract(LAMP_SCHEMA, url=site.url())
    expect(ui.problems).to_have_text("price (row 2): Required, but not found.")
    expect(ui.column(1).first).to_be_in_viewport()
    expect(ui.page.locator("#preview")).to_be_in_viewport(ratio=0.9)
    assert ui.page.evaluate("document.documentElement.scrollWidth") == 390


class TestWithAModel:
    @pytest.fixture
    def llm(self, site):
        content = json.dumps({"records": [{"name": name, "zq": flag} for name, _, flag in FIRST]})
        reply = json.dumps({"choices": [{"message": {"content": content}, "finish_reason": "stop"}]})
        site.routes["/v1/chat/completions"] = Reply(reply, content_type="application/json")
        return llm_from("openai:small", {"PAGEFACTS_LLM_BASE_URL": site.url("/v1")})

    def test_its_answer_is_shown_and_a_click_corrects_it_for_good(self, ui, site):
        site.routes["/"] = fleet(FIRST)
        ui.extract([{"name": "string", "zq": "string"}], url=site.url())
        expect(ui.page.locator("#summary")).to_contain_text("with a model’s help")
        expect(ui.column(2)).to_have_text(FLAGS)
        ui.teach("zq", "Leith")
        ui.reload()
        expect(ui.column(2)).to_have_text(PORTS)
        assert site.paths.count("/v1/chat/completions") == 1


def test_a_preview_has_its_styles_but_no_scripts_and_nothing_from_a_private_address(ui, site):
    page = ui.page
    with Site() as private:
        elsewhere = private.url("/x")
        head = f"""<link rel=stylesheet href=/main.css><link rel=stylesheet href={elsewhere}>
            <link rel=preconnect href={elsewhere}><link rel=prefetch href={elsewhere}>
            <style>ul > li {{ background: image-set("{elsewhere}" 1x); letter-spacing: 3px }}</style>"""
        foot = f"""<script>document.title = "ran"</script><script src=/app.js></script>
            <img id=dot src=/dot.svg onload="document.title = 'ran'"><img id=gif src=dot.gif>
            <img src={elsewhere}>
            <iframe src={elsewhere}></iframe><video poster={elsewhere} src={elsewhere}></video>
            <object data={elsewhere}></object><svg><image href={elsewhere} /></svg><input type=image src={elsewhere}>
            <p style="background: url({elsewhere})"><a id=away href={elsewhere} ping={elsewhere}>Away</a></p>"""
        site.routes |= {
            "/": shop([{"title": "&lt;img src=x&gt;Arc lamp", "price": 89}, *LAMPS[1:]], head, foot),
            "/main.css": Reply(f'@import "more.css"; h2 {{ background: url({elsewhere}) }}', content_type="text/css"),
            "/more.css": Reply(".price { color: rgb(1, 2, 3) }", content_type="text/css"),
            "/dot.svg": DOT,
            "/dot.gif": GIF,
        }
        ui.extract(LAMP_SCHEMA, url=site.url())
        preview = ui.preview
        expect(preview.locator(".price").first).to_have_css("color", "rgb(1, 2, 3)")
        expect(preview.locator("li").first).to_have_css("letter-spacing", "3px")
        expect(preview.locator("#dot")).to_have_css("width", "7px")
        expect(preview.locator("#gif")).to_have_css("width", "1px")
        preview.locator("#away").click()
        expect(page.get_by_role("dialog")).to_be_visible()
        while page.evaluate("document.getElementById('preview').contentDocument.readyState") != "complete":
            page.wait_for_timeout(20)
        assert private.connections == []
    assert page.evaluate("document.getElementById('preview').contentDocument.title") == ""
    assert "/app.js" not in site.paths
    expect(ui.column(1).first).to_have_text("<img src=x>Arc lamp")


def test_a_page_of_another_site_cannot_call_the_server(browser, server, site, exchanges):
    site.routes["/"] = "<p>Another site</p>"
    page = browser.new_page()
    page.goto(site.url())
    outcomes = page.evaluate(
        """([url, body]) => Promise.allSettled([
            fetch(url + "/api/records", {method: "POST", body, headers: {"Content-Type": "application/json"}}),
            fetch(url + "/api/records", {method: "POST", body, mode: "no-cors"}),
            fetch(url + "/api/jobs?key=a", {mode: "no-cors"}),
        ]).then((results) => results.map((result) => result.status))""",
        [server.url, json.dumps({"schema": LAMP_SCHEMA, "url": site.url("/asked")})],
    )
    page.close()
    assert (outcomes, exchanges) == (["rejected"] * 3, [])
