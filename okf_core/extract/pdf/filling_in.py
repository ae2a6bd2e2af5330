"""Write the values of a form's fields into the lines of their labels."""

from collections.abc import Iterable
from dataclasses import replace

from okf_core.extract.pdf.fields import CHECKED, UNCHECKED, FilledField
from okf_core.extract.pdf.rows import PageText, PrintedLine
from okf_core.model.extraction import Box, Style

_PLAIN = Style(size=10.0)  # For a value on a page without text.
# In type sizes:
_LETTER_WIDTH = 0.5
_HIGHEST_FIELD = 3.0  # A higher one holds several lines, and no label is level with it.
_BOX_TO_LABEL = 2.5  # A check box belongs to the words that follow it so closely.
_LINE_SPACING = 1.2

_BLANKS = " _.…"  # What a form prints where a value goes.


def filled_in(
    page: PageText, rows: list[PrintedLine], fields: Iterable[FilledField]
) -> list[PrintedLine]:
    """The rows with each value: beside its label, or else under the line above it."""
    for field in sorted(fields, key=lambda field: (field.box.left, field.box.top)):
        if (place := _label(rows, field)) is not None:
            rows[place] = _with_value(page, rows[place], field)
            continue
        above = _line_above(rows, field.box)
        style = _PLAIN if above is None else Style(rows[above].style.font, rows[above].style.size)
        place = 0 if above is None else above + 1
        rows[place:place] = _own_rows(page, field, style)
    return rows


def _label(rows: list[PrintedLine], field: FilledField) -> int | None:
    """The row that is level with a field of one line: around it, before it, or else after it."""
    box = field.box
    level = [
        place
        for place, row in enumerate(rows)
        if box.top < (row.top + row.bottom) / 2 < box.bottom
        and box.height < _HIGHEST_FIELD * row.style.size
    ]
    if len(field.lines) > 1 or not level:
        return None
    before = [place for place in level if rows[place].left < box.left]
    nearest = max(before, key=lambda place: rows[place].right, default=None)
    if field.lines[0] not in (CHECKED, UNCHECKED):
        return nearest
    after = [
        place
        for place in level
        if 0 <= rows[place].left - box.left < box.width + _BOX_TO_LABEL * rows[place].style.size
    ]
    return min(after, key=lambda place: rows[place].left, default=nearest)


def _line_above(rows: list[PrintedLine], box: Box) -> int | None:
    """The lowest row that begins above the box's middle, and if possible in its column."""
    higher = [place for place, row in enumerate(rows) if row.top < (box.top + box.bottom) / 2]
    over = [p for p in higher if rows[p].left < box.right and box.left < rows[p].right]
    beside = [p for p in higher if rows[p].bottom > box.top and rows[p].left < box.right]
    return max(beside or over or higher, key=lambda p: (rows[p].top, p), default=None)


def _with_value(page: PageText, row: PrintedLine, field: FilledField) -> PrintedLine:
    """The row with the value in place of the blank that is printed under the field."""
    box, value, indexes = field.box, field.lines[0], page.char_indexes(row)
    middles = [page.middle(index) for index in indexes]
    start = next((at for at, x in enumerate(middles) if x > box.left), len(middles))
    end = next((at for at, x in enumerate(middles) if x > box.right), len(middles))
    under = row.text[start:end]
    if value in under:
        return row  # It is printed too.
    if under.strip(_BLANKS + UNCHECKED + "□\ufffd"):
        end = start
    head, tail = row.text[:start].rstrip(" _"), row.text[max(start, end) :].lstrip(" _")
    right = min(box.left + len(value) * _LETTER_WIDTH * row.style.size, box.right)
    own = page.add_typed(len(value), box.left, right)
    before = [*indexes[: len(head)], own[0]] if head else []
    after = [own[-1], *indexes[len(indexes) - len(tail) :]] if tail else []
    filled = replace(
        row,
        text=" ".join(filter(None, (head, value, tail))),
        left=min(row.left, box.left),
        right=max(row.right, right) if tail else right,
        lead=row.lead if row.lead <= len(head) else 0,
        tab=0,
    )
    page.filled[filled] = [*before, *own, *after]
    return filled


def _own_rows(page: PageText, field: FilledField, style: Style) -> list[PrintedLine]:
    box, rows = field.box, []
    step = min(_LINE_SPACING * style.size, box.height / len(field.lines))
    for number, text in enumerate(field.lines):
        right = min(box.left + len(text) * _LETTER_WIDTH * style.size, box.right)
        own, top = page.add_typed(len(text), box.left, right), box.top + number * step
        rows.append(
            PrintedLine(
                text, box.left, top, right, top + style.size, style, 0, own[0], own[-1], 0, ()
            )
        )
        page.filled[rows[-1]] = own
    return rows
