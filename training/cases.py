"""The pages with right answers that the model is fitted on."""

import gzip
import hashlib
import json
import random
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from pagefacts.schema import Schema, parse_schema
from training import generated, harvested
from training.gold import Gold, page_mark

HERE = Path(__file__).parent
WEIGHTS = {
    **dict.fromkeys(("shops", "indexes", "threads", "courts", "products"), 2),
    **dict.fromkeys(("open-lists", "open-details", "nested"), 1.5),
    **dict.fromkeys(("forums", "tv-guides", "recipes", "news", "contacts", "property"), 1.2),
    **dict.fromkeys(("articles", "revisits", "meetings"), 0.6),
}
"""The corpus's suites whose licences allow fitting, and how much a case of each counts."""
FOLDS = ("a", "b", "c")
"""Of the tune sites."""
_SUITES_WITH_PAGES = (*WEIGHTS, "page-types", "next-page")
_SHORT_TEXT = 60
_OWN_WEIGHTS = {"labelled": 0.8, "harvested": 0.5, "written": 0.5, "generated": 0.16}
_GENERATED = 2220
_TRAPS = 4500
_FEWEST_TO_SPLIT = 8


@dataclass
class Case:
    id: str
    suite: str
    url: str
    html: str | Path
    schema: Schema
    gold: Gold
    is_check: bool = False
    """Whether its site is one of those that the figures are measured on."""

    @property
    def site(self):
        return _site(self.url) if isinstance(self.html, Path) else self.id

    @property
    def fold(self):
        """The check sites are the last."""
        return len(FOLDS) if self.is_check else zlib.crc32(self.site.encode()) % len(FOLDS)

    @property
    def weight(self):
        return (WEIGHTS | _OWN_WEIGHTS)[self.suite]

    def markup(self):
        return _markup(self.html) if isinstance(self.html, Path) else self.html


def all_cases(corpus):
    cases = [
        _case(line, suite, corpus / "pages" / line["page"]) for suite in WEIGHTS for line in lines_of(corpus, suite)
    ]
    urls = {line["page"]: line["url"] for suite in _SUITES_WITH_PAGES for line in lines_of(corpus, suite)}
    files = {page_mark(gzip.decompress((corpus / "pages" / name).read_bytes())): name for name in urls}
    for number, line in enumerate(_read(HERE / "labels.jsonl")):
        if name := files.get(line["page"]):
            cases.append(
                _case(line | {"id": f"labelled-{number}", "url": urls[name]}, "labelled", corpus / "pages" / name)
            )
    for number, line in enumerate(_harvested(corpus, urls)):
        line |= {"id": f"harvested-{number}", "url": urls[line["page"]]}
        cases.append(_case(line, "harvested", corpus / "pages" / line["page"]))
    for line in _read(HERE / "written.jsonl"):
        gold = [dict(_as_gold(record)) for record in line["records"]]
        cases.append(_case(line | {"id": f"written-{line['name']}", "gold": gold}, "written", line["html"]))
    made = (*generated.cases(_GENERATED, 0), *generated.trap_cases(_TRAPS, 0))
    cases += [_case(line, "generated", line["html"]) for line in made]
    checked = {site for suite in WEIGHTS for site in _check_sites(lines_of(corpus, suite))}
    return [replace(case, is_check=case.site in checked) for case in cases]


def _harvested(corpus, urls):
    return harvested.questions(
        {
            page: harvested.harvest(_markup(corpus / "pages" / page), url, random.Random(page))
            for page, url in urls.items()
        }
    )


def _markup(path):
    return gzip.decompress(path.read_bytes()).decode("utf-8", "replace")


def page_texts(corpus):
    """The short texts of the tune sites' pages, each with its site."""
    sites = {}
    for lines in (lines_of(corpus, suite) for suite in _SUITES_WITH_PAGES):
        checked = _check_sites(lines)
        sites |= {line["page"]: site for line in lines if (site := _site(line["url"])) not in checked}
    for name, site in sorted(sites.items()):
        tree = LexborHTMLParser(_markup(corpus / "pages" / name))
        tree.strip_tags(["script", "style", "svg"])
        texts = {" ".join(text.split()) for text in tree.root.text(separator="\0").split("\0")}
        yield from ((site, text) for text in sorted(texts) if 0 < len(text) < _SHORT_TEXT)


def lines_of(corpus, suite):
    return _read(corpus / f"{suite}.jsonl")


def _check_sites(lines):
    """Every fourth site of a suite."""
    sites = sorted({_site(line["url"]) for line in lines}, key=lambda site: hashlib.sha256(site.encode()).digest())
    return set(sites[::4]) if len(sites) >= _FEWEST_TO_SPLIT else set()


def _case(line, suite, html):
    gold = Gold.of(line["gold"], line.get("count", len(line["gold"])))
    return Case(line["id"], suite, line["url"], html, parse_schema(line["schema"]), gold)


def _as_gold(record, prefix=""):
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _as_gold(value, f"{prefix}{name}.")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield prefix + name, {"items": [dict(_as_gold(item)) for item in value]}
        else:
            yield prefix + name, [] if value is None else [value]


def _read(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _site(url):
    return (urlsplit(url).hostname or "").removeprefix("www.")
