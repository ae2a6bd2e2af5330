"""What a PDF's characters say besides their text. A body needs it, and an outline never does."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from okf_core.model.extraction import Box
from okf_core.model.table import Piece


class InlineKind(StrEnum):
    RAISED = "raised"
    LOWERED = "lowered"
    NUMERATOR = "numerator"  # Of a stacked fraction, as is the next.
    DENOMINATOR = "denominator"
    STRUCK = "struck"
    BARRED = "barred"  # A bar above it negates it, as in the name of a pin that is active low.
    CALL = "call"  # It calls a note, and its label is written in place of its text.


class InlineMark(NamedTuple):
    """A range of a line that is set in a way that changes its meaning.

    Only struck ranges overlap others. Any other range takes in the spaces at its ends that are not
    to be written, such as the one that PDFium makes up between a letter and its subscript.
    """

    piece: Piece
    kind: InlineKind
    label: str = ""  # Of the notes that it calls, with a space between them.


LineMarks = Mapping[int, Sequence[InlineMark]]  # By the index of the line, in the text's order.


class Height(NamedTuple):
    """From `start` on, the text of a line stands at this height and has this size."""

    start: int
    middle: float
    size: float
    # Raised or lowered text counts as level with its base above. These two are its own.
    own_baseline: float = 0.0
    own_size: float = 0.0


class TurnedPhrase(NamedTuple):
    """Words that only spaces part, in a line that runs up or down its page."""

    piece: Piece
    box: Box
    turns: int  # The quarter turns clockwise that would set it upright.


class Places(NamedTuple):
    """Where each character of a page's lines stands. Lines count from the page's first.

    The character at `offset` in a line reaches across the page from `lefts[starts[line] + offset]`
    to the same entry of `rights`. These are the edges of its advance, which ink may widen.
    """

    starts: Sequence[int] = ()
    lefts: Sequence[float] = ()
    rights: Sequence[float] = ()
    heights: Mapping[int, Sequence[Height]] = {}  # Of the lines that their box doesn't speak for.
    turned: Sequence[TurnedPhrase] = ()
    inks: Mapping[int, Mapping[int, Box]] = {}  # Of signs that may be tall, by line and offset.


class ClosePage(NamedTuple):
    """The close reading of one page. The lines of its marks count from the page's first."""

    places: Places = Places()
    marks: Sequence[InlineMark] = ()


CloseReading = Sequence[ClosePage]  # One for each page.
