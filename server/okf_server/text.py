"""A file as the editor has it, and the step between code points and the editor's columns."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from okf_core.model.errors import Rejected
from okf_core.model.extraction import Origin
from okf_core.workspace import read_source

if TYPE_CHECKING:  # Workers import this module, and those types take long to load.
    from lsprotocol import types

# `str.splitlines`, which pygls uses, also breaks at form feeds and U+2028. LSP does not.
LINE_BREAK = re.compile(r"\r\n|\r|\n")

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_LONG_LINE = 1000


class Position(TypedDict):
    line: int
    character: int


class Range(TypedDict):
    start: Position
    end: Position


def at(line: int, character: int = 0) -> Range:
    """An empty range."""
    position: Position = {"line": line, "character": character}
    return {"start": position, "end": position}


def well_formed(text: str) -> str:
    """Replace lone surrogates with U+FFFD.

    An editor can hold half of a surrogate pair. It would save it as U+FFFD, too.
    """
    try:
        text.encode()
    except UnicodeEncodeError:
        return re.sub("[\ud800-\udfff]", "\ufffd", text)
    return text


def saved_text(path: Path) -> str:
    """The text of a file that isn't open, or none. Whoever parses it reports what is wrong."""
    try:
        return read_source(path).decode("utf-8-sig", "replace")
    except Rejected:
        return ""


class Text:
    """A document's text, with its positions in the client's encoding.

    Lines and columns count from 0 here, and a column counts code points.
    """

    def __init__(self, content: str, encoding: str) -> None:
        self.content = content
        self._encoding = encoding
        self._long_lines: dict[int, Sequence[int]] = {}

    @cached_property
    def lines(self) -> list[str]:
        return LINE_BREAK.split(self.content) if "\r" in self.content else self.content.split("\n")

    @property
    def line_end(self) -> str:
        found = LINE_BREAK.search(self.content)
        return found[0] if found else "\n"

    def matches(self, other: "Text") -> bool:
        """Whether two texts differ only in ways that editors change unasked."""
        if self._plain != other._plain:
            return False
        other._plain = self._plain  # From now on they compare by identity.
        return True

    @cached_property
    def _plain(self) -> str:
        return self.content.removeprefix("\ufeff").replace("\r\n", "\n").rstrip("\n")

    def line(self, line: int) -> str:
        return self.lines[line] if 0 <= line < len(self.lines) else ""

    def position(self, line: int, column: int) -> Position:
        text = self.line(line) if column else ""
        if text.isascii() or len(text) <= _LONG_LINE:
            character = self._width(text, column)
        else:
            character = self._offsets(line)[min(column, len(text))]
        return {"line": line, "character": character}

    def column(self, line: int, character: int) -> int:
        return max(bisect_right(self._offsets(line), character) - 1, 0)

    def start(self, origin: Origin) -> Position:
        return self.position(origin.line - 1, origin.column - 1)

    def end(self, origin: Origin) -> Position:
        return self.position(origin.end_line - 1, origin.end_column)

    def range(self, first: Origin, last: Origin | None = None) -> Range:
        return {"start": self.start(first), "end": self.end(last or first)}

    def line_range(self, line: int) -> Range:
        return {"start": self.position(line, 0), "end": self.position(line, len(self.line(line)))}

    def replaced(self, span: "types.Range", new: str) -> str:
        """The content after an edit. The server asks for whole texts, but takes edits too."""
        starts = [
            0,
            *(found.end() for found in LINE_BREAK.finditer(self.content)),
            len(self.content),
        ]
        start, end = (
            starts[min(at.line, len(starts) - 1)] + self.column(at.line, at.character)
            for at in (span.start, span.end)
        )
        return self.content[:start] + new + self.content[end:]

    def _width(self, text: str, column: int) -> int:
        if text.isascii():
            return min(column, len(text))
        codec, unit = _CODECS[self._encoding]
        return len(text[:column].encode(codec, "surrogatepass")) // unit

    def _offsets(self, line: int) -> Sequence[int]:
        """The editor's column of each code point, and of the line's end."""
        text = self.line(line)
        if text.isascii():
            return range(len(text) + 1)
        if line in self._long_lines:
            return self._long_lines[line]
        widths = {character: self._width(character, 1) for character in set(text)}
        offsets = array("I", accumulate(map(widths.__getitem__, text), initial=0))
        if len(text) > _LONG_LINE:  # Minified HTML asks about one line thousands of times.
            self._long_lines[line] = offsets
        return offsets
