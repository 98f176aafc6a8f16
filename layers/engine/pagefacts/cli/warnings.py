"""What rows alone would hide, said on stderr."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pagefacts.cli.rows import Result
from pagefacts.cli.terminal import say
from pagefacts.saved_results import page_of

_KINDS_SHOWN = 5
_INDEX = re.compile(r"(?<![^.])\d+(?:\.|$)")
_URL = re.compile(r"https?://\S+")


def report_failures(result: Result, *, named: bool = True) -> None:
    """Every page that failed, by name."""
    prefix = f"{page_of(result)}: " if named else ""
    failures = (issue for issue in result.get("issues", ()) if "url" in issue and issue["code"] != "interrupted")
    for message in dict.fromkeys(issue["message"] for issue in failures):
        say(message)
    if "error" in result and ("data" in result or result["error"]["code"] != "interrupted"):
        say(f"{prefix}{result['error']['code']}: {result['error']['detail']}")


def warn_about(result: Result, required: frozenset[str], *, named: bool) -> None:
    report_failures(result, named=named)
    for warning in _warnings_of(result, required):
        say(f"{page_of(result)}: {warning}" if named else warning)


def _warnings_of(result: Result, required: frozenset[str]) -> Iterator[str]:
    """One for each kind of issue, however many records have it. An optional field may be empty."""
    kinds: defaultdict[tuple[str, str], list[Result]] = defaultdict(list)
    for issue in result.get("issues", ()):
        if "url" not in issue:
            kinds[_INDEX.sub("", issue["path"]).rstrip("."), _URL.sub("", issue["message"])].append(issue)
    told = {field for field, _ in kinds}
    if missing := [path for path in result.get("missingFields", ()) if path in required and path not in told]:
        yield f"missing or mostly empty: {', '.join(missing)}"
    for first, *others in list(kinds.values())[:_KINDS_SHOWN]:
        place = f"{first['path']}: " if first["path"] else ""
        yield place + first["message"] + (f" (and {len(others):,} more like it)" if others else "")
    if len(kinds) > _KINDS_SHOWN:
        yield f"and {len(kinds) - _KINDS_SHOWN} more kinds of issue, which --format json lists"
