"""Reading views: the text of a binary source as a read-only file that any editor can show."""

import contextlib
import os
from pathlib import Path

from okf_core import disk
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.files import write_atomically

VIEW_SUFFIX = ".okftext"

_POINTER = "source"
_LONGEST_NAME = 255  # Bytes, on most file systems.


def view_path(source: Path) -> Path:
    """The same for every edition of a source and every run, so that open tabs stay valid."""
    name = source.name
    while len(os.fsencode(name + VIEW_SUFFIX)) > _LONGEST_NAME:
        name = name[1:]
    folder = disk_cache.content_hash(os.fsencode(source))[:16]
    return disk_cache.cache_dir() / "views" / folder / (name + VIEW_SUFFIX)


def write_view(source: Path, text: str) -> Path:
    view = view_path(source)
    disk_cache.cache_folder("views")
    view.parent.mkdir(exist_ok=True)
    grown = _refresh(view.with_name(_POINTER), os.fsencode(source))
    grown += _refresh(view, text.encode(errors="replace"))
    disk_cache.used(view.parent, grown)
    return view


def remove_view(source: Path) -> None:
    disk_cache.remove_cached(view_path(source))


def source_of_view(view: Path) -> Path | None:
    """The source that a reading view shows. A file that merely looks like one has none."""
    if view.suffix != VIEW_SUFFIX:
        return None
    try:
        source = Path(os.fsdecode(view.with_name(_POINTER).read_bytes()))
        return source if view_path(source).parent.samefile(view.parent) else None
    except (OSError, ValueError):
        return None


def _refresh(path: Path, data: bytes) -> int:
    """Write only what differs, since editors reload on every write. Returns the bytes written."""
    with contextlib.suppress(OSError):
        if disk.read(path) == data:
            return 0
    write_atomically(path, data, mode=0o444)
    return len(data)
