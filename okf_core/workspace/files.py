"""Reading and writing whole files."""

import contextlib
import os
import stat
import time
from pathlib import Path
from typing import NamedTuple

from okf_core import disk
from okf_core.disk import exists as exists
from okf_core.disk import reachable as reachable
from okf_core.model.errors import Rejected
from okf_core.model.limits import MAX_FILE_BYTES

# Two writes within one tick of a file system's clock get the same time. FAT's tick is the longest.
_TICK_NS = 2_000_000_000


class Stamp(NamedTuple):
    inode: int
    size: int
    modified: int
    changed: int


def write_atomically(
    path: Path, data: bytes | list[bytes], mode: int = 0o666, durable: bool = False
) -> None:
    """Whatever happens to this process or the disk, a reader finds the old file or the new.

    With `durable`, that also holds if the machine loses power.
    """
    partial = disk.reachable(path.with_name(f".{os.urandom(8).hex()}.partial"))
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines(data if isinstance(data, list) else [data])
            if durable:
                file.flush()
                os.fsync(file.fileno())
        disk.replace(partial, path)
    except BaseException:
        with contextlib.suppress(OSError):
            disk.remove(partial)
        raise


def stamp_of(path: Path) -> Stamp | None:
    """A value that any later write changes, or None if the file is too fresh for that, or gone."""
    try:
        found = disk.reachable(path).stat()
    except OSError:
        return None
    if abs(time.time_ns() - found.st_mtime_ns) < _TICK_NS:
        return None
    return Stamp(found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)


def read_source(path: Path) -> bytes:
    try:
        found = disk.reachable(path).stat()
        if stat.S_ISDIR(found.st_mode):
            os.scandir(path).close()  # Discovery hands on the folders that it can't list.
        if not stat.S_ISREG(found.st_mode):
            raise Rejected("not-a-file", "This is a folder or a device. Name a document instead.")
        if found.st_size > MAX_FILE_BYTES:
            raise Rejected(
                "too-large",
                f"The file has {found.st_size >> 20} MB, and the limit is {MAX_FILE_BYTES >> 20} "
                "MB. Split it into smaller files.",
            )
        return disk.read(path)
    except FileNotFoundError:
        raise Rejected("not-found", "There is no such file. Check the path.") from None
    except OSError as error:
        remedy = "Check its permissions, and that no other program holds it."
        raise Rejected(
            "unreadable-file", f"It can't be opened: {error.strerror}. {remedy}"
        ) from None


def absolute(path: str | os.PathLike[str]) -> Path:
    """The path from the root. Links stay: a linked file is a source under its name here."""
    whole = os.path.abspath(path)  # noqa: PTH100
    # VS Code writes a drive's letter small, and a terminal writes it large.
    return Path(whole[0].upper() + whole[1:] if whole[1:2] == ":" else whole)
