"""Files are known by their path, because clients spell one URI in several ways."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from okf_core.workspace import absolute, source_of_view, view_path

PAGE_SUFFIX = ".okfpayload"

_DRIVE = re.compile(r"/[A-Za-z]:")


def path_of(uri: str) -> Path | None:
    """The file behind a URI, or None for an untitled buffer or another scheme."""
    # A client that leaves "#" or "?" in a name unescaped still means the name.
    parts = urlsplit(uri.replace("#", "%23").replace("?", "%3F"))
    path = unquote(parts.path, errors="surrogateescape")
    if parts.scheme != "file" or not path or "\0" in path:
        return None
    if parts.netloc not in ("", "localhost"):
        path = f"//{unquote(parts.netloc)}{path}"
    elif os.name == "nt" and _DRIVE.match(path):
        path = path[1:]
    return _as_written(absolute(path))


def _as_written(path: Path) -> Path:
    """A path in the cache as the server spells it.

    The cache may lie behind a link, which Neovim and Helix resolve.
    """
    if path.suffix == PAGE_SUFFIX:
        return path.resolve()
    source = source_of_view(path)
    return view_path(source) if source else path
