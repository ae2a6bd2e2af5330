"""Signs that are printed as several glyphs: accented letters, dots, and brackets in pieces."""

from collections.abc import Sequence
from operator import attrgetter
from unicodedata import normalize

from okf_core.layout.formulas.parts import AXIS, MathPart, Stance, combined, replaced
from okf_core.text.mathematics import ACCENTS, BUILT_FROM, FIRST_PIECES, LAST_PIECES, PIECES, ROOT

_BARS = "|∣‖∥"

# Type sizes.
_ACCENT_HEIGHTS = 0.35, 1.25  # Above the baseline of its letter.
_LEAN = 0.15  # By which an accent may miss a slanted letter.
_WIDEST_ACCENT = 0.75  # A wider one spans several letters.
_DOT_STEPS = 0.2, 0.45
WIDEST_SEAM = 3  # Between two pieces. PDFium drops those that overlap their like.
_IN_LINE = 0.2  # By which their middles may differ.


def with_signs_whole(parts: list[MathPart], size: float) -> list[MathPart]:
    return _with_brackets_whole(_with_dots_joined(_with_negations(_with_accents(parts))), size)


def _with_accents(parts: list[MathPart]) -> list[MathPart]:
    for accent in [part for part in parts if part.text in ACCENTS]:
        under = [part for part in parts if _bears(part, accent)]
        if letter := min(under, key=lambda part: abs(part.centre - accent.centre), default=None):
            is_wide = accent.right - accent.left > _WIDEST_ACCENT * letter.size and len(under) > 1
            whole = letter._replace(row=(*letter.row, ACCENTS[accent.text]), is_doubtful=is_wide)
            parts = replaced(parts, [accent, letter], whole)
    return parts


def _bears(letter: MathPart, accent: MathPart) -> bool:
    (low, high), slack = _ACCENT_HEIGHTS, _LEAN * letter.size
    return (
        letter.text.isalnum()
        and letter.text not in ACCENTS
        and low < (letter.baseline - accent.middle) / letter.size < high
        and accent.left < letter.centre + slack
        and letter.centre - slack
        < max(accent.centre, accent.right - _WIDEST_ACCENT * letter.size / 2)
    )


def _with_negations(parts: list[MathPart]) -> list[MathPart]:
    """The parts, with a slash that is printed over a sign such as ∈ as a part of that."""
    for slash in [part for part in parts if part.text in "/\u0338"]:
        for sign in parts:
            is_under = sign.left < slash.centre < sign.right and sign.baseline == slash.baseline
            if is_under and len(negated := normalize("NFC", f"{sign.text}\u0338")) == 1:
                parts = replaced(parts, [sign, slash], sign._replace(text=negated, row=(negated,)))
                break
    return parts


def _with_dots_joined(parts: list[MathPart]) -> list[MathPart]:
    """The parts, with three dots that run down or aslant through a matrix as one sign."""
    dots = sorted((part for part in parts if part.text == "."), key=attrgetter("baseline"))
    for top in dots:
        own = [top]
        for dot in dots:
            step = (dot.baseline - own[-1].baseline) / dot.size
            if _DOT_STEPS[0] < step < _DOT_STEPS[1] and abs(dot.left - own[-1].left) < dot.size / 2:
                own.append(dot)
        if len(own) == len("...") and all(dot in parts for dot in own):
            shift = (own[-1].left - top.left) / top.size
            sign = "⋮" if abs(shift) < _IN_LINE else "⋱" if shift > 0 else "⋰"
            whole = combined(own[-1], own, (sign,), sign)._replace(stance=Stance.GROUP)
            parts = replaced(parts, own, whole)
    return parts


def _with_brackets_whole(parts: list[MathPart], size: float) -> list[MathPart]:
    """The parts, with each column of pieces as one tall bracket."""
    columns: list[list[MathPart]] = []
    pieces = (part for part in parts if part.text in PIECES or part.text in _BARS)
    for piece in sorted(pieces, key=attrgetter("top")):
        if column := next((own for own in columns if _goes_on(own[-1], piece, size)), None):
            column.append(piece)
        else:
            columns.append([piece])
    for column in columns:
        if len(column) > 1 or column[0].text in PIECES:
            parts = replaced(parts, column, _bracket(column, size))
    return parts


def _goes_on(above: MathPart, piece: MathPart, size: float) -> bool:
    seam = 0 if piece.text in f"{_BARS}⏐" else WIDEST_SEAM * size  # Two rows may each have a bar.
    return (
        above.text not in LAST_PIECES
        and piece.text not in FIRST_PIECES
        and abs(above.centre - piece.centre) < _IN_LINE * size
        and piece.top - above.bottom < seam
    )


def _bracket(column: Sequence[MathPart], size: float) -> MathPart:
    kinds = {piece.text for piece in column}
    sign = next(sign for sign, pieces in BUILT_FROM.items() if not kinds.isdisjoint(pieces))
    whole = combined(column[0], column, (sign,), sign)
    stance = Stance.OPERATOR if sign == "∫" else Stance.TALL
    has_ends = column[0].text in FIRST_PIECES and column[-1].text in LAST_PIECES
    is_cut = not (has_ends or sign in _BARS or sign == ROOT)
    return whole._replace(baseline=whole.middle + AXIS * size, stance=stance, is_doubtful=is_cut)
