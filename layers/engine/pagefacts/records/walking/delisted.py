"""A shop sends the link of what it no longer sells to its home page, or to a list. That page is not the record's."""

import re
from urllib.parse import parse_qsl, urlsplit

from pagefacts.errors import PagefactsError
from pagefacts.records.site import site_of

_LANGUAGE = re.compile(r"[a-z]{2}(?:[_-][a-z]{2})?")
_INDEX_FILE = re.compile(r"(?:index|default|home)(?:\.\w+)?")


def check_not_delisted(link: str, final: str | None, listed_at: str | None) -> None:
    """Another site's home page may be just what a record links to."""
    if not (final and listed_at and site_of(link) == site_of(final) == site_of(listed_at)):
        return
    asked, reached = _steps_of(link), _steps_of(final)
    names, of_list = _names_in(final), _names_in(listed_at)
    if _names_in(link) <= names or names - of_list - {*asked}:
        return
    is_above_list = names <= of_list and reached == _steps_of(listed_at)[: len(reached)]
    # `/arc-lamp/7` may be `/arc-lamp` as well, but `/lamps/arc-lamp` is not `/lamps`.
    is_section = reached == asked[:1] == [*names] and reached != asked and not "".join(asked[1:]).isalpha()
    if is_above_list or (is_section and reached[0].isalpha()):
        raise PagefactsError("page_gone", f"The site redirected to {final}, so the record's own page is gone.")


def _steps_of(url: str) -> list[str]:
    """Those of its path, without a leading language or a closing index file."""
    steps = [step for step in urlsplit(url).path.lower().split("/") if step and not _INDEX_FILE.fullmatch(step)]
    return steps[1:] if steps and _LANGUAGE.fullmatch(steps[0]) else steps


def _names_in(url: str) -> set[str]:
    """All that may tell one page of a site from another."""
    query = parse_qsl(urlsplit(url).query.lower())
    return {*_steps_of(url), *(value for name, value in query if not name.startswith("utm_"))}
