"""Settle a git conflict in a sidecar, keeping the fixes of both sides.

Git leaves the lines that two appended tables share outside its markers, so deleting the markers
would run two fixes together. Each side's whole file is put together again instead.
"""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from okf_core.fixes.entries import Fix
from okf_core.fixes.parsing import Entry, comments_in, parse_sidecar
from okf_core.fixes.rewriting import rewrite
from okf_core.fixes.sidecar import BAD
from okf_core.model.errors import FileError
from okf_core.model.fix import Rule

_MARKER = re.compile(r"\ufeff?([<|=>])\1{6,}(?: .*)?\r?\n?")
_MAY_FOLLOW = {">": "<", "<": "|=", "|": "=", "=": ">"}


class Resolved(NamedTuple):
    text: str | None  # None if no entry is left.
    contested: int  # Lines about which the two sides made different fixes.


class _Sides(NamedTuple):
    ours: str
    theirs: str
    base: str | None  # Git shows it only with `merge.conflictStyle = diff3`.


def resolve_conflict(path: Path, text: str) -> Resolved | None:
    """Our file, followed by what only theirs has. None if there is no conflict.

    Raises FileError if the markers, or one of the sides, can't be read.
    """
    if (sides := _sides(path, text)) is None:
        return None
    ours, theirs = (_parse_side(path, side) for side in (sides.ours, sides.theirs))
    base: set[Fix | Rule] = set()
    with contextlib.suppress(FileError):  # `zdiff3` moves lines that the base never had out.
        base = {entry.value for entry in parse_sidecar(path, sides.base or "")}
    in_theirs = {entry.value for entry in theirs}
    deleted = [entry for entry in ours if entry.value in base - in_theirs]
    known = base | {entry.value for entry in ours}
    added = [entry for entry in theirs if entry.value not in known]
    kept = rewrite(sides.ours, {}, deleted, ()) or ""
    joined = kept + "".join(_only_theirs(sides, added))
    if not parse_sidecar(path, joined) and not comments_in(kept):
        return Resolved(None, 0)
    own = [entry for entry in ours if entry.value not in in_theirs | base]
    return Resolved(joined, len(_anchored_texts(own) & _anchored_texts(added)))


def _sides(path: Path, text: str) -> _Sides | None:
    rows: dict[str, list[str]] = {"<": [], "|": [], "=": []}  # By the marker that opens a side.
    state, seen = ">", set()
    for number, row in enumerate(re.findall(r".*\n|.+", text), 1):
        if marker := _MARKER.fullmatch(row):
            if marker[1] not in _MAY_FOLLOW[state]:
                raise FileError(BAD, "This conflict marker is out of place.", path, number)
            state = marker[1]
            seen.add(state)
        else:
            for side in rows.values() if state == ">" else [rows[state]]:
                side.append(row)
    if state != ">":
        raise FileError(BAD, "A conflict has no closing marker.", path, text.count("\n"))
    ours, base, theirs = ("".join(rows[marker]) for marker in "<|=")
    return _Sides(ours, theirs, base if "|" in seen else None) if seen else None


def _parse_side(path: Path, text: str) -> tuple[Entry, ...]:
    try:
        return parse_sidecar(path, text)
    except FileError as error:
        message = f"One side of the conflict is wrong in itself. {error.message}"
        raise FileError(BAD, message, path, error.line) from None


def _only_theirs(sides: _Sides, added: list[Entry]) -> Iterator[str]:
    """Their new entries as they wrote them, and their comments that we lack."""
    end = "\r\n" if "\r\n" in sides.ours else "\n"
    rows = [row.removesuffix("\r") for row in sides.theirs.split("\n")]
    known = set(comments_in(sides.ours).values())
    pieces = {line: [c] for line, c in comments_in(sides.theirs).items() if c not in known}
    for entry in added:
        for line in range(entry.first, entry.last + 1):
            pieces.pop(line, None)
        pieces[entry.first] = rows[entry.first - 1 : entry.last]
    for line, piece in sorted(pieces.items()):
        gap = [] if line - 1 in pieces else [""]
        yield from (row + end for row in (*gap, *piece))


def _anchored_texts(entries: list[Entry]) -> set[tuple[str | None, ...]]:
    anchors = (entry.value.anchor for entry in entries if isinstance(entry.value, Fix))
    return {(anchor.text, anchor.before, anchor.after) for anchor in anchors}
