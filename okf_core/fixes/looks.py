"""The `style` of a rule: a few words that say how a line looks, such as "bold 11 pt"."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from okf_core.fixes.layout import is_spaced, per_draft
from okf_core.fixes.values import BadValue
from okf_core.model.extraction import Line, Style
from okf_core.model.plan import Draft

SIZE_TOLERANCE = 0.25  # Points.
INDENT_TOLERANCE = 2.0
MARGIN = 0.12  # Of the page's height.

_WORD = re.compile(
    r"""[\s,]*(?:
        (?P<size>\d+(?:\.\d+)?)\s*pt\b
      | indent\s+(?P<indent>\d+)\b
      | h(?P<level>[1-9])\b
      | \#(?P<color>[0-9a-f]{6})\b
      | font\s+(?P<font>.+)
      | (?P<flag>regular|bold|italic|mono|capitals|whole|run-in|spaced|top|bottom)\b
    )[\s,]*""",
    re.IGNORECASE | re.VERBOSE,
)


class Look(NamedTuple):
    """What is left out may be anything."""

    flags: frozenset[str] = frozenset()
    size: float | None = None
    indent: int | None = None
    level: int | None = None
    color: int | None = None
    font: str | None = None

    def fits(self, style: Style) -> bool:
        flags = self.flags
        face = ("bold" in flags, "italic" in flags)
        return not (
            ((any(face) or "regular" in flags) and face != (style.bold, style.italic))
            or ("mono" in flags and not style.mono)
            or (self.size is not None and abs(style.size - self.size) > SIZE_TOLERANCE)
            or (self.color is not None and style.color != self.color)
            or (self.font is not None and style.font.casefold() != self.font)
        )


@lru_cache(maxsize=256)
def parse_look(words: str) -> Look:
    look, at = Look(), 0
    while at < len(words):
        if not (match := _WORD.match(words, at)):
            raise BadValue(
                "style",
                f"`{words[at:]}` is not a style. Use regular, bold, italic, mono, 11 pt, #1f3864, "
                "capitals, whole, run-in, spaced, indent 72, top, bottom, h2 or font NAME.",
            )
        at = match.end()
        if match["flag"]:
            look = look._replace(flags=look.flags | {match["flag"].lower()})
        elif match["size"]:
            look = look._replace(size=float(match["size"]))
        elif match["indent"]:
            look = look._replace(indent=int(match["indent"]))
        elif match["level"]:
            look = look._replace(level=int(match["level"]))
        elif match["color"]:
            look = look._replace(color=int(match["color"], 16))
        else:
            look = look._replace(font=match["font"].strip().casefold())
    return look


def face_words(style: Style) -> str:
    """Weight, slant and size, as a rule writes them."""
    words = [word for word, has in (("bold", style.bold), ("italic", style.italic)) if has]
    words = (words or ["regular"]) + ["mono"] * style.mono
    return " ".join([*words, f"{round(style.size, 1):g} pt"] if style.size else words)


def indent_of(line: Line) -> int:
    """Points from the left edge of a page, or leading spaces."""
    if line.origin.box:
        return round(line.origin.box[0])
    return len(line.bare) - len(line.bare.lstrip())


def margin_of(draft: Draft, index: int) -> str | None:
    _, _, _, _, page, box, _ = draft.extraction.lines[index].origin
    if not box or not page or page > len(draft.extraction.pages):
        return None
    height = draft.extraction.pages[page - 1].height
    return (
        "top" if box[3] < MARGIN * height else "bottom" if box[1] > height * (1 - MARGIN) else None
    )


@per_draft
def heading_levels(draft: Draft) -> dict[int, int]:
    return {heading.start: heading.level for heading in draft.extraction.headings}


@per_draft
def _by_style(draft: Draft) -> dict[Style, list[int]]:
    groups: dict[Style, list[int]] = {}
    for index, line in enumerate(draft.extraction.lines):
        if line.text and not line.text.isspace():
            groups.setdefault(line.style, []).append(index)
    return groups


def lines_like(draft: Draft, look: Look, wanted: Callable[[int], object] | None) -> list[int]:
    """The lines, blank ones aside, that have a look and are wanted, in order."""
    found = [i for style, group in _by_style(draft).items() if look.fits(style) for i in group]
    for test in filter(None, (wanted, *_tests(draft, look))):
        found = list(filter(test, found))
    return sorted(found)


def _tests(draft: Draft, look: Look) -> list[Callable[[int], bool]]:
    lines, indent = draft.extraction.lines, look.indent
    by_flag: dict[str, Callable[[int], bool]] = {
        "whole": lambda index: not lines[index].lead,
        "run-in": lambda index: lines[index].lead > 0,
        "capitals": lambda index: lines[index].bare.isupper(),
        "top": lambda index: margin_of(draft, index) == "top",
        "bottom": lambda index: margin_of(draft, index) == "bottom",
        "spaced": lambda index: is_spaced(draft, index),
    }
    tests = [test for flag, test in by_flag.items() if flag in look.flags]
    if look.level is not None:
        tests.insert(0, lambda index: heading_levels(draft).get(index) == look.level)
    if indent is not None:
        slack = INDENT_TOLERANCE if draft.extraction.pages else 0
        tests.insert(0, lambda index: abs(indent_of(lines[index]) - indent) <= slack)
    return tests
