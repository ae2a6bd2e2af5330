"""A file that says what the sections of a source should be."""

import re
from collections.abc import Iterator
from dataclasses import replace

from okf_core.extract.dispatch import extract
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction, Heading, Kind, Line
from okf_core.text.titles import clean_title

_BULLET = re.compile(r"(?:[-*+•]|#{1,6}) +")
_PAGE_NUMBER = re.compile(r"(?:(?: ?[.…·]){3}|\t) *(?:\d+|[ivxlc]+)$")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()]*\)")
_DOTTED_NUMBER = re.compile(r"(?:\d+|[A-Z])((?:\.\d+)*)\.? ")
_MOST_HEADINGS_OVER_A_LIST = 2


def read_reference(name: str, data: bytes, encoding: str | None = None) -> Extraction:
    """A document, or a list of titles that is indented to show their depth."""
    extraction = extract(name, data, encoding=encoding)
    headings = extraction.headings
    if len(headings) > _MOST_HEADINGS_OVER_A_LIST or extraction.pages or _is_prose(extraction):
        return extraction
    if not (headings := max(headings, tuple(_listed(extraction)), key=len)):
        raise Rejected(
            "bad-reference", "It names no sections. Give it headings, or write one title a line."
        )
    return replace(extraction, headings=headings)


def _is_prose(extraction: Extraction) -> bool:
    """Wrapped sentences begin lines with small letters, and end some with a stop."""
    texts = [text for line in extraction.lines if (text := line.bare.strip())]
    sentences = sum(len(text) > 40 and (text[0].islower() or text[-1] in ".。") for text in texts)
    return sentences > len(texts) / 5


def _listed(extraction: Extraction) -> Iterator[Heading]:
    taken = {index for h in extraction.headings for index in range(h.start, h.end)}
    for aside in extraction.asides:
        if aside.reason != "contents":
            taken.update(range(aside.start, aside.end))
    lines = {
        n: line for n, line in enumerate(extraction.lines) if line.bare.strip() and n not in taken
    }
    items = {n: line for n, line in lines.items() if line.kind is Kind.ITEM}
    if 2 * len(items) > len(lines):
        lines = items
    indented = len(set(map(_indent, lines.values()))) > 1
    indents: list[int] = []
    for index, line in lines.items():
        indents = [*(indent for indent in indents if indent < _indent(line)), _indent(line)]
        title = _title(line)
        number = _DOTTED_NUMBER.match(title)
        depth = len(indents) if indented or not number else number[1].count(".") + 1
        if any(map(str.isalnum, title)):
            yield Heading(index, index + 1, title, depth)


def _indent(line: Line) -> int:
    text = line.text.expandtabs(4)
    return len(text) - len(text.lstrip())


def _title(line: Line) -> str:
    title = _LINK.sub(r"\1", line.bare.strip())
    if bullet := _BULLET.match(title):
        title = title[bullet.end() :]
    if page := _PAGE_NUMBER.search(title):
        title = title[: page.start()].rstrip(" .…·")
    return clean_title(title)
