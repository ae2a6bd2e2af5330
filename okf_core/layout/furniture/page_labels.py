"""What each page is called in print, such as "xii", "47" or "A-3".

People cite these, and a wrong one is worse than none. So a number in a head or a foot counts only
if the pages around it count on from it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from okf_core.layout.furniture.repeats import ROMANS
from okf_core.model.extraction import Aside, Extraction
from okf_core.text.vocabulary import CAPTION, DIVISIONS, PAGE_WORD

_LONGEST_GAP = 3  # Pages from one number to the next: a blank page and a chapter's first have none.
_FEWEST_PAGES = 3  # That must count on, for a number among other words. Alone, two will do.
_LONGEST_LABEL = 12  # Characters. A longer one is a title, or the name of a file.

_LABEL = r"(?P<part>(?:[A-Z]{1,3}|\d{1,2})[-–.])?(?P<count>[1-9]\d{0,4}|[ivx]{1,7}|[IVX]{1,7})"
# A word of its own, though dashes or brackets may stand around it and "/12" may follow.
_PRINTED = re.compile(rf"(?:^|(?<=[\s|]))[-–—\[(]?{_LABEL}(?:/\d+)?[-–—\])]?(?=$|[\s|])")
_AFTER_PAGE_WORD = re.compile(rf"\b{PAGE_WORD}:? ?$")
_ROMAN_OF = {number: roman for roman, number in ROMANS.items()}


class _Numbering(NamedTuple):
    """One way to count pages."""

    part: str  # What stands before the count, such as "A-".
    first: str  # How it writes one: "1", "i" or "I".
    offset: int  # The count less the physical page.

    def label(self, page: int) -> str:
        count = page + self.offset
        if self.first == "1":
            return f"{self.part}{count}"
        return self.part + (_ROMAN_OF[count].upper() if self.first == "I" else _ROMAN_OF[count])


def page_labels(extraction: Extraction, asides: Sequence[Aside]) -> dict[int, str]:
    """The label of each physical page that has one, or none if they only count from 1.

    What is printed outranks what is declared.
    """
    printed = _printed(extraction, asides)
    labels = _declared(extraction, printed) | printed
    return labels if any(label != str(page) for page, label in labels.items()) else {}


def _declared(extraction: Extraction, printed: dict[int, str]) -> dict[int, str]:
    """The file's own labels, where they say something.

    Many files declare 1, 2, 3 whatever their pages print, or one text for many pages.
    """
    labels = {n: page.label for n, page in enumerate(extraction.pages, 1) if page.label}
    agree = [labels[page] == printed[page] for page in labels.keys() & printed.keys()]
    if 2 * sum(agree) < len(agree):
        return {}
    return {
        page: label
        for page, label in labels.items()
        if len(label) <= _LONGEST_LABEL
        if label not in (str(page), labels.get(page - 1), labels.get(page + 1))
    }


def _printed(extraction: Extraction, asides: Sequence[Aside]) -> dict[int, str]:
    """Where two numberings reach a page, the one that goes on for longer names it."""
    seen: dict[_Numbering, dict[int, bool]] = defaultdict(dict)
    for aside in asides:
        if aside.reason not in ("page number", "running head"):
            continue
        for line in extraction.lines[aside.start : aside.end]:
            page = line.origin.page or 0
            for numbering, is_plain in _numberings(line.bare.strip(), page) if page else ():
                seen[numbering][page] = is_plain or seen[numbering].get(page, False)
    runs = [
        (run, numbering)
        for numbering, pages in seen.items()
        for run in _runs(sorted(pages))
        if len(run) >= _FEWEST_PAGES or sum(pages[page] for page in run) > 1
    ]
    runs.sort(key=lambda found: len(found[0]))
    return {
        page: numbering.label(page)
        for run, numbering in runs
        for page in range(run[0], run[-1] + 1)
    }


def _numberings(text: str, page: int) -> Iterator[tuple[_Numbering, bool]]:
    """Each numbering that a line may follow, and whether it is plainly a page's number."""
    for found in _PRINTED.finditer(text):
        before, after = text[: found.start()], text[found.end() :]
        word = (before.split() or [""])[-1]
        is_named = bool(_AFTER_PAGE_WORD.search(before))
        if word.casefold() in DIVISIONS or CAPTION.match(f"{word} 1"):
            continue
        part, count = found["part"] or "", found["count"]
        is_plain = is_named or not any(map(str.isalnum, before + after))
        if count.isdecimal():
            yield _Numbering(part, "1", int(count) - page), is_plain
        elif number := ROMANS.get(count.lower()):
            yield _Numbering(part, "I" if count.isupper() else "i", number - page), is_plain


def _runs(pages: list[int]) -> Iterator[list[int]]:
    """The pages, parted where they lie far apart."""
    run: list[int] = []
    for page in pages:
        if run and page - run[-1] > _LONGEST_GAP:
            yield run
            run = []
        run.append(page)
    yield run
