"""Bodies from lines that are Markdown already. They change only where a cut would break them."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import count, takewhile

from okf_core.model.block import Block
from okf_core.model.concept import BodyLine
from okf_core.model.extraction import Extraction, Kind, Line
from okf_core.render.body_lines import BLANK, body_line, concatenated, heading, marked
from okf_core.text.note_calls import NOTE_CALL
from okf_core.text.pipe_tables import header_length
from okf_core.text.signs import closes_fence, is_underline, opening_fence

_ATX = re.compile(r" {0,3}#{1,6}[ \t]+")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_DEFINITION = re.compile(r" {0,3}\[([^\[\]]+)\]:[ \t]*\S")
_MARK = re.compile(r"(?<!\\)(?:</(?:su[bp]|del)>|<span style=\"text-d|~~|\$\S(?:[^$]*\S)?\$(?!\d))")
_EMPHASIS = re.compile(r"(\\.|`[^`]*`|\$[^$]*\$)|\*+")
_LABEL = re.compile(r"\[([^\[\]]+)\](?!\()")


class MarkdownWriter:
    def __init__(self, extraction: Extraction) -> None:
        self.extraction, self._lines = extraction, extraction.lines

    def heading(self, block: Block) -> BodyLine:
        lines = [self._lines[index] for index in block.lines if self._lines[index].text.strip()]
        words = [line for line in lines if not is_underline(line.bare)] or lines
        parts = [_heading_text(line, underlined=len(words) < len(lines)) for line in words]
        return marked("# ", concatenated(parts, " ")) if parts else BLANK

    def body(self, indexes: Sequence[int]) -> list[BodyLine]:
        rows: list[BodyLine] = []
        previous, indent = -2, 0
        for index in indexes:
            line = self._lines[index]
            if index != previous + 1:
                rows += self._closing(previous)
                if rows and rows[-1].text:
                    rows.append(BLANK)
                rows += self._opening(index)
                # The rest of a list item would be read as code.
                indent = len(line.text) if line.kind is Kind.ITEM else 0
            previous = index
            if line.kind is Kind.BLANK or not line.text.strip():
                rows.append(body_line(line.text, line.origin) if line.kind is Kind.CODE else BLANK)
                continue
            if indent:
                indent = min(indent, len(line.text) - len(line.text.lstrip(" ")))
            rows.append(body_line(line.text[indent:], line.origin))
        return rows + self._closing(previous)

    def called_notes(self, body: str, start: int, end: int) -> list[BodyLine]:
        """The notes that a body calls from outside the lines `start` to `end`."""
        notes = (found for found in self._needed(body, start, end) if self._is_note(found))
        return [row for found in notes for row in (BLANK, *map(self._whole, found))]

    def definitions(self, body: str, start: int, end: int) -> list[BodyLine]:
        """The addresses that the body's links need from outside the lines `start` to `end`."""
        links = (found for found in self._needed(body, start, end) if not self._is_note(found))
        return [self._whole(found.start) for found in links]

    def _needed(self, body: str, start: int, end: int) -> list[range]:
        if not self._definitions:
            return []
        wanted = _LABEL.findall(body)
        needed: set[range] = set()
        for label in wanted:
            found = self._definitions.get(_normal(label))
            if found and found not in needed and not start <= found.start < end:
                needed.add(found)
                wanted += (x for i in found for x in _LABEL.findall(self._lines[i].text))
        return sorted(needed, key=lambda found: found.start)

    def _is_note(self, definition: range) -> bool:
        return self._lines[definition.start].text.lstrip().startswith("[^")

    def _whole(self, index: int) -> BodyLine:
        return body_line(self._lines[index].text, self._lines[index].origin)

    def _opening(self, index: int) -> list[BodyLine]:
        """The start of the table or code block that a run of lines begins inside of."""
        if index in self._fences:
            return [self._whole(self._fences[index])]
        first = self._tables.get(index, index)
        rows = takewhile(self._tables.__contains__, count(first))
        length = header_length(self._lines[at].text for at in rows)
        return [self._whole(at) for at in range(first, min(index, first + length))]

    def _closing(self, index: int) -> list[BodyLine]:
        if index + 1 not in self._fences:
            return []
        opening = _FENCE.match(self._lines[self._fences[index + 1]].text)
        return [body_line(opening[0], self._lines[index].origin)] if opening else []

    @cached_property
    def _tables(self) -> dict[int, int]:
        """For each row, the first line of its table."""
        first: dict[int, int] = {}
        for index, line in enumerate(self._lines):
            if line.kind is Kind.TABLE:
                first[index] = first.get(index - 1, index)
        return first

    @cached_property
    def _fences(self) -> dict[int, int]:
        """For each line after an opening fence, up to the closing one, the opening line."""
        opened: dict[int, int] = {}
        start, fence = 0, ""
        for index, line in enumerate(self._lines):
            if line.kind is not Kind.CODE:
                fence = ""
            elif fence:
                opened[index] = start
                fence = "" if closes_fence(line.text, fence) else fence
            elif _FENCE.match(line.text):
                start, fence = index, opening_fence(line.text)
        return opened

    @cached_property
    def _definitions(self) -> dict[str, range]:
        found: dict[str, range] = {}
        lines = self._lines
        for index, line in enumerate(lines):
            if line.kind in (Kind.TEXT, Kind.NOTE) and (match := _DEFINITION.match(line.text)):
                end = index + 1
                for later in range(end, len(lines)) if line.kind is Kind.NOTE else ():
                    if not _continues_note(lines[later]):
                        break
                    end = later + 1 if lines[later].kind is Kind.NOTE else end
                found.setdefault(_normal(match[1]), range(index, end))
        return found


def _heading_text(line: Line, underlined: bool) -> BodyLine:
    """With its code and links, but without what follows the title, such as a link to itself."""
    opening = _ATX.match(line.text)
    text = line.text[opening.end() if opening else 0 :].strip()
    plain = heading(BodyLine(line.plain.strip())).text[2:] if line.plain else ""
    if plain and text.startswith(plain) and not _MARK.search(text, len(plain)):
        text = plain + "".join(call[0] for call in NOTE_CALL.finditer(text, len(plain)))
    elif not (opening or underlined):
        if _MARK.search(text) or NOTE_CALL.search(text):
            text = _EMPHASIS.sub(r"\1", text)
        else:
            text = plain or text
    return body_line(text.removesuffix("¶").rstrip() or text, line.origin)


def _continues_note(line: Line) -> bool:
    return line.kind in (Kind.NOTE, Kind.BLANK) and not _DEFINITION.match(line.text)


def _normal(label: str) -> str:
    return " ".join(label.split()).casefold()
