"""Read TeX's fonts of bitmaps, which have no name and don't say what their glyphs are.

One code is "!" in its text, "ω" in its mathematics and "→" among its symbols. Which of these a font
is shows in the sizes of its glyphs, which `scripts/write_tex_metrics.py` has listed.
"""

import ctypes
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pypdfium2 import raw

from okf_core.extract.pdf.probing import BitmapFont, GlyphSize, glyph_size
from okf_core.extract.pdf.tex_fonts.codes import LARGE_SIGNS, MATH, SYMBOLS, TEXT
from okf_core.extract.symbol_fonts import UNKNOWN_SIGN

_CODES = 128
_FITTING_SHARE = 0.8  # Of a font's glyphs.
_WIDER, _TALLER = 14, 8  # Hundredths of the type size by which a glyph may differ from its model.
_NARROWEST, _WIDEST = 0.85, 1.45  # A font against its model. Small and bold type are wider.
_CLEARLY_NEARER = 1.5  # Times by which a font must be nearer to one model than to the next.
_USUAL_REACH = 0.7  # Type sizes, of a font's tallest glyph.
_LEAST_PIXELS = 8  # To a type size. A font with so many units to it counts in pixels.

# Some writers name a glyph by two letters for its code. PDFium takes "AE", "BS" and "CR" for names.
_MISNAMED = {0xC6: 0x0E, 0x08: 0x40, 0x0D: 0x63}
_LARGE = dict.fromkeys(range(_CODES), UNKNOWN_SIGN) | LARGE_SIGNS
# Where TeX's later text fonts have the quotation marks, dashes and ligatures of its first.
_MOVED = {0x10: 0x5C, 0x11: 0x22, 0x15: 0x7B, 0x16: 0x7C} | {0x1B + n: 0x0B + n for n in range(5)}


class _Model(NamedTuple):
    """One of TeX's fonts."""

    sizes: dict[int, GlyphSize]
    signs: dict[int, str]  # Where they differ from ASCII.


class _Fit(NamedTuple):
    error: float
    scale: float  # The font's units to one type size.
    signs: dict[int, str]


def bitmap_font(document: Any, address: int) -> BitmapFont:
    """What the sizes of its glyphs tell of a font. No sign that a model about as near disputes."""
    font = ctypes.cast(address, raw.FPDF_FONT)
    measured = ((code, glyph_size(document, font, code)) for code in range(_CODES))
    sizes = {code: size for code, size in measured if size and size.advance > 0}
    if not sizes:
        return BitmapFont()
    # Some writers draw the glyphs upside down, and then turn the text over.
    turned = {code: GlyphSize(one.advance, -one.top, -one.bottom) for code, one in sizes.items()}
    fits = [fit for model in _models() for own in (sizes, turned) if (fit := _fit(own, model))]
    best = min(fits, key=lambda fit: fit.error, default=None)
    scale = best.scale if best else max(size.reach for size in sizes.values()) / _USUAL_REACH
    scale = scale if scale > _LEAST_PIXELS else 1.0
    if not best:
        return BitmapFont(scale)
    rivals = [fit.signs for fit in fits if fit.error < _CLEARLY_NEARER * best.error]
    sure = {
        code: sign
        for code, sign in best.signs.items()
        if all(rival.get(code, sign) == sign for rival in rivals)
    }
    signs = {(code, True): sign for code, sign in sure.items() if sign != chr(code)}
    if scale > 1:
        signs |= {(claim, False): sure[code] for claim, code in _MISNAMED.items() if code in sure}
    return BitmapFont(scale, True, signs)


def _fit(sizes: dict[int, GlyphSize], model: _Model) -> _Fit | None:
    """How near a font is to a model at any scale, and the signs of its glyphs that fit."""
    pairs = {code: (own, model.sizes[code]) for code, own in sizes.items() if code in model.sizes}
    if len(pairs) < _FITTING_SHARE * len(sizes):
        return None
    across = _middle(one.advance / own.advance for own, one in pairs.values())
    up = _middle(one.reach / own.reach for own, one in pairs.values())
    if not _NARROWEST < up / across < _WIDEST:
        return None
    errors = dict.fromkeys(sizes, 1.0)
    for code, (own, one) in pairs.items():
        errors[code] = min(
            _error(GlyphSize(own.advance * across, own.bottom * up, own.top * up), one), 1
        )
    fitting = [code for code, error in errors.items() if error < 1]
    if len(fitting) < _FITTING_SHARE * len(sizes):
        return None
    signs = {code: model.signs.get(code, chr(code)) for code in fitting}
    return _Fit(sum(errors.values()) + abs(up / across - 1), 100 / up, signs)


def _error(own: GlyphSize, model: GlyphSize) -> float:
    """How much a glyph differs from its model. From 1 on, it is another.

    Some writers let the box of a dash or an accent reach nearly down to the baseline.
    """
    lower = 0 if _TALLER < own.bottom < model.bottom else abs(own.bottom - model.bottom)
    taller = max(abs(own.top - model.top), lower)
    return max(abs(own.advance - model.advance) / _WIDER, taller / _TALLER)


def _middle(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[len(ordered) // 2]


@cache
def model_sizes() -> dict[str, dict[int, GlyphSize]]:
    """The glyphs of each of TeX's fonts by their codes, in hundredths of the type size."""
    listed = json.loads(Path(__file__).with_name("metrics.json").read_bytes())
    return {
        name: {code: GlyphSize(*size) for code, size in enumerate(own) if size[0]}
        for name, own in listed.items()
    }


@cache
def _models() -> list[_Model]:
    sizes = model_sizes()
    texts = [_Model(sizes[name], TEXT) for name in ("cmr", "cmti")]
    signs = {"cmmi": MATH, "cmsy": SYMBOLS, "cmex": _LARGE}
    return [*texts, *map(_later, texts), *(_Model(sizes[name], signs[name]) for name in signs)]


def _later(model: _Model) -> _Model:
    """A text font as TeX's later ones have it: ASCII where that is, and the rest moved."""
    same = {code: size for code, size in model.sizes.items() if code not in model.signs}
    moved = {code: model.sizes[old] for code, old in _MOVED.items()}
    return _Model(same | moved, {code: model.signs[old] for code, old in _MOVED.items()})
