"""What most records have whatever the schema asks for: a title, a main link and a price."""

from collections import Counter
from functools import cached_property

from pagefacts.learning.lists.hints import link_of
from pagefacts.learning.lists.naming import names_of
from pagefacts.learning.lists.options import Option
from pagefacts.learning.lists.outline import Element
from pagefacts.learning.lists.places import Place
from pagefacts.learning.lists.sample import Sample
from pagefacts.learning.lists.totals import Count
from pagefacts.values import find_numbers
from pagefacts.vocabulary import words

_TITLE_NAMES = frozenset({"title", "name", "headline", "heading", "subject", "titre", "titel", "titulo"})
_LOOKED_AT = 150
_JUDGED = 5
_ECHO_WEIGHT = 2.0
_NO_TITLE = -10.0


class Landmarks:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.inside = [
            sample.outline.elements[record[0].index : min(record[-1].end, record[0].index + _LOOKED_AT)]
            for record in sample.records
        ]

    @cached_property
    def links(self) -> list[Counter[str]]:
        """For each record, how often it links to each address."""
        return [Counter(each.attrs.get("href") or "" for each in inside if each.tag == "a") for inside in self.inside]

    @cached_property
    def echoes(self) -> list[set[str]]:
        """For each record, the words of its pictures' descriptions and its links' addresses, which echo its title."""
        found = []
        for inside, links in zip(self.inside[:_JUDGED], self.links, strict=False):
            described = [each.attrs.get("alt") or "" for each in inside if each.tag == "img"][:2]
            slugs = [max(link.partition("?")[0].split("/")[-3:], key=len) for link, _ in links.most_common(2)]
            found.append({word for text in (*described, *slugs) for word in words(text)})
        return found

    def echo(self, option: Option) -> float:
        shares = [
            2 * len(echo.intersection(said)) / (len(said) + min(len(echo), 2 * len(said)))
            for raw, echo in zip(option.raws, self.echoes, strict=False)
            if isinstance(raw, str) and len(raw) < 200 and (said := set(words(raw)))
        ]
        return sum(shares) / len(shares) if shares else 0.0

    @cached_property
    def title(self) -> Option | None:
        likeness = {option: self._title_likeness(option) for option in self.sample.whole_texts}
        least = max(likeness.values(), default=0.0) - _ECHO_WEIGHT
        for option, so_far in likeness.items():
            if so_far >= least and so_far != _NO_TITLE:
                likeness[option] += (_ECHO_WEIGHT if " " in option.texts[0] else 0.7) * self.echo(option)
        return max(likeness, key=likeness.__getitem__, default=None)

    @cached_property
    def titles(self) -> list[Element | None]:
        return list(self.title.elements) if self.title else [None] * len(self.inside)

    @cached_property
    def main_links(self) -> list[str]:
        return [
            (link.attrs.get("href") or "")
            if title and (link := link_of(title))
            else next((address for address, _ in links.most_common() if len(address) > 1), "")
            for title, links in zip(self.titles, self.links, strict=True)
        ]

    @cached_property
    def prices(self) -> list[tuple[float | None, float | None]]:
        """For the first few records, the current and former price as read from the whole of it."""
        holders = [next((each for each in record if each.count(Count.MONEY)), None) for record in self.sample.records]
        return [(_amount(each, "price"), _amount(each, "former-price")) for each in holders[:3]]

    def _title_likeness(self, option: Option) -> float:
        texts = option.texts
        element = next(filter(None, option.elements))
        number = option.elements.index(element)
        chain = {each for twin in (option, *option.twins[:8]) if (each := twin.elements[number])}
        length = sum(map(len, texts)) / len(texts)
        if length < 3 or element.place & Place.CONTROL or option.column.kind == "heading":
            return _NO_TITLE
        return (
            3 * len(set(texts)) / len(option.raws)
            + 1.5 * any(each.place & Place.HEADING for each in chain)
            + 1.5 * any(not _TITLE_NAMES.isdisjoint(names_of(each)[0]) for each in chain)
            + 1.0 * any(each.place & Place.LINK for each in chain)
            + min(length, 30) / 30
            - 2.0 * (length > 180)
            - 0.6 * min(4, element.pieces - 1)
            - 2.0 * bool(element.count(Count.MONEY) or (element.count(Count.DATES) and length < 25))
        )


def _amount(holder: Element | None, accessor: str) -> float | None:
    raw = holder.read(accessor) if holder else None
    numbers = find_numbers(raw) if isinstance(raw, str) else []
    return numbers[0].value if numbers else None
