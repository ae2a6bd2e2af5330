"""Count what a plan puts in no section."""

from collections import Counter

from okf_core.model.plan import Plan
from okf_core.model.report import LeftOut


def left_out(plan: Plan, pictures_written: int) -> LeftOut | None:
    """None if the concepts have it all. The pictures of a PDF are its figures."""
    extraction = plan.extraction
    reasons = Counter(
        aside.reason
        for aside in plan.asides
        for line in extraction.lines[aside.start : aside.end]
        if line.text.strip()
    )
    pictures = len(plan.draft.drawn_figures) + extraction.image_files - pictures_written
    unread = tuple(number for number, page in enumerate(extraction.pages, 1) if page.unreadable)
    if not (reasons or pictures or unread):
        return None
    return LeftOut(plan.source, dict(reasons.most_common()), pictures, unread)
