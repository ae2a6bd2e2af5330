"""How large a source may be. Past a limit it is rejected with the code `too-large`."""

from okf_core.model.errors import Rejected

MB = 1024 * 1024

MAX_FILE_BYTES = 512 * MB
MAX_TEXT_BYTES = 64 * MB  # A text format has no pictures, so every byte costs.
MAX_UNPACKED_BYTES = 256 * MB  # The parts of an archive that are read; pictures are not.
MAX_PAGES = 20_000  # Also slides, sheets and the files of an EPUB.
MAX_LINES = 2_000_000
MAX_CELLS = 5_000_000  # In all tables of a source, empty cells included.
MAX_TAGS = 5_000_000  # In HTML or XML that is held as one tree. A sheet is not.
MAX_ELEMENT_NESTING = 500  # In HTML and XML. Past 512 the parser parts elements from their text.
MAX_NESTING = 100  # In JSON.
MAX_LINE_LENGTH = 1_000_000  # Characters of an extracted line; minified markup may be longer.
MAX_SECONDS = 300
MAX_PANDOC_SECONDS = 120
MAX_MEMORY_BYTES = 4096 * MB


def check(count: int, limit: int, what: str, remedy: str = "Split it into smaller files.") -> None:
    """Reject a source that has more than `limit` of `what`."""
    if count > limit:
        raise Rejected("too-large", f"The file has more than {limit:,} {what}. {remedy}")
