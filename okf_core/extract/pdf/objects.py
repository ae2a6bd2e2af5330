"""The objects of a page, listed once: its pieces of text by their font, and all the rest."""

import ctypes
from collections.abc import Iterable
from itertools import compress, repeat, starmap
from operator import eq, not_
from typing import Any, NamedTuple

from pypdfium2 import raw

from okf_core.extract.pdf.glyphs import direct

_DEEPEST_FORM = 64  # PDFium itself reads none that is deeper.


class Handle(ctypes.c_void_p):
    """A pointer that ctypes hands on as it is, and doesn't turn into a number."""


_page_object = direct(raw.FPDFPage_GetObject, Handle)
_form_object = direct(raw.FPDFFormObj_GetObject, Handle)
_form_size = direct(raw.FPDFFormObj_CountObjects)
_object_type = direct(raw.FPDFPageObj_GetType)
_object_font = direct(raw.FPDFTextObj_GetFont, ctypes.c_void_p)


class DrawnObjects(NamedTuple):
    """The objects of a page or a form that are no text, in drawing order."""

    handles: list[Handle]
    kinds: list[int]
    forms: list["DrawnObjects"]  # What each of those that are forms holds.
    texts: list[Handle]  # In a form, its pieces of text.


class PageObjects:
    def __init__(self, page: Any) -> None:
        self._handles: list[Handle] = []
        self._fonts: list[int | None] = []
        self.has_image = False
        self._count: int = raw.FPDFPage_CountObjects(page)
        places = zip(repeat(ctypes.byref(page.contents)), range(self._count))
        self.drawn = self._list(starmap(_page_object, places))
        self.fonts: set[int] = set(filter(None, set(self._fonts)))  # The address of each.

    def __len__(self) -> int:
        """With those inside forms."""
        return len(self._handles)

    @property
    def ends_with_drawing(self) -> bool:
        """Whether the page's last object is an image or a form, which may hide all others."""
        count, kinds = self._count, self.drawn.kinds
        return bool(kinds) and not self._fonts[count - 1] and kinds[-1] != raw.FPDF_PAGEOBJ_PATH

    def texts_in(self, font: int) -> Iterable[Handle]:
        return compress(self._handles, map(eq, self._fonts, repeat(font)))

    def _list(self, objects: Iterable[Handle], depth: int = 0) -> DrawnObjects:
        handles = list(objects)
        # `zip` uses one tuple for the arguments of all calls, where `map` would make one for each.
        fonts = list(starmap(_object_font, zip(handles)))  # noqa: RUF058
        self._handles += handles
        self._fonts += fonts
        drawn = list(compress(handles, map(not_, fonts)))
        kinds = list(map(_object_type, drawn))
        self.has_image |= raw.FPDF_PAGEOBJ_IMAGE in kinds
        forms = []
        for form in compress(drawn, map(raw.FPDF_PAGEOBJ_FORM.__eq__, kinds)):
            size = _form_size(form) if depth < _DEEPEST_FORM else 0
            forms.append(self._list(map(_form_object, repeat(form), range(size)), depth + 1))
        return DrawnObjects(drawn, kinds, forms, list(compress(handles, fonts)) if depth else [])
