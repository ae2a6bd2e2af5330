"""The costly steps, from bytes to a draft. Each function can run in a worker."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from okf_core.extract import extract, extract_text, reader_for
from okf_core.model.block import Block
from okf_core.model.close_reading import CloseReading
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction
from okf_core.model.options import Options
from okf_core.model.plan import Draft
from okf_core.workspace.files import read_source
from okf_core.workspace.workers import packing
from okf_core.workspace.workers.process import EXHAUSTED

# Rejections that a second try would repeat.
_CERTAIN = {*EXHAUSTED, "no-text", "password-required"}


class SourceData(NamedTuple):
    """A source as it is at one moment."""

    name: str
    data: bytes | str  # Text only if it is unsaved.
    password: str | None = None
    jobs: int | None = 1  # How many processes may share a long PDF; None for one a core.
    encoding: str | None = None
    closely: bool = False  # Whether to make a PDF's close reading in the same pass.


class ReadSource(NamedTuple):
    extraction: Extraction
    protected: bool = False  # Whether it took the password.
    close_reading: CloseReading = ()  # Of a PDF, if it was asked for.


def read(content: SourceData) -> ReadSource:
    if isinstance(content.data, str):
        return ReadSource(extract_text(content.name, content.data))
    try:
        return _extract(content, content.data, None)
    except Rejected as rejection:
        if rejection.code != "password-required" or not content.password:
            raise
    return _extract(content, content.data, content.password)._replace(protected=True)


def read_reference_file(path: Path, encoding: str | None) -> Extraction:
    from okf_core.extract import read_reference

    return read_reference(path.name, read_source(path), encoding)


def weigh(extraction: Extraction, options: Options, reference: Extraction | None) -> Draft:
    from okf_core.segment.draft import draft

    return draft(extraction, options, reference)


def lay_out_blocks(extraction: Extraction) -> Sequence[Block]:
    from okf_core.layout.steps import lay_out

    return lay_out(extraction).blocks


def read_packed(content: SourceData) -> tuple[bytes, bool, CloseReading]:
    with packing.collector_paused():
        found = read(content)
        return packing.pack_extraction(found.extraction), found.protected, found.close_reading


def read_closely(data: bytes, password: str | None, jobs: int | None) -> CloseReading:
    """A second pass over a PDF whose extraction is at hand."""
    from okf_core.extract.pdf.reader import close_reading
    from okf_core.workspace.workers.long_pdf import read_in_shares

    return close_reading(read_in_shares(data, password, jobs, closely=True))


def weigh_packed(
    packed: bytes, options: Options, reference: Extraction | None
) -> tuple[bytes, bytes]:
    """The draft and its blocks."""
    with packing.collector_paused():
        draft = weigh(packing.unpack_extraction(packed), options, reference)
        return packing.pack_draft(draft), packing.pack_blocks(draft.blocks)


def _extract(content: SourceData, data: bytes, password: str | None) -> ReadSource:
    name, closely = content.name, content.closely
    if name.lower().endswith(".pdf") and data.startswith(b"%PDF-"):
        from okf_core.extract.pdf.reader import assemble, close_reading
        from okf_core.workspace.workers.long_pdf import read_in_shares

        try:
            parts = read_in_shares(data, password, content.jobs, closely)
            return ReadSource(assemble(parts), False, close_reading(parts) if closely else ())
        except Exception as error:
            # For any other failure, the plain way of reading names the true cause.
            if isinstance(error, Rejected) and error.code in _CERTAIN:
                raise
    return ReadSource(extract(name, data, password, content.encoding))


def is_binary(name: str) -> bool:
    reader = reader_for(name)
    return bool(reader and reader.reading_view)
