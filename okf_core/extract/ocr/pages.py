"""Scanned pages in the shape of typeset ones, so that all later steps treat them alike."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise

from okf_core.extract.ocr.order import Level, in_order
from okf_core.extract.ocr.recognising import ScannedPage
from okf_core.extract.ocr.typefaces import Typefaces
from okf_core.extract.ocr.words import ScannedLine, ScannedWord
from okf_core.extract.pdf.frame import Frame
from okf_core.extract.pdf.lines import LineMaker
from okf_core.extract.pdf.page import ReadPage
from okf_core.extract.pdf.rows import PrintedLine
from okf_core.model.close_reading import ClosePage, InlineKind, InlineMark, Places
from okf_core.model.extraction import ASCENT, Box, DoubtedWord, Ocr, Scan
from okf_core.model.table import Piece

_LEADER = "........"
_NOISE = 35  # A line with no word surer than this is a picture, a stain or handwriting.
_DOUBTED, _DOUBTED_FIGURE = 60, 80  # Confidences. No dictionary helps a reader with a figure.
_FIGURE = re.compile(r"\d")
_IDEOGRAPHS = re.compile(r"[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")
_MUCH_LARGER = 1.4
# Type sizes.
_TAB = 1.1
_ON_BASELINE = 0.25
_STRIKE = (0.15, 0.5)  # Above the baseline.
_BEARING = 0.05  # From a letter's ink to the edge of its advance, which the later steps measure.


def as_read_pages(scans: Sequence[ScannedPage]) -> list[ReadPage]:
    """All scanned pages of one document."""
    typefaces = Typefaces(line for scan in scans for line in scan.lines if _is_legible(line))
    maker = LineMaker()
    return [_Setter(scan, typefaces).page(maker) for scan in scans]


def _is_legible(line: ScannedLine) -> bool:
    return any(word.confidence > _NOISE or _FIGURE.search(word.text) for word in line.words)


class _Setter:
    """Makes the rows of one page, with the places of their characters."""

    def __init__(self, scan: ScannedPage, typefaces: Typefaces) -> None:
        self._scan, self._typefaces = scan, typefaces
        self._rows: list[PrintedLine] = []
        self._starts, self._lefts, self._rights = array("I"), array("f"), array("f")
        self._marks: list[InlineMark] = []
        self._doubted: list[DoubtedWord] = []
        self._leaders: set[Box] = set()

    def page(self, maker: LineMaker) -> ReadPage:
        scan = self._scan
        legible = list(filter(_is_legible, scan.lines))
        for level in in_order(legible, scan.drawings.rules):
            for row in self._rows_of(level):
                self._add_row(row)
        dotted = (
            Box(box.left, box.top, box.right, box.top)
            for box in scan.dots
            if box not in self._leaders
        )
        is_unread = len(legible) < len(scan.lines) - len(legible)
        return ReadPage(
            Frame(0, 0, scan.width, scan.height, 0),
            scan.turn,
            maker.lines(self._rows, 1),  # It gets its number when all pages are assembled.
            unreadable="OCR can't make out most of its text" if is_unread else None,
            drawings=scan.drawings._replace(rules=(*scan.drawings.rules, *dotted)),
            close=ClosePage(Places(self._starts, self._lefts, self._rights), self._marks),
            scan=Scan(Ocr.TESSERACT, scan.skew, tuple(self._doubted)),
        )

    def _rows_of(self, level: Level) -> list[Level]:
        """A title and the smaller text beside it are two rows."""
        rows = [level[:1]]
        for before, line in pairwise(level):
            small, large = sorted((before.size, line.size))
            is_worded = all(len(one.words) > 1 for one in (before, line))
            if is_worded and large > _MUCH_LARGER * small:
                rows.append([])
            rows[-1].append(line)
        return rows

    def _add_row(self, level: Level) -> None:
        main = max(level, key=lambda line: sum(len(word.text) for word in line.words))
        size = self._typefaces.size(main)
        words = [word for line in level for word in line.words]
        if level[1:]:  # What the second look found may stand inside a line.
            leftwards = main.words[-1].left < main.words[0].left
            words.sort(key=lambda word: word.left, reverse=leftwards)
        style, lead = self._typefaces.style(words, size)
        self._starts.append(len(self._lefts))
        text, lead_length, tab = "", 0, 0
        before: ScannedWord | None = None
        for word in self._with_leaders(words, main):
            if before and not _IDEOGRAPHS.match(before.text[-1] + word.text[0]):
                text += " "
                self._place(1, before.right, min(before.right + _TAB * size / 4, word.left))
            if before and style.bold and word.left - before.right > _TAB * size:
                tab = len(text)
            if lead and word is words[lead]:
                lead_length = len(text)
            self._note(word, len(text), main)
            text, before = text + word.text, word
            self._place(len(word.text), word.left - _BEARING * size, word.right + _BEARING * size)
        top = main.baseline - ASCENT * size
        top, bottom = (main.box.top, main.box.bottom) if main.is_turned else (top, top + size)
        box = min(word.left for word in words), top, max(word.right for word in words), bottom
        self._rows.append(PrintedLine(text, *box, style, lead_length, 0, 0, tab, ()))

    def _with_leaders(self, words: list[ScannedWord], line: ScannedLine) -> Iterator[ScannedWord]:
        """The words, and the dots that were rubbed out between them."""
        near = _ON_BASELINE * line.size
        level = [box for box in self._scan.dots if abs(box.bottom - line.baseline) < near]
        yield words[0]
        for before, word in pairwise(words):
            between = [box for box in level if before.left < box.left < box.right < word.right]
            if between and before.right < word.left:
                self._leaders.update(between)
                yield ScannedWord(_LEADER, before.right + near, word.left - near, 100)
            yield word

    def _place(self, count: int, left: float, right: float) -> None:
        edges = [left + (right - left) * step / count for step in range(count + 1)]
        self._lefts.extend(edges[:-1])
        self._rights.extend(edges[1:])

    def _note(self, word: ScannedWord, offset: int, line: ScannedLine) -> None:
        """Note whether a word is in doubt, or has a rule through it."""
        row, end = len(self._rows), offset + len(word.text)
        least = _DOUBTED if any(map(str.isalpha, word.text)) else _NOISE  # Dashes score low.
        least = _DOUBTED_FIGURE if _FIGURE.search(word.text) else least
        low, high = (line.baseline - share * line.size for share in _STRIKE)
        through = (
            rule
            for rule in self._scan.drawings.rules
            if high < rule.top == rule.bottom < low and rule.width < line.box.width + line.size
        )
        is_struck = any(r.left - 1 < word.left and word.right < r.right + 1 for r in through)
        if is_struck or word.confidence < least:
            self._doubted.append(DoubtedWord(row, word.text))
        if is_struck:
            last = self._marks[-1].piece if self._marks else None
            if last and (last.line, last.end + 1) == (row, offset):
                offset = self._marks.pop().piece.start
            self._marks.append(InlineMark(Piece(row, offset, end), InlineKind.STRUCK))
