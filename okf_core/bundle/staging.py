"""Compare one document's concepts with the bundle, and set the changed files aside for a commit."""

import os
import posixpath
import stat
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from okf_core import disk
from okf_core.bundle import layout
from okf_core.bundle.concept_file import ConceptFile, has_additions
from okf_core.bundle.front import split
from okf_core.bundle.indexes import IndexEntry, document_entry, folder_indexes
from okf_core.bundle.layout import Stamp
from okf_core.bundle.ownership import is_our_index
from okf_core.bundle.pictures import has_seal, is_our_picture, sealed
from okf_core.bundle.stored import Stored
from okf_core.model.concept import Concept

EDITED = "edited by hand"
FOREIGN = "not written by okf"


class BuildTarget(NamedTuple):
    root: Path
    sources: str  # The way from there to the sources folder.
    force: bool = False  # Whether bodies that were edited by hand may be lost.


class Write(NamedTuple):
    name: str
    staged: str  # In the staging folder.
    replaces: Stamp | None
    new_text: bool = False  # A concept whose body is not the one that stood under its name.
    displaces_keys: bool = False  # It lacks the keys that others added to that one.


class Conflict(NamedTuple):
    name: str
    why: str


@dataclass
class Staged:
    entry: IndexEntry | None = None
    concepts: int = 0
    files: dict[str, Stamp] = field(default_factory=dict)  # All of them, as after the commit.
    writes: list[Write] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)  # Edited by hand, and left as they are.


def stage_document(
    target: BuildTarget, concepts: Sequence[Concept], pictures: Mapping[str, bytes]
) -> Staged:
    """`pictures` has the PNGs that the concepts link, by name."""
    if not concepts:
        return Staged()
    staged = Staged(document_entry(concepts, concepts[0].source), len(concepts))
    indexes = folder_indexes(concepts)
    for folder in map(posixpath.dirname, indexes):
        path = disk.reachable(target.root / folder)
        if path.is_symlink() or (path.exists() and not path.is_dir()):
            staged.conflicts.append(Conflict(folder, FOREIGN))
            return staged
    for concept in concepts:
        _stage_concept(target, staged, ConceptFile(concept, target.sources))
    for name, png in pictures.items():
        _stage_picture(target, staged, name, sealed(name, png))
    for name, text in indexes.items():
        _stage_index(target, staged, name, text)
    return staged


def stage_file(root: Path, name: str, data: bytes, replaces: Stamp | None) -> tuple[Write, Stamp]:
    staged = os.urandom(8).hex()
    path = disk.reachable(root.joinpath(layout.STAGING, staged))
    with path.open("xb") as file:
        file.write(data)
    return Write(name, staged, replaces), layout.stamp(path.stat())


def _stage_concept(target: BuildTarget, staged: Staged, file: ConceptFile) -> None:
    before, old_data = _existing(target.root / file.name)
    data = file.new()
    if old_data == data:
        _stage(target, staged, file.name, None, before)
        return
    old, displaces_keys = before and Stored.decode(file.name, old_data), False
    if old and not old.ours:
        was_ours = layout.SEAL_KEY.encode() in old_data
        if not (target.force and was_ours):
            staged.conflicts.append(Conflict(file.name, EDITED if was_ours else FOREIGN))
            return
    elif old and old.recorded:
        is_unchanged = old.recorded.body == file.seal.body
        is_as_edited = old.actual.body == file.seal.body
        if is_as_edited or (is_unchanged and target.force):
            _stage(target, staged, file.name, file.over(old), before)
            return
        if is_unchanged:
            staged.edited.append(file.name)
            _stage(target, staged, file.name, None, before)
            return
        if old.edited and not target.force:
            staged.conflicts.append(Conflict(file.name, EDITED))
            return
        displaces_keys = has_additions(old)
    write, staged.files[file.name] = stage_file(target.root, file.name, data, before)
    staged.writes.append(Write(file.name, write.staged, before, True, displaces_keys))


def _stage_picture(target: BuildTarget, staged: Staged, name: str, data: bytes) -> None:
    before, old_data = _existing(target.root / name)
    if old_data == data:
        _stage(target, staged, name, None, before)
    elif not before or is_our_picture(name, old_data) or (target.force and has_seal(old_data)):
        _stage(target, staged, name, data, before)
    else:
        staged.conflicts.append(Conflict(name, EDITED if has_seal(old_data) else FOREIGN))


def _stage_index(target: BuildTarget, staged: Staged, name: str, text: str) -> None:
    before, old_data = _existing(target.root / name)
    if before and split(old_data.decode(errors="replace")).body == text.rstrip("\n"):
        _stage(target, staged, name, None, before)
    elif not before or (old_data and is_our_index(target.root, name)):
        _stage(target, staged, name, text.encode(errors="replace"), before)
    else:
        staged.conflicts.append(Conflict(name, FOREIGN))


def _stage(
    target: BuildTarget, staged: Staged, name: str, data: bytes | None, before: Stamp | None
) -> None:
    if data is not None:
        write, staged.files[name] = stage_file(target.root, name, data, before)
        staged.writes.append(write)
    elif before:
        staged.files[name] = before


def _existing(path: Path) -> tuple[Stamp | None, bytes]:
    try:
        found = disk.reachable(path).lstat()
    except FileNotFoundError:
        return None, b""
    return layout.stamp(found), disk.read(path) if stat.S_ISREG(found.st_mode) else b""
