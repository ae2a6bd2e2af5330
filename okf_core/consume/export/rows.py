"""A table row that is too long for one passage, cut so that each value keeps its column's name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from okf_core.consume.export.parts import BodyPart, GapKind, fragments, small_parts
from okf_core.consume.export.tokens import TokenLimit
from okf_core.consume.passages.context import Fragment, text_of
from okf_core.consume.passages.pieces import Passage
from okf_core.text.pipe_tables import BAR

_ELSEWHERE = "…"  # For a cell whose text is in another passage. An empty one would say "nothing".
_FRAME_SHARE = 0.75  # Of the limit. A larger frame would leave a few words for each passage.
_KEY_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class TableFrame:
    """The header and the bars around some cells of a row."""

    header: range
    names: Sequence[Sequence[range]]  # The cells of each line of the header.
    cells: Sequence[range]
    has_key: bool  # Whether the first cell, which says what the row is about, is repeated.
    is_narrowed: bool = False  # Whether the columns without text in a passage are left out.

    def before(self, first: int, last: int) -> list[Fragment]:
        key = [0] if self.has_key and first else []
        if not self.is_narrowed:
            others = map(self._stand_in, self.cells[len(key) : first])
            return [self.header, *_opened([*(self.cells[at] for at in key), *others])]
        shown: list[Fragment] = []
        for line in self.names:
            names = (line[at] if at < len(line) else "" for at in (*key, *range(first, last + 1)))
            shown += [*_opened(list(names))[:-1], " |\n"]
        return [*shown, *_opened([self.cells[at] for at in key])]

    def after(self, last: int) -> str:
        others = () if self.is_narrowed else self.cells[last + 1 :]
        return " |" + "".join(f" {self._stand_in(cell)} |" for cell in others)

    @staticmethod
    def _stand_in(cell: range) -> str:
        return _ELSEWHERE if cell else ""


class CutRow(NamedTuple):
    frame: TableFrame
    parts: list[BodyPart]


def cut_row(
    body: str, header: range, row: range, limit: TokenLimit, lead_in: tuple[Fragment, ...]
) -> CutRow | None:
    """The parts of a row, under the fullest frame that leaves room. None if no frame does.

    `header` ends in its line feed.
    """
    cells = _cells(body, row)
    names = [_cells(body, line) for line in _lines(body, header)]
    has_key = bool(cells[0]) and limit.holds(text_of(body, cells[:1]), _KEY_SHARE)
    full = TableFrame(header, names, cells, has_key)
    narrow = replace(full, is_narrowed=True)
    choices = [(full, lead_in), (full, ()), (narrow, lead_in), (narrow, ())]
    for frame, above in (*choices, (replace(narrow, has_key=False), ())):
        if parts := _parts(body, frame, above, limit):
            return CutRow(frame, parts)
    return None


def _parts(
    body: str, frame: TableFrame, lead_in: tuple[Fragment, ...], limit: TokenLimit
) -> list[BodyPart] | None:
    found: list[BodyPart] = []
    for column, cell in enumerate(frame.cells):
        if not cell:
            continue

        def framed(part: BodyPart, column: int = column) -> BodyPart:
            return part._replace(row=frame, column=column, lead_in=lead_in)

        def fits(part: BodyPart, share: float = 1) -> bool:
            return limit.holds(text_of(body, fragments(framed(part), framed(part))), share)

        parts: list[BodyPart] | None = [BodyPart(cell.start, cell.stop)]
        if not fits(BodyPart(cell.start, cell.start), _FRAME_SHARE):
            return None
        if not fits(BodyPart(cell.start, cell.stop)):
            parts = small_parts(body, Passage(cell.start, cell.stop), limit.most // 4, fits)
        if not parts:
            return None
        found += map(framed, [parts[0]._replace(gap=GapKind.CELLS), *parts[1:]])
    return found


def _opened(cells: Sequence[Fragment]) -> list[Fragment]:
    """The start of a row with these cells, up to where the next one's text stands."""
    return ["| ", *(fragment for cell in cells for fragment in (cell, " | "))]


def _lines(body: str, stretch: range) -> Iterator[range]:
    start = stretch.start
    while (end := body.find("\n", start, stretch.stop)) >= 0:
        yield range(start, end)
        start = end + 1


def _cells(body: str, line: range) -> list[range]:
    """The text of each cell, without the spaces around it. The outer bars may be missing."""
    line = _stripped(body, line)
    bars = [bar.start() for bar in BAR.finditer(body, line.start, line.stop)]
    edges = bars if line.start in bars else [line.start - 1, *bars]
    if len(edges) == 1 or edges[-1] < line.stop - 1:
        edges.append(line.stop)
    return [_stripped(body, range(a + 1, b)) for a, b in pairwise(edges)]


def _stripped(body: str, stretch: range) -> range:
    text = body[stretch.start : stretch.stop]
    start = stretch.stop - len(text.lstrip())
    return range(start, start + len(text.strip()))
