"""The spaces inside a line of code, which PDFium guesses from the gaps between its letters.

It sees one between any two tokens of a listing whose letters are spread, and only one in the gap
before an aligned comment. In type of a fixed pitch the true number can be measured.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.model.block import CodeText
from okf_core.model.middle import median
from okf_core.model.table import Word

# Letters' widths.
_NO_SPACE = 0.38  # A narrower gap is none. A comment in a proportional font has wider ones.
_ONE_SPACE = 0.85  # PDFium sees none where all gaps are alike, as in "0 1 2 3".
_SEVERAL_SPACES = 1.7
_OTHER_PITCH = 0.25  # By which the letters of a word may differ from the line's.
_MOST_SPACES = 80


def measured_parts(text: CodeText, words: Sequence[Word]) -> Iterator[CodeText]:
    """A line of code in parts, cut wherever its text has the wrong number of spaces."""
    letter = median(map(_pitch, words)) if words else 0
    for before, word in pairwise(words if letter > 0 else ()):
        gap, typed = (word.left - before.right) / letter, word.piece.start - before.piece.end
        spaces = typed
        if gap > _SEVERAL_SPACES or (gap > _ONE_SPACE and not typed):
            spaces = max(min(round(gap), _MOST_SPACES), typed) if typed <= 1 else typed
        elif -_NO_SPACE < gap < _NO_SPACE and _may_touch(before, word, letter):
            spaces = 0
        if spaces != typed:
            yield text._replace(end=before.piece.end)
            text = CodeText(text.line, 0, word.piece.start, spaces=spaces)
    yield text


def _may_touch(before: Word, word: Word, letter: float) -> bool:
    """Two names or numbers never do, and nor do words in another font. "1.5" and "e" may."""
    ends_name = before.text[-1].isalnum() or before.text.endswith("()")
    is_one_number = before.text[-1].isdecimal() and word.text[0].isalpha()
    return (is_one_number or not (ends_name and word.text[0].isalnum())) and all(
        abs(_pitch(one) / letter - 1) < _OTHER_PITCH for one in (before, word)
    )


def _pitch(word: Word) -> float:
    return (word.right - word.left) / len(word.text)
