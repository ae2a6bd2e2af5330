"""The smallest stretches of a body that passages are made of, and the text of a run of them."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple, Protocol

from okf_core.consume.index.words import is_unspaced
from okf_core.consume.passages.context import Fragment
from okf_core.consume.passages.pieces import Passage, split
from okf_core.text.sentences import BETWEEN_SENTENCES, ends_in_abbreviation
from okf_core.text.signs import opening_fence

_ENDING = 12  # Characters that show an abbreviation.


class GapKind(IntEnum):
    """What stands between two parts. The later it is listed, the better a place to cut."""

    INSIDE_WORD = 0
    AFTER_NUMBER = 1  # More digits or a unit may follow.
    WORDS = 2
    WRAPPED_LINES = 3
    INTRODUCED = 4  # After a heading, a caption or the header of a table.
    SENTENCES = 5  # And lines of code.
    CELLS = 6
    ROWS = 7  # And items, paragraphs of code, and before a note.
    BLOCKS = 8
    HEADING = 9
    COLUMNS_CHANGE = 10  # No one header fits the rows on both sides.


class RowFrame(Protocol):
    """What makes a table of some cells of a row."""

    def before(self, first: int, last: int) -> list[Fragment]: ...

    def after(self, last: int) -> str: ...


class BodyPart(NamedTuple):
    start: int
    end: int
    gap: GapKind = GapKind.BLOCKS  # Before it.
    opening: tuple[Fragment, ...] = ()  # What a passage that starts here repeats.
    closing: str = ""  # What a passage that ends here needs.
    row: RowFrame | None = None  # If it is from a row that is cut,
    column: int = 0  # in this column.
    lead_in: tuple[Fragment, ...] = ()  # What stands before even the header, such as a caption.


def fragments(first: BodyPart, last: BodyPart) -> list[Fragment]:
    """The passage from one part to another."""
    last_column = last.column if last.row is first.row else first.column
    return [
        *first.lead_in,
        *(first.row.before(first.column, last_column) if first.row else ()),
        *first.opening,
        range(first.start, last.end),
        last.closing,
        last.row.after(last.column) if last.row else "",
    ]


def small_parts(
    body: str, piece: Passage, size: int, fits: Callable[[BodyPart], bool], is_code: bool = False
) -> list[BodyPart] | None:
    """A piece in parts of `size` bytes, or of as many fewer as it takes for each to fit."""
    while size:
        cut = list(split(body, piece, size))
        parts = [
            BodyPart(one.start, one.end, gap, (one.opening,), one.closing)
            for one, gap in zip(cut, _gaps(body, cut, is_code), strict=False)
        ]
        if all(map(fits, parts)):
            return parts
        size //= 2
    return None


def _gaps(body: str, cut: Sequence[Passage], is_code: bool) -> Iterable[GapKind]:
    yield GapKind.BLOCKS
    for before, after in pairwise(cut):
        # A fence alone would be an empty block of code.
        is_at_fence = any(opening_fence(body[one.start : one.end]) for one in (before, after))
        yield GapKind.WRAPPED_LINES if is_at_fence else _gap(body, before.end, after.start, is_code)


def _gap(body: str, end: int, start: int, is_code: bool) -> GapKind:
    between, ending = body[end:start], body[max(0, end - _ENDING) : end]
    if "\n" in between and is_code:
        return GapKind.SENTENCES
    if BETWEEN_SENTENCES.match(body, end) and not (is_code or ends_in_abbreviation(ending)):
        return GapKind.SENTENCES
    if not between and ending[-1].isascii() and body[start].isascii():
        return GapKind.INSIDE_WORD
    if "\n" in between:
        return GapKind.WRAPPED_LINES
    if ending[-1].isdigit():
        return GapKind.AFTER_NUMBER
    return GapKind.WORDS if between or is_unspaced(ending[-1]) else GapKind.INSIDE_WORD
