"""Lines with the same words at the same place on page after page, where no band shows them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from okf_core.layout.furniture.repeats import FEW_PAGES
from okf_core.layout.spacing import NOWHERE
from okf_core.model.extraction import Box, Extraction, Line

_USUAL_SHARE = 0.25  # Of the pages. Left and right ones may differ, and so may the parts of a book.
_TALL_HEAD = 3  # Lines on each page. A head with so many may be a form that has more.
_ALL_PAGES = 0.9
_FORM_SHARE = 0.16  # Of a page's longer side.
_FEWEST_PAGES = 5


def crowded_heads(extraction: Extraction, known: Collection[int]) -> Iterator[int]:
    """The lines that are furniture on many other pages, but have text close beside them here."""
    lines, least = extraction.lines, max(FEW_PAGES, _USUAL_SHARE * len(extraction.pages))
    counts = Counter(_place(lines[index]) for index in known)
    usual = {place for place, count in counts.items() if count >= least}
    if texts := {text for text, _ in usual}:
        start = extraction.pages[0].end  # On the first page they may be the title.
        alike = [index for index, line in enumerate(lines[start:], start) if line.text in texts]
        yield from (i for i in alike if i not in known and _place(lines[i]) in usual)


def rest_of_form(extraction: Extraction, known: Collection[int]) -> Iterator[int]:
    """The further rows of a head that is a form, with the author, the number and the date."""
    lines, pages = extraction.lines, extraction.pages
    if len(pages) < _FEWEST_PAGES or len(known) < _TALL_HEAD * _ALL_PAGES * len(pages):
        return
    found: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
    for page in pages:
        reach = _FORM_SHARE * max(page.width, page.height)
        high = [
            index
            for index in range(page.start, page.end)
            if (box := lines[index].origin.box) and box.bottom < reach
        ]
        rest = [index for index in high if index not in known]
        for index in rest if len(high) - len(rest) >= _TALL_HEAD else ():
            found[lines[index].text, round((lines[index].origin.box or NOWHERE).top)].append(index)
    for indexes in found.values():
        # A table's header comes back too, but is bold, or is missing where the table starts.
        is_first = lines[indexes[0]].origin.page == 1 and not lines[indexes[0]].style.bold
        yield from indexes if is_first and len(indexes) >= _ALL_PAGES * len(pages) else ()


def _place(line: Line) -> tuple[str, Box | None]:
    return line.text, line.origin.box
