"""From a list to its details: how the fields of each record's own page join it."""

from collections.abc import Mapping
from copy import deepcopy

from pagefacts.logins import without_login
from pagefacts.records.paths import Record, leaves, nested_record, slot_values
from pagefacts.records.requests.follow import Follow, records_below, under
from pagefacts.records.validation import missing_fields
from pagefacts.records.walking.walked import Response, merge_origins, with_url


def with_details(follow: Follow, page: Response, details: Mapping[str, Response], unread: Response) -> Response:
    """`details` has a response or `{error}` for each link, and `unread` is the error of those that it lacks."""
    whole: Response = page | {"data": deepcopy(page["data"]), "issues": list(page["issues"])}
    if "facts" in whole:
        whole["facts"] = with_url(whole["facts"], whole["url"])
    records, read = list(records_below(whole["data"], follow.holder)), []
    for place, record in records:
        record |= nested_record({}, follow.schema.fields)
        if not (link := follow.link_of(record)):
            continue
        detail = details.get(link, {"error": unread})
        if "error" in detail:
            whole["issues"].append(_failure(place, link, detail["error"]))
            continue
        record |= deepcopy(detail["data"])
        read.append(detail)
        whole["issues"] += [issue | {"path": under(place, issue["path"])} for issue in detail["issues"]]
        for key, fact in with_url(detail.get("facts", {}), detail["url"]).items():
            whole["facts"][under(place, key)] = fact
    if records:
        _weigh(follow, whole, page, [record for _, record in records], read)
    return whole


def _weigh(follow: Follow, whole: Response, page: Response, records: list[Record], read: list[Response]) -> None:
    """Confidence is a share of the values and the fill rate of the required fields, so each weighs by those."""
    prefix = "".join(f"{name}." for name in follow.holder)
    merge_origins(whole, read, prefix)
    values = [(part["confidence"], sum(1 for _ in leaves(part["data"]))) for part in (page, *read)]
    if total := sum(count for _, count in values):
        whole["confidence"] = round(sum(confidence * count for confidence, count in values) / total, 4)
    own = values[0][1] / (page["fillRate"] or 1)
    required = len(follow.schema.required_paths)
    filled = own * page["fillRate"] + required * sum(detail["fillRate"] for detail in read)
    whole["fillRate"] = round(filled / (own + required * len(records)), 4)
    rows = [slot_values(record, follow.schema.fields) for record in records]
    fills = {slot.path: sum(slot.path in row for row in rows) / len(rows) for slot in follow.schema.slots}
    whole["missingFields"] = page["missingFields"] + [prefix + path for path in missing_fields(follow.schema, fills)]


def _failure(place: str, link: str, error: Response) -> Response:
    url = without_login(link)
    return {"path": place, "message": f"{url}: {error['code']}: {error['detail']}", "code": error["code"], "url": url}
