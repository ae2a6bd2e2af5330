"""A title as it is printed, and its look."""

from typing import NamedTuple

from okf_core.model.extraction import Style
from okf_core.text.labels.numbers import Label
from okf_core.text.scripts import FIRST_IDEOGRAPH

_BRIGHTEST_BLACK = 0x50  # In any channel.
_LONGEST_ABBREVIATION = 3


class Look(NamedTuple):
    """What headings of one depth have in common."""

    style: Style
    caps: bool = False
    run_in: bool = False
    indent: int = 0  # In plain text, which has nothing else to show.

    def __str__(self) -> str:
        style = self.style
        words = {
            "bold": style.bold,
            "italic": style.italic,
            "coloured": max(style.color.to_bytes(3)) > _BRIGHTEST_BLACK,
            "capitals": self.caps,
            "run in": self.run_in,
        }
        marks = [word for word, applies in words.items() if applies]
        size = [f"{style.size:g} pt"] if style.size else []
        return " ".join([*marks[:2], *size, *marks[2:]]) or "plain text"


class Title(NamedTuple):
    """The lines from `start` up to `end`, read as a title."""

    start: int
    end: int
    text: str
    label: Label | None
    look: Look
    whole: bool = True  # False if it is only the first line of a longer paragraph.

    @property
    def body(self) -> int:
        """The first line of the text under it."""
        return self.start if self.look.run_in else self.end


def is_in_capitals(text: str) -> bool:
    return text.isupper() and len(text) > _LONGEST_ABBREVIATION and max(text) < FIRST_IDEOGRAPH
