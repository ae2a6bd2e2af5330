"""Cues for how far a look stands out from the body text."""

import re

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.titles.title import Look
from okf_core.model.extraction import Style
from okf_core.segment.weights import Cues

_FAMILY = re.compile(r"[A-Za-z]{2,5}")

# Sizes, as ratios to the body's.
_LARGER, _FULLY_LARGER, _SMALL_RUN_IN = 1.03, 1.23, 0.93
_TENTH = 0.1


def contrast(look: Look, body: Style, geometry: Geometry) -> Cues:
    style = look.style
    cues: Cues = {"any title": 1, "capitals": look.caps}
    if geometry.plain:
        return cues | {"outdented": look.indent < geometry.metrics.indent}
    ratio = style.size / body.size if style.size and body.size else 1
    if style in geometry.text_styles:
        return cues | {"body type": 1, "type of the notes": ratio < sizes.SMALL}
    if ratio > _LARGER:
        cues["larger"] = min((ratio - 1) / (_FULLY_LARGER - 1), 1)
        cues["much larger"] = min(max(ratio - _FULLY_LARGER, 0), 1)
    elif ratio < sizes.SMALLER:
        cues["smaller"] = (sizes.SMALLER - ratio) / _TENTH
    cues["bold"], cues["italic"] = style.bold and not body.bold, style.italic and not style.bold
    cues["coloured"] = style.color != body.color
    if style.mono and not body.mono:
        cues["code"] = ratio < sizes.DISPLAY
        cues["bold code"] = style.bold and sizes.SMALLER < ratio < sizes.DISPLAY
    elif _family(style) != _family(body):
        cues["other family"] = 1
    elif not (style.bold or style.italic):  # A font's name may not say that it is heavier.
        cues["other font"] = style.font != body.font
    if look.run_in:
        cues["run in"], cues["run in, smaller"] = 1, ratio < _SMALL_RUN_IN
    return cues


def _family(style: Style) -> str:
    """The start of a font's name. TeX's names, such as CMBX12, have only two letters in common."""
    match = _FAMILY.search(style.font)
    return "" if not match else match[0][:2] if style.font.isupper() else match[0]
