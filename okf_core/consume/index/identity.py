"""What a document may be called: the words of its file name, its title and its cover."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import pairwise
from pathlib import PurePosixPath

from okf_core.consume.index.words import is_unspaced, prose, words
from okf_core.model.concept import Concept
from okf_core.text.sentences import ends_sentence
from okf_core.text.vocabulary import YEAR

COVER_CONCEPTS = 12  # A cover may be cut at each of its large lines.
_COVER_WORDS = 250
_TOP_WORDS = 30
_LONGEST_COVER_LINE = 160  # Characters. A longer one is prose.
_LOWER_CASE_WEIGHT = 4  # A name has a capital at least four times in five.
_INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_LETTERS_OR_DIGITS = re.compile(r"[^\W\d_]+|\d+")
# Words after a space, so neither the parts of an address nor the first of a paragraph.
_INSIDE_SENTENCE = re.compile(r"(?<=[\w,] )[^\W\d_]{2,}+(?![.@]\w)")
# German gives every noun a capital, but few names an article.
_GERMAN_NOUN = re.compile(r"(?i)(?<=\b)(?:d(?:er|ie|as|e[nms])|ein\w{0,2}|[iz]u?m) \w+")


class Standing(IntEnum):
    """How surely a word is part of what a document is called."""

    COVER = 1
    TOP_OF_COVER = 2
    TITLE = 3
    FILE_NAME = 4


def identity_of(source: str, first_concepts: list[Concept]) -> dict[str, Standing]:
    """The words of a source's names. A whole name of several words is a key too, with spaces."""
    title = next(iter(first_concepts[0].headings), first_concepts[0].title)
    cover = _cover_words(first_concepts)
    path = PurePosixPath(source)
    file_name = _INNER_CAPITAL.sub(" ", path.stem)
    keys = {
        Standing.COVER: _spellings(cover),
        Standing.TOP_OF_COVER: _spellings(cover[:_TOP_WORDS]),
        Standing.TITLE: [*_spellings(words(title)), whole_name(title)],
        Standing.FILE_NAME: [
            *_spellings(words(f"{path.parent} {path.stem}")),
            *_spellings(words(file_name)),
            whole_name(file_name),
        ],
    }
    identity = {key: standing for standing, each in keys.items() for key in each if key}
    # A cover has several dates. A year in the title or the file's name is the one that is meant.
    years = {key: standing for key, standing in identity.items() if YEAR.fullmatch(key)}
    surest = max(years.values(), default=Standing.COVER)
    unmeant = {year for year, standing in years.items() if standing < Standing.TITLE <= surest}
    return {key: standing for key, standing in identity.items() if key not in unmeant}


def whole_name(text: str) -> str:
    """Its words, as a question that holds it has them in a row. Empty for a single word."""
    found = words(text)
    if found and is_unspaced(found[-1]):  # In a question, the last character pairs with the next.
        found.pop()
    return " ".join(found) if len(found) > 1 else ""


def parts_of(word: str) -> list[str]:
    """The letters and the digits of a word such as "2023q2", if it has both."""
    parts = [] if "." in word or word.isalpha() else _LETTERS_OR_DIGITS.findall(word)
    return parts if len(parts) > 1 else []


def capitals_in(body: str, language: str) -> Counter[str]:
    """For each word, what this text says for its being a name, or against it."""
    text = _GERMAN_NOUN.sub(lambda noun: noun[0].lower(), body) if language == "de" else body
    votes: Counter[str] = Counter()
    for word in set(_INSIDE_SENTENCE.findall(text)):
        if word.islower():
            votes[word.casefold()] -= _LOWER_CASE_WEIGHT
        elif word[0].isupper():
            votes[word.casefold()] += 1
    return votes


def _spellings(sequence: list[str]) -> Iterator[str]:
    """Each word, its parts, and a number joined to the word before it, as in "iso9001"."""
    spaced = [word for word in sequence if not is_unspaced(word)]
    parts = [part for word in spaced for part in parts_of(word) or [word]]
    yield from (*spaced, *parts)
    for first, second in pairwise(parts):
        if first.isalpha() and second[0].isdigit():
            yield first + second


def _cover_words(concepts: Iterable[Concept]) -> list[str]:
    """Those of the short lines of the first page, or else of the first section."""
    found: list[str] = []
    first_page = None
    for place, concept in enumerate(concepts):
        for line, units in zip(concept.body.split("\n"), concept.units, strict=False):
            if not units:
                continue
            page = units[0].origin.page
            first_page = first_page or page
            if page != first_page or (place and not page) or len(found) >= _COVER_WORDS:
                return found
            is_sentence = ends_sentence(line) and not line.istitle() and not line.isupper()
            if len(line) <= _LONGEST_COVER_LINE and not is_sentence:
                found += words(prose(line))
    return found
