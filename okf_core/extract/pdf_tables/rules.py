"""The level and upright lines that are drawn on a page, each as a box with no thickness."""

import ctypes
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from pypdfium2 import PdfMatrix, raw

Box = tuple[float, float, float, float]
THIN = 3.0  # Points. What is filled and no thicker than this is a line.
LEAST_RULES = 3
_MOST_PATHS = 20_000  # More make a map or a chart, and so do more segments in one path.
_MOST_SEGMENTS = 4000
_MOST_SHADES = 1000
_DEEPEST_FORM = 8
_WHITE = (255, 255, 255)

Point = tuple[float, float]


def page_rules(page: Any) -> list[Box]:
    """In the PDF's own coordinates."""
    objects = (raw.FPDFPage_GetObject(page, i) for i in range(raw.FPDFPage_CountObjects(page)))
    paths = list(_paths(objects, PdfMatrix(), 0))
    if len(paths) > _MOST_PATHS:
        return []
    rules: list[Box] = []
    shades: list[tuple[Box, tuple[int, ...]]] = []
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    for path, outer in paths:
        raw.FPDFPath_GetDrawMode(path, filled, stroked)
        outlines = _outlines(path, _matrix(path).multiply(outer))
        if stroked.value:
            rules += (_around(side) for outline in outlines for side in pairwise(outline))
        elif filled.value:
            boxes = [_around(outline) for outline in outlines]
            rules += filter(_is_thin, boxes)
            color = _color(path)
            is_frame = len(boxes) == 2 and max(map(abs, map(float.__sub__, *boxes))) <= THIN
            if is_frame:
                rules += _sides(boxes[0])
            elif color != _WHITE:
                shades += ((box, color) for box in boxes if not _is_thin(box))
    if len(shades) <= _MOST_SHADES:
        rules += (side for box in _outermost(shades) for side in _sides(box))
    return [_flat(rule) for rule in rules if _is_thin(rule)]


def may_hold_table(rules: list[Box]) -> bool:
    """Whether three rules lie side by side, in either direction, as the page may be turned."""
    spans = Counter(
        (round(left), round(right), True) if top == bottom else (round(top), round(bottom), False)
        for left, top, right, bottom in set(rules)
        if max(right - left, bottom - top) > 2 * THIN
    )
    return len(spans) > 2 * LEAST_RULES or any(count >= LEAST_RULES for count in spans.values())


def _paths(objects: Iterator[Any], outer: PdfMatrix, depth: int) -> Iterator[tuple[Any, PdfMatrix]]:
    for item in objects:
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            yield item, outer
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            count = raw.FPDFFormObj_CountObjects(item)
            inner = (raw.FPDFFormObj_GetObject(item, place) for place in range(count))
            yield from _paths(inner, _matrix(item).multiply(outer), depth + 1)


def _matrix(item: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix)


def _color(path: Any) -> tuple[int, ...]:
    channels = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPageObj_GetFillColor(path, *channels)
    return tuple(channel.value for channel in channels[:3]) if channels[3].value else _WHITE


def _outlines(path: Any, matrix: PdfMatrix) -> list[list[Point]]:
    """The corners of each part of a path; nothing for one with curves, which is a drawing."""
    count = raw.FPDFPath_CountSegments(path)
    outlines: list[list[Point]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for place in range(count if count <= _MOST_SEGMENTS else 0):
        segment = raw.FPDFPath_GetPathSegment(path, place)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            return []
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if kind == raw.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([])
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return [outline for outline in outlines if len(outline) > 1]


def _around(points: list[Point] | tuple[Point, Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _is_thin(box: Box) -> bool:
    return min(box[2] - box[0], box[3] - box[1]) <= THIN


def _flat(box: Box) -> Box:
    left, top, right, bottom = box
    if right - left >= bottom - top:
        return left, (top + bottom) / 2, right, (top + bottom) / 2
    return (left + right) / 2, top, (left + right) / 2, bottom


def _sides(box: Box) -> list[Box]:
    x0, y0, x1, y1 = box
    return [(x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)]


def _outermost(shades: list[tuple[Box, tuple[int, ...]]]) -> list[Box]:
    """Word shades a cell, and then each line in it again."""
    kept: list[tuple[Box, tuple[int, ...]]] = []
    for box, color in sorted(shades, key=lambda shade: -area(shade[0])):
        if not any(color == other and _holds(outer, box) for outer, other in kept):
            kept.append((box, color))
    return [box for box, _ in kept]


def _holds(outer: Box, inner: Box) -> bool:
    return (
        max(outer[0] - inner[0], outer[1] - inner[1], inner[2] - outer[2], inner[3] - outer[3]) < 1
    )


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def bounds(boxes: Sequence[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
