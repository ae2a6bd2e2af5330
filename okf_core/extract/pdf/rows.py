"""The printed lines of a page, in drawing order.

Only a line's ends are probed: asking about every character takes five times as long.
"""

import ctypes
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from math import inf
from operator import index as same  # It takes half the time of `int`.
from sys import maxunicode

from pypdfium2 import raw

from okf_core.extract.pdf.accents import ACCENTS, place_accents
from okf_core.extract.pdf.glyphs import Glyphs
from okf_core.extract.pdf.ligatures import may_have_ligatures, name_ligatures
from okf_core.extract.pdf.made_up_spaces import without_made_up_spaces
from okf_core.extract.pdf.right_to_left import RIGHT_TO_LEFT_WORD, order_ligatures
from okf_core.extract.pdf.signs.codes import CODE, name_roots, name_signs, name_soft_hyphens
from okf_core.extract.pdf.signs.fonts import DoubtedFont
from okf_core.extract.pdf.signs.overprints import join_overprints, may_overprint
from okf_core.model.extraction import ASCENT, Style

_END_HYPHEN = "\ufffe"  # It ends a line, and has no line break after it.
_PIECE = re.compile(
    r"[•\uf0b7](?=[•\uf0b7])|"  # A list's bullets, drawn together, are read as a vertical line.
    r"(?:\S|[\x1c-\x1f](?=\w)).*"
)
LETTER = re.compile(r"[^\W\d_]")
_ODD = re.compile(
    r"[\x00-\x1f\x7f-\xa0\xad\u2028\u2029\ud800-\udfff\uf000-\uf0ff\ufb00-\ufb06\ufffe]"
)
_LIGATURES = frozenset("ﬀﬁﬂﬃﬄﬅﬆ")  # No other odd character is printable.
_COMMON = bytes(range(0x20, 0x7F)).replace(b"`", b"") + b"\r\n"
_WORD = re.compile(r"\S+")
_LONE_LETTER = re.compile(r" (?<=\s[B-HJ-Zb-z] )(?=[a-z](?:[a-z]|( [a-z] [a-z] )))")
_FAR_BELOW = 1.5  # Type sizes under a line. No index or denominator is set so low.
_ROOM_FOR_WORDS = 0.6  # Type sizes.
_FAR_ABOVE = 4  # Type sizes. Text so far above the word before it is another line.
_OTHER_BASELINE, _COLUMN = 0.2, 12  # Type sizes down and to the left, to a line of another column.
_NARROWER = 0.8  # Than the space before it, for a gap to be none.
_LAST_OF_TWO_BYTES = 0xFFFF
_LEAST_INK = 0.1  # Points of height. A minus sign has three times that.
_LEFT_OUT_OF_WINDOWS = {code: bytes([code]).decode("cp1252") for code in (0x93, 0x94, 0x96, 0x97)}
# TeX's bitmap fonts have no Unicode map, and keep their ligatures at these codes.
_TEX_LIGATURES = {
    **dict(zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),
    **dict(zip("\x0b\x0c\x0e\x0f", ("ff", "fi", "ffi", "ffl"), strict=True)),
}


@dataclass(slots=True, eq=False)  # Its fields are read five times as quickly as a tuple's.
class PrintedLine:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    style: Style
    lead: int
    first: int  # The character indexes of its ends.
    last: int
    tab: int
    spans: tuple[tuple[int, int], ...]  # The ranges of the page's text that it was made from.


