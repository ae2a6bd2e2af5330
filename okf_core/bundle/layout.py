"""The names that a bundle uses, and its files as the disk lists them."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from okf_core import disk
from okf_core.model.figure import concept_of_picture

OKF_VERSION = "0.3"
FORMAT = 1  # Of our own keys.
PRODUCER = "okf-lsp"

INDEX = "index.md"
RESERVED = (INDEX, "log.md")
LOCK = ".okf-lock"
STAGING = ".okf-staging"
UNFINISHED = ".okf-unfinished"

FORMAT_KEY = f"x-{PRODUCER}-format"
SOURCES_KEY = f"x-{PRODUCER}-sources"
HEADINGS_KEY = f"x-{PRODUCER}-headings"
LANGUAGE_KEY = f"x-{PRODUCER}-language"
FILE_KEY = f"x-{PRODUCER}-source_file"
HASH_KEY = f"x-{PRODUCER}-source_hash"
OCR_KEY = f"x-{PRODUCER}-ocr"
LABELS_KEY = f"x-{PRODUCER}-page_labels"
UNITS_KEY = f"x-{PRODUCER}-source_units"
REPEATED_KEY = f"x-{PRODUCER}-repeated"
DEFINITIONS_KEY = f"x-{PRODUCER}-definitions"
SEAL_KEY = f"x-{PRODUCER}-seal"
CONCEPT_KEYS = frozenset(
    {HEADINGS_KEY, LANGUAGE_KEY, FILE_KEY, HASH_KEY, OCR_KEY, UNITS_KEY}
    | {LABELS_KEY, REPEATED_KEY, DEFINITIONS_KEY, SEAL_KEY}
)

Stamp = tuple[int, int, int]


def stamp(found: os.stat_result) -> Stamp:
    """A value that an edit changes and a rename doesn't."""
    return found.st_size, found.st_mtime_ns, found.st_ino


def current_stamp(path: Path) -> Stamp | None:
    try:
        return stamp(disk.reachable(path).lstat())
    except (FileNotFoundError, NotADirectoryError):
        return None


def way_to_sources(root: Path, sources: Path) -> str:
    """How a bundle names its sources folder: by a relative path, or by URI on another drive."""
    try:
        return Path(os.path.relpath(sources, root)).as_posix()
    except ValueError:
        return sources.as_uri().removesuffix("/")


def follow(folder: Path, way: str) -> Path:
    """Where a relative path, or a `file:` URI, leads from a folder."""
    if way.startswith("file:"):
        from urllib.request import url2pathname

        way = url2pathname(way.removeprefix("file:"))
    return Path(os.path.abspath(folder / way))  # noqa: PTH100


def markdown_files(root: Path, folder: str = "") -> Iterator[str]:
    """The relative path of each `.md` file, but for dot-paths and links that lead outside."""
    return _files(root, folder, lambda name: name.endswith(".md"))


def stamps(root: Path) -> dict[str, Stamp]:
    """The stamp of each `.md` file, and of each that is named like a concept's picture.

    A listing's own is no use: on Windows it has no inode.
    """
    names = _files(root, "", lambda name: name.endswith(".md") or bool(concept_of_picture(name)))
    found = ((name, current_stamp(root / name)) for name in names)
    return {name: stamp for name, stamp in found if stamp}


def _files(root: Path, folder: str, is_wanted: Callable[[str], bool]) -> Iterator[str]:
    with os.scandir(disk.reachable(root / folder)) as listing:
        entries = [entry for entry in listing if not entry.name.startswith(".")]
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _files(root, f"{folder}{entry.name}/", is_wanted)
        elif is_wanted(entry.name) and _is_file_within(root, entry):
            yield folder + entry.name


def _is_file_within(root: Path, entry: os.DirEntry[str]) -> bool:
    if not entry.is_symlink():
        return entry.is_file()
    target = Path(os.path.realpath(entry))
    return target.is_relative_to(root.resolve()) and target.is_file()
