"""Decide what each line is part of, one question at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from okf_core.layout.contents.listing import Listing
from okf_core.layout.contents.proof import find_contents
from okf_core.layout.figures.finding import figure_blocks, find_figures
from okf_core.layout.flow import flow_blocks
from okf_core.layout.flow.floats import FOUND_FIRST
from okf_core.layout.flow.printed import floats_and_blocks
from okf_core.layout.furniture import find_furniture
from okf_core.layout.geometry import Geometry
from okf_core.layout.metrics import body_type, with_spacing
from okf_core.layout.tables.regions import find_tables
from okf_core.layout.titles.finding import find_titles
from okf_core.layout.titles.matching import Finder
from okf_core.layout.titles.title import Title
from okf_core.model.block import Block
from okf_core.model.extraction import Aside, Extraction
from okf_core.model.figure import Figure

CONTENTS_REASON = "contents"


class Layout(NamedTuple):
    """What was decided about a document's lines.

    Every line with text is in one of the blocks, or in one of the asides.
    """

    geometry: Geometry
    blocks: Sequence[Block]
    floats: list[Block]  # The tables, figures and notes among them.
    asides: list[Aside]  # They may overlap; the first reason for a line stands.
    titles: list[Title]  # The lines of the blocks that are set like titles.
    contents: list[Listing]
    finder: Finder
    figures: tuple[Figure, ...]


def lay_out(extraction: Extraction) -> Layout:
    """Settle the furniture, figures, tables, titles, contents and running text of a document."""
    metrics = body_type(extraction)
    asides = [*extraction.asides, *find_furniture(extraction, metrics.body)]
    geometry = Geometry(extraction, metrics, asides)

    figures = tuple(find_figures(geometry))
    labels = figure_blocks(figures)
    geometry.mark_tables(labels)  # Labels say as little about the running text as cells do.
    tables = find_tables(geometry)
    geometry.mark_tables(tables)
    geometry.metrics = with_spacing(metrics, extraction, geometry.order, geometry.in_table)

    titles = [] if extraction.declares_sections else find_titles(geometry)
    finder = Finder(geometry)
    contents = find_contents(finder, titles)
    for listing in contents:
        if listing.in_text:
            titles = [title for title in titles if not listing.start <= title.start < listing.end]
        else:
            asides.append(Aside(listing.start, listing.end, CONTENTS_REASON))
            geometry.set_aside_contents(listing.start, listing.end)

    kept = [index for index, aside in enumerate(geometry.aside) if not aside]
    whole = [
        block._replace(lines=tuple(index for index in block.lines if not geometry.aside[index]))
        for block in (*labels, *tables)
    ]
    by_line = {index: block for block in whole for index in block.lines}
    blocks: Sequence[Block]
    if geometry.typeset:
        floats, blocks = floats_and_blocks(geometry, kept, by_line)
    else:
        blocks = flow_blocks(geometry, kept, by_line)
        floats = [block for block in blocks if block.kind in FOUND_FIRST]
    titles = [title for title in titles if not geometry.aside[title.start]]
    return Layout(geometry, blocks, floats, asides, titles, contents, finder, figures)
