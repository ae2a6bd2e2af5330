"""Running heads that name their section, and change too often to be known by repeating."""

from collections.abc import Container

from okf_core.layout.furniture.edges import Edge
from okf_core.layout.furniture.running import MODEST_SIZE
from okf_core.model.extraction import Extraction, Line, Style
from okf_core.text.labels.numbers import label_of

_LARGER = 1.1  # Times a head's size, for the title that it repeats.
_FEWEST_PAGES = 8  # Fewer don't show how high the text starts.
_SHORTEST_TITLE = 4  # Letters.
_CLEAR = 1.5  # Type sizes from the top of a head to that of the highest text.


def section_heads(
    edges: list[Edge], furniture: Container[int], extraction: Extraction, body: Style
) -> set[int]:
    """The lines above the text of all pages that say again, in modest type, what a title says."""
    if len(extraction.pages) < _FEWEST_PAGES:
        return set()
    lines = extraction.lines
    tops = [edge for edge in edges if edge.band.is_top and edge.line not in furniture]
    text_start = min((edge.band.distance for edge in tops if not edge.apart), default=0)
    heads = {
        edge.line: lines[edge.line].style.size
        for edge in tops
        if edge.apart and not edge.outer
        if edge.band.distance + _CLEAR * lines[edge.line].style.size < text_start
        if lines[edge.line].style.size <= MODEST_SIZE * body.size
    }
    if not heads:
        return set()
    least = _LARGER * max(heads.values())
    titles = {_letters(line) for line in lines if line.style.size > least}
    titles = {title for title in titles if len(title) >= _SHORTEST_TITLE}
    return {index for index in heads if _is_made_of(_letters(lines[index]), titles)}


def _letters(line: Line) -> str:
    """A line without its label, such as "Chapter 2", and without numbers."""
    label = label_of(line.bare)
    return "".join(filter(str.isalpha, label.rest if label else line.bare)).casefold()


def _is_made_of(text: str, titles: Container[str]) -> bool:
    """Whether a text is a title, or two: those of a section and of its chapter."""
    halves = ((text[:at], text[at:]) for at in range(len(text)))
    return text in titles or any(left in titles and right in titles for left, right in halves)
