"""Put parts that stand side by side into rows, with indexes and exponents on their bases."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from okf_core.layout import sizes
from okf_core.layout.formulas.parts import LEFT, MathPart, Stance, combined
from okf_core.model.block import FormulaRow, MathScript
from okf_core.model.close_reading import InlineKind
from okf_core.model.table import Piece
from okf_core.text.mathematics import CLOSING, RELATION

_ENDS_TERM = re.compile(r"[-+−–±∓×·⋅∗*=<>≤≥≈≡≠,.;:|)\]}⌉⌋]")  # Else `a/b c` would be unclear.
_WORD = re.compile("(?!sin|cos|tan|exp|log|lim|m[ai][nx])[a-z]{3}|[\u3040-\u9fff]")
_RAISED_BY_NATURE = frozenset("°º′″'’®™")

# Type sizes.
_LEVEL = {Stance.PLAIN: 0.1, Stance.FRACTION: 0.2}  # By which a part may miss its row's baseline.
_LEVEL_IF_TALL = 0.4
_LEVEL_IF_SMALL = 0.06
_LEVEL_IF_SIGN = 0.25  # Signs often come from another font.
_MOST_RISE, _MOST_DROP = 0.1, 0.4  # Of a script's baseline, beyond its base's top and bottom.
_REACH = 0.5  # From a base to its script.
_FULL_SIZE_REACH, _FULL_SIZE_SHIFT = 0.15, 0.45  # For a script that is as large as its base.
_SPACE, _SPACE_IN_SCRIPT, _TYPED_SPACE = 0.15, 0.3, 0.08
_OVERPRINT = 0.25
_LEAST_PITCH = 0.85
_SHIFTED = 0.05  # Letters whose baselines differ by more are no word.
_APART = 0.85  # The least white between two equations in a row.


class MathTerm(NamedTuple):
    """A part, and the smaller ones that are raised or lowered after it."""

    base: MathPart
    scripts: list[MathPart]

    @property
    def right(self) -> float:
        return max(part.right for part in (self.base, *self.scripts))


def rows_of(parts: Sequence[MathPart]) -> list[list[MathTerm]]:
    """The parts in rows, from the top down."""
    rows: list[list[MathTerm]] = []
    levels: list[MathPart] = []  # For each row, the part that tells its baseline best.
    for part in sorted(parts, key=LEFT):
        at = next((at for at, level in enumerate(levels) if _is_level(level, part)), None)
        if at is None and len(rows) == 1 and _is_shifted_word(rows[0][-1], part):
            at = 0
        if at is not None and not _is_in_script(rows[at][-1], part):
            rows[at].append(MathTerm(part, []))
            is_shifted = not _is_level(levels[at], part)
            levels[at] = part if is_shifted else max(part, levels[at], key=_tells_level)
        elif bases := [row[-1] for row in rows if _is_script(row[-1], part)]:
            min(bases, key=lambda term: abs(term.base.middle - part.middle)).scripts.append(part)
        else:
            rows.append([MathTerm(part, [])])
            levels.append(part)
    return sorted(rows, key=lambda row: _main(row).baseline)


def are_piled(rows: Sequence[MathPart]) -> bool:
    """Whether rows stand closer than lines of text do, or one has only the type of an index."""
    size = max(row.size for row in rows)
    return any(row.size < sizes.TINY * size and row.stance is Stance.PLAIN for row in rows) or any(
        lower.baseline - upper.baseline < _LEAST_PITCH * size for upper, lower in pairwise(rows)
    )


def as_one_row(parts: Sequence[MathPart], space: float = _SPACE) -> MathPart:
    """Parts that should form one row. The result is doubtful if they don't."""
    rows = [written(row, space) for row in rows_of(parts)]
    if len(rows) == 1:
        return rows[0]
    row = tuple(piece for one in rows for piece in (" ", *one.row))
    text = " ".join(one.text for one in rows)
    return combined(rows[0], rows, row[1:], text)._replace(is_doubtful=True)


