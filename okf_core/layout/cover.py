"""The title of a printed document, from its first page and its metadata.

The largest words on a cover seldom tell a document from its siblings: they say "Assessment
Report", and the next largest say whose. So a title takes in those too, and the cover's date.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, starmap
from typing import NamedTuple

from okf_core.layout import sizes
from okf_core.model.extraction import Aside, Extraction, Line, Style
from okf_core.model.plan import Mark
from okf_core.text.labels.numbers import label_of
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.scripts import FIRST_IDEOGRAPH
from okf_core.text.sentences import dangles
from okf_core.text.titles import clean_title, squash
from okf_core.text.vocabulary import BACK_MATTER, CONTENTS, DATE, FRONT_MATTER, YEAR

_OPENING_PAGES = 3  # A cover may be a picture, and the title come after it.
_FOOT = 0.92  # Of a page's height. Below that stand logos and imprints.
_LINE_GAP = 1.0  # Type sizes of white between the lines of one phrase.
_PROSE_LINES, _PROSE_LENGTH = 4, 55  # So many lines of so many characters end a cover.

_MOST_PHRASES = 3
_LONGEST = 110  # Characters, without the date.
_LONGEST_PHRASE = 250  # More is a paragraph in large type.
_SAYS_ENOUGH = 50  # Characters. Under so long a title stand its authors.
# Of the largest size: the least for a further phrase, and for one beside a title that says enough.
_LESSER, _AS_LARGE = 0.35, 0.9
_LONGEST_DATED_LINE = 90  # Characters.

_WORDS_OF_A_WHOLE_TITLE = 4  # Metadata with fewer is often one word of the cover.
_PRINTED_SHARE = 0.75  # Of the words of metadata that isn't printed as it stands.
_FILE_NAME = lazy_pattern(r"(?i)\.[a-z]{3,4}$|\w_\w|\\")
_WORD = re.compile(r"[^\W_]+")
_LONG_WORD = re.compile(r"[^\W_]{3,}")  # Shorter ones alone are logos.
_ORNAMENT = re.compile(r"_{3,}|[\ufffd*∗☆★†‡]+(?:,[\ufffd*∗☆★†‡]+)*$")  # Rules, and calls of notes.
_PART_NUMBER = re.compile(r"[A-Z]+-?\d[\w/-]*")
_LABEL = re.compile(r"[:：]$")
# Also the time of day in a stamp.
_ADDRESS = re.compile(r"\d:\d\d|@|www\.|://|©|(?i:copyright)")


class _Phrase(NamedTuple):
    """Lines of one size that stand close under each other."""

    text: str
    size: float
    top: float


def printed_title(
    extraction: Extraction, body_size: float, cuts: Sequence[Mark], asides: Sequence[Aside]
) -> str | None:
    """None if neither the first pages nor the metadata have a title."""
    whole = extraction.title and len(extraction.title.split()) >= _WORDS_OF_A_WHOLE_TITLE
    if not extraction.pages or whole:
        return extraction.title
    for cover in islice(_covers(extraction, body_size, cuts, asides), _OPENING_PAGES):
        if phrases := [one for one in _phrases(cover) if _may_name(one, body_size)]:
            return _dated(_joined(_chosen(phrases, body_size)), cover)
    return extraction.title or _from_metadata(extraction)


def _covers(
    extraction: Extraction, body_size: float, cuts: Sequence[Mark], asides: Sequence[Aside]
) -> Iterator[list[Line]]:
    """The lines of each page that stand above the first section, the contents and all prose."""
    lines = extraction.lines
    looks = Counter(lines[cut.start].style for cut in cuts)
    for page in extraction.pages:
        own = range(page.start, page.end)
        starts = [c.start for c in cuts if c.start in own and _is_section(c, cuts, looks, lines)]
        # A cover's small bold lines may have been taken for headings.
        ends = [at for at in starts if lines[at].style.size > sizes.PROMINENT * body_size]
        ends += [one.start for one in asides if one.start in own and one.reason == "contents"]
        ends += islice((at for at in own if _opens_prose(lines[at : page.end], body_size)), 1)
        lowest = min([_FOOT * page.height, *(_top(lines[at]) for at in ends)])
        yield [lines[at] for at in own if _top(lines[at]) < lowest]
        if starts or ends:
            return


def _is_section(
    cut: Mark, cuts: Sequence[Mark], looks: Counter[Style], lines: Sequence[Line]
) -> bool:
    """Whether a cut is one heading of many. A title that was taken for a heading has no like."""
    if looks[lines[cut.start].style] > 1:
        return True
    return cut is not cuts[0] and label_of(cut.title) is not None


def _opens_prose(lines: Sequence[Line], body_size: float) -> bool:
    first = lines[:_PROSE_LINES]
    if len(first) < _PROSE_LINES or first[0].style.size > sizes.PROMINENT * body_size:
        return False
    return all(len(line.text) > _PROSE_LENGTH for line in first) and all(
        starmap(_goes_on, pairwise(first))
    )


def _top(line: Line) -> float:
    return line.origin.box.top if line.origin.box else 0.0


def _phrases(lines: Sequence[Line]) -> Iterator[_Phrase]:
    runs: list[list[Line]] = []
    for line in lines:
        if not runs or not _goes_on(runs[-1][-1], line):
            runs.append([])
        runs[-1].append(line)
    for run in runs:
        text = ""
        for words in filter(None, map(_words, run)):
            is_glued = text.endswith("-") or min(text[-1:], words[0]) >= FIRST_IDEOGRAPH
            text += words if is_glued or not text else f" {words}"
        yield _Phrase(text, run[0].style.size, _top(run[0]))


def _goes_on(before: Line, line: Line) -> bool:
    step = (_top(line) - _top(before)) / (line.style.size or 1)
    return sizes.is_same_size(before.style.size, line.style.size) and 0 < step < 1 + _LINE_GAP


def _words(line: Line) -> str:
    """A line's text without ornaments. A logo may be one letter in a font of its own."""
    has_logo = line.lead in (1, 2) and line.text[0].islower() and line.text[1:2] == " "
    return clean_title(_ORNAMENT.sub("", line.text[line.lead :] if has_logo else line.text))


