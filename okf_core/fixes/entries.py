"""A fix as it is stored: one `[[fix]]` table."""

from typing import NamedTuple

from okf_core.fixes.judging import Anchor, Clues
from okf_core.fixes.stream import LineRole
from okf_core.fixes.values import (
    BadValue,
    Table,
    action_in,
    check_keys,
    columns_in,
    kind_in,
    names_in,
    number_in,
    text_in,
)
from okf_core.model.block import BlockKind
from okf_core.model.fix import Action, ColumnName

_TAKES = {
    Action.SPLIT: ("depth", "title", "heading_lines"),
    Action.MERGE: (),
    Action.DEPTH: ("depth",),
    Action.TITLE: ("title", "depth"),
    Action.SET_ASIDE: ("until",),
    Action.KEEP: ("until",),
    Action.DISMISS: ("code",),
    Action.AS: ("kind", "until"),
    Action.COLUMNS: ("columns", "names", "names_at"),
    Action.HEADER: ("header_rows",),
}
_NEEDS = {
    Action.DEPTH: "depth",
    Action.TITLE: "title",
    Action.DISMISS: "code",
    Action.AS: "kind",
    Action.COLUMNS: "columns",
    Action.HEADER: "header_rows",
}
_VALUES = ("depth", "title", "code", "heading_lines", "kind", "columns", "header_rows")
_SEEN = ("role", "copies", "alike", "twin")
_ANCHOR = ("text", "before", "after", "under", "seen")


class Fix(NamedTuple):
    action: Action
    anchor: Anchor
    until: Anchor | None = None  # The last of the lines of a range.
    depth: int | None = None
    title: str | None = None
    code: str | None = None
    heading_lines: int | None = None  # Only where the engine would guess otherwise.
    kind: BlockKind | None = None
    columns: tuple[float, ...] | None = None
    names: tuple[ColumnName, ...] = ()
    header_rows: int | None = None


def parse_fix(table: Table) -> Fix:
    """Raises BadValue."""
    action = action_in(table, tuple(Action))
    check_keys(table, ("action", *_TAKES[action], *_ANCHOR))
    until = _table_in(table, "until")
    check_keys(until, _ANCHOR)
    fix = Fix(
        action,
        _parse_anchor(table),
        _parse_anchor(until) if "until" in table else None,
        number_in(table, "depth", least=0 if action is Action.TITLE else 1),
        " ".join((text_in(table, "title") or "").split()) or None,
        text_in(table, "code"),
        number_in(table, "heading_lines", least=0),
        kind_in(table),
        columns_in(table),
        names_in(table),
        number_in(table, "header_rows", least=0),
    )
    if action in _NEEDS and getattr(fix, _NEEDS[action]) in (None, ""):
        raise BadValue("action", f"This {action} fix needs a `{_NEEDS[action]}`.")
    return fix


def fix_table(fix: Fix) -> dict[str, object]:
    """What a reviewer wants to know comes first."""
    place = _anchor_table(fix.anchor)
    table: dict[str, object] = {"action": fix.action.value, "text": place["text"]}
    table |= {key: getattr(fix, key) for key in _VALUES}
    if fix.names:
        table["names"], table["names_at"] = zip(*fix.names, strict=True)
    table |= place
    if fix.until:
        table |= {f"until.{key}": value for key, value in _anchor_table(fix.until).items()}
    return {key: value for key, value in table.items() if value is not None}


def _anchor_table(anchor: Anchor) -> dict[str, object]:
    seen: dict[str, object] = {"role": anchor.role.value} if anchor.role else {}
    if anchor.copies > 1:
        seen["copies"] = anchor.copies
    if any(anchor.alike):
        seen["alike"] = list(anchor.alike)
    if anchor.twin:
        seen["twin"] = list(anchor.twin)
    words = {key: getattr(anchor, key) for key in ("text", "under", "before", "after")}
    return {**words, "seen": seen or None}


def _parse_anchor(table: Table) -> Anchor:
    text = " ".join((text_in(table, "text") or "").split())
    if not text:
        raise BadValue("text", "A fix needs the `text` of its line.")
    seen = _table_in(table, "seen")
    try:
        check_keys(seen, _SEEN)
        role = LineRole(text_in(seen, "role") or "") if "role" in seen else None
        copies = number_in(seen, "copies") or 1
        alike = Clues(*_numbers(seen.get("alike", [0, 0, 0]), 3))
        which, count = _numbers(seen.get("twin", [1, 1]), 2)
        if not 1 <= which <= count:
            raise ValueError
    except (BadValue, ValueError):
        message = "`seen` is not as okf wrote it. Restore it, or delete this line."
        raise BadValue("seen", message) from None
    before, after, under = (text_in(table, key) for key in ("before", "after", "under"))
    twin = (which, count) if count > 1 else None
    return Anchor(text, before, after, under, role, copies, alike, twin)


def _table_in(table: Table, key: str) -> Table:
    value = table.get(key, {})
    if not isinstance(value, dict):
        raise BadValue(key, f'`{key}` must be a table, as in `{key}.text = "…"`.')
    return value


def _numbers(value: object, count: int) -> list[int]:
    if not isinstance(value, list) or len(value) != count or set(map(type, value)) != {int}:
        raise ValueError
    return value
