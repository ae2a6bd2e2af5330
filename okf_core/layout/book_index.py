"""The index at the back of a book. Its entries are lines, though leaders line up their pages."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise

from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import is_jump, is_level
from okf_core.model.block import Block, BlockKind, Marker
from okf_core.model.extraction import Line
from okf_core.text.lazy_patterns import lazy_pattern

_REASON = "an entry of an index"
_ITEM = Marker(0, "- ")
_TEXT = (BlockKind.PARAGRAPH, BlockKind.LIST, BlockKind.CODE)

_PAGES = r"\d{1,4}(?:[,–-] ?\d{1,4})*,?$"
_AFTER_LEADERS = lazy_pattern(rf"\. ?\. ?\. ?\. ?{_PAGES}")
_AFTER_COMMA = lazy_pattern(r"\D, \d{1,3}(?:(?:, |[–-])\d{1,3})*,?$")
_ONLY_PAGES = lazy_pattern(_PAGES)

_FEWEST_LETTERS = 2  # That head the entries of a page.
_FEWEST_ENTRIES = 15  # On a page without such letters.
_ENTRY_SHARE = 0.5  # Of a page's lines.
_ORDERED_SHARE = 0.75  # Of its entries. Those under another begin the alphabet anew.
_HANG = 2.5  # Type sizes, by which a wrapped line is set in. An entry under another has less.


def is_entry(text: str) -> bool:
    """Whether a line ends in leaders and the numbers of pages."""
    return ". ." in text and _AFTER_LEADERS.search(text) is not None


def is_index_page(lines: Collection[Line]) -> bool:
    """Whether a page has entries in the order of the alphabet.

    With leaders it takes letters above them too, since a table of figures may look the same.
    """
    texts = [line.text for line in lines if line.text[-1].isdecimal()]
    if len(texts) <= _ENTRY_SHARE * len(lines):
        return False
    plain = [text.casefold() for text in texts if _AFTER_COMMA.search(text)]
    letters = [line.text for line in lines if len(line.text) == 1 and line.text.isupper()]
    if len(letters) >= _FEWEST_LETTERS and letters == sorted(set(letters)):
        return len(plain) + sum(map(is_entry, texts)) > _ENTRY_SHARE * len(lines)
    ordered = sum(first <= second for first, second in pairwise(plain))
    is_many = len(plain) > max(_FEWEST_ENTRIES, _ENTRY_SHARE * len(lines))
    return is_many and ordered > _ORDERED_SHARE * len(plain)


def with_index_entries(geometry: Geometry, blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks of a section, with an item for each entry on the pages of an index."""
    lines, pages = geometry.lines, geometry.extraction.pages
    numbers = {geometry.page(b.lines[-1]) for b in blocks if lines[b.lines[-1]].text[-1].isdigit()}
    indexed = {n for n in numbers if is_index_page(lines[pages[n - 1].start : pages[n - 1].end])}
    if not indexed:
        yield from blocks
        return
    for is_index, run in groupby(
        blocks, lambda block: block.kind in _TEXT and geometry.page(block.lines[0]) in indexed
    ):
        own = list(run)
        yield from _entries(geometry, [i for b in own for i in b.lines]) if is_index else own


def _entries(geometry: Geometry, indexes: Sequence[int]) -> Iterator[Block]:
    entries: list[list[int]] = []
    for index in indexes:
        if not (entries and _goes_on(geometry, entries[-1], index)):
            entries.append([])
        entries[-1].append(index)
    for entry in entries:
        if len(entry) == 1 and len(geometry.lines[entry[0]].text) == 1:  # The next letter.
            yield Block(BlockKind.PARAGRAPH, tuple(entry), _REASON)
        else:
            yield Block(BlockKind.LIST, tuple(entry), _REASON, _ITEM)


def _goes_on(geometry: Geometry, entry: Sequence[int], index: int) -> bool:
    above, line = geometry.lines[entry[-1]], geometry.lines[index]
    if _ONLY_PAGES.match(line.text) or above.text[-1] in ",-" or is_level(above, line):
        return len(above.text) > 1
    if above.text[-1].isdecimal() or len(above.text) == 1 or is_jump(above, line):
        return False
    shift = geometry.boxes[index].left - geometry.boxes[entry[0]].left
    # Leaders fill the line that has the pages, so one without them has wrapped.
    return shift > _HANG * line.style.size or (is_entry(line.text) and shift > 0)
