"""The lines of a page that are surely formulas, however much they line up as a table's cells do."""

from collections.abc import Collection, Iterator

from okf_core.layout.formulas.bands import MOST_WORDS, bands, count_words, has_number, is_math_font
from okf_core.layout.formulas.page import FormulaPage
from okf_core.layout.formulas.reading import read
from okf_core.model.extraction import Box, bounds
from okf_core.text.mathematics import RELATION

# Type sizes.
_TALL = 2.0  # A bracket around two rows is taller.
_RULE_REACH = 1.5


def formula_lines(page: FormulaPage, free: Collection[int]) -> Iterator[int]:
    """Those around a tall bracket, and equations that have a fraction, a sum or a number."""
    lines = page.lines
    seeds = [index for index in page.inked_lines() if index in free and page.has_built_sign(index)]
    if fonts := set(filter(is_math_font, {lines[index].style.font for index in free})):
        seeds += (
            i for i in free if lines[i].style.font in fonts and RELATION.search(lines[i].text)
        )
    seeds += (i for i in page.uneven_lines() if i in free and _is_typed_equation(page, i))
    ends = (i for i in free if lines[i].text[-1] == ")" and has_number(lines[i].text))
    numbered = (i for end in ends for i in (end, end - 1) if i in free)
    seeds += (i for i in numbered if RELATION.search(lines[i].text))
    for band in bands(page, seeds, free):
        texts, area = [lines[index].text for index in band], bounds([*map(page.extent, band)])
        is_equation = any(map(RELATION.search, texts))
        is_tall = area.height > _TALL * page.body_size and any(map(page.has_built_sign, band))
        if not (is_equation or is_tall) or _is_under_rule(page, area):
            continue
        if not (is_tall or all(count_words(text) <= MOST_WORDS for text in texts)):
            continue
        if any(map(has_number, texts)) or any(map(page.is_scrambled, band)):
            yield from band
        elif len(band) > 1:
            # Rows that make neither an equation nor a sure matrix are better left to a table.
            formula, _, is_stacked = read(page, band)
            yield from band if is_stacked and (is_equation or not formula.is_doubtful) else ()


def _is_typed_equation(page: FormulaPage, index: int) -> bool:
    """Whether a line is from an equation editor, which sets mathematics in ordinary fonts."""
    line = page.lines[index]
    if not RELATION.search(line.text):
        return False
    return "Symbol" in line.style.font or page.is_scrambled(index)


def _is_under_rule(page: FormulaPage, area: Box) -> bool:
    """Whether a rule runs right above or below all of an area, as those of a table do."""
    reach = _RULE_REACH * page.body_size
    return any(
        rule.left < area.left + 1
        and area.right - 1 < rule.right
        and 0 < max(area.top - rule.top, rule.top - area.bottom) < reach
        for rule in page.drawings.rules
    )
