"""Change a bundle all at once.

New files wait in a staging folder, so a build that fails there has changed nothing. The commit
only renames and removes, and for that time the bundle is marked as unfinished.
"""

import contextlib
import os
import posixpath
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from okf_core import disk
from okf_core.bundle import layout
from okf_core.bundle.indexes import root_index
from okf_core.bundle.layout import Stamp
from okf_core.bundle.ownership import require_ours
from okf_core.bundle.staging import EDITED, BuildTarget, Conflict, Write, stage_file
from okf_core.model.errors import OkfError

_MOST_NAMED = 50


@contextlib.contextmanager
def claimed(
    target: BuildTarget, waiting: Callable[[], None], check: Callable[[], None]
) -> Iterator[None]:
    """Hold the bundle against other builds. `waiting` is called while another one has it.

    `check` is called before anything is written, and may raise.
    """
    root = target.root
    if not (root / layout.LOCK).exists():
        require_ours(root)
    root.mkdir(parents=True, exist_ok=True)
    with disk.locked(root / layout.LOCK, waiting):
        require_ours(root)
        check()
        staging = disk.reachable(root / layout.STAGING)
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir(exist_ok=True)
        try:
            if not (root / layout.INDEX).exists():
                # From here on, discovery knows it for a bundle, and readers for no whole one.
                (root / layout.UNFINISHED).touch()
                index = root_index(None, target.sources, (), ()).encode()
                _move(root, stage_file(root, layout.INDEX, index, None)[0])
            yield
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def commit(
    root: Path,
    writes: Sequence[Write],
    removals: Mapping[str, Stamp],
    conflicts: Sequence[Conflict],
) -> None:
    # A long build leaves time for a person to edit a file that was already compared.
    expected = {write.name: write.replaces for write in writes} | dict(removals)
    late = [name for name, was in expected.items() if layout.current_stamp(root / name) != was]
    if conflicts or late:
        raise _stopped(root, [*conflicts, *(Conflict(n, "changed during the build") for n in late)])
    replaced = (name for name, was in expected.items() if was)
    if held := next((name for name in replaced if disk.is_held(root / name)), None):
        raise OkfError(
            "file-in-use",
            f"{root / held} is open in another program, so the build changed nothing. "
            "Close it, and build again.",
        )
    if expected:
        (root / layout.UNFINISHED).touch()
    # An index is known for ours by the concepts beside it, so it comes after them and goes first.
    for write in sorted(writes, key=lambda write: _is_index(write.name)):
        _move(root, write)
    for name in sorted(removals, key=lambda name: not _is_index(name)):
        disk.remove(root / name)
    for folder in sorted({posixpath.dirname(name) for name in removals} - {""}, reverse=True):
        with contextlib.suppress(OSError):  # It holds somebody else's file.
            os.removedirs(disk.reachable(root / folder))
    with contextlib.suppress(FileNotFoundError):
        disk.remove(root / layout.UNFINISHED)


def _move(root: Path, write: Write) -> None:
    staged, path = root.joinpath(layout.STAGING, write.staged), root / write.name
    try:
        disk.replace(staged, path)
    except FileNotFoundError:
        disk.reachable(path.parent).mkdir(parents=True, exist_ok=True)
        disk.replace(staged, path)


def _is_index(name: str) -> bool:
    return posixpath.basename(name) == layout.INDEX


def _stopped(root: Path, conflicts: Sequence[Conflict]) -> OkfError:
    rows = [
        f"  {root / conflict.name}: {conflict.why}" for conflict in sorted(conflicts)[:_MOST_NAMED]
    ]
    if more := len(conflicts) - len(rows):
        rows.append(f"  and {more} more")
    edited = any(conflict.why == EDITED for conflict in conflicts)
    remedy = (
        "Make the edits in the sources, then delete these files or build with --force."
        if edited
        else "Move them away and build again."
    )
    return OkfError(
        "edited-concept" if edited else "file-in-the-way",
        "\n".join(["The build changed nothing, since it would lose these files:", *rows, remedy]),
    )
