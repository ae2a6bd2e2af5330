"""reStructuredText: its section titles, code, tables and comments.

docutils can't serve here: it gives no exact lines, and drops the directives that Sphinx adds.
"""

import re
import unicodedata

from okf_core.extract.lightweight.inline_marks import without_marks
from okf_core.extract.lightweight.typed import COMMENT, MARKUP, Typed, indent_of
from okf_core.model.extraction import Extraction, Kind

MATH_DIRECTIVE = re.compile(r"^ *\.\. +math ?::")
NOTE_OPENING = re.compile(r" *\.\. +\[(\d+|#[\w.-]*|\*)\](?: +|$)")
TABLE_BORDER = re.compile(r"=+(?: +=+)+")

_OPTION = re.compile(r" +:[\w-]+:(?: |$)")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*")
_SURE_ADORNMENT = 4  # Signs. One this long may be shorter than its title.
_NO_TITLE = re.compile(r"(?:[-+*•|]|\.\.|>>>)(?: |$)|:[^:`]+:(?: |$)")
_CODE_DIRECTIVE = re.compile(
    r"\.\. +(?:code|code-block|sourcecode|doctest|test(?:code|output|setup|cleanup)|ipython"
    r"|parsed-literal|productionlist|raw|graphviz) ?::(.*)"
)
_LABEL = re.compile(r"\.\. +_[^:]+:")
_COMMENT = re.compile(r"\.\.(?:$| +(?![_\[|]|[\w:.+-]+ ?::))")
_BULLET = re.compile(r" *(?:[-+*•]|\(?[\w#]{1,3}[.)]) +")
_INLINE = re.compile(
    r"``(?P<code>.+?)``|(?::[\w:.+-]+:)?`[~!]?(?P<role>[^`<]+?)(?: *<[^<>`]*>)?`_{0,2}"
    r"|(?<![\w*])\*{1,2}(?P<stressed>[^\s*][^*]*)\*{1,2}(?![\w*])|\\ ?(?P<escaped>\S?)"
)


def read_rst(text: str) -> Extraction:
    typed = Typed(text)
    levels: dict[tuple[str, bool], int] = {}  # Each adornment takes the next when it first appears.
    index, opens_block = 0, True
    while index < len(typed.rows):
        end = _block(typed, index, levels) if typed.rows[index] and opens_block else None
        end = end or _literal_block(typed, index)
        is_dedent = indent_of(typed.row(index + 1)) < indent_of(typed.rows[index])
        opens_block = bool(end) or is_dedent or typed.rows[index].lstrip()[:3] in ("", ".. ")
        index = end or index + 1
    return typed.extraction("rst")


def _block(typed: Typed, index: int, levels: dict[tuple[str, bool], int]) -> int | None:
    """Note the title, code, table or comment that starts at a line, and say where it ends."""
    row, margin = typed.rows[index].lstrip(), indent_of(typed.rows[index])
    if not margin and (end := _title(typed, index, levels)):
        return end
    if NOTE_OPENING.match(row):
        typed.mark(index, _end_of_inset(typed, index + 1, margin), Kind.NOTE)
        return None  # It may hold code.
    if math := MATH_DIRECTIVE.match(row):
        end = _end_of_inset(typed, index + 1, margin)
        typed.mark(index, end, Kind.FORMULA)
        for at in range(index, min(end, _end_of_paragraph(typed, index))):
            if _OPTION.match(typed.rows[at]) or (at == index and math.end() == len(row)):
                typed.set_aside(at, at + 1, MARKUP)
    elif directive := _CODE_DIRECTIVE.fullmatch(row):
        end = _end_of_inset(typed, index + 1, margin)
        if " " not in directive[1].strip():  # Only a language is named.
            typed.set_aside(index, index + 1, MARKUP)
        typed.mark(index + 1, end, Kind.CODE)
    elif _LABEL.fullmatch(row) and indent_of(typed.row(index + 1)) <= margin:
        typed.set_aside(index, end := index + 1, MARKUP)
    elif _COMMENT.match(row):
        is_empty = row == ".." and not typed.row(index + 1)
        end = index + 1 if is_empty else _end_of_inset(typed, index + 1, margin)
        typed.set_aside(index, end, COMMENT)
    elif row.startswith(">>> "):
        typed.mark(index, end := _end_of_paragraph(typed, index), Kind.CODE)
    elif TABLE_BORDER.fullmatch(row) and (end := end_of_table(typed.rows, index)):
        typed.mark(index, end, Kind.TABLE)
    else:
        return None
    return end


def _title(typed: Typed, index: int, levels: dict[tuple[str, bool], int]) -> int | None:
    is_overlined = bool(_ADORNMENT.fullmatch(typed.rows[index]))
    worded = index + is_overlined
    title, under = typed.row(worded).strip(), typed.row(worded + 1)
    if not title or not _ADORNMENT.fullmatch(under) or _ADORNMENT.fullmatch(title):
        return None
    if under[0] != typed.rows[index][0] if is_overlined else _NO_TITLE.match(title):
        return None
    width = sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in title)
    if len(under) < min(width, _SURE_ADORNMENT):
        return None
    level = levels.setdefault((under[0], is_overlined), len(levels) + 1)
    words = _INLINE.sub(lambda mark: mark[mark.lastgroup or 0], without_marks(title, "rst"))
    typed.add_heading(index, worded + 2, worded, words, level)
    return worded + 2


def _literal_block(typed: Typed, index: int) -> int | None:
    """Note the code that a paragraph which ends in `::` introduces, and say where it ends."""
    row = typed.rows[index]
    if not row.endswith("::") or row.lstrip().startswith(".. ") or typed.row(index + 1):
        return None
    margin = bullet.end() if (bullet := _BULLET.match(row)) else indent_of(row)
    end = _end_of_inset(typed, index + 1, margin)
    first = typed.row(index + 2)
    if end == index + 1 and indent_of(first) == margin and _ADORNMENT.match(first.lstrip()):
        quoted = typed.rows[index + 2 : _end_of_paragraph(typed, index + 2)]
        if len(quoted) > 1 and len({line.lstrip()[0] for line in quoted}) == 1:
            end = index + 2 + len(quoted)  # Not set in, but each line opens with one sign.
    typed.mark(index + 1, end, Kind.CODE)
    return end


def _end_of_inset(typed: Typed, start: int, margin: int) -> int:
    """Past the last of the lines from `start` on that are set in beyond a margin."""
    end = start
    for index in range(start, len(typed.rows)):
        if row := typed.rows[index]:
            if indent_of(row) <= margin:
                break
            end = index + 1
    return end


def _end_of_paragraph(typed: Typed, index: int) -> int:
    while typed.row(index):
        index += 1
    return index


def end_of_table(rows: list[str], start: int) -> int | None:
    """A simple table ends at its third border, or at a second that no row follows."""
    border, seen = rows[start], 0
    for index in range(start + 1, len(rows)):
        if rows[index] == border:
            seen += 1
            if seen == 2 or not any(rows[index + 1 : index + 2]):
                return index + 1
        elif TABLE_BORDER.fullmatch(rows[index].lstrip()):
            break
    return None
