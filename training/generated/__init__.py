"""Small synthetic pages with gold answers, for the shapes and traps that labelled pages are short of."""

from collections.abc import Iterator
from random import Random

from training.generated import forms, lists, lookalikes, nested, owners, payloads, singles, tables, traps
from training.generated.asking import ask
from training.generated.furniture import document
from training.generated.page import Page

_KINDS = (*tables.KINDS, *lists.KINDS, *singles.KINDS, *payloads.KINDS, *nested.KINDS)
_TRAPS = (*traps.KINDS, *lookalikes.KINDS, *forms.KINDS, *owners.KINDS)


def cases(count: int, seed: int) -> Iterator[dict]:
    """The kinds take turns. Each case is seeded alone, so a longer run begins with a shorter one."""
    for number in range(count):
        kind, page = _KINDS[number % len(_KINDS)], Page(Random(f"{seed}/{number}"))
        draft = kind(page)
        schema, gold = ask(page, draft)
        name = f"generated-{kind.__name__}-{number}"
        yield {"id": name, "url": page.url, "schema": schema, "html": document(page, draft), "gold": gold}


def trap_cases(count: int, seed: int) -> Iterator[dict]:
    for number in range(count):
        kind, draw = _TRAPS[number % len(_TRAPS)], Random(f"trap/{seed}/{number}")
        body, schema, gold = kind(draw)
        menu = (
            "<nav>"
            + " ".join(
                f'<a href="/c/{n}">{word.title()}</a>' for n, word in enumerate(traps.WORDS[: draw.randint(3, 12)])
            )
            + "</nav>"
        )
        html = draw.choice(["", menu, menu]) + draw.choice(["{}", "<main>{}</main>", "<main>{}</main>"]).format(body)
        yield {
            "id": f"trap-{kind.__name__}-{number}",
            "url": "https://site.example/a",
            "schema": schema,
            "html": html,
            "gold": gold,
        }
