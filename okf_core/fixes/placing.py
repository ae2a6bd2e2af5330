"""A stored fix as a decision about the lines of one draft."""

from okf_core.fixes.anchors import resolve
from okf_core.fixes.entries import Fix
from okf_core.fixes.judging import MORE, Anchor, Judge
from okf_core.fixes.lookalikes import lookalikes_of
from okf_core.fixes.stream import Spot, stream_of
from okf_core.model.fix import Action, Decision
from okf_core.model.plan import Draft

MOVING = (Action.SET_ASIDE, Action.KEEP)  # They take lines out of the sections, or put them back.
RANGED = (*MOVING, Action.AS)


def place_fix(draft: Draft, fix: Fix) -> Decision | str:
    """The fix at its place, or why it has none."""
    first = resolve(draft, fix.anchor)
    if first is None:
        return _why(draft, fix.anchor, "its text")
    last = resolve(draft, fix.until) if fix.until else first
    if last is None:
        return _why(draft, fix.until or fix.anchor, "the text of its last line")
    if last.start < first.start:
        return "its last line now comes before its first"
    runs_on = last.tail and not (fix.until or fix.anchor).text.endswith(MORE)
    if fix.action in RANGED and (first.head or runs_on):
        return "its text now shares a line with other text"
    return decision_at(draft, fix, first._replace(end=last.end))


def decision_at(draft: Draft, fix: Fix, spot: Spot) -> Decision:
    end = spot.end if fix.action in RANGED else None
    if fix.heading_lines is not None:
        end = min(spot.start + fix.heading_lines, len(draft.extraction.lines))
    inside = fix.kind, fix.columns, fix.names, fix.header_rows
    return Decision(fix.action, spot.start, end, fix.depth, fix.title, fix.code, *inside)


def _why(draft: Draft, anchor: Anchor, what: str) -> str:
    count = lookalikes_of(draft, anchor.text).count_whole(Judge(stream_of(draft), anchor))
    if count == 0:
        return f"{what} is gone"
    if count == 1:
        return f"{what} now stands only among other words"
    return f"{what} stands in {count} places, and none is clearly the one"
