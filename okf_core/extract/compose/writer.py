"""Blocks as the lines, headings and asides of an Extraction."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from okf_core.extract.compose import inline, origins, tables
from okf_core.extract.compose.components import (
    Code,
    Component,
    Container,
    Grid,
    HeadingText,
    InlineText,
    Paragraph,
    Place,
    Run,
    words,
)
from okf_core.extract.compose.listings import with_listings
from okf_core.extract.encoding import check_length
from okf_core.model import limits
from okf_core.model.extraction import Aside, Extraction, Flow, Heading, Kind, Line, Style
from okf_core.text.titles import clean_title

_DEEPEST_NEST = 8  # Markdown readers give up a little further down.
_HARD_BREAK = "  "
_FILE_NAME = re.compile(r"\S+\.(?:x?html?|docx?|xlsx?|pdf)", re.IGNORECASE)
_CLOSING_HASHES = re.compile(r"(?<![^ ])#+$")


class _Written(NamedTuple):
    text: str
    bare: str
    place: Place | None
    kind: Kind
    style: Style = Style()
    lead: int = 0


def compose(
    name: str,
    blocks: Sequence[Component],
    source: str | None = None,
    title: str | None = None,
    language: str | None = None,
    flow: Flow = Flow.MARKDOWN,
) -> Extraction:
    """Write components as an Extraction of Markdown lines.

    Origins count in `source` if there is one, and else in the reading view.
    """
    writer = _Writer(marks=flow is Flow.MARKDOWN)
    for block in with_listings(blocks):
        writer.write(block)
    written = writer.lines
    texts, places = [line.text for line in written], [line.place for line in written]
    check_length(max(map(len, texts), default=0))
    if source is None:
        found = origins.in_reading_view(texts, places)
    else:
        found = origins.in_source(source, places)
    lines = tuple(
        Line(
            row.text,
            origin,
            row.kind,
            row.style,
            row.lead,
            None if row.bare == row.text else row.bare,
        )
        for row, origin in zip(written, found, strict=True)
    )
    title = clean_title(title or "")
    return Extraction(
        name,
        flow,
        lines,
        reading_view=source is None,
        title=None if _FILE_NAME.fullmatch(title) else title or None,
        language=(language or "").strip() or None,
        headings=tuple(writer.headings),
        asides=tuple(writer.asides),
    )


class _Writer:
    def __init__(self, marks: bool) -> None:
        self.lines: list[_Written] = []
        self.headings: list[Heading] = []
        self.asides: list[Aside] = []
        self._marks = marks
        self._opened: set[Container] = set()
        self._last: Component | None = None

    def write(self, block: Component) -> None:
        content = block.content
        title = _title(content.piece.runs) if isinstance(content, HeadingText) else ""
        lines = self._lines(content, title)
        if not lines:
            return
        nest = () if title or not self._marks else block.nest[:_DEEPEST_NEST]
        block = block._replace(nest=nest)
        self._separate(block)
        start = len(self.lines)
        self.lines += [self._nested(line, nest) for line in lines] if nest else lines
        limits.check(len(self.lines), limits.MAX_LINES, "lines")
        if block.aside:
            if self._last and self._last.aside == block.aside:
                start = self.asides.pop().start
            self.asides.append(Aside(start, len(self.lines), block.aside))
        elif title and isinstance(content, HeadingText):
            self.headings.append(Heading(start, start + 1, title, content.level))
        self._last = block

    def _lines(self, content: Paragraph | HeadingText | Code | Grid, title: str) -> list[_Written]:
        match content:
            case HeadingText(piece, level) if title:
                return [self._heading(piece, level, title)]
            case HeadingText(piece):
                return self._paragraph([piece])
            case Paragraph(pieces):
                return self._paragraph(pieces)
            case Code(pieces, language):
                return self._code(pieces, language)
            case Grid():
                return self._table(content)

    def _separate(self, block: Component) -> None:
        """Write what stands before a block.

        A blank line goes between blocks, but not between the items of a list.
        """
        last = self._last
        if last is None:
            return
        fresh = [container for container in block.nest if container not in self._opened]
        shared = block.nest[: len(block.nest) - len(fresh)]
        if fresh and last.nest and isinstance(last.content, Paragraph):
            marker, above = fresh[0].marker, last.nest[len(shared) :]
            if above:
                tight = marker[-2] == above[0].marker[-2] != ">"
            else:
                tight = marker in ("- ", "1. ") and last.nest[-1].marker != "> "
            if tight:
                return
        text = self._prefix(shared).rstrip()
        self.lines.append(_Written(text, "", None, Kind.ITEM if text else Kind.BLANK))

    def _prefix(self, nest: Sequence[Container]) -> str:
        prefix = "".join(
            " " * len(c.marker) if c in self._opened and c.marker != "> " else c.marker
            for c in nest
        )
        self._opened.update(nest)
        return prefix

    def _nested(self, line: _Written, nest: Sequence[Container]) -> _Written:
        prefix = self._prefix(nest)
        text = prefix + line.text if line.text else prefix.rstrip()
        listed = line.kind is Kind.TEXT or (line.kind is Kind.BLANK and text)
        return line._replace(text=text, kind=Kind.ITEM if listed else line.kind)

    def _heading(self, piece: InlineText, level: int, title: str) -> _Written:
        runs = inline.tidy([run._replace(link="") for run in piece.runs])
        text = words(runs)
        if self._marks:
            marked = _CLOSING_HASHES.sub(r"\\\g<0>", inline.markdown(runs, emphasis=False))
            text = f"{'#' * min(level, 6)} {marked}"
        return _Written(text, title, piece.place, Kind.TEXT, inline.lead_style(runs)[0])

    def _paragraph(self, pieces: Sequence[InlineText]) -> list[_Written]:
        lines: list[_Written] = []
        gap = False
        for piece in pieces:
            runs = inline.tidy(piece.runs)
            if not runs:
                gap = True
                continue
            if lines and gap:
                lines.append(_Written("", "", None, Kind.BLANK))
            elif lines and self._marks:
                lines[-1] = lines[-1]._replace(text=lines[-1].text + _HARD_BREAK)
            gap = False
            bare = words(runs).strip()
            text = inline.guard_opening(inline.markdown(runs)) if self._marks else bare
            lines.append(_Written(text, bare, piece.place, Kind.TEXT, *inline.lead_style(runs)))
        return lines

    def _code(self, pieces: Sequence[InlineText], language: str) -> list[_Written]:
        lines: list[_Written] = []
        for piece in pieces:
            text = words(piece.runs).replace("\xa0", " ").replace("\r", " ").rstrip()
            kind = Kind.CODE if self._marks else Kind.TEXT if text else Kind.BLANK
            style = inline.lead_style(piece.runs) if text and not self._marks else (Style(), 0)
            if text or lines:
                lines.append(_Written(text, text, piece.place, kind, *style))
        while lines and not lines[-1].text:
            lines.pop()
        if not (lines and self._marks):
            return lines
        fence = "`" * max(3, 1 + max(inline.longest_ticks(line.text) for line in lines))
        first = lines[0].place or Place()
        opening = Place(first.start, first.start, first.unit)
        return [
            _Written(fence + language, "", opening, Kind.CODE),
            *lines,
            _Written(fence, "", None, Kind.CODE),
        ]

    def _table(self, grid: Grid) -> list[_Written]:
        rows = tables.compact(grid.rows)
        if len(rows) == 1:
            # One row is layout, such as a number beside its heading.
            return self._paragraph(tables.as_paragraph(rows[0]).pieces)
        return [_Written(*line, Kind.TABLE) for line in tables.table_lines(rows)]


def _title(runs: Sequence[Run]) -> str:
    kept = [run for run in runs if not run.ornament]
    return clean_title(words(kept)) or clean_title(" ".join(r.text for r in kept if r.image))
