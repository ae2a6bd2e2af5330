"""How a printed line stands to the paragraph above it: how near, and after how full a line.

`wrapped_lines.py` and `column_ends.py` decide from that whether the paragraph goes on.
"""

from okf_core.layout.flow.open_block import OpenBlock
from okf_core.layout.geometry import FLUSH, Geometry
from okf_core.layout.metrics import letter_width
from okf_core.layout.sizes import is_same_size
from okf_core.layout.spacing import APART, TOP, is_jump, is_level
from okf_core.model.block import BlockKind
from okf_core.model.extraction import Line
from okf_core.text.scripts import FIRST_IDEOGRAPH
from okf_core.text.sentences import dangles, ends_clause

# Distances, in type sizes.
_REACH_RIGHT, _REACH_LEFT = 2, 4  # How far beside a line the next may stand.
_LOOSE_PITCH = 1.35  # After a full line that ends in the middle of a clause.
_FORMULA_PITCH = 2.15  # If the sentence plainly goes on, past a tall formula or at double spacing.
_PLAIN_BREAK, _PLAIN_BREAK_IN_SENTENCE = 0.45, 1.25  # The white that is more than those two allow.
_JUSTIFIED_WIDTH = 12
_OUTRUN = 4
ALIGNED = 0.5
STEADY_INDENT = 0.7
DEEPEST_FIRST_INDENT = 4
RAGGED = 10  # By which a line of a paragraph may fall short.

RECENT_LINES = 3  # Those that show a paragraph's own margin.
FEW_SPACES, _MANY_SPACES = 3, 5  # A line with more reads as prose.
_FIXED_PITCH = 0.97  # Of the usual width of a letter of code.
_ALIKE_SHARE = 0.3  # Of the words of a line.
_WIDE = 0.7  # Of the width of prose.


