"""What a worker is told about reading scans. Sources without any load no more of OCR than this."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class CacheAccess(NamedTuple):
    """The functions of the cache, which the workers' package may not import."""

    key: Callable[..., str]
    get: Callable[[str], bytes | None]
    put: Callable[[str, bytes], None]
    folder: Callable[[str], Path]


class OcrSettings(NamedTuple):
    languages: tuple[str, ...]
    jobs: int | None  # How many pages are read at once; None for one a core.
    cache: CacheAccess
