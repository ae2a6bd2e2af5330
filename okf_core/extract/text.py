"""Plain text, line for line. It declares no headings; the witnesses look for them."""

import re
from itertools import groupby

from okf_core.extract.encoding import split_lines
from okf_core.model.extraction import Extraction, Flow, Kind, Line, Origin

_BORDER = re.compile(r"\s*(?:\+[-=:][-=:+ ]*\+\s*|[┌├└╞╔╠╚┏┣┗].*)")
_RULER = re.compile(r"[\s|]*+:?--++:?(?:\s*+[|+]\s*+:?--++:?)++[\s|]*+")
_BARS = "|│║┃"


def read_text(text: str) -> Extraction:
    rows = split_lines(text)
    tabular = _table_rows(rows)
    page = 1 if "\f" in text.strip() else None
    started = False  # A form feed before any text ends no page.
    lines = []
    for index, row in enumerate(rows):
        content = row.strip()
        plain, later = None, 0
        if "\f" in row:
            plain = row.replace("\f", "")
            if page:
                later = row.lstrip().count("\f")
                page += row.count("\f") - later if started else 0
        started = started or bool(content)
        kind = Kind.TABLE if index in tabular else Kind.TEXT if content else Kind.BLANK
        origin = Origin(index + 1, 1, index + 1, len(row) or 1, page)
        lines.append(Line(row, origin, kind, plain=plain))
        if page:
            page += later
    return Extraction("text", Flow.PLAIN, tuple(lines))


def _table_rows(rows: list[str]) -> set[int]:
    """Runs of lines with bars that hold a border or ruler, or are all framed by bars."""
    found: set[int] = set()
    for barred, group in groupby(range(len(rows)), lambda index: _is_barred(rows[index])):
        if not barred:
            continue
        run = list(group)
        texts = [rows[index].strip() for index in run]
        ruled = any(_BORDER.fullmatch(text) or _RULER.fullmatch(text) for text in texts)
        framed = all(text[0] in _BARS and text[-1] in _BARS for text in texts)
        if len(run) > 1 and (ruled or framed):
            found.update(run)
    return found


def _is_barred(row: str) -> bool:
    if "|" in row:
        return True
    if row.isascii() and "+" not in row:
        return False
    return any(bar in row for bar in _BARS) or bool(_BORDER.fullmatch(row) or _RULER.fullmatch(row))
