"""What a drawing is: a figure, a table, a box around text, or too little to tell."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from okf_core.layout.figures.page_lines import PageLines
from okf_core.layout.figures.shapes import (
    Drawing,
    around,
    drawings_in,
    holds,
    overlap,
    widened,
    without_frames,
)
from okf_core.layout.tables.regions import lines_in
from okf_core.layout.tables.rules import grid_boxes, ruling_of
from okf_core.model.extraction import THIN, Box, Drawings

LEAST_SIDE = 30.0  # Points. A smaller drawing is an icon, a bullet or the box around a heading.
LEAST_ROW = 6.0  # Points. No text fits between rules that are nearer.
_MOST_FRAMES = 2  # One inside the other.

# Shares of the letters in a box around text.
_PROSE_SHARE = 0.4
_CODE_SHARE = 0.7

# From a drawing, in body sizes.
_AXIS_REACH = 2.0
_CAPTION_REACH = 3.0

_FEWEST_MARKS = 3  # Arrowheads, curves and slanted lines, in a diagram.
_CORNERS = 12  # So many small curves may be only the corners of a frame, and an icon.
_SURELY_DRAWN = 60
_DENSE = 50  # Shapes for each line of text, as in a curve that is made of level strokes.
_STROKES_A_LABEL, _FEWEST_ART_MARKS = 8, 2  # In a technical drawing.
_LABELS_A_REMARK = 5
_MARKS_A_LABEL = 2  # In a diagram with arrows.
_FEWEST_SCATTERED, _SCATTERED_SHARE = 3, 0.7  # Of the lines.

_ACROSS = 0.7  # Of a table's width, for the rules between its rows.
_FILLED = 0.7  # Of its rows, and of its lines. Between the lines of a chart's grid is no text.
_FEWEST_ROWS, _SURE_ROWS, _MANY_ROWS = 2, 3, 8
_TWO_ROWS = 7.0  # Body sizes, at the most.
_PICTURES_A_ROW = 4  # Ticks and icons.
_MOST_SHAPES = 1000  # Of a table and the frame that touches it. More are the strokes of a curve.
_WIDEST_PAGE = 14_400  # Points, by the PDF standard.
_WIDE_TABLE = 200.0  # Points. A narrower one among pictures may be a legend, or a diagram's box.


class DrawingKind(Enum):
    FIGURE = auto()
    TABLE = auto()
    TEXT = auto()  # A note or a listing, in a box or on a background.
    UNSURE = auto()  # Part of a figure if a caption or a figure is beside it.


class Judged(NamedTuple):
    box: Box
    verdict: DrawingKind


def judge_all(
    shapes: list[Box], pictures: set[Box], text: PageLines, frames: int = _MOST_FRAMES
) -> Iterator[Judged]:
    """Each drawing with its verdict. A frame may hold both prose and a figure."""
    for drawing in drawings_in(shapes):
        box = drawing.box
        if min(box.right - box.left, box.bottom - box.top) < LEAST_ROW:
            yield Judged(box, DrawingKind.UNSURE)
            continue
        own = list(pictures.intersection(drawing.shapes))
        inside = [index for index in text.inside(box) if index not in text.captions]
        verdict = _judge(drawing, own, inside, text)
        if verdict is DrawingKind.FIGURE and (tables := _tables_in(drawing, own, inside, text)):
            yield from (Judged(table, DrawingKind.TABLE) for table in tables)
            rest = [b for b in drawing.shapes if not any(holds(table, b) for table in tables)]
            yield from judge_all(rest, pictures, text, frames)
            continue
        yield Judged(box, verdict)
        if verdict is DrawingKind.TEXT and frames and own:
            inner = without_frames(drawing)
            if len(inner) < len(drawing.shapes) and not pictures.isdisjoint(inner):
                yield from judge_all(inner, pictures, text, frames - 1)


def is_large(box: Box) -> bool:
    return box.right - box.left >= LEAST_SIDE and box.bottom - box.top >= LEAST_SIDE


def _judge(
    drawing: Drawing, pictures: list[Box], inside: list[int], text: PageLines
) -> DrawingKind:
    words, size = [text.boxes[index] for index in inside], text.geometry.size
    near = widened(drawing.box, _CAPTION_REACH * size)
    is_named = any(overlap(near, text.boxes[index]) for index in text.figure_captions)
    near = widened(drawing.box, _AXIS_REACH * size)
    axes = [axis for axis in text.axes if overlap(near, axis)] if is_large(drawing.box) else []
    rows = _rows_of_table(drawing, pictures, words, unbroken=is_named)
    least = _rows_despite_caption(drawing.box, size) if is_named else _FEWEST_ROWS
    is_ruled = rows >= least and not any(_is_scale_of(drawing, axis, rows) for axis in axes)
    is_diagram = is_named and _has_arrows(pictures, words)
    if is_ruled and (
        rows >= _MANY_ROWS or not (is_diagram or _frames_a_drawing(drawing, pictures, words))
    ):
        return DrawingKind.TABLE
    marks = _marks(pictures, words) if words else pictures
    is_dense = len(drawing.shapes) > _DENSE * (len(words) + _FEWEST_MARKS) and is_large(drawing.box)
    is_drawn = bool(axes) or is_dense or (len(marks) >= _FEWEST_MARKS and is_large(around(marks)))
    if inside and text.has_paragraph(inside):
        return DrawingKind.TEXT
    if inside and text.share(text.prose, inside) > _PROSE_SHARE and not _are_labels(inside, text):
        return (
            DrawingKind.FIGURE
            if is_named and is_drawn and len(marks) > _CORNERS
            else DrawingKind.TEXT
        )
    code = {index for index in inside if text.lines[index].style.mono}
    if code and not is_drawn and text.share(code, inside) > _CODE_SHARE:
        return DrawingKind.TEXT
    if is_drawn or any(is_large(box) and not text.is_column(text.inside(box)) for box in marks):
        return DrawingKind.FIGURE
    if any(map(is_large, pictures)) and _is_scattered(words) and not text.is_column(inside):
        return DrawingKind.FIGURE
    # Tables that stand side by side share their lines, so few of those are inside each.
    level = [text.boxes[index] for index in lines_in(drawing.box, text.indexes, text.geometry)]
    is_table = not is_named and _rows_of_table(drawing, pictures, level) >= _MANY_ROWS
    if is_table:
        return DrawingKind.TABLE
    return DrawingKind.FIGURE if _is_line_art(drawing, marks, words) else DrawingKind.UNSURE


def _has_arrows(pictures: list[Box], words: list[Box]) -> bool:
    """Whether there are more curves and tips than the corners and ticks of a table explain."""
    is_busy = len(pictures) > _MARKS_A_LABEL * len(words)
    return len(pictures) > _CORNERS and (is_busy or _is_scattered(words))


def _is_line_art(drawing: Drawing, marks: list[Box], words: list[Box]) -> bool:
    """Whether a drawing has far more strokes than words need, and some are curved or slanted."""
    is_busy = len(drawing.shapes) > max(_SURELY_DRAWN, _STROKES_A_LABEL * len(words))
    return is_busy and len(marks) >= _FEWEST_ART_MARKS and is_large(drawing.box)


def _frames_a_drawing(drawing: Drawing, pictures: list[Box], words: list[Box]) -> bool:
    """Whether most of a supposed table is one row, with line art and scattered labels in it."""
    if len(pictures) < _FEWEST_MARKS or len(drawing.shapes) <= _SURELY_DRAWN:
        return False
    rules = _rules_across(drawing, pictures, unbroken=True)
    top, bottom = max(pairwise(rules), key=lambda row: row[1] - row[0], default=(0, 0))
    if bottom - top < drawing.box.height / 2:
        return False
    row = drawing.box._replace(top=top, bottom=bottom)
    shapes, marks, labels = (
        [b for b in own if holds(row, b)] for own in (drawing.shapes, pictures, words)
    )
    return _is_scattered(labels) and _is_line_art(Drawing(row, shapes), marks, labels)


def _are_labels(inside: list[int], text: PageLines) -> bool:
    """Whether these lines are small labels, among which a remark or two have most letters."""
    are_few = _LABELS_A_REMARK * len(text.prose.intersection(inside)) <= len(inside)
    return are_few and all(map(text.is_small, inside)) and not text.is_column(inside)


def _rows_despite_caption(box: Box, size: float) -> int:
    """How many rows make a table of a drawing that has a figure's caption."""
    if box.width < _WIDE_TABLE:  # A stack of boxes.
        return _MANY_ROWS
    # Two rows of a table are low, unlike a chart under its title, or two signals.
    return _SURE_ROWS if box.height > _TWO_ROWS * size else _FEWEST_ROWS


