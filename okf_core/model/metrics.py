"""What is usual in one document."""

from collections.abc import Mapping
from typing import NamedTuple

from okf_core.model.extraction import Style


class Metrics(NamedTuple):
    """The habits of a document.

    Lengths are in points on a page, and in characters in plain text.
    """

    body: Style  # That of the running text.
    text_styles: frozenset[Style]  # The body's, and all others that set a good part of the text.
    size: float  # The body's, or 1 where the format doesn't say.
    leading: float = 0.0  # The white between two lines of a paragraph.
    pitches: Mapping[float, float] = {}  # The line spacing of each type size that shows one.
    line_spacing: float = 0.0  # For any other size, as a multiple of it.
    paragraph_space: float = 0.0  # In body sizes. 0 where only an indent parts paragraphs.
    width: float = 0.0  # Of a full line of prose.
    indent: int = 0  # That of prose in plain text.
    code_letter: float = 0.0  # The width of a letter of code, as a share of its size.
    typewritten: bool = False  # Whether all text has a fixed pitch, which then doesn't mean code.
    spaced: bool = True  # Whether it has blank lines. If not, their absence says nothing.
