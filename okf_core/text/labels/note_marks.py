"""The number, letter or sign that opens a note, and that calls it from the text."""

import re

from okf_core.model.block import Marker
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.vocabulary import NOTE_WORD

SIGNS = "*∗⋆⁎†‡¶☆★"
FIRST_LABELS = ("1", "a", "*")
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# "FN7." opens a note that stands among the paragraphs, and a raised "FN7" calls it.
SPELLED_NOTE = re.compile(r"(FN[1-9]\d{0,2})\.(?: +|$)")

_PLAIN_FORMS = str.maketrans(f"{RAISED_DIGITS}∗⋆⁎", "0123456789***")
_MOST_SKIPPED = 1  # Numbers between one note and the next.
_LABEL = lazy_pattern(rf"(?:\*|FN)?[1-9]\d{{0,2}}|[a-zA-Z]|[{SIGNS}§#‖]{{1,4}}")
_BETWEEN_LABELS = re.compile(r"[\s,;()\[\]]+")
_NAMED = re.compile(rf"{NOTE_WORD}\s*([1-9]\d?)\s*[:.：)]")  # It stays in the note's text.
_UNMISTAKABLE = re.compile(
    rf"\((\*\d?|\*+)\)\s*|(\*\d\b|[{RAISED_DIGITS}]{{1,3}}|(?!\* )[{SIGNS}]{{1,4}})\s*(?=[\w(“\"])"
)
# Not the number of "70th" or "1k".
_BARE = re.compile(
    r"([1-9]\d{0,2})(?: +(?=\S)|(?![a-z]{1,2}\b)(?=[^\W\d_]|[“\"(\[§]))|([a-z]) ?(?=[A-Z][a-z ])"
)
_LETTER = re.compile(r"[^\W\d_]")
_LIKE_ITEM = re.compile(r"\(?([1-9]\d?|[a-z])\)\s*|([1-9]\d{0,2})\.\s+|(\*) +")


def opening_mark(text: str) -> Marker | None:
    """The mark that a line opens with, if it opens like a note.

    It is `certain` if no other line would open so, and has `markdown` if a list's item might.
    """
    if named := _NAMED.match(text):
        return Marker(0, "", certain=True, label=named[1])
    for pattern in (_UNMISTAKABLE, _LIKE_ITEM, _BARE):
        if (found := pattern.match(text)) and _LETTER.search(text, found.end()):
            label = found[found.lastindex or 0].translate(_PLAIN_FORMS)
            like_item = found[0] if pattern is _LIKE_ITEM else ""
            return Marker(found.end(), like_item, pattern is _UNMISTAKABLE, label)
    return None


def labels_in(text: str) -> list[str]:
    """The notes that raised text such as "1, 2" or "(a)" names. Empty if it is anything else."""
    labels = [part for part in _BETWEEN_LABELS.split(text.translate(_PLAIN_FORMS)) if part]
    return labels if all(map(_LABEL.fullmatch, labels)) else []


def comes_next(before: str, label: str) -> bool:
    """Whether a note with this label may follow the note with the label `before`."""
    if before.isdecimal() and label.isdecimal():
        return 0 < int(label) - int(before) <= 1 + _MOST_SKIPPED
    if label.isalpha():
        return before.isalpha() and ord(label) - ord(before) == 1
    return label != before and not (label.isdecimal() and label != "1" and before.isalpha())
