"""Codes such as "PMP-7350" and "0x4000 4400", which match however they are spaced or joined."""

import re
from collections.abc import Container, Iterator
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from okf_core.consume.index.database import Index, StemRun
from okf_core.consume.index.languages import stem
from okf_core.consume.index.words import is_unspaced, words
from okf_core.text.vocabulary import YEAR

_MOST_TRIED = 24  # In one question, since each costs a look-up.
_MOST_CHUNKS = 4  # That spaces part.
_MOST_PARTS = 6
_MOST_WAYS = 256  # To cut one code into known words.
_MOST_SPELLINGS = 16  # Of those, the ones that are looked up.
_LONGEST = 40  # Characters.
_LONGEST_PREFIX = 4  # A longer word before a number is a word, unless it is in capitals.
_SHORTEST_GROUP = 3  # Of digits or letters in a row that a space may part: "A-1-2" is not "A-12".
_CHUNK = re.compile(r"[0-9A-Za-zÀ-ɏА-я]+(?:[-‐‑–_/:.][0-9A-Za-zÀ-ɏА-я]+)*")


class Identifier(NamedTuple):
    """A code of the question, and the ways in which the documents spell it."""

    text: str
    words: list[str]
    spellings: dict[StemRun, int]  # With the number of passages that have each.
    is_sure: bool  # Whether its words can hardly be meant one by one.


def identifiers_in(question: str, index: Index, minor: Container[str]) -> Iterator[Identifier]:
    """Those that the documents hold. `minor` are the question's function words."""
    taken: set[int] = set()
    for chunks in islice(_candidates(question, minor), _MOST_TRIED):
        starts = {chunk.start() for chunk in chunks}
        if len(chunks) > 1 and starts & taken:
            continue
        text = " ".join(chunk[0] for chunk in chunks)
        parts = words(text)
        spellings = _spellings(parts, index)
        is_code = len(chunks) == 1 or all(_is_part_of_code(chunk[0]) for chunk in chunks)
        if spellings and (is_code or any(len(run.stems) < len(parts) for run in spellings)):
            taken |= starts if len(chunks) > 1 else set()
            has_word = bool(index.common_words(chunk[0].casefold() for chunk in chunks))
            yield Identifier(text.casefold(), parts, spellings, is_code and not has_word)


def _candidates(question: str, minor: Container[str]) -> Iterator[list[re.Match[str]]]:
    """What is written as one, and then rows of such chunks, the longest first."""
    chunks = list(_CHUNK.finditer(question)) if _has_digit(question) else []
    for length in (1, *range(_MOST_CHUNKS, 1, -1)):
        for at in range(len(chunks) - length + 1):
            row = chunks[at : at + length]
            text = question[row[0].start() : row[-1].end()]
            numbered = sum(_has_digit(chunk[0]) for chunk in row)
            if not numbered or numbered < length - 1 or len(text) > _LONGEST:
                continue
            is_spaced = all(question[a.end() : b.start()].isspace() for a, b in pairwise(row))
            is_mixed = any(map(str.isalpha, text)) or (length == 1 and len(words(text)) > 1)
            if is_spaced and is_mixed and not any(chunk[0].lower() in minor for chunk in row):
                yield row


def _is_part_of_code(chunk: str) -> bool:
    if _has_digit(chunk):
        return not YEAR.fullmatch(chunk)
    return chunk.isupper() or len(chunk) <= _LONGEST_PREFIX


def _spellings(parts: list[str], index: Index) -> dict[StemRun, int]:
    """Each way to cut the joined parts into words that stand in a row in some passage."""
    joined = "".join(parts)
    if not joined or is_unspaced(joined):
        return {}
    given = set(accumulate(map(len, parts), initial=0))
    cuts = sorted(given | {at for at in range(1, len(joined)) if _may_differ(joined, at)})
    fixed = {at for at in given if 0 < at < len(joined) and not _may_differ(joined, at)}
    # Two numbers are never joined into one, unless both are groups of a code.
    fixed = {at for at in fixed if joined[at - 1].isdigit() and joined[at].isdigit()}
    spans = [(a, b) for a in cuts for b in cuts if a < b and not any(a < at < b for at in fixed)]
    found = {}
    for language in index.catalog.languages:
        stems = {(a, b): stem(joined[a:b], language) for a, b in spans}
        known = index.frequencies(language, set(stems.values()))
        usable = {span: each for span, each in stems.items() if each in known}
        ways = islice(_ways(usable, 0, len(joined), _MOST_PARTS), _MOST_WAYS)
        for way in sorted(ways, key=len)[:_MOST_SPELLINGS]:
            run = StemRun(language, way)
            if count := known[way[0]] if len(way) == 1 else len(index.holding([run])):
                found[run] = count
    return found


def _may_differ(joined: str, at: int) -> bool:
    """Whether one writer may put a space here and another none."""
    if not joined[at - 1 : at + 1].isalnum() or not any(map(str.isalpha, joined)):
        return False
    if joined[at - 1].isdigit() != joined[at].isdigit():
        return True
    return min(at, len(joined) - at) >= _SHORTEST_GROUP


def _ways(
    stems: dict[tuple[int, int], str], start: int, end: int, most: int
) -> Iterator[tuple[str, ...]]:
    """The rows of at most `most` stems that lead from start to end, the longest stems first."""
    if (start, end) in stems:
        yield (stems[start, end],)
    for stop in range(end - 1, start, -1) if most > 1 else ():
        if (start, stop) in stems:
            yield from ((stems[start, stop], *rest) for rest in _ways(stems, stop, end, most - 1))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
