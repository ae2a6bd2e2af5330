"""Leave out what a form clips away, as when a chart was cut out of another page.

Such a form still holds that whole page, and PDFium reads all of it.
"""

import ctypes
from itertools import compress
from math import inf
from typing import Any

from pypdfium2 import PdfMatrix, raw

from okf_core.extract.pdf.glyphs import direct
from okf_core.extract.pdf.objects import DrawnObjects, Handle

_FORM = raw.FPDF_PAGEOBJ_FORM
_MOST_CORNERS = 16  # A clip with more is a shape, and no frame.

_clip = direct(raw.FPDFPageObj_GetClipPath, Handle)
_clip_count = direct(raw.FPDFClipPath_CountPaths)

_Rectangle = tuple[float, float, float, float]  # Left, bottom, right and top.
_EVERYWHERE = (-inf, -inf, inf, inf)


def hide_clipped(objects: DrawnObjects, window: _Rectangle = _EVERYWHERE) -> None:
    """Switch off the text and the drawings of each form that lie wholly outside what is shown.

    `window` is what is shown of the space that the objects stand in.
    """
    forms = compress(objects.handles, map(_FORM.__eq__, objects.kinds)) if objects.forms else ()
    for form, held in zip(forms, objects.forms, strict=True):
        if not (held.texts or held.forms):
            continue
        shown = _inside(form, _common(window, *_clips(form)))
        # PDFium drops an object's only clip, such as its form's box, if that hides none of it.
        cut = [text for text in held.texts if _clip_count(_clip(text)) == 1]
        is_cropped = bool(held.texts) and not _holds(shown, _inside(form, _bounds(form)))
        hidden = [text for text in (held.texts if is_cropped else cut) if _is_hidden(text, shown)]
        for text in hidden:
            raw.FPDFPageObj_SetIsActive(_as_object(text), False)
        for place, item in enumerate(held.handles if hidden else ()):
            if held.kinds[place] != _FORM and _is_hidden(item, shown):
                held.kinds[place] = raw.FPDF_PAGEOBJ_UNKNOWN  # Which is no drawing.
        hide_clipped(held, shown)


def _is_hidden(item: Any, window: _Rectangle) -> bool:
    left, bottom, right, top = _common(window, _bounds(item), *_clips(item))
    return left > right or bottom > top


def _clips(item: Any) -> list[_Rectangle]:
    """The box around each path that clips an object."""
    clip = raw.FPDFPageObj_GetClipPath(_as_object(item))
    x, y = ctypes.c_float(), ctypes.c_float()
    boxes = []
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        points = []
        count = raw.FPDFClipPath_CountPathSegments(clip, path)
        for place in range(count if count <= _MOST_CORNERS else 0):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, place), x, y)
            points.append((x.value, y.value))
        xs, ys = zip(*points, strict=True) if points else ((-inf, inf), (-inf, inf))
        boxes.append((min(xs), min(ys), max(xs), max(ys)))
    return boxes


def _inside(form: Any, box: _Rectangle) -> _Rectangle:
    """A box of the space around a form, in the space of what the form holds."""
    placing = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(_as_object(form), placing)
    a, b, c, d, e, f = PdfMatrix.from_raw(placing).get()
    if box == _EVERYWHERE or not (scale := a * d - b * c):
        return _EVERYWHERE
    back = PdfMatrix(*(value / scale for value in (d, -b, -c, a, c * f - d * e, b * e - a * f)))
    left, bottom, right, top = back.on_rect(*box)
    return left, bottom, right, top


def _bounds(item: Any) -> _Rectangle:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    raw.FPDFPageObj_GetBounds(_as_object(item), left, bottom, right, top)
    return left.value, bottom.value, right.value, top.value


def _common(*boxes: _Rectangle) -> _Rectangle:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return max(lefts), max(bottoms), min(rights), min(tops)


def _holds(outer: _Rectangle, inner: _Rectangle) -> bool:
    return _common(outer, inner) == inner


def _as_object(handle: Any) -> Any:
    return ctypes.cast(handle, raw.FPDF_PAGEOBJECT)
