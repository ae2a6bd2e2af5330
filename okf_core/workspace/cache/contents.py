"""What the files hold now: on disk, or unsaved in an editor."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from okf_core.extract import source_text
from okf_core.extract.encoding import normalise
from okf_core.model.errors import Rejected
from okf_core.workspace.cache import disk_cache
from okf_core.workspace.files import Stamp, read_source, stamp_of

_COSTLY_BYTES = 256 * 1024  # From here on, looking a hash up is quicker than making it.


class FileState(NamedTuple):
    hash: str
    data: bytes | str  # Text only if it is unsaved.


class Contents:
    def __init__(self, encoding_of: Callable[[Path], str | None]) -> None:
        self.encoding_of = encoding_of
        self.unsaved: dict[Path, str] = {}
        self._hashes: dict[Path, tuple[Stamp, str | None, str]] = {}

    def snapshot(self, path: Path) -> FileState:
        """A buffer that equals its file counts as that file, so its concepts stay current."""
        text = self.unsaved.get(path)
        if text is None:
            data = read_source(path)
            return FileState(disk_cache.content_hash(data), data)
        with contextlib.suppress(Rejected):
            data = read_source(path)
            if _lines(source_text(path.name, data, self.encoding_of(path))) == _lines(text):
                return FileState(disk_cache.content_hash(data), data)
        return FileState(disk_cache.content_hash(text.encode(errors="surrogatepass")), text)

    def hash(self, path: Path) -> str:
        """That of the snapshot, without reading a file that hasn't changed."""
        stamp, text = stamp_of(path), self.unsaved.get(path)
        if stamp is None:
            return self.snapshot(path).hash
        known = self._hashes.get(path)
        if known and known[:2] == (stamp, text):
            return known[2]
        if text is not None or stamp.size < _COSTLY_BYTES:
            found = self.snapshot(path).hash
        elif stored := disk_cache.get(key := disk_cache.cache_key("hash", str(path), stamp)):
            found = stored.decode()
        else:
            found = self.snapshot(path).hash
            disk_cache.put(key, found.encode())
        if self.unsaved.get(path) is text:
            self._hashes[path] = stamp, text, found
        return found

    def state(self, path: Path) -> str:
        """A hash, or why there is none, for a file that may well be missing."""
        try:
            return self.hash(path)
        except Rejected as rejection:
            return rejection.code

    def forget(self, path: Path) -> None:
        self._hashes.pop(path, None)


def _lines(text: str) -> str:
    """Some editors add the last line end to a buffer, and some send LF for CRLF."""
    return normalise(text).removesuffix("\n")
