"""Running heads, page numbers and watermarks: what belongs to the page and not to the text."""

from okf_core.layout.furniture.edges import plain_edges, typeset_edges
from okf_core.layout.furniture.fixtures import crowded_heads, rest_of_form
from okf_core.layout.furniture.floating import floating_feet
from okf_core.layout.furniture.repeats import FOLIO, without_page_breaks
from okf_core.layout.furniture.restated import contents_links, continued_titles, turnover_remarks
from okf_core.layout.furniture.running import running_lines
from okf_core.layout.furniture.section_heads import section_heads
from okf_core.layout.furniture.sides import left_upright, thumb_tabs
from okf_core.layout.furniture.stamps import watermarks
from okf_core.model.extraction import Aside, Extraction, Flow, Line, Style

_MOST_SET_ASIDE = 0.6  # Of the lines. More means that the pages are forms, and all alike.


def find_furniture(extraction: Extraction, body: Style) -> list[Aside]:
    """The lines to set aside, one by one, each with its reason."""
    lines = extraction.lines
    if not lines or extraction.flow is Flow.MARKDOWN:
        return []
    if (lines[-1].origin.page or 0) <= 1:
        found = [] if extraction.pages else without_page_breaks(lines)
        return [Aside(index, index + 1, "running head") for index in found]
    edges = typeset_edges(extraction) if extraction.pages else plain_edges(lines)
    running, counters = running_lines(edges, extraction, body)
    reasons = dict.fromkeys(watermarks(extraction, body), "watermark")
    reasons |= dict.fromkeys(left_upright(extraction, running), "running head")
    reasons |= {index: _reason(lines[index]) for index in thumb_tabs(extraction)}
    reasons |= dict.fromkeys(contents_links(edges, lines), "running head")
    if extraction.pages:
        numbers, feet = floating_feet(extraction, counters, body)
        reasons |= dict.fromkeys(feet, "running head") | dict.fromkeys(numbers, "page number")
    for edge in edges:
        if edge.line in counters or (
            edge.line in running and all(i in running or i in reasons for i in edge.outer)
        ):
            reasons[edge.line] = _reason(lines[edge.line])
    if extraction.pages:
        fixed = [*crowded_heads(extraction, reasons), *rest_of_form(extraction, reasons)]
        reasons |= dict.fromkeys(fixed, "running head")
        reasons |= dict.fromkeys(section_heads(edges, reasons, extraction, body), "running head")
        reasons |= dict.fromkeys(continued_titles(edges, reasons, extraction), "running head")
        reasons |= dict.fromkeys(turnover_remarks(lines), "running head")
    if len(reasons) > _MOST_SET_ASIDE * len(lines):
        return []
    return [Aside(index, index + 1, reasons[index]) for index in sorted(reasons)]


def _reason(line: Line) -> str:
    return "page number" if FOLIO.fullmatch(line.bare) else "running head"
