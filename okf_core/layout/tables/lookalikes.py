"""Text that lines up as a table does: a numbered listing, a formula, the columns of a page."""

from collections.abc import Sequence
from itertools import pairwise

from okf_core.layout.flow.signatures import is_tag
from okf_core.layout.tables.area import Area
from okf_core.layout.tables.grid import CellGrid
from okf_core.layout.tables.naming import Naming
from okf_core.layout.tables.phrases import Phrase
from okf_core.layout.tables.wording import is_part_of_formula, is_sentence_long
from okf_core.model.middle import median
from okf_core.text.scripts import FIRST_IDEOGRAPH
from okf_core.text.vocabulary import ABSTRACT

# Shares of the rows or the phrases.
_FEW = 0.15
_SOME = 0.4
_MOST = 0.6

_FEWEST_STEPS = 2  # From one line's number to the next.
_FEW_RULES = 2  # Inside. More part the rows of a table.
_LINES_OF_A_PARAGRAPH = 8
_FEWEST_RUN_ONS = 2
_SAME_PITCH = 0.02  # The share by which the widths of typed letters differ.
_PARTS_OF_AN_ABSTRACT = 2  # Beside a paper's history, and beside its keywords.


def has_line_numbers(grid: CellGrid) -> bool:
    """Whether the first column counts lines: of code, or of an algorithm, with a colon."""
    # Prose between two framed listings has no number, and says nothing of them.
    levels = [level for level in grid.area.levels if not level[0].last]
    opening = [phrase.text for level in levels for phrase in level if not phrase.first]
    numbers = [int(text.rstrip(":")) for text in opening if text.rstrip(":").isdecimal()]
    steps = sum(second == first + 1 or first > second == 1 for first, second in pairwise(numbers))
    if steps < max(_FEWEST_STEPS, _MOST * len(opening)) or grid.area.inner_rules > _FEW_RULES:
        return False
    rest = [phrase for level in levels for phrase in level if phrase.first]
    # By characters, since a line with only a brace takes the type of its number.
    is_code = sum(len(p.text) * p.style.mono for p in rest) > _MOST * sum(len(p.text) for p in rest)
    is_named = grid.naming is Naming.SURE and len(numbers) < len(opening)
    return not is_named and (is_code or opening[-1].endswith(":"))


def is_listing(area: Area) -> bool:
    """Whether most lines are those of a listing. Fewer may be code in a table's cell."""
    if area.lattice and area.inner_rules > max(1, _SOME * len(area.levels)):
        return False  # Rules part its rows, whatever they hold.
    return sum(map(area.page.is_listed, area.lines)) > _MOST * len(area.lines)


def is_typed(area: Area) -> bool:
    """Whether nearly all text has a fixed pitch.

    A line has the style of its first word, so the later cells are measured.
    """
    cells = [phrase for level in area.levels if len(level) > 1 for phrase in level]
    if sum(phrase.style.mono for phrase in cells) <= (1 - _FEW) * len(cells):
        return False
    words = [word for phrase in area.phrases if phrase.first for word in phrase.words]
    if any(word.text[0] >= FIRST_IDEOGRAPH for word in words):  # These have one width in any font.
        return all(phrase.style.mono for phrase in area.phrases)
    pitches = [(word.right - word.left) / len(word.text) for word in words]
    usual = median(pitches or [0])
    return sum(abs(pitch - usual) > _SAME_PITCH * usual for pitch in pitches) <= _MOST * len(words)


def has_signatures(grid: CellGrid) -> bool:
    """Whether each row declares something, with its kind at the right, such as "[Function]"."""
    return all(row[-1] and is_tag(row[-1][0].text) for row in grid.full_rows)


def is_formula(area: Area) -> bool:
    """Whether operators stand at the ends of many phrases, on levels that overlap."""
    overlapping = sum(lower[0].is_beside(upper[0]) for upper, lower in pairwise(area.levels))
    if overlapping <= _SOME * (len(area.levels) - 1):
        return False
    return sum(is_part_of_formula(p.text) for p in area.phrases) > _FEW * len(area.phrases)


def is_drawn_with_bars(area: Area) -> bool:
    """Whether a line is nothing but "|", as in a diagram that is made of characters."""
    return any(
        len(level) > 1 and not any(phrase.text.strip("| ") for phrase in level)
        for level in area.levels
    )


def has_running_text(grid: CellGrid) -> bool:
    """Whether the last column is a paragraph, which runs on past the rows of the others."""
    cells = [row[-1] for row in grid.body if row[-1]]
    if ABSTRACT.fullmatch("".join(p.text for p in grid.rows[0][-1]).replace(" ", "")):
        return len(cells) <= _PARTS_OF_AN_ABSTRACT or is_read_by_column(grid)
    if _runs_past_labels(cells) and not grid.area.inner_rules:
        return True
    if sum(map(len, cells)) < _LINES_OF_A_PARAGRAPH or grid.area.inner_rules > _FEW_RULES:
        return False
    runs_on = any(_runs_on(above[-1], cell[0]) for above, cell in pairwise(cells))
    return runs_on and is_read_by_column(grid)


def _runs_past_labels(cells: Sequence[Sequence[Phrase]]) -> bool:
    """Whether justified lines run on from row to row, as beside notes in a margin."""
    right = max((phrase.right for cell in cells for phrase in cell), default=0)
    count = sum(
        _runs_on(above[-1], cell[0]) and above[-1].right > right - 1
        for above, cell in pairwise(cells)
    )
    return count >= max(_FEWEST_RUN_ONS, _SOME * (len(cells) - 1))


def _runs_on(above: Phrase, phrase: Phrase) -> bool:
    return is_sentence_long(above.text) and above.text[-1] != "." and phrase.text[0].islower()


def is_read_by_column(grid: CellGrid) -> bool:
    """Whether the text is drawn down one column after the other, as a page's columns are."""
    order = sorted(grid.area.phrases, key=lambda phrase: phrase.words[0].piece)
    returns = sum(second.first < first.first for first, second in pairwise(order))
    return returns < _SOME * (len(grid.full_rows) - 1)
