"""What stands above something else: limits, the halves of fractions, roots and bars."""

import re
from collections.abc import Sequence

from okf_core.layout import sizes
from okf_core.layout.formulas.fences import with_fences
from okf_core.layout.formulas.parts import AXIS, MathPart, Stance, combined, extent, replaced
from okf_core.layout.formulas.rows import as_one_row, as_script
from okf_core.model.block import FormulaRow
from okf_core.model.close_reading import InlineKind
from okf_core.model.extraction import Box
from okf_core.text.mathematics import ROOT, ROOT_END
from okf_core.text.raised import OVERBAR

_TAKES_LIMITS = re.compile("(?:arg)?(?:min|max)|lim(?:sup|inf)?|sup|inf")
_ONE_FACTOR = re.compile(
    r"\d+(?:[.,]\d+)?|[d𝑑∂𝜕]?.|[A-Za-z][a-z]{3,}|[\u3040-\u9fff]+|√?\([^()]*\)|\|[^|]*\|"
)
_TAKES_REMARK = frozenset("=→←⟶⟵⇒⇌")
_NAME = re.compile(r"[A-Za-z][A-Za-z\d_]*")

# Type sizes.
_LIMIT_REACH = 0.6  # The most white between an operator and its limit.
_IN_LIMIT = 0.35  # The same between two characters of a limit.
_IN_WORD = 0.12
_OFF_CENTRE = 0.2
HALF_REACH = 0.7  # The most white between a bar and a half of its fraction.
_OVERHANG = 0.35  # By which a half may be wider than its bar.
_MARGIN = 0.6  # By which a bar may be longer than its wider half, at each end.
_OVERLINE_REACH = 0.35
_BESIDE = 1.0
_SHARED = 0.25  # Of its height, which a part shares with the others of its row.
_MOST_OVERLINED = 12  # Characters. A longer rule is part of a drawing.
_SLACK = 0.5  # Points.


def with_limits(parts: list[MathPart], bars: Sequence[Box]) -> list[MathPart]:
    """The parts, with what stands under and over each operator as its index and its exponent."""
    parts = _with_named_operators(parts)
    for sign in [part for part in parts if _takes_limits(part)]:
        small = [part for part in parts if part.size < sizes.SMALL * sign.size]
        free = [part for part in small if not any(_parts(bar, sign, part) for bar in bars)]
        reach = _LIMIT_REACH * sign.size
        under = [p for p in free if sign.bottom < p.middle and p.top < sign.bottom + reach]
        over = [p for p in free if p.middle < sign.top and sign.top - reach < p.bottom]
        over = [] if sign.text.isalpha() else over
        if sign.text in _TAKES_REMARK:  # What stands on one of these nearly touches it.
            under, over = [], [part for part in over if part.bottom > sign.top]
        under, over = _centred(under, sign), _centred(over, sign)
        sides = (under, InlineKind.LOWERED), (over, InlineKind.RAISED)
        if limits := [as_script(own, kind) for own, kind in sides if own]:
            row = (*sign.row, *(piece for limit in limits for piece in limit.row))
            whole = combined(sign, [sign, *limits], row)
            parts = replaced(parts, [sign, *under, *over], whole)
    return parts


def _takes_limits(part: MathPart) -> bool:
    is_sign = part.stance is Stance.OPERATOR or part.text in _TAKES_REMARK
    return is_sign or _TAKES_LIMITS.fullmatch(part.text) is not None


def _with_named_operators(parts: list[MathPart]) -> list[MathPart]:
    """The parts, with the letters of each "min", "max" or "lim" as one."""
    words: list[list[MathPart]] = []
    letters = (part for part in parts if part.text.isalpha() and part.text.isascii())
    for letter in sorted(letters, key=lambda part: (round(part.baseline), part.left)):
        if not words or abs(letter.left - words[-1][-1].right) > _IN_WORD * letter.size:
            words.append([])
        words[-1].append(letter)
    for word in words:
        if _TAKES_LIMITS.fullmatch(text := "".join(letter.text for letter in word)):
            row = tuple(piece for letter in word for piece in letter.row)
            parts = replaced(parts, word, combined(word[0], word, row, text))
    return parts


