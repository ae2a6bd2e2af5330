"""The blocks of a document that could be headings. Few lines are worth a closer look."""

from collections import Counter

from okf_core.model.extraction import Style
from okf_core.segment.blocks import LONGEST, Block, block_at, is_closed
from okf_core.segment.labels import label_of
from okf_core.segment.layout import APART, TOP, Layout
from okf_core.segment.words import DIVISIONS


def find_blocks(layout: Layout) -> list[Block]:
    lines, space = layout.lines, layout.space
    marked = {style: _stands_out(style, layout) for style in {line.style for line in lines}}
    # Room above a line of body text says little, and nothing beside headings that are declared.
    wide = (
        layout.paragraph + 0.85 if layout.typeset else TOP if layout.extraction.headings[1:] else 1
    )
    blocks: list[Block] = []
    end = 0
    for index in layout.order:
        text, _, kind, style, lead, plain, _ = lines[index]
        if index < end or kind or len(text) > 4 * LONGEST:
            continue
        if marked[style] or (wide <= space[index] and (space[index] < TOP or lead)):
            if layout.typeset and _is_wrapped(layout, index):
                continue
        elif style.mono and not layout.body.mono:
            continue
        elif _is_numbered_or_shouted((plain or text).lstrip()):
            if not layout.typeset and _is_wrapped(layout, index):
                continue
        elif not (layout.typeset and space[index] > APART and _is_set_in(layout, index)):
            continue
        if (block := block_at(layout, index)).title:
            blocks.append(block)
            end = block.end
    return _with_full_run_ins(_without_abbreviations(blocks), layout)


def _is_numbered_or_shouted(text: str) -> bool:
    if text[:3].islower() and text[:3].isalpha() and text[0] not in "ivx":
        return False
    return text[0].isdecimal() or text.isupper() or text[0] in "‘“" or _may_be_label(text)


def _is_set_in(layout: Layout, index: int) -> bool:
    """Whether a title in body type, of one line or two, is centred. Cheap tests come first."""
    text = layout.lines[index].text
    return (
        text[0].isupper()
        and text[-1] not in ".:;"
        and layout.boxes[index][0] != layout.boxes[layout.after[index]][0]
        and (layout.is_centred(index) or layout.is_centred(layout.after[index]))
    )


def _stands_out(style: Style, layout: Layout) -> bool:
    body = layout.body
    if style in layout.text_styles or style.size < 0.78 * min(s.size for s in layout.text_styles):
        return False
    if style.size > 1.04 * body.size or style.bold:
        return True
    return not style.mono and any(
        style.size > 0.93 * s.size for s in layout.text_styles if not s.mono or s == body
    )


def _may_be_label(text: str) -> bool:
    word = text.partition(" ")[0]
    return (
        len(word) < 16
        and (word[-1:] in ".)§" or "." in word or word[0] > "z" or word.casefold() in DIVISIONS)
        and label_of(text) is not None
    )


def _is_wrapped(layout: Layout, index: int) -> bool:
    """Whether the line plainly carries on the one before."""
    before = layout.before[index]
    if before < 0 or layout.space[index] >= APART:
        return False
    line, previous = layout.lines[index], layout.lines[before]
    if not layout.typeset:
        above = previous.bare.strip()
        if above[-1:] in ".!?。" and label_of(line.bare.strip()):
            return False
        return above.strip("=-~*#^+ ") != "" and not label_of(above)
    if line.style == previous.style and not previous.lead:
        return line.text[0].islower() and not _may_be_label(line.text)
    # Emphasis, a link or code can happen to open a line in the middle of a sentence.
    unfinished = len(previous.text) > 50 and (
        previous.text[-1].islower() or previous.text[-1] == ","
    )
    inline = line.lead > 0 and line.style.size < 1.05 * layout.size and not line.text[0].isdecimal()
    return unfinished and inline and previous.style in layout.text_styles


def _without_abbreviations(blocks: list[Block]) -> list[Block]:
    """Capitals are part of a look only where they are more than names such as "HTTP"."""
    shouted: Counter[Style] = Counter()
    for block in blocks:
        if block.look.caps:
            title = block.label.rest if block.label else block.title
            words = [word for word in title.split() if word.isalpha() and len(word) > 2]
            clear = len(words) > 1 or any(len(word) > 6 for word in words)
            shouted[block.look.style] += 3 if clear else -1
    spoken = {block.look.style for block in blocks if not block.look.caps}
    return [
        block._replace(look=block.look._replace(caps=False))
        if block.look.caps and shouted[block.look.style] < 3 and block.look.style in spoken
        else block
        for block in blocks
    ]


def _with_full_run_ins(blocks: list[Block], layout: Layout) -> list[Block]:
    """A run-in heading can happen to fill its line."""
    closed = Counter(b.look for b in blocks if b.look.run_in and is_closed(layout.lines[b.end - 1]))
    usual = {look._replace(run_in=False) for look, count in closed.items() if count > 4}
    return [
        block._replace(look=block.look._replace(run_in=True), title=block.title[:-1])
        if block.look in usual
        and block.title[-1] == "."
        and (layout.is_full(block.end - 1) or (layout.typeset and layout.is_indented(block.start)))
        else block
        for block in blocks
    ]
