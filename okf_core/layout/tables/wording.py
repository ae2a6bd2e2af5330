"""What the text of a cell looks like: a figure, a list's marker, the middle of a sentence."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from okf_core.text import sentences
from okf_core.text.labels.markers import BULLETS, marker_of

CURRENCIES = frozenset({"$", "£", "¥", "€", "US$", "₹"})
LEADER_DOTS = ".·…"
LEADER = re.compile(rf"[{LEADER_DOTS}]{{4,}}|…{{2,}}")

_SIGNS = r"[-+−–—±~≈<>≤≥(\[$£¥€₹ ]*"
_FIGURE = re.compile(
    rf"{_SIGNS}[.,]?\d[-−–\d.,:/±+×()\[\] %‰$€*†‡↑↓]*(?:[a-zA-Zµμ°Ω]{{1,3}}\)?)?"
    r"|[$£¥€ ]*[-−–—†‡#*]+ ?%?|0x[\dA-Fa-f]+|[-−]?[\d.]+[eE][-−+]\d+|(?i:n/?a|n\.a\.)|None|Nil|N/?M"
)
_OPENING_DIGIT = re.compile(rf"{_SIGNS}\d")
_MEASURED = re.compile(r"[-+−±]\d|\d+\.\d+ ?[^\W\d]{1,3} ")  # As a range of values opens.
_YEAR = re.compile(r"(?:19|20)\d\d(?:[-–/]\d{2,4})?\W*(?:\(?\w\))?")
_NUMBERING = re.compile(
    r"[A-Z]?\d{0,3}(?:\.\d{1,3})*[.:]?|[a-z]|\[.+\]|§+ ?[\w.]+|(?i:note|step) ?\d*[.:]?"
)
_CONTINUED = re.compile(
    r"(?i)\b(?:continue[ds]|cont(?:['’]?d|\.)|concluded|forts\w*|suite|continuación)(?!\w)|[续續]"
)
_COMMENTS = ("# ", "//", "/*", "/∗")
_OPERATORS = frozenset("=+×∗⋅∑∫√")
_LONGEST_MARKER = 16  # Characters.
_WORDS_OF_A_SENTENCE = 7


@lru_cache(maxsize=4096)  # Each step of reading a table asks again.
def is_figure(text: str) -> bool:
    """Whether text is a number with its signs and unit, or what stands for a missing one."""
    return _FIGURE.fullmatch(text) is not None


def is_year(text: str) -> bool:
    return _YEAR.fullmatch(text) is not None


@lru_cache(maxsize=4096)
def is_amount(text: str) -> bool:
    """Whether text is a figure that is unlikely to name a column, as a year does."""
    if is_figure(text):
        return not is_year(text)
    return _MEASURED.match(text) is not None and not is_sentence_long(text)


def has_currency(text: str) -> bool:
    """Whether text is a sum of money, which names no column."""
    return text[0] in CURRENCIES and is_figure(text) and not text.endswith("000")


def is_quantity(text: str) -> bool:
    """Whether text is a figure, or a few words that open with one, such as "-40 °C to 85 °C"."""
    return is_figure(text) or (bool(_OPENING_DIGIT.match(text)) and not is_sentence_long(text))


def may_have_leader(text: str) -> bool:
    has_dots = ".." in text or ". . " in text or "…" in text or "··" in text
    return has_dots and LEADER.search(text.replace(" ", "")) is not None


def is_part_of_formula(text: str) -> bool:
    """Whether text has an operator at one end, or a letter of the mathematical alphabets."""
    words = text.split()
    is_signed = not _OPERATORS.isdisjoint((words[0], words[-1]))
    return is_signed or any("\U0001d400" <= letter <= "\U0001d7ff" for letter in text)


def is_ellipsis(text: str) -> bool:
    return not text.strip(f"{LEADER_DOTS} ")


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


def are_symbols(texts: Sequence[str]) -> bool:
    """Whether single letters among these are names, such as x and n, and count no list."""
    letters = [ord(text) for text in texts if len(text) == 1 and text.isalpha()]
    is_counting = any(second == first + 1 for first, second in pairwise(letters))
    is_same = len(letters) > 1 == len(set(letters))  # As a bullet in a font of signs may be read.
    return bool(letters) and not is_counting and not is_same


def is_sentence_long(text: str) -> bool:
    """Whether a line has more words than a name or a value usually does."""
    return text.count(" ") >= _WORDS_OF_A_SENTENCE - 1


def is_code_and_meaning(code: str, meaning: str) -> bool:
    """Whether a number without a stop and a few words after it may be a row, and no list's item."""
    return code.isalnum() and not code.isalpha() and not is_sentence_long(meaning)


def is_assigned_or_called(text: str) -> bool:
    """Whether text is the rest of a line of code, such as "= 4," or "open(path);"."""
    return text.startswith("= ") or text.endswith(");")


def is_statement_or_comment(text: str) -> bool:
    """Whether text ends a line of code: it is a comment, a call or a declared type."""
    is_statement = text.endswith(");") or (text[0] == ":" and text[-1] == ";")
    return text.startswith(_COMMENTS) or (is_statement and not is_sentence_long(text))


def says_continued(text: str) -> bool:
    return _CONTINUED.search(text) is not None


def dangles(text: str) -> bool:
    """Whether text can't be the end of a cell."""
    is_open = text.count("(") > text.count(")")
    is_open = is_open or (len(text) > 1 and text[-1] in ",-/&=+") or text.endswith(" or")
    return is_open or sentences.dangles(text)
