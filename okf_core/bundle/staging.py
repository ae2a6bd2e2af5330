"""Compare one document's concepts with the bundle, and set the changed files aside for a commit."""

import os
import posixpath
import stat
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from okf_core.bundle import layout
from okf_core.bundle.concept_file import ConceptFile
from okf_core.bundle.front import split
from okf_core.bundle.indexes import Entry, document_entry, folder_indexes, targets
from okf_core.bundle.layout import Stamp
from okf_core.bundle.stored import Stored
from okf_core.model.concept import Concept

EDITED = "edited by hand"
FOREIGN = "not written by okf"


class Target(NamedTuple):
    root: Path
    sources: str  # The way from there to the sources folder.
    force: bool = False  # Whether bodies that were edited by hand may be lost.


class Write(NamedTuple):
    name: str
    staged: str  # In the staging folder.
    replaces: Stamp | None


class Conflict(NamedTuple):
    name: str
    why: str


@dataclass
class Staged:
    entry: Entry | None = None
    concepts: int = 0
    files: dict[str, Stamp] = field(default_factory=dict)  # All of them, as after the commit.
    writes: list[Write] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)  # Edited by hand, and left as they are.


def stage_document(target: Target, concepts: Sequence[Concept]) -> Staged:
    if not concepts:
        return Staged()
    staged = Staged(document_entry(concepts, concepts[0].source), len(concepts))
    indexes = folder_indexes(concepts)
    for folder in map(posixpath.dirname, indexes):
        path = target.root / folder
        if path.is_symlink() or (path.exists() and not path.is_dir()):
            staged.conflicts.append(Conflict(folder, FOREIGN))
            return staged
    for concept in concepts:
        _stage_concept(target, staged, ConceptFile(concept, target.sources))
    for name, text in indexes.items():
        _stage_index(target, staged, name, text)
    return staged


def stage_file(root: Path, name: str, data: bytes, replaces: Stamp | None) -> tuple[Write, Stamp]:
    staged = os.urandom(8).hex()
    with (root / layout.STAGING / staged).open("xb") as file:
        file.write(data)
    return Write(name, staged, replaces), layout.stamp((root / layout.STAGING / staged).stat())


def holds_ours(root: Path, folder: str) -> bool:
    """Whether a build wrote a concept in this very folder, and so its index."""
    paths = (path for path in (root / folder).glob("*.md") if path.is_file())
    return any(Stored.read(root, posixpath.join(folder, path.name)).ours for path in paths)


def is_orphan_index(root: Path, name: str) -> bool:
    """Whether an index lists only concepts of its folder, all of which a person has deleted."""
    listed = [one for one in targets(Stored.read(root, name).body) if not one.startswith("../")]
    local = all(one.endswith(".md") and ":" not in one and one[0] != "/" for one in listed)
    return bool(listed) and local and len(list((root / name).parent.rglob("*.md"))) == 1


def _stage_concept(target: Target, staged: Staged, file: ConceptFile) -> None:
    before, old_data = _existing(target.root / file.name)
    data: bytes | None = file.new()
    if old_data == data:
        data = None
    elif before:
        old = Stored.decode(file.name, old_data)
        if not old.ours:
            if not (target.force and layout.SEAL_KEY.encode() in old_data):
                why = EDITED if layout.SEAL_KEY.encode() in old_data else FOREIGN
                staged.conflicts.append(Conflict(file.name, why))
                return
        elif not old.edited or target.force or old.actual.body == file.seal.body:
            data = file.over(old)
        elif old.recorded and old.recorded.body == file.seal.body:
            staged.edited.append(file.name)
            data = None
        else:
            staged.conflicts.append(Conflict(file.name, EDITED))
            return
    _stage(target, staged, file.name, data, before)


def _stage_index(target: Target, staged: Staged, name: str, text: str) -> None:
    before, old_data = _existing(target.root / name)
    if before and split(old_data.decode(errors="replace")).body == text.rstrip("\n"):
        _stage(target, staged, name, None, before)
    elif not before or (old_data and _is_our_index(target.root, name)):
        _stage(target, staged, name, text.encode(errors="replace"), before)
    else:
        staged.conflicts.append(Conflict(name, FOREIGN))


def _is_our_index(root: Path, name: str) -> bool:
    return holds_ours(root, posixpath.dirname(name)) or is_orphan_index(root, name)


def _stage(
    target: Target, staged: Staged, name: str, data: bytes | None, before: Stamp | None
) -> None:
    if data is not None:
        write, staged.files[name] = stage_file(target.root, name, data, before)
        staged.writes.append(write)
    elif before:
        staged.files[name] = before


def _existing(path: Path) -> tuple[Stamp | None, bytes]:
    try:
        found = path.lstat()
    except FileNotFoundError:
        return None, b""
    return layout.stamp(found), path.read_bytes() if stat.S_ISREG(found.st_mode) else b""
