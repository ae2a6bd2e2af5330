"""The heading that would start at a line: wrapped titles joined, run-in ones parted."""

import re
from typing import NamedTuple

from okf_core.extract.titles import clean_title
from okf_core.model.extraction import Kind, Line, Style
from okf_core.segment.labels import Label, label_of
from okf_core.segment.layout import APART, BESIDE, TOP, Layout
from okf_core.segment.words import DIVISIONS, USUAL

_MOST_LINES = 5
LONGEST = 400
_LETTERS = re.compile(r"[^\W\d_]{2}")
_NOTE_MARK = re.compile(r"(?<=[^\W\d_]{3})\d{1,2}$")
_CLOSED = re.compile(r".{0,5}?(?:[.:?][’”\"]* +|—)[A-Z“‘\"(]")
_QUOTED_TERM = re.compile(r"((?:‘‘|“)(\w{1,5})[\w -]{0,50})\.(’’|”) (?=[A-Z])")
_UNFINISHED = re.compile(r"(?:[,&/–—-]|\b(?:and|or|of|the|for|to|in|a|with|on))$")
_FIRST_SENTENCE = re.compile(r"(.{3,80}?[^\W\d_]\)?)(?:\.\s+|\s*\.?—)(?=[A-Z(])")


class Look(NamedTuple):
    """What headings of one depth have in common."""

    style: Style
    caps: bool = False
    run_in: bool = False
    indent: int = 0  # In plain text, which has nothing else to show.

    def __str__(self) -> str:
        style = self.style
        marks = (
            style.bold,
            style.italic,
            max(style.color.to_bytes(3)) > 0x50,
            self.caps,
            self.run_in,
        )
        names = ("bold", "italic", "coloured", "capitals", "run in")
        words = [name for name, marked in zip(names, marks, strict=True) if marked]
        size = [f"{style.size:g} pt"] if style.size else []
        return " ".join([*words[:2], *size, *words[2:]]) or "plain text"


class Block(NamedTuple):
    start: int
    end: int  # Past its last line.
    title: str
    label: Label | None
    look: Look
    centred: bool = False
    whole: bool = True  # False if it is only the first line of a longer paragraph.

    @property
    def body(self) -> int:
        return self.start if self.look.run_in else self.end


def block_at(layout: Layout, start: int) -> Block:
    """The heading that would start at this line."""
    lines = layout.lines
    first = main = start
    title = clean_title(lines[start].bare)
    while len(title) < 25 and (following := _title_below(layout, main, title)) is not None:
        title, main = f"{title} {clean_title(lines[following].bare)}", following
    line = lines[main]
    label = label_of(title)
    indent = len(line.bare) - len(line.bare.lstrip()) if layout.plain else 0
    if main == first and (lead := _run_in(layout, start, title, label)):
        return Block(start, start + 1, lead, label_of(lead), Look(line.style, _caps(lead), True))
    last, count = main, 1
    while count <= _MOST_LINES and _continues(layout, last, main):
        last, count = layout.after[last], count + 1
        if (lead := _run_in(layout, last, "", None)) and is_closed(lines[last]):
            title = join_lines(title, lead)
            return Block(start, last + 1, title, label, Look(line.style, _caps(title), True))
        title = join_lines(title, lines[last].bare)
    if (mark := _NOTE_MARK.search(title)) and lines[last].bare[lines[last].lead :] == mark.group():
        title = title[: mark.start()]
    whole = count <= _MOST_LINES and len(title) <= LONGEST
    if not whole:
        title, last = clean_title(lines[start].bare)[:LONGEST], start
    label = label if last == main and whole and not mark else label_of(title)
    if label and label.rest and title[len(label.text)].isalpha() and title.isascii():
        title = f"{label.text} {label.rest}"  # A number that fills its tab stop touches the title.
    centred = whole and layout.typeset and layout.is_centred(last)
    if centred and title.startswith("•") and len(title) > 2:  # An ornament: no list is centred.
        label = label_of(title := title[1:].lstrip())
    look = Look(line.style, _caps(label.rest if label else title), False, indent)
    return Block(start, last + 1, title, label, look, centred, whole)


def join_lines(title: str, line: str) -> str:
    line = clean_title(line)
    if title[-1:] == "-" and title[-2:-1].isalpha():
        # A capital after the break, or a hyphen earlier in the word, shows a compound.
        split = line[:1].islower() and "-" not in title.rsplit(None, 1)[-1][:-1]
        return title[:-1] + line if split else title + line
    return title + line if min(title[-1:], line[:1]) > "\u2e7f" else f"{title} {line}"


def _caps(text: str) -> bool:
    return text.isupper() and len(text) > 3 and max(text) < "\u2e80"


def _title_below(layout: Layout, index: int, text: str) -> int | None:
    """The line that holds the title, if this one holds only its label."""
    following = layout.after[index]
    if following < 0:
        return None
    line, below = layout.lines[index], layout.lines[following]
    words = below.bare.strip()
    if text.casefold() in DIVISIONS and text[0].isupper():
        label = label_of(f"{text} {words}")
        return following if label and not label.rest else None
    label = label_of(text)
    big_letter = len(text) == 1 and text.isupper() and below.style.size > 1.3 * layout.size
    if not big_letter and (not label or label.rest):
        return None
    if below.kind > Kind.BLANK or len(words) > 150 or not _LETTERS.search(words):
        return None
    named = label is not None and label.numbers[0].named
    other = label_of(words)
    if other and (other.numbers[0].named or len(other.numbers[0].parts) > 1 or not named):
        return None
    space = layout.space[following]
    if not layout.typeset:
        alone = layout.after[following] < 0 or layout.space[layout.after[following]] > 0
        return following if alone and words[-1] not in ".:;," and (named or not space) else None
    style = below.style
    if space == TOP and layout.page(following) > layout.page(index):
        return following if named and style == line.style else None
    if space == TOP and not layout.boxes[index][1] < layout.boxes[following][3]:
        return None
    if style in layout.text_styles:
        if line.style != style:
            return None
        after = layout.after[following]
        alone = after < 0 or layout.space[after] > APART or not layout.is_full(following)
        return following if named and alone and words[-1] not in ".:;," and space < 2 else None
    if not named and line.style.size < 0.95 * layout.size:
        return None
    near = space == TOP or space < (8 if named or line.style.size > 1.5 * layout.size else 0.6)
    smaller = style.size < 0.8 * line.style.size and style.size < 1.15 * layout.size
    return following if near and not smaller and style.size > 0.9 * layout.size else None


