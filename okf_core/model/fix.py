"""What a person decides about a plan."""

from enum import StrEnum
from typing import NamedTuple


class Action(StrEnum):
    SPLIT = "split"
    MERGE = "merge"
    DEPTH = "depth"
    TITLE = "title"
    SET_ASIDE = "set-aside"
    KEEP = "keep"
    DISMISS = "dismiss"


class Decision(NamedTuple):
    """A fix at its place in one extraction. The sidecar holds it anchored to content instead."""

    action: Action
    line: int
    end: int | None = None  # Past the lines to set aside or keep, or past a wrapped heading.
    depth: int | None = None
    title: str | None = None
    code: str | None = None  # The finding to dismiss.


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
    safe: bool = False  # Confirmed by a title in the bookmarks, contents or reference.
    forget: str | None = None  # The key of a stale fix to take out of the sidecar.
