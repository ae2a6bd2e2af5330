"""Cues for whether a title reads like a heading."""

import re
from functools import lru_cache

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.titles.title import Title
from okf_core.model.extraction import Line
from okf_core.segment.weights import Cues
from okf_core.text.labels.note_marks import SPELLED_NOTE
from okf_core.text.labels.numbers import label_of
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.vocabulary import (
    ADMONITION,
    CAPTION,
    DATE,
    STATEMENT,
    is_front_or_back_matter,
)

_WORD = re.compile(r"[^\W\d_]{2}|[^\W\x00-\xff]")
_NOTE_TO_ACCOUNTS = lazy_pattern(r"(?i:note) \d{1,2}[ .:–—-]+[A-Z][^.:]+")  # As "Note 7. Debt".
_NOTES_TO_TABLE = re.compile(r"(?i)notes? (?:to|for|on) (?:table|figure)s? ")
_OPENS_NO_TITLE = re.compile(r"[•▪◦●■□○►▸➢✓☐☑☒\ufffd©]|[·*–—$#%>|{}\[=+-]\s")
_IN_NO_TITLE = ("://", ".....", " . . . .")
_REVISION = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d? ")  # Behind a version, in a row of a history.
_AFFILIATIONS = re.compile(r"[a-z]{2}\d,(?:\d,)*[\d*†](?![\w.])")  # An author's raised marks.
_EQUATION = re.compile(r"\S{1,12} ?[=≈≤≥] ?(?!.*[^\W\d_]{5})")
_RELEASE = re.compile(r"\[?v?\d+(?:\.\d+)+\]? [ (–—-]*\d{4}-\d\d-\d\d\)?")
_RELEASE_SIZE = 1.08  # Times the body's.

# Lengths in characters.
_VERY_SHORT, _SHORT, _LONG, _CLAUSE = 4, 45, 70, 75
_LENGTH_STEP, _MOST_STEPS = 50, 2.5
_FIGURES_SHARE = 0.4


def is_release(title: Title, geometry: Geometry) -> bool:
    """Whether it is a change log's heading, which has no word: "2.7 (2022-12-03)"."""
    is_large = title.look.style.size > _RELEASE_SIZE * geometry.size
    return is_large and _RELEASE.fullmatch(title.text) is not None


def is_worded(title: Title, geometry: Geometry) -> bool:
    """Whether it could be a heading at all. A numbered sentence in the text's type can't."""
    look, text = title.look, title.text
    rest = title.label.rest if title.label else text
    if look.run_in and (STATEMENT.match(text) or _is_commented(geometry.lines[title.start])):
        return False
    if DATE.fullmatch(rest) or (title.label and _REVISION.match(rest)):
        return False
    if (
        len(text) > _CLAUSE
        and text[-1] in ".;:。"
        and not (look.style.bold or look.caps or look.run_in)
    ):
        return look.style.size >= sizes.LARGER * geometry.size and not _is_excluded(text)
    return not _is_excluded(text)


def _is_commented(line: Line) -> bool:
    """Whether what stands behind a line's first words is a comment, so that they are code."""
    return line.bare[line.lead :].lstrip().startswith(("//", "/*"))


def wording(title: Title) -> Cues:
    text = title.label.rest or title.text if title.label else title.text
    length, last = len(text), text[-1]
    cues: Cues = {"worded": 1}
    if length > _LONG:
        cues["long"] = min((length - _LONG) / _LENGTH_STEP, _MOST_STEPS)
    elif length < _SHORT:
        cues["very short" if length < _VERY_SHORT and text.isascii() else "short"] = 1
        if is_front_or_back_matter(text):
            cues["usual title"], cues["usual title, run in"] = 1, title.look.run_in
    if last in ",;":
        cues["comma"] = 1
    elif last in ".。" and not text.endswith(("etc.", "...")):
        cues["stop, numbered" if length < _SHORT and title.label else "stop"] = 1
    elif last in ":：" and not (title.look.run_in and title.look.caps):
        cues["colon"] = 1
    is_name = title.look.style.mono and " " not in text  # Of a function, as its reference has it.
    if " = " in text or text[0] in "([<,.-" or (text[0].islower() and not is_name):
        cues["odd start, numbered" if title.label else "odd start"] = 1
    if title.label and sum(map(str.isdecimal, text)) > _FIGURES_SHARE * length:
        cues["mostly figures"] = text != title.text
    if ": " in text and not title.label:
        cues["field"] = 1
    return cues


@lru_cache(maxsize=1024)
def _is_excluded(text: str) -> bool:
    """Whether it is a caption, a note's label, an index letter, an address, a formula or code."""
    named = (label := label_of(text)) is not None and label.numbers[0].named
    return (
        not (named or _WORD.search(text))
        or bool(CAPTION.match(text) or _OPENS_NO_TITLE.match(text) or _EQUATION.match(text))
        or bool(ADMONITION.match(text) and not _NOTE_TO_ACCOUNTS.fullmatch(text))
        or _NOTES_TO_TABLE.match(text) is not None
        or SPELLED_NOTE.match(text + ".") is not None
        or any(map(text.__contains__, _IN_NO_TITLE))
        or text[-1] in "{};"
        or ("," in text and _AFFILIATIONS.search(text) is not None)
        or ("@" in text and " @" not in text and text[0] != "@")
        or text.lower() == "table of contents"
    )
