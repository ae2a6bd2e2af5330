"""Rows of cells as the rows of a Markdown table."""

from collections.abc import Iterator, Sequence

from okf_core.extract.compose.components import (
    Cell,
    GridRow,
    InlineText,
    Paragraph,
    Place,
    Run,
    is_shown,
    paragraph,
    words,
)
from okf_core.extract.compose.inline import escape, markdown, tidy
from okf_core.extract.formulas import latex
from okf_core.model import limits

LONGEST_CELL = 4000  # Longer ones are the columns of a page.


def check_cells(count: int) -> None:
    limits.check(count, limits.MAX_CELLS, "table cells")


def is_filled(cell: Cell) -> bool:
    if isinstance(cell, str):
        return bool(cell) and not cell.isspace()
    return any(map(is_shown, cell))


def compact(rows: Sequence[GridRow]) -> list[GridRow]:
    """Rows of one width, without the rows and columns that are empty throughout."""
    kept = []
    used: set[int] = set()
    for row in rows:
        if filled := [column for column, cell in enumerate(row.cells) if is_filled(cell)]:
            kept.append(row)
            used.update(filled)
    check_cells(len(kept) * len(used))
    columns = sorted(used)
    return [
        row._replace(cells=[row.cells[at] if at < len(row.cells) else "" for at in columns])
        for row in kept
    ]


def as_paragraph(row: GridRow) -> Paragraph:
    """The cells side by side. Only a break inside a cell starts a line."""
    lines: list[list[Run]] = [[]]
    for cell in row.cells:
        first, *others = _lines(cell) or [[]]
        lines[-1] += [Run(" "), *first]
        lines += others
    return Paragraph([InlineText(runs, row.place) for runs in lines])


def table_lines(
    rows: Sequence[GridRow], header_rows: int
) -> Iterator[tuple[str, str, Place | None]]:
    """Each line, its bare text and its place. The rule under the first row has none.

    Markdown has one header row, so further ones are written in bold.
    """
    for index, row in enumerate(rows):
        cells = [_cell(cell, index >= header_rows).replace("|", "\\|") for cell in row.cells]
        if 0 < index < header_rows:
            cells = [cell and f"**{cell}**" for cell in cells]
        bare = " ".join(map(words, row.cells)) if row.own_words is None else row.own_words
        yield f"| {' | '.join(cells)} |", " ".join(bare.split()), row.place
        if index == 0:
            yield "|" + " --- |" * len(row.cells), "", None


def _cell(cell: Cell, emphasis: bool) -> str:
    if isinstance(cell, str):
        if "\n" not in cell:
            return escape(" ".join(cell.split()))
        lines = (escape(" ".join(line.split())) for line in cell.split("\n"))
    else:
        lines = (markdown(list(map(_without_bars, runs)), emphasis) for runs in _lines(cell))
    return "<br>".join(filter(None, lines))


def _without_bars(run: Run) -> Run:
    return run._replace(tex=latex.without_bars(run.tex)) if "|" in run.tex else run


def _lines(cell: Cell) -> list[list[Run]]:
    pieces = paragraph([Run(cell)] if isinstance(cell, str) else cell, Place()).pieces
    return [runs for piece in pieces if (runs := tidy(piece.runs))]


def trimmed(cell: Cell) -> list[Run]:
    """A cell without the white space at its ends."""
    return [run for line in _lines(cell) for run in (Run("\n"), *line)][1:]
