"""Turn OCR on for one source, by adding to okf.toml."""

import json
import re
from pathlib import Path

from okf_core.extract.ocr.tesseract import Tesseract
from okf_core.model.errors import FileError, OkfError
from okf_core.workspace.files import read_source, write_atomically
from okf_core.workspace.project.config import CONFIG_NAME, Config
from okf_core.workspace.project.root import load_config
from okf_core.workspace.project.settings import FORMAT

_SPECIAL_IN_GLOBS = re.compile(r"[][*?\\]")


def with_ocr_on(config: Config, source: str) -> Config:
    """Write an override for the source, in a new okf.toml if the project has none."""
    Tesseract(config.options(source).ocr_languages)  # Without it, the source would be rejected.
    path = config.root / CONFIG_NAME
    old = read_source(path) if path.exists() else f"format = {FORMAT}\n".encode()
    glob = "/" + _SPECIAL_IN_GLOBS.sub(r"\\\g<0>", source)
    table = f"\n[[overrides]]\nmatch = [{json.dumps(glob, ensure_ascii=False)}]\nocr = true\n"
    table = table if old.endswith(b"\n") else f"\n{table}"
    try:
        new = old + (table.replace("\n", "\r\n") if b"\r\n" in old else table).encode()
        changed = load_config(config.root, new.decode("utf-8-sig"))
    except (FileError, UnicodeError):
        raise _by_hand(path, source) from None
    if not changed.options(source).ocr:
        raise _by_hand(path, source)
    write_atomically(path, new)
    return changed


def _by_hand(path: Path, source: str) -> OkfError:
    message = f"{path} can't be added to. Set ocr = true for {source} there yourself."
    return OkfError("bad-config", message)
