"""A tree of HTML elements as blocks."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from turbohtml import Element, Node, Text

from okf_core.extract.compose.components import (
    Code,
    Component,
    Container,
    Grid,
    HeadingText,
    InlineText,
    Paragraph,
    Place,
    Run,
    is_shown,
    picture,
)
from okf_core.extract.compose.merged_cells import TableCell, TableRow, grid_of
from okf_core.extract.compose.notes import note_call, note_container
from okf_core.extract.compose.symbols import in_font
from okf_core.extract.compose.tables import check_cells
from okf_core.extract.html import elements, formulas
from okf_core.extract.html.cascade import cascade
from okf_core.extract.html.notes import PageNotes
from okf_core.extract.html.styles import PAGE_STYLE, declared_for, marks_of, style_of
from okf_core.model import limits

_SPACES = re.compile(r"[ \t\n\r\f]{2,}|[\t\n\r\f]")
_LINE_FEED = re.compile(r"\n|&(?:#0*10|#x0*a|NewLine);", re.IGNORECASE)
_MARKING = elements.STRUCK | {"sup", "sub"}
_WIDEST_SPAN = 1000  # As in browsers.


class Tags(NamedTuple):
    """Where an element's start tag begins and ends, and where its end tag ends if it has one."""

    start: int
    content: int
    end: int | None


class _Context(NamedTuple):
    """What an element hands down to its children."""

    run: Run = Run("", PAGE_STYLE)
    nest: tuple[Container, ...] = ()
    aside: str | None = None
    within: str = ""  # "heading", "cell" or "pre": what takes in all blocks below it.
    heading: Element | None = None
    numbers: list[int] | None = None  # The next number of an ordered list, and its step.


# A visit yields the visits of its children, so that depth costs no Python frames.
Visit = Iterator["Visit"]


def blocks_of(
    root: Element,
    source: str,
    tags_of: Callable[[Element], Tags | None],
    asides: Mapping[Element, str],
    notes: PageNotes,
) -> list[Component]:
    walk = _Walk(root, source, tags_of, asides, notes)
    stack = [walk.visit(root, _Context())]
    while stack:
        if (child := next(stack[-1], None)) is None:
            stack.pop()
        else:
            stack.append(child)
            limits.check(len(stack), limits.MAX_ELEMENT_NESTING, "nested elements", "Close them.")
    return walk.blocks


