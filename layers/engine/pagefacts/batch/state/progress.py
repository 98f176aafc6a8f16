"""How far a chunk has come. It is saved only when the chunk must stop, or is under suspicion."""

from dataclasses import asdict, dataclass, field

from pagefacts.batch.formats import Json, encode, stamped
from pagefacts.batch.manifests import Entry
from pagefacts.batch.state.chunks import Chunk
from pagefacts.batch.state.files import Files
from pagefacts.logins import without_login
from pagefacts.plans import plan_from_dict, plan_to_dict
from pagefacts.records.walking.paging import Place

HELD_RESULT_BYTES = 8 * 1024 * 1024
"""Results past this much JSON wait in the work bucket, not in memory."""
# Once could be chance: Lambda loses a worker now and then.
_DEATHS_TO_CONVICT = 2
_KILLED_ITS_WORKER = {
    "code": "internal_error",
    "detail": "Reading this page killed its worker again and again, by memory or by time. Try the page on its own.",
}


@dataclass
class Walk:
    """An entry that is not finished: the page of it that comes next, and how that page has fared."""

    line: int
    page_number: int = 1
    onward: Json = field(default_factory=dict)
    """After its first page: the next one's `url`, and the `plan`, `cookies`, `home` and `scripted` that go with it."""
    seen: list[str] = field(default_factory=list)
    failures: int = 0
    deaths: int = 0
    not_before: float = 0.0

    @classmethod
    def at(cls, line: int, place: Place) -> "Walk":
        plan = place.plan and plan_to_dict(place.plan)
        onward: Json = {"url": place.url, "plan": plan, "cookies": list(place.cookies), "home": place.home}
        onward["scripted"] = place.is_scripted
        return cls(line, place.number, onward, sorted(place.seen))

    @property
    def place(self) -> Place:
        url, plan, cookies, home = map(self.onward.get, ("url", "plan", "cookies", "home"))
        plan, is_scripted = plan and plan_from_dict(plan), self.onward.get("scripted", url is None)
        return Place(self.page_number, url, plan, frozenset(self.seen), cookies or (), home, is_scripted)


class Progress:
    def __init__(self, chunk: Chunk, files: Files) -> None:
        self._chunk, self._files, saved = chunk, files, files.progress(chunk)
        self.entries: dict[int, Entry] = {entry.line: entry for entry in chunk.entries}
        walks = [Walk(**walk) for walk in saved["walks"]] if saved else map(Walk, self.entries)
        self.walks = {walk.line: walk for walk in walks}
        self.results: list[Json] = saved["results"] if saved else []
        self._held_bytes = len(encode(self.results))
        self.careful: bool = saved["careful"] if saved else False
        """Pages go one at a time, each named in `suspect` before it starts."""
        self.suspect: int | None = saved["suspect"] if saved else None

    def save(self) -> None:
        walks = [asdict(walk) for walk in self.walks.values()]
        document = {"careful": self.careful, "suspect": self.suspect, "walks": walks, "results": self.results}
        self._files.keep_progress(self._chunk, document)

    def url_of(self, walk: Walk) -> str | None:
        url = walk.onward.get("url") or self.entries[walk.line].url
        return url and without_login(url)

    def record(self, walk: Walk, response: Json | None, following: Walk | None = None) -> None:
        """Ends the walk's current page, with a result line if there is a response, and goes on to `following`."""
        if response is not None:
            given, found = self.entries[walk.line].input, self.entries[walk.line].found
            place = {"line": walk.line, "pageNumber": walk.page_number} | ({} if given is None else {"input": given})
            if found and found["line"] and self._chunk.stage == "listed":
                place["listedBy"] = found["line"]
            self._hold(stamped(place | {"url": self.url_of(walk)} | response))
        if following:
            self.walks[walk.line] = following
        else:
            del self.walks[walk.line]

    def remark(self, walk: Walk, message: str) -> None:
        """Adds a warning to the walk's latest result line."""
        latest = next(result for result in reversed(self.results) if result["line"] == walk.line)
        latest["issues"].append({"path": "", "message": message})

    def _hold(self, result: Json) -> None:
        size = len(encode(result))
        if self._held_bytes + size > HELD_RESULT_BYTES and "error" not in result:
            result = self._files.keep_result(self._chunk, result)
        else:
            self._held_bytes += size
        self.results.append(result)

    def blame_suspect(self) -> bool:
        """Whether the last worker died with a page under way."""
        if self.suspect is None:
            return False
        walk, self.suspect = self.walks[self.suspect], None
        walk.deaths += 1
        if walk.deaths >= _DEATHS_TO_CONVICT:
            self.record(walk, {"error": _KILLED_ITS_WORKER})
        return True

    def abandon(self, error: Json) -> None:
        self.suspect = None
        for walk in list(self.walks.values()):
            self.record(walk, {"error": self.entries[walk.line].error or error})
