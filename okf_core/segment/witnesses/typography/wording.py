"""Points for whether a title reads like a heading."""

import re
from functools import lru_cache

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.titles.title import Title
from okf_core.text.labels.note_marks import SPELLED_NOTE
from okf_core.text.labels.numbers import label_of
from okf_core.text.vocabulary import ADMONITION, BACK_MATTER, CAPTION, DATE, FRONT_MATTER

_WORD = re.compile(r"[^\W\d_]{2}|[^\W\x00-\xff]")
_NOTE_TO_ACCOUNTS = re.compile(r"(?i:note) \d{1,2}[ .:–—-]+[A-Z][^.:]+")  # As "Note 7. Debt".
_OPENS_NO_TITLE = re.compile(r"[•▪◦●■□○►▸➢✓☐☑☒\ufffd©]|[·*–—$#%>|{}\[=+-]\s")
_IN_NO_TITLE = ("://", ".....", " . . . .")
_RELEASE = re.compile(r"\[?v?\d+(?:\.\d+)+\]? [ (–—-]*\d{4}-\d\d-\d\d\)?")
_RELEASE_SIZE = 1.08  # Times the body's.

# Lengths in characters.
_SHORT, _LONG, _CLAUSE = 45, 70, 75
_CHARACTERS_A_POINT, _MOST_FOR_LENGTH = 50, 2.5
_FIGURES_SHARE = 0.4

NO_TITLE = -8
_BASE = 0.3
_USUAL_TITLE = 1.2  # Such as "Introduction" or "References".
_COMMA, _COLON, _STOP, _STOP_IF_NUMBERED = -3, -1.8, -2, -0.7
_ODD_START, _ODD_START_IF_NUMBERED = -1.3, -0.6
_MOSTLY_FIGURES = -2


def is_release(title: Title, geometry: Geometry) -> bool:
    """Whether it is a change log's heading, which has no word: "2.7 (2022-12-03)"."""
    is_large = title.look.style.size > _RELEASE_SIZE * geometry.size
    return is_large and _RELEASE.fullmatch(title.text) is not None


def is_worded(title: Title, geometry: Geometry) -> bool:
    """Whether it could be a heading at all. A numbered sentence in the text's type can't."""
    look, text = title.look, title.text
    if (
        len(text) > _CLAUSE
        and text[-1] in ".;:。"
        and not (look.style.bold or look.caps or look.run_in)
    ):
        return look.style.size >= sizes.LARGER * geometry.size and not _is_excluded(text)
    return not _is_excluded(text)


def wording(title: Title) -> float:
    text = title.label.rest or title.text if title.label else title.text
    points = _BASE - min(max(len(text) - _LONG, 0) / _CHARACTERS_A_POINT, _MOST_FOR_LENGTH)
    if text[-1] in ",;":
        points += _COMMA
    elif text[-1] in ".。" and not text.endswith(("etc.", "...")):
        points += _STOP_IF_NUMBERED if len(text) < _SHORT and title.label else _STOP
    elif text[-1] in ":：" and not (title.look.run_in and title.look.caps):
        points += _COLON
    if FRONT_MATTER.fullmatch(text) or BACK_MATTER.fullmatch(text):
        points += _USUAL_TITLE
    if DATE.fullmatch(text):
        points += NO_TITLE
    if " = " in text or text[0].islower() or text[0] in "([<,.-":
        points += _ODD_START_IF_NUMBERED if title.label else _ODD_START
    if text != title.text and sum(map(str.isdecimal, text)) > _FIGURES_SHARE * len(text):
        points += _MOSTLY_FIGURES
    return points


@lru_cache(maxsize=1024)
def _is_excluded(text: str) -> bool:
    """Whether it is a caption, a note's label, an index letter, an address or code."""
    named = (label := label_of(text)) is not None and label.numbers[0].named
    return (
        not (named or _WORD.search(text))
        or bool(CAPTION.match(text) or _OPENS_NO_TITLE.match(text))
        or bool(ADMONITION.match(text) and not _NOTE_TO_ACCOUNTS.fullmatch(text))
        or SPELLED_NOTE.match(text + ".") is not None
        or any(map(text.__contains__, _IN_NO_TITLE))
        or text[-1] in "{};"
        or ("@" in text and " @" not in text and text[0] != "@")
        or text.lower() == "table of contents"
    )
