"""A rule's regular expression, tried on many lines within a bound on the time."""

import time
from collections.abc import Iterable, Iterator, Sequence

# Each pattern gets this long for a whole document. An ordinary one needs about 1 µs a line.
_SECONDS = 1.0
_SECONDS_A_LINE = 50e-6


class SlowPattern(Exception):
    """A pattern has used up its time, on the line with this index."""

    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


def matches(
    pattern: str, texts: Sequence[str], lines: Iterable[int]
) -> Iterator[tuple[int, str | None]]:
    """Each of the lines in which the pattern is found, with its group `title`. Raises SlowPattern.

    Python's own `re` can't be interrupted, and would keep every other thread waiting.
    """
    import regex

    compiled = regex.compile(pattern)
    is_titled = "title" in compiled.groupindex
    allowed = _SECONDS + _SECONDS_A_LINE * len(texts)
    deadline = time.thread_time() + allowed
    for line in lines:
        try:
            match = compiled.search(texts[line], timeout=allowed)
        except TimeoutError:
            raise SlowPattern(line) from None
        if time.thread_time() > deadline:
            raise SlowPattern(line)
        if match:
            yield line, match["title"] if is_titled else None
