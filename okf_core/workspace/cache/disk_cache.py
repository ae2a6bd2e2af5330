"""Results on disk, found by what they were made from. Any of it may vanish at any time.

The cache is `cache_dir()/KIND/ITEM`, where an item is a file or a folder. When the items outgrow
the size bound, those used longest ago are removed.
"""

import contextlib
import functools
import hashlib
import importlib.util
import os
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

import okf_core
from okf_core import disk
from okf_core.workspace.files import write_atomically

DEFAULT_MEGABYTES = 2048

_BLOCK = 4096
# A new release of one of these may read the same bytes differently.
_LIBRARIES = ("pdfplumber", "pypdfium2", "pyromark", "Stemmer", "turbohtml", "unicode_rbnf")


def cache_dir() -> Path:
    chosen = os.environ.get("OKF_CACHE_DIR")
    if not chosen:
        from platformdirs import user_cache_dir

        chosen = user_cache_dir("okf-lsp", appauthor=False)
    # A folder of our own, since the chosen one may hold files that we must never remove.
    return Path(chosen).expanduser().absolute() / "okf-1"


def cache_folder(kind: str) -> Path:
    """The folder for one kind of item, made if need be. Only this user can enter it."""
    root = cache_dir()
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    (root / kind).mkdir(exist_ok=True)
    return root / kind


def content_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@functools.cache
def engine_version() -> str:
    """Changes with the engine's code, not only with its release number."""
    stamps = sorted(_code_stamps(str(Path(okf_core.__file__).parent)))
    digest = hashlib.sha256(os.fsencode("\n".join([sys.version, *stamps])))
    for library in _LIBRARIES:
        # Asking importlib.metadata for the versions would cost more than all the rest.
        spec = importlib.util.find_spec(library)
        if spec and spec.origin:
            digest.update(str(Path(spec.origin).stat().st_mtime_ns).encode())
    return digest.hexdigest()


def _code_stamps(folder: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(".py"):
                found = entry.stat()
                yield f"{entry.path} {found.st_size} {found.st_mtime_ns}"
            elif entry.is_dir() and entry.name not in ("__pycache__", "cli"):
                yield from _code_stamps(entry.path)


def cache_key(*parts: object) -> str:
    """The key of what this engine makes from the parts, whose `repr` must say all about them."""
    return content_hash(ascii((engine_version(), parts)).encode())


def get(key: str) -> bytes | None:
    path = cache_dir() / "entries" / key
    try:
        with path.open("rb", buffering=0) as file:
            checksum, data = file.read(4), file.readall()
    except OSError:
        return None
    if checksum != _checksum(key, data):
        return None
    used(path)
    return data


def put(key: str, data: bytes) -> None:
    """Keep the data if the disk allows. Without a cache everything still works, only slower."""
    with contextlib.suppress(OSError):
        path = cache_folder("entries") / key
        write_atomically(path, [_checksum(key, data), data])
        used(path, len(data))


def used(item: Path, grown: int = 0) -> None:
    """Note that an item was just used, and by how many bytes it has grown."""
    with contextlib.suppress(OSError):
        os.utime(item)
        if not grown:
            return
        # The ledger has a byte for each block written, so any process can add to the total and
        # read it without a lock and without listing the cache.
        with (cache_dir() / "ledger").open("ab") as ledger:
            ledger.write(bytes(_blocks(grown)))
            if ledger.tell() > _bound():
                ledger.truncate(_evict(down_to=_bound() * 3 // 4, spare=item))


def _checksum(key: str, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(key.encode())).to_bytes(4)


def _blocks(size: int) -> int:
    return size // _BLOCK + 1


def _bound() -> int:
    chosen = os.environ.get("OKF_CACHE_MEGABYTES", "")
    return ((int(chosen) if chosen.isdecimal() else DEFAULT_MEGABYTES) << 20) // _BLOCK


def _evict(down_to: int, spare: Path) -> int:
    """Remove the items used longest ago, and return the number of blocks left."""
    items = []
    for item in cache_dir().glob("*/*"):
        with contextlib.suppress(OSError):
            files = item.rglob("*") if item.is_dir() else [item]
            size = sum(_blocks(file.stat().st_size) for file in files)
            items.append((item.stat().st_mtime_ns, size, item))
    total = sum(size for _, size, _ in items)
    for _, size, item in sorted(items):
        if total <= down_to:
            break
        if item != spare:
            remove_cached(item)
            total -= size
    return total


def remove_cached(item: Path) -> None:
    with contextlib.suppress(OSError):
        if item.is_dir() and not item.is_symlink():
            for file in item.iterdir():
                remove_cached(file)
            item.rmdir()
        else:
            disk.remove(item)
