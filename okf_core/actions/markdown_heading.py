"""A real heading, written into a Markdown source."""

import re

from okf_core.actions.current_plan import CurrentPlan
from okf_core.fixes.memo import heading_levels
from okf_core.model.extraction import Kind
from okf_core.model.fix import Action, Decision
from okf_core.model.fixing import HeadingEdit
from okf_core.plan.manual_heading import heading_at
from okf_core.text.titles import quoted

_DEEPEST = 6
_EMPHASISED = re.compile(r"(\*\*|__|\*|_)([^*_]+)\1:?")
_ACTIVE = re.compile(r"[\\`*_\[\]<&#]")


def heading_edit(now: CurrentPlan, line: int) -> HeadingEdit | None:
    """A line that reads as a title becomes the heading. Any other gets one above it."""
    if now.plan.extraction.format != "markdown" or line in now.decided.aside:
        return None
    declared = now.plan.extraction.headings
    if now.lines[line].kind is not Kind.TEXT or any(h.start <= line < h.end for h in declared):
        return None
    plan = now.make_plan([*now.fixes, Decision(Action.SPLIT, line)], now.rules)
    at = next(at for at, section in enumerate(plan.sections) if section.start == line)
    section = plan.sections[at]
    levels = heading_levels(now.draft)
    above = (s for s in plan.sections[:at][::-1] if s.depth <= section.depth and s.start in levels)
    kin = next(above, None)
    level = levels[kin.start] + section.depth - kin.depth if kin else section.depth
    marks = "#" * min(level, _DEEPEST)

    body, printed = heading_at(now.draft, line)
    end = line + 1 if body == line + 1 and printed == section.title else line
    words = now.lines[line].text.strip() if end > line else _ACTIVE.sub(r"\\\g<0>", section.title)
    if match := _EMPHASISED.fullmatch(words):
        words = match[2]
    before = [""] if line and now.lines[line - 1].kind is not Kind.BLANK else []
    after = [""] if end < len(now.lines) and now.lines[end].kind is not Kind.BLANK else []
    heading = f"{marks} {words}"
    label = f"Write the heading {quoted(heading)} into the file"
    return HeadingEdit(label, line, end, (*before, heading, *after))
