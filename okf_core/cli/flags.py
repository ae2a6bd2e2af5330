"""Flags that several commands share."""

import argparse
import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from okf_core.cli.output import show_page_progress, shown
from okf_core.model.errors import Rejected

if TYPE_CHECKING:
    from okf_core.workspace import Workspace

_PLANNING = (
    "max_depth",
    "max_section_bytes",
    "reference",
    "pdf_outline",
    "encoding",
    "figures",
    "ocr",
    "ocr_languages",
)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=positive, metavar="N", help="how many processes read (default: one a core)"
    )


def add_planning(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("planning options, which outrank okf.toml")
    group.add_argument(
        "--max-depth", type=positive, metavar="N", help="leave deeper headings in their parent"
    )
    group.add_argument(
        "--max-section-bytes",
        type=positive,
        metavar="BYTES",
        help="cut longer sections between paragraphs or rows",
    )
    group.add_argument(
        "--reference",
        type=Path,
        metavar="FILE",
        help="compare with the headings of this file, or with an indented list of titles",
    )
    group.add_argument(
        "--pdf-outline",
        action=argparse.BooleanOptionalAction,
        help="cut a PDF at its bookmarks and nowhere else, or use them for findings only",
    )
    add_reading(group)


def add_reading(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="that of text files which are not UTF-8 and declare none"
    )
    parser.add_argument(
        "--ocr",
        action=argparse.BooleanOptionalAction,
        help="read scanned pages with Tesseract",
    )
    parser.add_argument(
        "--ocr-languages", metavar="NAMES", help="those of the scanned pages, such as eng+deu"
    )


def open_workspace(path: Path, args: argparse.Namespace) -> "Workspace":
    """The workspace around a path, with any planning flags, which asks a terminal for passwords."""
    from okf_core.workspace import Workspace

    jobs, options = getattr(args, "jobs", None), planning_options(args)
    talking = {"ask_password": password_prompt(), "page_progress": show_page_progress}
    return Workspace.open(path, isolate=True, jobs=jobs, **talking, **options)


def planning_options(args: argparse.Namespace) -> dict[str, object]:
    return {name: getattr(args, name, None) for name in _PLANNING}


def password_prompt() -> Callable[[Path], str | None] | None:
    """A function that asks for a source's password, if there is a terminal to ask in."""
    return _ask_password if sys.stdin and sys.stdin.isatty() and sys.stderr.isatty() else None


@contextlib.contextmanager
def about(path: Path) -> Iterator[None]:
    """Have a rejection name the file that it is about."""
    try:
        yield
    except Rejected as rejection:
        raise Rejected(rejection.code, f"{shown(path)}: {rejection.message}") from None


def _ask_password(path: Path) -> str | None:
    import getpass

    try:
        return getpass.getpass(f"Password for {shown(path)} (Enter to skip): ")
    except EOFError:
        return None
