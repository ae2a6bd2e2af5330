"""A page's text was recognised by another program, which left no word on how sure it was."""

from collections.abc import Iterator

from okf_core.lint.review import Review
from okf_core.model.extraction import Ocr
from okf_core.model.finding import Finding, Severity

CODE = "ocr-layer"
EXPLANATION = """\
Pages are scans, and their text is an invisible layer that some OCR program added. It may have wrong
letters and digits where the page itself is clear, and the file doesn't say where. The concepts made
from it have the key `x-okf-lsp-ocr`. Compare the values that matter with the page, and dismiss the
finding."""


def check(review: Review) -> Iterator[Finding]:
    pages = review.plan.extraction.pages
    if numbers := [n for n, page in enumerate(pages, 1) if page.scan and page.scan.by is Ocr.LAYER]:
        first = numbers[0]
        which = f"{len(numbers):,} pages, from page {first}," if numbers[1:] else f"page {first}"
        message = (
            f"The text of {which} is another program's OCR, hidden in a scan. "
            "Check its values against the page."
        )
        line = min(pages[first - 1].start, len(review.lines) - 1)
        yield Finding(CODE, Severity.WARNING, line, message, page=first)
