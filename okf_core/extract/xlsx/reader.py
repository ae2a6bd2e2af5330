"""An Excel workbook as a section for each sheet."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from okf_core.extract.archive import Archive, Relation, integer, is_on, target_of, value
from okf_core.extract.compose.components import Component, Place, Run, heading, paragraph, words
from okf_core.extract.compose.symbols import in_font
from okf_core.extract.compose.tables import check_cells
from okf_core.extract.compose.writer import compose
from okf_core.extract.office.drawn_text import drawn_runs
from okf_core.extract.office.graphics import graphic_blocks
from okf_core.extract.office.number_formats import BUILT_IN, shown
from okf_core.extract.sheet import Gap, SheetRow, sheet_blocks
from okf_core.extract.symbol_fonts import signs_of
from okf_core.model import limits
from okf_core.model.extraction import Extraction

_RANGE = re.compile(r"([A-Z]+)(\d+):([A-Z]+)(\d+)")
_ESCAPED = re.compile(r"_x([0-9A-C][0-9A-F]{3})_")
_EFFECTS = {"superscript": "sup", "subscript": "sub"}


class _Font(NamedTuple):
    """What a font does to the meaning of its text."""

    effect: str = ""
    struck: bool = False
    symbols: str = ""  # Its name, if it is one like Wingdings.


_ORDINARY = _Font()
_RichText = list[tuple[str, _Font | None]]  # A part without a font has that of its cell.


class _CellStyle(NamedTuple):
    code: str = ""
    bold: bool = False
    font: _Font = _ORDINARY


def read_xlsx(data: bytes) -> Extraction:
    archive = Archive(data, ".xlsx")
    main = archive.main_part()
    root, relations = archive.xml(main), archive.relations(main)
    sheets = root.findall("sheets/sheet")
    limits.check(len(sheets), limits.MAX_PAGES, "sheets")
    workbook = _Workbook(archive, root, relations)
    blocks: list[Component] = []
    for sheet in sheets:
        name = sheet.get("name", "")
        relation = relations.get(sheet.get("r:id", ""))
        if relation is None:
            continue
        place = Place(unit=f"sheet {name}")
        rows = workbook.rows(relation.target, name)
        if own := [*sheet_blocks(rows), *_drawn(archive, relation.target, place)]:
            blocks += (heading(name, 1, place), *own)
    return compose("xlsx", blocks, title=archive.title())


def _drawn(archive: Archive, sheet: str, place: Place) -> Iterator[Component]:
    """A sheet's text boxes and SmartArt. Its charts only show what cells hold."""
    part = target_of(archive.relations(sheet), "drawing")
    if part not in archive:
        return
    relations = archive.relations(part)
    drawing = archive.xml(part)
    for choices in drawing.iter("AlternateContent"):
        del choices[1:]
    for element in drawing.iter():
        if element.tag == "relIds":
            yield from graphic_blocks(archive, relations, element, place)
        elif element.tag == "txBody" and words(runs := drawn_runs(element, relations)).strip():
            yield Component(paragraph(runs, place))


