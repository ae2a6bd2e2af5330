"""Passages with more space between their lines than the document has, as in a contract's annex.

The white above such a line would otherwise read as the end of a paragraph.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from okf_core.layout.metrics import LONG_LINE
from okf_core.layout.spacing import APART, NOWHERE
from okf_core.model.extraction import Line
from okf_core.text.scripts import is_ideographic
from okf_core.text.sentences import dangles

_SMALL_WORD = re.compile(r"[a-zà-ÿа-я]{2,}[,.]?(?: |$)")

_LOOSEST = 2.2  # Body sizes of space, a little more than triple spacing leaves.
_STEADY = 0.12  # Body sizes by which the spaces of one passage differ.
_CROSSED_SHARE = 0.25  # Of its full lines. The rows of a table are full too.
_SURE_IN_PASSAGE = 2  # So many sentences must run across the space,
_SURE_IN_DOCUMENT = 12  # or so many across the same space anywhere.


def loosely_wrapped(
    lines: Sequence[Line],
    order: Sequence[int],
    space: Sequence[float],
    is_full: Callable[[int], bool],
) -> Iterator[int]:
    """The lines that follow a full one in a passage which is loosely set throughout."""
    crossed = {
        place
        for place, index in enumerate(order)
        if APART < space[index] < _LOOSEST
        and _is_in_sentence(lines[order[place - 1]], lines[index])
        and is_full(order[place - 1])
    }
    habits = Counter(round(space[order[place]], 1) for place in crossed)
    end = 0
    for place in sorted(crossed):
        if place < end:
            continue
        own, start, end = space[order[place]], place, place + 1
        while abs(space[order[start - 1]] - own) < _STEADY:
            start -= 1
        while end < len(order) and abs(space[order[end]] - own) < _STEADY:
            end += 1
        wrapped = [at for at in range(start, end) if is_full(order[at - 1])]
        count = len(crossed.intersection(wrapped))
        is_sure = count >= _SURE_IN_PASSAGE or habits[round(own, 1)] >= _SURE_IN_DOCUMENT
        if is_sure and count >= _CROSSED_SHARE * len(wrapped):
            yield from (order[at] for at in wrapped)


def _is_in_sentence(before: Line, line: Line) -> bool:
    """Whether the words of two lines of prose show that one sentence runs through both."""
    last = before.text[-1]
    if not (last.isalpha() or last in ",-，、") or before.style.size != line.style.size:
        return False
    if (before.origin.box or NOWHERE).width < LONG_LINE * before.style.size:
        return False
    if is_ideographic(last):
        return True
    return _SMALL_WORD.match(line.text) is not None or (
        line.text[0].isalpha() and dangles(before.text)
    )
