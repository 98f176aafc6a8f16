"""Whether to ask the model, and the call itself. A model that fails leaves the answer as it was, with a warning."""

import threading
import time
from concurrent.futures import Future
from dataclasses import replace
from typing import Any
from zlib import crc32

from pagefacts.deadline import Deadline
from pagefacts.page import text_of
from pagefacts.ports import Completion, LlmFallback, ModelError
from pagefacts.records.caching.memory import Memory
from pagefacts.records.fallback.answers import grounded_answers
from pagefacts.records.fallback.question import Question, question_for
from pagefacts.records.fallback.teaching import taught_by
from pagefacts.records.job import Draft, Usage
from pagefacts.records.validation import Issue

_UNANSWERED_SECONDS = 24 * 3600
_MAX_UNANSWERED = 256
_SECONDS_TO_TEACH = 1.5
_BARE_TEXT = 150
_OF_SUPPLIED = "+"


def consult(draft: Draft, llm: LlmFallback, memory: Memory) -> Draft:
    job, template = draft.job, _template(draft, memory)
    now = int(time.time())
    slots = [
        slot
        for slot in job.schema.slots
        if slot.path in draft.open_paths
        and not slot.selector
        and slot.path not in draft.lessons.binding
        and memory.notes.unanswered.get(template + slot.path, 0) <= now
    ]
    if not slots or not (question := question_for(draft, slots)):
        return draft
    usage = Usage(calls=1)
    try:
        reply = _ask(llm, question, job.deadline)
        if isinstance(reply, Completion):
            usage = Usage(1, reply.input_tokens, reply.output_tokens)
            reply = reply.text
        answers, issues = grounded_answers(reply, question, job)
    except ModelError as error:
        usage = Usage(1, usage.input_tokens + error.input_tokens, usage.output_tokens + error.output_tokens)
        warning = Issue("", f"The model was of no help, so this is what was found without it: {error}")
        return replace(draft, issues=(*draft.issues, warning), usage=usage)

    draft = taught_by(answers, question, replace(draft, issues=(*draft.issues, *issues), usage=usage))
    # A field whose values only the model can give has to be asked about on every page.
    fruitless = [slot.path for slot in slots if slot.path in draft.open_paths and not _is_unlocated(slot.path, draft)]
    _note_unanswered([_template(draft, memory) + path for path in fruitless], memory, now)
    return draft


def _template(draft: Draft, memory: Memory) -> str:
    """Tells a site's kinds of page apart, so that an empty page's silence is not taken for a full one's."""
    found = sorted(draft.job.schema.required_paths.difference(draft.open_paths))
    is_bare = not found and len(text_of(draft.job.page.content_region)) < _BARE_TEXT
    code = crc32(ascii([draft.plan.records.target, is_bare, *found]).encode())
    return f"{_OF_SUPPLIED * memory.is_supplied}{code:08x}:"


def _is_unlocated(path: str, draft: Draft) -> bool:
    return path in draft.llm_fields and path not in draft.plan.fields


def _note_unanswered(names: list[str], memory: Memory, now: int) -> None:
    if names:
        standing = {name: until for name, until in memory.notes.unanswered.items() if until > now}
        unanswered = standing | dict.fromkeys(names, now + _UNANSWERED_SECONDS)
        own = [name for name in unanswered if name.startswith(_OF_SUPPLIED) == memory.is_supplied]
        for name in own[:-_MAX_UNANSWERED]:
            del unanswered[name]
        memory.notes = replace(memory.notes, unanswered=unanswered)


def _ask(llm: LlmFallback, question: Question, deadline: Deadline) -> Any:
    reply: Future[Any] = Future()

    def call() -> None:
        try:
            reply.set_result(llm.complete(question.prompt, question.json_schema))
        except ModelError as error:
            reply.set_exception(error)
        except Exception as error:
            # Another client's message may quote its key, so only the kind of error is passed on.
            reply.set_exception(ModelError(f"the call raised {type(error).__name__}."))

    seconds = deadline.remaining - _SECONDS_TO_TEACH
    if seconds <= 0:
        raise ModelError("no time was left to ask it.")
    if seconds > threading.TIMEOUT_MAX:
        call()
        return reply.result()
    # `complete` takes no deadline, so a call that outlasts ours is left to end by itself.
    threading.Thread(target=call, daemon=True).start()
    try:
        return reply.result(seconds)
    except TimeoutError:
        raise ModelError("it did not answer in time.") from None
