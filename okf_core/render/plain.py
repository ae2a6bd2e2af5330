"""Bodies from plain lines."""

from collections.abc import Sequence

from okf_core.model.concept import Passage
from okf_core.model.extraction import Extraction
from okf_core.render.passages import concatenated, escaped, heading, passage


class PlainWriter:
    def __init__(self, extraction: Extraction, *_: object) -> None:
        self._lines = extraction.lines

    def heading(self, indexes: Sequence[int]) -> Passage:
        return heading(concatenated(map(self._text, indexes), " "))

    def body(self, indexes: Sequence[int]) -> list[Passage]:
        return [escaped(self._text(index)) for index in indexes]

    def _text(self, index: int) -> Passage:
        return passage(self._lines[index].text.strip(), self._lines[index].origin)
