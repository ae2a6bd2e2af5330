"""File operations that behave the same on Windows as elsewhere.

Windows refuses a path of 260 characters, and won't replace or remove a file that is read-only or
that any program has open. Virus scanners and sync clients open every new file for a moment.
"""

import contextlib
import os
import stat
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

_WINDOWS = os.name == "nt"
_LONGEST_PLAIN_PATH = 240  # Windows' limit for a folder is 247 UTF-16 units.
_PATIENCE_SECONDS = 2.0  # A scanner lets go within milliseconds; a person's program doesn't.
_RETRY_SECONDS = 0.02
_LOCK_POLL_SECONDS = 0.2


def reachable(path: Path) -> Path:
    """The path in a form that the system takes at any length. Use it for the call alone."""
    if not _WINDOWS:
        return path
    whole = os.path.abspath(path)  # noqa: PTH100
    units = len(whole.encode("utf-16-le", "surrogatepass")) // 2
    if units <= _LONGEST_PLAIN_PATH or whole.startswith("\\\\?\\"):
        return path
    return Path(f"\\\\?\\UNC{whole[1:]}" if whole.startswith("\\\\") else f"\\\\?\\{whole}")


def exists(path: Path) -> bool:
    """Whether the path leads somewhere. A name that is too long for the system leads nowhere."""
    return os.path.exists(reachable(path))  # noqa: PTH110


def resolved(path: Path) -> Path:
    """Where a path leads past all links. Some Windows drives can't say, and then it is itself."""
    try:
        return path.resolve()
    except OSError:
        return path


def read(path: Path) -> bytes:
    """A file's bytes. On Windows it can't be opened while another process is replacing it."""
    return _patiently(reachable(path).read_bytes)


def replace(new: Path, old: Path) -> None:
    """Rename `new` to `old` in one step, whether or not that exists."""
    if not _WINDOWS:  # A build renames thousands of files, and what Windows needs takes as long.
        os.replace(new, old)  # noqa: PTH105
        return
    with _writable(old):
        _patiently(lambda: reachable(new).replace(reachable(old)))


def remove(path: Path) -> None:
    with _writable(path):
        _patiently(reachable(path).unlink)


def is_held(path: Path) -> bool:
    """Whether another program has a file open in a way that keeps it from being replaced."""
    if not _WINDOWS:
        return False
    try:
        replace(path, path)
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


@contextlib.contextmanager
def locked(path: Path, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold a lock file against all other processes, and leave no file behind.

    `waiting` is called again and again while another process holds it, and may raise to give up.
    """
    from filelock import FileLock, Timeout

    lock = FileLock(reachable(path))
    while not lock.is_locked:
        try:
            lock.acquire(timeout=_LOCK_POLL_SECONDS, poll_interval=_RETRY_SECONDS)
        except Timeout:
            waiting()
    try:
        yield
    finally:
        if not _WINDOWS:  # There the library removes it.
            with contextlib.suppress(OSError):
                path.unlink()  # Whoever waits for it notices, and makes a new one.
        lock.release()


def _patiently(operation: Callable[[], Result]) -> Result:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return operation()
        except PermissionError:
            if not _WINDOWS or time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)


@contextlib.contextmanager
def _writable(path: Path) -> Iterator[None]:
    """Lift Windows' read-only mark. Whatever file is at the path afterwards gets it back."""
    path = reachable(path)
    read_only = _WINDOWS and path.is_file() and not os.access(path, os.W_OK)
    if read_only:
        path.chmod(stat.S_IWRITE)
    try:
        yield
    finally:
        if read_only and path.exists():
            path.chmod(stat.S_IREAD)
