import pytest

import pagefacts.learning
from pagefacts import SelectorCache


@pytest.fixture
def cache():
    return SelectorCache()


@pytest.fixture
def learned(monkeypatch):
    """Each task that the learner is given."""
    tasks, learn = [], pagefacts.learning.learn
    monkeypatch.setattr(pagefacts.learning, "learn", lambda task: tasks.append(task) or learn(task))
    return tasks
