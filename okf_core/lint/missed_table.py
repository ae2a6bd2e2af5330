"""A page seems to have a table, and none was read there."""

from collections.abc import Iterator, Sequence

from okf_core.lint.review import Review
from okf_core.model.block import BlockKind
from okf_core.model.finding import Finding, Severity
from okf_core.model.fix import Action, Decision, Offer
from okf_core.model.table import Table
from okf_core.plan.geometry import geometry_of
from okf_core.text.titles import quoted

CODE = "missed-table"
EXPLANATION = """\
A page of a PDF seems to have a table, and none was read there, so its cells would run together as
prose. It is a warning if three lines or more end in figures that stand one below the other. It is a
hint if a table's caption has no table on its page; then the table may be a picture, whose values
are in no concept. The fix takes the lines as a table. If it has too many or too few, select the
right ones and take those as a table."""

_CHANCE_OF_ROWS, _CHANCE_OF_CAPTION = 0.5, 0.3  # Estimates: the corpus has too few cases to count.


def check(review: Review, tables: Sequence[Table]) -> Iterator[Finding]:
    # An outline loads this file for its code, and needs none of what these load.
    from okf_core.layout.tables.missed import MissedRows, missed_tables
    from okf_core.plan.blocks import figure_lines

    taken = {index for table in tables for index in table.lines}
    taken.update(figure_lines(review.draft), review.retyped)
    for missed in missed_tables(geometry_of(review.draft), taken):
        if isinstance(missed, MissedRows):
            line, count = missed.lines.start, len(missed.lines)
            message = f"{count} lines end in figures that line up, but they are in no table."
            offers = [_as_table(missed.lines, "these {} lines")]
            severity, chance = Severity.WARNING, _CHANCE_OF_ROWS
        else:
            line = missed.line
            caption = quoted(review.lines[line].bare)
            message = f"{caption} has no table on its page. The table was missed, or is a picture."
            offers = [
                _as_table(side, f"the {{}} lines {'below' if side.start > line else 'above'}")
                for side in missed.sides
            ]
            severity, chance = Severity.HINT, _CHANCE_OF_CAPTION
        if not review.is_aside(line):
            yield Finding(CODE, severity, line, message, fixes=tuple(offers), likelihood=chance)


def _as_table(lines: range, which: str) -> Offer:
    fix = Decision(Action.AS, lines.start, lines.stop, kind=BlockKind.TABLE)
    return Offer(f"Take {which.format(len(lines))} as a table", (fix,))
