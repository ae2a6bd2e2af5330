"""Where a place in a saved file is in the editor's buffer, after edits that aren't saved."""

import re
from bisect import bisect_right
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate

from okf_core.model.extraction import Origin

_LINE_END = re.compile(r"\r\n?")
_BETWEEN_PIECES = re.compile(r"(?<=\n)|(?=<\w)")  # Lines, and the tags of minified markup.


class _Pieces:
    """A text in the pieces that are compared."""

    def __init__(self, text: str) -> None:
        text = _LINE_END.sub("\n", text.removeprefix("\ufeff"))
        self.pieces = _BETWEEN_PIECES.split(text)
        self.starts = list(accumulate(map(len, self.pieces), initial=0))
        self._lines = [0, *(found.end() for found in re.finditer("\n", text))]

    def offset(self, line: int, column: int) -> int:
        return self._lines[min(line, len(self._lines)) - 1] + column - 1

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._lines, offset)
        return line, offset - self._lines[line - 1] + 1


class UnsavedPlaces:
    def __init__(self, saved: str, unsaved: str) -> None:
        self._old, self._new = old, new = _Pieces(saved), _Pieces(unsaved)
        self._stretches = [
            (kind, old.starts[start], new.starts[new_start], new.starts[new_end])
            for kind, start, _, new_start, new_end in SequenceMatcher(
                None, old.pieces, new.pieces
            ).get_opcodes()
            if kind != "insert"
        ]

    def moved(self, origin: Origin) -> Origin | None:
        """The origin in the buffer: what replaced its text, if that was edited. None if deleted."""
        start, _ = self._span(self._old.offset(*origin.start))
        _, past = self._span(self._old.offset(origin.end_line, max(origin.end_column, 1)))
        if past <= start:
            return None
        (line, column), (end_line, end_column) = map(self._new.position, (start, past - 1))
        return origin._replace(line=line, column=column, end_line=end_line, end_column=end_column)

    def _span(self, offset: int) -> tuple[int, int]:
        """What became of one character."""
        at = bisect_right(self._stretches, offset, key=lambda stretch: stretch[1]) - 1
        kind, old_start, start, past = self._stretches[at]
        if kind != "equal":
            return start, past
        return start + offset - old_start, start + offset - old_start + 1


@lru_cache(maxsize=1)  # A hover asks again at each word.
def unsaved_places(saved: str, unsaved: str) -> UnsavedPlaces:
    return UnsavedPlaces(saved, unsaved)
