"""Find the lines that stand out, are numbered or are centred, and read a title at each."""

from collections import Counter

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.spacing import APART, TOP
from okf_core.layout.titles.reading import MOST_CHARACTERS, title_at
from okf_core.layout.titles.run_in import is_closed
from okf_core.layout.titles.title import Title
from okf_core.model.extraction import Style
from okf_core.text.labels.numbers import label_of
from okf_core.text.vocabulary import DIVISIONS

_LONGEST_LINE = 4 * MOST_CHARACTERS  # A run-in title has its paragraph on the same line.
_WIDE_SPACE = 0.85  # Body sizes more than between paragraphs.
_LONGEST_LABEL_WORD = 15
_PROSE_CHARACTERS = 50  # A longer line that ends in the middle of a sentence was wrapped.

# When a style stands out, as ratios to the sizes of the text.
_TOO_SMALL = 0.78
_VISIBLY_LARGER = 1.04
_ABOUT_AS_LARGE = 0.93

# Capitals are part of a look if clear cases outweigh what may be abbreviations.
_CLEAR_CASE = 3
_SHORTEST_WORD, _LONGEST_ABBREVIATION = 3, 6

_USUAL_RUN_INS = 5  # So many closed ones make a look a run-in look.


def find_titles(geometry: Geometry) -> list[Title]:
    """The titles in order. Few lines are worth a closer look, so cheap tests come first."""
    lines, space, typeset = geometry.lines, geometry.space, geometry.typeset
    stands_out = {style: _stands_out(style, geometry) for style in {line.style for line in lines}}
    # Room above a line of body text says little, and nothing beside headings that are declared.
    wide = TOP if len(geometry.extraction.headings) > 1 else 1
    wide = geometry.metrics.paragraph_space + _WIDE_SPACE if typeset else wide
    in_table = geometry.in_table
    titles: list[Title] = []
    end = 0
    for index in geometry.order:
        line = lines[index]
        if index < end or line.kind or len(line.text) > _LONGEST_LINE:
            continue
        if in_table[index] and not line.style.bold and line.style.size <= geometry.size:
            continue
        if stands_out[line.style] or (wide <= space[index] and (space[index] < TOP or line.lead)):
            if typeset and _is_mid_sentence(geometry, index):
                continue
            if (
                line.style.mono
                and line.text[0].isdecimal()
                and not (stands_out[line.style] or geometry.body.mono)
            ):
                continue  # Listings count their lines and their steps too.
        elif line.style.mono and not geometry.body.mono:
            continue
        elif _is_numbered_or_shouted((line.plain or line.text).lstrip()):
            if not typeset and _is_mid_sentence(geometry, index):
                continue
        elif not (typeset and space[index] > APART and _is_set_in(geometry, index)):
            continue
        if (title := title_at(geometry, index)).text:
            titles.append(title)
            end = title.end
    return _with_full_run_ins(_without_abbreviations(titles), geometry)


def _stands_out(style: Style, geometry: Geometry) -> bool:
    body, text_styles = geometry.body, geometry.text_styles
    if style in text_styles or style.size < _TOO_SMALL * min(text.size for text in text_styles):
        return False
    if style.size > _VISIBLY_LARGER * body.size or style.bold:
        return True
    return not style.mono and any(
        style.size > _ABOUT_AS_LARGE * text.size
        for text in text_styles
        if not text.mono or text == body
    )


def _is_numbered_or_shouted(text: str) -> bool:
    opening = text[:3]
    if opening.islower() and opening.isalpha() and text[0] not in "ivx":
        return False
    return text[0].isdecimal() or text.isupper() or text[0] in "‘“" or _may_be_label(text)


def _may_be_label(text: str) -> bool:
    word = text.partition(" ")[0]
    return (
        len(word) <= _LONGEST_LABEL_WORD
        and (word[-1:] in ".)§" or "." in word or word[0] > "z" or word.casefold() in DIVISIONS)
        and label_of(text) is not None
    )


def _is_set_in(geometry: Geometry, index: int) -> bool:
    """Whether a title in body type, of one line or two, is centred."""
    text, following = geometry.lines[index].text, geometry.after[index]
    return (
        text[0].isupper()
        and text[-1] not in ".:;"
        and geometry.boxes[index].left != geometry.boxes[following].left
        and (geometry.is_centred(index) or geometry.is_centred(following))
    )


def _is_mid_sentence(geometry: Geometry, index: int) -> bool:
    """Whether a line plainly carries on the one before."""
    before = geometry.before[index]
    if before < 0 or geometry.space[index] >= APART:
        return False
    line, previous = geometry.lines[index], geometry.lines[before]
    if not geometry.typeset:
        above = previous.bare.strip()
        if above[-1:] in ".!?。" and label_of(line.bare.strip()):
            return False
        return above.strip("=-~*#^+ ") != "" and not label_of(above)
    if line.style == previous.style and not previous.lead:
        return line.text[0].islower() and not _may_be_label(line.text)
    # Emphasis, a link or code can happen to open a line in the middle of a sentence.
    last = previous.text[-1]
    unfinished = len(previous.text) > _PROSE_CHARACTERS and (last.islower() or last == ",")
    inline = line.lead > 0 and line.style.size < sizes.LARGER * geometry.size
    return (
        unfinished
        and inline
        and not line.text[0].isdecimal()
        and previous.style in geometry.text_styles
    )


def _without_abbreviations(titles: list[Title]) -> list[Title]:
    """Take capitals out of a look where they are no more than names such as "HTTP"."""
    shouted: Counter[Style] = Counter()
    for title in titles:
        if title.look.caps:
            text = title.label.rest if title.label else title.text
            words = [
                word for word in text.split() if word.isalpha() and len(word) >= _SHORTEST_WORD
            ]
            is_clear = len(words) > 1 or any(len(word) > _LONGEST_ABBREVIATION for word in words)
            shouted[title.look.style] += _CLEAR_CASE if is_clear else -1
    spoken = {title.look.style for title in titles if not title.look.caps}
    return [
        title._replace(look=title.look._replace(caps=False))
        if title.look.caps
        and shouted[title.look.style] < _CLEAR_CASE
        and title.look.style in spoken
        else title
        for title in titles
    ]


def _with_full_run_ins(titles: list[Title], geometry: Geometry) -> list[Title]:
    """Mark as run in those titles of a run-in look that happen to fill their line."""
    closed = Counter(
        t.look for t in titles if t.look.run_in and is_closed(geometry.lines[t.end - 1])
    )
    usual = {
        look._replace(run_in=False) for look, count in closed.items() if count >= _USUAL_RUN_INS
    }
    return [
        title._replace(look=title.look._replace(run_in=True), text=title.text[:-1])
        if title.look in usual
        and title.text[-1] == "."
        and (
            geometry.is_full(title.end - 1)
            or (geometry.typeset and geometry.is_indented(title.start))
        )
        else title
        for title in titles
    ]
