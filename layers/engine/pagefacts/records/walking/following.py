"""From a list to its details: which link a record follows, and how that page's fields join it."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any
from urllib.parse import urldefrag

from pagefacts.logins import without_login
from pagefacts.options import invalid
from pagefacts.records.paths import Record, leaves, nested_record, slot_values
from pagefacts.records.validation import missing_fields
from pagefacts.records.walking.walked import Response, merge_origins, with_url
from pagefacts.schema import Field, Kind, Schema, slots_of


@dataclass(frozen=True)
class Follow:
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
        return list(dict.fromkeys(filter(None, (self._link_of(record) for _, record in _below(data, self.holder)))))

    def join(self, page: Response, details: Mapping[str, Response], unread: Response) -> Response:
        """`details` has a response or `{error}` for each link, and `unread` is the error of those that it lacks."""
        whole: Response = page | {"data": deepcopy(page["data"]), "issues": list(page["issues"])}
        if "facts" in whole:
            whole["facts"] = with_url(whole["facts"], whole["url"])
        records, read = list(_below(whole["data"], self.holder)), []
        for place, record in records:
            record |= nested_record({}, self.schema.fields)
            if not (link := self._link_of(record)):
                continue
            detail = details.get(link, {"error": unread})
            if "error" in detail:
                whole["issues"].append(_failure(place, link, detail["error"]))
                continue
            record |= deepcopy(detail["data"])
            read.append(detail)
            whole["issues"] += [issue | {"path": _under(place, issue["path"])} for issue in detail["issues"]]
            for key, fact in with_url(detail.get("facts", {}), detail["url"]).items():
                whole["facts"][_under(place, key)] = fact
        if records:
            self._weigh(whole, page, [record for _, record in records], read)
        return whole

    def _weigh(self, whole: Response, page: Response, records: list[Record], read: list[Response]) -> None:
        """Confidence is a share of the values and the fill rate of the required fields, so each weighs by those."""
        prefix = "".join(f"{name}." for name in self.holder)
        merge_origins(whole, read, prefix)
        values = [(part["confidence"], sum(1 for _ in leaves(part["data"]))) for part in (page, *read)]
        if total := sum(count for _, count in values):
            whole["confidence"] = round(sum(confidence * count for confidence, count in values) / total, 4)
        own = values[0][1] / (page["fillRate"] or 1)
        required = len(self.schema.required_paths)
        filled = own * page["fillRate"] + required * sum(detail["fillRate"] for detail in read)
        whole["fillRate"] = round(filled / (own + required * len(records)), 4)
        rows = [slot_values(record, self.schema.fields) for record in records]
        fills = {slot.path: sum(slot.path in row for row in rows) / len(rows) for slot in self.schema.slots}
        whole["missingFields"] = page["missingFields"] + [prefix + path for path in missing_fields(self.schema, fills)]

    def _link_of(self, record: Any) -> str | None:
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


def _below(value: Any, names: tuple[str, ...], place: str = "") -> Iterator[tuple[str, Record]]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _below(item, names, _under(place, str(index)))
    elif isinstance(value, dict) and names:
        yield from _below(value.get(names[0]), names[1:], _under(place, names[0]))
    elif isinstance(value, dict):
        yield place, value


def _under(place: str, path: str) -> str:
    return ".".join(filter(None, (place, path)))


def _failure(place: str, link: str, error: Response) -> Response:
    url = without_login(link)
    return {"path": place, "message": f"{url}: {error['code']}: {error['detail']}", "code": error["code"], "url": url}
