"""Page and schema in, plan out. The learner is imported on first use, since a cache hit does not need it."""

from pagefacts.learning.task import DEFAULT_MIN_CONFIDENCE, Considered, Example, Learned, Task

__all__ = ["DEFAULT_MIN_CONFIDENCE", "Considered", "Example", "Learned", "Task", "learn"]


def learn(task: Task) -> Learned:
    from pagefacts.learning.planning import learn_plan

    return learn_plan(task)
