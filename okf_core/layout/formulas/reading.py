"""Put the parts of a formula into rows, with each stacked fraction as `(a + b)/c`.

A PDF has a fraction's halves as unrelated lines, which would read as a product.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from okf_core.layout import sizes
from okf_core.layout.formulas import doubts
from okf_core.layout.geometry import Geometry
from okf_core.model.block import Block, Formula, FormulaRow
from okf_core.model.close_reading import InlineKind, InlineMark, LineMarks
from okf_core.model.extraction import Box, bounds
from okf_core.model.table import Measure, Piece

RELATION = re.compile("[=≤≥≈≡≠∝≃≅](?<![<>!:=]=)(?!(?<==)[=>])")

_LEFT = attrgetter("left")
_ONE_FACTOR = re.compile(r"[\d.]+|[^\W\d]\w*")
_ENDS_TERM = re.compile(r"[-+−–×·∗*=≤≥≈,.;)\]]|\(\w+ ?[\d.]*\)$")  # Else `a/b c` would be unclear.
_LONGEST_SIGN = 3  # Characters. A line so short may be a limit, or the top of a tall bracket.

# Type sizes.
_OVERHANG = 0.35  # By which a half may be wider than its bar.
_HALF_REACH = 1.35  # From a bar to the middle of a half.
_ON_AXIS = 0.45  # From a bar to the middle of what stands beside the fraction.
_OFF_LINE = 0.15  # From the middle of a row to that of a raised or lowered word.
_ROW_REACH = 0.9  # From a row's middle to that of a part in its size.

_FILLED_SHARE = 0.7  # Of a bar, by the wider half.
_MOST_BARS = 40  # More rules among the lines draw a chart or a table.


class _Part(NamedTuple):
    """A word, a line or a fraction."""

    left: float
    right: float
    middle: float
    size: float
    row: FormulaRow
    marks: tuple[InlineMark, ...] = ()
    text: str = ""  # Empty for a fraction.
    is_piled: bool = False  # Whether it was joined from parts that form no plain row.


class _Bar(NamedTuple):
    """A level rule among the lines of a formula."""

    box: Box
    has_hook: bool  # Whether a slanted line leads up to it, as that of a root does.


def with_rows(geometry: Geometry, block: Block, marks: LineMarks, measure: Measure) -> Block:
    """A formula with its rows, the marks that fit them, and whether the reading is in doubt."""
    words, bars = list(_words(block.lines, marks, measure)), _bars(geometry, block.lines)
    parts = _stacked(words, bars)
    boxes = [geometry.boxes[index] for index in block.lines]
    is_in_order = (
        parts == words
        and all(upper.bottom - 1 < lower.top for upper, lower in pairwise(boxes))
        and sum(first.left > second.left for first, second in pairwise(words)) < len(boxes)
    )
    if is_in_order:
        rows = [_whole_line(geometry, index, marks) for index in block.lines]
    else:
        rows = [_joined(sorted(row, key=_LEFT)) for row in _rows(parts)]
    is_doubtful = (
        any(row.is_piled for row in rows)
        or any(_divides(bar.box, parts) for bar in bars)
        or doubts.reads_badly(" ".join(geometry.lines[index].text for index in block.lines))
        or doubts.has_drawn_sign(geometry, block.lines, [bar.box for bar in bars if bar.has_hook])
    )
    # To whoever looks for struck text, a bar looks like a stroke.
    found = sorted(m for row in rows for m in row.marks if m.kind is not InlineKind.STRUCK)
    formula = Formula(tuple(row.row for row in rows), is_doubtful)
    return block._replace(formula=formula, marks=tuple(found))


def fraction_heights(geometry: Geometry, indexes: Sequence[int], measure: Measure) -> list[float]:
    """Where the fractions in these lines stand that are level with a sign such as "="."""
    if not (bars := _bars(geometry, indexes)):
        return []
    parts = _stacked(list(_words(indexes, {}, measure)), bars)
    return [
        part.middle
        for sign in parts
        if RELATION.search(sign.text)
        for part in parts
        if not part.text and abs(sign.middle - part.middle) < _ON_AXIS * sign.size
    ]


def _bars(geometry: Geometry, indexes: Sequence[int]) -> list[_Bar]:
    """The shortest first, since those are inside the others."""
    area, size = bounds([geometry.boxes[index] for index in indexes]), geometry.size
    drawings = geometry.extraction.pages[geometry.page(indexes[0]) - 1].drawings
    rules = [
        rule
        for rule in drawings.rules
        if area.top - _OVERHANG * size < rule.top == rule.bottom < area.bottom
        and area.left - size < rule.left < rule.right < area.right + size
    ]
    if len(rules) > _MOST_BARS:
        return []
    reach = _OVERHANG * size
    return [
        _Bar(
            rule,
            any(
                abs(hook.top - rule.top) < reach and rule.left - size < hook.left < rule.left - 1
                for hook in drawings.pictures
            ),
        )
        for rule in sorted(rules, key=attrgetter("width"))
    ]


def _words(indexes: Iterable[int], marks: LineMarks, measure: Measure) -> Iterator[_Part]:
    """A word keeps the marks that begin inside it, and takes in the words that they reach.

    Whether all of a word is raised, only its row can tell.
    """
    for index in indexes:
        words = measure(index)[::-1]
        while words:
            word = words.pop()
            piece, right, text = word.piece, word.right, word.text
            inside: list[InlineMark] = []
            for mark in marks.get(index, ()):
                is_top = mark.kind is InlineKind.NUMERATOR and mark.piece.end < piece.end
                if piece.start - is_top < mark.piece.start < piece.end:
                    while words and words[-1].piece.start < mark.piece.end:
                        more = words.pop()
                        piece, right = piece._replace(end=more.piece.end), max(right, more.right)
                        text += more.text
                    end = min(mark.piece.end, piece.end)
                    inside.append(mark._replace(piece=mark.piece._replace(end=end)))
            yield _Part(word.left, right, word.middle, word.size, (piece,), tuple(inside), text)


def _whole_line(geometry: Geometry, index: int, marks: LineMarks) -> _Part:
    line, box = geometry.lines[index], geometry.boxes[index]
    row, own = (Piece(index, 0, len(line.text)),), tuple(marks.get(index, ()))
    return _Part(box.left, box.right, box.top, line.style.size, row, own, line.text)


def _stacked(parts: list[_Part], bars: Sequence[_Bar]) -> list[_Part]:
    """The parts, with each fraction and each root as one."""
    size = max((part.size for part in parts if any(map(str.isalnum, part.text))), default=0)
    for bar in bars:
        box = bar.box
        near = [
            part
            for part in sorted(parts, key=_LEFT)
            if part.left < box.right - 1
            and part.right > box.left + 1
            and abs(part.middle - box.top) < (_HALF_REACH + (not part.text)) * size
        ]
        above = [part for part in near if part.middle < box.top]
        below = [part for part in near if part.middle >= box.top]
        signs = [p for p in parts if p.text == "√" and abs(p.right - box.left) < _OVERHANG * size]
        if below and (bar.has_hook or signs):
            inner, used = _joined(below), [*below, *signs[:1]]
            row: FormulaRow = (signs[0].row[0] if signs else "√", "(", *inner.row, ")")
            whole = inner._replace(left=box.left - size / 2, row=row, text=f"√({inner.text})")
        elif above and below and _fits(box, near, size):
            upper, lower, used = _joined(above), _joined(below), near
            row = (*_bracketed(upper), "/", *_bracketed(lower))
            whole = _Part(box.left, box.right, box.top, size, row, upper.marks + lower.marks)
            whole = whole._replace(is_piled=upper.is_piled or lower.is_piled)
        else:
            continue
        parts = [*(part for part in parts if part not in used), whole]
    return parts


def _fits(bar: Box, halves: Sequence[_Part], size: float) -> bool:
    """Whether a rule is as long as the wider half of a fraction, and so is no underline."""
    left, right = min(part.left for part in halves), max(part.right for part in halves)
    overhang = max(bar.left - left, right - bar.right)
    return overhang < _OVERHANG * size and right - left > _FILLED_SHARE * bar.width


def _divides(bar: Box, parts: Sequence[_Part]) -> bool:
    """Whether a bar that made no fraction has words both above and below it."""
    words = [p for p in parts if p.text and p.left < bar.right - 1 and p.right > bar.left + 1]
    near = [p for p in words if abs(p.middle - bar.top) < _HALF_REACH * p.size]
    return len({part.middle < bar.top for part in near}) > 1


def _bracketed(half: _Part) -> FormulaRow:
    return half.row if _ONE_FACTOR.fullmatch(half.text) else ("(", *half.row, ")")


def _rows(parts: Sequence[_Part]) -> list[list[_Part]]:
    """The parts in rows from the top down, each row in the order in which they are given."""
    middles: list[float] = []
    size = max(p.size for p in [p for p in parts if RELATION.search(p.text)] or parts)
    large = [part for part in parts if part.size > sizes.TINY * size]
    sure = [part for part in large if not part.text or RELATION.search(part.text)]
    for part in [*sure, *(part for part in large if len(part.text) > _LONGEST_SIGN)]:
        if all(abs(part.middle - middle) > _ROW_REACH * size for middle in middles):
            middles.append(part.middle)
    middles = middles or [parts[0].middle]
    rows: dict[float, list[_Part]] = {middle: [] for middle in sorted(middles)}
    for part in parts:
        rows[min(middles, key=lambda middle: abs(middle - part.middle))].append(part)
    return list(rows.values())


def _joined(parts: Sequence[_Part]) -> _Part:
    """Parts as one, with those in small type raised or lowered."""
    main = max(parts, key=lambda part: (any(map(str.isalnum, part.text)), part.size))
    row: list[Piece | str] = []
    marks: list[InlineMark] = []
    text, spans = "", []
    for place, part in enumerate(parts):
        piece, is_off = part.row[0], abs(part.middle - main.middle) > _OFF_LINE * main.size
        is_small = part.size < (sizes.SMALL if is_off else sizes.TINY) * main.size
        is_script = is_small and bool(place and part.text)
        text += "" if is_script else f" {part.text or '/'}"
        spans += [] if is_script else [(part.left, part.right)]
        if is_script and isinstance(piece, Piece):
            kind = InlineKind.RAISED if part.middle < main.middle else InlineKind.LOWERED
            marks.append(InlineMark(piece, kind))
        else:
            marks += part.marks
        following = parts[place + 1] if place + 1 < len(parts) else None
        is_factor = not part.text and following and not _ENDS_TERM.match(following.text)
        row += [" "] if place and not is_script else []
        row += ("(", *part.row, ")") if is_factor else part.row
    right = max(part.right for part in parts)
    is_piled = any(part.is_piled for part in parts) or doubts.is_piled(spans, main.size)
    # A sign of equality that is taken for an index shows that the sizes mislead.
    is_piled |= any(RELATION.search(part.text) for part in parts) and not RELATION.search(text)
    whole = _Part(parts[0].left, right, main.middle, main.size, tuple(row), tuple(marks), text[1:])
    return whole._replace(is_piled=is_piled)
