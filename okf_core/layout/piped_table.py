"""The cells of a Markdown table, for a fix that gives it another header."""

import re
from collections.abc import Sequence
from itertools import pairwise

from okf_core.model.extraction import Extraction
from okf_core.model.table import Piece, Row, Table
from okf_core.text.pipe_tables import BAR, header_length

_BOLD = re.compile(r"\*\*(?:\\.|[^*])+\*\*")


def piped_table(extraction: Extraction, indexes: Sequence[int]) -> Table:
    """The table of these lines. It has no edges, and its cells are Markdown already."""
    texts = {index: extraction.lines[index].text for index in indexes}
    first, _, *later = indexes
    count = header_length(texts.values()) - 2
    names = _row(first, texts[first])
    header = [names] if any(names) else []
    header += (_row(index, texts[index], unbold=True) for index in later[:count])
    rows = (_row(index, texts[index]) for index in later[count:])
    return Table(tuple(header), tuple(rows), {}, tuple(indexes))


def _row(index: int, text: str, unbold: bool = False) -> Row:
    """With `unbold`, without the marks that only said that the row is part of the header."""
    bars = [bar.start() for bar in BAR.finditer(text)]
    opening = [] if text.lstrip().startswith("|") else [-1]
    closing = [] if bars and not text[bars[-1] + 1 :].strip() else [len(text)]
    cells = []
    for before, after in pairwise([*opening, *bars, *closing]):
        own = text[before + 1 : after]
        start, end = after - len(own.lstrip()), before + 1 + len(own.rstrip())
        if unbold and _BOLD.fullmatch(text, start, end):
            start, end = start + len("**"), end - len("**")
        cells.append((Piece(index, start, end),) if start < end else ())
    return tuple(cells)
