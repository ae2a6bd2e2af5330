"""What a page draws besides its text: rules, fills and pictures."""

import ctypes
from itertools import pairwise, repeat, starmap
from struct import Struct
from typing import Any

from pypdfium2 import PdfMatrix, raw

from okf_core.extract.pdf.frame import Frame
from okf_core.extract.pdf.glyphs import direct
from okf_core.extract.pdf.objects import DrawnObjects, Handle
from okf_core.model.extraction import THIN, Box, Drawings, Fill, new_record

_PIXELS_OF_A_RULE = 16
_MOST_PATHS = 20_000  # More make a map or a chart, and so do more segments in one path.
_MOST_SEGMENTS = 4000
_RECTANGLE_SEGMENTS = 5
_TRIANGLE_CORNERS = 3
_LARGEST_ARROWHEAD = 20  # Points.
_WHITE = 0xFFFFFF
_PATH, _MOVE, _CURVE = raw.FPDF_PAGEOBJ_PATH, raw.FPDF_SEGMENT_MOVETO, raw.FPDF_SEGMENT_BEZIERTO

_bounds = direct(raw.FPDFPageObj_GetBounds, None)
_matrix = direct(raw.FPDFPageObj_GetMatrix)
_fill_color = direct(raw.FPDFPageObj_GetFillColor)
_draw_mode = direct(raw.FPDFPath_GetDrawMode)
_segment_count = direct(raw.FPDFPath_CountSegments)
_segment = direct(raw.FPDFPath_GetPathSegment, Handle)
_segment_type = direct(raw.FPDFPathSegment_GetType)
_segment_point = direct(raw.FPDFPathSegment_GetPoint, None)

_read_two, _read_four, _read_six = (Struct(f"{count}f").unpack_from for count in (2, 4, 6))
_read_integers = Struct("4I").unpack_from

# Where PDFium writes its answers.
_out = ctypes.create_string_buffer(24)
_first, _second, _third, _fourth = (ctypes.byref(_out, at) for at in (0, 4, 8, 12))

Point = tuple[float, float]
_Edges = tuple[float, float, float, float]  # Like a Box, which is slower to make and to unpack.


def read_drawings(objects: DrawnObjects, frame: Frame) -> Drawings:
    if not objects.handles:
        return Drawings()
    canvas = _Canvas(frame)
    canvas.add(objects, None)
    if canvas.paths > _MOST_PATHS:
        return Drawings(pictures=_boxes(canvas.pictures))
    return Drawings(_boxes(canvas.rules), tuple(canvas.fills), _boxes(canvas.pictures))


def _boxes(edges: list[_Edges]) -> tuple[Box, ...]:
    return tuple(map(new_record, repeat(Box), edges))


