"""The index at the back of a book. Its entries are lines, though leaders line up their pages."""

import re
from collections.abc import Collection

from okf_core.model.extraction import Line

_ENTRY = re.compile(r"\. ?\. ?\. ?\. ?\d{1,4}(?:[,–-] ?\d{1,4})*,?$")
_FEWEST_LETTERS = 2  # That head the entries of a page.
_ENTRY_SHARE = 0.6  # Of a page's lines.


def is_entry(text: str) -> bool:
    """Whether a line ends in leaders and the numbers of pages."""
    return ". ." in text and _ENTRY.search(text) is not None


def is_index_page(lines: Collection[Line]) -> bool:
    """Whether a page has entries under single letters, in the order of the alphabet."""
    letters = [line.text for line in lines if len(line.text) == 1 and line.text.isupper()]
    if len(letters) < _FEWEST_LETTERS or letters != sorted(set(letters)):
        return False
    return sum(is_entry(line.text) for line in lines) > _ENTRY_SHARE * len(lines)
