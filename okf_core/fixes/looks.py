"""The `style` of a rule: a few words that say how a line looks, such as "bold 11 pt"."""

import re
from functools import lru_cache
from typing import NamedTuple

from okf_core.fixes.values import BadValue
from okf_core.model.extraction import Style
from okf_core.text.lazy_patterns import lazy_pattern

SIZE_TOLERANCE = 0.25  # Points.

_WORD = lazy_pattern(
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


class StyleFilter(NamedTuple):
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
def parse_look(words: str) -> StyleFilter:
    look, at = StyleFilter(), 0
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
