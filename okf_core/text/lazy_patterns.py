"""Patterns that are compiled on first use.

One may take as long to compile as a page to read, so those that few outlines try are lazy.
"""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        found = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, found)  # From now on, Python finds it without this method.
        return found


def lazy_pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`. Call the pattern's own methods: the functions of `re` don't take it."""
    return cast("re.Pattern[str]", _LazyPattern(source, flags))