class PageText:
    """A page's characters as one string, and any stretch of it as a Row."""

    def __init__(self, glyphs: Glyphs, doubted: Sequence[DoubtedFont]) -> None:
        self._doubted = doubted
        self.glyphs, count = glyphs, glyphs.count
        # Each length is a type that ctypes has to make, so only powers of two are used.
        buffer = (ctypes.c_ushort * (1 << (2 * count + 2).bit_length()))()
        units = max(raw.FPDFText_GetText(glyphs.text_page, 0, count, buffer) - 1, 0)
        encoded = memoryview(buffer).cast("B")[: 2 * units]
        beyond: dict[int, str] = {}
        if units < count:
            left_out = glyphs.left_out()
            beyond = _beyond_two_bytes(glyphs) if len(left_out) < count - units else {}
            if len(missing := sorted({*left_out, *beyond})) == count - units:
                encoded, units = memoryview(_with_left_out(encoded, missing, glyphs)), count
        self.text = str(encoded, "utf-16-le", "surrogatepass")
        # Characters that are added, as a form's values are, count on after PDFium's own.
        self.typed: list[tuple[float, float]] = []
        self.filled: dict[PrintedLine, Sequence[int]] = {}  # `char_indexes` of rows with those.
        self._has_ligatures = True  # Unless the page's text is known to have none.
        self._style = Style()  # That of the row before.
        self._sunk: list[int] = []  # The first characters of rows that end off their baseline.
        self.char_index: Callable[[int], int] = same
        if units != count:
            self.char_index = partial(raw.FPDFText_GetCharIndexFromTextIndex, glyphs.text_page)
        if len(self.text) < units:  # PDFium counts UTF-16 units.
            wide = [at for at, char in enumerate(self.text) if char > "\uffff"]
            to_char = self.char_index
            self.char_index = lambda at: to_char(at + bisect_left(wide, at))
        if beyond and units == count:
            chars = (beyond.get(self.char_index(at), char) for at, char in enumerate(self.text))
            self.text = "".join(chars)

    def rows(self) -> tuple[list[tuple[int, int]], list[PrintedLine]]:
        """The lines' places in the text, and the lines."""
        glyphs, index, unmended = self.glyphs, self.char_index, self.text
        # Each mending is rarely needed, and searching the whole text for each would take longer.
        encoded = self.text.encode(errors="surrogatepass")
        rare = encoded.translate(None, _COMMON).decode(errors="surrogatepass")
        if "\xad" in rare:
            self.text = name_soft_hyphens(self.text, glyphs, index)
        if "ffiffi" in self.text:
            self.text = name_roots(self.text, glyphs, index)
        if may_have_ligatures(self.text):
            self.text = name_ligatures(self.text, glyphs, index)
        if ACCENTS.intersection(rare):
            self.text = place_accents(self.text, glyphs, index)
        if may_overprint(self.text, rare):
            self.text = join_overprints(self.text, glyphs, index)
        if self._doubted or CODE.search(rare):
            self.text = name_signs(self.text, glyphs, index, self._doubted)
        if RIGHT_TO_LEFT_WORD.search(rare):
            self.text = order_ligatures(self.text, glyphs, index)
        self._close_false_spaces()
        self._has_ligatures = self.text is not unmended or not _LIGATURES.isdisjoint(rare)
        spans = _line_spans(self.text)
        rows = [self.row(start, end) for start, end in spans]
        for place in reversed(
            [p for p, row in enumerate(rows) if row.first in self._sunk] if self._sunk else []
        ):
            start, end = spans[place]
            while cut := self._lost_break(start, end, rows[place]):
                spans[place : place + 1] = halves = [(start, cut), (cut, end)]
                rows[place : place + 1] = [self.row(*half) for half in halves]
                place, start = place + 1, cut
                if rows[place].first not in self._sunk:
                    break
        return spans, rows

    def _close_false_spaces(self) -> None:
        """Take out the spaces inside words.

        PDFium can see a space after a first letter that was set a little apart.
        """
        glyphs, index, printed = self.glyphs, self.char_index, self.text
        is_spaced = False
        for match in _LONE_LETTER.finditer(self.text):
            at = match.start()
            if match[1]:  # A line may be justified by spacing its letters.
                is_spaced = is_spaced or glyphs.is_made_up(index(at))
            elif glyphs.is_made_up(index(at)):
                style = glyphs.style(index(at - 1))
                gap = glyphs.origin(index(at + 1))[0] - glyphs.advance(index(at - 1))
                # In a tight line, the space before the letter is as narrow.
                space = glyphs.origin(index(at - 1))[0] - glyphs.advance(index(at - 3))
                widest = min(0.21 * style.size, _NARROWER * space if space > 0 else inf)
                if -1 < gap < widest and style == glyphs.style(index(at + 1)):
                    self.text = f"{self.text[:at]}\xad{self.text[at + 1 :]}"
        if is_spaced or self.text is not printed:  # Only then is it worth asking about every space.
            self.text = without_made_up_spaces(self.text, glyphs, index)

    def _lost_break(self, start: int, end: int, row: PrintedLine) -> int:
        """PDFium can miss a line break, before a raised number or after a lone stop."""
        right, first = self.glyphs.origin(row.first)
        height = first  # At which the word before ends, since a watermark may run aslant.
        size = row.style.size
        for place, word in enumerate(_WORD.finditer(self.text, start, end)):
            left, baseline = self.glyphs.origin(self.char_index(word.start()))
            is_lower = baseline - first > _OTHER_BASELINE * size or word[0].isascii()
            is_lower = is_lower and left < right - _COLUMN * size
            goes_back, drop = left < right - 3 * size, baseline - row.bottom
            is_below = drop > (-0.1 if goes_back else _FAR_BELOW) * size
            if place and (is_lower or is_below or height - baseline > _FAR_ABOVE * size):
                return word.start()
            last = self.char_index(word.end() - 1)
            right, height = self.glyphs.advance(last), self.glyphs.origin(last)[1]
        return 0

    def runs(self, row: PrintedLine, least_gap: float = _ROOM_FOR_WORDS) -> list[PrintedLine]:
        """The row in pieces, parted at each gap of more than so many type sizes."""
        glyphs, index = self.glyphs, self.char_index
        start, end = (
            bisect_left(range(len(self.text)), at, key=index) for at in (row.first, row.last)
        )
        places = [at for at in range(start, end + 1) if not self.text[at].isspace()]
        cuts = [start]
        for before, at in pairwise(places):
            if not (at == before + 1 and self.text[before : at + 1].isalpha()):
                gap = glyphs.origin(index(at))[0] - glyphs.advance(index(before))
                cuts += [at] * (abs(gap) > least_gap * row.style.size)
        return [self.row(*span) for span in pairwise([*cuts, end + 1])]

    def row(self, start: int, end: int) -> PrintedLine:
        glyphs, char_index = self.glyphs, self.char_index
        text = self.text[start:end].rstrip()
        end = start + len(text)
        first, last = char_index(start), char_index(end - 1)
        left, baseline = glyphs.origin(first)
        # A bullet, a note's raised number or a closing stop may be set unlike the words.
        head, letter = 0, first
        if not text[0].isalpha() and (match := LETTER.search(text)):
            head = match.start()
            letter = char_index(start + head)
            baseline = glyphs.origin(letter)[1]
        style = glyphs.style(letter)
        size = style.size
        right, foot = glyphs.lower_right(last)
        top, drop = baseline - ASCENT * size, foot - baseline
        bottom = top + size
        if not -size <= drop <= size and glyphs.turns(letter) != glyphs.frame.turns:
            opening, ending = glyphs.box(first), glyphs.box(last)
            left, right = min(opening.left, ending.left), max(opening.right, right)
            top, bottom = min(opening.top, ending.top), max(opening.bottom, ending.bottom)
        elif drop > 0.5 * size:
            self._sunk.append(first)
            right = max(right, left)
        elif drop < -_FAR_ABOVE * size:
            self._sunk.append(first)
            left, right = min(left, right), max(left, right)
        elif right < left:
            self._sunk.append(first)
            left, right = glyphs.box(last).left, glyphs.box(first).right
        plain = not (style.bold or style.italic or text[-1].isdecimal())
        # How a line ends doesn't matter in the middle of ordinary text.
        ordinary = style is self._style and not style.mono
        self._style = style
        lead = 0
        if not plain or not (ordinary or glyphs.is_alike(letter, last)):
            lead = self._lead(text, start, head, style)
        tab = self._tab(text, start, size) if style.bold and len(text) < 120 else 0
        if not text.isprintable() or (self._has_ligatures and _ODD.search(text)):
            lead = lead and len(_clean(text[:lead]))
            text = _clean(text)
        spans = ((start, end),)
        return PrintedLine(text, left, top, right, bottom, style, lead, first, last, tab, spans)

    def char_indexes(self, row: PrintedLine) -> Sequence[int]:
        """PDFium's index of each character of a row's text: a range, if they follow one another.

        The letters of a ligature share an index. A space that joins two pieces has the one before.
        """
        if self.filled and row in self.filled:
            return self.filled[row]
        if len(row.spans) == 1 and row.last - row.first + 1 == len(row.text):
            start, end = row.spans[0]
            # The last character may be a hyphen that was spelled otherwise.
            if end - start == len(row.text) and self.text.startswith(row.text[:-1], start):
                return range(row.first, row.last + 1)
        offsets: list[int] = []
        for start, end in row.spans:
            if row.text[len(offsets)] == " ":
                offsets.append(offsets[-1])
            piece = self.text[start:end]
            is_kept = row.text.startswith(piece, len(offsets))
            offsets += range(start, end) if is_kept else _cleaned_offsets(piece, start)
        return offsets if self.char_index is same else list(map(self.char_index, offsets))

    def restyled(self, row: PrintedLine, style: Style) -> PrintedLine:
        """A row as if all of it were set in one style, on its own baseline."""
        top = row.top + ASCENT * (row.style.size - style.size)
        new = replace(row, style=style, lead=0, tab=0, top=top, bottom=top + style.size)
        if row in self.filled:
            self.filled[new] = self.filled[row]
        return new

    def add_typed(self, length: int, left: float, right: float) -> range:
        """Indexes for the characters of a field's value, which is spread from left to right."""
        first, step = self.glyphs.count + len(self.typed), (right - left) / length
        self.typed += [(left + at * step, left + (at + 1) * step) for at in range(length)]
        return range(first, first + length)

    def middle(self, index: int) -> float:
        """How far across the page a character's middle is."""
        if index >= self.glyphs.count:
            return sum(self.typed[index - self.glyphs.count]) / 2
        box = self.glyphs.box(index)
        return (box.left + box.right) / 2

    def edges(self, index: int) -> tuple[float, float]:
        """Where a character's advance begins and ends."""
        if index >= self.glyphs.count:
            return self.typed[index - self.glyphs.count]
        return self.glyphs.origin(index)[0], self.glyphs.advance(index)

    def _tab(self, text: str, start: int, size: float) -> int:
        """A table's header differs from a heading only in the gaps between its cells."""
        glyphs, char_index = self.glyphs, self.char_index
        end = len(text)
        while (space := text.rfind(" ", 0, end)) > 0:
            end = len(text[:space].rstrip())
            left = glyphs.origin(char_index(start + space + 1))[0]
            if left - glyphs.lower_right(char_index(start + end - 1))[0] > 1.1 * size:
                return space + 1
        return 0

    def _lead(self, text: str, start: int, head: int, style: Style) -> int:
        """How much of the line is set in its first style; 0 if all of it is."""
        glyphs, char_index = self.glyphs, self.char_index
        low, high = head, len(text) - 1
        while high > head and not text[high].isalnum():
            high -= 1
        if high == head:
            return 0
        # Sizes matter only in a heading, and for a note's raised number.
        exact = style.bold or text[high].isdecimal()
        font = None if exact else glyphs.font(char_index(start + head))

        def is_alike(at: int) -> bool:
            if not exact:
                return glyphs.font(char_index(start + at)) == font
            own = glyphs.style(char_index(start + at))
            return own is style or _alike(style, own)

        if is_alike(high):
            if not (style.bold or style.italic) or high - low < 20:
                return 0
            # A line can begin and end with emphasis.
            high = (low + high) // 2
            high -= text[high] == " "
            if text[high] == " " or is_alike(high):
                return 0
        # Spaces that PDFium made up have no style, so a word's first character stands for them.
        while high - low > 1:
            middle = (low + high) // 2
            if is_alike(middle + (text[middle] == " ")):
                low = middle
            else:
                high = middle
        return high


