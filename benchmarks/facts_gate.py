"""Counts the automatic facts on collection and listing pages that come from a node they must not come from.

    python benchmarks/facts_gate.py CORPUS [--routes FILE]

Each page is read twice: as it is, and with every string of the site's organisation, its breadcrumbs and the products
of its grid marked. A fact that changes was read from one of those. `--routes` is what `training.page_types` writes:
with it, pages are typed by weights that never saw their site.
"""

import argparse
import gzip
import json
from collections import Counter
from pathlib import Path

from pagefacts.facts.automatic import automatic_facts
from pagefacts.facts.router import route
from pagefacts.page import Page
from pagefacts.page.currency import context_for
from pagefacts.payloads import TYPED_KINDS, payloads_of
from pagefacts.payloads.entities import types_of
from pagefacts.payloads.walk import containers_in, slots_in

FORBIDDEN = {
    "organisation": ("Organization", "Corporation", "Business", "Store"),
    "breadcrumbs": ("BreadcrumbList", "Breadcrumb"),
    "product": ("Product", "ProductGroup"),
}
# Marking these would change which node is chosen, rather than reveal it.
UNMARKED = ("@type", "@id", "@context", "type")


def marked(html: str, url: str, endings: tuple[str, ...]) -> tuple[Page, int]:
    """The page with a mark added to every value of such nodes, and how many of them it has."""
    page = Page(html, url)
    everything = containers_in([payload.data for payload in payloads_of(page, *TYPED_KINDS)])
    nodes = [n for n in everything if isinstance(n, dict) and any(name.endswith(endings) for name in types_of(n))]
    parts = [node.get(key) for node in nodes for key in ("offers", "aggregateRating", "address", "itemListElement")]
    lists = [value for node in nodes for value in node.values() if isinstance(value, list)]
    for container in {id(each): each for each in (*nodes, *lists, *containers_in(parts))}.values():
        for key, value in slots_in(container):
            if key in UNMARKED or container is parts or any(container is node.get("@type") for node in nodes):
                continue
            if isinstance(value, str):
                # Neither mark changes a name's words or an address's path.
                container[key] = value + ("#marked" if value.startswith(("http", "/")) else " †")
            elif type(value) in (int, float):
                container[key] = value + 1
    return page, len(nodes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--routes", type=Path)
    args = parser.parse_args()
    routes = json.loads(args.routes.read_text(encoding="utf-8")) if args.routes else {}
    counts: Counter[str] = Counter()
    for case in map(json.loads, (args.corpus / "page-types.jsonl").read_text(encoding="utf-8").splitlines()):
        if case["gold"][0]["page_type"][0] not in ("collection", "listing"):
            continue
        html = gzip.decompress((args.corpus / "pages" / case["page"]).read_bytes()).decode("utf-8", "replace")
        page = Page(html, case["url"])
        page_type, confidence = routes.get(case["id"]) or route(page)
        facts, _ = automatic_facts(page, page_type, confidence, context_for(page))
        counts.update({"pages": 1, "facts": len(facts)})
        for name, endings in FORBIDDEN.items():
            other, nodes = marked(html, case["url"], endings)
            again, _ = automatic_facts(other, page_type, confidence, context_for(other))
            changed = [path for path, fact in facts.items() if again.get(path) != fact]
            counts.update({f"pages with {name}": bool(nodes), f"facts from {name}": len(changed)})
            if changed:
                print(f"{case['id']}, typed {page_type}: {', '.join(changed)} from {name}")
    print(*(f"{count:5} {name}" for name, count in counts.items()), sep="\n")


if __name__ == "__main__":
    main()
