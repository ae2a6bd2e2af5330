"""Phrases: words that only spaces part. No column's edge runs through one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import inf
from operator import attrgetter

from okf_core.layout.tables.rules import RuledLine
from okf_core.layout.tables.wording import (
    CURRENCIES,
    LEADER,
    LEADER_DOTS,
    is_bullet,
    is_figure,
    may_have_leader,
)
from okf_core.layout.tables.words import overflows
from okf_core.model.extraction import Line, Style, new_record
from okf_core.model.middle import median
from okf_core.model.table import Cell, Piece, Word

# Distances, in type sizes.
GUTTER, _MONO_GUTTER = 0.72, 1.1  # A wider gap is more than a space between words.
WIDE_SPACE = 0.42  # More than a space, though less than a gutter.
SAME_LEVEL = 0.45
OVERLAPPING = 0.8  # As the lines of cells do that are centred in their row.
_NEXT_LINE = 0.7
_BULLET_REACH = 3.0  # From a bullet to its text.
_MARK_REACH = 0.9  # From text to the mark of its note.
_SIGN_REACH = 0.6  # From a figure to a sign that follows it.
WIDEST_STRETCHED_SPACE = 2.5
_UNLIKE_A_SPACE = 0.08
_LETTER = 0.5  # A letter's usual width.

AT_TAB = 0.1  # Points by which words that follow one tab stop may differ.
_MARK_SIZE = 0.85  # Of the size of the text that a note's mark follows.
_LONGEST_PLACEHOLDER = 5  # Dots.
_LONGEST_MARK = 3  # Characters.
_BRACKETED_MARKS = re.compile(r"(?:\([a-z]\),? ?)+")
_PLUS_OVER_MINUS = ("+-", "+ -")
_LABEL_AND_VALUE = 2
_EVEN = 1.35  # The ratio within which the spaces of a justified line agree.
_FEWEST_SPACES_TO_COMPARE = 3

_LEFT, _MIDDLE = attrgetter("left"), attrgetter("middle")
_SPACE = re.compile(r" +(?=\S)")
_CURRENCY = re.compile("|".join(map(re.escape, sorted(CURRENCIES))))


@dataclass(slots=True, eq=False)
class Phrase:
    words: list[Word]
    style: Style  # That of its line.
    left: float
    right: float
    middle: float
    size: float
    text: str
    is_led: bool = False  # Whether leaders run from it to the next.
    # The columns that it stands in, once they are known.
    first: int = 0
    last: int = 0

    @property
    def line(self) -> int:
        return self.words[0].piece.line

    @property
    def follows_a_cell(self) -> bool:
        """Whether it was drawn right after text beside it, as a row's cells are."""
        return self.words[0].piece.start > 0

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def columns(self) -> range:
        return range(self.first, self.last + 1)

    def is_beside(self, other: "Phrase") -> bool:
        """Whether two phrases are too nearly level for one to stand above the other."""
        return abs(self.middle - other.middle) < OVERLAPPING * self.size


Level = list[Phrase]  # Phrases that stand side by side, from the left.