def _is_scale_of(drawing: Drawing, axis: Box, rows: int) -> bool:
    """Whether numbers stand beside a grid, and not in its cells as those of a table do."""
    if axis.right < drawing.box.left + THIN or drawing.box.right - THIN < axis.left:
        return True
    core = widened(axis, -1)
    if any(box.height < THIN and overlap(box, core) for box in drawing.shapes):
        return False
    return rows > _SURE_ROWS or _has_bars(drawing, axis)


def _has_bars(drawing: Drawing, axis: Box) -> bool:
    """Whether shapes of different heights, as bars and curves are, stand beside an axis."""
    beside = Box(axis.right, axis.top - THIN, drawing.box.right - THIN, axis.bottom + THIN)
    solid = (box for box in drawing.shapes if min(box.width, box.height) > THIN)
    return len({round(box.height) for box in solid if holds(beside, box)}) >= _FEWEST_MARKS


def _marks(pictures: list[Box], words: list[Box]) -> list[Box]:
    """The pictures that are no frame or corner around the text, and no shading of a word."""
    if len(pictures) > _SURELY_DRAWN:
        return pictures
    whole, rows = around(words), [widened(box, LEAST_ROW) for box in words]
    core, many = widened(whole, -THIN), len(pictures) > _CORNERS
    return [
        box
        for box in pictures
        if (many or is_large(box) or overlap(box, whole))
        and not holds(box, core)
        and not any(holds(row, box) for row in rows)
    ]


