"""The stored format: an entry as one flat row, the same in SQLite and in DynamoDB."""

import json
import struct
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from pagefacts.errors import PagefactsError
from pagefacts.plans import plan_from_dict, plan_to_dict
from pagefacts.plans.model import PLAN_VERSION
from pagefacts.records.familiarity import Experience
from pagefacts.records.stored.entry import COUNTED_PLANS, CacheError, CorruptEntryError, Entry, Key, Notes, StoredPlan

FORMAT_VERSION = 2
IDLE_SECONDS = 90 * 24 * 3600
SUCCESS_COUNTERS = ("successes", *(f"successes_{place}" for place in range(1, COUNTED_PLANS)))
_MOST_DISPLACED_BYTES = 200_000

Row = dict[str, str | int | bytes]

DAMAGE = (
    PagefactsError,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    OverflowError,
    RecursionError,
    struct.error,
    zlib.error,
)


def counter_name(position: int | None) -> str:
    return "failures" if position is None else SUCCESS_COUNTERS[min(position, COUNTED_PLANS - 1)]


def timestamps(now: float) -> Row:
    return {"updated_at": int(now), "expires_at": int(now) + IDLE_SECONDS}


def notes_json(notes: Notes) -> str:
    return _compact({name: value for name, value in asdict(notes).items() if value})


def row_of(key: Key, entry: Entry) -> Row:
    current, *displaced = [_described(stored) for stored in entry.plans] or [{}]
    fields = current.pop("fields", {})
    row: Row = {
        **key._asdict(),
        "version": FORMAT_VERSION,
        "revision": entry.revision,
        "record_selector": entry.plans[0].plan.records.target if entry.plans else "",
        "fields_json": _compact(fields),
        "plan_json": _compact(current),
        "notes_json": notes_json(entry.notes),
        "successes": 0,
        "failures": entry.failures,
        **{name: stored.successes for name, stored in zip(SUCCESS_COUNTERS, entry.plans, strict=False)},
        **timestamps(entry.updated_at),
    }
    if sharing := entry.plans[COUNTED_PLANS - 1 :]:
        row[SUCCESS_COUNTERS[-1]] = max(stored.successes for stored in sharing)
    while displaced:
        # DynamoDB bills each counter's write by the whole item's size, and refuses one of 400 KB.
        if len(packed := zlib.compress(_compact(displaced).encode())) <= _MOST_DISPLACED_BYTES:
            return row | {"displaced": packed}
        displaced.pop()
    return row


def entry_of(row: Mapping[str, Any]) -> Entry:
    version, revision = row.get("version"), row.get("revision")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise _too_new()
    try:
        if version not in (1, FORMAT_VERSION) or not isinstance(revision, str):
            raise ValueError("it has no format version or no revision")
        plans = _plans(row["plan_json"], row["fields_json"], row.get("displaced"))
        counted = ((stored, counter_name(position)) for position, stored in enumerate(plans))
        return Entry(
            revision,
            tuple(replace(stored, successes=int(row.get(name) or 0)) for stored, name in counted),
            int(row["failures"]),
            _notes(row["notes_json"]),
            int(row["updated_at"]),
        )
    except DAMAGE as error:
        reason = f"{type(error).__name__}: {error!s:.200}"
        raise CorruptEntryError(reason, revision if isinstance(revision, str) else "") from error


@lru_cache(maxsize=512)
def _plans(plan_json: str, fields_json: str, displaced: bytes | None) -> tuple[StoredPlan, ...]:
    """Memoised, so that a warm process checks and compiles each plan once."""
    current, fields = json.loads(plan_json), json.loads(fields_json)
    if current == {}:
        return ()
    others = json.loads(zlib.decompress(displaced)) if displaced else []
    return tuple(_stored(described) for described in (current | {"fields": fields}, *others))


@lru_cache(maxsize=512)
def _notes(text: str) -> Notes:
    notes = json.loads(text)
    unanswered = {name: int(until) for name, until in notes.get("unanswered", {}).items()}
    return Notes(int(notes.get("render_until", 0)), int(notes.get("static_until", 0)), unanswered)


def _described(stored: StoredPlan) -> dict[str, Any]:
    seen = stored.experience
    known = {
        "pages": stored.pages,
        "hosts": stored.hosts,
        "probation": stored.probation,
        "lessons": stored.lessons,
        "taught": stored.taught,
        "supplied": stored.is_supplied,
        "marks": _packed(seen.marks),
        "words": _packed(seen.words),
        "outside": seen.outside,
        "wording": seen.wording and b64encode(zlib.compress(seen.wording)).decode(),
        "vain_looks": seen.vain_looks,
    }
    known = {name: value for name, value in known.items() if value}
    return plan_to_dict(stored.plan) | {"min_confidence": stored.min_confidence, "known": known}


def _stored(described: dict[str, Any]) -> StoredPlan:
    if described["version"] > PLAN_VERSION:
        raise _too_new()
    # A plan of format 1 has seen nothing, so the learner checks it on its next pages.
    known = described.get("known", {"probation": 2})
    experience = Experience(
        _unpacked(known.get("marks", "")),
        _unpacked(known.get("words", "")),
        int(known.get("outside", 0)),
        zlib.decompress(b64decode(known["wording"])) if "wording" in known else b"",
        int(known.get("vain_looks", 0)),
    )
    return StoredPlan(
        plan_from_dict(described),
        float(described["min_confidence"]),
        tuple(map(int, known.get("pages", ()))),
        tuple(map(str, known.get("hosts", ()))),
        experience,
        int(known.get("probation", 0)),
        tuple(map(str, known.get("lessons", ()))),
        tuple(map(str, known.get("taught", ()))),
        bool(known.get("supplied")),
    )


def _packed(codes: frozenset[int]) -> str:
    return b64encode(struct.pack(f">{len(codes)}I", *sorted(codes))).decode()


def _unpacked(text: str) -> frozenset[int]:
    return frozenset(code for (code,) in struct.iter_unpack(">I", b64decode(text)))


def _too_new() -> CacheError:
    return CacheError("a newer pagefacts wrote this entry. Upgrade, or use another cache.")


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
