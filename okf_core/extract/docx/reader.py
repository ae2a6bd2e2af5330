"""A Word document as an Extraction."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from okf_core.extract.archive import Archive, integer, is_on, target_of, value
from okf_core.extract.compose.components import (
    Cell,
    Component,
    Grid,
    HeadingText,
    InlineText,
    ListLevels,
    Paragraph,
    Place,
    Run,
    is_shown,
    paragraph,
    words,
)
from okf_core.extract.compose.inline import lead_style, tidy, unmarked
from okf_core.extract.compose.merged_cells import TableCell, TableRow, grid_of
from okf_core.extract.compose.notes import note_container, with_notes_after_calls
from okf_core.extract.compose.tables import LONGEST_CELL, as_paragraph, check_cells
from okf_core.extract.compose.writer import compose
from okf_core.extract.docx.numbering import ListNumber, Numbering
from okf_core.extract.docx.runs import NoteCall, ParagraphContent, RunReader
from okf_core.extract.docx.styles import Format, Styles
from okf_core.extract.office.graphics import graphic_blocks
from okf_core.model.extraction import Extraction

_CONTENTS_STYLE = re.compile(r"toc (?:[1-9]|heading)|table of figures")
_LIST_NUMBER = re.compile(r"[0-9]{1,9}[.)]")
_LONGEST_TITLE = 250  # Contracts give whole clauses an outline level.
_WIDEST_SPAN = 64  # Word's own limit on columns.


def read_docx(data: bytes) -> Extraction:
    archive = Archive(data, ".docx")
    document = _WordReader(archive)
    blocks = list(document.blocks(archive.xml(archive.main_part())))
    blocks = with_notes_after_calls([*blocks, *document.notes])
    title = document.title or archive.title()
    return compose("docx", blocks, title=title, language=document.styles.language)


class _WordReader:
    def __init__(self, archive: Archive) -> None:
        relations = archive.relations(archive.main_part())
        self.styles = Styles(archive.related(relations, "styles"))
        self.title = ""
        self.notes: list[Component] = []
        self._archive, self._relations = archive, relations
        self._numbering = Numbering(archive.related(relations, "numbering"), self.styles)
        self._runs = RunReader(self.styles, relations)
        self._notes: dict[tuple[str, str], tuple[Element, RunReader]] = {}
        for kind in ("footnote", "endnote"):
            part = target_of(relations, f"{kind}s")
            reader = RunReader(self.styles, archive.relations(part) if part else {})
            for note in archive.related(relations, f"{kind}s"):
                self._notes[kind, note.get("id", "")] = note, reader
        self._lists = ListLevels()
        self._content = ParagraphContent()
        self._paragraphs = self._cells = 0

    def blocks(self, parent: Element) -> Iterator[Component]:
        for child in parent:
            match child.tag:
                case "p":
                    yield from self._paragraph(child)
                case "tbl":
                    yield from self._table(child)
                case "sdt" if (
                    value(child, "sdtPr/docPartObj/docPartGallery") == "Table of Contents"
                ):
                    yield from (block._replace(aside="contents") for block in self.blocks(child))
                case "AlternateContent":
                    for choice in child[:1]:
                        yield from self.blocks(choice)
                case "body" | "sdt" | "sdtContent" | "customXml" | "ins" | "moveTo":
                    yield from self.blocks(child)

    def _paragraph(self, element: Element) -> Iterator[Component]:
        self._paragraphs += 1
        place = Place(unit=f"paragraph {self._paragraphs}")
        properties = element.find("pPr")
        form, content = self.styles.paragraph(properties), self._content
        self._runs.read(element, form.look, content)
        # Accepting a deleted paragraph mark joins the text to the next paragraph.
        mark = None if properties is None else properties.find("rPr")
        if value(mark, "del") is not None or value(mark, "moveFrom") is not None:
            return
        self._content = ParagraphContent()
        label = self._numbering.next_label(form)
        runs = content.with_shifts() or [form.look.run]
        if form.name == "title" and not self.title:
            self.title = unmarked([run for run in runs if not run.ornament])
        if content.in_contents or _CONTENTS_STYLE.fullmatch(form.name):
            yield Component(paragraph(runs, place), aside="contents")
        elif any(map(is_shown, runs)):
            yield from self._shaped(runs, form, label, place)
        else:
            yield Component(paragraph(runs, place))
        self.notes += (block for call in content.notes for block in self._note(call, place))
        for element in content.anchored:
            if element.tag == "txbxContent":
                yield from self.blocks(element)
            else:
                yield from graphic_blocks(self._archive, self._relations, element, place)

    def _shaped(
        self, runs: list[Run], form: Format, label: ListNumber | None, place: Place
    ) -> Iterator[Component]:
        style, lead = lead_style(runs)
        labelled = [Run(f"{label.text} ", style), *runs] if label and label.text else runs
        if form.level:
            self._lists.close()
            title, rest = _title_and_rest(labelled)
            yield Component(HeadingText(InlineText(title, place), form.level))
            yield Component(paragraph(rest, place))
        # A bold numbered line may be a heading, so its number must stay in sight of the witnesses.
        elif label is None or (label.text and style.bold and not lead):
            self._lists.close()
            yield Component(paragraph(labelled, place))
        elif _LIST_NUMBER.fullmatch(label.text):
            yield Component(paragraph(runs, place), self._lists.item(label.level, f"{label.text} "))
        elif not label.text or self._lists.holds(label.level):
            yield Component(paragraph(labelled, place), self._lists.item(label.level, "- "))
        else:
            self._lists.close()
            yield Component(paragraph(labelled, place))

    def _note(self, call: NoteCall, place: Place) -> Iterator[Component]:
        if (call.kind, call.id) not in self._notes:
            return
        note, reader = self._notes[call.kind, call.id]
        runs = [Run("", stored=f"{call.run.text} ")]
        for element in note.iter("p"):
            content = ParagraphContent()
            reader.read(element, self.styles.paragraph(element.find("pPr")).look, content)
            runs += (*content.with_shifts(), Run("\n"))
        yield Component(paragraph(runs, place), (note_container(call.run.note),))

    def _table(self, table: Element) -> Iterator[Component]:
        elements = [row for row in _children(table, "tr") if row.find("trPr/del") is None]
        was_in_table, self._runs.in_table = self._runs.in_table, len(elements) > 1
        rows: list[TableRow] = []
        for element in elements:
            row, blocks = self._row(element, rows[-1].cells if rows else ())
            if _is_layout(blocks, alone=len(elements) == 1):
                yield Component(grid_of(rows))
                yield from (block for cell in blocks for block in cell)
                rows = []
            else:
                rows.append(row)
        self._lists.close()
        self._runs.in_table = was_in_table
        yield Component(grid_of(rows))

    def _row(
        self, row: Element, above: Sequence[TableCell]
    ) -> tuple[TableRow, list[list[Component]]]:
        """A row, and the blocks in each of its cells."""
        place = Place(unit=f"paragraph {self._paragraphs + 1}")
        cells = [TableCell()] * min(integer(value(row, "trPr/gridBefore")), _WIDEST_SPAN)
        blocks = []
        for element in _children(row, "tc"):
            self._lists.close()
            blocks.append(list(self.blocks(element)))
            cell = TableCell(_flattened(blocks[-1]))
            if not cell.filled and _is_merged(element, "vMerge") and len(cells) < len(above):
                cell = above[len(cells)]
            elif not cell.filled and _is_merged(element, "hMerge") and cells:
                cell = cells[-1]
            cells += [cell] * min(max(integer(value(element, "tcPr/gridSpan")), 1), _WIDEST_SPAN)
        self._cells += len(cells)
        check_cells(self._cells)
        return TableRow(cells, place, is_on(value(row, "trPr/tblHeader"))), blocks


def _is_merged(cell: Element, direction: str) -> bool:
    """Whether a cell only continues its neighbour."""
    return value(cell, f"tcPr/{direction}") in ("", "continue")


def _children(parent: Element, tag: str) -> Iterator[Element]:
    """Also those that a content control wraps."""
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag in ("sdt", "sdtContent", "customXml"):
            yield from _children(child, tag)


def _title_and_rest(runs: list[Run]) -> tuple[list[Run], list[Run]]:
    """Part a heading paragraph into its title and any text after it.

    Of a long paragraph, only an opening in a style of its own is the title.
    """
    if len(words(runs)) <= _LONGEST_TITLE:
        return runs, []
    runs = tidy(runs)
    lead = lead_style(runs)[1]
    count = 0
    while lead <= _LONGEST_TITLE and len(words(runs[:count])) < lead:
        count += 1
    return runs[:count], runs[count:]


def _is_layout(cells: Sequence[Sequence[Component]], alone: bool) -> bool:
    """Whether a row only frames its blocks: a heading, a listing, or a whole text."""
    texts = [text for cell in cells if (text := words(_flattened(cell)).strip())]
    if any(len(text) > LONGEST_CELL for text in texts) or any(b.aside for c in cells for b in c):
        return True
    titled = any(isinstance(block.content, HeadingText) for cell in cells for block in cell)
    return (len(texts) == 1 and (alone or titled)) or (alone and titled)


def _flattened(blocks: Sequence[Component]) -> Cell:
    runs: list[Run] = []
    for block in blocks:
        if block.nest and block.nest[-1].marker != "> ":
            runs.append(Run(block.nest[-1].marker))
        match block.content:
            case HeadingText(piece):
                runs += (*piece.runs, Run("\n"))
            case Paragraph(pieces):
                runs += (run for piece in pieces for run in (*piece.runs, Run("\n")))
            case Grid(rows):
                pieces = [piece for row in rows for piece in as_paragraph(row).pieces]
                runs += (run for piece in pieces for run in (*piece.runs, Run("\n")))
    return runs