def as_script(parts: Sequence[MathPart], kind: InlineKind) -> MathPart:
    inner = as_one_row(parts, _SPACE_IN_SCRIPT)
    is_plain = kind is InlineKind.RAISED and _RAISED_BY_NATURE.issuperset(inner.text)
    return inner if is_plain else inner._replace(row=(MathScript(kind, inner.row),))


def written(terms: Sequence[MathTerm], space: float = _SPACE) -> MathPart:
    """A row as one part. A gap of `space` type sizes is written as a space."""
    main = _main(terms)
    parts = [_with_scripts(term) for term in terms]
    row: list[Piece | MathScript | str] = []
    text = ""
    for place, part in enumerate(parts):
        gap = " " if place and _is_spaced(parts[place - 1], part, space) else ""
        own = part.row
        if part.stance is Stance.FRACTION and _needs_brackets(terms, place):
            own = ("(", *terms[place].base.row, ")", *own[len(terms[place].base.row) :])
        row += (gap, *own) if gap else own
        text += gap + part.text
    whole = combined(main, parts, tuple(row), text)
    is_piled = any(
        second.centre < first.right and second.left - first.left < _OVERPRINT * main.size
        for first, second in pairwise(term.base for term in terms)
    )
    return whole._replace(is_doubtful=whole.is_doubtful or is_piled)


def written_apart(terms: Sequence[MathTerm]) -> MathPart:
    """A row as one part, with a comma between equations that only white space parts."""
    runs = [[terms[0]]]
    for place, (before, term) in enumerate(pairwise(terms), 1):
        is_apart = term.base.left - before.right > _APART * term.base.size
        is_open = _ENDS_TERM.match(term.base.text) or before.base.text[-1] in ",;:"
        texts = ["".join(one.base.text for one in own) for own in (runs[-1], terms[place:])]
        are_equations = is_apart and all(RELATION.search(text[:-1]) for text in texts)
        runs += [[]] if are_equations and not is_open else []
        runs[-1].append(term)
    parts = [written(run) for run in runs]
    row = tuple(piece for part in parts for piece in (", ", *part.row))
    return combined(_main(terms), parts, row[1:], ", ".join(part.text for part in parts))


def _tells_level(part: MathPart) -> tuple[bool, int, bool]:
    return part.stance is Stance.PLAIN, round(part.size), part.text.isalnum()


def _main(terms: Sequence[MathTerm]) -> MathPart:
    return max((term.base for term in terms), key=_tells_level)


def _is_level(level: MathPart, part: MathPart) -> bool:
    size = max(level.size, part.size)
    slack = max(_LEVEL.get(one.stance, _LEVEL_IF_TALL) for one in (level, part))
    if part.stance is Stance.PLAIN and part.size < sizes.SMALL * level.size:
        slack = _LEVEL_IF_SMALL
    elif level.size > sizes.SMALL * part.size and not (part.text + level.text).isalnum():
        slack = max(slack, _LEVEL_IF_SIGN)
    return abs(level.baseline_in(size) - part.baseline_in(size)) < slack * size


def _is_shifted_word(term: MathTerm, part: MathPart) -> bool:
    """Whether a part opens or follows a formula that was pasted a little off its line."""
    base = term.base
    return (
        sizes.SMALL < part.size / base.size < 1 / sizes.SMALL
        and (part.left - term.right > _SPACE * base.size or base.text == "(" or part.text in ",.)")
        and abs(part.baseline - base.baseline) < _FULL_SIZE_SHIFT * base.size
    )


def _is_in_script(term: MathTerm, part: MathPart) -> bool:
    """Whether a part is the script of a script, which may chance to be level with the row."""
    is_smaller = any(part.size < sizes.SMALL * script.size for script in term.scripts)
    return is_smaller and part.left - term.right < _FULL_SIZE_REACH * term.base.size


