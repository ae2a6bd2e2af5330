"""The costly steps, from bytes to a draft. Each function can run in a worker."""

import pickle
from pathlib import Path
from typing import NamedTuple

from okf_core.extract import extract, extract_text, reader_for
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction
from okf_core.model.options import Options
from okf_core.model.plan import Draft
from okf_core.workspace.files import read_source
from okf_core.workspace.workers import packing
from okf_core.workspace.workers.process import EXHAUSTED


class SourceData(NamedTuple):
    """A source as it is at one moment."""

    name: str
    data: bytes | str  # Text only if it is unsaved.
    password: str | None = None
    jobs: int | None = 1  # How many processes may share a long PDF; None for one a core.
    encoding: str | None = None


def read(content: SourceData) -> tuple[Extraction, bool]:
    """The extraction, and whether it took the password."""
    if isinstance(content.data, str):
        return extract_text(content.name, content.data), False
    try:
        return _extract(content, content.data, None), False
    except Rejected as rejection:
        if rejection.code != "password-required" or not content.password:
            raise
    return _extract(content, content.data, content.password), True


def read_reference_file(path: Path, encoding: str | None) -> Extraction:
    from okf_core.extract import read_reference

    return read_reference(path.name, read_source(path), encoding)


def weigh(extraction: Extraction, options: Options, reference: Extraction | None) -> Draft:
    from okf_core.segment.draft import draft

    return draft(extraction, options, reference)


def read_packed(content: SourceData) -> tuple[bytes, bool]:
    with packing.collector_paused():
        extraction, protected = read(content)
        return packing.pack_extraction(extraction), protected


def read_closely_packed(data: bytes, password: str | None) -> bytes:
    from okf_core.extract.pdf.reader import close_reading, read_pages

    with packing.collector_paused():
        return pickle.dumps(close_reading([read_pages(data, password, closely=True)]))


def weigh_packed(packed: bytes, options: Options, reference: Extraction | None) -> bytes:
    with packing.collector_paused():
        return packing.pack_draft(weigh(packing.unpack_extraction(packed), options, reference))


def _extract(content: SourceData, data: bytes, password: str | None) -> Extraction:
    name, jobs = content.name, content.jobs
    if jobs != 1 and name.lower().endswith(".pdf") and data.startswith(b"%PDF-"):
        from okf_core.workspace.workers.long_pdf import read_in_shares

        try:
            if extraction := read_in_shares(data, password, jobs):
                return extraction
        except Exception as error:
            # For any other failure, reading the file in one piece names the true cause.
            if isinstance(error, Rejected) and error.code in EXHAUSTED:
                raise
    return extract(name, data, password, content.encoding)


def is_binary(name: str) -> bool:
    reader = reader_for(name)
    return bool(reader and reader.reading_view)