def _parts(bar: Box, one: MathPart, other: MathPart) -> bool:
    """Whether a bar lies between two parts."""
    is_between = (one.middle < bar.top) != (other.middle < bar.top)
    return is_between and bar.left < one.centre < bar.right


def _centred(parts: list[MathPart], sign: MathPart) -> list[MathPart]:
    """The longest unbroken run of some parts that is centred on a sign."""
    best: list[MathPart] = []
    for start, first in enumerate(parts):
        right = first.right
        for end in range(start, len(parts)):
            if parts[end].left - right > _IN_LIMIT * sign.size:
                break
            right = max(right, parts[end].right)
            is_centred = abs((first.left + right) / 2 - sign.centre) < _OFF_CENTRE * sign.size
            if is_centred and end + 1 - start > len(best):
                best = parts[start : end + 1]
    return best


def without_typed_bars(parts: list[MathPart]) -> tuple[list[MathPart], list[Box]]:
    """The parts, and apart from them the bars of roots that are printed as glyphs."""
    bars: dict[MathPart, Box] = {}
    for end in [part for part in parts if part.text == ROOT_END]:
        roots = [part for part in parts if part.text == ROOT and part.left < end.left]
        if root := min(reversed(roots), key=lambda part: abs(part.top - end.top), default=None):
            bars[root] = Box(root.right, root.top, end.right, root.top)
            parts = [part for part in parts if part is not end]
    return parts, list(bars.values())


def with_bars(
    parts: list[MathPart], bars: Sequence[Box], hooks: Sequence[Box], size: float
) -> tuple[list[MathPart], list[Box]]:
    """The parts with each fraction, root and overlined letter as one, and the unexplained bars.

    The shortest `bars` come first, since those are inside the others. `hooks` are the slanted
    strokes that may begin a root.
    """
    left_over = []
    for place, bar in enumerate(bars):
        wider = [b for b in bars[place + 1 :] if b.left < bar.right and bar.left < b.right]
        top = max((b.top for b in wider if b.top < bar.top - _SLACK), default=-1e9)
        bottom = min((b.top for b in wider if b.top > bar.top + _SLACK), default=1e9)
        near = [p for p in parts if bar.left < p.centre < bar.right and top < p.middle < bottom]
        above = _touching([part for part in near if part.middle < bar.top], bar, size)
        below = _touching([part for part in near if part.middle >= bar.top], bar, size)
        found = bool(below) and (
            _root(bar, below, parts, hooks, size)
            or _fraction(bar, above, below, parts, bars, size)
            or _overlined(bar, above, below, size)
        )
        if found:
            parts = replaced(parts, *found)
        else:
            left_over.append(bar)
    return parts, left_over


def _touching(parts: list[MathPart], bar: Box, size: float) -> list[MathPart]:
    """The row of parts that is nearest to a bar."""

    def distance(part: MathPart) -> float:
        return max(bar.top - part.bottom, part.top - bar.top)

    own: list[MathPart] = []
    reach = HALF_REACH * size
    for part in sorted(parts, key=distance):
        if distance(part) + bool(own) * _SHARED * (part.bottom - part.top) > reach:
            continue
        far = distance(part) + part.bottom - part.top
        is_script = not own and part.size < sizes.SMALL * size and _has_larger(parts, part)
        reach = max(reach, far) if own or is_script else far
        own.append(part)
    return own


def _has_larger(parts: Sequence[MathPart], small: MathPart) -> bool:
    """Whether a part touches the right side of a larger one, as its exponent or index does."""
    return any(
        small.size < sizes.SMALL * part.size
        and abs(small.left - part.right) < _IN_LIMIT * part.size
        and abs(small.middle - part.middle) < part.size
        for part in parts
    )


def _as_half(parts: list[MathPart]) -> MathPart:
    return as_one_row(with_fences(parts))


