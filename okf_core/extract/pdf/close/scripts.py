"""Raised and lowered text: smaller than the text that it touches, and off that text's baseline."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from okf_core.extract.pdf.close.stretches import PlacedText, Stretch
from okf_core.model.close_reading import InlineKind

# All in sizes of the base, which is the text that a script belongs to.
_SMALLER = 0.9
_LEAST_RISE, _MOST_RISE = 0.15, 0.8
_LEAST_DROP, _MOST_DROP = 0.07, 0.5
_REACH = 0.6  # A wider gap parts cells, which may well stand at different heights.
_NO_SPACE = 0.17  # A narrower gap is no space between words.

_LONGEST = 30  # Characters.
_RAISED_BY_NATURE = "°º˚′″'’®™©℠ "
_SIGNS_OF_BULLETS = "•▪◦●■–-\ufffd"


class Script(NamedTuple):
    start: int
    end: int
    kind: InlineKind
    base: Stretch


def find_scripts(line: PlacedText, stretches: Sequence[Stretch]) -> list[Script]:
    """The scripts of a line in order, each with the false spaces at its ends."""
    scripts: list[Script] = []
    for script in _scripts(line, stretches):
        last = scripts[-1] if scripts else None
        if last and last[2:] == script[2:] and not line.text[last.end : script.start].strip():
            script = script._replace(start=scripts.pop().start)
        scripts.append(script)
    taken = 0
    for place, script in enumerate(scripts):
        scripts[place] = _with_false_spaces(line, script, taken)
        taken = scripts[place].end
    return scripts


def _scripts(line: PlacedText, stretches: Sequence[Stretch]) -> Iterator[Script]:
    base: Stretch | None = None
    for place, stretch in enumerate(stretches):
        kind = base and _kind(line, stretch, base)
        if base and kind and _touch(line, stretches[place - 1], stretch, base):
            yield Script(stretch.start, stretch.end, kind, base)
            continue
        following = stretches[place + 1] if place + 1 < len(stretches) else None
        base = stretch
        if (
            following
            and _kind(line, stretch, following) is InlineKind.RAISED
            and _touch(line, stretch, following, following)
        ):
            yield Script(stretch.start, stretch.end, InlineKind.RAISED, following)
            base = None


def _touch(line: PlacedText, before: Stretch, after: Stretch, base: Stretch) -> bool:
    return line.lefts[after.start] - line.rights[before.end - 1] < _REACH * base.size


def _kind(line: PlacedText, stretch: Stretch, base: Stretch) -> InlineKind | None:
    if stretch.size > _SMALLER * base.size or stretch.end - stretch.start > _LONGEST:
        return None
    if not line.text[stretch.start : stretch.end].strip(_RAISED_BY_NATURE):
        return None
    if line.text[base.start : base.end] in _SIGNS_OF_BULLETS:
        return None
    if base.start < stretch.start and line.text[base.end - 1] == "=":  # It is half of a fraction.
        return None
    rise = (base.baseline - stretch.baseline) / base.size
    if _LEAST_RISE < rise < _MOST_RISE:
        return InlineKind.RAISED
    return InlineKind.LOWERED if _LEAST_DROP < -rise < _MOST_DROP else None


def _with_false_spaces(line: PlacedText, script: Script, taken: int) -> Script:
    """`taken` is where the script before it ends."""
    text, widest = line.text, _NO_SPACE * script.base.size
    start, end = len(text[: script.start].rstrip()), len(text) - len(text[script.end :].lstrip())
    if not start or start < taken or line.lefts[script.start] - line.rights[start - 1] > widest:
        start = script.start
    if end == len(text) or line.lefts[end] - line.rights[script.end - 1] > widest:
        end = script.end
    return script._replace(start=start, end=end)
