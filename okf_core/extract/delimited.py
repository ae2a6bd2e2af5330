"""CSV and TSV as a table, with each record's lines as its origin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple

from okf_core.extract.compose.components import Place
from okf_core.extract.compose.origins import line_starts
from okf_core.extract.compose.tables import check_cells
from okf_core.extract.compose.writer import compose
from okf_core.extract.sheet import Gap, SheetRow, sheet_blocks
from okf_core.model import limits
from okf_core.model.errors import Rejected
from okf_core.model.extraction import Extraction

# Of those that fit equally, the first wins: commas are also found in decimals and prose.
_DELIMITERS = "\t;,"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n')
_SAMPLE = 200  # Records that decide the delimiter.
# One figure with a decimal comma, or with commas between its thousands, and perhaps a unit.
_ONE_FIGURE = re.compile(
    r"[^\w,;]{0,3}(?:\d{1,3}(?:[. '\u00a0]\d{3})*,\d+|\d+,\d+|\d{1,3}(?:,\d{3})+(?:\.\d+)?)"
    r"(?: ?[^\d\s,;]{1,4})?"
)


class _Record(NamedTuple):
    fields: list[str]
    start: int  # Its lines, from 0 and half open.
    end: int


def read_csv(text: str) -> Extraction:
    return _read(text, None)


def read_tsv(text: str) -> Extraction:
    """A spreadsheet saves commas or semicolons under whatever name it is given."""
    if "\t" in text:
        return _read(text, "\t")
    csv.field_size_limit(limits.MAX_TEXT_BYTES)
    delimiter = _delimiter_of(text)
    records = islice(csv.reader(StringIO(text), delimiter=delimiter), _SAMPLE)
    widths = {len(record) for record in records if record}
    is_even = len(widths) == 1 and (delimiter != "," or widths != {2})  # Not "Ash,Kim".
    return _read(text, delimiter if is_even else "\t")


def _read(text: str, delimiter: str | None) -> Extraction:
    limits.check(text.count("\n"), limits.MAX_LINES, "lines")
    csv.field_size_limit(limits.MAX_TEXT_BYTES)
    hint = _EXCEL_HINT.match(text)
    records = _best_reading(text, hint[1] if hint else delimiter or _delimiter_of(text))
    rows = list(_rows(records[1:] if hint else records, [*line_starts(text), len(text)]))
    return compose("csv", list(sheet_blocks(rows)), text)


def _delimiter_of(text: str) -> str:
    """The delimiter that gives most records one width. A tab, if the text is one column."""

    def fit(delimiter: str) -> int:
        records = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
        widths = Counter(len(record) for record in islice(records, _SAMPLE) if len(record) > 1)
        return max(widths.values(), default=0)

    best = max(_DELIMITERS, key=fit)
    return "\t" if best != "\t" and _is_one_column(text, best) else best


def _is_one_column(text: str, delimiter: str) -> bool:
    """Whether a sign stands only inside values, as in `1,50` or `Smith, John`.

    Its text then stays as it is typed, which is never wrong.
    """
    lines = [line.strip() for line in islice(StringIO(text.lstrip()), _SAMPLE)]
    signed = [line for line in lines if delimiter in line and not re.fullmatch('"[^"]*"', line)]
    worded = [line for line in signed if not _ONE_FIGURE.fullmatch(line)]
    if any(re.search(rf'{delimiter}(?! [^"])', line) for line in worded):
        return False
    if len(worded) <= 1 < len(signed) or not worded:
        return True  # Figures, under a name such as "Price, EUR" or under none.
    return delimiter not in lines[0] and bool(lines[1])  # A header of one name.


def _best_reading(text: str, delimiter: str) -> list[_Record]:
    """The records, with a quotation mark taken for text where it can't be opening a field."""
    sign = re.escape(delimiter)
    with_dittos = re.sub(rf'(?m)(^|{sign}) *" *(?={sign}|$)', r'\1""""', text)
    readings, failure = [], None
    for spelling in dict.fromkeys((text, with_dittos)):
        try:
            readings.append(list(_records(spelling, delimiter, quoted=True)))
        except Rejected as rejection:
            failure = failure or rejection
    if readings:
        return max(readings, key=_fields_in_step)
    assert failure
    # Many programs write tabs and leave quotation marks as they are.
    if delimiter != "\t" or failure.code != "damaged-file":
        raise failure
    return list(_records(text, delimiter, quoted=False))


def _fields_in_step(records: list[_Record]) -> int:
    """The number of fields in the records of the width that holds most."""
    widths = Counter(len(record.fields) for record in records)
    return max((width * count for width, count in widths.items()), default=0)


def _records(text: str, delimiter: str, quoted: bool) -> Iterator[_Record]:
    reader = csv.reader(
        StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = count = 0
    try:
        for fields in reader:
            count += len(fields)
            check_cells(count)
            yield _Record(fields, line, reader.line_num)
            line = reader.line_num
    except csv.Error:
        raise Rejected(
            "damaged-file",
            f"The record on line {line + 1} has a quotation mark that doesn't close its field. "
            'Close the field, and write a quotation mark inside one as "".',
        ) from None


def _rows(records: list[_Record], starts: list[int]) -> Iterator[SheetRow]:
    gap = Gap.NONE
    for record in records:
        cells = {at: cell for at, field in enumerate(record.fields) if (cell := field.strip())}
        if cells:
            yield SheetRow(cells, Place(starts[record.start], starts[record.end]), gap)
            gap = Gap.NONE
        else:
            gap = Gap.EMPTY_RECORD if len(record.fields) > 1 and not gap else Gap.CLEAR
