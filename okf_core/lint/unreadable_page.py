"""A page's text is missing."""

from collections.abc import Iterator
from itertools import groupby

from okf_core.lint.review import Review
from okf_core.model.extraction import DAMAGED_PAGE
from okf_core.model.finding import Finding, Severity
from okf_core.model.fix import TURN_OCR_ON

CODE = "unreadable-page"
EXPLANATION = """\
A page gave no readable text, so what it says is in no section. It is a scan, which may bear a stamp
or a header as text, or its font doesn't say which letters the glyphs are. The fix turns OCR on for
the source, in `okf.toml`. If the page is only a picture, dismiss the finding."""


def check(review: Review) -> Iterator[Finding]:
    pages = enumerate(review.plan.extraction.pages, 1)
    for reason, group in groupby(pages, lambda pair: pair[1].unreadable):
        if reason:
            (first, page), *rest = group
            which = f"Pages {first} to {rest[-1][0]}" if rest else f"Page {first}"
            message = f"{which} can't be read: {reason}."
            may_help = reason != DAMAGED_PAGE and not review.plan.options.ocr and not page.scan
            if may_help:
                flag = "--skip-text" if "no text" in reason else "--force-ocr"
                message += f" Turn OCR on with --ocr, or add a text layer with `ocrmypdf {flag}`."
            line = min(page.start, len(review.lines) - 1)
            fixes = (TURN_OCR_ON,) if may_help else ()
            yield Finding(CODE, Severity.WARNING, line, message, fixes=fixes, page=first)
