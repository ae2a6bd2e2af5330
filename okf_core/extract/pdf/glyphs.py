"""Ask PDFium about single characters of a page, cheaply."""

import ctypes
from itertools import repeat
from math import hypot
from struct import Struct
from typing import Any, NamedTuple

from pypdfium2 import raw

from okf_core.extract.pdf.fonts import FIXED_PITCH, face
from okf_core.extract.pdf.frame import Frame
from okf_core.extract.pdf.probing import BitmapFont, has_fixed_pitch
from okf_core.model.extraction import Box, Style


def direct(function: Any, result: Any = ctypes.c_int) -> Any:
    """The same C function without argument conversion, which would cost more than the call."""
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)


# An address as an argument. A bare number would be cut short.
_pointer = ctypes.c_void_p.from_param
_text_object = direct(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_object_font = direct(raw.FPDFTextObj_GetFont, ctypes.c_void_p)
_render_mode = direct(raw.FPDFTextObj_GetTextRenderMode)
_content_id = direct(raw.FPDFPageObj_GetMarkedContentID)
_font_info = direct(raw.FPDFText_GetFontInfo, ctypes.c_ulong)
_font_weight = direct(raw.FPDFText_GetFontWeight)
_font_size = direct(raw.FPDFText_GetFontSize, ctypes.c_double)
_matrix = direct(raw.FPDFText_GetMatrix, None)
_fill_color = direct(raw.FPDFText_GetFillColor, None)
_origin = direct(raw.FPDFText_GetCharOrigin, None)
_char_box = direct(raw.FPDFText_GetCharBox, None)
_loose_box = direct(raw.FPDFText_GetLooseCharBox, None)
_is_generated = direct(raw.FPDFText_IsGenerated)
_is_unmapped = direct(raw.FPDFText_HasUnicodeMapError)
_text_index = direct(raw.FPDFText_GetTextIndexFromCharIndex)

_read_matrix = Struct("4f").unpack_from
_read_box = Struct("4d").unpack_from

# Where PDFium writes its answers. It serves one thread at a time, so all pages can share these.
_out = ctypes.create_string_buffer(32)
_first, _second, _third, _fourth = (ctypes.byref(_out, at) for at in (0, 8, 16, 24))
_doubles = memoryview(_out).cast("B").cast("d")
# A colour goes behind the four numbers of a matrix that matter, so that the two make one key.
_red, _green, _blue, _alpha = (ctypes.byref(_out, at) for at in (16, 20, 24, 28))
_read_matrix_and_color = Struct("4f3I").unpack_from


class KnownFonts(NamedTuple):
    """What was worked out for the fonts that are loaded."""

    styles: dict[object, Style]
    bitmaps: dict[int, BitmapFont]  # By their address.
    ordinary: set[int]  # The addresses of those that surely draw what they say.
    sound: set[int]  # Those whose pieces of text need no mending.
    slanted: set[int]  # Italic ones, which need it only where each letter is a piece.


_NO_STYLE = Style()
_UNSCALED = 1.0, 0.0, 0.0, 1.0  # A matrix.


class Glyphs:
    """The characters of one loaded text page, by PDFium's character index."""

    def __init__(self, document: Any, text_page: Any, frame: Frame, known: KnownFonts) -> None:
        """`known` is from pages whose fonts are still loaded. It adds to that."""
        self.document = document
        self.text_page = text_page
        self.frame = frame
        self.count: int = max(raw.FPDFText_CountChars(text_page), 0)
        self._page = ctypes.byref(text_page.contents)
        self._left, self._top, self._is_turned = frame.left, frame.top, frame.turns != 0
        self._styles, self._bitmaps = known.styles, known.bitmaps
        self._by_object: dict[int | None, Style] = {None: _NO_STYLE}

    def style(self, index: int) -> Style:
        page = self._page
        address = _text_object(page, index)
        style = self._by_object.get(address)
        if style is None:
            handle = _pointer(address)
            _matrix(page, index, _first)
            size = _font_size(page, index)
            is_unscaled = size == 1.0 and _read_matrix(_out) == _UNSCALED
            if is_unscaled and _is_generated(page, index):
                return _NO_STYLE  # A made-up space may name another's object, but has no size.
            _fill_color(page, index, _red, _green, _blue, _alpha)
            key = _object_font(handle), size, _out.raw, _render_mode(handle)
            style = self._styles.get(key)
            if style is None:
                style = self._styles[key] = self._new_style(index, *key[1:])
            self._by_object[address] = style
        return style

    def font(self, index: int) -> int | None:
        """Something that is equal for equal fonts, at a third of the cost of a style."""
        return _object_font(_pointer(_text_object(self._page, index)))  # type: ignore[no-any-return]

    def bitmap_font(self, address: int) -> BitmapFont:
        if address not in self._bitmaps:
            from okf_core.extract.pdf.tex_fonts.bitmaps import bitmap_font

            self._bitmaps[address] = bitmap_font(self.document, address)
        return self._bitmaps[address]

    def is_alike(self, first: int, second: int) -> bool:
        """Whether two characters have one font."""
        one, other = _text_object(self._page, first), _text_object(self._page, second)
        return bool(one == other or _object_font(_pointer(one)) == _object_font(_pointer(other)))

    def is_one_piece(self, first: int, second: int) -> bool:
        """Whether one command of the page writes both characters."""
        return bool(_text_object(self._page, first) == _text_object(self._page, second))

    def is_made_up(self, index: int) -> bool:
        """Whether PDFium has put in this space or line break, which the page doesn't write."""
        return bool(_is_generated(self._page, index))

    def _new_style(self, index: int, size: float, matrix_and_color: bytes, mode: int) -> Style:
        name, flags = ctypes.create_string_buffer(256), ctypes.c_int()
        _font_info(self._page, index, name, ctypes.c_ulong(256), ctypes.byref(flags))
        if flags.value & FIXED_PITCH and self._is_proportional(index):
            flags.value ^= FIXED_PITCH
        if not name.value and self._has_fixed_pitch(index):
            flags.value |= FIXED_PITCH
        font = face(name.value, flags.value, _font_weight(self._page, index))
        a, b, c, d, red, green, blue = _read_matrix_and_color(matrix_and_color)
        # The height square to the baseline, so that a slanted copy keeps its font's size.
        scale = abs(a * d - b * c) / (hypot(a, b) or 1)
        if not name.value and (address := self.font(index)):
            scale *= self.bitmap_font(address).scale
        return Style(
            font.font,
            round(abs(size) * scale, 1) or 1.0,
            font.bold or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
            font.italic,
            font.mono,
            red << 16 | green << 8 | blue,
        )

    def _has_fixed_pitch(self, index: int) -> bool:
        font = raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(self.text_page, index))
        return bool(font) and any(has_fixed_pitch(self.document, font, by) for by in (True, False))

    def _is_proportional(self, index: int) -> bool:
        """Some writers flag every font as having a fixed pitch."""
        font = raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(self.text_page, index))
        width = ctypes.c_float()
        widths = set()
        for letter in b"iet":
            raw.FPDFFont_GetGlyphWidth(font, letter, 1, width)
            widths.add(round(width.value, 2))
        return len(widths - {0}) == 3 or 0 < min(widths) < 0.4

    def origin(self, index: int) -> tuple[float, float]:
        """The start of the character's baseline."""
        _origin(self._page, index, _first, _second)
        x, y = _doubles[0], _doubles[1]
        return self.frame.point(x, y) if self._is_turned else (x - self._left, self._top - y)

    def box(self, index: int) -> Box:
        _char_box(self._page, index, _first, _second, _third, _fourth)
        left, right, bottom, top = _read_box(_out)
        return self.frame.box(left, bottom, right, top)

    def lower_right(self, index: int) -> tuple[float, float]:
        """That corner of the character's box, which every line asks for."""
        if self._is_turned:
            return self.box(index)[2:]
        _char_box(self._page, index, _first, _second, _third, _fourth)
        return _doubles[1] - self._left, self._top - _doubles[2]

    def advance(self, index: int) -> float:
        """Where the next character would start."""
        _loose_box(self._page, index, _first)
        left, top, right, bottom = _read_matrix(_out)
        if self._is_turned:
            return self.frame.box(left, bottom, right, top).right
        return right - self._left  # type: ignore[no-any-return]

    def turns(self, index: int) -> int:
        """The quarter turns clockwise that would set the character upright."""
        _matrix(self._page, index, _first)
        a, b, _, _ = _read_matrix(_out)
        if abs(a) >= abs(b):
            return 0 if a >= 0 else 2
        return 1 if b > 0 else 3

    def left_out(self) -> list[int]:
        """The characters that PDFium takes for control codes, and leaves out of the page's text."""
        places = map(_text_index, repeat(self._page), range(self.count))
        return [index for index, place in enumerate(places) if place < 0]

    def code(self, index: int) -> int:
        """The character's code point, or its code in the font if it is `unmapped`."""
        return int(raw.FPDFText_GetUnicode(self.text_page, index))

    def content_id(self, index: int) -> int:
        return int(_content_id(_pointer(_text_object(self._page, index))))

    def is_invisible(self, index: int) -> bool:
        handle = _pointer(_text_object(self._page, index))
        return bool(_render_mode(handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)

    def unmapped(self, index: int) -> bool:
        """Whether the font doesn't say which character this is."""
        return bool(_is_unmapped(self._page, index) == 1)
