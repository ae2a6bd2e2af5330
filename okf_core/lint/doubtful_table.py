"""The cells of a table may not be those of its page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from okf_core.lint.review import Review
from okf_core.model.block import BlockKind
from okf_core.model.finding import Finding, Related, Severity
from okf_core.model.fix import Action, Decision, Offer
from okf_core.model.table import DOUBT_CODE, Doubt, DoubtKind, Table
from okf_core.text.titles import quoted

CODE = DOUBT_CODE
EXPLANATION = """\
A table's cells may not be those of its page, so a value may stand under the wrong name. A table
has one finding, at the cell that shows the gravest doubt. It is a warning if a cell holds
several values side by side, one above the other or in a table of its own, if two columns of one
name take turns, if only shading marks cells, or if a section starts inside the table. It is a
hint if words cross a column's edge, if a column has no name, or if columns of figures have no
header. The fixes add or remove an edge, name the header, merge the section, or take the lines as
no table. If a cell is in doubt, the concept says so under the table. If the table is right,
dismiss the finding, and that remark goes too."""


class _Wording(NamedTuple):
    message: str  # About a cell.
    severity: Severity
    chance: float  # That the first fix is right: an estimate, which orders the findings.


_WORDINGS = {  # The gravest first.
    DoubtKind.SEVERAL_VALUES: _Wording(
        "The cell {} holds several values side by side.", Severity.WARNING, 0.7
    ),
    DoubtKind.PARTED_COLUMN: _Wording(
        "Two columns are named {}, and take turns to hold a value.", Severity.WARNING, 0.6
    ),
    DoubtKind.STACKED_VALUES: _Wording(
        "The cell {} and others in its row hold one value above another.", Severity.WARNING, 0.3
    ),
    DoubtKind.INNER_TABLE: _Wording(
        "The cell {} has rows and columns of its own, which run together.", Severity.WARNING, 0.2
    ),
    DoubtKind.SHADED_CELLS: _Wording(
        "Shading marks empty cells in the row {} and in others. The concept can't show it.",
        Severity.WARNING,
        0.1,
    ),
    DoubtKind.UNNAMED_COLUMN: _Wording("The column of {} has no name.", Severity.HINT, 0.4),
    DoubtKind.CROSSING: _Wording("The words {} cross a column's edge.", Severity.HINT, 0.3),
    DoubtKind.NO_HEADER: _Wording(
        "The table at {} has columns of figures, and no header.", Severity.HINT, 0.3
    ),
}
_CHANCE_OF_A_CUT = 0.6


def check(review: Review, tables: Sequence[Table]) -> Iterator[Finding]:
    for table in tables:
        doubts = sorted(table.doubts, key=lambda doubt: list(_WORDINGS).index(doubt.kind))
        found = [*_cuts_inside(review, table), *(_finding(review, table, d) for d in doubts)]
        if found:
            first, *others = found
            offers = [offer for own in found for offer in own.fixes]
            offers += _as_no_table(review, table)
            related = tuple(Related(own.line, own.message) for own in others)
            yield first._replace(fixes=tuple(dict.fromkeys(offers)), related=related)


def _cuts_inside(review: Review, table: Table) -> Iterator[Finding]:
    """One finding for the sections that start among a table's rows on their looks alone."""
    first, last = review.holder(table.lines[0]), review.holder(table.lines[-1])
    if first is None or last is None or first == last:
        return
    inside = [
        section
        for section in review.plan.sections[first + 1 : last + 1]
        if section.start in table.lines
        and section.start not in review.decided
        and {"bookmark", "contents", "reference", "size"}.isdisjoint(section.witnesses)
    ]
    if inside:
        title = quoted(inside[0].title)
        which = title if len(inside) == 1 else f"the {len(inside)} sections in this table"
        merges = tuple(Decision(Action.MERGE, section.start) for section in inside)
        yield Finding(
            CODE,
            Severity.WARNING,
            inside[0].start,
            f"The section {title} starts inside a table.",
            fixes=(Offer(f"Merge {which} with the section before", merges),),
            likelihood=_CHANCE_OF_A_CUT,
        )


def _finding(review: Review, table: Table, doubt: Doubt) -> Finding:
    wording, line = _WORDINGS[doubt.kind], doubt.cell[0].line
    cell = quoted(" ".join(review.lines[p.line].text[p.start : p.end] for p in doubt.cell))
    page = review.lines[line].origin.page or min(table.edges)
    edges = [round(x, 1) for x in table.edges.get(page, ())[1:]]
    own = [round(x, 1) for x in doubt.edges]
    offers = []
    if doubt.kind is DoubtKind.NO_HEADER:
        fix = Decision(Action.HEADER, line, header_rows=1)
        offers.append(Offer("Make the first row this table's header", (fix,)))
    elif doubt.kind is DoubtKind.SEVERAL_VALUES:
        fix = Decision(Action.COLUMNS, line, columns=tuple(sorted({*edges, *own})))
        offers.append(Offer(f"Give each value of {cell} a column", (fix,)))
    elif own:
        fix = Decision(Action.COLUMNS, line, columns=tuple(x for x in edges if x not in own))
        offers.append(Offer(f"Join the columns at {cell}", (fix,)))
    message = wording.message.format(cell)
    return Finding(
        CODE, wording.severity, line, message, fixes=tuple(offers), likelihood=wording.chance
    )


def _as_no_table(review: Review, table: Table) -> Iterator[Offer]:
    """Diagrams and forms are what is most often taken for a table."""
    if table.lines[0] not in review.retyped:
        start, end = table.lines[0], table.lines[-1] + 1
        for kind, name in ((BlockKind.FIGURE, "a figure's labels"), (BlockKind.PARAGRAPH, "text")):
            yield Offer(f"Take this table as {name}", (Decision(Action.AS, start, end, kind=kind),))
