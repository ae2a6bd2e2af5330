"""Whether a printed paragraph goes on past the end of its column or its page."""

from okf_core.layout.flow.captions import is_caption
from okf_core.layout.flow.lists import line_marker
from okf_core.layout.flow.open_block import OpenBlock
from okf_core.layout.flow.paragraphs import (
    DEEPEST_FIRST_INDENT,
    RAGGED,
    RECENT_LINES,
    STEADY_INDENT,
    Paragraphs,
)
from okf_core.layout.geometry import FLUSH
from okf_core.text.sentences import (
    dangles,
    ends_clause,
    ends_in_brackets,
    ends_in_small_word,
    ends_sentence,
)


def runs_over(paragraphs: Paragraphs, paragraph: OpenBlock, index: int) -> bool:
    """Whether a paragraph goes on in the next column, or on the next page."""
    geometry = paragraphs.geometry
    last = paragraph.lines[-1]
    before, line = geometry.lines[last], geometry.lines[index]
    is_lower, marker = line.text[0].islower(), line_marker(line)
    if marker and (marker.markdown or ends_clause(before.text)):
        return False
    if line.style.bold and not line.lead and not before.style.bold:
        return False
    is_word = is_lower and not line.style.mono
    is_abbreviated = before.text[-1] == "." and (is_word or ends_in_brackets(before.text))
    if ends_sentence(before.text) and not is_abbreviated:
        return _lacks_indent(paragraphs, paragraph, index)
    if not is_lower and len(paragraph.lines) == 1:
        is_open = ends_in_small_word(before.text) or before.text[-1] == "-"
        is_whole = paragraph.is_item and not is_open
        if is_whole or not geometry.is_full(last, index):
            return False
    if not paragraphs.fills(paragraph, index):
        is_prose = len(paragraph.lines) > 1 and not line.style.mono and not ends_clause(before.text)
        is_unfinished = is_lower or ends_in_small_word(before.text)
        # A browser breaks a line anew where it breaks the page.
        is_near = geometry.room(last) < RAGGED * line.style.size or (
            is_lower and line.style == before.style and geometry.is_full(index)
        )
        is_cut = line.style == before.style and dangles(before.text) and geometry.is_full(index)
        return is_prose and is_unfinished and (is_near or is_cut)
    is_bold = before.style.bold and not before.lead
    alike = (line.style.bold or not is_bold) and not paragraphs.is_fixed(index)
    if line.style.bold and not before.style.bold:  # It may be a term, or a caption's label.
        rest = line.text[line.lead :].lstrip(" ,")
        alike = alike and ends_in_small_word(before.text) and not rest[:1].isupper()
    return is_lower or (alike and not is_caption(line.text))


def _lacks_indent(paragraphs: Paragraphs, paragraph: OpenBlock, index: int) -> bool:
    """Whether a column opens with no indent, after a full line of a paragraph that had one."""
    geometry = paragraphs.geometry
    if len(paragraph.lines) < RECENT_LINES or paragraph.marker:
        return False
    first, second, *_, last = paragraph.lines
    lines, boxes, following = geometry.lines, geometry.boxes, geometry.after[index]
    indent = (boxes[first].left - boxes[second].left) / lines[first].style.size
    return (
        STEADY_INDENT < indent < DEEPEST_FIRST_INDENT
        and lines[index].style == lines[last].style
        and geometry.is_full(last, index)
        and following >= 0
        and abs(boxes[following].left - boxes[index].left) < FLUSH
        and paragraphs.is_next(index, following)
        and geometry.is_full(index, following)
    )
