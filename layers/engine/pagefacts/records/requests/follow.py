"""Which link each record of a list follows, and the schema to read behind it."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urldefrag

from pagefacts.options import invalid
from pagefacts.records.paths import Record
from pagefacts.schema import Field, Kind, Schema, slots_of


class Follow(NamedTuple):
    schema: Schema
    holder: tuple[str, ...]
    """The names that lead from a record down to the items that hold the links. Empty for the record itself."""
    link: tuple[str, ...]
    """The names that lead from there to the link."""

    @classmethod
    def of(cls, listed: Schema, schema: Schema, link: str | None, link_key: str) -> "Follow":
        """`link_key` is the option that gave `link`, as the caller spells it."""
        if schema.is_list:
            raise invalid('`follow` is for one record, such as {"sku": "string"}. Put a list in one of its fields.')
        choices = list(_links_in(listed.fields, ()))
        uris = [choice for choice in choices if choice[1].kind is Kind.URI]
        chosen = [choice for choice in choices if link in (choice[1].path, choice[1].name)] if link else uris
        if not chosen and link:
            named = ", ".join(field.path for _, field, _ in uris or choices) or "none"
            raise invalid(f"`{link_key}` names `{link:.100}`, which is no link of the schema. Its links: {named}.")
        if not chosen:
            raise invalid('`follow` needs a link to follow. Add one to the schema, such as "url": "uri".')
        holder, field, siblings = min(chosen, key=lambda choice: choice[1].path != link)
        if shared := [each.name for each in schema.fields if each.name in {other.name for other in siblings}]:
            raise invalid(f"`{shared[0]}` is in both the schema and `follow`. Rename one of the two, or drop it.")
        return cls(schema, holder, tuple(field.path.split(".")[len(holder) :]))

    def links(self, data: Any) -> list[str]:
        """Each once, in the records' order."""
        return list(
            dict.fromkeys(filter(None, (self.link_of(record) for _, record in records_below(data, self.holder))))
        )

    def link_of(self, record: Any) -> str | None:
        for name in self.link:
            record = record and record.get(name)
        if not isinstance(record, str):
            return None
        # Only a router's fragment names another page.
        try:
            return record if "#/" in record or "#!" in record else urldefrag(record).url
        except ValueError:
            return record


def _links_in(
    fields: tuple[Field, ...], holder: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Field, tuple[Field, ...]]]:
    """Each field that could hold a link, with its holder and that one's fields. A record's own come first."""
    slots = slots_of(fields)
    yield from ((holder, slot, fields) for slot in slots if slot.kind in (Kind.URI, Kind.STRING) and not slot.many)
    for slot in slots:
        if slot.kind is Kind.OBJECT:
            yield from _links_in(slot.children, tuple(slot.path.split(".")))


def records_below(value: Any, names: tuple[str, ...], place: str = "") -> Iterator[tuple[str, Record]]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from records_below(item, names, under(place, str(index)))
    elif isinstance(value, dict) and names:
        yield from records_below(value.get(names[0]), names[1:], under(place, names[0]))
    elif isinstance(value, dict):
        yield place, value


def under(place: str, path: str) -> str:
    return ".".join(filter(None, (place, path)))
