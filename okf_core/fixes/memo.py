"""What is worked out once for a draft, however many fixes follow."""

import weakref
from collections.abc import Callable
from functools import wraps
from itertools import accumulate
from typing import TypeVar

from okf_core.model.plan import Draft

T = TypeVar("T")


def per_draft(make: Callable[[Draft], T]) -> Callable[[Draft], T]:
    """Keep a function's result as long as its draft lives. The result must not hold the draft."""
    results: dict[int, T] = {}  # By identity, since to hash a draft is to read all its lines.

    @wraps(make)
    def kept(draft: Draft) -> T:
        if id(draft) not in results:
            results[id(draft)] = make(draft)
            weakref.finalize(draft, results.pop, id(draft), None)
        return results[id(draft)]

    return kept


@per_draft
def heading_levels(draft: Draft) -> dict[int, int]:
    """The level of each line that the markup calls a heading."""
    return {heading.start: heading.level for heading in draft.extraction.headings}


@per_draft
def asides_by_line(draft: Draft) -> dict[int, str]:
    return {
        index: aside.reason for aside in draft.asides for index in range(aside.start, aside.end)
    }


@per_draft
def characters_before(draft: Draft) -> list[int]:
    """For each line, and for the end of the text."""
    return [0, *accumulate([len(line.text) + 1 for line in draft.extraction.lines])]
