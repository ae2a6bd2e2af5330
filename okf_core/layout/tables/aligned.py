"""The areas in which text stands in columns, with level rules, with stripes or with neither.

A run of rows grows downwards for as long as the white between its columns stays open.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from okf_core.layout import sizes
from okf_core.layout.flow.captions import is_caption
from okf_core.layout.tables.area import Area
from okf_core.layout.tables.halves import page_gutter
from okf_core.layout.tables.long_terms import with_long_terms
from okf_core.layout.tables.page import TablePage
from okf_core.layout.tables.rules import Span
from okf_core.layout.tables.run_ends import (
    RowRun,
    header_above,
    is_marked_sentence,
    is_note,
    is_title,
    rest_below,
)
from okf_core.layout.tables.stretched import with_prose_rejoined
from okf_core.layout.tables.strips import Strip, strips_of
from okf_core.layout.tables.wording import (
    has_currency,
    is_amount,
    is_figure,
    is_marker,
    is_quantity,
    is_sentence_long,
    is_year,
)
from okf_core.model.extraction import Box, new_record

# From one line to the next, in type sizes.
_NEXT_ROW = 3.3
_NEXT_RULED_ROW = 6.0
_STICKS_OUT = 3.0  # Type sizes beside a rule.

_RECENT_ROWS = 6  # Those that show where the columns are.
_MOST_SUBHEADS = 3  # Lines one after the other that run across the columns.
_MOST_HEADER_ROWS = 4  # That may have no name for the first column.
_NEARBY_LINES = 8  # In reading order.
_FEWEST_ROWS = 2
_NUMBER_AND_TITLE = 2
_HEADING_SIZE = 1.4  # Times the body's.


def aligned_areas(page: TablePage, among: Iterable[int]) -> Iterator[Area]:
    """Each area among some free lines, the one with most rows first.

    Claim a table's text before asking for the next.
    """
    strips = with_long_terms(strips_of(page, among), page)
    if sum(strip.is_row for strip in strips) < _FEWEST_ROWS:
        return
    for run in sorted(_runs(strips, page), key=lambda run: -len(run.rows)):
        if any(index not in page.free for strip in run.strips for index in strip.lines):
            continue
        free = [strip for strip in strips if strip.lines[0] in page.free]
        whole = [*header_above(run, free), *run.strips]
        if sum(strip.is_row for strip in whole) < _FEWEST_ROWS:
            continue
        left, right = min(s.left for s in whole), max(s.right for s in whole)
        box = Box(left, whole[0].middle - 1, right, whole[-1].middle + 1)
        lines = sorted({*page.lines_in(box), *_lines_of(whole, box, page)})
        if (x := page_gutter(lines, page)) is None:
            yield Area(page, with_prose_rejoined(page.levels(lines)))
            continue
        near = [i for strip in free if _is_near(strip, box) for i in strip.lines]
        for half in (
            [index for index in near if page.boxes[index].right < x],
            [index for index in near if page.boxes[index].left > x],
        ):
            if len(half) < sum(len(strip.lines) for strip in strips):  # Or it would never end.
                yield from aligned_areas(page, (index for index in half if index in page.free))


def _lines_of(strips: Sequence[Strip], box: Box, page: TablePage) -> Iterator[int]:
    """The lines of strips, and those drawn between two cells of one: the rest of the first cell."""
    for strip in strips:
        yield from strip.lines
        first, last = min(strip.lines), max(strip.lines)
        between = range(first + 1, last) if last - first <= _NEARBY_LINES else ()
        for index in filter(page.free.__contains__, between):
            own = page.free[index]
            is_near = abs(own.top - strip.middle) < _NEXT_RULED_ROW * strip.size
            is_inside = box.left - strip.size < own.left < box.right
            if is_near and is_inside and not is_caption(page.lines[index].text):
                yield index


def _is_near(strip: Strip, box: Box) -> bool:
    reach = _NEXT_RULED_ROW * strip.size
    return box.top - reach < strip.middle < box.bottom + reach


def _runs(strips: list[Strip], page: TablePage) -> Iterator[RowRun]:
    taken: set[Strip] = set()
    for place, strip in enumerate(strips):
        if not strip.is_row or strip in taken or is_title(strip) or is_marked_sentence(strip):
            continue
        size = max((page.lines[i] for i in strip.lines), key=lambda line: len(line.text)).style.size
        is_heading = size > _HEADING_SIZE * page.body_size and len(strip.parts) <= _NUMBER_AND_TITLE
        if not is_heading and _gutters([strip]):
            run = _run_from(strip, [s for s in strips[place + 1 :] if s not in taken], page)
            taken.update(run.strips)
            yield run


def _run_from(first: Strip, later: list[Strip], page: TablePage) -> RowRun:
    """A row, and the strips below it that keep to its columns."""
    run = RowRun([first], [first], _gutters([first]), first.left, first.right, page.level_rules)
    waiting: list[Strip] = []  # They belong to the run if another row follows.
    subheads = 0
    body = 0  # The place of the first row below a header, whose names may span columns.
    for strip in later:
        if (strip.right < run.left or strip.left > run.right) and not _may_be_label(strip, run):
            continue
        if _is_beyond(strip, (waiting or run.strips)[-1], run, page.body_size) or is_note(
            strip, run
        ):
            break
        if len(run.rows) == 1 and (_is_heading_of(strip, first) or _is_prose_over(strip, first)):
            break
        if _is_parted_from_prose((waiting or run.strips)[-1], strip, run):
            break
        if strip.is_row and _opens_another_table(strip, run, waiting):
            return run
        crossed = run.crossed_by(strip)
        is_first = strip.is_row and run.is_header_of(strip)
        has_cells = len(strip.parts) > 1 and not _is_numbered_title(strip, run)
        if is_first or (has_cells and _fits(strip, run, crossed)):
            run.strips += [*waiting, strip]
            run.rows.append(strip)
            run.left, run.right = min(run.left, strip.left), max(run.right, strip.right)
            body = len(run.rows) - 1 if is_first else body
            run.gutters = (
                _gutters(run.rows[body:][-_RECENT_ROWS:]) or _gutters([strip]) or run.gutters
            )
            waiting, subheads = [], 0
        elif crossed and (subheads == _MOST_SUBHEADS or not _may_be_subhead(strip, run, crossed)):
            break
        else:
            subheads += bool(crossed)
            waiting.append(strip)
    run.strips += rest_below(run, waiting)
    return run


def _is_parted_from_prose(upper: Strip, lower: Strip, run: RowRun) -> bool:
    """Whether a rule that spans a row parts it from a sentence that sticks out at the left."""
    return any(
        row.is_row
        and rule.covers(row.left, row.right)
        and prose.left < rule.start - _STICKS_OUT * prose.size
        and len(prose.parts) <= _NUMBER_AND_TITLE
        and is_sentence_long(prose.text)
        and not prose.has_amounts
        for rule in run.rules
        if upper.middle < rule.at < lower.middle
        for row, prose in ((upper, lower), (lower, upper))
    )


def _is_heading_of(strip: Strip, first: Strip) -> bool:
    """Whether what seemed a first row is a number and a title, in larger type than the next."""
    is_larger = first.size > sizes.PROMINENT * strip.size
    return (
        is_larger and len(first.parts) == _NUMBER_AND_TITLE and first.parts[0].text[0].isdecimal()
    )


def _is_prose_over(row: Strip, first: Strip) -> bool:
    """Whether what seemed a first row is prose with a wide space, across all of a row's gutters."""
    start = first.parts[0]
    return row.is_row and start.right > row.parts[-1].left and is_sentence_long(start.text)


