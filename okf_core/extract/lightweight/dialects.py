"""MDX and Quarto: Markdown, once the lines that CommonMark would misread are hidden from it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from okf_core.extract.encoding import split_lines
from okf_core.extract.front_matter import front_matter
from okf_core.extract.lightweight.inline_marks import typed_marks
from okf_core.extract.markdown import read_rows
from okf_core.model.extraction import Aside, Extraction, Kind, Line

_FENCE = re.compile(r" *(?:(`{3,})[^`]*|(~{3,}).*)")
_MODULE_CODE = re.compile(r"(?:import|export)[ {*]")
_TAG_OR_EXPRESSION = re.compile(r" *(?:</?(?:[A-Za-z][\w.:-]*(?:[\s/>]|$)|>)|\{)")
_JSX_SIGN = re.compile(r"""`(?:\\.|[^`\\])*`|"[^"\n]*"|/\*.*?\*/|[{}<>]""", re.DOTALL)
_LONGEST_JSX = 300  # Lines. What is still open by then is a mistake, and hides nothing.
_DIVISION = re.compile(r" *:{3,}(.*)")
_ATTRIBUTES = re.compile(r"(?<=\s)\{(?:[-#.][^{}]*|[\w-]+=[^{}]*)\}(?=[\s#]*$)")


def read_mdx(text: str) -> Extraction:
    """Read MDX as Markdown.

    MDX has no indented code and no HTML blocks, so Markdown goes on inside its tags.
    """
    rows = split_lines(text)
    seen, asides = list(rows), []
    hidden_until, depth = front_matter(rows).end, 0
    for index, in_code in _outside_and_inside_code(rows):
        row = rows[index]
        if index >= hidden_until and not in_code:
            if _MODULE_CODE.match(row) and not (index and seen[index - 1].strip()):
                hidden_until = _end_of_module_code(rows, index)
                asides.append(Aside(index, hidden_until, "import or export"))
            elif _TAG_OR_EXPRESSION.match(row):
                hidden_until = _end_of_jsx(rows, index)
                jsx = "\n".join(rows[index:hidden_until]).strip()
                depth = max(depth + _elements_opened(jsx), 0)
                if re.fullmatch(r"\{\s*/\*(?:(?!\*/).)*\*/\s*\}", jsx, re.DOTALL):
                    asides.append(Aside(index, hidden_until, "comment"))
        if index < hidden_until:
            seen[index] = ""
        elif depth:
            seen[index] = row.lstrip()
    return read_rows(rows, seen, asides)


def read_quarto(text: str) -> Extraction:
    """Read Quarto as Markdown.

    A heading's attributes are no part of its title, and a callout's title opens no section.
    """
    rows = split_lines(text)
    seen = list(rows)
    opens_callout = False
    for index, in_code in _outside_and_inside_code(rows):
        row = rows[index]
        division = None if in_code else _DIVISION.fullmatch(row)
        if division or (opens_callout and not in_code and row.startswith("#")):
            seen[index] = ""
        elif not in_code:
            seen[index] = _ATTRIBUTES.sub("", _with_tags(row) if row.startswith("#") else row)
        if row.strip():
            opens_callout = division is not None and "callout" in division[1]
    extraction = read_rows(rows, seen, [])
    return replace(extraction, lines=tuple(map(_as_commonmark, extraction.lines)))


def _as_commonmark(line: Line) -> Line:
    if line.kind in (Kind.CODE, Kind.FORMULA) or (text := _with_tags(line.text)) == line.text:
        return line
    return line._replace(text=text, plain=line.bare)


def _with_tags(row: str) -> str:
    """Write `H~2~O` and `10^6^` with tags. To other readers of Markdown, that "2" is struck."""
    for mark in reversed(list(typed_marks(row, "quarto"))):
        (start, end), tag = mark.span, mark.kind
        row = f"{row[:start]}<{tag}>{row[slice(*mark.inner)]}</{tag}>{row[end:]}"
    return row


def _outside_and_inside_code(rows: list[str]) -> Iterator[tuple[int, bool]]:
    """Each line's index, and whether it belongs to a fenced block."""
    fence = ""
    for index, row in enumerate(rows):
        if fence:
            if row.strip().startswith(fence) and not row.strip().strip(fence[0]):
                fence = ""
            yield index, True
        else:
            opening = _FENCE.fullmatch(row)
            fence = opening[1] or opening[2] if opening else ""
            yield index, bool(fence)


def _end_of_module_code(rows: list[str], start: int) -> int:
    """It ends at the first blank line outside of all brackets and template strings."""
    unclosed = backticks = 0
    for index in range(start, min(start + _LONGEST_JSX, len(rows))):
        row = rows[index]
        if not row.strip() and unclosed <= 0 and backticks % 2 == 0:
            return index
        unclosed += sum(map(row.count, "([{")) - sum(map(row.count, ")]}"))
        backticks += row.count("`")
    return len(rows) if len(rows) <= start + _LONGEST_JSX and unclosed <= 0 else start + 1


def _end_of_jsx(rows: list[str], start: int) -> int:
    """Past the line on which the tags and expressions that open a line are closed."""
    text = "\n".join(rows[start : start + _LONGEST_JSX])
    braces, in_tag = 0, False
    for sign in _JSX_SIGN.finditer(text):
        braces += (sign[0] == "{") - (sign[0] == "}")
        if not braces and sign[0] in "<>":
            in_tag = sign[0] == "<"
        goes_on = text[sign.end() : sign.end() + 1] in ("<", "{")
        if braces <= 0 and not in_tag and not goes_on:
            return start + 1 + text.count("\n", 0, sign.end())
    return start + 1


def _elements_opened(jsx: str) -> int:
    return len(re.findall(r"<[A-Za-z>]", jsx)) - jsx.count("/>") - jsx.count("</")
