"""Put a page's words into a grid of cells, if the result is a table and no diagram."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from okf_core.extract.pdf_tables.rules import bounds
from okf_core.extract.pdf_tables.words import Word, Words, baselines
from okf_core.model.table import Cell, Piece, Table

Box = tuple[float, float, float, float]
_LEAST_FILLED = 0.25
_MOST_ASTRAY = 0.1  # Words that lie outside every cell, or across a rule.
_OVERHANG = 3.0
_SLIVER = 9.0  # A narrower column is padding.

TableRow = list[list[Word]]


def fill(page: int, cells: Sequence[Box], words: Words) -> Table | None:
    box = bounds(cells)
    held = words.within(box)
    contents = _contents(cells, held)
    across = [c for c in contents if c[2] - c[0] > box[2] - box[0] - _SLIVER]
    if len(across) > 2 + len({cell[1] for cell in contents}) / 2:
        return None  # Stripes, whose columns only white space shows.
    for cell in _beside_table(contents, across):
        del contents[cell]
    held = [word for found in contents.values() for word in found]
    astray = sum(_beyond(word, cell) > _OVERHANG for cell in contents for word in contents[cell])
    if astray > _MOST_ASTRAY * len(held):
        return None
    edges = _column_edges(sorted({cell[0] for cell in contents}))
    by_top: defaultdict[float, TableRow] = defaultdict(lambda: [[] for _ in edges])
    for cell, found in sorted(contents.items()):
        by_top[cell[1]][sum(edge <= cell[0] for edge in edges) - 1] += found
    rows = [by_top[top] for top in sorted(by_top)]
    filled = [sum(map(bool, row)) for row in rows]
    if max(filled, default=0) < 2 or sum(filled) < _LEAST_FILLED * len(rows) * len(edges):
        return None
    words.claim(held)
    rows = rows[:1] + [part for row in rows[1:] for part in _unruled_rows(row, len(rows))]
    return Table(page, tuple(edges), tuple(tuple(map(_pieces, row)) for row in rows))


def _contents(cells: Sequence[Box], words: Sequence[Word]) -> dict[Box, list[Word]]:
    contents: defaultdict[Box, list[Word]] = defaultdict(list)
    level: dict[float, Sequence[Box]] = {}
    for word in words:
        if word.middle not in level:
            level[word.middle] = [c for c in cells if c[1] <= word.middle < c[3]] or cells
        # A long word that overflows its cell still belongs where it starts.
        x = min(word.left + word.size / 2, (word.left + word.right) / 2)
        nearest = min(
            level[word.middle],
            key=lambda c: max(c[0] - x, x - c[2], c[1] - word.middle, word.middle - c[3], 0),
        )
        contents[nearest].append(word)
    return contents


def _beside_table(contents: dict[Box, list[Word]], across: list[Box]) -> set[Box]:
    """The cells of a title above the header, or of a note below the last row."""
    if not contents:
        return set()
    size = median(word.size for words in contents.values() for word in words)
    tops = sorted({cell[1] for cell in contents})
    beside: set[Box] = set()
    for top in (tops[0], tops[-1]):
        row = {cell for cell in contents if cell[1] == top}
        words = [word for cell in row for word in contents[cell]]
        lines = {word.piece.line for word in words}
        whole = not any(w.piece.line in lines for c in contents.keys() - row for w in contents[c])
        larger = min(word.size for word in words) > 1.15 * size
        widest = max(sum(cell[1] == other for cell in contents) for other in tops[:3])
        if whole and (row.intersection(across) or (larger and len(row) < widest - 1)):
            beside |= row
    return beside


def _beyond(word: Word, cell: Box) -> float:
    left, top, right, bottom = cell
    return max(left - word.left, word.right - right, top - word.middle, word.middle - bottom)


def _column_edges(lefts: list[float]) -> list[float]:
    return lefts[:1] + [left for before, left in pairwise(lefts) if left - before > _SLIVER]


def _unruled_rows(row: TableRow, ruled_rows: int) -> list[TableRow]:
    """Part a stretch between two rules into the rows that its text shows."""
    columns = {word: place for place, cell in enumerate(row) for word in cell}
    levels = baselines(list(columns))
    figures = sum(any(map(str.isdigit, word.text)) for word in columns) > len(columns) / 4
    wrapped = set() if figures else _wrapped_lines(columns)
    free = [p for p, level in enumerate(levels) if not any(w.piece.line in wrapped for w in level)]
    starts = [place for place in free if _opens_row(levels[place], columns)]
    # Where rows are ruled, the lines between two rules are mostly one row's wrapped text.
    regular = len(starts) >= 0.75 * len(levels) and (figures or len(starts) > 2)
    if len(starts) < 2 or not (regular or (ruled_rows <= 2 and (len(starts) > 2 or bool(wrapped)))):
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
    if len(firsts) < 2:
        return False
    fresh = sum(not word.text[0].islower() for word in firsts.values())
    if 0 not in firsts:
        return len(firsts) > 2 and fresh == len(firsts)
    return fresh > 0 or sum(columns[word] == 0 for word in level) == 1


def _is_group_label(level: list[Word], columns: dict[Word, int]) -> bool:
    first = min(level, key=lambda word: word.left)
    return all(columns[word] == 0 for word in level) and first.text[0].isupper()


def _in_order(words: list[Word]) -> list[Word]:
    """A line keeps its own order, which serves text that is turned or runs from the right."""
    lines: defaultdict[int, list[Word]] = defaultdict(list)
    for word in words:
        lines[word.piece.line].append(word)
    levels = baselines([min(line) for line in lines.values()])
    firsts = (word for level in levels for word in sorted(level, key=lambda word: word.left))
    return [word for first in firsts for word in sorted(lines[first.piece.line])]


def _pieces(words: list[Word]) -> Cell:
    pieces: list[Piece] = []
    for line, start, end in (word.piece for word in _in_order(words)):
        if pieces and pieces[-1].line == line and 0 <= start - pieces[-1].end <= 1:
            start = pieces.pop().start
        pieces.append(Piece(line, start, end))
    return tuple(pieces)
