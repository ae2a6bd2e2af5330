"""The habits of a typeset document: its type, its line spacing and its margins."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from okf_core.model.extraction import Box, Extraction, Line

_LONG = 14  # A line this many times as wide as its type is high may have been wrapped.
_NO_BOX = Box(0.0, 0.0, 0.0, 0.0)


def box_of(line: Line) -> Box:
    return line.origin.box or _NO_BOX


def is_level(before: Line, line: Line) -> bool:
    """Whether a line stands beside the one before it."""
    (_, top, right, bottom), (left, other_top, _, other_bottom) = box_of(before), box_of(line)
    shared = min(bottom, other_bottom) - max(top, other_top)
    least = min(before.style.size, line.style.size)
    return shared > least / 2 and left > right - 2 and before.origin.page == line.origin.page


def is_jump(before: Line, line: Line) -> bool:
    """Whether a line starts another page or column."""
    return line.origin.page != before.origin.page or box_of(line)[3] < box_of(before)[1]


class Measures:
    def __init__(self, extraction: Extraction, prose: bytearray) -> None:
        """`prose` marks the lines that are neither set aside nor in a table."""
        self._extraction = extraction
        self._prose = prose
        lines = [line for line, wanted in zip(extraction.lines, prose, strict=True) if wanted]
        sizes: Counter[float] = Counter()
        mono = 0
        for line in lines:
            sizes[line.style.size] += len(line.text) * (1 if line.style.mono else 5)
            mono += line.style.mono * len(line.text)
        self.size = max(sizes, key=sizes.__getitem__, default=10.0)
        # In a typewritten document, a fixed pitch doesn't mean code.
        self.typewritten = mono > 0.85 * sum(len(line.text) for line in lines)
        pitches: defaultdict[float, Counter[float]] = defaultdict(Counter)
        widths = []
        for before, line in pairwise(lines):
            size = before.style.size
            left, top, right, _ = box_of(before)
            pitch = box_of(line)[1] - top
            wrapped = right - left > _LONG * size and before.text[-1] not in ".:;。"
            if wrapped and line.style.size == size and 0.9 * size < pitch < 2.8 * size:
                pitches[size][round(pitch * 2) / 2] += 1
                if size == self.size:
                    widths.append(right - left)
        self._pitches = {size: seen.most_common(1)[0] for size, seen in pitches.items()}
        self.width = median(widths) if widths else 0.0
        fixed = [ln for ln in lines if ln.style.mono and not ln.lead and len(ln.text) > 10]
        self._letter = median(map(_letter_width, fixed)) if fixed else 0.6
        self._page: int | None = None
        self._boxes: list[Box] = []
        self._margins: dict[tuple[int, bool], float] = {}

    def is_fixed(self, line: Line) -> bool:
        """Whether a whole line has the fixed pitch of code, be it in several colours or weights."""
        if not line.style.mono or self.typewritten:
            return False
        return not line.lead or _letter_width(line) > 0.97 * self._letter

    def pitch(self, size: float) -> float:
        """From one line of a paragraph to the next."""
        pitch, seen = self._pitches.get(size, (0.0, 0))
        if seen >= 3 or (seen and size == self.size and pitch < 1.6 * size):
            return pitch
        usual, seen = self._pitches.get(self.size, (0.0, 0))
        return size * (min(usual / self.size, 1.5) if seen >= 3 else 1.3)

    def room(self, line: Line) -> float:
        """The white space between a line's end and the margin of its column."""
        left, _, right, _ = box_of(line)
        if line.origin.page != self._page:
            self._turn_to(line.origin.page or 1)
        across = right - left > 1.2 * self.width
        key = (int(left / 4), across)
        if key not in self._margins:
            ends = sorted(
                x1
                for x0, _, x1, _ in self._boxes
                if x0 < left + 3 * self.size < x1 and (across or x1 - x0 < 1.25 * self.width)
            )
            # An address or a formula may run into the margin.
            self._margins[key] = ends[-1 - len(ends) // 12] if ends else 0.0
            if len(ends) < 6 and not across:
                start = min((box[0] for box in self._boxes if box[2] > left), default=left)
                least = min(start, left) + 0.9 * (self.width or _LONG * 2 * self.size)
                self._margins[key] = max(self._margins[key], least)
        return self._margins[key] - right

    def _turn_to(self, number: int) -> None:
        page = self._extraction.pages[number - 1]
        lines = (self._extraction.lines[i] for i in range(page.start, page.end) if self._prose[i])
        boxes = (box_of(line) for line in lines if self.typewritten or not line.style.mono)
        self._boxes = [box for box in boxes if box[2] - box[0] > _LONG * self.size]
        self._page, self._margins = number, {}


def _letter_width(line: Line) -> float:
    """Relative to the type size. The box ends with the last letter's ink, a little short."""
    left, _, right, _ = box_of(line)
    return (right - left) / (len(line.text) - 0.2) / (line.style.size or 1)