class _Walk:
    def __init__(
        self,
        root: Element,
        source: str,
        tags_of: Callable[[Element], Tags | None],
        asides: Mapping[Element, str],
        notes: PageNotes,
    ) -> None:
        self.blocks: list[Component] = []
        self._source, self._tags_of, self._asides = source, tags_of, asides
        self._declared = cascade(root)
        self._formulas = formulas.find_formulas(root)
        self._has_typed_formulas = formulas.sets_typed_formulas(root)
        self._notes = notes
        self._containers = {label: note_container(label) for label in notes.holders.values()}
        self._pieces: list[InlineText] = []
        self._runs: list[Run] = []
        self._start = 0  # Where the line that is being gathered begins.
        self._cursor = 0  # How far preformatted text has been read.
        self._unended: list[Place] = []
        self._cells = 0

    def visit(self, element: Element, outer: _Context) -> Visit:
        tag = element.tag
        if tag in elements.DROPPED and element not in self._formulas:
            return iter(())
        inner = self._context(element, tag, outer)
        if outer.within != "pre" and self._is_replaced(element, outer, inner):
            return iter(())
        level = elements.heading_level(element, tag)
        block = level or tag in elements.BLOCKS or inner.aside != outer.aside
        if outer.within == "pre":
            return self._in_pre(element, inner, breaks=bool(block))
        if tag == "br":
            self._break(element, outer)
            return iter(())
        if not block:
            return self._inline(element, tag, inner)
        if outer.within:
            return self._flattened(element, inner)
        return self._block(element, tag, level, outer, inner)

    def _is_replaced(self, element: Element, outer: _Context, inner: _Context) -> bool:
        """Write what stands for a formula, a note's call or its mark, and say if it is one."""
        if label := self._notes.calls.get(element):
            self._runs.append(note_call(label, element.text.strip(), outer.run))
        elif element in self._notes.marks:
            self._runs.append(Run("", stored=" ".join(element.text.split())))
        elif element in self._formulas:
            self._formula(self._formulas[element], self._tags_of(element), inner)
        else:
            return False
        return True

    def _formula(self, runs: Sequence[Run], tags: Tags | None, context: _Context) -> None:
        """Add runs, which are a paragraph of their own if the formula is displayed."""
        is_apart = runs[0].displayed and not context.within
        if is_apart:
            self._end_paragraph(context, tags.start if tags else None)
            self._pass(tags.start if tags else None)
        look = context.run
        self._runs += (run._replace(style=look.style, struck=look.struck) for run in runs)
        if is_apart:
            self._end_paragraph(context, tags.end if tags else None)
            self._pass(tags.end if tags else None)

    def _context(self, element: Element, tag: str, outer: _Context) -> _Context:
        around = outer.run
        link, effect, ornament, struck = around.link, "", around.ornament, False
        declared = declared_for(element, self._declared.get(element, ()))
        style = style_of(element, tag, around.style, declared)
        if declared or tag in _MARKING:
            effect, struck = marks_of(tag, declared, style.size, around.style.size)
        if tag == "a":
            link = element.attr("href") or link
        if outer.heading and not ornament:
            ornament = elements.is_ornament(element, outer.heading)
        code, effect = around.code or tag in elements.CODE, effect or around.effect
        aside = outer.aside or (None if outer.within else self._asides.get(element))
        run = Run("", style, code, link, effect, "", ornament, struck or around.struck)
        return outer._replace(run=run, aside=aside)

    def _children(self, parent: Node, context: _Context) -> Visit:
        for node in parent:
            if isinstance(node, Element):
                yield self.visit(node, context)
            elif not isinstance(node, Text):
                if len(node):  # The content of a template.
                    yield self._children(node, context)
            elif context.within == "pre":
                self._preformatted(node.data, context)
            else:
                text = _SPACES.sub(" ", node.data)
                if text := text if self._runs else text.lstrip(" "):
                    self._text(context.run._replace(text=text), context)

    def _text(self, run: Run, context: _Context) -> None:
        if not self._has_typed_formulas or run.code:
            self._runs.append(in_font(run, run.style.font))
            return
        for part in formulas.with_typed_formulas(run):
            self._formula([part], None, context)

    def _inline(self, element: Element, tag: str, context: _Context) -> Visit:
        if tag == "img":
            address, description = element.attr("src"), element.attr("alt")
            if address and description:
                self._runs.append(context.run._replace(text=description, image=address))
            elif description and context.within == "cell":
                self._runs.append(picture(description))
        elif tag == "input" and (sign := elements.box_sign(element)):
            self._runs.append(Run(f" {sign} ", stored=""))
        elif tag in elements.SPACED:
            return self._spaced(element, context, " ")
        return self._children(element, context)

    def _spaced(self, element: Element, context: _Context, space: str) -> Visit:
        self._runs.append(Run(space))
        yield from self._children(element, context)
        self._runs.append(Run(space))

    def _flattened(self, element: Element, context: _Context) -> Visit:
        return self._spaced(element, context, "\n" if context.within == "cell" else " ")

    def _break(self, element: Element, context: _Context) -> None:
        if context.within:
            self._runs.append(Run("\n"))
        else:
            tags = self._tags_of(element)
            self._end_piece(tags.start if tags else None)
            self._pass(tags.content if tags else None)

    def _block(
        self, element: Element, tag: str, level: int, outer: _Context, inner: _Context
    ) -> Visit:
        tags = self._tags_of(element)
        start, content, end = (tags.start, tags.content, tags.end) if tags else (None, None, None)
        self._end_paragraph(outer, start)
        self._pass(start)
        if label := self._notes.holders.get(element):
            inner = inner._replace(nest=(self._containers[label],))
            # An old docutils lays a note out as a table of one row.
            yield from self._children(element, inner)
            self._end_paragraph(inner, end)
        elif level:
            yield from self._children(element, inner._replace(within="heading", heading=element))
            self._end_piece(end)
            self._add(HeadingText(self._pieces[0], level), inner)
        elif tag in elements.PREFORMATTED:
            # HTML drops a line feed that follows the start tag.
            self._cursor = content or self._start
            if self._source.startswith("\n", self._cursor):
                self._start = self._cursor = self._cursor + 1
            yield from self._children(element, inner._replace(within="pre"))
            self._end_piece(end)
            self._add(Code(self._pieces, elements.code_language(element)), inner)
        elif tag == "table" and not elements.is_layout(element):
            yield from self._table(element, inner)
        else:
            inner = _contained(element, tag, inner)
            yield from self._children(element, inner)
            self._end_paragraph(inner, end)
        self._pass(end)

    def _in_pre(self, element: Element, context: _Context, breaks: bool) -> Visit:
        tags = self._tags_of(element)
        if element.tag == "br" or (breaks and self._runs):
            self._end_piece(tags.start if tags else None)
            self._pass(tags.content if tags else None)
        self._cursor = tags.content if tags else self._cursor
        yield from self._children(element, context)
        self._cursor = tags.end if tags and tags.end else self._cursor
        if breaks and self._runs:
            self._end_piece(self._cursor)
            self._pass(self._cursor)

    def _preformatted(self, text: str, context: _Context) -> None:
        for index, part in enumerate(text.split("\n")):
            if index:
                feed = _LINE_FEED.search(self._source, self._cursor)
                self._end_piece(feed.start() if feed else None)
                self._start = self._cursor = feed.end() if feed else self._cursor
            if part:
                look = context.run
                self._runs.append(Run(part, look.style, effect=look.effect, struck=look.struck))

    def _table(self, table: Element, context: _Context) -> Visit:
        rows: list[TableRow] = []
        with_notes: list[Element] = []  # Rows that only hold the table's notes.
        # For a column, a cell from a row above, and the row in which it ends.
        covered: dict[int, tuple[TableCell, int]] = {}
        for part in table:
            if not isinstance(part, Element):
                continue
            if part.tag not in ("thead", "tbody", "tfoot", "tr"):
                yield self.visit(part, context)
                continue
            if part.tag != "tr":  # No cell reaches into the next group of rows.
                covered = {}
            inner = self._context(part, part.tag, context)
            for row in [part] if part.tag == "tr" else part.select("tr"):
                if self._containers and any(e in self._notes.holders for e in row.select("*")):
                    with_notes.append(row)
                    continue
                tags = self._tags_of(row)
                self._pass(tags.start if tags else None)
                cells: list[TableCell] = []
                heads = part.tag == "thead" or not any(c.text.strip() for c in row.select("td"))
                heads = heads and not row.select_one("td img, td input, th[scope=row]")
                rows.append(TableRow(cells, self._place(tags.end if tags else None), heads))
                yield from self._row(row, cells, len(rows), covered, inner)
        self._add(grid_of(rows), context)
        for row in with_notes:
            yield self.visit(row, context)

    def _row(
        self,
        row: Element,
        cells: list[TableCell],
        index: int,
        covered: dict[int, tuple[TableCell, int]],
        context: _Context,
    ) -> Visit:
        context = self._context(row, "tr", context._replace(within="cell"))
        above = {column: cell for column, (cell, end) in covered.items() if end > index}
        for element in row:
            if not isinstance(element, Element) or element.tag in elements.DROPPED:
                continue
            while len(cells) in above:
                cells.append(above[len(cells)])
            yield from self._children(element, self._context(element, element.tag, context))
            has_text = any(map(is_shown, self._runs))
            cell = TableCell(self._runs if has_text else elements.pictures_in(element))
            width = min(max(elements.number(element, "colspan", 1), 1), _WIDEST_SPAN)
            # A height of 0 reaches to the end of the group of rows.
            if (height := elements.number(element, "rowspan", 1) or limits.MAX_LINES) > 1:
                columns = range(len(cells), len(cells) + width)
                covered.update(dict.fromkeys(columns, (cell, index + height)))
            cells += [cell] * width
            self._runs = []
        for column in range(len(cells), max(above, default=-1) + 1):
            cells.append(above.get(column) or TableCell())
        self._cells += len(cells)
        check_cells(self._cells)

    def _pass(self, offset: int | None) -> None:
        """Move on to a tag, which also ends whatever had no end tag."""
        if offset is not None:
            for place in self._unended:
                place.end = offset
            self._unended.clear()
            self._start = offset

    def _place(self, end: int | None) -> Place:
        place = Place(self._start, end)
        if end is None:
            self._unended.append(place)
        return place

    def _end_piece(self, end: int | None) -> None:
        self._pieces.append(InlineText(self._runs, self._place(end)))
        self._runs = []

    def _end_paragraph(self, context: _Context, end: int | None) -> None:
        if self._runs or self._pieces:
            self._end_piece(end)
            self._add(Paragraph(self._pieces), context)

    def _add(self, content: Paragraph | HeadingText | Code | Grid, context: _Context) -> None:
        self.blocks.append(Component(content, context.nest, context.aside))
        self._pieces = []


def _contained(element: Element, tag: str, context: _Context) -> _Context:
    """The context inside a list, an item or a quotation."""
    if tag == "ol":
        if element.attr("reversed") is None:
            return context._replace(numbers=[elements.number(element, "start", 1), 1])
        count = sum(isinstance(child, Element) for child in element)
        return context._replace(numbers=[elements.number(element, "start", count), -1])
    if tag in ("ul", "menu", "dir"):
        return context._replace(numbers=None)
    if tag not in ("li", "blockquote"):
        return context
    marker = "- " if tag == "li" else "> "
    if tag == "li" and (numbers := context.numbers):
        shown = elements.number(element, "value", max(numbers[0], 0))
        marker, numbers[0] = f"{shown}. ", shown + numbers[1]
    # One that holds sections only lays them out.
    if element.select_one(elements.HEADINGS):
        return context
    return context._replace(nest=(*context.nest, Container(marker)))
