"""Keep a document's fonts loaded from one page to the next.

PDFium frees a font with the last open page that uses it, and has to parse it again for the next.
"""

from typing import Any

from pypdfium2 import raw

from okf_core.extract.pdf.glyphs import KnownFonts

_MOST_PAGES = 24  # Some files have new fonts on every page.


class OpenFonts:
    """Holds each page open that was the first to use a font. Its fonts keep their addresses, so
    the styles that were worked out for them serve later pages too."""

    def __init__(self) -> None:
        self.known = KnownFonts({}, {}, set(), set(), set())
        self._pages: list[Any] = []
        self._fonts: set[int] = set()

    def finish(self, page: Any, fonts: set[int]) -> None:
        """Close a page that has been read, unless one of its fonts is new."""
        if fonts <= self._fonts:
            raw.FPDF_ClosePage(page)
            return
        if len(self._pages) == _MOST_PAGES:
            self.close()
        self._pages.append(page)
        self._fonts |= fonts

    def close(self) -> None:
        for known in self.known:
            known.clear()
        self._fonts.clear()
        while self._pages:
            raw.FPDF_ClosePage(self._pages.pop())
