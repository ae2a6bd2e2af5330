"""The lines that a rule's style and pattern pick."""

from collections.abc import Callable
from typing import NamedTuple

from okf_core.fixes.looks import StyleFilter, parse_look
from okf_core.fixes.memo import heading_levels, per_draft
from okf_core.fixes.patterns import SlowPattern, matches
from okf_core.fixes.rules import subject
from okf_core.layout.spacing import APART
from okf_core.model.extraction import Style
from okf_core.model.fix import Rule
from okf_core.model.plan import Draft
from okf_core.plan.geometry import geometry_of

_INDENT_TOLERANCE = 2  # Points.
_REMEMBERED = 512  # Selections for each draft; every offer of a rule tries a few.


class Selection(NamedTuple):
    """The lines that a rule picks: in order, and never a blank one."""

    lines: list[int]
    titles: dict[int, str | None]  # What the pattern's group `title` holds on each.
    slow_at: int | None = None  # The line on which the pattern ran out of time. It picks none.


def select(draft: Draft, rule: Rule) -> list[int]:
    return selection(draft, rule).lines


def selection(draft: Draft, rule: Rule) -> Selection:
    known, key = _selections(draft), (rule.style, rule.pattern)
    if (found := known.get(key)) is None:
        if len(known) >= _REMEMBERED:
            known.clear()
        known[key] = found = _select(draft, rule)
    return found


def _select(draft: Draft, rule: Rule) -> Selection:
    look = parse_look(rule.style or "")
    found = [i for style, group in _by_style(draft).items() if look.fits(style) for i in group]
    titles: dict[int, str | None] = {}
    if rule.pattern:
        try:
            titles = dict(matches(rule.pattern, _subjects(draft), found))
        except SlowPattern as slow:
            return Selection([], {}, slow.line)
        found = list(titles)
    for test in _tests(draft, look):
        found = list(filter(test, found))
    return Selection(sorted(found), titles)


def is_spaced(draft: Draft, index: int) -> bool:
    """Whether a blank line, extra white or the top of a column is above the line."""
    return geometry_of(draft).space[index] >= APART


def _tests(draft: Draft, look: StyleFilter) -> list[Callable[[int], bool]]:
    """A test of a line for each word of a style that the line's type doesn't settle."""
    lines, indent = draft.extraction.lines, look.indent
    by_flag: dict[str, Callable[[int], bool]] = {
        "whole": lambda index: not lines[index].lead,
        "run-in": lambda index: lines[index].lead > 0,
        "capitals": lambda index: lines[index].bare.isupper(),
        "top": lambda index: geometry_of(draft).page_edge(index) == "top",
        "bottom": lambda index: geometry_of(draft).page_edge(index) == "bottom",
        "spaced": lambda index: is_spaced(draft, index),
    }
    tests = [test for flag, test in by_flag.items() if flag in look.flags]
    if look.level is not None:
        tests.insert(0, lambda index: heading_levels(draft).get(index) == look.level)
    if indent is not None:
        slack = _INDENT_TOLERANCE if draft.extraction.pages else 0
        tests.insert(
            0, lambda index: abs(round(geometry_of(draft).indent(index)) - indent) <= slack
        )
    return tests


@per_draft
def _by_style(draft: Draft) -> dict[Style, list[int]]:
    groups: dict[Style, list[int]] = {}
    for index, line in enumerate(draft.extraction.lines):
        if line.text and not line.text.isspace():
            groups.setdefault(line.style, []).append(index)
    return groups


@per_draft
def _selections(draft: Draft) -> dict[tuple[str | None, str | None], Selection]:
    return {}


@per_draft
def _subjects(draft: Draft) -> list[str]:
    return list(map(subject, draft.extraction.lines))
