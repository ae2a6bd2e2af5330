"""Footnotes and endnotes: their labels, and where they stand."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from okf_core.extract.compose.components import (
    Code,
    Component,
    Container,
    Grid,
    HeadingText,
    Paragraph,
    Run,
)

_NOT_IN_LABEL = re.compile(r"[^\w†‡§¶]|_")


class NoteLabels:
    """Gives each note of a document a label of its own, though its chapters may count anew."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()

    def new(self, mark: str) -> str:
        """The printed mark if it is free, and else one like `1-2`. A star is spelled out."""
        label = _NOT_IN_LABEL.sub("", mark.replace("*", "star")) or "note"
        self._taken[label.casefold()] += 1
        count = self._taken[label.casefold()]
        return label if count == 1 else f"{label}-{count}"


def note_container(label: str) -> Container:
    return Container(f"[^{label}]: ")


def note_call(label: str, mark: str, beside: Run) -> Run:
    """The call of a note, in place of its printed mark."""
    return Run(mark, beside.style, ornament=True, struck=beside.struck, note=label)


def with_notes_after_calls(blocks: Sequence[Component]) -> list[Component]:
    """Move each note behind the first block that calls it, so that both fall in one section.

    A note waits for the end of a list, and doesn't part a table from the text above it. This is
    for a reading view only, since the lines of a text source must stay in its order.
    """
    notes: defaultdict[str, list[Component]] = defaultdict(list)
    for block in blocks:
        if label := _note_of(block):
            notes[label].append(block)
    if not notes:
        return list(blocks)
    called = {label for block in blocks if not _note_of(block) for label in _calls(block)}
    placed: list[Component] = []
    waiting: list[str] = []

    def write_waiting() -> None:
        placed.extend(b._replace(aside=None) for label in waiting for b in notes.pop(label, ()))
        waiting.clear()

    for block in blocks:
        if _note_of(block) in called:
            continue
        if not (block.nest or isinstance(block.content, Grid)):
            write_waiting()
        placed.append(block)
        waiting += (label for label in _calls(block) if label in called)
    write_waiting()
    return placed


def _note_of(block: Component) -> str:
    return block.nest[0].note if block.nest else ""


def _calls(block: Component) -> Iterator[str]:
    if block.aside:
        return
    match block.content:
        case HeadingText(piece):
            texts = [piece.runs]
        case Paragraph(pieces) | Code(pieces):
            texts = [piece.runs for piece in pieces]
        case Grid(rows):
            texts = [cell for row in rows for cell in row.cells if not isinstance(cell, str)]
    yield from (run.note for runs in texts for run in runs if run.note)
