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

from filelock import FileLock, Timeout

from okf_core.bundle import layout
from okf_core.bundle.indexes import root_index
from okf_core.bundle.layout import Stamp
from okf_core.bundle.staging import EDITED, Conflict, Target, Write, holds_ours, stage_file
from okf_core.bundle.stored import Stored
from okf_core.model.errors import FileError, OkfError

_MOST_NAMED = 50


@contextlib.contextmanager
def claimed(target: Target, waiting: Callable[[], None]) -> Iterator[None]:
    """Hold the bundle against other builds. `waiting` is called while another one has it."""
    root = target.root
    if not (root / layout.LOCK).exists():
        _require_ours(root)
    root.mkdir(parents=True, exist_ok=True)
    lock = FileLock(root / layout.LOCK)
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            waiting()
    try:
        _require_ours(root)
        shutil.rmtree(root / layout.STAGING, ignore_errors=True)
        (root / layout.STAGING).mkdir()
        if not (root / layout.INDEX).exists():
            # From here on, discovery knows the folder for a bundle, and readers for no whole one.
            (root / layout.UNFINISHED).touch()
            index = root_index(None, target.sources, (), ()).encode()
            _move(root, stage_file(root, layout.INDEX, index, None)[0])
        yield
    finally:
        shutil.rmtree(root / layout.STAGING, ignore_errors=True)
        with contextlib.suppress(OSError):
            (root / layout.LOCK).unlink()  # Whoever waits for it notices, and makes a new one.
        lock.release()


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
    if expected:
        (root / layout.UNFINISHED).touch()
    # An index is known for ours by the concepts beside it, so it comes after them and goes first.
    for write in sorted(writes, key=lambda write: _is_index(write.name)):
        _move(root, write)
    for name in sorted(removals, key=lambda name: not _is_index(name)):
        (root / name).unlink()
    for folder in sorted({posixpath.dirname(name) for name in removals} - {""}, reverse=True):
        with contextlib.suppress(OSError):  # It holds somebody else's file.
            os.removedirs(root / folder)
    (root / layout.UNFINISHED).unlink(missing_ok=True)


def _move(root: Path, write: Write) -> None:
    staged, path = root / layout.STAGING / write.staged, root / write.name
    try:
        staged.replace(path)
    except FileNotFoundError:
        path.parent.mkdir(parents=True, exist_ok=True)
        staged.replace(path)


def _is_index(name: str) -> bool:
    return posixpath.basename(name) == layout.INDEX


def _require_ours(root: Path) -> None:
    if not root.exists():
        return
    if not root.is_dir():
        raise OkfError("not-our-bundle", f"{root} is a file. Choose a folder for the bundle.")
    names = sorted(path.name for path in root.iterdir() if not path.name.startswith("."))
    if (root / layout.INDEX).is_file():
        index = Stored.read(root, layout.INDEX)
        version = index.fields.text(layout.FORMAT_KEY)
        if version == str(layout.FORMAT):
            return
        if version:
            message = f"{root} was written by a newer okf (format {version}). Upgrade okf."
            raise OkfError("newer-format", message)
        if index.problem and layout.FORMAT_KEY in (index.front or ""):
            message = f"The front matter is not valid YAML ({index.problem}). Mend it."
            raise FileError("bad-front-matter", message, root / layout.INDEX)
    elif not names or any(holds_ours(root, name) for name in ["", *names]):
        return
    listed = ", ".join(names[:5]) + (" and more" if names[5:] else "")
    raise OkfError(
        "not-our-bundle",
        f"{root} is not a bundle that okf wrote, and holds {listed}. Nothing was changed. "
        "Choose an empty or new folder with --out.",
    )


def _stopped(root: Path, conflicts: Sequence[Conflict]) -> OkfError:
    rows = [f"  {root / name}: {why}" for name, why in sorted(conflicts)[:_MOST_NAMED]]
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
