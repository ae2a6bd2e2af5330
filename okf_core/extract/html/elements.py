"""What an element is, by its name and attributes."""

import re

from turbohtml import Element

from okf_core.extract.compose.components import Run, picture
from okf_core.extract.compose.tables import LONGEST_CELL
from okf_core.text.titles import PERMALINK_SIGNS

DROPPED = frozenset(("script", "style"))
PREFORMATTED = frozenset(("pre", "listing", "xmp", "plaintext"))
CODE = frozenset(("code", "kbd", "samp", "tt"))
STRUCK = frozenset(("del", "s", "strike"))
# Boxes that stand in a line, apart from their neighbours.
SPACED = frozenset(("button", "label", "option", "select", "textarea", "svg", "text", "rt"))
BLOCKS = PREFORMATTED | frozenset((
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details",
    "dialog", "dir", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1",
    "h2", "h3", "h4", "h5", "h6", "head", "header", "hgroup", "hr", "html", "legend", "li", "main",
    "menu", "nav", "noframes", "ol", "p", "search", "section", "summary", "table", "tbody", "td",
    "template", "tfoot", "th", "thead", "tr", "ul",
))  # fmt: skip
HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]"

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_ORNAMENT_CLASS = re.compile(r"editsection|headerlink|permalink|sr-only|visually-?hidden")
_ICON_CLASS = re.compile(
    r"(?<![\w-])(?:fa|bi|icon|glyphicon|octicon|mdi)-(?!solid|regular|fw)([\w-]+)"
)
_SPACER = re.compile(r"(?i)spacer|blank|pixel|transparent|clear\.gif")
_THIN = 2  # Pixels. A picture no wider or higher than this is a line or a gap.
_LANGUAGE_CLASS = re.compile(r"\b(?:language|lang|highlight)-([\w+#-]+)")


def number(element: Element, name: str, default: int) -> int:
    value = (element.attr(name) or "").strip()
    return int(value) if value.isdecimal() and len(value) < 9 else default


def heading_level(element: Element, tag: str) -> int:
    """0 for an element that is no heading."""
    if element.attr("role") == "heading":
        return max(1, number(element, "aria-level", _LEVELS.get(tag, 2)))
    return _LEVELS.get(tag, 0)


def is_ornament(element: Element, heading: Element) -> bool:
    """Whether an element in a heading is no part of the title."""
    text = element.text.strip()
    if element.tag == "a" and text in PERMALINK_SIGNS:
        return True
    unread = (
        element.tag in ("button", "svg", "rt", "rp")
        or element.attr("aria-hidden") == "true"
        or _ORNAMENT_CLASS.search(element.attr("class") or "")
    )
    return bool(unread) and text != heading.text.strip()


def code_language(pre: Element) -> str:
    for element in (pre, pre.select_one("code"), pre.closest("[class*=highlight-]")):
        if element and (match := _LANGUAGE_CLASS.search(element.attr("class") or "")):
            return "" if match[1] in ("default", "none") else match[1]
    return ""


def is_alone_in_row(cell: Element) -> bool:
    return not any(isinstance(n, Element) for n in (*cell.previous_siblings, *cell.next_siblings))


def box_sign(field: Element) -> str:
    """What a check box or a radio button shows; nothing for another field."""
    signs = {"checkbox": "☐☒", "radio": "○◉"}.get((field.attr("type") or "").lower())
    return signs[field.attr("checked") is not None] if signs else ""


def pictures_in(cell: Element) -> list[Run]:
    """What stands for the pictures and icons of a cell that has no text."""
    runs = []
    for element in cell.select("img, svg, [role=img], i[class], span[class]"):
        name = (element.attr("src") or element.attr("data-file") or "").partition("?")[0]
        name = "" if name.startswith("data:") else name.rpartition("/")[2]
        icon = _ICON_CLASS.search(element.attr("class") or "")
        described = element.attr("alt") or element.attr("aria-label") or element.attr("title")
        is_thin = min(number(element, side, _THIN + 1) for side in ("width", "height")) <= _THIN
        is_picture = icon or described or element.tag in ("img", "svg")
        if is_picture and not (is_thin or _SPACER.search(name)):
            runs.append(picture(described or name or (icon[1] if icon else "")))
    return runs


def is_layout(table: Element) -> bool:
    """Whether a table only arranges blocks, which would be lost in the cells of a Markdown one."""
    if table.attr("role") in ("presentation", "none") or table.select_one(
        f"table, nav, {HEADINGS}"
    ):
        return True
    rows, cells = table.select("tr"), table.select("td, th")
    if table.select_one("th") and len(rows) > 1 and len(cells) > len(rows):
        return False
    if len(cells) <= len(rows) or (len(rows) == 1 and table.select_one("pre, ul, ol")):
        return True
    return any(len(cell.text) > LONGEST_CELL for cell in cells)
