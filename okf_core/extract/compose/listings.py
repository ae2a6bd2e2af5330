"""Word processors have no code blocks: writers set each line as a paragraph in a fixed font."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from okf_core.extract.compose.components import Code, Component, InlineText, Paragraph, words


def with_listings(blocks: Sequence[Component]) -> Iterator[Component]:
    """Join such paragraphs into code, unless the whole document is typed that way."""
    fixed = proportional = 0
    for block in blocks:
        if isinstance(block.content, Paragraph):
            for piece in block.content.pieces:
                fixed += sum(len(run.text) for run in piece.runs if run.style.mono)
                proportional += sum(len(run.text) for run in piece.runs if not run.style.mono)
    if not fixed or fixed > 9 * proportional:
        yield from blocks
        return
    for (listed, aside), group in groupby(blocks, lambda b: (bool(_listing(b)), b.aside)):
        if listed:
            yield Component(
                Code([piece for block in group for piece in _listing(block)]), aside=aside
            )
        else:
            yield from map(_with_code_spans, group)


def _with_code_spans(block: Component) -> Component:
    if not isinstance(block.content, Paragraph):
        return block
    pieces = [
        InlineText(
            [run._replace(code=True) if run.style.mono else run for run in piece.runs], piece.place
        )
        for piece in block.content.pieces
    ]
    return block._replace(content=Paragraph(pieces))


def _listing(block: Component) -> Sequence[InlineText]:
    if block.nest or not isinstance(block.content, Paragraph):
        return ()
    pieces = block.content.pieces
    runs = [run for piece in pieces for run in piece.runs]
    # An empty line of a listing has only its spaces to show the font.
    shown = [run for run in runs if words([run]).strip()] or runs
    fixed = all(
        run.style.mono and not (run.code or run.link or run.image or run.tex) for run in shown
    )
    return pieces if shown and fixed else ()
