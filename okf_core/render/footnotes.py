"""A note as Markdown: `[^7]: …` if something calls it, else as it is printed."""

from collections.abc import Sequence

from okf_core.model.block import Note
from okf_core.model.concept import BodyLine
from okf_core.model.extraction import Line
from okf_core.render.body_lines import concatenated, escaped, item, printed
from okf_core.render.inline import BlockMarks
from okf_core.render.joining import joined
from okf_core.text.hyphens import LineJoiner
from okf_core.text.labels.markers import marker_of


def note_row(note: Note, lines: Sequence[Line], joiner: LineJoiner, marks: BlockMarks) -> BodyLine:
    """A note that nothing calls keeps its mark, since Markdown hides such a definition."""
    pieces = list(note.pieces)
    first = lines[note.mark.line]
    if note.label:
        pieces[0] = pieces[0]._replace(
            start=len(first.text) - len(first.text[note.mark.end :].lstrip())
        )
    parts = [printed(lines[line], start, end) for line, start, end in pieces if start < end]
    plain = joined(joiner, parts)
    ranges = marks.within(plain)
    if not note.label:
        is_numbered = plain.text[0].isdecimal() and not any(one.start == 0 for one in ranges)
        return item("", marker_of(plain.text) if is_numbered else None, plain, ranges=ranges)
    text = escaped(plain, ranges=ranges)
    mark = printed(first, note.mark.start, note.mark.end) if note.mark.end else parts[0]
    return concatenated([mark._replace(text=f"[^{note.label}]:"), text], " ")
