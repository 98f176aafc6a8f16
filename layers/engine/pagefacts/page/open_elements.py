"""The HTML parser's stack of open elements, modelled closely enough to know its depth without building a tree."""

from collections import defaultdict


def _names(text: str) -> frozenset[bytes]:
    return frozenset(text.encode().split())


VOID = _names(
    "area base basefont bgsound br col embed frame head hr image img input keygen link meta param source track wbr"
)
_HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_CELLS = _names("td th caption")
_SECTIONS = _names("tbody thead tfoot colgroup")
_TABLE_PARTS = _CELLS | _SECTIONS | {b"tr"}
_SCOPES = _CELLS | _names("table template object applet marquee foreignobject")
_ENDS_PARAGRAPH = _HEADINGS | _names(
    """address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form
    header hgroup hr li listing main menu nav ol p pre search section summary table ul"""
)
_BLOCKS = _ENDS_PARAGRAPH | _SCOPES | _TABLE_PARTS | _names("button noscript select")
FORMATTING = _names("a b big code em font i nobr s small strike strong tt u")
_ENDS_ITSELF = _names("a button nobr select")
_ENDS_ON_TOP = {
    **dict.fromkeys(_HEADINGS, _HEADINGS),
    **dict.fromkeys(_names("rb rp rt"), _names("rb rp rt")),
    b"option": _names("option"),
    b"optgroup": _names("option optgroup"),
}
_ENDS_ITEM = {b"li": (b"li",), b"dd": (b"dd", b"dt"), b"dt": (b"dd", b"dt")}
_OPEN_TO_ITEMS = _names("address div p")
_IMPLIES_ENDS = _ENDS_PARAGRAPH | _TABLE_PARTS | _ENDS_ITSELF | _ENDS_ON_TOP.keys()
DRAWINGS = _names("svg math")
LEAVES_DRAWING = _HEADINGS | _names(
    "b br center code dd div dl dt em hr i img li ol p pre s small span strong table u ul"
)
_TAKEN_OUT = b""


class OpenElements:
    """Every operation takes constant amortised time, which the parser's own walks of the stack do not."""

    def __init__(self) -> None:
        self.depth = 0
        self.reopened = 0
        """Copies that the parser makes of formatting elements which a block's end cut short."""
        self._stack: list[tuple[bytes, bytes]] = []
        self._places: dict[bytes, list[int]] = defaultdict(list)
        self._blocks, self._scopes, self._item_bounds, self._drawings = [-1], [-1], [-1], [-1]
        self._cut_short: dict[bytes, set[bytes]] = {}

    def open(self, name: bytes, attributes: bytes) -> None:
        while name in LEAVES_DRAWING and (drawing := self._drawing()) >= 0:
            self._pop_to(drawing)
        if name in DRAWINGS or self._drawing() >= 0:
            if attributes[-1:] != b"/":
                self._push(name, attributes, name == b"foreignobject")
        elif (name not in _IMPLIES_ENDS or self._make_room(name)) and name not in VOID:
            self._push(name, attributes, name in _BLOCKS)

    def _push(self, name: bytes, attributes: bytes, is_block: bool) -> None:
        place = len(self._stack)
        self._stack.append((name, attributes))
        self._places[name].append(place)
        self.depth += 1
        if name in DRAWINGS:
            self._drawings.append(place)
        elif is_block:
            self._blocks.append(place)
            if name in _SCOPES:
                self._scopes.append(place)
            if name not in _OPEN_TO_ITEMS:
                self._item_bounds.append(place)

    def close(self, name: bytes) -> None:
        place = max(map(self._last, _HEADINGS)) if name in _HEADINGS else self._last(name)
        if place < 0:
            if self._cut_short.get(name):
                self._cut_short[name].pop()
        elif (
            name in FORMATTING and self._blocks[-1] < place < len(self._stack) - 1 and self._stack[-1][0] in FORMATTING
        ):
            self._take_out(name)  # The parser closes what is inside too, then opens it again.
        elif place >= self._blocks[-1] or name == b"table":
            self._pop_to(place)
        elif name in _TABLE_PARTS:
            if place > self._last(b"table"):
                self._pop_to(place)
        elif place >= self._scopes[-1]:
            if name in FORMATTING or name == b"form":
                self._take_out(name)
            elif name in _BLOCKS:
                self._pop_to(place)

    def _last(self, name: bytes) -> int:
        places = self._places.get(name)
        return places[-1] if places else -1

    def _drawing(self) -> int:
        """The place of the SVG or MathML element whose rules apply here, if there is one."""
        return self._drawings[-1] if self._drawings[-1] > self._blocks[-1] else -1

    def _take_out(self, name: bytes) -> None:
        self._stack[self._places[name].pop()] = (_TAKEN_OUT, b"")
        self.depth -= 1

    def _make_room(self, name: bytes) -> bool:
        """Closes what this start tag implies the end of. False where the parser ignores the tag."""
        if name in _TABLE_PARTS:
            return self._make_room_in_table(name)
        if name in _ENDS_ITSELF:
            self.close(name)
            return True
        if name == b"form" and self._last(name) >= 0:
            return False
        if name in _ENDS_ITEM and (item := max(map(self._last, _ENDS_ITEM[name]))) >= max(0, self._item_bounds[-1]):
            self._pop_to(item)
        if name in _ENDS_PARAGRAPH and (paragraph := self._last(b"p")) > self._scopes[-1]:
            self._pop_to(paragraph)
        if name == b"table" and self._last(name) == self._scopes[-1] >= 0:
            self._pop_to(self._last(name))
        while name in _ENDS_ON_TOP and self._stack and self._stack[-1][0] in _ENDS_ON_TOP[name]:
            self._pop_to(len(self._stack) - 1)
        return True

    def _make_room_in_table(self, name: bytes) -> bool:
        table = self._last(b"table")
        if table < 0:
            return False
        wanted = 2 if name in (b"td", b"th") else 1 if name == b"tr" else 0
        for level, (parents, implied) in enumerate([(_SECTIONS, b"tbody"), ((b"tr",), b"tr")][:wanted], table + 1):
            if level >= len(self._stack) or self._stack[level][0] not in parents:
                self.open(implied, b"")
        self._pop_to(table + wanted + 1, is_cell=True)
        return True

    def _pop_to(self, place: int, is_cell: bool = False) -> None:
        stack = self._stack
        is_cell = is_cell or self._scopes[-1] >= place
        while len(stack) > place:
            name, attributes = stack.pop()
            if name is _TAKEN_OUT:
                continue
            self._places[name].pop()
            self.depth -= 1
            if len(stack) > place and name in FORMATTING and name != b"a" and not is_cell:
                self._cut_short.setdefault(name, set()).add(attributes)
        if self._cut_short and not is_cell:
            self.reopened += sum(map(len, self._cut_short.values()))
        for places in (self._blocks, self._scopes, self._item_bounds, self._drawings):
            while places[-1] >= place:
                places.pop()
