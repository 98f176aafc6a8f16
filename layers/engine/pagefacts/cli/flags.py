"""The declared options as flags, and the flags that were given as JSON."""

import argparse
from collections.abc import Callable, Collection
from typing import Any

from pagefacts import options
from pagefacts.cli.inputs import read_json
from pagefacts.options import Option, declared, invalid


def add_flags(parser: argparse.ArgumentParser, holder: type, only: Collection[str] = ()) -> dict[str, Any]:
    """Returns the groups by title, for the flags that only the command has."""
    groups: dict[str, Any] = {}
    for option in _with_flags(holder, only):
        if option.group not in groups:
            groups[option.group] = parser.add_argument_group(option.group)
        add = groups[option.group].add_argument
        if option.kind is options.FLAG:
            add(option.flag, action="store_true", help=("do not " if option.default else "") + option.about)
        elif option.kind.is_repeated:
            add(option.flag, action="append", metavar=option.kind.metavar, help=f"{option.about} (repeatable)")
        else:
            default = "" if option.default is None else f" (default: {option.default})"
            add(option.flag, metavar=option.kind.metavar, help=option.about + default)
    return groups


def given_options(args: argparse.Namespace, holder: type, only: Collection[str] = ()) -> dict[str, Any]:
    """By their JSON keys. Each is checked here, so that a mistake is named by its flag."""
    body = {}
    for option in _with_flags(holder, only):
        words = getattr(args, option.flag.removeprefix("--").replace("-", "_"))
        if words is not None and words is not False:
            body[option.key] = _value_of(option, words)
            option.kind.read(option.flag, body[option.key])
    return body


def header_of(given: str) -> tuple[str, str]:
    name, colon, value = given.partition(":")
    if not (colon and name.strip()):
        raise invalid("A header is written 'Name: value', such as 'Accept-Language: fr'.")
    return name.strip(), value.strip()


def _with_flags(holder: type, only: Collection[str]) -> list[Option]:
    return [option for option in declared(holder).values() if option.flag and (not only or option.name in only)]


def _value_of(option: Option, words: Any) -> Any:
    match option.kind:
        case options.FLAG:
            return not option.default
        case options.SHARE:
            return _number(float, words)
        case options.COUNT:
            return _number(int, words)
        case options.SCHEMA:
            return read_json(words, option.flag)
        case options.HEADERS:
            return dict(map(header_of, words))
        case options.EXAMPLES:
            given = [read_json(each, option.flag) for each in words]
            return [record for records in given for record in (records if isinstance(records, list) else [records])]
        case options.PLAN:
            # A whole result that was saved with --selectors will do.
            plan = read_json(words, option.flag)
            return plan.get("selectors", plan) if isinstance(plan, dict) else plan
    return words


def _number(convert: Callable[[str], float], word: str) -> float | str:
    """What is no number stays as it is, for the option's own refusal."""
    try:
        return convert(word)
    except ValueError:
        return word
