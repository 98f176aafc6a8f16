"""How the shell, wall, ending and pager checks judge the corpus's real pages.

python benchmarks/web_signals.py CORPUS_FOLDER [--split tune] [--show]
"""

import argparse
import gzip
import random
import runpy
import statistics
import time
from pathlib import Path
from typing import Any

from pagefacts import PagefactsError, extract_url_with_schema
from pagefacts.fetch.endings import stops_in_mid_element
from pagefacts.fetch.notices import check_for_notice
from pagefacts.fetch.refresh import refresh_target
from pagefacts.fetch.targets import parse_target
from pagefacts.fetch.walls import check_for_wall
from pagefacts.page import Page
from pagefacts.page.pager import next_page_url
from pagefacts.page.shell import looks_client_rendered

LIST_SUITES = ("shops", "indexes", "threads", "courts", "revisits")
OTHER_SUITES = ("products", "articles", "recipes", "books", "page-types")

Case = dict[str, Any]


def load_pages(corpus: Path, suites: tuple[str, ...], split: str) -> list[Case]:
    """Each page once, though several suites may use it."""
    scorer = runpy.run_path(str(corpus / "score.py"))
    cases = [case for suite in suites for case in scorer["choose"](scorer["load"](corpus, suite), split)]
    return list({case["page"]: case for case in cases}.values())


def body_of(corpus: Path, case: Case) -> bytes:
    return gzip.decompress((corpus / "pages" / case["page"]).read_bytes())


def is_wall(url: str, body: bytes) -> bool:
    try:
        check_for_wall(url, url, 200, {}, body)
        check_for_notice(url, 200, body, is_rendered=True)
    except PagefactsError:
        return True
    return False


def is_escalated(case: Case, body: bytes) -> bool:
    """Runs the whole pipeline on the saved page, and sees whether it asks for a browser."""
    profiles = []

    def saved_page(_url: str, profile: str) -> bytes:
        profiles.append(profile)
        return body

    extract_url_with_schema(case["url"], case["schema"], fetch_page=saved_page)
    return "render" in profiles


def report(label: str, found: list[str], total: int, show: bool) -> None:
    print(f"{label}: {len(found)} of {total} ({len(found) / total:.1%})")
    for line in found if show else ():
        print(f"    {line}")


def judge_lists(corpus: Path, cases: list[Case], show: bool) -> None:
    escalated, suspects, scripted, paged, milliseconds = [], [], [], [], []
    for case in cases:
        body = body_of(corpus, case)
        page = Page(body, case["url"])
        started = time.process_time()
        onward = next_page_url(page)
        milliseconds.append((time.process_time() - started) * 1000)
        paged += [f"{case['id']} {case['url']} -> {onward}"] if onward else []
        escalated += [case["id"]] if is_escalated(case, body) else []
        suspects += [case["id"]] if looks_client_rendered(page) else []
        scripted += [case["id"]] if page.root.css_first("script") else []
    report("List pages escalated", escalated, len(cases), show)
    report("List pages that would be, were a required field not found", suspects, len(cases), show)
    report("List pages saved with their scripts", scripted, len(cases), False)
    report("List pages with a next page", paged, len(cases), show)
    print(f"Finding the next page: median {statistics.median(milliseconds):.2f} ms of CPU")


def judge_walls(corpus: Path, cases: list[Case], show: bool) -> None:
    walls, refreshes, mistaken, caught, chance = [], [], [], [], random.Random(1)
    for case in cases:
        body = body_of(corpus, case)
        walls += [case["page"]] if is_wall(case["url"], body) else []
        refreshes += [case["page"]] if refresh_target(parse_target(case["url"]), body, None) else []
        mistaken += [case["page"]] if stops_in_mid_element(body, None) else []
        part = body[: int(len(body) * chance.uniform(0.05, 0.95))]
        caught += [case["page"]] if stops_in_mid_element(part, None) else []
    report("Whole pages taken for cut short", mistaken, len(cases), show)
    report("Pages cut at random that are seen to be", caught, len(cases), False)
    report("Pages taken for a wall or an error page", walls, len(cases), show)
    report("Pages taken for a redirect", refreshes, len(cases), show)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["all", "tune", "check"], default="all")
    parser.add_argument("--show", action="store_true", help="name the pages behind each count")
    arguments = parser.parse_args()
    judge_lists(arguments.corpus, load_pages(arguments.corpus, LIST_SUITES, arguments.split), arguments.show)
    judge_walls(
        arguments.corpus, load_pages(arguments.corpus, LIST_SUITES + OTHER_SUITES, arguments.split), arguments.show
    )


if __name__ == "__main__":
    main()
