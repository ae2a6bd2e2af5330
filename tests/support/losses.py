"""What is lost between lines and concepts: letters, digits, and the gaps between numbers."""

import re
from collections import Counter, defaultdict

from okf_core.model.errors import Rejected
from okf_core.model.extraction import Flow
from okf_core.render.concepts import render
from okf_core.workspace import Workspace
from okf_core.workspace.project.concepts import blocks_of

NO_LETTER = re.compile(r"[\W_ˆˇˉ]+")  # Python takes these accents for letters.
NUMBER = re.compile(r"\d+")
TAG = re.compile(r"(?<!\\)</?(?:su[bp]|del|br)>")
# Markup that a build writes anew, and that holds digits or letters which the page doesn't have.
WRITTEN = re.compile(r"(?<=see page )\d+(?=\))|(?<!\\)(?:\[\^[^\]]*\]|!\[[^\]]*\]\([^)]*\))")
ADDRESS = re.compile(r"https?://[^\s|]+")  # It is rightly joined where a line broke it.
# Letters and digits that are rightly left out: Word's hollow bullet, the links back from a note to
# its calls, and a call that stands twice in a row.
NO_TEXT = re.compile(r"^\s*o(?:\s|$)|^\^(?: [a-z](?= ))+|(\[\d+\])(?=\1)")


def losses_of(path):
    """A sentence for each loss. None if the source is rejected."""
    try:
        return losses(*rendered(path))
    except Rejected:
        return None


def rendered(path):
    """The plan of a source, and the blocks and the concept of each section."""
    with Workspace.open(path, jobs=1) as workspace:
        analysis = workspace.analyse(path, for_bodies=True)
        blocks = list(blocks_of(workspace, analysis))
    return analysis.plan, blocks, render(analysis.plan, blocks, analysis.document)


def losses(plan, blocks, concepts):
    lines = plan.extraction.lines
    placed = {index for aside in plan.asides for index in range(aside.start, aside.end)}
    texts = defaultdict(str)  # By their line in the source, which several may share.
    for line in lines:
        texts[line.origin.line] += f"{line.text}\n"
    found = []
    for section, concept in zip(blocks, concepts, strict=True):
        own = {i for block in (section.heading, *section.body) if block for i in block.lines}
        placed |= own
        own -= repeated_header_lines(section.body, lines)
        is_markdown = plan.extraction.flow is Flow.MARKDOWN
        found += _lost([lines[index] for index in sorted(own)], concept, is_markdown)
        found += () if is_markdown else _joined(concept, texts)
    return found + [
        f"line {line.origin.line} is in no block: {line.text!r}"
        for index, line in enumerate(lines)
        if index not in placed and _letters(line.bare)
    ]


def repeated_header_lines(blocks, lines):
    """The lines in which a later page says again what its table's header says."""
    found = set()
    for table in (block.table for block in blocks if block.table):
        pieces = (piece for row in table.header for cell in row for piece in cell)
        names = Counter("".join(lines[p.line].text[p.start : p.end] for p in pieces))
        held = {p.line for row in (*table.header, *table.rows) for cell in row for p in cell}
        unheld = set(table.lines) - held
        found |= {index for index in unheld if Counter(_letters(lines[index].text)) <= names}
    return found


def _letters(text):
    return NO_LETTER.sub("", text)


def _pieces(concept):
    """Each stretch of a body, with the source line that it is said to come from."""
    for text, units in zip(concept.body.split("\n"), concept.units, strict=True):
        for unit, following in zip(units, [*units[1:], None], strict=False):
            yield unit.origin.line, text[unit.offset : following and following.offset]


def _lost(lines, concept, is_markdown):
    """The letters and digits of each line stand in the concept, under that line's own origin."""
    printed, written = defaultdict(str), defaultdict(str)
    for line in lines:
        printed[line.origin.line] += NO_TEXT.sub("", line.bare)
    for number, text in _pieces(concept):
        written[number] += text
    for number, text in printed.items():
        if text not in (own := written[number]):
            own = own if is_markdown or TAG.search(text) else TAG.sub("", own)
            if missing := "".join((Counter(_letters(text)) - Counter(own)).elements()):
                yield f"{concept.id} lacks {missing!r} of line {number}: {text!r}"


def _joined(concept, texts):
    """Each number in a concept stands unbroken in one of the lines that it was made from."""
    for text, units in zip(concept.body.split("\n"), concept.units, strict=True):
        if numbers := NUMBER.findall(ADDRESS.sub(" ", WRITTEN.sub(" ", text))):
            source = "".join(texts[unit.origin.line] for unit in units)
            for number in numbers:
                if number not in source:
                    yield f"{concept.id} has {number}, which line {units[0].origin.line} hasn't"
