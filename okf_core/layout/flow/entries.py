"""Where the next entry opens in a printed list of terms and their meanings.

    lamp     Lights the room, unless the switch is off or the
             fuse has blown, and may fill its last line like this
    shade    Dims the lamp.

A term often has a small letter, so it would pass for the rest of the sentence above.
"""

from okf_core.layout.flow.open_block import OpenBlock
from okf_core.layout.flow.paragraphs import ALIGNED
from okf_core.layout.geometry import Geometry
from okf_core.layout.metrics import is_spread
from okf_core.layout.spacing import is_jump, is_level
from okf_core.model.block import BlockKind
from okf_core.model.extraction import Line
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.sentences import dangles, ends_in_small_word

_AFTER_TERM = lazy_pattern("[,:–—]")
_SAME_PLACE = 1  # Points.
_LONGEST_TAG = 24  # Characters.


def is_next_entry(geometry: Geometry, block: OpenBlock, index: int) -> bool:
    """Whether a line opens with a term as the paragraph above it does."""
    first, last = block.lines[0], block.lines[-1]
    lines, line = geometry.lines, geometry.lines[index]
    if block.kind not in (BlockKind.PARAGRAPH, BlockKind.LIST):  # An initial passes for a label.
        return False
    if abs(geometry.boxes[first].left - geometry.boxes[index].left) >= _SAME_PLACE:
        return False
    if lines[last].text[-1] in ",-" or ends_in_small_word(lines[last].text):
        return False
    if _opens_with_term(line) and _opens_with_term(lines[first]):
        return True
    are_names = line.style == lines[first].style and all(
        map(_opens_with_name, (line, lines[first]))
    )
    is_flush = (
        last != first and geometry.boxes[last].left < geometry.boxes[first].left + _SAME_PLACE
    )
    if is_flush and lines[last].text[-1].isalpha() and not line.style.mono:
        return False  # In running text, such a word is only stressed.
    return are_names and not geometry.is_full(last, index)


def is_outdented_term(geometry: Geometry, block: OpenBlock, index: int) -> bool:
    """Whether a line stands out to the left of a paragraph, where no wrapped line would."""
    lines, boxes, last = geometry.lines, geometry.boxes, block.lines[-1]
    before, line, left = lines[last], lines[index], boxes[index].left
    if left > boxes[last].left - line.style.size or before.text[-1] == "-" or dangles(before.text):
        return False
    is_marked = _is_marked(line) and line.style != before.style
    white = boxes[index].bottom - boxes[last].bottom - geometry.pitch(before.style.size)
    if len(block.lines) == 1 or is_level(lines[block.lines[-2]], before):
        # A paragraph's second line stands out from an indented first one too.
        is_whole = before.text[-1] == "." and line.text[0].islower() and not line.style.mono
        return is_marked and (is_whole or white > ALIGNED * line.style.size)
    first = block.lines[0]
    is_back = abs(boxes[first].left - left) < _SAME_PLACE and not is_jump(lines[first], line)
    is_ended = white > _SAME_PLACE or not before.text[-1].isalpha()
    return is_marked or (is_back and is_ended and _is_hung_from(geometry, index, last))


def _is_hung_from(geometry: Geometry, index: int, like: int) -> bool:
    """Whether the next line is set in as `like` is. Under a picture, text keeps its full width."""
    following = geometry.after[index]
    return abs(geometry.boxes[following].left - geometry.boxes[like].left) < _SAME_PLACE


def ends_in_tag(line: Line) -> bool:
    """Whether a bold line reaches the margin only by a word or two there, such as "Variable"."""
    tag = line.text[line.tab :] if line.tab else ""
    return 0 < len(tag) < _LONGEST_TAG and tag[0].isupper() and is_spread(line)


def _is_marked(line: Line) -> bool:
    return line.style.bold or line.style.mono


def _opens_with_term(line: Line) -> bool:
    around = line.text[max(line.lead - 2, 0) : line.lead + 2]
    is_bold = line.style.bold and line.lead > 0 and not line.text[0].islower()
    return is_bold and _AFTER_TERM.search(around) is not None


def _opens_with_name(line: Line) -> bool:
    """Whether only a line's first word is bold, slanted or of a fixed pitch."""
    is_set_off = _is_marked(line) or line.style.italic
    return is_set_off and line.lead > 0 and " " not in line.text[: line.lead - 1]
