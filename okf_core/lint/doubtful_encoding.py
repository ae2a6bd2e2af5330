"""A page that declares no encoding, and may have been read in the wrong one."""

from collections.abc import Iterator

from okf_core.lint.review import Review
from okf_core.model.finding import Finding, Severity

CODE = "doubtful-encoding"
EXPLANATION = """\
An HTML file is not UTF-8 and declares no encoding. It was read as Western European
(windows-1252), as the HTML standard says, but its bytes fit another encoding better. Look at the
line: if its letters are wrong, set `encoding` for the file. If they are right, set it to
`windows-1252`, or dismiss the finding."""


def check(review: Review) -> Iterator[Finding]:
    if likelier := review.plan.extraction.likelier_encoding:
        line = next((at for at, line in enumerate(review.lines) if not line.text.isascii()), 0)
        message = (
            f"The page declares no encoding and was read as windows-1252, but may be {likelier}. "
            f'If its letters are wrong, set encoding = "{likelier}" for it in okf.toml.'
        )
        yield Finding(CODE, Severity.INFO, line, message)
