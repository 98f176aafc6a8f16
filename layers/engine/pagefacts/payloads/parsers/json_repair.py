"""JSON as sites really ship it: wrapped, escaped, commented, with stray quotes and with commas to spare or missing."""

import re
from typing import Any

from pagefacts.payloads.parsers.strings import load_json, number_of, unescape
from pagefacts.values.patterns import lazy

_WRAPPER = lazy(r"(?:<|&lt;)!\[CDATA\[|\]\](?:>|&gt;)")
_OPENING = lazy(r"[{\[]")
_ESCAPED_OPENING = lazy(r"\{\s*+(&quot;|&#0?34;|&#x22;)")
_TOKEN = lazy(r"""\s*+(?://[^\n]*+|/\*.*?(?:\*/|\Z)|([{}\[\],:"'])|([^\s{}\[\],:"']++))""", re.DOTALL)
_UP_TO_QUOTE = {quote: re.compile(rf"(?:[^{quote}\\]++|\\.)*+{quote}", re.DOTALL) for quote in "\"'"}

# A quote ends its string only if what follows could follow a string in that place. Any other is part of the text.
_NEXT_KEY = r"""(?:(?:"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+')\s*+:|[\w@]{1,40}+\s*+:\s*+["'\[{\d])"""
_CLOSERS = r"""[}\]]\s*+(?:[,;}\]{\["/<]|-->|\Z)"""
_COMMENT = r"(?://|/\*)"
_AFTER_KEY = lazy(r"\s*+[:,}]")
_AFTER_MEMBER = lazy(rf"""(?:\s*+,)*+\s*+(?:{_NEXT_KEY}|{_CLOSERS}|{_COMMENT}|\Z)""")
_AFTER_ITEM = lazy(
    rf"""(?:\s*+,)++\s*+(?:["'\[{{\]]|(?:-?[\d.][\d.eE+-]*+|true|false|null)\s*+[,\]]|{_COMMENT}|\Z)"""
    rf"""|\s*+(?:{_CLOSERS}|{_COMMENT}|\Z)|[ \t\r]*+\n\s*+["']"""
)
_WORDS = {"true": True, "false": False}


def read_documents(text: str) -> list[Any]:
    """The objects and arrays in `text`. Of one that is cut short, the values that are whole are kept."""
    if isinstance(whole := load_json(text), dict | list):
        return [whole]
    text = _WRAPPER.sub("", text)
    if '"' not in text and (escaped := _ESCAPED_OPENING.search(text)):
        text = text.replace(escaped[1], '"')
    documents = []
    position = 0
    while opening := _OPENING.search(text, position):
        document, position = _read_container(text, opening.start())
        if document:
            documents.append(document)
    return documents


def _read_container(text: str, position: int) -> tuple[Any, int]:
    outer: list[Any] = []
    stack: list[Any] = [outer]
    key: str | None = None
    while token := _TOKEN.match(text, position):
        position = token.end()
        mark, word = token.groups()
        holder = stack[-1]
        wants_key = isinstance(holder, dict) and key is None
        value: Any
        if mark in ("{", "["):
            value = {} if mark == "{" else []
            stack.append(value)
        elif mark in ("}", "]"):
            key = None
            stack.pop()
            if len(stack) == 1:
                return outer[0], position
            continue
        elif mark in ('"', "'"):
            after = _AFTER_KEY if wants_key else _AFTER_MEMBER if isinstance(holder, dict) else _AFTER_ITEM
            if (end := _string_end(text, position, mark, after)) is None:
                break
            value, position = unescape(text[position : end - 1]), end
        elif word and position < len(text):
            value = word if wants_key else _WORDS.get(word, number_of(word))
        else:
            key = None if mark == "," else key
            continue
        if isinstance(holder, list):
            holder.append(value)
        elif key is not None:
            holder[key], key = value, None
        elif isinstance(value, str):
            key = value
    return outer[0], len(text)


def _string_end(text: str, position: int, quote: str, after: re.Pattern[str]) -> int | None:
    while piece := _UP_TO_QUOTE[quote].match(text, position):
        position = piece.end()
        if after.match(text, position):
            return position
    return None
