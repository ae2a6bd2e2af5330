"""The ruled tables of a PDF, as an overlay on its lines.

pdfplumber finds the cells, but from PDFium's rules and words. That spares parsing the page a
second time, and a cell then holds the very characters of the extraction.
"""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from typing import Any

from pypdfium2 import raw

from okf_core.extract.pdf.document import open_pdf
from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.page import Pages
from okf_core.extract.pdf_tables.cells import closed_grids, open_grids, stripes
from okf_core.extract.pdf_tables.filling import fill
from okf_core.extract.pdf_tables.rules import may_hold_table, page_rules
from okf_core.extract.pdf_tables.words import Words
from okf_core.model.table import Table


def read_tables(data: bytes, password: str | None, starts: Sequence[int]) -> tuple[Table, ...]:
    """`starts` has the index of each page's first line."""
    with closing(open_pdf(data, password)) as document:
        return tuple(
            table
            for index, start in enumerate(starts)
            for table in _page_tables(document.raw, index, start)
        )


def _page_tables(document: Any, index: int, start: int) -> list[Table]:
    with _loaded(document, index) as page:
        rules = page_rules(page) if page else []
    if not may_hold_table(rules):
        return []
    with closing(Pages(document)) as pages:
        read = pages.read(index)
    if not read.rows:
        return []
    rules = [read.frame.box(*rule) for rule in rules]
    with _loaded(document, index) as page:
        raw.FPDFPage_SetRotation(page, read.frame.turns)
        text_page = raw.FPDFText_LoadPage(page)
        try:
            words = Words(Glyphs(text_page, read.frame), read.rows, start)
            closed = closed_grids(rules)
            later = stripes(closed, words)
            grids = chain((g for g in closed if g not in later), open_grids(rules, words), later)
            tables = [table for cells in grids if (table := fill(index + 1, cells, words))]
        finally:
            raw.FPDFText_ClosePage(text_page)
    return sorted(tables, key=lambda table: min(min(cell) for cell in table.rows[0] if cell))


@contextmanager
def _loaded(document: Any, index: int) -> Iterator[Any]:
    page = raw.FPDF_LoadPage(document, index)
    try:
        yield page
    finally:
        raw.FPDF_ClosePage(page)