def _may_name(phrase: _Phrase, body_size: float) -> bool:
    text = phrase.text
    is_usual = any(words.fullmatch(text) for words in (CONTENTS, FRONT_MATTER, BACK_MATTER))
    has_word = any(not word.isdecimal() for word in _LONG_WORD.findall(text))
    is_large = phrase.size > sizes.PROMINENT * body_size
    is_text = len(text) > _LONGEST_PHRASE or _ADDRESS.search(text)
    return is_large and has_word and not (is_usual or is_text)


def _chosen(phrases: list[_Phrase], body_size: float) -> list[_Phrase]:
    """The largest phrase and the next largest that add something to it, from the top down."""
    ranked = sorted(phrases, key=lambda one: (-one.size, one.top))
    chosen = ranked[:1]
    for phrase in ranked[1:]:
        if len(chosen) == _MOST_PHRASES or not _may_add(phrase, ranked[0], body_size):
            continue
        kept = [one for one in chosen if not _is_said_in(one, phrase)]
        is_new = squash(phrase.text) not in squash("".join(one.text for one in chosen))
        if is_new and sum(len(one.text) for one in (*kept, phrase)) <= _LONGEST:
            chosen = [*kept, phrase]
    return sorted(chosen, key=lambda one: one.top)


def _is_said_in(short: _Phrase, long: _Phrase) -> bool:
    """Whether a phrase opens another, or is one word of it, as a logo is."""
    place = squash(long.text).find(squash(short.text))
    return place == 0 or (place > 0 and " " not in short.text)


def _may_add(phrase: _Phrase, largest: _Phrase, body_size: float) -> bool:
    """Whether a phrase may be a subtitle or a name, and is not set as authors and addresses are."""
    if phrase.size >= _AS_LARGE * largest.size or _PART_NUMBER.fullmatch(phrase.text):
        return True
    is_large = phrase.size >= max(_LESSER * largest.size, sizes.DISPLAY * body_size)
    return is_large and len(largest.text) <= _SAYS_ENOUGH and not _LABEL.search(phrase.text)


def _joined(phrases: Sequence[_Phrase]) -> str:
    """With dashes between them, unless they read on."""
    text = phrases[0].text
    for phrase in phrases[1:]:
        reads_on = dangles(text.lower()) or phrase.text[0].islower()
        text += f" {phrase.text}" if reads_on else f" – {phrase.text}"
    return text


def _dated(title: str, cover: Sequence[Line]) -> str:
    """The title with the cover's first date, which tells one year's report from the next."""
    short = (line.text for line in cover if len(line.text) <= _LONGEST_DATED_LINE)
    date = next(filter(None, map(DATE.search, short)), None)
    return f"{title} ({date[0].strip(' ,.')})" if date and not YEAR.search(title) else title


def _from_metadata(extraction: Extraction) -> str | None:
    """The metadata's title, if the first pages have its words. Often it is a template's."""
    stated = clean_title(extraction.stated_title or "")
    words = [word for word in _WORD.findall(stated.casefold()) if not word.isdecimal()]
    if len(words) <= 1 or _FILE_NAME.search(stated):
        return None
    opening = extraction.lines[: extraction.pages[:_OPENING_PAGES][-1].end]
    printed = set(_WORD.findall(" ".join(line.text for line in opening).casefold()))
    return stated if sum(word in printed for word in words) >= _PRINTED_SHARE * len(words) else None
