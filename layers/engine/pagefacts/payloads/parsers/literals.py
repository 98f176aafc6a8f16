"""JavaScript object literals, read as data. Whatever would need running (a call, a sum, a function) is None."""

import re
from collections.abc import Mapping
from typing import Any

from pagefacts.payloads.parsers.strings import load_json, number_of, unescape
from pagefacts.values.patterns import lazy

_STRING = r""""(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?|`(?:[^`\\]++|\\.)*+`?"""
_GAP = r"(?:\s++|//[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?)*+"
_NAME = r"[^\W\d][\w$]*+|\$[\w$]*+"
_NUMBER = r"-?(?:0[xX][0-9a-fA-F]++|(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?)"
_KEY = lazy(rf"{_GAP}(?:({_STRING})|([\w$.]++)){_GAP}:", re.DOTALL)
_VALUE = lazy(
    rf"""{_GAP}(?:(?P<open>[{{\[])|(?P<string>{_STRING})|(?P<number>{_NUMBER})
    |(?P<call>JSON\.parse|new\ Date)\(\s*+(?P<argument>{_STRING}|{_NUMBER})\s*+\)
    |(?P<array>(?:new\ )?Array\(\d*+\))|(?P<object>Object\.create\(null\))|(?P<word>![01]|void\ 0|{_NAME}))""",
    re.DOTALL | re.VERBOSE,
)
_DELIMITER = lazy(rf"{_GAP}([,;}}\])]|\Z)")
_STRUCTURE = lazy(rf"""(?:[^"'`(){{}}\[\],;]++|{_STRING})*+(.|\Z)""", re.DOTALL)
_BRACKET = lazy(rf"""(?:[^"'`(){{}}\[\]]++|{_STRING})*+(.|\Z)""", re.DOTALL)
_FUNCTION = lazy(r"\s*+\(?\s*+function\s*+\(([\w$,\s]*+)\)\s*+\{")
_CALL = lazy(r"\s*+\)?\s*+\(")
_RETURN = lazy(r"\s*+return\b")
_MEMBER = rf"\.([\w$]++)|\[(\d{{1,9}}|{_STRING})\]"
_ASSIGNMENT = lazy(rf"\s*+({_NAME})((?:{_MEMBER})+)\s*+=(?!=)", re.DOTALL)
_MEMBERS = lazy(_MEMBER, re.DOTALL)
_WORDS = {"true": True, "!0": True, "false": False, "!1": False}
_NO_NAMES: Mapping[str, Any] = {}


def read_expression(text: str, start: int = 0) -> tuple[Any, int]:
    """The value of a literal, or of a function that only returns one and is called at once, and where it ends."""
    if function := _FUNCTION.match(text, start):
        return _read_called_function(text, function)
    return _read_literal(text, start, _NO_NAMES)


def _read_literal(text: str, position: int, names: Mapping[str, Any]) -> tuple[Any, int]:
    outer: list[Any] = []
    stack: list[Any] = [outer]
    while True:
        holder, key = stack[-1], None
        if isinstance(holder, dict) and (member := _KEY.match(text, position)):
            key, position = member[2] or _string_of(member[1]), member.end()
        token = _VALUE.match(text, position) if key is not None or isinstance(holder, list) else None
        value = _value_of(token, names) if token else None
        position = token.end() if token else position
        if token and token["open"]:
            _store(holder, key, value)
            stack.append(value)
            continue
        if holder is outer:
            return value, position
        if not (delimiter := _DELIMITER.match(text, position)):
            _store(holder, key, None)
        elif token or delimiter[1] == ",":
            _store(holder, key, value)
        while True:
            mark, position = (delimiter[1], delimiter.end()) if delimiter else _skip_expression(text, position)
            if mark == ",":
                break
            stack.pop()
            if len(stack) == 1 or not mark:
                return outer[0], position
            delimiter = _DELIMITER.match(text, position)


def _store(holder: Any, key: str | None, value: Any) -> None:
    if isinstance(holder, list):
        holder.append(value)
    elif key is not None:
        holder[key] = value


def _value_of(token: re.Match[str], names: Mapping[str, Any]) -> Any:
    match token.lastgroup:
        case "word":
            return _WORDS.get(token["word"], names.get(token["word"]))
        case "string":
            return _string_of(token["string"])
        case "number":
            return number_of(token["number"])
        case "argument":
            argument = token["argument"]
            if argument[0] not in "\"'`":
                return number_of(argument)
            text = _string_of(argument)
            return load_json(text) if text and token["call"] == "JSON.parse" else text
    return [] if token["array"] or token["open"] == "[" else {}


def _string_of(literal: str) -> str | None:
    is_cut = len(literal) < 2 or literal[-1] != literal[0]
    return None if is_cut or (literal[0] == "`" and "${" in literal) else unescape(literal[1:-1])


def _skip_expression(text: str, position: int, marks: re.Pattern[str] = _STRUCTURE) -> tuple[str, int]:
    """Moves past the next of `marks` that is outside all brackets, and gives it: empty at the end of the text."""
    depth = 0
    while (found := (_BRACKET if depth else marks).match(text, position)) and found[1]:
        position = found.end()
        if found[1] in "({[":
            depth += 1
        elif depth:
            depth -= 1
        else:
            return found[1], position
    return "", len(text)


def _read_called_function(text: str, function: re.Match[str]) -> tuple[Any, int]:
    """Nuxt 2 passes each repeated value as an argument, and fills the shared objects in before it returns."""
    _, body_end = _skip_expression(text, function.end(), _BRACKET)
    if not (call := _CALL.match(text, body_end)):
        return None, body_end
    _, end = _skip_expression(text, call.end(), _BRACKET)
    arguments, _ = _read_literal(f"[{text[call.end() : end - 1]}]", 0, _NO_NAMES)
    names = dict(zip((name.strip() for name in function[1].split(",")), arguments, strict=False))
    body, position = text[function.end() : body_end - 1], 0
    while position < len(body):
        if returned := _RETURN.match(body, position):
            return _read_literal(body, returned.end(), names)[0], end
        if assignment := _ASSIGNMENT.match(body, position):
            value, position = _read_literal(body, assignment.end(), names)
            if _DELIMITER.match(body, position):
                _assign(names.get(assignment[1]), assignment[2], value)
        _, position = _skip_expression(body, position)
    return None, end


def _assign(target: Any, members: str, value: Any) -> None:
    *steps, last = (
        name or (index if index.isdigit() else _string_of(index)) for name, index in _MEMBERS.findall(members)
    )
    for step in steps:
        target = target.get(step) if isinstance(target, dict) else None
    if isinstance(target, dict) and last is not None:
        target[last] = value
    elif isinstance(target, list):
        # Indexes are assigned in order, and one far past the end must not allocate the gap.
        target.append(value)
