"""CommonMark with tables, written by markdownify."""

import re
from html import escape
from textwrap import indent
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdownify import ATX, BACKSLASH, MarkdownConverter

from pagefacts.values.context import Rich
from pagefacts.values.urls import read_url

_PUNCTUATION = re.compile(r"[][\\`*_<&|]")
_BLANK_LINES = re.compile(r"(\n[ >]*+(?=\n))(?:\n[ >]*+(?=\n))+")
# Marks the lines of code, which may be blank as often as they like. No parsed page holds it.
_KEEP_LINE = "\x00"
_WIDEST_SPAN = 50
_MOST_EMPTY_CELLS = 5000
_ENDS_A_LINK = str.maketrans({"(": "%28", ")": "%29", "<": "%3C", ">": "%3E", "|": "%7C", "\\": "%5C"})


def read_markdown(raw: str, base_url: str | None) -> str | None:
    """Text that has no markup stays text: whatever Markdown would take for its own is escaped."""
    soup = BeautifulSoup(raw.markup() if isinstance(raw, Rich) else f"<p>{escape(raw)}</p>", "html.parser")
    for element in soup.find_all(("a", "img")):
        name = "href" if element.name == "a" else "src"
        element[name] = (read_url(str(element.get(name, "")).strip(), base_url) or "").translate(_ENDS_A_LINK)
    room = _MOST_EMPTY_CELLS
    for table in soup.find_all("table"):
        room = _fill_spans(table, soup, room)
    for ordered in soup.find_all("ol"):
        for number, item in enumerate(ordered.find_all("li", recursive=False), _count(ordered.get("start"), 10**8)):
            item["number"] = str(number)
    return _BLANK_LINES.sub(r"\1", _Converter().convert_soup(soup)).replace(_KEEP_LINE, "").strip() or None


def _fill_spans(table: Tag, soup: BeautifulSoup, room: int) -> int:
    """Markdown has no merged cells, so the places that one covers get empty cells. Gives the room that is left."""
    rows = table.find_all("tr")
    covered: dict[int, int] = {}
    widths = []
    for number, row in enumerate(rows):
        column = 0
        for cell in row.find_all(("td", "th"), recursive=False):
            across, down = (_count(cell.attrs.pop(name, ""), _WIDEST_SPAN) for name in ("colspan", "rowspan"))
            while room > 0 and covered.get(column, 0) > number:
                cell.insert_before(soup.new_tag("td"))
                column, room = column + 1, room - 1
            across = across if room > 0 else 1
            covered |= dict.fromkeys(range(column, column + across), number + down)
            for _ in range(across - 1):
                cell.insert_after(soup.new_tag(cell.name))
            column, room = column + across, room - across + 1
        widths.append(column)
    # Cells beyond the header's would be dropped by whoever reads the table.
    for _ in range(max(widths) - widths[0] if rows else 0):
        rows[0].append(soup.new_tag("th"))
    return room


def _count(value: object, most: int) -> int:
    return max(1, min(int(str(value)), most)) if re.fullmatch(r"[0-9]{1,9}", str(value)) else 1


class _Converter(MarkdownConverter):
    def __init__(self) -> None:
        super().__init__(
            heading_style=ATX,
            newline_style=BACKSLASH,
            escape_misc=True,
            autolinks=False,
            table_infer_header=True,
        )

    def convert_wbr(self, _element: Tag, _text: str, parent_tags: set[str]) -> str:
        """The edge of a block that has no tag of its own."""
        return " " if "_inline" in parent_tags else "\n\n"

    def convert_br(self, element: Tag, _text: str, parent_tags: set[str]) -> str:
        if "_inline" in parent_tags:
            return " "
        # A hard break with nothing on one side of it would show as a backslash.
        is_between_texts = all(
            map(_is_text, (_neighbour(element, "previous_sibling"), _neighbour(element, "next_sibling")))
        )
        return "\\\n" if is_between_texts else "\n\n"

    def convert_li(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        """The library counts an item's earlier siblings anew for each, which takes minutes on a long list."""
        if "_inline" in parent_tags or not text.strip():
            return f" {text} " if text.strip() else ""
        bullet = f"{element['number']}. " if element.has_attr("number") else "- "
        return bullet + indent(text.strip(), " " * len(bullet))[len(bullet) :] + "\n"

    def convert_img(self, element: Tag, _text: str, parent_tags: set[str]) -> str:
        return f"![{_PUNCTUATION.sub(_escaped, str(element['alt']))}]({element['src']})" if element["src"] else ""

    def convert_pre(self, element: Tag, _text: str, parent_tags: set[str]) -> str:
        code = element.get_text().strip("\n").rstrip().replace("\n", f"\n{_KEEP_LINE}")
        fence = _ticks_for(code, 3)
        return f"\n\n{fence}{element['lang']}\n{code}\n{fence}\n\n" if code else ""

    def convert_code(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        code = text.strip() if parent_tags.isdisjoint(("td", "th")) else text.strip().replace("|", "\\|")
        ticks, gap = _ticks_for(code, 1), " " * ("`" in code)
        return text.replace(text.strip(), f"{ticks}{gap}{code}{gap}{ticks}") if code else text


def _ticks_for(code: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", code))])


def _escaped(mark: re.Match[str]) -> str:
    return f"\\{mark[0]}"


def _neighbour(element: Any, side: str) -> Any:
    element = getattr(element, side)
    while isinstance(element, str) and not element.strip():
        element = getattr(element, side)
    return element


def _is_text(node: Any) -> bool:
    return isinstance(node, str) or (node is not None and node.name in ("a", "strong", "em", "del", "code", "img"))
