"""Points for how far a look stands out from the body text."""

import re

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.titles.title import Look
from okf_core.model.extraction import Style

_FAMILY = re.compile(r"[A-Za-z]{2,5}")

_PRIOR = -2.7  # Most titles are no headings.
_BODY_TYPE = -0.1
_CAPITALS, _OUTDENTED = 1.3, 1.6
_BOLD, _ITALIC, _COLOURED, _OTHER_FAMILY = 2.1, 0.85, 0.7, 0.8
_CODE = -2.5
_RUN_IN = -1.2  # And as many again in smaller type.

# Sizes, as ratios to the body's.
_LARGER, _SMALL_RUN_IN = 1.03, 0.93
_POINTS_FOR_SIZE, _MOST_FOR_SIZE = 14, 3.2  # The first would be for twice the body's size.


def contrast(look: Look, body: Style, geometry: Geometry) -> float:
    style = look.style
    points = _PRIOR + _CAPITALS * look.caps
    if geometry.plain:
        return points + _OUTDENTED * (look.indent < geometry.metrics.indent)
    if style in geometry.text_styles:
        return points + _BODY_TYPE
    ratio = style.size / body.size if style.size and body.size else 1
    if ratio > _LARGER:
        points += min((ratio - 1) * _POINTS_FOR_SIZE, _MOST_FOR_SIZE)
    else:
        points += min((ratio - sizes.SMALLER) * _POINTS_FOR_SIZE, 0)
    points += _BOLD * (style.bold and not body.bold) + _ITALIC * (style.italic and not style.bold)
    points += _COLOURED * (style.color != body.color)
    if style.mono and not body.mono:
        points += _CODE * (ratio < sizes.DISPLAY)
    elif _family(style) != _family(body):
        points += _OTHER_FAMILY
    return points + _RUN_IN * look.run_in * (1 + (ratio < _SMALL_RUN_IN))


def _family(style: Style) -> str:
    """The start of a font's name. TeX's names, such as CMBX12, have only two letters in common."""
    match = _FAMILY.search(style.font)
    return "" if not match else match[0][:2] if style.font.isupper() else match[0]