def _is_script(term: MathTerm, part: MathPart) -> bool:
    base, gap = term.base, (part.left - term.right) / term.base.size
    if part.size < sizes.SMALLER * base.size:
        reach = _MOST_RISE + bool(term.scripts) * _MOST_DROP
        top, bottom = base.top - reach * base.size, base.bottom + _MOST_DROP * base.size
        return gap < _REACH and top < part.baseline < bottom and part.centre > base.centre
    if term.scripts and _is_level(term.scripts[-1], part):
        return gap < _FULL_SIZE_REACH
    return (
        abs(gap) < _FULL_SIZE_REACH
        and part.size < sizes.LARGER * base.size
        and part.text.isalnum()
        and (base.text[-1].isalnum() or base.text[-1] in f"{CLOSING}|‖")
        and base.top < part.baseline < base.bottom + (_FULL_SIZE_SHIFT - _SPACE) * base.size
    )


def _with_scripts(term: MathTerm) -> MathPart:
    base = term.base
    if not term.scripts:
        return base
    sides: dict[InlineKind, list[MathPart]] = {InlineKind.LOWERED: [], InlineKind.RAISED: []}
    for part, kind in _sides(term):
        sides[kind].append(part)
    scripts = [as_script(own, kind) for kind, own in sides.items() if own]
    # A prime comes before an index, and of scripts that are not stacked the left one is first.
    if len(scripts) > 1 and (
        not isinstance(scripts[1].row[0], MathScript) or scripts[1].centre < scripts[0].left
    ):
        scripts.reverse()
    row: FormulaRow = (*base.row, *(piece for script in scripts for piece in script.row))
    whole = combined(base, [base, *scripts], row)
    # A sign of equality has no exponent, so that is half of something which was not understood.
    return (
        whole._replace(is_doubtful=True)
        if base.text == "=" and sum(len(s.text) for s in term.scripts) > 1
        else whole
    )


def _sides(term: MathTerm) -> Iterator[tuple[MathPart, InlineKind]]:
    """The script of a script goes with that one, wherever it ends up."""
    size = max(map(attrgetter("size"), term.scripts))
    firsts: list[tuple[MathPart, InlineKind]] = []
    for part in term.scripts:
        is_raised = part.baseline < term.base.baseline
        kind = InlineKind.RAISED if is_raised else InlineKind.LOWERED
        if part.size >= sizes.SMALL * size:
            firsts.append((part, kind))
        elif before := [one for one in firsts if one[0].centre < part.left]:
            kind = min(before, key=lambda one: abs(one[0].middle - part.middle))[1]
        yield part, kind


def _is_spaced(before: MathPart, part: MathPart, least: float) -> bool:
    """Digits that the page doesn't set as one number always get a space."""
    last, first = before.row[-1], part.row[0]
    is_plain = before.stance is part.stance is Stance.PLAIN
    are_digits = (before.text[-1] + part.text[0]).isdecimal() and not isinstance(last, MathScript)
    if before.stance is Stance.OPERATOR or (are_digits and not is_plain):
        return True
    is_shifted = abs(before.baseline - part.baseline) > _SHIFTED * part.size
    if is_plain and is_shifted and before.text.isalnum() and part.text.isalnum():
        return True
    gap = (part.left - before.right) / part.size
    if isinstance(last, Piece) and isinstance(first, Piece) and last.line == first.line:
        # In a sentence the line's own spaces count, since a slanted letter reaches over them.
        are_words = before.text.isalnum() and part.text.isalnum() and least < _SPACE_IN_SCRIPT
        if first.start == last.end + 1 and least < _SPACE_IN_SCRIPT:
            return are_words or gap > _TYPED_SPACE
        if first.start == last.end and are_words:
            return gap > _REACH
    return gap > least + (part.stance is Stance.FRACTION) * _SPACE / 2


def _needs_brackets(terms: Sequence[MathTerm], place: int) -> bool:
    """Whether what stands beside a fraction would seem to be a part of it."""
    scripts = terms[place].scripts
    before = terms[place - 1].base.text[-1] if place else ""
    after = "".join(term.base.text for term in terms[place + 1 : place + 4])
    if scripts or before in ("/", "÷"):
        return True
    if _WORD.match(after):
        return False
    return bool(after) and not _ENDS_TERM.match(after)
