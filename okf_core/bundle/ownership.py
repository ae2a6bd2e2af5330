"""Whether a folder is this project's bundle, and which of its indexes a build wrote."""

import posixpath
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from okf_core import disk
from okf_core.bundle import layout
from okf_core.bundle.indexes import counted_folders, targets
from okf_core.bundle.stored import Stored
from okf_core.model.errors import FileError, OkfError

_MOST_NAMED = 5  # Files, in the message about a folder that is no bundle.


class _Source(NamedTuple):
    """A source as one of its concepts records it."""

    name: str
    hash: str | None
    path: Path | None


def require_ours(root: Path) -> None:
    """Raise unless the folder is new, empty, or a bundle that this okf can write."""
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
    elif not names or any(_holds_ours(root, name) for name in ["", *names]):
        return
    listed = ", ".join(names[:_MOST_NAMED]) + (" and more" if names[_MOST_NAMED:] else "")
    raise OkfError(
        "not-our-bundle",
        f"{root} is not a bundle that okf wrote, and holds {listed}. Nothing was changed. "
        "Choose an empty or new folder with --out.",
    )


def require_same_project(root: Path, sources: Path, hash_of: Callable[[str], str | None]) -> None:
    """Raise if the bundle was built from another folder than `sources`, and would lose by it.

    A project may have been moved or copied, so the folder's name alone proves nothing. `hash_of`
    gives the hash of this project's source of a name, or None if it has none.
    """
    has_index = (root / layout.INDEX).is_file()
    way = has_index and Stored.read(root, layout.INDEX).fields.text(layout.SOURCES_KEY)
    if way == layout.way_to_sources(root, sources):
        return
    recorded = _recorded_sources(root)
    differing = [
        source
        for source in recorded
        if source.path != sources / source.name and source.hash != hash_of(source.name)
    ]
    elsewhere = [
        source
        for source in differing
        if source.path and disk.exists(source.path) and not _is_same(source, sources)
    ]
    strangers = [source for source in differing if hash_of(source.name) is None]
    if elsewhere or (strangers and 2 * len(strangers) >= len(recorded)):
        example = (elsewhere or strangers)[0]
        raise OkfError(
            "not-our-bundle",
            f"{root} was built from other sources than those in {sources}, such as "
            f"{example.path or example.name}, and would lose their concepts. Nothing was changed. "
            "Choose another folder with --out, or replace the bundle with --force.",
        )


def is_our_index(root: Path, name: str) -> bool:
    return _holds_ours(root, posixpath.dirname(name)) or is_abandoned_index(root, name)


def is_abandoned_index(root: Path, name: str) -> bool:
    """Whether a build wrote an index, and a person has since deleted all concepts below it."""
    folder = posixpath.dirname(name)
    if not folder or not _is_counted_above(root, folder):
        return False
    listed = [one for one in targets(Stored.read(root, name).body) if not one.startswith("../")]
    is_local = all(one.endswith(".md") and ":" not in one and one[0] != "/" for one in listed)
    left = {posixpath.basename(one) for one in layout.markdown_files(root, f"{folder}/")}
    return bool(listed) and is_local and left == {layout.INDEX}


def _is_counted_above(root: Path, folder: str) -> bool:
    """Whether each index from the root down lists the next as a build does.

    An index may have no front matter, so this is the only mark of who wrote it.
    """
    while folder:
        folder, child = posixpath.split(folder)
        above = posixpath.join(folder, layout.INDEX)
        if not disk.exists(root / above):
            return False
        if child not in counted_folders(Stored.read(root, above).body):
            return False
    return True


def _holds_ours(root: Path, folder: str) -> bool:
    """Whether a build wrote a concept in this very folder."""
    paths = disk.reachable(root / folder).glob("*.md")
    names = (posixpath.join(folder, path.name) for path in paths if disk.reachable(path).is_file())
    return any(Stored.read(root, name).ours for name in names)


def _recorded_sources(root: Path) -> list[_Source]:
    found: dict[str, _Source] = {}
    for name in sorted(layout.markdown_files(root)):
        stored = Stored.read(root, name)
        if stored.ours and stored.source not in found:
            source_hash = stored.fields.text(layout.HASH_KEY)
            found[stored.source] = _Source(stored.source, source_hash, stored.source_path(root))
    return list(found.values())


def _is_same(source: _Source, sources: Path) -> bool:
    """Whether the recorded file is this project's own, reached through a link."""
    return source.path is not None and source.path.resolve() == (sources / source.name).resolve()
