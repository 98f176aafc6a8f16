"""Some of a group's records, and all the options that they offer, each kind worked out on first use."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from pagefacts.learning.lists import text_options, typed_options
from pagefacts.learning.lists.columns import Column, css_columns
from pagefacts.learning.lists.groups import Group
from pagefacts.learning.lists.named_columns import heading_columns, label_columns, table_columns
from pagefacts.learning.lists.options import Option, merged, read_option
from pagefacts.learning.lists.outline import Outline
from pagefacts.schema import Field, Kind
from pagefacts.vocabulary import words

# A post's text is worth having even with its replies in it, but with hundreds the reading takes quadratic time.
_MOST_RECORDS_READ = {"text": 30, "amount": 0, "price": 0, "former-price": 0}
_PICTURE_CONCEPTS = ("image", "avatar")


class Sample:
    def __init__(self, group: Group, places: Sequence[int], outline: Outline) -> None:
        self.group = group
        self.places = places
        """The indexes of the sampled records in the group."""
        self.records = [group.records[place] for place in places]
        self.outline = outline

    def options_for(self, field: Field) -> list[Option]:
        options = self._fitting(field)
        is_nested = self.group.outermost < len(self.group.records)
        return [option for option in options if not self._leaks(option)] if is_nested else options

    def _leaks(self, option: Option) -> bool:
        """Whether it reads all of an element that holds other records, such as replies or unclosed items."""
        most = _MOST_RECORDS_READ.get(option.accessor) if option.column.kind != "label" else None
        return most is not None and any(self.group.count_below(each) > most for each in option.elements if each)

    def _fitting(self, field: Field) -> list[Option]:
        meaning = field.meaning
        if field.many:
            picture = meaning.concept in _PICTURE_CONCEPTS
            accessor = ("image" if picture else "link") if field.kind is Kind.URI else "text"
            return typed_options.array_options(self.columns, self.whole_texts, accessor)
        if field.kind is Kind.URI or (field.kind is Kind.STRING and meaning.concept in ("url", *_PICTURE_CONCEPTS)):
            return self.images if meaning.concept in _PICTURE_CONCEPTS else self.links
        if field.kind in (Kind.NUMBER, Kind.INTEGER):
            return self.prices + self.numbers if meaning.concept in ("price", "former_price") else self.numbers
        if field.kind in (Kind.DATE, Kind.DATE_TIME):
            return self.dates
        if field.kind is Kind.BOOLEAN:
            return [option for option in self.texts if _may_answer(option, field)] + list(self._marks_of(field))
        if field.kind is Kind.EMAIL:
            return self.links + self.texts
        return self.texts + self.prices if meaning.concept in ("price", "former_price", "currency") else self.texts

    @cached_property
    def columns(self) -> list[Column]:
        start_indexes = {record[0].index for record in self.group.records}
        return [
            *css_columns(self.records, start_indexes),
            *label_columns(self.records, self.outline),
            *table_columns(self.records, self.outline),
            *heading_columns(self.records, self.group.records, self.outline),
        ]

    @cached_property
    def whole_texts(self) -> list[Option]:
        return text_options.whole_texts(self.columns)

    @cached_property
    def attributes(self) -> list[Option]:
        return text_options.attribute_texts(self.columns)

    @cached_property
    def texts(self) -> list[Option]:
        wholes = self.whole_texts
        shown = merged(
            [*(text_options.uncut(each, self.attributes) for each in wholes), *text_options.inner_texts(wholes)]
        )
        pieces = [piece for option in shown for piece in text_options.pieces_of(option)]
        return merged([*shown, *pieces, *self.attributes])

    @cached_property
    def numbers(self) -> list[Option]:
        return merged(typed_options.number_options(self.texts, self.columns))

    @cached_property
    def dates(self) -> list[Option]:
        return list(typed_options.date_options(self.texts))

    @cached_property
    def prices(self) -> list[Option]:
        return typed_options.price_options(self.columns)

    @cached_property
    def links(self) -> list[Option]:
        return typed_options.link_options(self.columns, self.attributes)

    @cached_property
    def images(self) -> list[Option]:
        return typed_options.image_options(self.columns)

    def _marks_of(self, field: Field) -> Iterator[Option]:
        """Classes such as `sold-out`, whose presence on some records is the answer."""
        name = "".join(field.meaning.telling_words)
        opposite = {"availability": ("soldout", "outofstock"), "sold_out": ("instock",)}.get(field.meaning.concept, ())
        same = (name, "soldout", "outofstock") if field.meaning.concept == "sold_out" else (name,)
        elements = [self.outline.elements[record[0].index : record[-1].end][:200] for record in self.records]
        keys = dict.fromkeys(key for inside in elements for each in inside for _, key in each.keys if key[0] == ".")
        for key in keys:
            said = "".join(words(key))
            if said.endswith((*same, *opposite)) and "not" not in words(key):
                cells = [[each for each in inside if any(key == own for _, own in each.keys)] for inside in elements]
                column = Column("css", key, 3, [[(each, None) for each in found] for found in cells])
                yield read_option(column, f"constant:{'false' if opposite and said.endswith(opposite) else 'true'}")


def _may_answer(option: Option, field: Field) -> bool:
    """An attribute that says `true` answers only the question that its name asks."""
    if option.accessor.startswith("attr") and option.texts[0].lower() in ("true", "false", "0", "1", "yes", "no"):
        return not set(words(option.accessor)).isdisjoint(field.meaning.telling_words)
    return not option.part
