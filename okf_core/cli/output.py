"""How the commands print."""

import contextlib
import json
import os
import re
import sys
from pathlib import Path
from typing import TextIO

from okf_core.model.errors import FileError, OkfError

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_CONTROLS = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, check_circular=False))


def printable(text: str) -> str:
    """One line of a document's text, with nothing in it that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def paint(text: str, style: str, stream: TextIO | None = None) -> str:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    if plain or not text or not (stream or sys.stdout).isatty():
        return text
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


def shown(path: Path) -> str:
    """A path as the user would type it from here."""
    with contextlib.suppress(OSError, ValueError):
        path = path.relative_to(Path.cwd())
    return printable(str(path))


def show_page_progress(path: Path, done: int, total: int) -> None:
    """On a terminal, keep one line up to date, and blank it at the end."""
    if sys.stderr.isatty():
        line = f"{printable(path.name)[:40]}: OCR of {done:,} of {total:,} pages"
        print(line if done < total else " " * len(line), end="\r", file=sys.stderr, flush=True)


def count(number: int, noun: str) -> str:
    plural = f"{noun}es" if noun.endswith(("x", "s")) else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def complain(message: str) -> None:
    text = "\n".join(printable(line) for line in message.split("\n"))
    print(f"{paint('okf:', 'red', sys.stderr)} {text}", file=sys.stderr)


def describe(error: Exception) -> str:
    if isinstance(error, FileError):
        return f"{shown(error.path)}:{error.line}: {error.message} [{error.code}]"
    if isinstance(error, OkfError):
        return f"{error.message} [{error.code}]"
    if isinstance(error, MemoryError):
        from okf_core.workspace import out_of_memory

        return describe(out_of_memory())
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return f"This is a bug in okf: {error!r}. Run again with OKF_DEBUG=1, and please report it."
