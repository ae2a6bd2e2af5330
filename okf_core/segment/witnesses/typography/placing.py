"""Points for whether a title stands like a heading: apart from the text above, and over its own."""

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART, BESIDE, TOP
from okf_core.layout.titles.placement import is_far_inset, letter_room
from okf_core.layout.titles.run_in import is_closed
from okf_core.layout.titles.title import Title

# Without pages, only blank lines show anything.
_BLANK_ABOVE, _NO_BLANK_ABOVE = 0.6, -2
_BLANK_BELOW, _NO_BLANK_BELOW = 0.4, -0.5
_MORE_BLANKS_ABOVE = 0.3

# What is above it.
_TOP_OF_COLUMN, _WIDE_SPACE, _SOME_SPACE, _NO_SPACE = 0.4, 0.9, 0.3, -1.2
_MORE_SPACE_ABOVE, _VISIBLY_MORE = 0.4, 0.1  # The second is in body sizes.
_IN_SENTENCE, _IN_SENTENCE_OF_PAGE_BEFORE = -2.5, -1

# Its own row.
_IN_A_ROW = -3.5
_INSET, _INSET_IF_NUMBERED = -1.5, -0.5
_CELLS, _CELLS_IF_LARGE = -4.5, -1.5
_SPREAD_LETTERS, _SPREAD_CAPITALS = 0.7, 0.85  # Type sizes for each letter.
_SPREAD, _SPREAD_IF_LARGE = -2.5, -0.5
_FILLS_ITS_LINE = -1.5
_OPENS_PARAGRAPH, _CLOSED_RUN_IN, _OPEN_RUN_IN = 0.4, 1.9, -0.5

# What is below it.
_NOTHING_BELOW, _TINY_TYPE_BELOW, _LOOKALIKE_BELOW, _PROSE_BELOW = -2, -1, -1.2, 0.6
_FOOT_OF_COLUMN, _SENTENCE_GOES_ON = -1, -1.5
_CENTRED_OVER_PROSE = 1.5
_PROSE_CHARACTERS, _PROSE_SPACES = 40, 4
_SPACE_OF_A_FIGURE = 3  # Body sizes. A centred line under so much is a caption.


def placing(title: Title, geometry: Geometry, starts: set[int]) -> float:
    """`starts` are the first lines of all titles."""
    following = geometry.after[title.end - 1]
    above, below = geometry.space[title.start], geometry.space[following] if following >= 0 else TOP
    if not geometry.typeset:
        return _among_blank_lines(title, geometry, above, below)
    if BESIDE in (above, below):
        return _IN_A_ROW
    large = title.look.style.size > sizes.DISPLAY * geometry.size
    points = _above(title, geometry, below, large) + _own_row(title, geometry, large)
    if not title.look.run_in:
        return points + (
            _below(title, geometry, starts, large) if following >= 0 else _NOTHING_BELOW
        )
    last = geometry.lines[title.end - 1]
    opens = above > APART or geometry.is_indented(title.start)
    closed = opens and (is_closed(last) or not last.lead)
    return max(points, _OPENS_PARAGRAPH * opens) + (_CLOSED_RUN_IN if closed else _OPEN_RUN_IN)


def _among_blank_lines(title: Title, geometry: Geometry, above: float, below: float) -> float:
    if not geometry.metrics.spaced:
        return _BLANK_ABOVE
    points = _BLANK_ABOVE if above else _NO_BLANK_ABOVE
    points += _BLANK_BELOW if below or title.look.run_in else _NO_BLANK_BELOW
    return points + _MORE_BLANKS_ABOVE * (above > below)


def _above(title: Title, geometry: Geometry, below: float, large: bool) -> float:
    before, above = geometry.before[title.start], geometry.space[title.start]
    previous, usual = geometry.lines[before], geometry.metrics.paragraph_space
    points = 0.0
    if above == TOP:
        points += _TOP_OF_COLUMN
    elif above > APART:
        points += _WIDE_SPACE if above > usual + APART else _SOME_SPACE
        points += _MORE_SPACE_ABOVE * (above > below + _VISIBLY_MORE)
    elif usual and not (previous.style.size > sizes.LARGE * geometry.size or previous.style.bold):
        points += _NO_SPACE
    if before >= 0 and (above < APART or above == TOP) and not large:
        open_ended = previous.text[-1].isalpha() or previous.text[-1] in ",-"
        is_text = previous.style.size > sizes.SMALL * title.look.style.size
        if open_ended and is_text and geometry.is_full(before):
            points += _IN_SENTENCE_OF_PAGE_BEFORE if above == TOP else _IN_SENTENCE
    return points


def _own_row(title: Title, geometry: Geometry, large: bool) -> float:
    line, look = geometry.lines[title.start], title.look
    points = 0.0
    if not large and is_far_inset(geometry, title.start):
        points += _INSET_IF_NUMBERED if title.label else _INSET
    is_spread = letter_room(geometry, title.start) > (
        _SPREAD_CAPITALS if look.caps else _SPREAD_LETTERS
    )
    if line.tab and not title.label:
        points += _CELLS_IF_LARGE if large else _CELLS
    elif (
        is_spread
        and not look.style.bold
        and " " in (title.label.rest if title.label else line.text)
    ):
        points += _SPREAD_IF_LARGE if large else _SPREAD
    if look.style in geometry.text_styles and not look.run_in and geometry.is_full(title.end - 1):
        points += _FILLS_ITS_LINE
    return points


def _below(title: Title, geometry: Geometry, starts: set[int], large: bool) -> float:
    following, style = geometry.after[title.end - 1], title.look.style
    under, below = geometry.lines[following], geometry.space[following]
    is_text = under.style in geometry.text_styles
    points = 0.0
    if under.style.size < sizes.TINY * geometry.body_at(following).size:
        points += _TINY_TYPE_BELOW
    elif under.style == style and following in starts and not title.label:
        points += _LOOKALIKE_BELOW
    elif below != TOP and is_text and len(under.text) > _PROSE_CHARACTERS:
        points += _PROSE_BELOW
    is_slight = style.size < sizes.LARGE * geometry.size
    if is_slight and APART < geometry.space[title.start] < _SPACE_OF_A_FIGURE:
        is_prose = is_text and under.text.count(" ") > _PROSE_SPACES and under.text[0].isupper()
        is_capital = is_prose and title.text[0].isupper()
        if is_capital and geometry.is_centred(title.end - 1) and not geometry.is_centred(following):
            points += _CENTRED_OVER_PROSE
    if below == TOP and not large:
        points += _FOOT_OF_COLUMN
    if below < APART and under.text[0].islower() and not under.style.mono and not large:
        points += _SENTENCE_GOES_ON
    return points
