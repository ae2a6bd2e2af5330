"""Tables that are read from the side, on a page whose other text is upright.

The turned text is laid on a page of its own, on which each phrase is a line, and is read there.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from okf_core.layout.spacing import NOWHERE
from okf_core.layout.tables.page import Printed
from okf_core.model.close_reading import Places, TurnedPhrase
from okf_core.model.extraction import Box, Drawings, Line, Page, bounds
from okf_core.model.table import Piece, Row, Table

_UPWARD, _DOWNWARD = 1, 3  # Quarter turns.
_FEWEST_PHRASES = 6  # Two columns of three rows.


class SidePage:
    """The text of a page that runs one way, as it looks when the page is turned."""

    def __init__(self, upright: Printed, phrases: Sequence[TurnedPhrase]) -> None:
        self._upright, self._phrases = upright, phrases
        lines = dict(enumerate(map(self._line, phrases)))
        page = Page(upright.page.height, upright.page.width, 0, len(lines), drawings=self._drawn())
        self.printed = Printed(upright.number, page, lines, _places(lines), upright.body_size)

    def on_upright_page(self, table: Table) -> Table | None:
        """A table of this page in the document's own lines.

        None if it shares a line or its room with other text: then it is no table by itself.
        """
        own = [self._phrases[index] for index in table.lines]
        lines = {phrase.piece.line for phrase in own}
        room = bounds([phrase.box for phrase in own])
        if table.beside or len(own) < sum(p.piece.line in lines for p in self._phrases):
            return None
        if any(_holds(room, line) for i, line in self._upright.lines.items() if i not in lines):
            return None
        return table._replace(
            header=tuple(map(self._row, table.header)),
            rows=tuple(map(self._row, table.rows)),
            lines=tuple(sorted(lines)),
            breaks=frozenset(map(self._piece, table.breaks)),
            doubts=tuple(own._replace(cell=self._row((own.cell,))[0]) for own in table.doubts),
        )

    def _row(self, row: Row) -> Row:
        return tuple(tuple(map(self._piece, cell)) for cell in row)

    def _piece(self, piece: Piece) -> Piece:
        whole = self._phrases[piece.line].piece
        return Piece(whole.line, whole.start + piece.start, whole.start + piece.end)

    def _line(self, phrase: TurnedPhrase) -> Line:
        line, piece = self._upright.lines[phrase.piece.line], phrase.piece
        origin = line.origin._replace(box=self._box(phrase.box))
        return Line(line.text[piece.start : piece.end], origin, style=line.style)

    def _drawn(self) -> Drawings:
        drawings = self._upright.page.drawings
        return Drawings(
            tuple(map(self._box, drawings.rules)),
            tuple(fill._replace(box=self._box(fill.box)) for fill in drawings.fills),
            tuple(map(self._box, drawings.pictures)),
        )

    def _box(self, box: Box) -> Box:
        page = self._upright.page
        if self._phrases[0].turns == _UPWARD:
            return Box(page.height - box.bottom, box.left, page.height - box.top, box.right)
        return Box(box.top, page.width - box.right, box.bottom, page.width - box.left)


def side_pages(upright: Printed) -> Iterator[SidePage]:
    """A page for each way in which enough text runs to make a table."""
    if len(upright.places.turned) < _FEWEST_PHRASES:
        return
    phrases = [
        phrase._replace(piece=phrase.piece._replace(line=index))
        for phrase in upright.places.turned
        if (index := upright.page.start + phrase.piece.line) in upright.lines
    ]
    ways = Counter((phrase.piece.line, phrase.turns) for phrase in phrases)
    per_line = Counter(line for line, _ in ways)
    for turns in (_UPWARD, _DOWNWARD):
        own = [p for p in phrases if p.turns == turns and per_line[p.piece.line] == 1]
        if len(own) >= _FEWEST_PHRASES:
            yield SidePage(upright, own)


def _places(lines: dict[int, Line]) -> Places:
    """A phrase has no gap to find, so its characters are simply spread over its box."""
    starts: list[int] = []
    lefts: list[float] = []
    rights: list[float] = []
    for line in lines.values():
        box, count = line.origin.box or NOWHERE, len(line.text)
        edges = [box.left + box.width * place / count for place in range(count + 1)]
        starts.append(len(lefts))
        lefts += edges[:-1]
        rights += edges[1:]
    return Places(starts, lefts, rights)


def _holds(room: Box, line: Line) -> bool:
    box = line.origin.box or NOWHERE
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return room.left < x < room.right and room.top < y < room.bottom
