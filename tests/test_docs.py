"""The examples in README.md and docs/ run, page by page, in a scratch folder that holds a copy of fixtures/.

python    runs, with one namespace a page
pycon     runs as a doctest
console   each `$ command` must succeed and print the lines under it, if there are any (`...` matches anything)
json      must parse
py, sh    need the internet, AWS or Docker; only their syntax, make targets and pagefacts options are checked
"""

import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.serving import pagefacts_serve

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BIN = Path(sys.executable).parent
SERVER = "127.0.0.1:8000"
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Block(NamedTuple):
    language: str
    text: str
    place: str


def blocks_of(page):
    markdown = page.read_text(encoding="utf-8")
    for fence in FENCE.finditer(markdown):
        line = markdown.count("\n", 0, fence.start()) + 1
        yield Block(fence[1], textwrap.dedent(fence[2]), f"{page.name}:{line}")


def commands_of(text):
    """A command goes on while a line ends in a backslash or a quote is open. What follows is its output."""
    for entry in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        lines = entry.splitlines(keepends=True)
        length = next(n for n in range(1, len(lines) + 1) if is_whole("".join(lines[:n])))
        yield "".join(lines[:length]), "".join(lines[length:])


def is_whole(command):
    parsed = subprocess.run(["bash", "-n"], input=command, capture_output=True, text=True)
    return not command.endswith("\\\n") and not parsed.stderr


def run_console(block, server):
    for command, expected in commands_of(block.text):
        if "curl " in command:
            assert SERVER in command, f"{block.place}: curl may only call {SERVER}; use an sh block"
        script = command.replace(SERVER, server) if server else command
        done = subprocess.run(["bash", "-o", "pipefail", "-c", script], input="", capture_output=True, text=True)
        assert done.returncode == 0, f"{block.place}: {command}{done.stdout}{done.stderr}"
        if expected.strip():
            matches = doctest.OutputChecker().check_output(expected, done.stdout, LENIENT)
            assert matches, f"{block.place}: {command}printed:\n{done.stdout}"


def run_pycon(block, namespace):
    test = doctest.DocTestParser().get_doctest(block.text, namespace, block.place, block.place, 0)
    report = []
    result = doctest.DocTestRunner(optionflags=LENIENT).run(test, out=report.append, clear_globs=False)
    assert result.attempted and not result.failed, "".join(report) or f"{block.place} has no >>> line"
    namespace.update(test.globs)


def check_shell(block):
    assert is_whole(block.text), f"{block.place} is not valid shell"
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    script = block.text.replace("\\\n", " ")
    for target in re.findall(r"^(?:\w+=\S+ )*make ([a-z-]+)", script, re.MULTILINE):
        assert target in targets, f"{block.place}: there is no make target {target}"
    for call in re.findall(
        r"(?:^|[|&/] ?)pagefacts ((?:batch |cache |lessons )?[a-z]+)([^|#\n]*)", script, re.MULTILINE
    ):
        for option in re.findall(r"(?<= )--[a-z-]+", call[1]):
            assert option in options_of(call[0]), f"{block.place}: pagefacts {call[0]} has no {option}"


@cache
def options_of(command):
    usage = subprocess.check_output([BIN / "pagefacts", *shlex.split(command), "--help"], text=True)
    return set(re.findall(r"--[a-z-]+", usage))


@each_page
def test_examples_work(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    (tmp_path / ".venv").symlink_to(BIN.parent)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(BIN), prepend=os.pathsep)
    blocks = list(blocks_of(page))
    namespace = {"__name__": "__main__"}
    with ExitStack() as stack:
        calls_server = any(block.language == "console" and SERVER in block.text for block in blocks)
        server = calls_server and stack.enter_context(pagefacts_serve(BIN / "pagefacts"))
        for block in blocks:
            match block.language:
                case "python":
                    exec(compile(block.text, block.place, "exec"), namespace)
                case "pycon":
                    run_pycon(block, namespace)
                case "console":
                    run_console(block, server)
                case "json":
                    json.loads(block.text)
                case "py":
                    compile(block.text, block.place, "exec")
                case "sh" | "bash":
                    check_shell(block)


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?![a-z]+:)([^)#\s]*)(?:#([^)]+))?\)", prose_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), f"{page.name} links to {path}"
        if anchor:
            headings = re.findall(r"^#+ (.+)", prose_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def prose_of(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))
