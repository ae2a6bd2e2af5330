"""OpenDocument text and RTF, which pandoc turns into HTML for our reader."""

import shutil
import subprocess

from okf_core.extract.archive import Archive
from okf_core.extract.compose.components import placed_texts
from okf_core.extract.compose.notes import with_notes_after_calls
from okf_core.extract.compose.writer import compose
from okf_core.extract.html.notes import find_notes
from okf_core.extract.html.reader import parse, read_page
from okf_core.extract.pandoc.odt_parts import prepared_odt
from okf_core.extract.pandoc.rtf_characters import hide_characters, restore_characters
from okf_core.extract.pandoc.rtf_inserts import Inserts
from okf_core.extract.pandoc.rtf_tables import with_cell_sizes
from okf_core.extract.pandoc.spans import restore_spans
from okf_core.model import limits
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction

_UNKNOWN_OPTION_OR_FORMAT = (6, 21)
_OUT_OF_MEMORY = 251
_OPTIONS = ("--sandbox", "--to=html", "--wrap=none", "--reference-location=block", "--mathml")
_INSTALL = (
    "Install pandoc 2.15 or later (`apt install pandoc`, `brew install pandoc` or "
    "`conda install -c conda-forge pandoc`), or save the file as .docx."
)


def read_odt(data: bytes) -> Extraction:
    archive = Archive(data, ".odt")
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise Rejected(
            "password-required", "The file is encrypted. Save a copy without a password."
        )
    markup = _convert("odt", prepared_odt(data, archive))
    # pandoc takes every formula for a displayed one, also in the middle of a sentence.
    return _read("odt", markup.replace('<math display="block"', "<math"))


def read_rtf(data: bytes) -> Extraction:
    inserts = Inserts()
    markup = _convert("rtf", with_cell_sizes(inserts.taken_out(hide_characters(data))))
    return _read("rtf", inserts.put_back(restore_characters(markup)))


def _read(name: str, markup: str) -> Extraction:
    root = parse(markup, xhtml=True)
    restore_spans(root)
    blocks = read_page(root, markup, find_notes({"": root}), packed=True).blocks
    count = 0
    for place, text in placed_texts(blocks):
        count += bool(text.strip())
        place.unit = f"paragraph {max(count, 1)}"
    return compose(name, with_notes_after_calls(blocks))


def _convert(name: str, data: bytes) -> str:
    program = shutil.which("pandoc")
    if program is None:
        raise Rejected("pandoc-required", f".{name} files are read through pandoc. {_INSTALL}")
    heap = ("+RTS", f"-M{limits.MAX_MEMORY_BYTES // 2}", "-RTS")
    try:
        done = subprocess.run(
            (program, *heap, *_OPTIONS, f"--from={name}"),
            input=data,
            capture_output=True,
            timeout=limits.MAX_PANDOC_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Rejected(
            "time-limit",
            f"pandoc took more than {limits.MAX_PANDOC_SECONDS} seconds. Save the file as .docx.",
        ) from None
    if done.returncode in _UNKNOWN_OPTION_OR_FORMAT:
        raise Rejected("pandoc-required", f"This pandoc is too old. {_INSTALL}")
    if done.returncode == _OUT_OF_MEMORY:
        raise MemoryError
    if done.returncode:
        raise ValueError(done.stderr.decode(errors="replace"))
    return done.stdout.decode().replace("\r\n", "\n")
