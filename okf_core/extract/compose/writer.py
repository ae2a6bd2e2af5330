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
    is_shown,
    words,
)
from okf_core.extract.compose.listings import with_listings
from okf_core.extract.encoding import check_length
from okf_core.model import limits
from okf_core.model.extraction import Aside, Extraction, Flow, Heading, Kind, Line, Style
from okf_core.text.titles import clean_title

_DEEPEST_NEST = 8  # Markdown readers give up a little further down.
_HARD_BREAK = "  "
_NOTE_INDENT = "    "
# What may follow a formula on its own line: the end of its sentence, and its number.
_AFTER_FORMULA = re.compile(r"[.,;]? ?(?:[(\[][\w.–-]{1,12}[)\]])?")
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
        lines = self._lines(content, title, is_nested=bool(block.nest))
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

    def _lines(
        self, content: Paragraph | HeadingText | Code | Grid, title: str, is_nested: bool
    ) -> list[_Written]:
        match content:
            case HeadingText(piece, level) if title:
                return [self._heading(piece, level)]
            case HeadingText(piece):
                return self._paragraph([piece])
            case Paragraph(pieces):
                return self._paragraph(pieces, is_whole=len(pieces) == 1 and not is_nested)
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
        if fresh and not fresh[0].note and last.nest and isinstance(last.content, Paragraph):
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
        prefix = "".join(_indent(c) if c in self._opened else c.marker for c in nest)
        self._opened.update(nest)
        return prefix

    def _nested(self, line: _Written, nest: Sequence[Container]) -> _Written:
        prefix = self._prefix(nest)
        text = prefix + line.text if line.text else prefix.rstrip()
        if nest[0].note and text:
            return line._replace(text=text, kind=Kind.NOTE)
        listed = line.kind in (Kind.TEXT, Kind.FORMULA) or (line.kind is Kind.BLANK and text)
        return line._replace(text=text, kind=Kind.ITEM if listed else line.kind)

    def _heading(self, piece: InlineText, level: int) -> _Written:
        runs = inline.tidy([run._replace(link="") for run in piece.runs])
        text = inline.unmarked(runs)
        if self._marks:
            marked = _CLOSING_HASHES.sub(r"\\\g<0>", inline.markdown(runs, emphasis=False))
            text = f"{'#' * min(level, 6)} {marked}"
        bare = _title(piece.runs, stored=True)
        return _Written(text, bare, piece.place, Kind.TEXT, inline.lead_style(runs)[0])

    def _paragraph(self, pieces: Sequence[InlineText], is_whole: bool = False) -> list[_Written]:
        """A formula that `is_whole` as a paragraph is displayed, whatever it says itself."""
        lines: list[_Written] = []
        gap = False
        for piece in pieces:
            runs = inline.tidy(piece.runs)
            if not any(map(is_shown, runs)):
                gap = True
                continue
            line = self._line(runs, piece.place, is_whole)
            if lines and (gap or Kind.FORMULA in (line.kind, lines[-1].kind)):
                lines.append(_Written("", "", None, Kind.BLANK))
            elif lines and self._marks:
                lines[-1] = lines[-1]._replace(text=lines[-1].text + _HARD_BREAK)
            gap = False
            lines.append(line)
        return lines

    def _line(self, runs: list[Run], place: Place, is_whole: bool) -> _Written:
        style, lead = inline.lead_style(runs)
        bare = _bare(runs)
        if not self._marks:
            text = inline.unmarked(runs).strip()
            return _Written(text, text, place, Kind.TEXT, style, lead)
        if runs[0].tex and (is_whole or runs[0].displayed):
            after = inline.markdown(runs[1:], emphasis=False)
            if _AFTER_FORMULA.fullmatch(after):
                text = f"$${runs[0].tex}$$ {after}".rstrip()
                return _Written(text, bare, place, Kind.FORMULA, style, lead)
        text = inline.guard_opening(inline.markdown(runs))
        return _Written(text, bare, place, Kind.TEXT, style, lead)

    def _code(self, pieces: Sequence[InlineText], language: str) -> list[_Written]:
        lines: list[_Written] = []
        for piece in pieces:
            shown = inline.in_listing if self._marks else inline.unmarked
            text = _code_text(shown(piece.runs))
            bare = _code_text(words(piece.runs)) if self._marks else text
            kind = Kind.CODE if self._marks else Kind.TEXT if text else Kind.BLANK
            style = inline.lead_style(piece.runs) if text and not self._marks else (Style(), 0)
            if text or lines:
                lines.append(_Written(text, bare, piece.place, kind, *style))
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
        return [_Written(*line, Kind.TABLE) for line in tables.table_lines(rows, grid.header_rows)]


def _indent(container: Container) -> str:
    """What stands before the later lines of a container."""
    if container.note:
        return _NOTE_INDENT
    return container.marker if container.marker == "> " else " " * len(container.marker)


def _code_text(text: str) -> str:
    return text.replace("\xa0", " ").replace("\r", " ").rstrip()


def _bare(runs: Sequence[Run]) -> str:
    """A line's bare text, from which its title is taken if it turns out to be a heading."""
    bare = words(runs).strip()
    # A line of digits alone is anchored to its very characters.
    if any(run.effect for run in runs) and any(map(str.isalpha, bare)):
        return inline.unmarked(runs, stored=True).strip()
    return bare


def _title(runs: Sequence[Run], stored: bool = False) -> str:
    kept = [run for run in runs if not run.ornament]
    pictured = " ".join(run.text for run in kept if run.image)
    return clean_title(inline.unmarked(kept, stored)) or clean_title(pictured)
