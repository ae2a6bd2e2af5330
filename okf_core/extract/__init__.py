"""A source's bytes as an Extraction."""

from okf_core.extract.dispatch import extract, extract_text, source_text
from okf_core.extract.formats import READERS, UNSUPPORTED, Reader, reader_for

__all__ = [
    "READERS",
    "UNSUPPORTED",
    "Reader",
    "extract",
    "extract_text",
    "reader_for",
    "source_text",
]
