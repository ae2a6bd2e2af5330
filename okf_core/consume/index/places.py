"""The names by which people point at a place: "Table 8", "section 4.2", "page 12".

A question and a concept get the same name for the same thing, in whatever language.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from okf_core.consume.passages.context import BodyContext
from okf_core.model.block import BlockKind
from okf_core.model.concept import Concept
from okf_core.text.labels.numbers import DECIMAL, Label, label_of
from okf_core.text.vocabulary import CAPTION, PAGE_WORD, TABLE_WORD

_ITSELF, _RELATED = 1.0, 0.5  # What a place is worth.
_MOST_PAGES = 10  # Of a range in a question.
_LONGEST_LABEL = 40  # Characters.
_CAPTION_LABEL = re.compile(
    r"(?P<word>[图圖図表例그림표]{1,2}|[^\W\d_]+)\.?\s*"
    r"(?P<number>(?:[A-Z]{1,2}[.\-–]?)?\d+(?:[.\-–‑]\d+)*(?:[a-z]\b)?|[IVX]+\b|[A-Z]\b)"
)
# Fewer than the vocabulary's: a document may have both a "Chart 3" and a "Figure 3".
_FIGURE_WORD = re.compile(r"(?i)fig|abb|bild|kuva|rys|рис|[图圖図그]")
_PAGES = re.compile(
    rf"(?i)(?<![^\W_])(?:{PAGE_WORD}s?|pp\.)\s*(?:(\d{{1,5}})(?:\s?[-–]\s?(\d{{1,5}}))?"
    r"|(?<=[\s.])([ivx]{2,6}|[a-z]-\d{1,3}))(?![^\W_])|第\s*(\d{1,5})\s*[页頁]"
)
_LABEL_START = re.compile(r"(?<![A-Za-zÀ-я])[^\W\d_]|§")
# "appendix b", but not "the part a valve needs".
_SMALL_LETTER = re.compile(r"(?<=\w )(?:[b-hj-z]\b|[ai]\b(?! \w)|[ivx]{2,4}\b|[a-z](?=[.-]?\d))")
_ADDED_LETTER = re.compile(r"(?<=\d)[A-Za-z](?=\W*$)")  # As in "Item 7A".
# A heading with a bare number may be called by any of these.
_NUMBERED = {"section", "subsection", "chapter", "article", "§"}


class NamedPlace(NamedTuple):
    """A stretch of a concept's body that has a name."""

    name: str
    start: int
    end: int
    worth: float


class Pointer(NamedTuple):
    """Words of a question that point at a place."""

    text: str
    names: tuple[str, ...]
    otherwise: tuple[str, ...] = ()  # What may be meant if nothing has those names.


def places_of(concept: Concept, context: BodyContext | None) -> Iterator[NamedPlace]:
    """The `context` is needed only if the body `may_have_caption`."""
    end = len(concept.body)
    for name in _heading_names(concept.title):
        yield from (NamedPlace(name, 0, end, _RELATED), NamedPlace(name, 0, 1, _ITSELF))
    for heading in concept.headings[1:]:
        yield from (NamedPlace(name, 0, end, _RELATED) for name in _heading_names(heading))
    if context:
        yield from _captioned(context)
    yield from _pages(concept)


def may_have_caption(body: str) -> bool:
    return any(CAPTION.match(line.lstrip("*_")) for line in body.split("\n") if line)


def pointers_in(question: str) -> Iterator[Pointer]:
    for found in _PAGES.finditer(question):
        first, last, label = found[1] or found[4], found[2], found[3]
        pages: list[object] = [label.lower()] if label else [int(first)]
        if last:  # A range, or the label of a page within a chapter.
            pages += [*range(int(first) + 1, int(last) + 1)[:_MOST_PAGES], f"{first}-{last}"]
        yield Pointer(found[0], tuple(f"page {page}" for page in pages))
    for start in _LABEL_START.finditer(question):
        rest = question[start.start() : start.start() + _LONGEST_LABEL]
        rest = _SMALL_LETTER.sub(lambda letter: letter[0].upper(), rest, count=1)
        if name := _caption_name(rest):
            whole = name.rstrip("abcdefgh") if name[-2:-1].isdigit() else name  # Of "Figure 3a".
            yield Pointer(_label_text(rest), (name,), (whole,))
        elif (label := label_of(rest[0].upper() + rest[1:])) and label.numbers[0].named:
            numbered = [n for n in label.numbers if n.scheme in _NUMBERED]
            bare = label._replace(numbers=tuple(n._replace(scheme=DECIMAL) for n in numbered))
            yield Pointer(label.text, _label_names(label), _label_names(bare))


def _label_text(text: str) -> str:
    found = _CAPTION_LABEL.match(text)
    return found[0] if found else ""


def _caption_name(text: str) -> str | None:
    found = _CAPTION_LABEL.match(text)
    if not found or not CAPTION.match(f"{found[0]}:"):
        return None
    word = found["word"].lower()
    kind = "table" if TABLE_WORD.match(word) else "figure" if _FIGURE_WORD.match(word) else word
    return f"{kind} {re.sub('[-–‑]', '.', found['number']).lower()}"


def _heading_names(title: str) -> tuple[str, ...]:
    if caption := _caption_name(title):
        return (caption,)
    label = label_of(title)
    return _label_names(label) if label else ()


def _label_names(label: Label) -> tuple[str, ...]:
    letter = "".join(_ADDED_LETTER.findall(label.text)).lower()
    return tuple(
        f"{number.scheme} {'.'.join(map(str, number.parts))}{letter}"
        for number in label.numbers
        if number.named or number.scheme == DECIMAL
    )


def _captioned(context: BodyContext) -> Iterator[NamedPlace]:
    for at, block in enumerate(context.blocks):
        if block.kind is BlockKind.TABLE:
            caption, worth = context.caption(at), _ITSELF
        elif block.kind is BlockKind.CAPTION:
            caption = context.body[block.start : block.end]
            worth = _RELATED if TABLE_WORD.match(caption.lstrip("*_")) else _ITSELF
        else:
            continue
        if caption and (name := _caption_name(caption.lstrip("*_"))):
            yield NamedPlace(name, block.start, block.end, worth)


def _pages(concept: Concept) -> Iterator[NamedPlace]:
    """A printed label is the page that people mean. Its place in the file comes second."""
    starts = accumulate((len(line) + 1 for line in concept.body.split("\n")), initial=0)
    changes: list[tuple[int, int]] = []  # Offsets at which another page starts, and that page.
    for at, (start, units) in enumerate(zip(starts, concept.units, strict=False)):
        for offset, origin in () if at in concept.repeated else units:
            if origin.page and not (changes and changes[-1][1] == origin.page):
                changes.append((start + offset, origin.page))
    labels = dict(concept.page_labels)
    ends = [offset for offset, _ in changes[1:]] + [len(concept.body)]
    for (start, page), end in zip(changes, ends, strict=False):
        label = labels.get(page, str(page)).lower()
        yield NamedPlace(f"page {label}", start, end, _ITSELF)
        if label != str(page):
            yield NamedPlace(f"page {page}", start, end, _RELATED)
