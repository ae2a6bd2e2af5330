"""How an element's text looks, from the page's own style sheets and a browser's defaults."""

import re
from functools import lru_cache

from turbohtml import Element

from okf_core.extract.fonts import is_fixed_width
from okf_core.extract.html import elements
from okf_core.extract.html.cascade import Declarations, own_declarations
from okf_core.model.extraction import Style

_MEDIUM = 12.0
_KEYWORDS = {
    "xx-small": 7.0, "x-small": 7.5, "small": 10.0, "medium": _MEDIUM,
    "large": 13.5, "x-large": 18.0, "xx-large": 24.0, "xxx-large": 36.0,
}  # fmt: skip
_FONT_SIZES = tuple(_KEYWORDS.values())  # By the number in `<font size>`.
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "rem": _MEDIUM, "in": 72, "cm": 28.35, "mm": 2.835}
_RELATIVE = {"em": 1, "%": 0.01, "ex": 0.5}
_SCALES = {"h1": 2, "h2": 1.5, "h3": 1.17, "h5": 0.83, "h6": 0.67, "big": 1.2, "small": 0.83}
_BOLD = frozenset(("b", "strong", "th", "h1", "h2", "h3", "h4", "h5", "h6"))
_ITALIC = frozenset(("i", "em", "cite", "var", "dfn"))
_MONO = frozenset(("pre", "code", "kbd", "samp", "tt"))
_LENGTH = re.compile(r"(\d{0,4}\.?\d{1,9})([a-z%]*)")
_COLOR = re.compile(r"#([0-9a-f]{6}|[0-9a-f]{3})\b|rgba?\((\d+)[, ]+(\d+)[, ]+(\d+)")

_LEAST_RISE = 0.19  # Of the type's size. Text is moved by less only to align it.
_ALIGNMENTS = {"super": "sup", "sub": "sub"}
# These raise or lower only what is smaller than the text around it.
_EDGES = {"top": "sup", "text-top": "sup", "bottom": "sub", "text-bottom": "sub"}

PAGE_STYLE = Style(size=_MEDIUM)


def declared_for(element: Element, from_sheets: Declarations) -> Declarations:
    return from_sheets + own_declarations(own) if (own := element.attr("style")) else from_sheets


def style_of(element: Element, tag: str, parent: Style, declared: Declarations) -> Style:
    if tag == "font":
        size, face = element.attr("size") or "", element.attr("face") or ""
        parent = _by_font_tag(parent, size.strip(), face)
    return _computed(parent, tag, declared)


@lru_cache(maxsize=4096)
def _computed(parent: Style, tag: str, declared: Declarations) -> Style:
    style = parent._replace(
        size=round(parent.size * _SCALES.get(tag, 1), 1),
        bold=parent.bold or tag in _BOLD,
        italic=parent.italic or tag in _ITALIC,
        mono=parent.mono or tag in _MONO,
    )
    for name, written in dict(declared).items():
        value = written.lower()
        if value.startswith(("inherit", "unset", "var(")):
            continue
        match name:
            case "font-family":
                style = _with_family(style, written)
            case "font-size":
                style = style._replace(size=round(_points(value, parent.size), 1))
            case "font-weight":
                style = style._replace(bold=value.startswith(("bold", "6", "7", "8", "9")))
            case "font-style":
                style = style._replace(italic=value.startswith(("italic", "oblique")))
            case "color":
                style = style._replace(color=_color(value))
    return style


@lru_cache(maxsize=4096)
def marks_of(tag: str, declared: Declarations, size: float, size_around: float) -> tuple[str, bool]:
    """The effect that an element gives its text, and whether it strikes it."""
    values = {name.removesuffix("-line"): value.lower() for name, value in declared}
    lines = values.get("text-decoration", "line-through" if tag in elements.STRUCK else "")
    effect = tag if tag in ("sup", "sub") else "overline" if "overline" in lines else ""
    # The alignment of a block, as of a cell, moves all its lines alike.
    if not effect and tag not in elements.BLOCKS:
        effect = _shift(values, size, is_smaller=size < size_around)
    return effect, "line-through" in lines


def _shift(values: dict[str, str], size: float, is_smaller: bool) -> str:
    alignment = values.get("font-variant-position") or values.get("vertical-align", "")
    if named := _ALIGNMENTS.get(alignment) or (is_smaller and _EDGES.get(alignment)):
        return named
    rise = _offset(alignment, size)
    if values.get("position") == "relative":
        rise += _offset(values.get("bottom", ""), size) - _offset(values.get("top", ""), size)
    if not is_smaller or abs(rise) < _LEAST_RISE * size:
        return ""
    return "sup" if rise > 0 else "sub"


def _offset(length: str, size: float) -> float:
    unsigned = length.lstrip("+-")
    points = _points(unsigned, size) if _LENGTH.fullmatch(unsigned) else 0
    return -points if length.startswith("-") else points


def _by_font_tag(style: Style, size: str, face: str) -> Style:
    if re.fullmatch(r"[-+]?[0-9]", size):
        number = int(size) + (3 if size[0] in "+-" else 0)
        style = style._replace(size=_FONT_SIZES[min(max(number, 1), 7)])
    return _with_family(style, face) if face else style


def _with_family(style: Style, families: str) -> Style:
    return style._replace(font=families.split(",")[0].strip("\"' "), mono=is_fixed_width(families))


def _points(size: str, inherited: float) -> float:
    if match := _LENGTH.fullmatch(size):
        number, unit = float(match[1]), match[2]
        if unit in _POINTS:
            return number * _POINTS[unit]
        return inherited * number * _RELATIVE[unit] if unit in _RELATIVE else inherited
    return _KEYWORDS.get(size) or inherited * {"larger": 1.2, "smaller": 0.83}.get(size, 1)


def _color(color: str) -> int:
    if not (match := _COLOR.match(color)):
        return 0
    if digits := match[1]:
        return int(digits if len(digits) == 6 else "".join(2 * digit for digit in digits), 16)
    return int.from_bytes(min(int(part), 255) for part in match.groups()[1:])
