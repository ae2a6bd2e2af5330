"""A page's text is missing."""

from collections.abc import Iterator
from itertools import groupby

from okf_core.lint.review import Review
from okf_core.model.finding import Finding, Severity

CODE = "unreadable-page"
EXPLANATION = """\
A page gave no readable text, so what it says is in no section. It is a scan, or its font doesn't
say which letters the glyphs are. Add a text layer with `ocrmypdf --skip-text IN.pdf OUT.pdf`, or
with `--force-ocr` if the font is at fault. If the page is only a picture, dismiss the finding."""


def check(review: Review) -> Iterator[Finding]:
    pages = enumerate(review.plan.extraction.pages, 1)
    for reason, group in groupby(pages, lambda pair: pair[1].unreadable):
        if reason:
            (first, page), *rest = group
            which = f"Pages {first} to {rest[-1][0]}" if rest else f"Page {first}"
            flag = "--force-ocr" if "font" in reason else "--skip-text"
            message = f"{which} can't be read: {reason}. Add a text layer with `ocrmypdf {flag}`."
            line = min(page.start, len(review.lines) - 1)
            yield Finding(CODE, Severity.WARNING, line, message, page=first)