class Paragraphs:
    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self._lines, self._boxes, self._metrics = geometry.lines, geometry.boxes, geometry.metrics
        self._space = geometry.space

    def is_parted(self, block: OpenBlock, index: int) -> bool:
        """A common case, made quick: plain white parts a line of text from the prose above."""
        line, last = self._lines[index], block.lines[-1]
        least = (
            _PLAIN_BREAK_IN_SENTENCE
            if may_be_in_sentence(self._lines[last], line)
            else _PLAIN_BREAK
        )
        return (
            least < self._space[index] < TOP
            and last == index - 1
            and line.style.size <= self._metrics.size
            and block.kind is not BlockKind.CODE
            and len(self._lines[last].text) > 1
        )

    def is_next(self, last: int, index: int, paragraph: OpenBlock | None = None) -> bool:
        """Whether a line stands right below another, at the spacing of a paragraph."""
        before, line = self._lines[last], self._lines[index]
        upper, lower = self._boxes[last], self._boxes[index]
        size = before.style.size if before.style.size > line.style.size else line.style.size
        if lower.bottom < upper.top or before.origin.page != line.origin.page:
            return False
        if (
            lower.left > upper.right + _REACH_RIGHT * size
            or lower.right < upper.left - _REACH_LEFT * size
        ):
            return False
        if self.geometry.is_loosely_wrapped(index) and self.geometry.before[index] == last:
            return True
        step, pitch = lower.bottom - upper.bottom - APART * size, self.geometry.pitch(size)
        if paragraph is None:
            return step < pitch
        above = self._lines[paragraph.lines[-2]] if len(paragraph.lines) > 1 else None
        has_own_pitch = above is not None and not (
            is_jump(above, before) or is_level(above, before)
        )
        if has_own_pitch:
            pitch = max(upper.bottom - self._boxes[paragraph.lines[-2]].bottom, size)
        if step < pitch:
            return True
        loosest = 0 if has_own_pitch else _LOOSE_PITCH
        if may_be_in_sentence(before, line) and not self._is_displayed(paragraph, index):
            loosest = _FORMULA_PITCH
        return (
            step < loosest * size
            and not ends_clause(before.text)
            and self.geometry.is_full(last, index)
        )

    def _is_displayed(self, paragraph: OpenBlock, index: int) -> bool:
        """Whether a line or the one above it is set off from the text, by its type or an indent."""
        last = paragraph.lines[-1]
        before, line = self._lines[last], self._lines[index]
        shift = (self._boxes[index].left - self._boxes[last].left) / line.style.size
        if shift > 1 and (len(paragraph.lines) > 1 or line.style.mono):
            return True
        is_other = line.style.mono != before.style.mono or line.style.bold != before.style.bold
        own = line if line.style.mono or line.style.bold else before
        return (is_other and not own.lead) or (line.style.mono and shift < -1)

    def is_in_next_column(self, paragraph: OpenBlock, index: int) -> bool:
        """Whether a line in other type only happens to be level with a paragraph's full line."""
        last = paragraph.lines[-1]
        size = self._lines[last].style.size
        return (
            len(paragraph.lines) >= RECENT_LINES
            and self._boxes[index].left - self._boxes[last].right > _REACH_RIGHT * size
            and not is_same_size(self._lines[index].style.size, size)
            and self._lines[index].text.count(" ") > FEW_SPACES
            and self.geometry.is_full(last, index)
        )

    def is_fixed(self, index: int) -> bool:
        """Whether a whole line has the fixed pitch of code, be it in several colours or weights."""
        line = self._lines[index]
        if not line.style.mono or self._metrics.typewritten:
            return False
        return not line.lead or letter_width(line) > _FIXED_PITCH * self._metrics.code_letter

    def fills(self, paragraph: OpenBlock, index: int) -> bool:
        """Whether a paragraph's last line is full, by its column's margin or by its own."""
        last = paragraph.lines[-1]
        if self.geometry.is_full(last, index):
            return not self._is_outrun(last, index)
        lines, boxes = self._lines, self._boxes
        before, right, width = lines[last], boxes[last].right, boxes[last].width
        if width <= min(_JUSTIFIED_WIDTH * before.style.size, _WIDE * self._metrics.width):
            return False
        if " = " in before.text or "//" in before.text:  # Rows of sums or code are often alike.
            return False
        recent = paragraph.lines[-1 - RECENT_LINES : -1]
        ends = [boxes[other].right for other in recent if not is_jump(lines[other], before)]
        ends += () if is_jump(before, lines[index]) else [boxes[index].right]
        if width > _JUSTIFIED_WIDTH * before.style.size and any(
            abs(end - right) < FLUSH for end in ends
        ):
            return not _are_alike(before.text, lines[index].text)
        if width <= _WIDE * self._metrics.width or before.text.count(" ") <= _MANY_SPACES:
            return False
        word = self.geometry.first_word(index)
        is_known = len(paragraph.lines) > 1 or max(ends, default=0) > right - word
        return (
            (is_known or not ends_clause(before.text))
            and max(ends, default=right) - right < word
            and not _are_alike(before.text, lines[index].text)
        )

    def _is_outrun(self, last: int, index: int) -> bool:
        """Whether the next line shows that the margin is much farther out than it seemed."""
        before, line = self._lines[last], self._lines[index]
        beyond = self._boxes[index].right - self._boxes[last].right
        return (
            beyond > _OUTRUN * line.style.size
            and not (line.text[0].islower() or before.text[-1] in ",-" or dangles(before.text))
            and beyond > self.geometry.first_word(index) + _OUTRUN * line.style.size
            and not (line.style.mono or is_jump(before, line))
        )


def _are_alike(above: str, text: str) -> bool:
    """Whether two lines have many words at the same places, and so are as wide by no chance."""
    same = sum(map(str.__eq__, above.split(), words := text.split()))
    return same > 1 and same >= _ALIKE_SHARE * len(words)


def may_be_in_sentence(before: Line, line: Line) -> bool:
    """Whether a line opens with a small letter, or follows a script that has none."""
    return line.text[0].islower() or before.text[-1] >= FIRST_IDEOGRAPH
