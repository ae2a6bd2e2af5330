"""The fixes `columns` and `header`: for one table, for all like it, and at a word."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence

from okf_core.actions.current_plan import CurrentPlan
from okf_core.actions.kinds import kind_offer
from okf_core.fixes.rules import subject
from okf_core.fixes.stream import letters
from okf_core.layout.column_names import TOP_ROWS, carried, edge_before, names_of
from okf_core.model.block import BlockKind
from okf_core.model.errors import OkfError
from okf_core.model.extraction import Flow
from okf_core.model.fix import Action, Decision, Offer
from okf_core.model.table import Table
from okf_core.plan.tables import FixedTables, edges_on
from okf_core.text.titles import quoted

_FEWEST_NAMES = 2  # With letters, for two tables to be alike.
_SAME_EDGE = 1.0  # Points.


def table_offer(now: CurrentPlan, wanted: Decision) -> Offer:
    """With an `end`, the lines up to it become the table first. So does a listing in plain text."""
    first: tuple[Decision, ...] = ()
    span = range(wanted.line, wanted.end) if wanted.end else _listing_at(now, wanted.line)
    if span:
        first = kind_offer(now, span.start, span.stop, BlockKind.TABLE).decisions
    fix = wanted._replace(line=first[-1].line if first else wanted.line, end=None)
    tables = now.tables_after(first)
    table = _table_for(tables, fix)
    if fix.columns is not None:
        _check_edges(now, tables, table, fix)
    elif (fix.header_rows or 0) > (count := len(table.header) + len(table.rows)):
        raise OkfError("bad-argument", f"The table has only {_count(count, 'row')}.")
    name = f"the table at {quoted(subject(now.lines[_first_worded(now, table)]))}"
    return Offer(_label(name, fix), (*first, fix))


def with_all_like(now: CurrentPlan, offer: Offer) -> Offer:
    """An offer of `table_offer` for its table and all that have the same header."""
    *first, fix = offer.decisions
    tables = now.tables_after(first)
    others = list(_for_others(now, tables, _table_for(tables, fix), fix))
    if not others:
        raise OkfError("no-rule", "No other table has this one's header. Fix it alone.")
    return Offer(
        _label(f"all {len(others) + 1} tables like this", fix), (*offer.decisions, *others)
    )


def table_offers(now: CurrentPlan, line: int, offset: int) -> Iterator[Offer]:
    """What can be done to the table at a character of a line."""
    tables = now.tables
    if not (table := tables.at(line)):
        return
    own = [fix for fix, home in tables.homes.items() if home == table.lines]
    own = [fix for fix in own if fix not in tables.unplaced]
    if others := [other for fix in own for other in _for_others(now, tables, table, fix)]:
        which = _count(len({other.line for other in others}), "other table")
        yield Offer(f"Do the same in {which} with this header", tuple(others), for_all_like=True)
    if not tables.objection(table, Action.COLUMNS):
        yield from _edge_offers(now, table, line, offset)
    if not tables.objection(table, Action.HEADER):
        rows = (*table.header, *table.rows)[:TOP_ROWS]
        here = (at for at, row in enumerate(rows, 1) if any(p.line == line for c in row for p in c))
        for count in dict.fromkeys((next(here, 0), 0)):
            if count != len(table.header):
                fix = Decision(Action.HEADER, line, header_rows=count)
                yield Offer(_label("this table", fix), (fix,))


def as_stored(now: CurrentPlan, tables: FixedTables, fix: Decision) -> tuple[Decision, Table]:
    """A fix at the top of its table, with its edges on the first page and tied to their names."""
    table = _table_for(tables, fix)
    stored = fix._replace(line=_first_worded(now, table))
    if fix.columns is None:
        return stored, table
    rows = tables.rows(table.lines)
    if fix.names:  # A stale fix is being moved here.
        edges = carried(rows, fix.columns, fix.names)
    else:
        shift = _shift(table, now.page_of(fix.line))
        edges = tuple(_rounded(x - shift) for x in fix.columns)
    if edges is None:
        message = "This table hasn't the columns that the fix names. Set them anew."
        raise OkfError("bad-line", message)
    return stored._replace(columns=edges, names=names_of(rows, edges)), table


def _table_for(tables: FixedTables, fix: Decision) -> Table:
    if not (table := tables.at(fix.line)):
        message = "No table holds this line. Say first which lines are one, with `as table`."
        raise OkfError("no-table", message)
    if tables.objection(table, fix.action):
        message = "This table's markup says that itself, so no fix can change it."
        raise OkfError("bad-line", message)
    return table


def _listing_at(now: CurrentPlan, line: int) -> range:
    """The lines of plain text around one, if they are laid out with spaces and are no table."""
    if now.draft.extraction.flow is not Flow.PLAIN or now.tables.at(line):
        return range(0)
    listings = (block for block in now.draft.blocks if block.kind is BlockKind.CODE)
    own = next((block.lines for block in listings if line in block.lines), None)
    return range(own[0], own[-1] + 1) if own else range(0)


def _check_edges(now: CurrentPlan, tables: FixedTables, table: Table, fix: Decision) -> None:
    page = now.page_of(fix.line)
    rows = tables.rows([index for index in table.lines if now.page_of(index) == page])
    left, right = min(row[0].left for row in rows), max(w.right for row in rows for w in row)
    # A column that is empty on this page has its edge outside the text.
    known = edges_on(table, page)
    for x in fix.columns or ():
        if not left < x < right and all(abs(x - edge) > _SAME_EDGE for edge in known):
            unit = "points" if page else "characters"
            message = f"{x:g} is outside the table, whose text goes from {left:.0f} to {right:.0f}"
            raise OkfError("bad-argument", f"{message} {unit}.")


def _shift(table: Table, page: int) -> float:
    """How far a later page shows the table to the right of its first, as a facing page does."""
    first, own = table.edges[min(table.edges)], table.edges.get(page, ())
    shifts = [later - edge for edge, later in zip(first[1:], own[1:], strict=False)]
    is_even = shifts and len(first) == len(own) and max(shifts) - min(shifts) < _SAME_EDGE
    return shifts[0] if is_even else 0


def _for_others(
    now: CurrentPlan, tables: FixedTables, table: Table, fix: Decision
) -> Iterator[Decision]:
    """The same fix for each table with this one's header, unless it has that fix already."""
    stored, _ = as_stored(now, tables, fix)
    rows = tables.rows(table.lines)
    top = [word.text for row in rows[: fix.header_rows or 1] for word in row]
    wanted = [key for text in [n.text for n in stored.names] or top if (key := letters(text))]
    fixed = {home for one, home in tables.homes.items() if one.action is fix.action}
    for other in tables.all() if len(wanted) >= _FEWEST_NAMES else ():
        said = letters("".join(now.lines[index].text for index in other.lines))
        if other.lines == table.lines or tables.objection(other, fix.action):
            continue
        if not all(key in said for key in wanted):  # Quicker than to measure its words.
            continue
        own, like = tables.rows(other.lines), stored._replace(line=other.lines[0], names=())
        if stored.columns is not None:
            edges = carried(own, stored.columns, stored.names)
            is_new = edges is not None and not (other.lines in fixed and _has_edges(other, edges))
            like = like._replace(columns=edges)
        else:
            words = (word.text for row in own[: fix.header_rows or 1] for word in row)
            is_new = letters("".join(words)) == "".join(wanted)
            is_new &= not (other.lines in fixed and len(other.header) == fix.header_rows)
        if is_new:
            yield like