def phrase_of(words: list[Word], style: Style) -> Phrase:
    if len(words) == 1:  # As in most cells.
        word = words[0]
        return Phrase(words, style, word.left, word.right, word.middle, word.size, word.text)
    left, right, texts = inf, -inf, []
    for word in words:  # One pass takes half the time of `min`, `max` and a list.
        if word.left < left:
            left = word.left
        if word.right > right:
            right = word.right
        texts.append(word.text)
    middle = words[len(words) // 2].middle
    return Phrase(words, style, left, right, middle, words[0].size, " ".join(texts))


def pieces_of(phrases: Sequence[Phrase]) -> Cell:
    """The ranges of lines that some phrases take."""
    pieces: list[Piece] = []
    line = start = end = -1  # Of the range that may still grow.
    for phrase in phrases:
        for word in phrase.words:
            piece = word.piece
            if piece.line != line or not 0 <= piece.start - end <= 1:
                if line >= 0:
                    pieces.append(new_record(Piece, (line, start, end)))
                line, start = piece.line, piece.start
            end = piece.end
    return (*pieces, new_record(Piece, (line, start, end))) if line >= 0 else ()


def phrases_of(
    words: Sequence[Word], line: Line, walls: Sequence[float], shades: Sequence[float]
) -> list[Phrase]:
    """The words of one line, parted at wide gaps, leaders and `walls`, and between `shades`."""
    if has_leader := may_have_leader(line.text):
        words = list(_without_leaders(words))
    if not words:
        return []
    if len(words) == 1 and not has_leader:  # As in many cells.
        return [phrase_of([words[0]], _style_at(words[0], line))]
    size = words[0].size
    gutter = size * (_MONO_GUTTER if line.style.mono else GUTTER)
    gaps = [word.left - before.right for before, word in pairwise(words)]
    if gaps and max(gaps) > gutter and _is_justified(words, gaps):
        gutter = WIDEST_STRETCHED_SPACE * size
    groups = [[words[0]]]
    for place, gap in enumerate(gaps, 1):
        before, word = words[place - 1], words[place]
        is_apart = (
            gap > gutter
            or (gap < 0 and (_is_on_next_line(before, word) or overflows(before, word)))
            or (word.text in CURRENCIES and _is_between_figures(words, place))
            or (walls and any(before.right - 2 < x < word.left + 1 for x in walls))
            or (gap > WIDE_SPACE * size and any(before.right < x < word.left for x in shades))
        )
        if is_apart:
            groups.append([])
        groups[-1].append(word)
    phrases = [phrase_of(group, _style_at(group[0], line)) for group in groups]
    if has_leader and len(phrases) == 1:  # A row without values ends in them.
        phrases[0].is_led = line.text[-1] in LEADER_DOTS
    if has_leader and len(phrases) == _LABEL_AND_VALUE:
        # Leaders part the cells, so a long label may reach over the next row's long value.
        label, value = phrases
        label.right = min(label.right, (label.left + value.right) / 2)
        label.is_led = True
    return phrases


def is_one_phrase(
    line: Line, lefts: Sequence[float], rights: Sequence[float], widest: float
) -> bool:
    """Whether only spaces part a line's words, as in code or justified prose, with no words made.

    `lefts` and `rights` are the edges of its characters, and `widest` the widest step between two.
    """
    gutter = line.style.size * (_MONO_GUTTER if line.style.mono else GUTTER)
    if widest > gutter or _CURRENCY.search(line.text):
        return False
    gaps = [lefts[space.end()] - rights[space.start() - 1] for space in _SPACE.finditer(line.text)]
    return not gaps or 0 <= min(gaps) <= max(gaps) <= gutter


def follows_a_tab(words: Sequence[Word], place: int) -> bool:
    """Whether the gap before a word is unlike the spaces of its phrase, which are all alike."""
    gaps = [word.left - before.right for before, word in pairwise(words)]
    own = gaps.pop(place - 1)
    return not gaps or abs(own - median(gaps)) > _UNLIKE_A_SPACE * words[place].size


def parted_at_tab(phrase: Phrase, x: float, line: Line) -> list[Phrase]:
    """A phrase in two, if a word of it begins at this tab stop."""
    words = phrase.words
    for place in range(1, len(words)):
        # All words of a fixed pitch begin where those of other lines may.
        is_on_grid = words[place - 1].mono and words[place].mono and len(words) == _LABEL_AND_VALUE
        if abs(words[place].left - x) < AT_TAB and follows_a_tab(words, place) and not is_on_grid:
            parts = words[:place], words[place:]
            return [phrase_of(part, _style_at(part[0], line)) for part in parts]
    return [phrase]


def _is_on_next_line(before: Word, word: Word) -> bool:
    is_lower = abs(word.middle - before.middle) > _NEXT_LINE * before.size
    return word.right < before.left or (is_lower and word.left < before.right - 1)


def _is_between_figures(words: Sequence[Word], place: int) -> bool:
    return place + 1 < len(words) and all(is_figure(words[place + step].text) for step in (-1, 1))


def _style_at(word: Word, line: Line) -> Style:
    """A line that opens in bold may go on in plain type."""
    is_after_lead = line.style.bold and 0 < line.lead <= word.piece.start
    return line.style._replace(bold=False) if is_after_lead else line.style


def levels_of(phrases: Iterable[Phrase]) -> list[Level]:
    """The phrases that stand level with each other, from the top down."""
    levels: list[Level] = []
    for phrase in sorted(phrases, key=_MIDDLE):
        if not levels or phrase.middle - levels[-1][0].middle > SAME_LEVEL * phrase.size:
            levels.append([])
        levels[-1].append(phrase)
    for level in levels:
        level.sort(key=_LEFT)
    return levels


def with_signs_attached(level: Level, upright: Sequence[RuledLine]) -> Level:
    """Join what is set apart and belongs together: `$` and its figure, a bullet and its text."""
    if len(level) == 1:
        return level
    level = _with_signs_in_place(level)
    joined = level[:1]
    for phrase in level[1:]:
        before = joined[-1]
        if before.text[-2:] == " $" and is_figure(before.text) and is_figure(phrase.text):
            joined[-1] = phrase_of(before.words[:-1], before.style)
            joined.append(before := phrase_of(before.words[-1:], before.style))
        if _belong_together(before, phrase) and not _has_wall_between(before, phrase, upright):
            joined[-1] = phrase_of(before.words + phrase.words, phrase.style)
        else:
            joined.append(phrase)
    return joined


def _has_wall_between(before: Phrase, phrase: Phrase, upright: Sequence[RuledLine]) -> bool:
    """Words may overflow a narrow cell, as those do that stand on end. Their middles don't."""
    last, first = before.words[-1], phrase.words[0]
    start = min(before.right - 2, (last.left + last.right) / 2)
    end = max(phrase.left + 1, (first.left + first.right) / 2)
    return any(start < rule.at < end and rule.start < phrase.middle < rule.end for rule in upright)


def _with_signs_in_place(level: Level) -> Level:
    """Put a sign that was drawn later into the gap that was left for it, as + and - are for ±."""
    placed = level[:1]
    for phrase in level[1:]:
        before = placed[-1]
        if phrase.left < before.right - 1 and not phrase.text.strip("+-−– "):
            words = list(before.words)
            for sign in phrase.words:
                words.insert(sum(_precedes(word, sign) for word in words), sign)
            placed[-1] = phrase_of(words, before.style)
        else:
            placed.append(phrase)
    return placed


def _precedes(word: Word, sign: Word) -> bool:
    is_stacked = abs(word.left - sign.left) < 1
    return word.middle < sign.middle if is_stacked else word.left < sign.left


def _belong_together(before: Phrase, phrase: Phrase) -> bool:
    gap = (phrase.left - before.right) / phrase.size
    if gap > _BULLET_REACH and len(before.text) > _LONGEST_MARK and phrase.text[0] not in ")%":
        return False  # As between most cells.
    if phrase.text.startswith(_PLUS_OVER_MINUS) or before.text.endswith(_PLUS_OVER_MINUS):
        return gap < _SIGN_REACH
    if before.text in CURRENCIES or before.text == "(":
        return is_figure(phrase.text)
    if is_bullet(before.text):
        return gap < _BULLET_REACH and not is_bullet(phrase.text)
    if phrase.text in (")", ")%", "%)"):
        return "(" in before.text
    if phrase.text == ":":
        return gap < _SIGN_REACH
    if phrase.text in ("%", "€"):
        return gap < _SIGN_REACH and is_figure(before.text)
    is_small = (
        phrase.size < _MARK_SIZE * before.words[-1].size and len(phrase.text) <= _LONGEST_MARK
    )
    if is_small or (phrase.text[0] == "(" and _BRACKETED_MARKS.fullmatch(phrase.text)):
        return -1 < gap * phrase.size / before.size < _MARK_REACH
    return -1 < gap < _SIGN_REACH / 2 and before.line != phrase.line


def _is_justified(words: Sequence[Word], gaps: list[float]) -> bool:
    """Whether a line's gaps are spaces that were stretched alike, to fill a line of prose."""
    if len(gaps) < _FEWEST_SPACES_TO_COMPARE:
        return False
    ordered = sorted(gaps)
    is_even = ordered[-1] < 2 * ordered[0] and ordered[-2] < _EVEN * ordered[0]
    return is_even and 2 * sum(word.text[0].islower() for word in words) >= len(words)


def _without_leaders(words: Sequence[Word]) -> Iterator[Word]:
    """The words, less the dots that lead the eye from one cell to the next."""
    for is_dots, group in groupby(words, lambda word: not word.text.strip(LEADER_DOTS)):
        own = list(group)
        if is_dots and _is_placeholder(own, words):
            yield from own
        elif is_dots and len(own) == len(words):
            yield from _ellipses(own)
        elif not (is_dots and LEADER.search("".join(word.text for word in own))):
            yield from _without_inner_leaders(own)


def _is_placeholder(dots: Sequence[Word], words: Sequence[Word]) -> bool:
    """Whether a few dots stand clear of all other words, as a cell's own text does."""
    own = dots[0]
    if len(dots) > 1 or len(own.text) > _LONGEST_PLACEHOLDER:
        return False
    gaps = (max(w.left - own.right, own.left - w.right) for w in words if w is not own)
    return min(gaps, default=0) > _MONO_GUTTER * own.size


def _ellipses(dots: Sequence[Word]) -> Sequence[Word]:
    """A line of nothing but dots, if they stand in short runs, as for rows that are left out."""
    runs = [0]
    for before, word in pairwise([dots[0], *dots]):
        if word.left - before.right > _MONO_GUTTER * word.size:
            runs.append(0)
        runs[-1] += len(word.text)
    return dots if max(runs) <= _LONGEST_PLACEHOLDER else ()


def _is_inner_ellipsis(dots: re.Match[str]) -> bool:
    """Whether a few dots stand for what a list leaves out, as in "a1,....,an"."""
    return len(dots[0]) <= _LONGEST_PLACEHOLDER and dots.string[: dots.start()].endswith(",")


def _without_inner_leaders(words: Sequence[Word]) -> Iterator[Word]:
    for word in words:
        leader = LEADER.search(word.text)
        if not leader or _is_inner_ellipsis(leader):
            yield word
            continue
        line, start, end = word.piece.line, word.piece.start, word.piece.end
        if head := word.text[: leader.start()]:
            right = min(word.left + _LETTER * word.size * len(head), word.right)
            yield word._replace(piece=Piece(line, start, start + len(head)), right=right, text=head)
        if tail := word.text[leader.end() :]:
            left = max(word.right - _LETTER * word.size * len(tail), word.left)
            yield word._replace(piece=Piece(line, end - len(tail), end), left=left, text=tail)
