"""Whether text in rows and columns is a table, and no list, listing, chart, diagram or form."""

from collections import Counter
from functools import cached_property
from itertools import chain

from okf_core.layout.tables.drawn import CLOSING_RULES, is_chart, is_drawing, is_small_box
from okf_core.layout.tables.grid import CellGrid, filled_share
from okf_core.layout.tables.lookalikes import (
    has_line_numbers,
    has_running_text,
    has_signatures,
    is_drawn_with_bars,
    is_formula,
    is_listing,
    is_read_by_column,
    is_typed,
)
from okf_core.layout.tables.naming import Naming, are_usual_names
from okf_core.layout.tables.phrases import AT_TAB
from okf_core.layout.tables.wording import (
    are_symbols,
    is_assigned_or_called,
    is_bullet,
    is_code_and_meaning,
    is_figure,
    is_marker,
    is_quantity,
    is_statement_or_comment,
)
from okf_core.model.middle import median

# Shares of the cells, the rows or the phrases.
_FEW = 0.15
_SOME = 0.4
_MOST = 0.6
_WELL_ALIGNED, _BADLY_ALIGNED = 0.88, 0.7

# Rows with several cells. The less else there is to go by, the more it takes.
_FEWEST_ROWS, _FEWEST_UNRULED_ROWS, _FEWEST_PAIRS = 2, 3, 4
_PAIR, _MANY_COLUMNS = 2, 4
_MOST_LINES_A_ROW = 12  # More stand in the frame of a page.
_SHORT_CELL, _LONGEST_TERM, _SHORT_MEANING = 4, 6, 8  # Words.
_ALIGNMENT_STEP = 2.0  # Points.


def objection(grid: CellGrid) -> str | None:
    """Why this is no table; None if it is one."""
    signs, area = _Signs(grid), grid.area
    if not signs.full:
        return "no row has two cells"
    if has_line_numbers(grid) or is_listing(area):
        return "listing"
    if signs.is_closed_lattice:
        return None
    if is_small_box(grid):
        return "box"
    if filled_share(grid.rows) < _FEW:
        return "sparse"
    if is_chart(grid):
        return "chart"
    if is_drawing(grid):
        return "drawing"
    if area.lattice and len(area.across) >= CLOSING_RULES:
        is_tall = len(area.levels) > _MOST_LINES_A_ROW * len(grid.rows)
        return "frame" if is_tall and len(grid.rows) <= _FEWEST_UNRULED_ROWS else None
    return _other_kind(signs) or _weakness(signs)


