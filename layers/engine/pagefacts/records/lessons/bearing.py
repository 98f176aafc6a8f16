"""Which of a site's lessons bear on one page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pagefacts.records.job import Draft, Job
from pagefacts.records.lessons.addresses import address_of
from pagefacts.records.stored.kinds import Kinship, kinship, likeness, sketch_of
from pagefacts.records.stored.lesson import Lesson
from pagefacts.records.validation import Issue
from pagefacts.schema import Kind


class Related(NamedTuple):
    lesson: Lesson
    kinship: Kinship


class Bearing:
    def __init__(self, job: Job, lessons: Sequence[Lesson]) -> None:
        self.job = job
        self.by_field: dict[str, list[Related]] = {}
        """The most alike first."""
        slots = {slot.path: slot for slot in job.schema.slots if not slot.selector} if lessons else {}
        usable = [
            lesson
            for lesson in lessons
            if (slot := slots.get(lesson.field))
            and lesson.is_of_list == job.schema.is_list
            and (lesson.is_null or lesson.type.startswith("object") == (slot.kind is Kind.OBJECT))
        ]
        sketch = job.page.derived(sketch_of) if usable else ()
        for lesson in sorted(usable, key=lambda each: (-likeness(each.sketch, sketch), each.url != job.url)):
            if kin := kinship_with(lesson, job):
                self.by_field.setdefault(lesson.field, []).append(Related(lesson, kin))
        related = [each for own in self.by_field.values() for each in own]
        self.in_force = tuple(sorted(lesson.id + "!" * (kin is Kinship.SAME) for lesson, kin in related))

    def binds(self, path: str) -> bool:
        """Whether the field was taught on this very kind of page, so that no guess may fill it."""
        return any(kin is Kinship.SAME for _, kin in self.by_field.get(path, ()))

    def noted_on(self, draft: Draft) -> Draft:
        if not self.by_field:
            return draft
        lessons = replace(draft.lessons, in_force=self.in_force, binding=tuple(filter(self.binds, self.by_field)))
        return replace(draft, lessons=lessons, issues=(*draft.issues, *self._failures(draft)))

    def _failures(self, draft: Draft) -> Iterator[Issue]:
        for path, related in self.by_field.items():
            lesson, _ = max(related, key=lambda each: (each.kinship, each.lesson.is_null))
            if lesson.is_null or path in draft.taught_fields:
                continue
            outcome = "so this value was found without it" if draft.extraction.fills.get(path) else "so it is null"
            yield Issue(path, f"Lesson {lesson.id}, from {lesson.url}, finds nothing here, {outcome}. {_WAY_OUT}")


_WAY_OUT = "If the page has the value, give a new example."


def kinship_with(lesson: Lesson, job: Job) -> Kinship:
    # Supplied markup may borrow one address for many pages, but a fetched address is one page.
    if job.fetched and lesson.url == address_of(job.url):
        return Kinship.SAME
    return kinship(lesson.sketch, lesson.url, job.page.derived(sketch_of), job.url or "")
