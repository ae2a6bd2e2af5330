"""The notes that stand right under a table."""

import re

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Marker
from okf_core.text.labels.note_marks import FIRST_LABELS, comes_next, opening_mark
from okf_core.text.vocabulary import TABLE_REMARK

REASON = "it is marked like a note, and stands under a table"
LONGEST_REMARK = 3  # Lines of a paragraph that belongs to a table, such as its source.

# Anywhere else these open an item, a comment or a unit.
_RARE_SIGN = re.compile(r"([+#]{1,2}|[%^§]) (?=[A-Z][a-z])")
_LINES_OF_AN_ITEM = 8
_WIDEST_GAP = 2.5  # Body sizes of white above a note.


class TableNotes:
    """Follows the lines after a table, for as long as they may be its notes."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        self._label = ""  # Of the last note.
        self._is_announced = False  # By a line such as "Notes:".

    def is_remark(self, index: int) -> bool:
        """Whether a line opens like "Source:" or "Notes", which more notes may follow."""
        line = self._geometry.lines[index]
        is_small = line.style.size <= sizes.SMALLER * self._geometry.size
        found = TABLE_REMARK.match(line.text) is not None or (is_small and line.text[-1] == ":")
        self._is_announced |= found
        return found

    def opening(self, index: int) -> Marker | None:
        """The mark with which a line opens the next note."""
        geometry, line = self._geometry, self._geometry.lines[index]
        if line.style.size > geometry.size:
            return None
        is_small = line.style.size <= sizes.SMALLER * geometry.size
        if (is_small or self._label) and (sign := _RARE_SIGN.match(line.text)):
            self._label = sign[1]
            return Marker(sign.end(), "", certain=True, label=sign[1])
        if not (mark := opening_mark(line.text)):
            return None
        if line.style.bold and not line.lead and not mark.length:
            return None  # A heading such as "Note 2: Acquisitions".
        if not mark.certain:
            is_expected = is_small or self._is_announced or self._is_lone_star(index)
            if not is_expected or (line.style.bold and not line.lead):
                return None
            if self._label and not comes_next(self._label, mark.label):
                return None
            is_near = geometry.space[index] < _WIDEST_GAP
            if not (self._label or is_near or mark.label in FIRST_LABELS):
                return None
        self._label = mark.label
        return mark._replace(markdown="")

    def _is_lone_star(self, index: int) -> bool:
        """Whether a line opens with a star that no line after it repeats, as a list's would."""
        first, *later = self._geometry.lines[index : index + _LINES_OF_AN_ITEM]
        return first.text[0] == "*" and not any(line.text.startswith("* ") for line in later)