def _is_numbered_title(strip: Strip, run: RowRun) -> bool:
    """Whether a number and its words both stand where the rows above have their labels."""
    return strip.is_bold and strip.right <= run.gutters[0].start and is_marker(strip.parts[0].text)


def _is_numbered_heading(strip: Strip) -> bool:
    return strip.is_bold and is_marker(strip.text.split()[0])


def _may_be_label(strip: Strip, run: RowRun) -> bool:
    """Whether a strip left of a header that has no name for the first column is in that column."""
    is_next = 0 < strip.lines[0] - run.rows[-1].lines[0] <= _NEARBY_LINES
    return strip.right < run.left and is_next and len(run.rows) <= _MOST_HEADER_ROWS


def _is_beyond(strip: Strip, before: Strip, run: RowRun, body_size: float) -> bool:
    """Whether a strip is too far below the run, or is a heading or a caption."""
    step = (strip.middle - before.middle) / max(strip.size, before.size)
    is_held = step > _NEXT_ROW and (
        _is_like(strip, before) or run.rules_between(before.middle, strip.middle)
    )
    is_heading = strip.is_bold and len(strip.parts) == 1 and not before.has_amounts
    if step > (_NEXT_RULED_ROW if is_held and not is_heading else _NEXT_ROW):
        return True
    is_larger = strip.size > sizes.PROMINENT * max(run.rows[0].size, run.rows[-1].size)
    if not is_larger or (strip.has_amounts and before.has_amounts):  # A dash may be set larger.
        return is_title(strip)
    are_names = strip.left < run.left or is_year(run.rows[-1].parts[-1].text)
    is_under_names = are_names and not any(row.has_amounts for row in run.rows)
    return is_title(strip) or not (is_under_names and strip.size <= body_size)


