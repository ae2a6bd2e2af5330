"""Read the characters of a page whose lines have been read."""

from array import array
from collections.abc import Iterator, Sequence, Set

from okf_core.extract.pdf.close.bars import BAR_HEIGHTS, barred_by_font, barred_ranges
from okf_core.extract.pdf.close.edges import Edges, read_edges
from okf_core.extract.pdf.close.fractions import with_fractions
from okf_core.extract.pdf.close.inks import inks_of, may_have_tall_signs
from okf_core.extract.pdf.close.scripts import Script, find_scripts
from okf_core.extract.pdf.close.stretches import (
    PlacedText,
    Stretch,
    is_level,
    stretches_of,
)
from okf_core.extract.pdf.close.strikes import STRIKE_HEIGHTS, struck_ranges
from okf_core.extract.pdf.close.strokes import Strokes
from okf_core.extract.pdf.close.turned import turned_heights, turned_phrases
from okf_core.extract.pdf.rows import PageText, PrintedLine
from okf_core.model.close_reading import (
    ClosePage,
    Height,
    InlineKind,
    InlineMark,
    Places,
    TurnedPhrase,
)
from okf_core.model.extraction import ASCENT, Box, new_record
from okf_core.model.table import Piece


def read_closely(
    text: PageText,
    rows: Sequence[PrintedLine],
    rules: Sequence[Box],
    barred_fonts: Set[int],
    edges: Edges | None,
) -> ClosePage:
    """`edges` are those of the characters, if they have been read already."""
    glyphs, drawn = text.glyphs, Strokes(rules)
    edges = edges or read_edges(glyphs)
    for left, right in text.typed:
        for side, value in zip(edges, (left, right, 0, 0), strict=True):
            side.append(value)
    starts = array("I")
    heights: dict[int, Sequence[Height]] = {}
    inks: dict[int, dict[int, Box]] = {}
    marks: list[InlineMark] = []
    turned: list[TurnedPhrase] = []
    uneven: dict[int, tuple[PlacedText, Sequence[Stretch]]] = {}
    for place, row in enumerate(rows):
        indexes = text.char_indexes(row)
        if isinstance(indexes, range):
            start = indexes.start
        else:  # Its characters get a second entry, in the order of its text.
            start = len(edges.lefts)
            for side in edges:
                side.fromlist([side[index] for index in indexes])
        starts.append(start)
        own, size = slice(start, start + len(indexes)), row.style.size
        feet = edges.feet[own]
        level = is_level(row.text, edges.heads[own], feet, size)
        if (not level or may_have_tall_signs(row.text)) and (
            found := inks_of(row, indexes, glyphs)
        ):
            inks[place] = found
        may_be_turned = not level or len(row.text) == 1
        is_turned = may_be_turned and glyphs.turns(row.first) != glyphs.frame.turns
        may_be_marked = barred_fonts or (rules and drawn.may_cross(row))
        if level and not (is_turned or may_be_marked):
            continue
        line = new_record(PlacedText, (row.text, indexes, edges.lefts[own], edges.rights[own]))
        if is_turned:
            turned += (phrases := turned_phrases(place, line, size, glyphs))
            heights[place] = turned_heights(phrases, size)
            continue
        ranges: list[tuple[int, int, InlineKind]] = []
        baseline = row.top + ASCENT * size
        if may_be_marked and (strikes := drawn.over(row, baseline, STRIKE_HEIGHTS)):
            struck = struck_ranges(line, strikes, size, glyphs)
            ranges += [(*span, InlineKind.STRUCK) for span in struck]
        if may_be_marked and (bars := drawn.over(row, baseline, BAR_HEIGHTS)):
            barred = barred_ranges(line, bars, size, baseline, rows, rules)
            ranges += [(*span, InlineKind.BARRED) for span in barred]
        if barred_fonts:
            barred = barred_by_font(line, glyphs, barred_fonts)
            ranges += [(*span, InlineKind.BARRED) for span in barred]
        if not level and (stretches := stretches_of(line, edges.heads[own], feet, glyphs)):
            uneven[place] = line, stretches
            scripts = find_scripts(line, stretches)
            heights[place] = list(_heights(stretches, scripts))
            ranges += [(script.start, script.end, script.kind) for script in scripts]
        for first, end, kind in sorted(ranges):
            marks.append(InlineMark(Piece(place, first, end), kind))
    places = Places(starts, edges.lefts, edges.rights, heights, turned, inks)
    return ClosePage(places, with_fractions(marks, rows, uneven, drawn) if rules else marks)


def _heights(stretches: Sequence[Stretch], scripts: Sequence[Script]) -> Iterator[Height]:
    """A script counts as level with its base, so that it stays in its row of a table."""
    for place, stretch in enumerate(stretches):
        base = stretch
        if scripts:
            base = next((s.base for s in scripts if s.start <= stretch.start < s.end), stretch)
        middle = base.baseline - (ASCENT - 0.5) * base.size
        start = place and stretch.start
        yield new_record(Height, (start, middle, base.size, stretch.baseline, stretch.size))