class _Signs:
    """What speaks for a table, and against one."""

    def __init__(self, grid: CellGrid) -> None:
        self.grid, self.area = grid, grid.area
        self.full = grid.full_rows
        self.is_named = grid.naming is Naming.SURE

    @cached_property
    def texts(self) -> list[list[str]]:
        return [[" ".join(phrase.text for phrase in cell) for cell in row] for row in self.full]

    @property
    def is_closed_lattice(self) -> bool:
        """Rules close in the cells, and these are well filled. Nothing overrules that."""
        area, rows = self.area, self.grid.rows
        ruled_rows = len(area.across) - 1
        if not area.lattice or min(ruled_rows, len(self.full)) < _FEWEST_ROWS:
            return False
        cells = sum(bool(cell) for row in rows for cell in row)
        is_filled = cells >= _SOME * ruled_rows * (len(area.wall_places) + 1)
        return is_filled and 2 * ruled_rows >= len(self.full) >= _MOST * len(rows)

    @cached_property
    def has_figures(self) -> bool:
        """A column after the first holds mostly figures."""
        columns = list(zip(*self.texts, strict=True))
        figures = max(sum(map(is_quantity, column)) for column in columns[1:])
        fewest = 1 if len(columns) >= _MANY_COLUMNS else _FEWEST_ROWS
        return figures >= max(fewest, _MOST * (len(self.full) - len(self.grid.header)))

    @property
    def has_only_named_figures(self) -> bool:
        """Each row is a label and figures, under names and a rule. One such row makes a table."""
        rows = self.texts[sum(row in self.full for row in self.grid.header) :]
        values = [text for row in rows for text in row[1:] if text]
        are_figures = len(values) >= _PAIR and all(map(is_figure, values))
        is_underlined = any(self.area.top < rule.at < self.area.bottom for rule in self.area.level)
        return bool(self.grid.header) and are_figures and is_underlined

    @property
    def has_usual_names(self) -> bool:
        """Its header has words such as "Name" and "Description"."""
        return are_usual_names([p for row in self.grid.header for cell in row for p in cell])

    @cached_property
    def is_ruled(self) -> bool:
        enough = len(self.area.across) > CLOSING_RULES - self.has_figures
        return self.area.inner_rules > 0 and (self.is_named or enough)

    @cached_property
    def aligned_share(self) -> float:
        """The share of the body's phrases that line up with another, at a side or the middle."""
        places = [
            (
                (phrase.first, "left", round(phrase.left / _ALIGNMENT_STEP)),
                (phrase.first, "centre", round(phrase.centre / _ALIGNMENT_STEP)),
                (phrase.first, "right", round(phrase.right / _ALIGNMENT_STEP)),
            )
            for phrase in self.area.phrases
        ]
        seen = Counter(chain.from_iterable(places))
        names = len({phrase for row in self.grid.header for cell in row for phrase in cell})
        lined = sum(
            seen[own[0]] > 1
            or any(seen[c, s, x] + seen[c, s, x - 1] + seen[c, s, x + 1] > 1 for c, s, x in own)
            for own in places[names:]
        )
        return lined / max(len(places) - names, 1)

    @property
    def crossing_share(self) -> float:
        cells = [cell for row in self.grid.body for cell in row if cell]
        return sum(any(p.first < p.last for p in cell) for cell in cells) / max(len(cells), 1)

    @property
    def is_list(self) -> bool:
        """Most rows are a text after a bullet or a number. A few may have a remark beside it."""
        columns = zip(*self.texts, strict=True)
        usual = [own for own in columns if sum(map(bool, own)) > _SOME * len(own)]
        rows = ([text for text in row if text] for row in zip(*usual, strict=True))
        are_items = sum(map(self._is_item, rows)) > _MOST * len(self.full)
        return are_items and not are_symbols([row[0] for row in self.texts])

    @property
    def has_bullets(self) -> bool:
        """Each row opens with a bullet, so its gaps are those of an item's text."""
        return all(row[0] and is_bullet(row[0][0]) and row[0][1:2] == " " for row in self.texts)

    def _is_item(self, texts: list[str]) -> bool:
        if len(texts) < _PAIR or is_figure(texts[-1]) or is_code_and_meaning(texts[0], texts[-1]):
            return False
        return all(map(is_marker, texts[:-1])) and not (self.has_figures and len(texts) > _PAIR)

    @property
    def is_listing(self) -> bool:
        rows = [level for level in self.area.levels if len(level) > 1]
        phrases = self.area.phrases
        statements = sum(is_statement_or_comment(level[-1].text) for level in rows)
        if statements > _MOST * len(rows) and not (self.is_ruled or self.is_named):
            return True
        is_full = filled_share(self.grid.rows) > 1 - _FEW
        # A listing may be shaded line by line, so only drawn rules speak against one.
        top, bottom = self.area.top, self.area.bottom
        drawn = sum(top < rule.at < bottom for rule in self.area.page.drawn.level)
        rules = min(self.area.inner_rules, drawn)
        is_headed = self.is_named and (rules > 0 or (phrases[0].style.bold and is_full))
        return not is_headed and rules <= 1 and is_typed(self.area)

    @property
    def is_neat(self) -> bool:
        """The cells are short and few are empty, as in a table of words."""
        lengths = [[len(text.split()) for text in row] for row in self.texts]
        if len(self.grid.columns) > _PAIR:
            is_short = median(length for row in lengths for length in row) <= _SHORT_CELL
            return is_short and filled_share(self.grid.rows) > _MOST
        return (
            len(self.full) >= _FEWEST_PAIRS
            and len(self.full) > _MOST * len(self.area.levels)
            and all(row[0] <= _SHORT_CELL for row in lengths)
            and median(row[1] for row in lengths) <= _SHORT_MEANING
        )

    @property
    def explains_terms(self) -> bool:
        """Nearly every row is a short term and a text of any length, as in a list of options."""
        if len(self.full) <= (1 - 2 * _FEW) * len(self.grid.rows):
            return False
        terms, *others, meanings = zip(*self.texts, strict=True)
        are_short = all(len(term.split()) <= _LONGEST_TERM for term in terms) and all(
            len(text.split()) == 1 for column in others for text in column
        )
        is_code = 2 * sum(map(is_assigned_or_called, meanings)) > len(terms)
        are_counted = sum(map(is_marker, terms)) >= _SOME * len(terms) and not are_symbols(terms)
        return are_short and all(meanings) and not is_code and not are_counted

    @property
    def is_flush(self) -> bool:
        """The cells of each column begin at one place, and the last column holds words."""
        lefts = zip(
            *([cell[0].left if cell else 0 for cell in row] for row in self.full), strict=True
        )
        are_words = all(" " in row[-1] and row[-1].split()[1].isalpha() for row in self.texts)
        return are_words and all(max(own) - min(own) < AT_TAB for own in lefts)


def _other_kind(signs: _Signs) -> str | None:
    """What else it is that stands in columns without walls."""
    if len(signs.full) < _FEWEST_ROWS:
        return "one row"
    if is_drawn_with_bars(signs.area):
        return "drawing"
    if has_signatures(signs.grid):
        return "signatures"
    if is_formula(signs.area):
        return "formula"
    if has_running_text(signs.grid):
        return "columns"
    most_crossing = 2 * _FEW if signs.is_ruled or signs.has_figures else _FEW
    is_ragged = not signs.has_only_named_figures and signs.aligned_share < _BADLY_ALIGNED
    if is_ragged or signs.crossing_share > most_crossing:
        return "not aligned"
    if not (signs.is_ruled and (signs.is_named or signs.has_usual_names)):
        if not signs.has_figures and is_read_by_column(signs.grid):
            return "columns"
        if signs.is_list or (signs.has_bullets and not signs.has_figures):
            return "list"
    return "listing" if signs.is_listing else None


def _weakness(signs: _Signs) -> str | None:
    """Why too little speaks for a table without walls."""
    if signs.is_ruled or signs.has_only_named_figures:
        return None
    is_headed = signs.is_named or (signs.has_figures and bool(signs.grid.header))
    if signs.has_usual_names or (signs.explains_terms and signs.is_flush):
        return None
    if len(signs.full) < _FEWEST_UNRULED_ROWS and not (is_headed and len(signs.texts[0]) > _PAIR):
        return "short"
    if signs.has_figures or (signs.is_named and filled_share(signs.full) > _MOST):
        return None
    is_orderly = signs.is_neat or signs.explains_terms
    return None if is_orderly and signs.aligned_share > _WELL_ALIGNED else "weak"
