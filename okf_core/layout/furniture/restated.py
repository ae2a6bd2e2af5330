"""What opens a page without being new: a title that is "continued", or a link to the contents."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator

from okf_core.layout.furniture.edges import Band, Edge
from okf_core.layout.furniture.repeats import FEW_PAGES
from okf_core.model.extraction import Extraction, Line
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.titles import squash
from okf_core.text.vocabulary import CAPTION, CONTENTS, CONTINUED

_GOES_ON = re.compile(rf"{CONTINUED.pattern}|\b[Cc]ontinued$")
_TURNOVER = lazy_pattern(r"(?i)\(continue[sd] (?:(?P<onwards>on)|from) (?:the )?\w+ page\)")

HEAD_SHARE = 0.25  # Of a page's height, in which a title that is continued stands.
_PAGES_BACK = 2  # On which the title, or its last repeat, is looked for.
_LONGEST_ENDING = 16  # Characters that `_GOES_ON` needs to see.
_LONGEST_LABEL = 12  # Letters and digits, as in "Table 14-13". A caption with more says something.
_SHORTEST_TITLE = 4  # Letters and digits.


def contents_links(edges: list[Edge], lines: tuple[Line, ...]) -> set[int]:
    """The words "Table of Contents" where they open more pages than contents would fill."""
    openings: dict[str, list[int]] = defaultdict(list)
    for edge in edges:
        if edge.band.is_top and not edge.outer:
            openings[lines[edge.line].text].append(edge.line)
    return {
        index
        for text, indexes in openings.items()
        if len(indexes) >= FEW_PAGES and CONTENTS.fullmatch(text)
        for index in indexes
    }


def continued_titles(
    edges: list[Edge], furniture: Container[int], extraction: Extraction
) -> set[int]:
    """The lines in which a page's top says again, with "continued", what an earlier page said.

    Those above the title and the remarks in brackets under it go with it, if they repeat too.
    """
    lines = extraction.lines
    found: set[int] = set()
    tops = (edge for edge in edges if edge.band.is_top and edge.line not in furniture)
    for edge in (*tops, *_first_lines(extraction, furniture)):
        text = lines[edge.line].text
        if not _GOES_ON.search(text, max(len(text) - _LONGEST_ENDING, 0)):
            continue
        said = _said_before(edge.page, extraction)
        head = [index for index in (*edge.outer, edge.line) if index not in furniture]
        keys = [_key(lines[index]) for index in head]
        rest = range(edge.line + 1, extraction.pages[edge.page - 1].end)
        below = [index for index in rest if index not in furniture]
        if (remark := _remark(below, lines, said)) is None:
            continue
        # A caption's number says which table goes on, which a repeated header makes needless.
        repeats = any(_key(lines[index]) in said for index in below[len(remark) :][:1])
        if CAPTION.match(text):
            is_bare = repeats and len(keys[-1]) <= _LONGEST_LABEL
            is_said = is_bare and all(any(one.startswith(key) for one in said) for key in keys)
        else:
            is_long = len("".join(keys)) >= _SHORTEST_TITLE
            is_said = (is_long or repeats) and said.issuperset(filter(None, keys))
        if is_said:
            found.update(head, remark)
    return found


def _first_lines(extraction: Extraction, furniture: Container[int]) -> Iterator[Edge]:
    """The first line of each page's text, which a tall head may have pushed out of the margin."""
    for number, page in enumerate(extraction.pages, 1):
        first = next((at for at in range(page.start, page.end) if at not in furniture), None)
        box = None if first is None else extraction.lines[first].origin.box
        if first is not None and box and box.top < HEAD_SHARE * page.height:
            yield Edge(first, number, Band(True, round(box.top)), (), True)


def turnover_remarks(lines: tuple[Line, ...]) -> list[int]:
    """The lines that say "(continued on next page)", or "(continued from previous page)".

    The second stays unless code follows, since over a table it says that the table goes on.
    """
    return [
        index
        for index, line in enumerate(lines[:-1])
        if line.text[-4:] == "age)"
        and (remark := _TURNOVER.fullmatch(line.text))
        and (remark["onwards"] or lines[index + 1].style.mono)
    ]


def _key(line: Line) -> str:
    return squash(_GOES_ON.sub("", line.text))


def _said_before(page: int, extraction: Extraction) -> set[str]:
    earlier = extraction.pages[max(page - 1 - _PAGES_BACK, 0) : page - 1]
    return {_key(line) for one in earlier for line in extraction.lines[one.start : one.end]}


def _remark(below: list[int], lines: tuple[Line, ...], said: set[str]) -> list[int] | None:
    """The repeated lines in brackets under a title, such as "(in millions)".

    None if the brackets go on into new text.
    """
    open_brackets = 0
    for place, index in enumerate(below):
        text = lines[index].text
        if _key(lines[index]) not in said:
            return None if open_brackets else below[:place]
        if not (open_brackets or text.startswith("(")):
            return below[:place]
        open_brackets += text.count("(") - text.count(")")
        if not (open_brackets or text.endswith(")")):
            return None
    return below
