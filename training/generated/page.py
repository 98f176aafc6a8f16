"""One page's dice and house style, and the pieces that every kind of page is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from random import Random
from typing import NamedTuple

from training.generated.topics import ADJECTIVES, NOUNS, TOPICS

_SCRIPTS = ["LATIN"] * 12 + "CYRILLIC CYRILLIC CJK CJK HANGUL ARABIC GREEK HEBREW THAI DEVANAGARI".split()
_UTILITIES = "flex grid p-2 p-4 mt-1 mb-3 text-sm text-lg font-bold gap-2 w-full rounded border col-6 row".split()


@dataclass
class Field:
    id: str
    """Its key in a row: a concept's id, where it has one."""
    type: str
    names: list[str]
    """What a schema may call it."""
    says: str
    label: str = ""
    """What the page calls it."""
    shape: str = ""
    many: bool = False
    children: Sequence["Field"] = ()


class Value(NamedTuple):
    text: str
    accepted: list
    html: str


@dataclass
class Draft:
    """A page's content, and all that could be asked of it. A row maps ids to values, and omits those it lacks."""

    body: str
    fields: list[Field]
    """The first has a value in every row."""
    rows: list[dict]
    many: bool = True
    keep: Sequence[Field] = ()
    """Always asked for: they are the point of the page, or tell its list from another."""
    lacking: Sequence[Field] = ()
    """Near misses, to ask for in place of an unused concept of the topic."""
    wrapper: Field | None = None
    head: str = ""
    bare: bool = False


def value(text, *accepted, html=None):
    return Value(text, list(accepted) or [text], escape(text, quote=False) if html is None else html)


class Page:
    def __init__(self, rng: Random):
        self.rng = rng
        self.topic = self.pick(list(TOPICS.values()))
        self.script = self.pick(_SCRIPTS) if self.chance(0.3) else None
        self.site = f"{self.pick(ADJECTIVES)} {self.pick(NOUNS)}"
        self.origin = f"https://{self.site.lower().replace(' ', '-')}.example"
        self.url = f"{self.origin}/{self.pick(['', 'en/', 'p/', 'browse/', 'view/'])}{rng.randrange(9999)}"
        self.fields = {}
        self.titles = set()
        self._habits = {}

    def about(self, nouns):
        self.topic = TOPICS[self.pick(nouns)]

    def chance(self, probability):
        return self.rng.random() < probability

    def pick(self, options):
        """A string holds its options between bars."""
        return self.rng.choice(options.split("|") if isinstance(options, str) else options)

    def some(self, options, fewest, most):
        options = options.split("|") if isinstance(options, str) else options
        return self.rng.sample(options, min(len(options), self.rng.randint(fewest, most)))

    def shuffled(self, options):
        return self.rng.sample(options, len(options))

    def times(self, fewest, most):
        return range(self.rng.randint(fewest, most))

    def habit(self, key, options=(True, False)):
        """A choice made once for the page, as a template would."""
        if key not in self._habits:
            self._habits[key] = self.pick(options)
        return self._habits[key]

    def el(self, tag, content="", role="", **attributes):
        """An element, whose class shows its role only in some house styles."""
        attributes = {"class": self._class_of(role) if role else ""} | attributes
        written = "".join(
            f' {name.strip("_").replace("_", "-")}="{escape(text)}"'
            for name, text in attributes.items()
            if text and not (name == "class" and "class_" in attributes)
        )
        inner = content if isinstance(content, str) else self.habit("gap", ["", " ", "\n"]).join(content)
        return f"<{tag}{written}>" if tag == "img" else f"<{tag}{written}>{inner}</{tag}>"

    def box(self, content, role, tags="div|div|div|section"):
        tag = self.habit(("tag", role, tags), tags)
        if tag != "p" and self.habit(("inner", role), [True, False, False, False]):
            content = self.el("div", content, f"{role}-inner")
        return self.el(tag, content, role)

    def heading(self, text, role="heading"):
        return self.el(self.habit(("heading", role), "h2|h2|h3|h3|h4"), text, role)

    def listing(self, items, role="list"):
        outer, inner = self.habit(("listing", role), "ul li|ul li|ol li|div div|div div|section article").split()
        return self.el(outer, [self.el(inner, item, f"{role}-item") for item in items], role)

    def _class_of(self, role):
        style = self.habit("classes", "meaningful|meaningful|none|utility|hashed")
        if style == "meaningful":
            return self.habit("prefix", ["", "", "", "c-", "js-", "site__"]) + role.replace("_", "-")
        if style != "none" and ("class", role) not in self._habits:
            hashed = f"{self.habit('hash', 'css-|sc-|_|x')}{self.rng.getrandbits(24):06x}"
            self._habits["class", role] = hashed if style == "hashed" else " ".join(self.some(_UTILITIES, 0, 3))
        return self._habits.get(("class", role), "")
