"""CSV and TSV as a table, with each record's lines as its origin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from okf_core.extract.compose.blocks import Place
from okf_core.extract.compose.origins import line_starts
from okf_core.extract.compose.tables import check_cells
from okf_core.extract.compose.writer import compose
from okf_core.extract.sheet import SheetRow, sheet_blocks
from okf_core.model import limits
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction

# Of those that fit equally, the first wins: commas are also found in decimals and prose.
_DELIMITERS = "\t;,"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n')
_SAMPLE = 200


def read_delimited(text: str) -> Extraction:
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    csv.field_size_limit(limits.MAX_TEXT_BYTES)
    hint = _EXCEL_HINT.match(text)
    delimiter = hint[1] if hint else max(_DELIMITERS, key=lambda choice: _fit(text, choice))
    try:
        rows = list(_rows(text, delimiter, quoted=True))
    except Rejected as rejection:
        # Many programs write tabs and leave quotation marks as they are.
        if delimiter != "\t" or rejection.code != "damaged-file":
            raise
        rows = list(_rows(text, delimiter, quoted=False))
    if hint:
        rows = [row for row in rows if row.place.start]
    return compose("csv", list(sheet_blocks(rows)), text)


def _fit(text: str, delimiter: str) -> int:
    """How many of the first records have the same number of fields, and more than one."""
    records = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    widths = Counter(len(record) for record in islice(records, _SAMPLE) if len(record) > 1)
    return max(widths.values(), default=0)


def _rows(text: str, delimiter: str, quoted: bool) -> Iterator[SheetRow]:
    starts = [*line_starts(text), len(text)]
    records = csv.reader(
        StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = count = 0
    after_gap = False
    try:
        for record in records:
            count += len(record)
            check_cells(count)
            cells = {column: cell for column, field in enumerate(record) if (cell := field.strip())}
            if cells:
                yield SheetRow(cells, Place(starts[line], starts[records.line_num]), after_gap)
            line, after_gap = records.line_num, not cells
    except csv.Error:
        raise Rejected(
            "damaged-file",
            f"The record on line {line + 1} has a quotation mark that doesn't close its field. "
            'Close the field, and write a quotation mark inside one as "".',
        ) from None
