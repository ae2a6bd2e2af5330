"""A second look for the titles that a list names, and that were found as no heading."""

import re
from bisect import bisect_right
from typing import NamedTuple

from okf_core.fixes.memo import asides_by_line, per_draft
from okf_core.model.plan import Draft, Missing
from okf_core.text.labels.numbers import label_of
from okf_core.text.titles import spellings

_MOST_TITLES, _MOST_LINES = 100, 1500  # Bounds on the work: in all, and for each title.
_WORD = re.compile(r"[^\W\d_]+")


class Sighting(NamedTuple):
    line: int
    is_numbered_alike: bool  # Whether it has the title's number as well as its words.


@per_draft
def likeliest_places(draft: Draft) -> dict[Missing, Sighting]:
    """A line that reads like each title, if there is one between its neighbours in the list."""
    absent = [missing for missing in draft.missing if missing.witness != "bookmark"]
    if not absent:
        return {}
    placed = [*sorted(mark.start for mark in draft.named), len(draft.extraction.lines)]
    found: dict[Missing, Sighting] = {}
    for missing in absent[:_MOST_TITLES]:
        end = placed[min(bisect_right(placed, missing.near), len(placed) - 1)]
        window = range(missing.near + 1, min(end, missing.near + _MOST_LINES))
        place = _place_of(missing.title, window, draft)
        if place and place not in found.values():
            found[missing] = place
    return found


def _place_of(title: str, window: range, draft: Draft) -> Sighting | None:
    """The first line that opens with the title's number and words, or is it in another type."""
    lines, aside = draft.extraction.lines, asides_by_line(draft)
    wanted, label = spellings(title)[-1], label_of(title)
    words = _WORD.findall((label.rest if label else title).casefold())
    for index in window if words else ():
        if words[0] not in (text := lines[index].bare).casefold() or index in aside:
            continue
        printed, own = spellings(text.strip())[-1], label_of(text.strip())
        is_numbered_alike = label and own and label.numbers[0].parts == own.numbers[0].parts
        if is_numbered_alike and printed.startswith(wanted):
            return Sighting(index, True)
        if printed == wanted and lines[index].style != draft.metrics.body:
            return Sighting(index, False)
    return None
