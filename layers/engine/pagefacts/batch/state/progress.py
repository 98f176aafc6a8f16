"""How far a chunk has come. It is saved only when the chunk must stop, or is under suspicion."""

from dataclasses import asdict, dataclass, field

from pagefacts.batch.formats import Json, stamped
from pagefacts.batch.manifests import Entry
from pagefacts.batch.state.chunks import Chunk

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
    """What replaces the entry's own keys after its first page."""
    seen: list[str] = field(default_factory=list)
    failures: int = 0
    deaths: int = 0
    not_before: float = 0.0


class Progress:
    def __init__(self, chunk: Chunk, saved: Json | None) -> None:
        self.entries: dict[int, Entry] = {entry.line: entry for entry in chunk.entries}
        walks = [Walk(**walk) for walk in saved["walks"]] if saved else map(Walk, self.entries)
        self.walks = {walk.line: walk for walk in walks}
        self.results: list[Json] = saved["results"] if saved else []
        self.careful: bool = saved["careful"] if saved else False
        """Pages go one at a time, each named in `suspect` before it starts."""
        self.suspect: int | None = saved["suspect"] if saved else None

    def to_dict(self) -> Json:
        walks = [asdict(walk) for walk in self.walks.values()]
        return {"careful": self.careful, "suspect": self.suspect, "walks": walks, "results": self.results}

    def url_of(self, walk: Walk) -> str | None:
        return walk.onward.get("url") or self.entries[walk.line].url

    def record(self, walk: Walk, response: Json | None, following: Walk | None = None) -> None:
        """Ends the walk's current page, with a result line if there is a response, and goes on to `following`."""
        if response is not None:
            given = self.entries[walk.line].input
            place = {"line": walk.line, "pageNumber": walk.page_number} | ({} if given is None else {"input": given})
            self.results.append(stamped(place | {"url": self.url_of(walk)} | response))
        if following:
            self.walks[walk.line] = following
        else:
            del self.walks[walk.line]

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
