"""Code whose letters are spread to keep columns, as TeX's `listings` sets it in any font.

A word of n letters has a box n columns wide, with equal white around each of its letters. PDFium
takes that white for spaces, as in "c l a s s", but the middle of a word tells its columns:

    | c l a s s |   |Port|   | { |
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from okf_core.extract.pdf.rows import PageText, PrintedLine
from okf_core.model.middle import median

# Measuring is slow, so a page and then a row must show a space where none is usual.
_HINTS = (" ;", " ,", " )", ": :", " t ", " l ")
_ODD_SPACE = re.compile(r" (?:[;,)\]]|: :|[a-z] [a-z] )")
_TWO_LETTERS = re.compile(r"[a-z] ?[a-z]")
_AS_TYPED = str.maketrans("∗−”", '*-"')  # TeX takes these from its fonts for formulas and prose.

# Type sizes.
_NARROWEST_COLUMN, _WIDEST_COLUMN = 0.48, 0.68
_LEAST_SPREAD = 0.025  # More than kerning.
_MOST_SPREAD = 0.3  # Between the narrowest letters of one word.
_WIDEST_GAP = 3.2  # From one row to the next, past two blank ones.

_OFF_COLUMN = 0.2  # Columns by which a word may miss its place. Slanted ink blurs its edges.
_MISFIT_SHARE = 0.15  # Of a row's words.
_LONG_WORD = 3  # Letters. It takes so many to show how wide a column is.
_FEWEST_WORDS = 5  # In a listing. Fewer may fit by chance.


class _Word(NamedTuple):
    """Letters, or signs, that have one box."""

    text: str
    indexes: list[int]
    left: float
    right: float
    spread: float  # The white between its letters.

    @property
    def column_width(self) -> float:
        return (self.right - self.left + 2 * self.spread) / len(self.text)

    def start(self, width: float) -> float:
        """Where its box starts, in columns of this width from the page's edge."""
        return (self.left + self.right) / 2 / width - len(self.text) / 2


def spread_rows(page: PageText, rows: list[PrintedLine]) -> dict[int, PrintedLine]:
    """The rows of such listings by their places, with the spaces that were typed."""
    found: dict[int, PrintedLine] = {}
    if not any(hint in page.text for hint in _HINTS):
        return found
    for place, row in enumerate(rows):
        if place not in found and _ODD_SPACE.search(row.text) and _may_be_spread(page, row):
            found |= _listing(page, rows, place)
    return found


def _may_be_spread(page: PageText, row: PrintedLine) -> bool:
    if not (pair := _TWO_LETTERS.search(row.text)):
        return False
    indexes = page.char_indexes(row)
    gap = page.edges(indexes[pair.end() - 1])[0] - page.edges(indexes[pair.start()])[1]
    return _LEAST_SPREAD < gap / row.style.size < _MOST_SPREAD


def _listing(page: PageText, rows: list[PrintedLine], seed: int) -> dict[int, PrintedLine]:
    """The rows around one that keep its columns; none if it has no columns."""
    model = rows[seed]
    number, words = _words(page, model, model.style.size)
    width = _column_width(words, model.style.size)
    if not (width and _fits(words, width, origin := words[0].start(width))):
        return {}
    listed = {seed: (number, words)}
    for step in (-1, 1):
        for place in _neighbours(rows, seed, step):
            number, words = _words(page, rows[place], model.style.size)
            if not (_fits(words, width, origin) if words else listed[seed][0]):
                break
            listed[place] = number, words
    if sum(len(words) for _, words in listed.values()) < _FEWEST_WORDS:
        return {}
    return {at: _retyped(page, rows[at], model, *own, width) for at, own in listed.items()}


def _neighbours(rows: list[PrintedLine], start: int, step: int) -> Iterator[int]:
    size = rows[start].style.size
    for place in range(start + step, len(rows) if step > 0 else -1, step):
        if not -size < step * (rows[place].top - rows[place - step].top) < (1 + _WIDEST_GAP) * size:
            return
        yield place


def _words(page: PageText, row: PrintedLine, size: float) -> tuple[_Word | None, list[_Word]]:
    """The number that opens a row, which may stand in the margin, and its other words."""
    runs: list[list[tuple[str, int, float, float]]] = []
    was_letter, end, widest = False, 0.0, _MOST_SPREAD * size
    for char, index in zip(row.text, page.char_indexes(row), strict=False):
        if char != " ":
            left, right = page.edges(index)
            is_near = left - end <= widest
            is_in_name = is_near and was_letter and char.isdecimal()
            is_letter = char.isalpha() or char == "_" or is_in_name
            if not (runs and is_near and is_letter == was_letter):
                runs.append([])
            runs[-1].append((char, index, left, right))
            was_letter, end = is_letter, right
    words = [
        _Word(
            "".join(char[0] for char in run),
            [char[1] for char in run],
            run[0][2],
            run[-1][3],
            median([after[2] - before[3] for before, after in pairwise(run)] or [0.0]),
        )
        for run in runs
    ]
    is_numbered = words[0].text.isdecimal() and row.text.split()[0] == words[0].text
    return (words[0], words[1:]) if is_numbered else (None, words)


def _column_width(words: list[_Word], size: float) -> float | None:
    """The width that a row's long words show, made exact by the distance between its ends."""
    long = [word for word in words if _is_long(word)]
    if not any(word.spread > _LEAST_SPREAD * size for word in long):
        return None
    width = median(word.column_width for word in long)
    if not _NARROWEST_COLUMN < width / size < _WIDEST_COLUMN:
        return None
    first, last = words[0], words[-1]
    columns = sum(round(b.start(width) - a.start(width)) for a, b in pairwise(words))
    between = columns + (len(last.text) - len(first.text)) / 2
    reach = (last.left + last.right - first.left - first.right) / 2
    return reach / between if between > 0 and reach > 0 else width


def _is_long(word: _Word) -> bool:
    return len(word.text) >= _LONG_WORD and word.text.isalpha()


def _fits(words: list[_Word], width: float, origin: float) -> bool:
    """Whether words start in the columns, and fill them."""
    misfits = 0
    for word in words:
        start = word.start(width) - origin
        slack = (word.column_width / width - 1) * len(word.text) / 2 if _is_long(word) else 0
        misfits += abs(start - round(start)) > _OFF_COLUMN or abs(slack) > _OFF_COLUMN
        origin += (start - round(start)) * (abs(start - round(start)) <= _OFF_COLUMN) / 2
    return misfits <= _MISFIT_SHARE * len(words)


def _retyped(
    page: PageText,
    row: PrintedLine,
    model: PrintedLine,
    number: _Word | None,
    words: list[_Word],
    width: float,
) -> PrintedLine:
    """A row as if its font had a fixed pitch."""
    if number:  # It is flush right, so its last digit is given a column.
        words = [number._replace(left=number.right - len(number.text) * width), *words]
    text, indexes = words[0].text, list(words[0].indexes)
    for before, word in pairwise(words):
        spaces = round(word.start(width) - before.start(width)) - len(before.text)
        spaces = max(spaces, 1 if number and before is words[0] else 0)
        text += " " * spaces + word.text
        indexes += [indexes[-1]] * spaces + word.indexes
    left = words[0].start(width) * width
    style = model.style._replace(bold=False, italic=False, mono=True, color=0)
    new = replace(
        page.restyled(row, style),
        text=text.translate(_AS_TYPED),
        left=left,
        right=left + len(text) * width,
    )
    page.filled[new] = indexes
    return new