def _run_in(layout: Layout, index: int, text: str, label: Label | None) -> str | None:
    """The heading that opens this line, if a paragraph carries on behind it."""
    line = layout.lines[index]
    if line.style.size > 1.1 * layout.size:
        return None
    if (term := _QUOTED_TERM.match(text)) and (following := layout.after[index]) >= 0:
        # A definition goes on to use its term, and a line of dialogue doesn't.
        rest = join_lines(text[term.end() :], layout.lines[following].bare).lower()
        return term[1] + term[3] if term[2].lower() in rest else None
    if not line.lead or line.style in layout.text_styles:
        if label and len(label.numbers[0].parts) > 1 and line.style in layout.text_styles:
            match = _FIRST_SENTENCE.match(label.rest)
            if match and match[1].count(" ") < 7:
                return f"{label.text} {match[1]}"
        return None
    lead, rest = clean_title(line.bare[: line.lead]), line.bare[line.lead :].strip()
    if not rest or (label and len(lead) <= len(label.text) + 1):
        return None
    if lead.rstrip("’”")[-1:] in ".:—" or rest[0] in ".:—–":
        return lead.rstrip(".—– ") + (":" if rest[0] == ":" else "")
    following = layout.after[index]
    if layout.typeset:
        carries_on = (
            following >= 0
            and layout.space[following] < APART
            and not layout.lines[following].style.bold
            and layout.is_full(index)
        )
    else:
        carries_on = len(rest) > 80
    carries_on = carries_on or (not label and len(rest) > len(lead))
    return lead if carries_on or rest[-1] == "." else None


def _continues(layout: Layout, index: int, first: int) -> bool:
    """Whether the next line belongs to the same title or paragraph."""
    following = layout.after[index]
    if following < 0:
        return False
    line, below, space = layout.lines[index], layout.lines[following], layout.space[following]
    if not layout.typeset:
        if layout.plain and not any(map(str.isalnum, below.bare)):
            return False
        if space or below.style != line.style or below.kind != line.kind:
            return False
        text = below.bare.strip()
        if label_of(layout.lines[first].bare.strip()) or _caps(line.bare):
            return not _is_dotted(text) and (text[0].islower() or layout.is_full(index))
        return True
    return _continues_in_print(layout, index, first)


def _continues_in_print(layout: Layout, index: int, first: int) -> bool:
    following = layout.after[index]
    line, below, space = layout.lines[index], layout.lines[following], layout.space[following]
    style, other = layout.lines[first].style, below.style
    if space == BESIDE or abs(other.size - style.size) > 0.06 * style.size:
        return False
    plain = style in layout.text_styles
    if space == TOP:
        broken = other == style and not line.lead and not style.mono and layout.is_full(index)
        return (plain or broken) and below.text[0].islower() and line.text[-1] not in ".?!"
    gap = space * layout.size + layout.leading
    large = style.size > 1.12 * layout.size
    if gap > max(layout.leading + APART * layout.size, (0.75 if large else 0.4) * style.size):
        return False
    if not plain and not large and (other.bold != style.bold or other in layout.text_styles):
        return False
    if large and other.bold != style.bold and not (other.mono or style.mono):
        return False
    if not plain and not large and other != style and not line.lead and not other.mono:
        return below.text[0].islower() or line.text.count("(") > line.text.count(")")
    if plain and other not in layout.text_styles and layout.is_indented(following):
        return False
    label, own = label_of(below.text), label_of(layout.lines[first].text)
    numbered = (
        label
        and label.rest
        and (label.numbers[0].named or label.text[-1] == ")" or "." in label.text)
    )
    if numbered and (own or not layout.is_full(index)):
        return False
    if _UNFINISHED.search(line.text) or (below.text[0].islower() and not other.mono):
        return True
    if space > 0 and layout.is_centred(index) and not layout.is_centred(following):
        return False
    if layout.is_full(index):
        return not (plain and own and _is_new_paragraph(layout, index, following))
    if plain and layout.is_centred(index):
        return layout.is_centred(following)
    if plain or _caps(line.text) > _caps(below.text) or USUAL.fullmatch(line.text):
        return False
    (left, _, right, _), (next_left, _, next_right, _) = (
        layout.boxes[index],
        layout.boxes[following],
    )
    centred = abs(left + right - next_left - next_right) < 4 and abs(left - next_left) > 2
    return large or centred or (own is not None and next_left > left + 4 and other == style)


def is_closed(line: Line) -> bool:
    """Whether a stop ends the line's first style, and a sentence begins behind it."""
    return (
        bool(_CLOSED.match(line.bare, max(line.lead - 4, 0), line.lead + 6)) if line.lead else False
    )


def _is_dotted(text: str) -> bool:
    label = label_of(text)
    return label is not None and label.rest != "" and "." in label.text


def _is_new_paragraph(layout: Layout, index: int, following: int) -> bool:
    return _caps(layout.lines[index].text) and not _caps(layout.lines[following].text)
