"""A site's lessons as JSON: the same in a store, in an exported file and over the API."""

from collections.abc import Iterable
from typing import Any, NoReturn

from pagefacts.errors import PagefactsError
from pagefacts.plans import plan_from_dict, plan_to_dict
from pagefacts.records.site import site_of
from pagefacts.records.stored.lesson import Lesson
from pagefacts.values.patterns import lazy

LESSONS_VERSION = 1

_SKETCH = lazy(r"(?:[0-9a-f]{4}){0,256}")
_TYPE = lazy(r"(?:string|markdown|number|integer|boolean|uri|date|date-time|email|object)(?:\[\])?")


def in_order(lessons: Iterable[Lesson]) -> tuple[Lesson, ...]:
    """Once each, and in an order that does not depend on when they were taught."""
    unique = {lesson.id: lesson for lesson in lessons}
    return tuple(sorted(unique.values(), key=lambda lesson: (lesson.field, lesson.url, lesson.id)))


def document_of(site: str, lessons: Iterable[Lesson]) -> dict[str, Any]:
    return {"version": LESSONS_VERSION, "site": site, "lessons": [_written(lesson) for lesson in in_order(lessons)]}


def read_document(document: Any) -> tuple[str, tuple[Lesson, ...]]:
    version = document.get("version") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        _refuse("version", "must be a whole number from 1, as `pagefacts lessons export` writes it")
    if version > LESSONS_VERSION:
        _refuse("version", f"is {version}, and this release reads up to {LESSONS_VERSION}; upgrade pagefacts")
    site, lessons = document.get("site"), document.get("lessons")
    if not (isinstance(site, str) and site):
        _refuse("site", "must be a site's name")
    if not isinstance(lessons, list):
        _refuse("lessons", "must be a list")
    return site, in_order(_lesson(each, site, f"lessons.{index}") for index, each in enumerate(lessons))


def _written(lesson: Lesson) -> dict[str, Any]:
    return {
        "id": lesson.id,
        "field": lesson.field,
        "type": lesson.type,
        "example": lesson.example,
        "url": lesson.url,
        "beside": list(lesson.beside),
        "plan": plan_to_dict(lesson.plan),
        "kind": "".join(f"{code:04x}" for code in lesson.sketch),
    } | ({"struck": True} if lesson.is_struck else {})


def _lesson(data: Any, site: str, path: str) -> Lesson:
    if not isinstance(data, dict):
        _refuse(path, "must be an object")
    for key in ("field", "type", "url", "kind"):
        if not isinstance(data.get(key), str):
            _refuse(f"{path}.{key}", "must be text")
    if site_of(data["url"]) != site:
        _refuse(f"{path}.url", f"must be a page of {site:.100}")
    if not _TYPE.fullmatch(data["type"]):
        _refuse(f"{path}.type", "must be a type's name, such as string or number[]")
    if not _SKETCH.fullmatch(kind := data["kind"]):
        _refuse(f"{path}.kind", "must be left as it was exported")
    beside = data.get("beside", [])
    if not (isinstance(beside, list) and all(isinstance(name, str) for name in beside)):
        _refuse(f"{path}.beside", "must be a list of texts")
    try:
        plan = plan_from_dict(data.get("plan"))
    except PagefactsError as error:
        raise PagefactsError("invalid_request", f"{path}.{error.detail}") from None
    if plan.fields.keys() - {data["field"]}:
        _refuse(f"{path}.plan.fields", f"may hold only `{data['field']:.100}`")
    sketch = tuple(int(kind[at : at + 4], 16) for at in range(0, len(kind), 4))
    return Lesson(
        data["field"],
        data["type"],
        data.get("example"),
        data["url"],
        plan,
        sketch,
        tuple(beside),
        data.get("struck") is True,
    )


def _refuse(path: str, problem: str) -> NoReturn:
    raise PagefactsError("invalid_request", f"{path} {problem}.")