def _is_scattered(words: list[Box]) -> bool:
    """Whether lines stand here and there, and not under one another as those of a text do."""
    lefts = {box.left // THIN for box in words}
    middles = {(box.left + box.right) / 2 // THIN for box in words}
    return min(len(lefts), len(middles)) >= max(_FEWEST_SCATTERED, _SCATTERED_SHARE * len(words))


def _tables_in(
    drawing: Drawing, pictures: list[Box], inside: list[int], text: PageLines
) -> list[Box]:
    """The tables that a picture only touches, or whose box overlaps them."""
    if len(inside) < _SURE_ROWS:
        return []
    found: list[Box] = []
    for part in _ruled_parts(list(set(drawing.shapes).difference(pictures))):
        is_new = not any(overlap(part.box, table) for table in found)
        if is_new and len(part.shapes) < len(drawing.shapes) and _is_table(part, pictures, text):
            found.append(widened(part.box, THIN))
    return found


def _is_table(part: Drawing, pictures: list[Box], text: PageLines) -> bool:
    """Whether a part of a figure is a table. The narrower it is, the more rows it takes."""
    box = widened(part.box, THIN)
    own = [picture for picture in pictures if holds(box, picture)]
    rows = _rows_of_table(part, own, [text.boxes[index] for index in text.inside(box)])
    if rows < (_SURE_ROWS + bool(own) if part.box.width > _WIDE_TABLE else _MANY_ROWS):
        return False
    near = widened(part.box, _AXIS_REACH * text.geometry.size)
    level = (axis for axis in text.axes if box.top < (axis.top + axis.bottom) / 2 < box.bottom)
    return not any(overlap(near, axis) and _is_scale_of(part, axis, rows) for axis in level)


def _ruled_parts(shapes: list[Box]) -> Iterator[Drawing]:
    """The wide groups of rules and fills that touch each other, and then the grids in each."""
    for part in drawings_in(shapes, THIN):
        if part.box.width > _WIDE_TABLE:
            yield part
        if is_large(part.box) and _SURE_ROWS < len(part.shapes) <= _MOST_SHAPES:
            yield from _grids_in(part.shapes)


def _grids_in(shapes: list[Box]) -> Iterator[Drawing]:
    rules = [side for box in shapes for side in (box.sides() if box.area else [box])]
    for grid in grid_boxes(ruling_of(Drawings(tuple(rules)))):
        reach = widened(grid, THIN)
        if is_large(grid) and (own := [box for box in shapes if holds(reach, box)]):
            yield Drawing(around(own), own)


def _rows_of_table(
    drawing: Drawing, pictures: list[Box], words: list[Box], unbroken: bool = False
) -> int:
    """How many rows of text its rules part; 0 if it is no table, as when curves run over them.

    If the rules must be `unbroken`, the boxes of a diagram that stand in a row don't make one.
    """
    if len(words) < _FEWEST_ROWS:
        return 0
    rules = _rules_across(drawing, pictures, unbroken)
    rows = {place for place, (a, b) in enumerate(pairwise(rules), 1) if b - a > LEAST_ROW}
    spans = ((bisect(rules, b.top + THIN), bisect(rules, b.bottom - THIN)) for b in words)
    held = Counter(first for first, last in spans if first >= last and first in rows)
    if len(held) < _FILLED * len(rows) or held.total() < _FILLED * len(words):
        return 0
    if len(held) >= _MANY_ROWS:
        return len(held)
    crossing = sum(
        box.height > THIN and bisect(rules, box.top + 1) < bisect(rules, box.bottom - 1)
        for box in pictures
    )
    is_plain = len(held) > _SURE_ROWS or len(pictures) < _PICTURES_A_ROW * len(held)
    return len(held) if is_plain and crossing <= 1 else 0


def _rules_across(drawing: Drawing, pictures: list[Box], unbroken: bool) -> list[int]:
    """The heights at which rules, or the edges of fills, cross most of a drawing."""
    inked: defaultdict[int, int] = defaultdict(int)  # A bit for each point of the width.
    start, least = drawing.box.left, _ACROSS * drawing.box.width
    for box in set(drawing.shapes).difference(pictures):
        if 0 < (length := box.right - box.left) < _WIDEST_PAGE:
            offset = int(box.left - start)
            bits = ~(-2 << int(length)) << (offset if offset < _WIDEST_PAGE else _WIDEST_PAGE)
            inked[round(box.top)] |= bits
            if box.bottom - box.top > THIN:
                inked[round(box.bottom)] |= bits
    rules = sorted(at for at, bits in inked.items() if bits.bit_count() > least)
    if unbroken:
        filled = {at: f"{inked[at] | inked[at] << 1 | inked[at] << 2:b}" for at in rules}
        rules = [at for at in rules if "1" * int(least) in filled[at]]
    return rules
