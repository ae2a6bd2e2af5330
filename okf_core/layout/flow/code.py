"""Printed code: where it starts and ends, and the indentation and blank lines that it shows."""

from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.flow.code_spaces import measured_parts
from okf_core.layout.flow.lists import line_marker
from okf_core.layout.flow.paragraphs import Paragraphs
from okf_core.layout.geometry import Geometry
from okf_core.layout.metrics import letter_width
from okf_core.layout.sizes import is_same_size
from okf_core.layout.spacing import is_jump, is_level
from okf_core.model.block import Block, CodeText
from okf_core.model.extraction import Kind
from okf_core.model.middle import median
from okf_core.model.table import Measure
from okf_core.text.labels.markers import BULLET, BULLETS

REASON = "type of a fixed pitch"

_WRAPPED, _SHOWN_SPACE = "˓→", "␣"  # How Sphinx marks a line that it has broken, and a space there.

_NARROWEST_LETTER, _WIDEST_LETTER = 0.5, 0.62  # Type sizes.
_WIDEST_COLUMN = 0.68  # Of a listing whose letters are spread.
_SAME_PITCH = 0.005  # Type sizes.
_LEAST_STEP = 0.8  # Type sizes from one row to the next.
_USUAL_STEP = 2.6  # Letters' widths.
_BLANK_ROW = 1.6  # Steps.
_OTHER_COLUMN = 20  # Letters. Code that goes on farther to the right is in the page's next column.
_OUTDENT = 1.5  # Type sizes.
_DEEPEST_INDENT = 120
_MISFIT = 0.7  # Letters.
_MISFIT_SHARE = 0.25  # Of a listing's lines. With more, their usual letter is in doubt too.
_FEW_LINES = 3  # So few set their own usual letter, and can't misfit it.


def opens_code(paragraphs: Paragraphs, index: int, following: int | None) -> bool:
    """Whether a line that starts in a fixed pitch is code, and not prose with a word of it."""
    geometry, line = paragraphs.geometry, paragraphs.geometry.lines[index]
    if line.kind is Kind.CODE:
        return True
    if geometry.metrics.typewritten or line.text[0] in BULLETS:
        return False
    if line.lead and line_marker(line) is BULLET:
        return False
    fixed = paragraphs.is_fixed(index)
    if following is None or not paragraphs.is_next(index, following):
        return fixed
    if paragraphs.is_fixed(following):
        below = geometry.lines[following]
        is_alike = not below.lead and abs(letter_width(line) - letter_width(below)) < _SAME_PITCH
        return fixed or is_alike or not geometry.is_full(index, following)
    return fixed and not geometry.is_full(index, following)


def goes_on(paragraphs: Paragraphs, last: int, index: int) -> bool:
    """Whether a line belongs to the code that ends in the line `last`."""
    before, style = paragraphs.geometry.lines[last].style, paragraphs.geometry.lines[index].style
    if not (style.mono and is_same_size(before.size, style.size)):
        return False
    return paragraphs.is_fixed(index) or paragraphs.is_next(last, index)


def is_left(paragraphs: Paragraphs, listing: Sequence[int], index: int) -> bool:
    """Whether a line stands apart from a listing and outside its margin, as the next term does."""
    geometry, last = paragraphs.geometry, listing[-1]
    line, boxes = geometry.lines[index], geometry.boxes
    reach = boxes[index].left + _OUTDENT * line.style.size
    return (
        reach < boxes[last].left
        and not line.kind
        and not (is_jump(geometry.lines[last], line) or paragraphs.is_next(last, index))
        and all(reach < boxes[other].left for other in listing)
    )


def code_rows(
    geometry: Geometry, block: Block, measure: Measure
) -> tuple[tuple[CodeText, ...], ...]:
    """The rows of a block of code, as the page shows them."""
    lines, boxes = geometry.lines, geometry.boxes
    size = max((lines[index] for index in block.lines), key=lambda line: len(line.text)).style.size
    letter = median(boxes[index].width / len(lines[index].text) for index in block.lines)
    misfits = {  # Only a line whose width doesn't suit its length is worth measuring.
        index
        for index in block.lines
        if lines[index].style.mono
        and abs(boxes[index].width - letter * len(lines[index].text)) > _MISFIT * letter
    }
    widest = size * (_WIDEST_COLUMN if lines[block.lines[0]].kind else _WIDEST_LETTER)
    is_unsure = len(block.lines) <= _FEW_LINES or letter > widest
    if is_unsure or len(misfits) > _MISFIT_SHARE * len(block.lines):
        misfits |= {i for i in block.lines if lines[i].style.mono and not lines[i].kind}
    misfits |= {i for i in block.lines if lines[i].kind and lines[i].text[0].isdecimal()}
    letter = min(max(letter, _NARROWEST_LETTER * size), widest) or 1
    runs = _by_column(geometry, block)
    shifts = [_page_shift(geometry, runs[0][0], run[0]) for run in runs]
    margin = min(
        boxes[index].left - shift
        for run, shift in zip(runs, shifts, strict=True)
        for index in run
        if index == run[0] or not lines[index].text.startswith(_WRAPPED)
    )
    rows: list[tuple[CodeText, ...]] = []
    for run, shift in zip(runs, shifts, strict=True):
        own = min(boxes[index].left for index in run)
        left = own if own - shift - margin > _OTHER_COLUMN * letter else margin + shift
        steps = [boxes[second].top - boxes[first].top for first, second in pairwise(run)]
        pitch = min([step for step in steps if step > _LEAST_STEP * size] + [_USUAL_STEP * letter])
        for place, index in enumerate(run):
            text = CodeText(index, min(round((boxes[index].left - left) / letter), _DEEPEST_INDENT))
            parts = tuple(measured_parts(text, measure(index))) if index in misfits else (text,)
            if rows and rows[-1] and lines[index].text.startswith(_WRAPPED):
                rows[-1] = _unwrapped(
                    rows[-1], lines[rows[-1][-1].line].text, lines[index].text, index
                )
            elif place and is_level(lines[run[place - 1]], lines[index]):
                rows[-1] += parts
            else:
                rows += [(), parts] if place and steps[place - 1] > _BLANK_ROW * pitch else [parts]
    return tuple(rows)


def _unwrapped(
    row: tuple[CodeText, ...], text: str, following: str, index: int
) -> tuple[CodeText, ...]:
    """A row that ends in `text`, with the line into which it was too long not to wrap."""
    is_shown = text.endswith(_SHOWN_SPACE)
    # It breaks lines only at spaces and signs, and some fonts don't say that theirs is one.
    has_space = is_shown or (text[-1] + following[len(_WRAPPED) :][:1]).isalnum()
    last = row[-1]._replace(end=len(text) - is_shown)
    return *row[:-1], last, CodeText(index, 0, len(_WRAPPED), spaces=int(has_space))


def _page_shift(geometry: Geometry, first: int, index: int) -> float:
    """How much farther right the text stands on a line's page than on that of the first line."""
    return geometry.page_margin(geometry.page(index)) - geometry.page_margin(geometry.page(first))


def _by_column(geometry: Geometry, block: Block) -> list[list[int]]:
    runs: list[list[int]] = []
    for index in block.lines:
        if not runs or is_jump(geometry.lines[runs[-1][-1]], geometry.lines[index]):
            runs.append([])
        runs[-1].append(index)
    return runs
