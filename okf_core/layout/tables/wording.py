"""What the text of a cell looks like: a figure, a list's marker, the middle of a sentence."""

import re

from okf_core.text.labels.markers import BULLETS, marker_of
from okf_core.text.sentences import ends_in_small_word

CURRENCIES = frozenset({"$", "£", "¥", "€", "US$", "₹"})
LEADER = re.compile(r"[.·…]{4,}|…{2,}")

_SIGNS = r"[-+−–—±~≈<>≤≥(\[$£¥€₹ ]*"
_FIGURE = re.compile(
    rf"{_SIGNS}[.,]?\d[-−–\d.,:/±+×()\[\] %‰$€*†‡]*(?:[a-zA-Zµμ°Ω]{{1,3}}\)?)?"
    r"|[$£¥€ ]*[-−–—†‡#*]+ ?%?|0x[\dA-Fa-f]+|(?i:n/?a|n\.a\.)"
)
_YEAR = re.compile(r"(?:19|20)\d\d(?:[-–/]\d{2,4})?\W*(?:\(?\w\))?")
_NUMBERING = re.compile(
    r"[A-Z]?\d{0,3}(?:\.\d{1,3})*[.:]?|[a-z]|\[.+\]|§+ ?[\w.]+|(?i:note|step) ?\d*[.:]?"
)
_CONTINUED = re.compile(
    r"(?i)\b(?:continue[ds]|cont(?:['’]?d|\.)|concluded|forts\w*|suite|continuación)(?!\w)|[续續]"
)
_LONGEST_MARKER = 16  # Characters.


def is_figure(text: str) -> bool:
    """Whether text is a number with its signs and unit, or what stands for a missing one."""
    return _FIGURE.fullmatch(text) is not None


def is_amount(text: str) -> bool:
    """Whether text is a figure that is unlikely to name a column, as a year does."""
    return is_figure(text) and not _YEAR.fullmatch(text)


def is_bullet(text: str) -> bool:
    return len(text) == 1 and text in BULLETS


def is_marker(text: str) -> bool:
    """Whether text could be the bullet or the number of an item, a note or a heading."""
    if len(text) > _LONGEST_MARKER:
        return False
    is_sign = len(text) == 1 and not text.isalnum()
    return is_sign or bool(
        _NUMBERING.fullmatch(text) or (" " not in text and marker_of(f"{text} x"))
    )


def says_continued(text: str) -> bool:
    return _CONTINUED.search(text) is not None


def dangles(text: str) -> bool:
    """Whether text can't be the end of a cell."""
    is_open = text.count("(") > text.count(")")
    return is_open or (len(text) > 1 and text[-1] in ",-/&=+") or ends_in_small_word(text)
