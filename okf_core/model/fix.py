"""What a person decides about a plan."""

from enum import StrEnum
from typing import NamedTuple

from okf_core.model.block import BlockKind

# What a person can say that some lines are. Headings and asides have actions of their own.
KINDS = tuple(kind for kind in BlockKind if kind not in (BlockKind.HEADING, BlockKind.ASIDE))


class Action(StrEnum):
    SPLIT = "split"
    MERGE = "merge"
    DEPTH = "depth"
    TITLE = "title"
    SET_ASIDE = "set-aside"
    KEEP = "keep"
    DISMISS = "dismiss"
    AS = "as"
    COLUMNS = "columns"
    HEADER = "header"


ON_A_TABLE = (Action.COLUMNS, Action.HEADER)


class ColumnName(NamedTuple):
    """The words at the top of a column, and where they start. Empty if it has none there."""

    text: str
    left: float


class Decision(NamedTuple):
    """A fix at its place in one extraction. The sidecar holds it anchored to content instead."""

    action: Action
    line: int
    end: int | None = None  # Past the lines of a range, or past a wrapped heading.
    depth: int | None = None
    title: str | None = None
    code: str | None = None  # The finding to dismiss.
    kind: BlockKind | None = None
    columns: tuple[float, ...] | None = None  # Where the table at the line divides.
    names: tuple[ColumnName, ...] = ()  # Those that the columns had, to find them again by.
    header_rows: int | None = None

    @property
    def titles_the_document(self) -> bool:
        """Whether it names the whole source, and with that the text before the first heading."""
        return self.action is Action.TITLE and self.depth == 0


class Rule(NamedTuple):
    """One action for all lines of a style and pattern."""

    action: Action
    style: str | None = None
    pattern: str | None = None
    depth: int | None = None


class Offer(NamedTuple):
    """One thing that a person can choose."""

    label: str
    decisions: tuple[Decision, ...] = ()
    rule: Rule | None = None
    safe: bool = False  # Named by bookmarks, contents or a reference that proved themselves.
    forget: str | None = None  # The key of a stale fix to take out of the sidecar.
    for_all_like: bool = False  # Whether it repeats a table's fixes in other tables.
    ocr: bool = False  # Whether it turns OCR on for the source, in okf.toml and not in the sidecar.


TURN_OCR_ON = Offer("Turn OCR on for this source, in okf.toml", ocr=True)
