"""The bullet or number that opens a list item."""

import re

from okf_core.model.block import Marker
from okf_core.text.labels.numbers import BARE_LETTER, label_of
from okf_core.text.lazy_patterns import lazy_pattern

BULLETS = "•◦▪▫‣●○■□◆◇►▸▶➢➤⁃∙"
LONE_BULLETS = frozenset(f"{BULLETS}·⋅")  # In a line of their own, dots multiply nothing.
BULLET = Marker(1, "- ", certain=True)
TICKS = "✓✔✗✘☐☑☒"  # They open an item too, and stay in its text, since they say something.

_TICK = Marker(0, "- ", certain=True)
_DASH = Marker(1, "- ")
_LABEL_ONLY = Marker(0, "")
_BULLET = lazy_pattern(rf"(?:[{BULLETS}]\s*|[-–—−*+·⋅∗]\s+)(?=\S)")
_MARKDOWN_NUMBER = re.compile(r"\d{1,3}[.)](?=\s+\S)")
# Labels that count nothing, so that `label_of` has no number for them: [ISO], (aa), 12a.
_UNCOUNTED = lazy_pattern(r"(?:\[[\w.+/-]{1,24}\]|\(?[a-z]{2}\)|\(?\d{1,3}[a-z][.)]|\(\d{3}\))\s")
_BEFORE_IDEOGRAPH = lazy_pattern(r"[a-z][.)][\u3040-\u9fff]")  # Such scripts set no space after it.
# A marker has a sign near its start, which spares most lines a closer look.
_MAY_BE_MARKER = re.compile(r"\W|\w{1,5}[.)、]")


def marker_of(text: str) -> Marker | None:
    """The marker that a line opens with, if it opens like a list item."""
    if not _MAY_BE_MARKER.match(text):
        return None
    if _BULLET.match(text):
        return BULLET if text[0] in BULLETS else _DASH
    if text[0] in TICKS and text[1:].strip()[:1].isalnum() and text[-1] not in TICKS:
        return _TICK
    if number := _MARKDOWN_NUMBER.match(text):
        return Marker(number.end(), f"{number[0]} ")
    if _UNCOUNTED.match(text) or _BEFORE_IDEOGRAPH.match(text):
        return _LABEL_ONLY
    label = label_of(text) if text[0].isalnum() or text[0] in "(（" else None
    if not label or label.numbers[0].named or label.numbers[0].scheme == BARE_LETTER:
        return None
    is_parted = text[len(label.text) :][:1].isspace() or not label.text.isascii()
    return _LABEL_ONLY if label.rest and is_parted else None
