"""How a line is set: against this document's body text, and beside the lines that look like it."""

import re
from collections import defaultdict
from functools import lru_cache

from okf_core.model.extraction import Style
from okf_core.model.plan import Mark
from okf_core.segment.blocks import Block, Look, is_closed
from okf_core.segment.evidence import Evidence, Testimony, confidence
from okf_core.segment.labels import label_of
from okf_core.segment.layout import APART, BESIDE, TOP, Layout
from okf_core.segment.words import ADMONITION, BACK_MATTER, CAPTION, DATE, FRONT_MATTER

_WORD = re.compile(r"[^\W\d_]{2}|[^\W\x00-\xff]")
_NO_TITLE = re.compile(r"[•▪◦●■□○►▸➢✓☐☑☒\ufffd©]|[·*–—$#%>|{}\[=+-]\s")
_NO_TITLE_HOLDS = ("://", ".....", " . . . .")
# A change log's headings have no word: "2.7 (2022-12-03)".
_RELEASE = re.compile(r"\[?v?\d+(?:\.\d+)+\]? [ (–—-]*\d{4}-\d\d-\d\d\)?")
_FAMILY = re.compile(r"[A-Za-z]{2,5}")


def testify(evidence: Evidence) -> Testimony:
    layout = evidence.layout
    starts = {block.start: block for block in evidence.blocks}
    known = {
        mark.start
        for testimony in evidence.heard.values()
        for mark in testimony.marks
        if mark.confidence > 0.9
    }
    groups: dict[tuple[Look, Style, tuple[bool, bool]], list[tuple[Block, float]]] = defaultdict(
        list
    )
    marks = []
    for block in evidence.blocks:
        release = block.look.style.size > 1.08 * layout.size and _RELEASE.fullmatch(block.title)
        if not (block.whole and (release or _is_worded(block, layout))):
            marks.append(_mark(block, -8, ""))
            continue
        # At the size of the text, a look also marks terms and cells: no number, no room above.
        slight = block.look.style.size < 1.1 * layout.size
        role = slight and block.label is not None, slight and layout.space[block.start] > APART
        groups[block.look, layout.body_at(block.start), role].append(
            (block, (0 if release else _wording(block)) + _placing(block, layout, starts))
        )
    for (look, body, (numbered, _)), members in groups.items():
        contrast = _contrast(look, body, layout)
        colons = [block.title for block, _ in members if block.title[-1] == ":"]
        if len(set(colons)) > max(0.6 * len(colons), 0.3 * len(members), 2):
            # This author ends headings with a colon.
            members = [(block, own + 1.3 * (block.title[-1] == ":")) for block, own in members]
        usual = (
            sum(min(max(own, -3), 2) for _, own in members)
            / len(members)
            * (1 - 0.6 / len(members))
        )
        confirmed = sum(block.start in known for block, _ in members)
        lesson = 0.0
        if confirmed > 1 and not look.run_in and (contrast > -2.4 or layout.plain):
            lesson = min(3.0, 4.5 * confirmed / len(members))
        if numbered and not layout.typeset and look.style in layout.text_styles:
            contrast += 0.9  # Text that has no type to show has only its numbers.
        elif (
            len(members) < (8 if look.run_in and not look.style.bold else 3)
            and look.style.size < 1.25 * layout.size
        ):
            contrast -= 0.5
        shared, reason = contrast + 0.7 * max(usual, -1) + lesson, str(look)
        marks += [_mark(block, shared + own, reason) for block, own in members]
    return Testimony(sorted(marks))


def _mark(block: Block, points: float, reason: str) -> Mark:
    return Mark(
        block.start, block.body, block.title, 0, ("typography",), reason, confidence(points)
    )


@lru_cache(maxsize=1024)
def _is_excluded(title: str) -> bool:
    """Captions, notes, index letters and code."""
    named = (label := label_of(title)) is not None and label.numbers[0].named
    return (
        not (named or _WORD.search(title))
        or bool(CAPTION.match(title) or ADMONITION.match(title) or _NO_TITLE.match(title))
        or any(map(title.__contains__, _NO_TITLE_HOLDS))
        or title[-1] in "{};"
        or ("@" in title and " @" not in title and title[0] != "@")
        or title.lower() == "table of contents"
    )


def _is_worded(block: Block, layout: Layout) -> bool:
    return not (_is_excluded(block.title) or _is_clause(block, layout))


def _is_clause(block: Block, layout: Layout) -> bool:
    """A numbered sentence, set like any other."""
    style = block.look.style
    plain = (
        not (style.bold or block.look.caps or block.look.run_in) and style.size < 1.05 * layout.size
    )
    return plain and len(block.title) > 75 and block.title[-1] in ".;:。"


def _family(style: Style) -> str:
    match = _FAMILY.search(style.font)
    return match.group()[:2] if match and style.font.isupper() else match.group() if match else ""