def _has_edges(table: Table, edges: Sequence[float]) -> bool:
    own = table.edges[min(table.edges)][1:]
    pairs = zip(own, edges, strict=False)
    return len(own) == len(edges) and all(abs(a - b) < _SAME_EDGE for a, b in pairs)


def _edge_offers(now: CurrentPlan, table: Table, line: int, offset: int) -> Iterator[Offer]:
    """Start a column at the word at a character, or join its column to the one before."""
    page = now.page_of(line)
    rows = now.tables.rows([index for index in table.lines if now.page_of(index) == page])
    edges = [_rounded(x) for x in edges_on(table, page)]
    here = (
        (word.piece.end, word, row[place - 1] if place else None)
        for row in rows
        for place, word in enumerate(row)
        if word.piece.line == line and offset < word.piece.end
    )
    if not (found := min(here, default=None)):
        return
    _, word, before = found
    column, name = bisect(edges, (word.left + word.right) / 2), quoted(word.text)
    if before and bisect(edges, (before.left + before.right) / 2) == column:
        x = edge_before(rows, before, word)
        more = tuple(sorted([*edges, x if page else math.ceil(x)]))
        yield Offer(f"Start a column at {name}", (Decision(Action.COLUMNS, line, columns=more),))
    if column:
        fewer = (*edges[: column - 1], *edges[column:])
        label = f"Join the column of {name} with the one before"
        yield Offer(label, (Decision(Action.COLUMNS, line, columns=fewer),))


def _first_worded(now: CurrentPlan, table: Table) -> int:
    """The first line of a table that has letters, since a fix is found again by those."""
    page = now.page_of(table.lines[0])
    own = [index for index in table.lines if now.page_of(index) == page]
    return next((index for index in own if letters(now.lines[index].bare)), own[0])


def _label(name: str, fix: Decision) -> str:
    if fix.columns is not None:
        return f"Divide {name} into {_count(len(fix.columns) + 1, 'column')}"
    return (
        f"Give {name} {_count(fix.header_rows, 'header row') if fix.header_rows else 'no header'}"
    )


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _rounded(x: float) -> float:
    return int(x) if x == int(x) else round(x, 1)
