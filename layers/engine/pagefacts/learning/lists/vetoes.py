"""Options that are ruled out for a field whatever their score."""

from collections.abc import Sequence

from pagefacts.learning.lists.options import Option
from pagefacts.learning.lists.roles import Role
from pagefacts.learning.model import Signals
from pagefacts.vocabulary import words

_IN_EVERY_RECORD = ("title", "body", "parties")
_WEAK_TIES = ("word-in-near", "word-in-link", "word-in-value", "described", "fits-enum", "says-the-answer")
_KNOWN_BY_LOOK = frozenset("sku phone email duration time weight version fuel transmission gender postcode".split())


def may_be_text(option: Option, role: Role) -> bool:
    """Rules out cheaply what scoring would rule out too."""
    coverage = option.filled / len(option.raws)
    if role.concept in _IN_EVERY_RECORD and role.required and coverage < 0.15:
        return False
    if option.part or option.accessor.startswith("attr"):
        return coverage > 0.3 and (len(option.raws) < 3 or len(set(option.raws) - {None}) > 1 or bool(option.said))
    return True


def without_other_headers(role: Role, options: Sequence[Option]) -> set[Option]:
    """Where a table has a column of the field's very name, no other column is the field, however full it is."""
    name = role.field.meaning.words
    headers = {
        option: {words(each.column.label) for each in (option, *option.twins) if each.column.kind == "column"}
        for option in options
    }
    if role.has_namesake:
        return {option for option, found in headers.items() if name not in found}
    # A parent or a description may make it the name of something else.
    if role.field.meaning.context_words or not any(name in found for found in headers.values()):
        return set(options)
    return {option for option, found in headers.items() if not found or name in found}


def slides(option: Option) -> bool:
    """Whether an empty cell of a table makes it read the next one."""
    if not option.column.ambiguity or option.column.kind != "css":
        return False
    cells = [each for each in option.elements if each and each.tag == "td"]
    return len({each.parent.children.index(each) for each in cells if each.parent}) > 1


def is_mere_guess(role: Role, signals: Signals) -> bool:
    """A spare value is no answer where neither the page's words nor its look tie it to the field."""
    if role.concept == "permalink" and not (signals.get("fragment") or signals.get("names-record")):
        return "owner-unasked" in signals
    if role.concept == "permalink" and signals.get("action-address") == 1:
        return True
    if "named" in signals or any(signals.get(name) for name in _WEAK_TIES):
        return False
    if role.family == "date":
        # Any long id is a plausible Unix time.
        return bool(signals.get("bare-figures"))
    if role.concept in _KNOWN_BY_LOOK:
        return bool(signals.get("shape-misfits"))
    if role.concept:
        is_qualified = "qualifier-unmet-alone" in signals or "qualifier-unmet-beside-plain" in signals
        return is_qualified and role.family in ("number", "link") and "is-main-link" not in signals
    return not (signals.get("is-unclaimed-title") and role.other_concepts - {""})
