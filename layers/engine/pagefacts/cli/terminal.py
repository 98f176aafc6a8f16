"""Text that is safe to show in a terminal, and talking to the person there, on stderr."""

import json
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pagefacts.logins import without_logins

# C0 and C1 controls start escape sequences; the rest reorder or break the line that they are printed on.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey."""
    return CONTROLS.sub("\ufffd", " ".join(text.split()))


def to_json(value: Any, *, indent: bool = False) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=2 if indent else None)
    return CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def say(message: str) -> None:
    print(printable(without_logins(message)), file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


@contextmanager
def progress(total: int | None, label: str, *, wanted: bool = True) -> Iterator[Callable[..., None]]:
    """A bar that `advance(n=1, more=0)` moves and lengthens. It is drawn only on a terminal, and leaves no trace."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda n=1, more=0: None
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (rich.SpinnerColumn(), rich.TextColumn(printable(label), markup=False), rich.BarColumn())
    with rich.Progress(
        *columns,
        rich.MofNCompleteColumn(),
        rich.TimeElapsedColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(label, total=total)
        lock = threading.Lock()

        def advance(n: int = 1, more: int = 0) -> None:
            with lock:
                bar.update(task, advance=n, total=(bar.tasks[0].total or 0) + more if more else None)

        yield advance