def _contrast(look: Look, body: Style, layout: Layout) -> float:
    """How far a look stands out from the body text."""
    style = look.style
    points = -2.7 + (1.3 if look.caps else 0)
    if layout.plain:
        return points + (1.6 if look.indent < layout.indent else 0)
    if style in layout.text_styles:
        return points - 0.1
    ratio = style.size / body.size if style.size and body.size else 1
    points += min((ratio - 1) * 14, 3.2) if ratio > 1.03 else min((ratio - 0.95) * 14, 0)
    points += 2.1 * (style.bold and not body.bold) + 0.85 * (style.italic and not style.bold)
    points += 0.7 * (style.color != body.color)
    if style.mono and not body.mono:
        points -= 2.5 * (ratio < 1.25)
    elif _family(style) != _family(body):
        points += 0.8
    return points - 1.2 * look.run_in - 1.2 * (look.run_in and ratio < 0.93)


def _wording(block: Block) -> float:
    """Whether it reads like a title."""
    title = block.label.rest or block.title if block.label else block.title
    points = 0.3 - min(max(len(title) - 70, 0) / 50, 2.5)
    if title[-1] in ",;":
        points -= 3
    elif title[-1] in ".。" and not title.endswith(("etc.", "...")):
        points -= 0.7 if len(title) < 45 and block.label else 2
    elif title[-1] in ":：" and not (block.look.run_in and block.look.caps):
        points -= 1.8
    if FRONT_MATTER.fullmatch(title) or BACK_MATTER.fullmatch(title):
        points += 1.2
    if DATE.fullmatch(title):
        points -= 8
    if " = " in title or title[0].islower() or title[0] in "([<,.-":
        points -= 0.6 if block.label else 1.3
    if sum(map(str.isdecimal, title)) > 0.4 * len(title) and title != block.title:
        points -= 2
    return points


def _placing(block: Block, layout: Layout, starts: dict[int, Block]) -> float:
    """Whether it stands like one: apart from the text above, and over text of its own."""
    start, last = block.start, block.end - 1
    before, following = layout.before[start], layout.after[last]
    above = layout.space[start]
    below = layout.space[following] if following >= 0 else TOP
    if not layout.typeset:
        if not layout.spaced:
            return 0.6
        return (
            (0.6 if above else -2)
            + (0.4 if below or block.look.run_in else -0.5)
            + 0.3 * (above > below)
        )
    if BESIDE in (above, below):
        return -3.5
    style, lines = block.look.style, layout.lines
    large = style.size > 1.25 * layout.size
    points = 0.0
    if above == TOP:
        points += 0.4
    elif above > layout.paragraph + APART:
        points += 0.9 + 0.4 * (above > below + 0.1)
    elif above > APART:
        points += 0.3 + 0.4 * (above > below + 0.1)
    elif not (lines[before].style.size > 1.1 * layout.size or lines[before].style.bold):
        points -= 1.2 if layout.paragraph else 0
    if before >= 0 and (above < APART or above == TOP) and not large:
        previous = lines[before]
        open_ended = previous.text[-1].isalpha() or previous.text[-1] in ",-"
        if open_ended and previous.style.size > 0.9 * style.size and layout.is_full(before):
            points -= 1 if above == TOP else 2.5
    left, _, right, _ = layout.boxes[start]
    margin, edge = layout.margins(start)
    centred = abs(left - margin - edge + right) < 1.5 * layout.size
    if left - margin > 6 * layout.size and not centred and not large:
        points -= 0.5 if block.label else 1.5
    text = lines[start].text
    pitch = (
        (right - left)
        / (len(text) + (not text.isascii() and sum(c > "\u2e7f" for c in text)) + 2)
        / lines[start].style.size
    )
    if lines[start].tab and not block.label:
        points -= 1.5 if large else 4.5  # The cells of a row.
    elif (
        not style.bold
        and pitch > (0.85 if block.look.caps else 0.7)
        and " " in (block.label.rest if block.label else text)
    ):
        points -= 0.5 if large else 2.5
    if style in layout.text_styles and layout.is_full(last) and not block.look.run_in:
        points -= 1.5
    if block.look.run_in:
        opens = above > APART or layout.is_indented(start)
        return max(points, 0.4 * opens) + (
            1.9 if opens and (is_closed(lines[last]) or not lines[last].lead) else -0.5
        )
    if following < 0:
        return points - 2
    under = lines[following]
    if under.style.size < 0.8 * layout.body_at(following).size:
        points -= 1
    elif under.style == style and following in starts and not block.label:
        points -= 1.2
    elif below != TOP and under.style in layout.text_styles and len(under.text) > 40:
        points += 0.6
    if block.centred and APART < above < 3 and style.size < 1.1 * layout.size:
        prose = under.style in layout.text_styles and under.text.count(" ") > 4
        opens = under.text[0].isupper() and not layout.is_centred(following)
        points += 1.5 * (prose and opens and block.title[0].isupper())
    if below == TOP and not large:
        points -= 1
    if below < APART and under.text[0].islower() and not under.style.mono and not large:
        points -= 1.5
    return points
