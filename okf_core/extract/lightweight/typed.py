"""Plain text, and what its markup declares about its lines."""

from dataclasses import replace

from okf_core.extract.text import read_text
from okf_core.model.extraction import Aside, Extraction, Heading, Kind
from okf_core.text.titles import clean_title

COMMENT, MARKUP = "comment", "markup"


class Typed:
    def __init__(self, text: str) -> None:
        self._plain = read_text(text)
        self._lines = list(self._plain.lines)
        self._headings: list[Heading] = []
        self._asides: list[Aside] = []
        self.rows = [line.bare.expandtabs().rstrip() for line in self._lines]

    def row(self, index: int) -> str:
        """A line without the white space at its end; empty outside the text."""
        return self.rows[index] if 0 <= index < len(self.rows) else ""

    def mark(self, start: int, end: int, kind: Kind) -> None:
        for index in range(start, min(end, len(self.rows))):
            if self.rows[index]:
                self._lines[index] = self._lines[index]._replace(kind=kind)

    def set_aside(self, start: int, end: int, reason: str) -> None:
        self._asides.append(Aside(start, min(end, len(self.rows)), reason))

    def add_heading(self, start: int, end: int, worded: int, title: str, level: int) -> None:
        """Declare a heading.

        Of the heading's lines, the `worded` one has the title, and the others adorn it.
        """
        if title := clean_title(title):
            if start < worded:  # A fix needs words to hold on to, so no section starts at a rule.
                self.set_aside(start, worded, MARKUP)
            self._headings.append(Heading(worded, end, title, level))
            for index in range(worded, end):
                plain = title if index == worded else ""
                self._lines[index] = self._lines[index]._replace(kind=Kind.TEXT, plain=plain)

    def extraction(self, name: str, language: str | None = None) -> Extraction:
        return replace(
            self._plain,
            format=name,
            lines=tuple(self._lines),
            language=language,
            marks_code=True,
            headings=tuple(self._headings),
            asides=tuple(self._asides),
        )


def indent_of(row: str) -> int:
    return len(row) - len(row.lstrip())
