"""Put a page's words into a grid of cells, if the result is a table and no diagram."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout import sizes
from okf_core.layout.middle import median
from okf_core.layout.tables.words import PageWords, baselines
from okf_core.model.extraction import Box, bounds
from okf_core.model.table import Cell, Piece, Table, Word

_LEAST_FILLED = 0.25  # Of the cells.
_MOST_ASTRAY = 0.1  # Words that lie outside every cell, or across a rule.
_OVERHANG = 3.0  # Points.
_SLIVER = 9.0  # A narrower column is padding.
_FEWEST_CELLS = 2  # With text, in the fullest row.
_TITLE_AND_NOTE = 2  # Rows that may span the table, besides half of all.
_HEADER_ROWS = 3  # One of them shows all the columns.

# The lines between two rules are several rows if there are enough, and most of them open one.
_FIGURES_SHARE = 0.25  # Of the words, in a table of figures, whose cells don't wrap.
_REGULAR_SHARE = 0.75
_SURELY_SEVERAL = 3
_HEADER_AND_BODY = 2  # Ruled stretches in a table whose rows have no rules.

TableRow = list[list[Word]]


def fill(page: int, cells: Sequence[Box], words: PageWords) -> Table | None:
    """The table whose cells these are, which claims their words; None if they hold none."""
    box = bounds(cells)
    held = words.within(box)
    contents = _contents(cells, held)
    across = [c for c in contents if c.width > box.width - _SLIVER]
    if len(across) > _TITLE_AND_NOTE + len({cell.top for cell in contents}) / 2:
        return None  # Stripes, whose columns only white space shows.
    for cell in _beside_table(contents, across):
        del contents[cell]
    held = [word for found in contents.values() for word in found]
    astray = sum(_beyond(word, cell) > _OVERHANG for cell in contents for word in contents[cell])
    if astray > _MOST_ASTRAY * len(held):
        return None
    edges = _column_edges(sorted({cell.left for cell in contents}))
    by_top: defaultdict[float, TableRow] = defaultdict(lambda: [[] for _ in edges])
    for cell, found in sorted(contents.items()):
        by_top[cell.top][sum(edge <= cell.left for edge in edges) - 1] += found
    rows = [by_top[top] for top in sorted(by_top)]
    filled = [sum(map(bool, row)) for row in rows]
    if max(filled, default=0) < _FEWEST_CELLS or sum(filled) < _LEAST_FILLED * len(rows) * len(
        edges
    ):
        return None
    words.claim(held)
    rows = rows[:1] + [part for row in rows[1:] for part in _unruled_rows(row, len(rows))]
    return Table(page, tuple(edges), tuple(tuple(map(_pieces, row)) for row in rows))


def _contents(cells: Sequence[Box], words: Sequence[Word]) -> dict[Box, list[Word]]:
    """The words by the cell that each is in, or nearest to."""
    contents: defaultdict[Box, list[Word]] = defaultdict(list)
    level: dict[float, Sequence[Box]] = {}
    for word in words:
        if word.middle not in level:
            level[word.middle] = [c for c in cells if c.top <= word.middle < c.bottom] or cells
        # A long word that overflows its cell still belongs where it starts.
        x = min(word.left + word.size / 2, (word.left + word.right) / 2)
        nearest = min(
            level[word.middle],
            key=lambda c: max(
                c.left - x, x - c.right, c.top - word.middle, word.middle - c.bottom, 0
            ),
        )
        contents[nearest].append(word)
    return contents


def _beside_table(contents: dict[Box, list[Word]], across: list[Box]) -> set[Box]:
    """The cells of a title above the header, or of a note below the last row."""
    if not contents:
        return set()
    size = median(word.size for words in contents.values() for word in words)
    tops = sorted({cell.top for cell in contents})
    beside: set[Box] = set()
    for top in (tops[0], tops[-1]):
        row = {cell for cell in contents if cell.top == top}
        words = [word for cell in row for word in contents[cell]]
        lines = {word.piece.line for word in words}
        whole = not any(w.piece.line in lines for c in contents.keys() - row for w in contents[c])
        larger = min(word.size for word in words) > sizes.PROMINENT * size
        widest = max(sum(cell.top == other for cell in contents) for other in tops[:_HEADER_ROWS])
        if whole and (row.intersection(across) or (larger and len(row) < widest - 1)):
            beside |= row
    return beside


def _beyond(word: Word, cell: Box) -> float:
    """How far a word sticks out of a cell."""
    across = max(cell.left - word.left, word.right - cell.right)
    return max(across, cell.top - word.middle, word.middle - cell.bottom)


def _column_edges(lefts: list[float]) -> list[float]:
    return lefts[:1] + [left for before, left in pairwise(lefts) if left - before > _SLIVER]


def _unruled_rows(row: TableRow, ruled_rows: int) -> list[TableRow]:
    """Part a stretch between two rules into the rows that its text shows."""
    columns = {word: place for place, cell in enumerate(row) for word in cell}
    levels = baselines(list(columns))
    figures = sum(any(map(str.isdigit, word.text)) for word in columns) > _FIGURES_SHARE * len(
        columns
    )
    wrapped = set() if figures else _wrapped_lines(columns)
    free = [p for p, level in enumerate(levels) if not any(w.piece.line in wrapped for w in level)]
    starts = [place for place in free if _opens_row(levels[place], columns)]
    # Where rows are ruled, the lines between two rules are mostly one row's wrapped text.
    several = len(starts) >= _SURELY_SEVERAL
    regular = len(starts) >= _REGULAR_SHARE * len(levels) and (figures or several)
    unruled = ruled_rows <= _HEADER_AND_BODY and (several or bool(wrapped))
    if len(starts) <= 1 or not (regular or unruled):
        return [row]
    alone = [place for place in free if _is_group_label(levels[place], columns)]
    cuts = sorted({0, *starts, *alone, len(levels)})
    parts = []
    for start, end in pairwise(cuts):
        taken = {word for level in levels[start:end] for word in level}
        parts.append([[word for word in cell if word in taken] for cell in row])
    return parts


def _wrapped_lines(columns: dict[Word, int]) -> set[int]:
    """Lines drawn right after another in their column, as those of one cell are."""
    spanned: defaultdict[int, set[int]] = defaultdict(set)
    for word, column in columns.items():
        spanned[word.piece.line].add(column)
    return {
        line for line, held in spanned.items() if len(held) == 1 and spanned.get(line - 1) == held
    }


def _opens_row(level: list[Word], columns: dict[Word, int]) -> bool:
    firsts = {columns[word]: word for word in sorted(level, key=lambda word: -word.left)}
    if len(firsts) < _FEWEST_CELLS:
        return False
    fresh = sum(not word.text[0].islower() for word in firsts.values())
    if 0 not in firsts:
        return len(firsts) > _FEWEST_CELLS and fresh == len(firsts)
    return fresh > 0 or sum(columns[word] == 0 for word in level) == 1


def _is_group_label(level: list[Word], columns: dict[Word, int]) -> bool:
    first = min(level, key=lambda word: word.left)
    return all(columns[word] == 0 for word in level) and first.text[0].isupper()


def _in_order(words: list[Word]) -> list[Word]:
    """A cell's words by line. Each line keeps its own order, which serves turned text too."""
    lines: defaultdict[int, list[Word]] = defaultdict(list)
    for word in words:
        lines[word.piece.line].append(word)
    levels = baselines([min(line) for line in lines.values()])
    firsts = (word for level in levels for word in sorted(level, key=lambda word: word.left))
    return [word for first in firsts for word in sorted(lines[first.piece.line])]


def _pieces(words: list[Word]) -> Cell:
    pieces: list[Piece] = []
    for piece in (word.piece for word in _in_order(words)):
        if pieces and pieces[-1].line == piece.line and 0 <= piece.start - pieces[-1].end <= 1:
            piece = piece._replace(start=pieces.pop().start)
        pieces.append(piece)
    return tuple(pieces)
