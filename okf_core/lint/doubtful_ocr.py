"""Tesseract was not sure of some words."""

from collections.abc import Iterator

from okf_core.lint.review import Review
from okf_core.model.finding import Finding, Related, Severity
from okf_core.text.titles import quoted

CODE = "doubtful-ocr"
EXPLANATION = """\
Words on a scanned page were read with low confidence: under 60 in 100, or under 80 if they hold a
digit. Struck words, and those that seem to have an index, are in doubt too. Each page has one
finding, which lists them. It is a warning if they are a tenth of the page's words. Compare them
with the page. If many are wrong, check `ocr_languages`, or scan the page again at 300 dots an inch;
otherwise dismiss the finding."""

_NAMED = 3
_POOR_SHARE = 0.1  # Of a page's words.


def check(review: Review) -> Iterator[Finding]:
    for number, page in enumerate(review.plan.extraction.pages, 1):
        doubted = [
            Related(page.start + word.row, quoted(word.text))
            for word in (page.scan.doubted if page.scan else ())
            if not review.is_aside(page.start + word.row)
        ]
        if not doubted:
            continue
        words = sum(len(line.text.split()) for line in review.lines[page.start : page.end])
        named = ", ".join(word.message for word in doubted[:_NAMED])
        more = f" and {len(doubted) - _NAMED} more" if doubted[_NAMED:] else ""
        yield Finding(
            CODE,
            Severity.WARNING if len(doubted) >= _POOR_SHARE * words else Severity.HINT,
            doubted[0].line,
            f"OCR is not sure of {named}{more} on page {number}. Check against the page.",
            related=tuple(Related(one.line, f"{one.message} is in doubt") for one in doubted[1:]),
        )
