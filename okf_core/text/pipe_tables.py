"""How much of a Markdown table is its header."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise

NAMES_AND_RULE = 2  # Lines.
_DEEPEST_HEADER = 8  # Lines. More bold rows than this are a table that is set in bold.
BAR = re.compile(r"(?<!\\)\|")


def header_length(lines: Iterable[str]) -> int:
    """The number of lines in the header of the table that these lines start, the rule included.

    Markdown has one header row, so further ones stand in bold right under the rule. Such a row
    divides the row above it, which therefore has a name twice side by side, or an empty cell.
    """
    rows = [_cells(line) for line in islice(lines, _DEEPEST_HEADER + 1)]
    length = NAMES_AND_RULE
    for above, row in pairwise([*rows[:1], *rows[NAMES_AND_RULE:-1]]):
        is_bold = all(cell.startswith("**") and cell.endswith("**") for cell in row if cell)
        is_divided = not all(above) or any(left == right for left, right in pairwise(above))
        # A bold cell in the first column alone names the rows below it, and not the columns.
        if not (is_bold and is_divided and any(row[1:])):
            break
        length += 1
    return length


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in BAR.split(line.strip().removeprefix("|").removesuffix("|"))]
