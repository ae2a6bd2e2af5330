"""The sidecar, `FILE.okf.toml`, as a file."""

import errno
from pathlib import Path

from okf_core import disk
from okf_core.model.errors import FileError

SUFFIX = ".okf.toml"
BAD = "bad-sidecar"
_LONGEST_NAME = 255


def sidecar_path(source: Path) -> Path:
    return source.with_name(source.name + SUFFIX)


def source_of_sidecar(path: Path) -> Path | None:
    name = path.name.removesuffix(SUFFIX)
    return path.with_name(name) if name not in ("", ".", "..", path.name) else None


def is_name_too_long(sidecar: Path, error: OSError) -> bool:
    """Whether the source's name leaves no room for the suffix."""
    on_windows = error.errno in (errno.EINVAL, errno.ENOENT) and len(sidecar.name) > _LONGEST_NAME
    return on_windows or error.errno == errno.ENAMETOOLONG


def read_sidecar(path: Path) -> str | None:
    """The exact text, or None if there is no such file. Raises FileError."""
    try:
        return disk.read(path).decode()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        if is_name_too_long(path, error):
            return None
        raise FileError(BAD, f"The file can't be read: {error.strerror}.", path) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(BAD, "The file is not UTF-8. Save it as UTF-8.", path, line) from None