class _Canvas:
    """Collects the objects of a page, in its upright coordinates."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._left, self._top, self._is_turned = frame.left, frame.top, frame.turns != 0
        self.rules: list[_Edges] = []
        self.fills: list[Fill] = []
        self.pictures: list[_Edges] = []
        self.paths = 0
        self._last_box: _Edges = (0, 0, 0, 0)  # That of the last fill, even a white one.
        self._last_color = _WHITE

    def add(self, objects: DrawnObjects, outer: PdfMatrix | None) -> None:
        """Take the objects of the page, or those of a form that `outer` places on it."""
        forms = iter(objects.forms)
        for item, kind in zip(objects.handles, objects.kinds, strict=True):
            if kind == _PATH:
                self.paths += 1
                if self.paths <= _MOST_PATHS:
                    self._add_path(item, outer)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                self._add_image(item, outer)
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                self.add(next(forms), self._placing(item, outer))

    def _add_image(self, image: Any, outer: PdfMatrix | None) -> None:
        box = self._box(image, outer)
        if _is_thin(box) and _is_dot(image):
            self._add_rule(box)
        else:
            self.pictures.append(box)

    def _add_path(self, path: Any, outer: PdfMatrix | None) -> None:
        box, count = self._box(path, outer), _segment_count(path)
        left, top, right, bottom = box
        if count <= _RECTANGLE_SEGMENTS and (right - left <= THIN or bottom - top <= THIN):
            # As most paths are, so the first tests are written out.
            is_fill = top == self._last_box[1] and self._carries_on_fill(path, box)
            return None if is_fill else self._add_rule(box)
        _draw_mode(path, _first, _second)
        filled, stroked, _, _ = _read_integers(_out)
        if count <= _RECTANGLE_SEGMENTS and not stroked:
            if filled and count < _RECTANGLE_SEGMENTS and self._is_arrowhead(path, count, box):
                return self.pictures.append(box)
            return self._add_fills(path, [box]) if filled else None
        outlines = self._outlines(path, count, outer) if count <= _MOST_SEGMENTS else None
        if outlines is None:
            self.pictures.append(box)
        elif stroked:
            for outline in outlines:
                for side in map(_between, outline, outline[1:]):
                    self._add_rule(side) if _is_thin(side) else self.pictures.append(side)
        elif filled:
            self._add_fills(path, [box for outline in outlines for box in _filled_boxes(outline)])

    def _is_arrowhead(self, path: Any, count: int, box: _Edges) -> bool:
        """Whether a filled path is a small triangle, which tells a diagram from a table."""
        left, top, right, bottom = box
        if max(right - left, bottom - top) > _LARGEST_ARROWHEAD:
            return False
        outlines = self._outlines(path, count, None) or []
        return len({point for outline in outlines for point in outline}) == _TRIANGLE_CORNERS

    def _add_rule(self, box: _Edges) -> None:
        """Keep a thin box as a line with no thickness, unless it is only a dot."""
        left, top, right, bottom = box
        width, height = right - left, bottom - top
        if width >= height and width > 1:
            middle = top + height / 2
            self.rules.append((left, middle, right, middle))
        elif height > 1:
            middle = left + width / 2
            self.rules.append((middle, top, middle, bottom))

    def _add_fills(self, path: Any, boxes: list[_Edges]) -> None:
        """Take the parts of a filled path. Two that nearly coincide are a frame."""
        match boxes:
            case [outside, inside] if max(map(abs, map(float.__sub__, outside, inside))) <= THIN:
                self.rules += Box(*outside).sides()
                return
        color = self._color(path)
        for box in boxes:
            if _is_thin(box):
                self._add_rule(box)
                continue
            self._last_box, self._last_color = box, color
            if color != _WHITE:
                self.fills.append(new_record(Fill, (new_record(Box, box), color)))

    def _carries_on_fill(self, path: Any, box: _Edges) -> bool:
        """Whether a thin box only widens the last fill, as a narrow, empty cell does."""
        (left, top, _, bottom), (_, last_top, last_right, last_bottom) = box, self._last_box
        if top != last_top or bottom != last_bottom or abs(left - last_right) > 1:
            return False
        return self._color(path) == self._last_color

    def _color(self, path: Any) -> int:
        is_plain = _fill_color(path, _first, _second, _third, _fourth)
        red, green, blue, alpha = _read_integers(_out)
        return int(red << 16 | green << 8 | blue) if is_plain and alpha else _WHITE

    def _outlines(self, path: Any, count: int, outer: PdfMatrix | None) -> list[list[Point]] | None:
        """The corners of each part of a path; None for one with curves, which is a picture."""
        segments = []
        for segment in map(_segment, repeat(path), range(1, count)):
            if (kind := _segment_type(segment)) == _CURVE:
                return None
            segments.append((segment, kind))
        segments.insert(0, (_segment(path, 0), _MOVE))  # Only now, as most curves show at once.
        a, b, c, d, e, f = self._placing(path, outer).get() if outer else _own_matrix(path)
        left, top, is_turned = self._left, self._top, self._is_turned
        outline: list[Point] = []
        outlines = [outline]
        for segment, kind in segments:
            if kind == _MOVE and outline:
                outlines.append(outline := [])
            _segment_point(segment, _first, _second)
            x, y = _read_two(_out)
            x, y = a * x + c * y + e, b * x + d * y + f
            outline.append(self._frame.point(x, y) if is_turned else (x - left, top - y))
        return [own for own in outlines if len(own) > 1]

    def _box(self, item: Any, outer: PdfMatrix | None) -> _Edges:
        _bounds(item, _first, _second, _third, _fourth)
        left, bottom, right, top = outer.on_rect(*_read_four(_out)) if outer else _read_four(_out)
        if self._is_turned:
            return self._frame.box(left, bottom, right, top)
        x, y = self._left, self._top  # Written out, since every path asks.
        return left - x, y - top, right - x, y - bottom

    def _placing(self, item: Any, outer: PdfMatrix | None) -> PdfMatrix:
        """The matrix from an object's own coordinates to the page's."""
        own = PdfMatrix(*_own_matrix(item))
        return own.multiply(outer) if outer else own


def _own_matrix(item: Any) -> tuple[float, ...]:
    _matrix(item, _first)
    return _read_six(_out)


def _is_dot(image: Any) -> bool:
    """Whether an image has hardly more than one pixel. Old drivers stretch such to draw a rule."""
    width, height = ctypes.c_uint(), ctypes.c_uint()
    raw.FPDFImageObj_GetImagePixelSize(ctypes.cast(image, raw.FPDF_PAGEOBJECT), width, height)
    return width.value * height.value <= _PIXELS_OF_A_RULE


def _filled_boxes(outline: list[Point]) -> list[_Edges]:
    """The box around a filled shape, or its sides if it is a thin band that turns corners."""
    if len(outline) <= _RECTANGLE_SEGMENTS:
        return [_around(outline)]
    edges = list(pairwise([*outline, outline[0]]))
    twice_area = length = 0.0
    for (x, y), (other_x, other_y) in edges:
        across, down = abs(other_x - x), abs(other_y - y)
        if across > THIN and down > THIN:
            return [_around(outline)]
        twice_area += x * other_y - other_x * y
        length += across + down
    is_band = abs(twice_area) <= THIN * length
    return list(starmap(_between, edges)) if is_band else [_around(outline)]


def _around(points: list[Point]) -> _Edges:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _between(start: Point, end: Point) -> _Edges:
    """The box around two points, in a third of the time that `_around` takes."""
    (left, top), (right, bottom) = start, end
    if right < left:
        left, right = right, left
    if bottom < top:
        top, bottom = bottom, top
    return left, top, right, bottom


def _is_thin(box: _Edges) -> bool:
    left, top, right, bottom = box
    return right - left <= THIN or bottom - top <= THIN
