"""Listings that a font alone doesn't show: grammars, and code with numbers or spread letters."""

from okf_core.extract.pdf.listings.grammars import grammar_rows
from okf_core.extract.pdf.listings.numbered import numbered_rows
from okf_core.extract.pdf.listings.spread import spread_rows
from okf_core.extract.pdf.rows import PageText, PrintedLine


def with_listings(
    page: PageText, rows: list[PrintedLine]
) -> tuple[list[PrintedLine], tuple[int, ...]]:
    """The rows with those of listings as they were typed, and the places of these."""
    listed = grammar_rows(page, rows) | numbered_rows(page, rows) | spread_rows(page, rows)
    if not listed:
        return rows, ()
    return [listed.get(place, row) for place, row in enumerate(rows)], tuple(sorted(listed))
