"""A Draft, its fixes and its options as a Plan. Quick, since it runs again after every fix."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath

from okf_core.model.asides import as_runs
from okf_core.model.extraction import Kind
from okf_core.model.fix import Decision, Rule
from okf_core.model.options import Options
from okf_core.model.plan import Draft, Mark, Plan, Section
from okf_core.plan.decisions import DecidedDraft
from okf_core.plan.depths import close_gaps, nest
from okf_core.plan.kinds import decided_runs
from okf_core.plan.manual_heading import heading_at
from okf_core.plan.title import document_title

BLANK = "blank"

# From a plan to the lines at which to cut for size too, and those at which no such cut may stand.
SizeCheck = Callable[[Plan], tuple[set[int], set[int]]]


def make_plan(
    source: str,
    draft: Draft,
    options: Options,
    decisions: Sequence[Decision] = (),
    rules: Sequence[Rule] = (),
    check_sizes: SizeCheck | None = None,
) -> Plan:
    """The rules in `options` apply first, then `rules`, then the decisions in their order.

    Without `check_sizes`, sections are cut to size by their lines alone.
    """
    state = DecidedDraft(draft, (*options.rules, *rules), decisions)
    lines = draft.extraction.lines
    marks = _nested(state, options.max_depth)
    title = document_title(source, state, marks)

    first_cut = marks[0].start if marks else len(lines)
    kept = (i for i in range(first_cut) if i not in state.aside)
    opening = next((i for i in kept if lines[i].kind is not Kind.BLANK), first_cut)
    for index in range(opening):
        state.aside.setdefault(index, BLANK)
    if opening < first_cut:
        name = title if state.fixed_title or draft.title else PurePosixPath(source).stem
        marks.insert(0, Mark(opening, opening, name, 0, ("fix",) if state.fixed_title else ()))

    asides = as_runs(state.aside)

    def plan_of(marks: list[Mark]) -> Plan:
        sections = tuple(_sections(draft, marks))
        return Plan(source, draft, options, sections, asides, tuple(state.decisions), title)

    if not (limit := options.max_section_bytes):
        return plan_of(marks)
    cuts = set(_size_cuts(state, marks, limit))
    tried = set(cuts)
    while check_sizes:
        wanted, barred = check_sizes(plan_of(_in_pieces(marks, cuts, limit)))
        if wanted <= tried and cuts.isdisjoint(barred):
            break
        cuts = (cuts | (wanted - tried)) - barred
        tried |= wanted
    # Last, so that a merge takes one cut away and moves no other.
    return plan_of(_in_pieces(marks, cuts - state.merged, limit))


def _nested(state: DecidedDraft, max_depth: int | None) -> list[Mark]:
    """The cuts that stand, each with its final depth."""
    cuts = [state.cuts[start] for start in sorted(state.cuts) if start not in state.aside]
    depths = nest(state.draft, cuts)
    if max_depth:
        shown = [at for at, cut in enumerate(cuts) if cut.pinned or depths[at] <= max_depth]
        cuts = [cuts[at] for at in shown]
        depths = close_gaps([depths[at] for at in shown], [False] * len(shown))
    return [
        cut.mark if cut.mark.depth == depth else cut.mark._replace(depth=depth)
        for cut, depth in zip(cuts, depths, strict=True)
    ]


def _size_cuts(state: DecidedDraft, marks: list[Mark], limit: int) -> Iterator[int]:
    from okf_core.plan.size_limit import size_cuts  # It loads all that bodies need.

    count = len(state.draft.extraction.lines)
    runs = decided_runs(state.draft, state.decisions, state.aside)
    for mark, after in zip(marks, [*marks[1:], None], strict=False):
        span = range(mark.start, after.start if after else count)
        kept = [index for index in span if index not in state.aside]
        yield from size_cuts(state.draft, kept, mark.body, limit, runs)


def _in_pieces(marks: list[Mark], cuts: set[int], limit: int) -> list[Mark]:
    """The marks, each followed by one for each cut in its section."""
    starts, found = sorted(cuts), []
    for mark, after in zip(marks, [*marks[1:], None], strict=False):
        found.append(mark)
        own = starts[bisect_left(starts, mark.start) : after and bisect_left(starts, after.start)]
        # As siblings, the pieces would take the section's children away from it.
        depth = mark.depth + 1 if after and after.depth > mark.depth > 0 else mark.depth
        for part, start in enumerate(own, 2):
            title, reason = f"{mark.title} (part {part})", f"longer than {limit:,} bytes"
            found.append(Mark(start, start, title, depth, ("size",), reason))
    return found


def _sections(draft: Draft, marks: list[Mark]) -> Iterator[Section]:
    ends = [*(mark.start for mark in marks[1:]), len(draft.extraction.lines)]
    path: list[int] = []
    for place, (mark, end) in enumerate(zip(marks, ends, strict=False)):
        start, body, title, depth, witnesses = (
            mark.start,
            mark.body,
            mark.title,
            mark.depth,
            mark.witnesses,
        )
        if body > end:  # The next cut parts what was taken for one heading.
            body, title = end, title if "fix" in witnesses else heading_at(draft, start, end)[1]
        del path[max(depth - 1, 0) :]
        parent = path[-1] if path else None
        yield Section(
            start, body, end, title, depth, parent, witnesses, mark.reason, mark.confidence
        )
        if depth:
            path.append(place)