def _root(
    bar: Box, below: list[MathPart], parts: Sequence[MathPart], hooks: Sequence[Box], size: float
) -> tuple[list[MathPart], MathPart] | None:
    slack = _OVERHANG * size
    signs = [
        part
        for part in parts
        if part.text == ROOT and max(abs(part.right - bar.left), abs(part.top - bar.top)) < slack
    ][:1]
    drawn = [hook for hook in hooks if is_hook(hook, bar, size)]
    if not (signs or drawn):
        return None
    bottom = max(one.bottom for one in (*below, *signs[:1]))
    under = (part for part in parts if bar.left < part.centre < bar.right and part not in signs)
    below = [part for part in under if bar.top < part.middle < bottom] or below
    inner, left = _as_half(below), (signs or drawn)[0].left
    degree = [
        part
        for part in parts
        if part.size < sizes.TINY * size
        and left < part.centre < bar.left
        and bar.top - slack < part.middle < inner.middle
        and part not in signs
    ]
    before = as_script(degree, InlineKind.RAISED).row if degree else ()
    row = (*before, *(signs[0].row if signs else ROOT), "(", *inner.row, ")")
    whole = combined(inner, [inner], row, f"{ROOT}({inner.text})")
    return [*below, *signs, *degree], whole._replace(left=left, top=bar.top, right=bar.right)


def is_hook(stroke: Box, bar: Box, size: float) -> bool:
    """Whether a slanted stroke leads up to a bar, as that of a root does."""
    is_before = bar.left - size < stroke.left < bar.left - 2 * _SLACK
    return is_before and abs(stroke.top - bar.top) < _OVERHANG * size


def _fraction(
    bar: Box,
    above: list[MathPart],
    below: list[MathPart],
    parts: Sequence[MathPart],
    bars: Sequence[Box],
    size: float,
) -> tuple[list[MathPart], MathPart] | None:
    if not above:
        return None
    box = extent([*above, *below])
    margins = box.left - bar.left, bar.right - box.right
    if not all(-_OVERHANG * size < margin < _MARGIN * size for margin in margins):
        return None
    upper, lower = _as_half(above), _as_half(below)
    if any(_runs_on(half, bar, parts, bars) for half in (upper, lower)):
        return None
    row = (*_bracketed(upper), "/", *_bracketed(lower))
    own = max(upper.size, lower.size)
    whole = combined(upper, [upper, lower], row, f"{upper.text}/{lower.text}")._replace(
        left=bar.left,
        right=bar.right,
        baseline=bar.top + AXIS * own,
        size=own,
        stance=Stance.FRACTION,
    )
    return [*above, *below], whole


def _runs_on(half: MathPart, bar: Box, parts: Sequence[MathPart], bars: Sequence[Box]) -> bool:
    """Whether a row goes on beside a bar, which then underlines or overlines some of it."""
    level = (b for b in bars if abs(b.top - bar.top) < _OVERHANG * half.size)
    spans = [(b.left, b.right) for b in level]
    return any(
        part.stance is Stance.PLAIN
        and abs(part.baseline - half.baseline) < _SLACK
        and part.size == half.size
        and max(part.left - bar.right, bar.left - part.right) < _OVERHANG * half.size
        and not any(left < part.centre < right for left, right in spans)
        for part in parts
    )


def _bracketed(half: MathPart) -> FormulaRow:
    """A name such as R1 needs no brackets, but letters with an index between them do."""
    is_name = _NAME.fullmatch(half.text) and len({type(piece) for piece in half.row[:-1]}) <= 1
    is_bare = _ONE_FACTOR.fullmatch(half.text) or (is_name and not half.text.isalpha())
    return half.row if is_bare else ("(", *half.row, ")")


def _overlined(
    bar: Box, above: list[MathPart], below: list[MathPart], size: float
) -> tuple[list[MathPart], MathPart] | None:
    if any(bar.top - part.bottom < _OVERLINE_REACH * size / 2 for part in above):
        return None
    if len(below) > _MOST_OVERLINED:
        return None
    box = extent(below)
    off = max(abs(box.left - bar.left), abs(box.right - bar.right))
    if box.top - bar.top > _OVERLINE_REACH * size or off > _OVERHANG * size:
        return None
    return below, as_one_row([part._replace(row=(*part.row, OVERBAR)) for part in below])