def _is_like(strip: Strip, row: Strip) -> bool:
    """Whether two rows have the same many cells, with their figures in the same ones."""
    if not len(strip.parts) == len(row.parts) > _FEWEST_ROWS + 1 or not row.has_amounts:
        return False
    return all(
        own.left < other.right
        and other.left < own.right
        and is_amount(own.text) == is_amount(other.text)
        for own, other in zip(strip.parts, row.parts, strict=True)
    )


def _gutters(rows: Sequence[Strip]) -> list[Span]:
    """The white that runs through all of these rows."""
    parts = sorted([part for row in rows for part in row.parts])
    gutters, reached = [], parts[0].right
    for part in parts:
        if part.left > reached:
            gutters.append(new_record(Span, (reached, part.left)))
        if part.right > reached:
            reached = part.right
    return gutters


def _fits(row: Strip, run: RowRun, crossed: int) -> bool:
    """Whether a row keeps most of the gutters open, or has all its own gaps in them."""
    if not row.is_row:  # It looks like a list's item, so it must line up with a number or a name.
        return (
            not crossed and row.parts[0].right < run.gutters[0].end < row.parts[1].left + row.size
        )
    if 2 * crossed < len(run.gutters):
        return True
    return crossed < len(run.gutters) and all(
        any(before.right < gutter.end and gutter.start < part.left for gutter in run.gutters)
        for before, part in pairwise(row.parts)
    )


def _opens_another_table(row: Strip, run: RowRun, between: Sequence[Strip]) -> bool:
    """Whether the header comes again under a heading, or names follow rows of amounts.

    Such names stand apart from the rows, or are years, or have other columns.
    """
    last = run.rows[-1]
    if row.text == run.rows[0].text and any(_is_numbered_heading(strip) for strip in between):
        return True
    if last.has_amounts and any(_is_header_apart(strip, run) for strip in between):
        return True
    is_young = len(run.rows) <= _FEWEST_ROWS and not has_currency(last.parts[1].text)
    if is_young or any(is_amount(part.text) for part in row.parts):
        return False
    values = sum(is_quantity(part.text) and not is_year(part.text) for part in last.parts)
    has_amounts = 2 * values >= len(last.parts)
    is_names = all(len(part.text) > 1 for part in row.parts) and len(row.parts) > _FEWEST_ROWS
    are_years = sum(is_year(part.text) for part in row.parts) > 1
    is_dated = are_years and not any(is_year(part.text) for part in last.parts[1:])
    is_led_in = any(is_sentence_long(s.text) and s.text[-1] in ".:" for s in between)
    has_more_columns = is_names and len(row.parts) > len(run.gutters) + 1
    is_apart = row.left > run.gutters[0].start and row.middle - last.middle > _NEXT_ROW * row.size
    is_bolder = row.is_bold and not last.is_bold and row.left > run.gutters[0].start
    return has_amounts and (is_dated or is_led_in or has_more_columns or is_apart or is_bolder)


def _is_header_apart(strip: Strip, run: RowRun) -> bool:
    """Whether words stand over a column of amounts, well below its last one."""
    last = run.rows[-1]
    is_over = strip.left > run.gutters[-1].start and is_amount(last.parts[-1].text.split()[0])
    is_over = is_over and not is_sentence_long(strip.text) and not strip.text[0].islower()
    is_apart = strip.middle - last.middle > _NEXT_ROW * strip.size
    return is_over and is_apart and not is_figure(strip.text)


def _may_be_subhead(strip: Strip, run: RowRun, crossed: int) -> bool:
    """Whether a strip across the columns may name the rows below it, and is no prose."""
    if len(run.gutters) == 1 or (len(strip.parts) > 1 and is_marker(strip.parts[0].text)):
        return False
    text = strip.text
    is_sentence = is_sentence_long(text) and strip.left < run.gutters[0].start
    return not (is_sentence and (crossed == len(run.gutters) or text[-1] == "."))