def _line_spans(text: str) -> list[tuple[int, int]]:
    """Where each line is. One kind of line break is found ten times as quickly as any of three."""
    broken = text.replace("\r", "\n").replace(_END_HYPHEN, "\n")
    spans = list(map(re.Match.span, _PIECE.finditer(broken)))
    if _END_HYPHEN not in text:
        return spans
    return [(start, end + (text[end : end + 1] == _END_HYPHEN)) for start, end in spans]


def _beyond_two_bytes(glyphs: Glyphs) -> dict[int, str]:
    """The characters such as "𝑎" that PDFium holds as one, and so leaves out of a page's text."""
    codes = enumerate(map(glyphs.code, range(glyphs.count)))
    return {index: chr(code) for index, code in codes if _LAST_OF_TWO_BYTES < code <= maxunicode}


def _with_left_out(encoded: memoryview, left_out: list[int], glyphs: Glyphs) -> bytearray:
    """UTF-16 text with what PDFium left out. Fonts of signs have minus and degree at such codes."""
    whole = bytearray(encoded)
    for index in left_out:
        char = _LEFT_OUT_OF_WINDOWS.get(glyphs.code(index), "\ufffd")
        has_ink = glyphs.box(index).height > _LEAST_INK
        whole[2 * index : 2 * index] = (char if has_ink else " ").encode("utf-16-le")
    return whole