class _Workbook:
    def __init__(self, archive: Archive, root: Element, relations: dict[str, Relation]) -> None:
        self._archive = archive
        self._from_1904 = any(is_on(entry.get("date1904")) for entry in root.iter("workbookPr"))
        self._styles = dict(_cell_styles(archive.related(relations, "styles")))
        part = target_of(relations, "sharedStrings")
        self._strings = [_string(s) for s in archive.stream(part, ("si",))] if part else []
        self._cells = self._characters = 0

    def rows(self, part: str, name: str) -> list[SheetRow]:
        rows: dict[int, SheetRow] = {}
        merged = []
        number = 0
        for element in self._archive.stream(part, ("row", "mergeCell")):
            if element.tag == "mergeCell":
                merged += _RANGE.findall(element.get("ref", ""))
                continue
            number = integer(element.get("r"), number + 1)
            cells, bold, marked = self._row(element)
            if cells:
                place = Place(unit=f"sheet {name}, row {number}")
                gap = Gap.NONE if number - 1 in rows else Gap.CLEAR
                rows[number] = SheetRow(cells, place, gap, bold, marked=marked)
        numbers = sorted(rows)
        for left, top, right, bottom in merged:
            first, row = _column(left), rows.get(int(top))
            if row is None or first not in row.cells:
                continue
            if right != left:
                rows[int(top)] = row._replace(spans=(*row.spans, (first, _column(right))))
            # A cell merged downwards speaks for each row beside it.
            beside = numbers[bisect_right(numbers, int(top)) : bisect_right(numbers, int(bottom))]
            self._count(len(beside), len(beside) * len(row.cells[first]))
            for below in beside:
                lower = rows[below]
                lower.cells[first] = row.cells[first]
                marked = {**lower.marked, first: row.marked.get(first, ())}
                rows[below] = lower._replace(continued=lower.continued | {first}, marked=marked)
        return [rows[number] for number in numbers]

    def _row(self, row: Element) -> tuple[dict[int, str], bool, dict[int, Sequence[Run]]]:
        """Its texts, whether all are bold, and the runs of those that have marks."""
        cells = {}
        marked: dict[int, Sequence[Run]] = {}
        bold, column = True, 0
        for cell in row:
            address = cell.get("r")
            column = _column(address.rstrip("0123456789")) if address else column + 1
            if len(cell):
                style = self._styles.get(cell.get("s", "0")) or _CellStyle()
                text = self._text(cell, style.code)
                if not isinstance(text, str) or style.font != _ORDINARY:
                    parts: _RichText = [(text, None)] if isinstance(text, str) else text
                    marked[column] = [_run(part, font or style.font) for part, font in parts]
                    text = "".join(part for part, _ in parts)
                if text := text.strip():
                    cells[column] = text
                    bold = bold and style.bold
        self._count(len(cells), sum(map(len, cells.values())))
        return cells, bold, marked

    def _count(self, cells: int, characters: int) -> None:
        """Count text against the limit. One shared string can fill a million cells."""
        self._cells += cells
        self._characters += characters
        check_cells(self._cells)
        limits.check(self._characters, limits.MAX_UNPACKED_BYTES, "characters in its cells")

    def _text(self, cell: Element, code: str) -> str | _RichText:
        kind, stored = cell.get("t", "n"), cell.findtext("v")
        if kind == "inlineStr":
            return next(map(_string, cell.iter("is")), "")
        if not stored:
            # A program that is not Excel may save a formula without ever working it out.
            formula = cell.findtext("f")
            return f"={formula}" if formula and kind == "n" else ""
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "b":
            return "TRUE" if is_on(stored) else "FALSE"
        return shown(float(stored), code, self._from_1904) if kind == "n" else stored


def _cell_styles(styles: Element) -> Iterator[tuple[str, _CellStyle]]:
    custom = styles.iterfind("numFmts/numFmt")
    codes = BUILT_IN | {integer(f.get("numFmtId")): f.get("formatCode", "") for f in custom}
    fonts = dict(enumerate(styles.iterfind("fonts/font")))
    for index, entry in enumerate(styles.iterfind("cellXfs/xf")):
        code = codes.get(integer(entry.get("numFmtId")), "")
        font = fonts.get(integer(entry.get("fontId")))
        yield str(index), _CellStyle(code, is_on(value(font, "b")), _font(font) or _ORDINARY)


def _font(font: Element | None) -> _Font | None:
    if font is None:
        return None
    name = value(font, "name") or value(font, "rFont") or ""
    effect = _EFFECTS.get(value(font, "vertAlign") or "", "")
    return _Font(effect, is_on(value(font, "strike")), "" if signs_of(name) is None else name)


def _run(text: str, font: _Font) -> Run:
    return in_font(Run(text, effect=font.effect, struck=font.struck), font.symbols)


def _string(item: Element) -> str | _RichText:
    """Without the phonetic guides that Japanese cells carry."""
    if len(item) == 1 and item[0].tag == "t":
        return _unescaped(item[0].text)
    return [
        (_unescaped(text.text), _font(part.find("rPr")))
        for part in item
        if part.tag != "rPh"
        for text in part.iter("t")
    ]


def _unescaped(text: str | None) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16) or 32), text or "")


@lru_cache(maxsize=16384)
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[:-4:-1]))
