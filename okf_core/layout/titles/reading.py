"""Read the title that would start at a line: with its label, and with all of its lines."""

import re

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART, BESIDE, TOP
from okf_core.layout.titles.run_in import is_closed, run_in_title
from okf_core.layout.titles.title import Look, Title, is_in_capitals
from okf_core.layout.titles.wrapping import title_goes_on
from okf_core.model.extraction import Kind
from okf_core.text.hyphens import join_title
from okf_core.text.labels.numbers import label_of
from okf_core.text.titles import clean_title
from okf_core.text.vocabulary import CAPTION, DIVISIONS

_LETTERS = re.compile(r"[^\W\d_]{2}")
_WORD_AND_NUMBER = re.compile(r"[A-Z][^\W\d_]{2,11} \d{1,2}[.:]?")  # As "Note 24" or "Step 3".
_NOTE_MARK = re.compile(r"(?<=[^\W\d_]{3})\d{1,2}$")

# Past these, the lines are a paragraph.
_MOST_LINES = 5
MOST_CHARACTERS = 400

# A label on a line of its own, such as "Chapter 3", and the title below it.
LONGEST_LABEL = 24  # Characters.
_LONGEST_TITLE_LINE = 150
_BESIDE_BIG_LETTER = 1.3  # Body sizes of a title whose label is one capital.
_BIG_NUMBER = 1.5  # Body sizes.
_SPACE_UNDER_BIG_LABEL, _SPACE_UNDER_PLAIN_LABEL, _SPACE_UNDER_NUMBER = 8, 2, 0.6


def title_at(geometry: Geometry, start: int) -> Title:
    """The title that would start at this line."""
    lines = geometry.lines
    main = start  # The line that has its first words.
    text = clean_title(lines[start].bare)
    while len(text) <= LONGEST_LABEL and (below := _title_below(geometry, main, text)) is not None:
        text, main = f"{text} {clean_title(lines[below].bare)}", below
    style, label = lines[main].style, label_of(text)
    if main == start and (lead := run_in_title(geometry, start, text, label)):
        return Title(
            start, start + 1, lead, label_of(lead), Look(style, is_in_capitals(lead), True)
        )
    last, count, plain = main, 1, style in geometry.text_styles
    while count <= _MOST_LINES and title_goes_on(geometry, last, main):
        last, count = geometry.after[last], count + 1
        may_end = not plain and is_closed(lines[last])  # In plain type, it is only emphasis.
        if may_end and (lead := run_in_title(geometry, last, "", None)):
            text = join_title(text, lead)
            return Title(start, last + 1, text, label, Look(style, is_in_capitals(text), True))
        text = join_title(text, lines[last].bare)
    mark = _NOTE_MARK.search(text, len(text) - 2) if text[-1:].isdecimal() else None
    if mark and lines[last].bare[lines[last].lead :] == mark.group():
        text = text[: mark.start()]
    whole = count <= _MOST_LINES and len(text) <= MOST_CHARACTERS
    if not whole:
        text, last = clean_title(lines[start].bare)[:MOST_CHARACTERS], start
    label = label if last == main and whole and not mark else label_of(text)
    if label and label.rest and text[len(label.text)].isalpha() and text.isascii():
        text = f"{label.text} {label.rest}"  # A number that fills its tab stop touches the title.
    # A centred bullet is an ornament, since no list is centred.
    if (
        text.startswith("•")
        and text[2:]
        and whole
        and geometry.typeset
        and geometry.is_centred(last)
    ):
        label = label_of(text := text[1:].lstrip())
    indent = int(geometry.indent(main)) if geometry.plain else 0
    look = Look(style, is_in_capitals(label.rest if label else text), False, indent)
    return Title(start, last + 1, text, label, look, whole)


def _title_below(geometry: Geometry, index: int, text: str) -> int | None:
    """The line that holds the title, if this one holds only its label."""
    following = geometry.after[index]
    if following < 0:
        return None
    if geometry.typeset and _WORD_AND_NUMBER.fullmatch(text) and not label_of(text):
        return following if _stands_over_a_title(geometry, index) else None
    if len(text) > 1 and not label_of(text) and text.casefold() not in DIVISIONS:
        return None
    below = geometry.lines[following]
    words = below.bare.strip()
    if text.casefold() in DIVISIONS and text[0].isupper():
        label = label_of(f"{text} {words}")
        return following if label and not label.rest else None
    label = label_of(text)
    is_letter = len(text) == 1 and text.isupper()
    big_letter = is_letter and below.style.size > _BESIDE_BIG_LETTER * geometry.size
    if not big_letter and (not label or label.rest):
        return None
    if below.kind > Kind.BLANK or len(words) > _LONGEST_TITLE_LINE or not _LETTERS.search(words):
        return None
    named = label is not None and label.numbers[0].named
    other = label_of(words)
    if other and (other.numbers[0].named or other.numbers[0].level > 1 or not named):
        return None
    if geometry.typeset:
        is_own = _is_set_with_label(geometry, index, named) and not _ends_sentence(geometry, index)
        return following if is_own else None
    after = geometry.after[following]
    alone = after < 0 or geometry.space[after] > 0
    is_near = named or not geometry.space[following]
    return following if alone and is_near and words[-1] not in ".:;," else None


def _ends_sentence(geometry: Geometry, index: int) -> bool:
    """Whether a lone label is the last word of a paragraph, as in "see § 12."."""
    line, before = geometry.lines[index], geometry.before[index]
    return (
        line.text[-1] == "."
        and line.style in geometry.text_styles
        and BESIDE < geometry.space[index] < APART
        and geometry.lines[before].text[-1].islower()
    )


def _stands_over_a_title(geometry: Geometry, index: int) -> bool:
    """Whether a word and a number that name no known division are the label of a larger title."""
    line, following = geometry.lines[index], geometry.after[index]
    below = geometry.lines[following]
    return (
        line.style not in geometry.text_styles
        and below.style.size > sizes.LARGER * max(line.style.size, geometry.size)
        and BESIDE < geometry.space[following] < _SPACE_UNDER_PLAIN_LABEL
        and geometry.space[index] > geometry.space[following]
        and not (CAPTION.match(line.text) or label_of(below.text))
    )


def _is_set_with_label(geometry: Geometry, index: int, named: bool) -> bool:
    """Whether the printed line after a lone label is near and large enough for its title."""
    following, body = geometry.after[index], geometry.size
    own, below = geometry.lines[index].style, geometry.lines[following]
    style, space = below.style, geometry.space[following]
    if space == TOP and geometry.page(following) > geometry.page(index):
        return named and style == own
    if space == TOP and geometry.boxes[index].top >= geometry.boxes[following].bottom:
        return False
    if style in geometry.text_styles:
        if own != style or not named or space >= _SPACE_UNDER_PLAIN_LABEL:
            return False
        after = geometry.after[following]
        alone = after < 0 or geometry.space[after] > APART or not geometry.is_full(following)
        return alone and below.text[-1] not in ".:;,"
    if not named and own.size < sizes.SMALLER * body:
        return False
    is_big = named or own.size > _BIG_NUMBER * body
    near = space == TOP or space < (_SPACE_UNDER_BIG_LABEL if is_big else _SPACE_UNDER_NUMBER)
    smaller = style.size < sizes.TINY * own.size and style.size < sizes.PROMINENT * body
    return near and not smaller and style.size > sizes.SMALL * body
