"""An OpenDocument file, rewritten where pandoc would lose a part of it."""

import re
from io import BytesIO
from zipfile import ZipFile

from okf_core.extract.archive import Archive
from okf_core.extract.pandoc.spans import size_word

# pandoc skips the rows inside these, and so a table's header.
_ROW_GROUP = re.compile(rb"</?table:table-(?:header-rows|rows|row-group)\b[^<>]*>")
_COVERED = re.compile(rb"<table:covered-table-cell\b[^<>]*/>")
_CELL = re.compile(rb"<table:table-cell\b([^<>]*?)(/?)>")
_COUNT = re.compile(rb' table:number-(columns-spanned|rows-spanned|columns-repeated)="(\d{1,3})"')
_FOLDER = re.compile(rb'(<draw:object\b[^<>]*xlink:href="[^"]*)/"')  # That of a formula.
_OBJECT = re.compile(rb'<draw:object\b[^<>]*xlink:href="(?:\./)?([^"]*)"')
_PARAGRAPH_END = re.compile(rb"</text:[ph]>")
_CHART_TEXT = re.compile(rb"<text:p>.*?</text:p>|<table:table .*</table:table>", re.DOTALL)
_CELL_RANGE = re.compile(rb"<draw:g>.*?</draw:g>", re.DOTALL)


def prepared_odt(data: bytes, archive: Archive) -> bytes:
    """Without the content of its pictures. `archive` holds the parts to the limit on size."""
    content = _with_chart_data(_FOLDER.sub(rb'\1"', archive.read("content.xml")), archive)
    content = _CELL.sub(_cell, _COVERED.sub(b"", _ROW_GROUP.sub(b"", content)))
    buffer = BytesIO()
    with ZipFile(BytesIO(data)) as source, ZipFile(buffer, "w") as copy:
        copy.writestr("content.xml", content)
        for name in sorted(set(source.namelist()) - {"content.xml"}):
            copy.writestr(name, archive.read(name) if name.endswith(".xml") else b"")
    return buffer.getvalue()


def _with_chart_data(content: bytes, archive: Archive) -> bytes:
    """The titles and the table of each chart follow the paragraph that holds it."""
    parts: list[bytes] = []
    done = 0
    for found in _OBJECT.finditer(content):
        name = f"{found[1].decode(errors='replace')}/content.xml"
        chart = archive.read(name).partition(b"<office:chart>")[2] if name in archive else b""
        if chart and (end := _PARAGRAPH_END.search(content, found.end())):
            parts += content[done : end.end()], *_CHART_TEXT.findall(_CELL_RANGE.sub(b"", chart))
            done = end.end()
    return b"".join((*parts, content[done:]))


def _cell(tag: re.Match[bytes]) -> bytes:
    counts = {name: max(int(count), 1) for name, count in _COUNT.findall(tag[1])}
    if not counts:
        return tag[0]
    size = size_word(counts.get(b"columns-spanned", 1), counts.get(b"rows-spanned", 1))
    opening = b"<table:table-cell%b><text:p>%b</text:p>" % (_COUNT.sub(b"", tag[1]), size)
    if not tag[2]:
        return opening
    return (opening + b"</table:table-cell>") * counts.get(b"columns-repeated", 1)
