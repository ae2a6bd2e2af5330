"""Rows of cells as the rows of a Markdown table."""

from collections.abc import Iterator, Sequence

from okf_core.extract.compose.components import (
    Cell,
    GridRow,
    InlineText,
    Paragraph,
    Place,
    Run,
    paragraph,
    words,
)
from okf_core.extract.compose.inline import escape, markdown, tidy
from okf_core.model import limits

LONGEST_CELL = 4000  # Longer ones are the columns of a page.

_BEFORE = frozenset(("$", "€", "£", "¥"))
_AFTER = frozenset((")", "%", ")%", "%)"))


def check_cells(count: int) -> None:
    limits.check(count, limits.MAX_CELLS, "table cells")


def is_filled(cell: Cell) -> bool:
    if isinstance(cell, str):
        return bool(cell) and not cell.isspace()
    return any(run.text.strip() for run in cell)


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
        GridRow(
            [row.cells[column] if column < len(row.cells) else "" for column in columns], row.place
        )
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


def with_signs_joined(rows: Sequence[GridRow]) -> list[GridRow]:
    """Accounts align figures by giving "$" and ")" columns of their own."""
    rows = compact(rows)
    columns: list[Sequence[Cell]] = []
    for column in zip(*(row.cells for row in rows), strict=True):
        pairs = list(zip(columns[-1], column, strict=True)) if columns else []
        both = [(a, b) for a, b in pairs if is_filled(a) and is_filled(b)]
        if both and all(words(a).strip() in _BEFORE or words(b).strip() in _AFTER for a, b in both):
            columns[-1] = [[run for cell in pair for run in _trimmed(cell)] for pair in pairs]
        else:
            columns.append(column)
    cells = zip(*columns, strict=True)
    return [GridRow(joined, row.place) for joined, row in zip(cells, rows, strict=True)]


def table_lines(rows: Sequence[GridRow]) -> Iterator[tuple[str, str, Place | None]]:
    """Each line, its bare text and its place. The rule under the header has none."""
    for index, row in enumerate(rows):
        marked = (_cell(cell, emphasis=index > 0).replace("|", "\\|") for cell in row.cells)
        yield (
            f"| {' | '.join(marked)} |",
            " ".join(" ".join(map(words, row.cells)).split()),
            row.place,
        )
        if index == 0:
            yield "|" + " --- |" * len(row.cells), "", None


def _cell(cell: Cell, emphasis: bool) -> str:
    if isinstance(cell, str):
        if "\n" not in cell:
            return escape(" ".join(cell.split()))
        lines = (escape(" ".join(line.split())) for line in cell.split("\n"))
    else:
        lines = (markdown(runs, emphasis) for runs in _lines(cell))
    return "<br>".join(filter(None, lines))


def _lines(cell: Cell) -> list[list[Run]]:
    pieces = paragraph([Run(cell)] if isinstance(cell, str) else cell, Place()).pieces
    return [runs for piece in pieces if (runs := tidy(piece.runs))]


def _trimmed(cell: Cell) -> list[Run]:
    return [run for line in _lines(cell) for run in (Run("\n"), *line)][1:]
