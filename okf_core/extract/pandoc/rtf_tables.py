"""The merged cells of RTF, which has a list of right edges for each row and no common columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from okf_core.extract.pandoc.spans import size_word

_WORD = re.compile(
    rb"\\\\|\\(trowd|clvmrg|clmrg|cellx|cell|row|intbl|par)(?![a-z])(-?\d{1,9})?",
)


class _Definition(NamedTuple):
    right: int
    joins_left: bool
    joins_above: bool


class _Row(NamedTuple):
    definitions: list[_Definition]
    ends: list[int]  # Where in the file each cell ends.


@dataclass
class _Size:
    columns: int = 0
    rows: int = 0


def with_cell_sizes(data: bytes) -> bytes:
    parts: list[bytes] = []
    done = 0
    for table in _tables(data):
        for end, size in _sizes(table):
            if size != _Size(1, 1):
                parts += data[done:end], b"{%b}" % size_word(size.columns, size.rows)
                done = end
    return b"".join((*parts, data[done:]))


def _tables(data: bytes) -> Iterator[list[_Row]]:
    table: list[_Row] = []
    definitions: list[_Definition] = []
    ends: list[int] = []
    flags: set[bytes] = set()
    in_row = False
    for word in _WORD.finditer(data):
        match word[1]:
            case b"trowd":
                definitions, in_row = [], True
            case b"intbl":
                in_row = True
            case b"clvmrg" | b"clmrg":
                flags.add(word[1])
            case b"cellx":
                own = _Definition(int(word[2] or 0), b"clmrg" in flags, b"clvmrg" in flags)
                definitions.append(own)
                flags = set()
            case b"cell":
                ends.append(word.start())
            case b"row":
                table.append(_Row(definitions[: len(ends)], ends))
                ends, in_row = [], False
            case b"par" if table and not in_row:
                yield table
                table = []
    if table:
        yield table


def _sizes(table: list[_Row]) -> list[tuple[int, _Size]]:
    """Where each cell ends, and its size. The row that has the most cells gives the columns."""
    edges = [cell.right for cell in max((row.definitions for row in table), key=len)]
    sizes: list[tuple[int, _Size]] = []
    above: dict[int, _Size] = {}  # By the column in which it starts.
    for row in table:
        column, left, starts = 0, None, {}
        for cell, end in zip(row.definitions, row.ends, strict=False):
            is_full = len(row.definitions) == len(edges)
            width = 1 if is_full else max(_nearest(edges, cell.right) + 1 - column, 1)
            own = _Size()
            if cell.joins_above and column in above:
                starts[column], left = above[column], _Size()
                above[column].rows += 1
            elif cell.joins_left and left:
                left.columns += width
            else:
                own = left = starts[column] = _Size(width, 1)
            sizes.append((end, own))
            column += width
        above = starts
    return sizes


def _nearest(edges: list[int], edge: int) -> int:
    return min(range(len(edges)), key=lambda column: abs(edges[column] - edge))
