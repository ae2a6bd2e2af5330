"""A bookmark, or the whole tree, could not be used."""

from collections.abc import Iterator

from okf_core.lint.review import Review
from okf_core.model.finding import Finding, Severity
from okf_core.text.titles import quoted

CODE = "unresolved-bookmark"
EXPLANATION = """\
A bookmark leads nowhere in this file, or to a place with no text of its own, and was dropped.
Another witness may still find its heading. The code also reports a whole tree of file names,
page numbers or anchors; the sections then come from the other witnesses."""


def check(review: Review) -> Iterator[Finding]:
    draft = review.draft
    total = len(draft.extraction.bookmarks)
    if draft.junk_bookmarks:
        message = (
            f"The {total:,} bookmarks match no heading and were not used: {draft.junk_bookmarks}."
        )
        yield Finding(CODE, Severity.WARNING, 0, message)
    dropped = [missing for missing in draft.missing if missing.witness == "bookmark"]
    for missing in dropped:
        message = (
            f"The bookmark {quoted(missing.title)} was dropped: {missing.reason} "
            f"({len(dropped):,} of {total:,} dropped)."
        )
        yield Finding(CODE, Severity.WARNING, missing.near, message, missing.title)