def _alike(first: Style, other: Style) -> bool:
    """Whether two styles count as one.

    Bold text goes on through a link, or a word in another script.
    """
    return first == other or (first.bold and other.bold and other.size > 0.74 * first.size)


def _clean(text: str) -> str:
    return _ODD.sub(_replacement, text).strip() or "\ufffd"


def _cleaned_offsets(text: str, start: int) -> list[int]:
    """For each character that `_clean` makes of a text at `start`, where it came from."""
    parts = list(text)
    for match in _ODD.finditer(text):
        parts[match.start()] = _replacement(match)
    offsets = [at for at, part in enumerate(parts, start) for _ in part]
    whole = "".join(parts)
    return offsets[len(whole) - len(whole.lstrip()) : len(whole.rstrip())] or [start]


def _replacement(match: re.Match[str]) -> str:
    char = match.group()
    if char == "\ufffe":
        return "-"
    if char == "\xad":
        return "-" if match.end() == len(match.string) else ""
    if char in _TEX_LIGATURES and match.string[match.end() : match.end() + 1].islower():
        return _TEX_LIGATURES[char]
    if char.isspace():
        return " "
    if "\ufb00" <= char <= "\ufb06":
        return unicodedata.normalize("NFKC", char)
    # Symbol fonts put their glyphs in the private range; one that opens a line is a bullet.
    return "•" if char >= "\uf000" and match.start() == 0 else "\ufffd"
