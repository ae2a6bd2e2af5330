"""Put back the spaces that PDFium misses between words that are set tightly."""

import re
from dataclasses import replace
from itertools import pairwise

from okf_core.extract.pdf.rows import PageText, PrintedLine

_TITLE_SIZE = 13  # Points. Smaller type is not set so tightly.
_LONG_WORD = re.compile(r"[A-Z]{14,}|[A-Za-z]?[a-z]{10,}")
_WORD = re.compile(r"[^\W\d_]{4,}")
_BETWEEN_WORDS = re.compile(r"(?<=[a-z]) (?=[a-z])")
_SAMPLES = 5
# Type sizes.
_TIGHT = -0.02  # Between two letters, where the whole line is drawn together.
_NARROW_SPACE = 0.21
_SPACE = 0.11  # By which a gap between words is wider than those between their letters.


def with_lost_spaces(page: PageText, rows: list[PrintedLine]) -> list[PrintedLine]:
    """The rows. Measuring is slow, so only a title with a long word is looked at."""
    return [
        _spaced(page, row) if row.style.size > _TITLE_SIZE or row.text.isupper() else row
        for row in rows
    ]


def is_set_tightly(page: PageText) -> bool:
    """Whether a page's spaces are so narrow that PDFium may have missed some, by a few of them."""
    text, glyphs, widths = page.text, page.glyphs, []
    for part in range(1, _SAMPLES + 1):
        if space := _BETWEEN_WORDS.search(text, len(text) * part // (_SAMPLES + 1)):
            before, after = page.char_index(space.start() - 1), page.char_index(space.end())
            gap = glyphs.origin(after)[0] - glyphs.advance(before)
            widths.append(0 < gap < _NARROW_SPACE * glyphs.style(before).size)
    return sum(widths) > 1


def _spaced(page: PageText, row: PrintedLine) -> PrintedLine:
    if not (long := _LONG_WORD.search(row.text)):
        return row
    start, end = row.spans[0]
    if page.text[start:end] != row.text or row.bottom - row.top > 2 * row.style.size:
        return row

    def gap(at: int) -> float:
        left = page.edges(page.char_index(start + at))[0]
        return (left - page.glyphs.advance(page.char_index(start + at - 1))) / row.style.size

    # Capitals lose a space to kerning, as before an "A", and small letters only in a tight line.
    if not long[0].isupper() and max(gap(long.start() + 1), gap(long.start() + 2)) > _TIGHT:
        return row
    cuts: list[int] = []
    for word in _WORD.finditer(row.text):
        gaps = {at: gap(at) for at in range(word.start() + 1, word.end())}
        usual = sorted(gaps.values())[len(gaps) // 2]
        cuts += (at for at, own in gaps.items() if own > max(usual + _SPACE, _SPACE / 2))
    parts = list(pairwise([0, *cuts, len(row.text)]))
    return replace(
        row,
        text=" ".join(row.text[first:past] for first, past in parts),
        spans=tuple((start + first, start + past) for first, past in parts),
        lead=row.lead + sum(at < row.lead for at in cuts),
        tab=row.tab + sum(at < row.tab for at in cuts),
    )
