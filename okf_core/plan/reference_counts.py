"""How a plan agrees with its reference."""

from collections import Counter
from typing import NamedTuple

from okf_core.model.plan import Plan


class DepthCount(NamedTuple):
    depth: int
    found: int
    missed: int
    extra: int


def compare(plan: Plan) -> list[DepthCount]:
    """Count how a plan agrees with its reference, by depth.

    Found and missed headings count at the reference's depth, extra sections at their own.
    """
    opening = {
        index: section
        for section in plan.sections
        if section.depth and "size" not in section.witnesses
        for index in range(section.start, max(section.body, section.start + 1))
    }
    unnamed = set(opening.values())
    found: Counter[int] = Counter()
    missed = Counter(m.depth for m in plan.draft.missing if m.witness == "reference")
    for mark in plan.draft.named:
        if mark.witnesses[0] == "reference":
            section = opening.get(mark.start) or opening.get(max(mark.body - 1, mark.start))
            (found if section else missed)[mark.depth] += 1
            unnamed -= {section}
    extra = Counter(section.depth for section in unnamed)
    depths = sorted({*found, *missed, *extra})
    return [DepthCount(depth, found[depth], missed[depth], extra[depth]) for depth in depths]
