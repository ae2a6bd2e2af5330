"""A body in parts that each fit the limit, together with what a passage repeats before them."""

from collections.abc import Iterator

from okf_core.consume.export.parts import BodyPart, GapKind, fragments, small_parts
from okf_core.consume.export.rows import cut_row
from okf_core.consume.export.tokens import TokenLimit
from okf_core.consume.passages.context import BodyContext, Fragment, as_lead_in, text_of
from okf_core.consume.passages.pieces import Passage
from okf_core.model.block import BlockKind
from okf_core.model.errors import OkfError
from okf_core.text.pipe_tables import header_length

_LEAD_IN_SHARE = 0.35  # Of the limit. A longer caption would crowd out the rows.


class Cutter:
    """Cuts inside a paragraph, a row or a word only where that is too long."""

    def __init__(self, context: BodyContext, limit: TokenLimit) -> None:
        self._context, self._limit = context, limit
        self._body, self._blocks = context.body, context.blocks
        leading = map(context.leading, range(len(self._blocks)))
        self._ends_of_lead_ins = {stretch.stop for stretches in leading for stretch in stretches}

    def parts(self) -> Iterator[BodyPart]:
        for at, block in enumerate(self._blocks):
            parts = self._table(at) if block.kind is BlockKind.TABLE else self._text(at)
            yield from _after(self._gap_before(at), list(parts))

    def _gap_before(self, at: int) -> GapKind:
        if not at:
            return GapKind.HEADING
        before, block = self._blocks[at - 1 : at + 1]
        kind = block.kind
        if before.kind is BlockKind.HEADING:
            return GapKind.INTRODUCED
        if kind is BlockKind.HEADING:
            return GapKind.HEADING
        if before.end in self._ends_of_lead_ins:
            return GapKind.INTRODUCED
        is_item = kind is before.kind is BlockKind.LIST
        is_caption_below = kind is BlockKind.CAPTION and block.end not in self._ends_of_lead_ins
        return (
            GapKind.ROWS
            if is_item or is_caption_below or kind is BlockKind.NOTE
            else GapKind.BLOCKS
        )

    def _text(self, at: int) -> Iterator[BodyPart]:
        block, lead_in = self._blocks[at], self._lead_in(at)
        # A heading alone is a poor passage, so it takes the start of a long paragraph.
        is_headed = at > 0 and self._blocks[at - 1].kind is BlockKind.HEADING
        for piece in block.pieces:
            part = BodyPart(piece.start, piece.end, GapKind.ROWS, (piece.opening,), piece.closing)
            is_crowded = is_headed and not self._fits(
                part._replace(start=self._blocks[at - 1].start)
            )
            if not is_crowded and (whole := self._led(part, lead_in)):
                yield whole
            else:
                yield from _after(GapKind.ROWS, self._small(piece, block.kind is BlockKind.CODE))
            is_headed = False

    def _table(self, at: int) -> Iterator[BodyPart]:
        block, lead_in = self._blocks[at], self._lead_in(at)
        lines = self._body[block.start : block.end].split("\n")
        above = lines[: header_length(lines)]
        header = range(block.start, block.start + sum(len(line) + 1 for line in above))
        gap = GapKind.ROWS
        for piece in block.pieces:
            is_first = piece.start == block.start
            part = BodyPart(piece.start, piece.end, gap, () if is_first else (header,))
            if whole := self._led(part, lead_in):
                yield whole
                gap = GapKind.ROWS
                continue
            if is_first:
                yield from self._header(
                    BodyPart(block.start, min(header.stop - 1, piece.end)), lead_in
                )
                gap = GapKind.INTRODUCED
            if row := range(max(piece.start, header.stop), piece.end):
                cut = cut_row(self._body, header, row, self._limit, lead_in)
                parts = cut.parts if cut else self._small(Passage(row.start, row.stop))
                has_all_columns = cut is not None and not cut.frame.is_narrowed
                yield from _after(gap if has_all_columns else GapKind.COLUMNS_CHANGE, parts)
                gap = GapKind.ROWS if has_all_columns else GapKind.COLUMNS_CHANGE

    def _header(self, header: BodyPart, lead_in: tuple[Fragment, ...]) -> list[BodyPart]:
        whole = self._led(header, lead_in)
        return [whole] if whole else self._small(Passage(header.start, header.end))

    def _lead_in(self, at: int) -> tuple[Fragment, ...]:
        """All that leads into a table or a list if that is short, else only its caption."""
        stretches = self._context.leading(at)
        for chosen in filter(None, (stretches, self._context.captions_among(stretches))):
            shown = as_lead_in(chosen)
            if self._limit.holds(text_of(self._body, shown), _LEAD_IN_SHARE):
                return shown
        return ()

    def _led(self, part: BodyPart, lead_in: tuple[Fragment, ...]) -> BodyPart | None:
        """The part with its lead-in if that fits, or else without. None if neither does."""
        choices = [part._replace(lead_in=lead_in), part] if lead_in else [part]
        return next(filter(self._fits, choices), None)

    def _small(self, piece: Passage, is_code: bool = False) -> list[BodyPart]:
        # Parts of this size leave room to join the two halves of a word again.
        size = self._limit.most // 2
        parts = small_parts(self._body, piece, size, self._fits, is_code)
        if parts is None:  # Even a fence's own line may be too long to be repeated.
            bare = small_parts(
                self._body, piece, size, lambda part: self._fits(_bare(part)), is_code
            )
            parts = bare and list(map(_bare, bare))
        if parts is None:
            message = f"One character takes more than {self._limit.most} tokens. Raise the limit."
            raise OkfError("bad-option", message)
        return parts

    def _fits(self, part: BodyPart) -> bool:
        return self._limit.holds(text_of(self._body, fragments(part, part)))


def _after(gap: GapKind, parts: list[BodyPart]) -> list[BodyPart]:
    return [part._replace(gap=gap) for part in parts[:1]] + parts[1:]


def _bare(part: BodyPart) -> BodyPart:
    return part._replace(opening=(), closing="")
