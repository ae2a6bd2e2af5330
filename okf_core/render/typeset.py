"""Bodies from printed lines."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from okf_core.model.concept import BodyLine
from okf_core.model.extraction import Extraction, Line
from okf_core.model.table import Table
from okf_core.render import footnotes
from okf_core.render.blocks import NOTE_NUMBER, Block, Grouper, Shape
from okf_core.render.joining import Joiner
from okf_core.render.lists import Lists
from okf_core.render.markers import BULLETS, ends_sentence
from okf_core.render.measures import Measures, box_of, is_jump, is_level
from okf_core.render.passages import (
    BLANK,
    concatenated,
    escaped,
    fenced,
    heading,
    item,
    marked,
    printed,
    with_line_break,
)
from okf_core.render.tables import Tables

_BULLET_REACH = 60  # Lines.
_CALL_REACH = 300  # Rows.
_SMALL = 0.95  # Of the size of the text.


class TypesetWriter:
    def __init__(self, extraction: Extraction, kept: bytearray, tables: Sequence[Table]) -> None:
        self._lines = extraction.lines
        self._joiner = Joiner(extraction.lines, typeset=True)
        self._tables = Tables(tables, extraction.lines, self._joiner)
        prose = bytearray(kept)
        for index in self._tables.by_line:
            prose[index] = 0
        self._measures = Measures(extraction, prose)
        self._at_foot: set[int] = set()
        for page in extraction.pages:
            for index in reversed(range(page.start, page.end)):
                line = self._lines[index]
                if (
                    kept[index]
                    and len(line.text) > 4
                    and line.style.size > _SMALL * self._measures.size
                ):
                    break
                if box_of(line)[1] > page.height / 4:
                    self._at_foot.add(index)

    def heading(self, indexes: Sequence[int]) -> BodyLine:
        return heading(self._joiner.join([printed(self._lines[index]) for index in indexes]))

    def body(self, indexes: Sequence[int]) -> list[BodyLine]:
        page = _Body(self._joiner, self._measures)
        wanted = set(indexes)
        for block in self._blocks(self._with_bullets_placed(indexes)):
            if block.shape is Shape.TABLE:
                before, heads = page.last, self._tables.heads
                goes_on = before is not None and before.shape is Shape.TABLE
                goes_on = (
                    goes_on and before is not None and heads[before.table] == heads[block.table]
                )
                page.add_table(block, self._tables.rows(block.table, wanted, not goes_on), goes_on)
            else:
                page.add(block)
        return page.finished()

    def _with_bullets_placed(self, indexes: Sequence[int]) -> Sequence[int]:
        """Some producers draw all the bullets of a list before, or after, its items."""
        lines = self._lines
        before: dict[int, int] = {}
        for place, index in enumerate(indexes):
            if lines[index].text in BULLETS:
                near = indexes[max(place - _BULLET_REACH, 0) : place + _BULLET_REACH]
                beside = [i for i in near if i != index and is_level(lines[index], lines[i])]
                if beside:
                    before.setdefault(min(beside, key=lambda i: box_of(lines[i])[0]), index)
        moved = set(before.values()) - set(before)
        return [
            one
            for index in indexes
            if index not in moved
            for one in ((before[index], index) if before.get(index) in moved else (index,))
        ]

    def _blocks(self, indexes: Sequence[int]) -> list[Block]:
        grouper = Grouper(self._measures)
        seen: set[int] = set()
        for place, index in enumerate(indexes, 1):
            line, table = self._lines[index], self._tables.by_line.get(index)
            if table is None:
                following = self._lines[indexes[place]] if place < len(indexes) else None
                grouper.add(line, following, index in self._at_foot)
            elif table not in seen:
                seen.add(table)
                grouper.add_table(line, table)
        return grouper.blocks


class _Body:
    """The Markdown of one section, block by block."""

    def __init__(self, joiner: Joiner, measures: Measures) -> None:
        self._joiner = joiner
        self._measures = measures
        self._lists = Lists(tolerance=0.7 * measures.size)
        self._rows: list[BodyLine] = []
        self._worded: list[int] = []  # The rows that may call a footnote.
        self._notes: list[Block] = []  # They wait for the end of a list or a table.
        self._labels: set[str] = set()
        self._indent = ""  # Of the last paragraph's text.
        self.last: Block | None = None

    def add(self, block: Block) -> None:
        if block.shape is Shape.NOTE:
            self._notes.append(block)
            return
        first = block.lines[0]
        left = min(box_of(line)[0] for line in block.lines if not is_jump(first, line))
        if self.last and is_jump(self.last.lines[0], first):
            self._lists.realign(left, first.text)
        marker = block.marker.markdown if block.marker else ""
        indent = self._lists.indent(box_of(first)[0] if marker else left)
        if block.at_foot or not (indent or marker):
            self._write_notes()
        if block.shape is Shape.CODE:
            self._rows += [BLANK, *fenced(self._code(block.lines), indent)]
        else:
            self._part(block, indent)
            text = self._joiner.join([printed(line) for line in block.lines])
            self._worded.append(len(self._rows))
            self._rows.append(item(indent, block.marker, text))
            self._indent = indent + " " * len(marker)
            if marker:
                self._lists.open(box_of(first)[0], first.text, marker)
        self.last = block

    def add_table(self, block: Block, rows: list[BodyLine], goes_on: bool) -> None:
        if not goes_on:
            self._lists.indent(float("-inf"))
            self._write_notes()
            self._rows.append(BLANK)
        self._worded += range(len(self._rows), len(self._rows) + len(rows))
        self._rows += rows
        self.last = block

    def finished(self) -> list[BodyLine]:
        self._write_notes()
        return self._rows

    def _part(self, block: Block, indent: str) -> None:
        """What stands between two paragraphs: a blank line, a line break, or for items nothing."""
        last = self.last
        if not last or last.shape is not Shape.PROSE or self._worded[-1] + 1 < len(self._rows):
            self._rows.append(BLANK)
        elif block.marker and block.marker.markdown:
            # Only a list that starts at 1 can interrupt a paragraph.
            interrupts = indent != self._indent or block.marker.markdown in ("- ", "1. ")
            if not (last.marker and last.marker.markdown and interrupts):
                self._rows.append(BLANK)
        elif block.tight and indent == self._indent and _are_short_lines(last, block):
            self._rows[-1:] = with_line_break(self._rows[-1])
        else:
            self._rows.append(BLANK)

    def _write_notes(self) -> None:
        for note in self._notes:
            first = note.lines[0]
            opening = NOTE_NUMBER.match(first.text)
            assert opening
            number = opening[1]
            text = self._joiner.join([printed(first, opening.end()), *map(printed, note.lines[1:])])
            page = first.origin.page
            if number not in self._labels and footnotes.call(
                self._rows, self._worded[-_CALL_REACH:], number, page
            ):
                self._labels.add(number)
                self._rows += [BLANK, marked(f"[^{number}]: ", escaped(text))]
            else:
                self._rows += [BLANK, escaped(marked(f"{number} ", text))]
        self._notes = []

    def _code(self, lines: list[Line]) -> list[BodyLine]:
        """With the indentation and the blank lines that the page shows."""
        longest = max(lines, key=lambda line: len(line.text))
        widths = [(box_of(one)[2] - box_of(one)[0]) / len(one.text) for one in lines]
        letter = min(max(median(widths), 0.5 * longest.style.size), 0.62 * longest.style.size) or 1
        runs: list[list[Line]] = []
        for line in lines:
            if not runs or is_jump(runs[-1][-1], line):
                runs.append([])
            runs[-1].append(line)
        margin = min(box_of(line)[0] for line in lines)
        rows: list[BodyLine] = []
        for run in runs:
            own = min(box_of(line)[0] for line in run)
            left = own if own - margin > 20 * letter else margin
            steps = [box_of(b)[1] - box_of(a)[1] for a, b in pairwise(run)]
            pitch = min([s for s in steps if s > longest.style.size * 0.8] + [letter * 2.6])
            for place, line in enumerate(run):
                column = min(round((box_of(line)[0] - left) / letter), 120)
                if place and is_level(run[place - 1], line):
                    gap = " " * max(column - len(rows[-1].text), 1)
                    rows[-1] = concatenated([rows[-1], printed(line)], gap)
                    continue
                if place and steps[place - 1] > 1.6 * pitch:
                    rows.append(BLANK)
                rows.append(marked(" " * column, printed(line)))
        return rows


def _are_short_lines(last: Block, block: Block) -> bool:
    """Lines of an address, a verse or a table without rules, as opposed to two paragraphs."""
    text = last.lines[-1].text
    return not (ends_sentence(text) and (len(last.lines) > 1 or len(block.lines) > 1))
