"""Regular expressions that are compiled on first use, so that a cold start pays only for those it needs."""

import re
from typing import Any, AnyStr, cast


class _Lazy:
    def __init__(self, pattern: AnyStr, flags: int) -> None:
        self._source: tuple[Any, int] = pattern, flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(*self._source), name)
        setattr(self, name, method)
        return method


def lazy(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    return cast(re.Pattern[AnyStr], _Lazy(pattern, flags))
