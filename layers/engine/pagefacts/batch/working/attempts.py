"""One try at one page: wait for the host's turn, ask the engine, and say what became of it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from botocore.exceptions import BotoCoreError, ClientError

from pagefacts.batch.formats import Json
from pagefacts.batch.log import log_fault
from pagefacts.batch.manifests import Entry
from pagefacts.batch.options import AutomaticFacts, body_for, request_of
from pagefacts.batch.state.chunks import Stage
from pagefacts.batch.state.progress import Walk
from pagefacts.batch.working.manners import LONGEST_WAIT_SECONDS, Manners, NotItsTurn
from pagefacts.batch.working.pages import Answer, SavedPage, answer_detail, answer_facts, answer_records
from pagefacts.batch.working.room import Room
from pagefacts.deadline import Deadline
from pagefacts.engine import Engine
from pagefacts.errors import PagefactsError
from pagefacts.fetch import PassingError
from pagefacts.fetch.feeds import FeedFound

PAGE_SECONDS = 60
RETRY_PAUSES = (1.0, 4.0, 10.0)


@dataclass(frozen=True)
class Later:
    """The page has no result yet."""

    not_before: float
    failed: bool = False


Outcome = Answer | Later | Exception
"""An exception ends the page: a PagefactsError as a refusal, any other as a fault of ours."""


@dataclass(frozen=True)
class Attempts:
    engine: Engine
    manners: Manners
    room: Room
    options: Json
    saved_page: Callable[[], SavedPage] | None
    stage: Stage

    def make(self, entry: Entry, walk: Walk) -> Outcome:
        """Raises only when AWS fails us, which is no fault of the page."""
        if entry.error:
            return PagefactsError(**entry.error)
        body = body_for(self.options, entry)
        try:
            return self._answer(body, entry, walk)
        except NotItsTurn as wait:
            return Later(wait.until)
        except PassingError as error:
            return self._after_passing(error, str(walk.onward.get("url") or body["url"]), walk)
        except (BotoCoreError, ClientError):
            raise
        except Exception as error:
            if self.stage == "lines" and walk.page_number == 1 and FeedFound.among(error):
                return Answer(None, None)
            if not isinstance(error, PagefactsError):
                log_fault("page failed", error, line=walk.line)
            return error

    def _answer(self, body: Json, entry: Entry, walk: Walk) -> Answer:
        if self.saved_page and not entry.found and walk.page_number == 1:
            saved = self.saved_page()
            request = replace(request_of(body | {"html": saved.html}), charset=saved.charset)
        else:
            request = request_of(body)
        if url := walk.onward.get("url") or (request.url if request.html is None else None):
            self.manners.check(url)
        deadline = Deadline.after(PAGE_SECONDS)
        with self.room.for_one_page(self.manners.for_one_page(self.engine)) as engine:
            if isinstance(request, AutomaticFacts):
                return answer_facts(engine, request, deadline)
            if self.stage == "details":
                return answer_detail(engine, request, entry, deadline)
            return answer_records(engine, request, entry, walk, deadline)

    def _after_passing(self, error: PassingError, url: str, walk: Walk) -> Later | PagefactsError:
        now, asked = time.time(), error.retry_after or 0.0
        if asked:
            self.manners.leave_alone(url, asked)
        # Each timeout holds a worker for its whole length, so it gets one more try rather than three.
        pauses = RETRY_PAUSES[:1] if error.code == "timeout" else RETRY_PAUSES
        if walk.failures >= len(pauses) or asked > LONGEST_WAIT_SECONDS:
            return error
        return Later(now + max(pauses[walk.failures], asked), failed=True)
