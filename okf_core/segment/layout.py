"""What is usual in this document, and how each line stands to its neighbours."""

from collections import Counter
from collections.abc import Iterable

from okf_core.model.extraction import Aside, Box, Extraction, Flow, Style

# Values of `Layout.space` where there is nothing to measure.
TOP = 99.0  # The line opens a page or a column.
BESIDE = -99.0  # It shares a row with the line before.

# Values of `Layout.aside`.
FURNITURE = 1
CONTENTS = 2

APART = 0.22  # From here on a space parts two paragraphs.
_NOWHERE = Box(0.0, 0.0, 0.0, 0.0)


def body_style(extraction: Extraction) -> tuple[Style, frozenset[Style]]:
    """The style of the running text, and all those that set a good part of it."""
    sample = extraction.lines[:: len(extraction.lines) // 4000 | 1]
    lines = [line for line in sample if not line.kind]
    weights: Counter[Style] = Counter()
    for line in lines:
        # Long lines are prose; short ones may be tables or headings.
        weights[line.style] += min(len(line.text), 80) ** 2
    total = weights.total()
    prose = {s: n * (0.15 if s.mono else 0.3 if s.bold else 1) for s, n in weights.items()}
    sizes: Counter[float] = Counter()
    for style, weight in prose.items():
        sizes[style.size] += int(weight)
    body = max(prose, key=lambda style: (sizes[style.size], prose[style]), default=Style())
    common = {
        style
        for style, weight in weights.items()
        if weight > 0.12 * total and not style.bold and not style.italic and len(lines) > 150
    }
    return body, frozenset({body, *common})


class Layout:
    """Lists here have an entry for each line, and pass over blank lines and those set aside."""

    def __init__(self, extraction: Extraction, asides: Iterable[Aside]) -> None:
        self.extraction = extraction
        self.lines = lines = extraction.lines
        self.typeset = extraction.flow == Flow.TYPESET
        self.plain = extraction.flow == Flow.PLAIN
        self.body, self.text_styles = body_style(extraction)
        self.size = self.body.size or 1.0
        self._sizes = {s.size: s for s in sorted(self.text_styles) if not s.mono}
        self._bodies: dict[int, Style] = {}
        self.aside = bytearray(len(lines))
        for start, end, _ in asides:
            self.aside[start:end] = bytes([FURNITURE]) * (end - start)
        self.order = [
            index
            for index, line in enumerate(lines)
            if not self.aside[index] and (self.typeset or line.bare.strip())
        ]
        self.before = [-1] * len(lines)
        self.after = [-1] * len(lines)
        for first, second in zip(self.order, self.order[1:], strict=False):
            self.after[first], self.before[second] = second, first
        self.boxes: list[Box] = [line[1][5] or _NOWHERE for line in lines]
        # The room above each line beyond the usual leading, in body sizes or in blank lines.
        self.space = [TOP] * len(lines)
        self.leading = 0.0
        if self.typeset:
            self._measure()
        else:
            for index in self.order[1:]:
                self.space[index] = min(index - self.before[index] - 1, 2)
        indents = Counter(
            len(text) - len(text.lstrip())
            for text in (lines[i].bare for i in (self.order if self.plain else ()))
            if len(text) > 50
        )
        self.indent = max(indents, key=indents.__getitem__, default=0)  # That of plain prose.
        # Some text has no blank lines, and then their absence says nothing.
        self.spaced = len(self.order) - self.space.count(0) > len(self.order) / 12 + 1
        breaks = [
            self.space[i]
            for i in self.order[:: len(self.order) // 5000 + 1]
            if APART < self.space[i] < 3
            and lines[i].style == self.body == lines[self.before[i]].style
        ]
        # The usual room between paragraphs; 0 where only an indent parts them.
        usual = len(breaks) > min(len(self.order), 5000) / 60
        self.paragraph = sorted(breaks)[len(breaks) // 2] if usual else 0.0

    def _measure(self) -> None:
        lines, boxes, body, space = self.lines, self.boxes, self.body, self.space
        gaps: dict[int, float] = {}
        usual: Counter[float] = Counter()
        for first, second in zip(self.order, self.order[1:], strict=False):
            if lines[first][1][4] != lines[second][1][4]:
                continue
            (_, top, right, bottom), (left, next_top, _, next_bottom) = boxes[first], boxes[second]
            if next_top > bottom - 0.4 * (next_bottom - next_top):
                gaps[second] = gap = next_top - bottom
                if lines[second][3] == body == lines[first][3] and len(lines[first][0]) > 30:
                    usual[gap * 2 // 1 / 2] += 1
            elif next_bottom > top + 1 and left > right - 1:
                space[second] = BESIDE
        self.leading = max(usual, key=usual.__getitem__, default=0.2 * self.size) + 0.25
        if self.leading > 0.7 * self.size:
            # One-line paragraphs can outnumber wrapped lines.
            tight = [gap for gap in usual if usual[gap] > usual.total() / 6]
            self.leading = min(tight, default=self.leading - 0.25) + 0.25
        for index, gap in gaps.items():
            space[index] = (gap - self.leading) / self.size

    def set_aside_contents(self, start: int, end: int) -> None:
        self.aside[start:end] = bytes(flag or CONTENTS for flag in self.aside[start:end])

    def body_at(self, index: int) -> Style:
        """The body style of a line's page. An annex may be set smaller than the rest."""
        number = self.page(index)
        if len(self._sizes) < 2 or not self.typeset:
            return self.body
        if number not in self._bodies:
            page = self.extraction.pages[number - 1]
            counts = Counter(line.style for line in self.lines[page.start : page.end])
            local = max(self._sizes.values(), key=counts.__getitem__)
            self._bodies[number] = (
                self.body if counts[self.body] > 1 or counts[local] < 20 else local
            )
        return self._bodies[number]

    def page(self, index: int) -> int:
        return self.lines[index].origin.page or 0

    def margins(self, index: int, furniture: bool = True) -> tuple[float, float]:
        """The left and right edges of the column around a typeset line.

        A running head shows the width of a page of short lines, but may overhang a column.
        """
        left, _, right, _ = self.boxes[index]
        page = self.extraction.pages[self.page(index) - 1]
        margin, edge = left, right
        near = slice(max(page.start, index - 8), min(page.end, index + 14))
        for (x0, _, x1, _), aside in zip(self.boxes[near], self.aside[near], strict=True):
            if x0 < right + 20 and left < x1 and (furniture or aside != FURNITURE):
                margin, edge = x0 if x0 < margin else margin, x1 if x1 > edge else edge
        return margin, edge

    def is_centred(self, index: int) -> bool:
        """Whether the line stands in the middle of its column, clear of both edges."""
        left, _, right, _ = self.boxes[index]
        margin, edge = self.margins(index, furniture=False)
        size = self.lines[index].style.size
        return left - margin > size and abs(left - margin - edge + right) < 0.35 * size

    def is_indented(self, index: int) -> bool:
        """Whether an indent opens a paragraph here, after one that has ended."""
        before = self.before[index]
        if before < 0 or self.lines[before].text[-1] not in ".:”’)":
            return False
        return self.boxes[index][0] - self.margins(index)[0] > 0.5 * self.lines[index].style.size

    def is_full(self, index: int) -> bool:
        """Whether the first word of the next line would not have fitted on this one."""
        following = self.after[index]
        if following < 0:
            return False
        text, next_text = self.lines[index].bare, self.lines[following].bare
        word = len(next_text.split(None, 1)[0]) + 1 if next_text.strip() else 0
        if not self.typeset:
            return len(text) + word > 62
        left, _, right, _ = self.boxes[index]
        if next_text[0] > "\u2e7f":
            word = 2
        margin, edge = self.margins(index)
        pitch = (right - left) / len(text)
        return right + (word + 3) * pitch > edge and edge - margin > 10 * self.size
