"""AsciiDoc: its section titles, delimited blocks and comments."""

import re

from okf_core.extract.lightweight.inline_marks import without_marks
from okf_core.extract.lightweight.typed import COMMENT, MARKUP, Typed
from okf_core.model.extraction import Extraction, Kind

_TITLE = re.compile(r"(={1,6}|#{1,6}) +(\S.*?)(?: +\1)?")
_UNDERLINES = "=-~^+"  # Of the older titles on two lines, by level.
_VERBATIM = re.compile(r"(-{4,}|\.{4,}|\+{4,}|/{4,}|[|,:!]={3,})$|(```)[^`]*$")
_CONTAINER = re.compile(r"={4,}|\*{4,}|_{4,}|--")
_ATTRIBUTES = re.compile(r"\[\[[^\[\]]+\]\]|\[(?:[\w#.%,\"{][^\]]*)?\]")
# These say something to a reader, as [WARNING] and [quote, Author] do.
_TELLING = re.compile(r"\[(?:[A-Z]+\b|(?:quote|verse) *,)|.*\b(?:title|caption)=")
_CODE_STYLE = re.compile(r"\[(?:source|listing|literal)\b")
_FORMULA_STYLE = re.compile(r"\[(?:stem|latexmath|asciimath)\b")
_INDENTED = re.compile(r" +(?![-*.]+ |\w+[.)] |.*(?:::|;;)(?: |$))\S")  # And no item of a list.
_NO_SECTION = re.compile(r"\[(?:discrete|float)\b")
_ENTRY = re.compile(r":(!?[\w-]+!?):(?: +(.*))?")
_DIRECTIVE = re.compile(r"(?:ifn?def|ifeval|endif|include|image)::.*\]|\.[^\s.].*|<<<|'''")
_INLINE = re.compile(
    r"\[\[[^\[\]]*\]\]|\[[#.][^\]]*\](?=[#*_`])|(?:link:|xref:|https?://)\S+?\[(?P<link>[^\]]+)\]"
    r"|`\+?(?P<code>[^`]+?)\+?`|(?<!\w)(?P<sign>[*_#]{1,2})(?P<stressed>\S.*?)(?P=sign)(?!\w)"
)


def read_asciidoc(text: str) -> Extraction:
    document = _AsciidocReader(Typed(text))
    index = 0
    while index < len(document.typed.rows):
        index = document.read(index)
    return document.typed.extraction("asciidoc", document.attributes.get("lang"))


class _AsciidocReader:
    def __init__(self, typed: Typed) -> None:
        self.typed = typed
        self.attributes: dict[str, str] = {}
        self._containers: list[str] = []  # The open delimiters. No section starts inside one.
        self._style = ""  # The attribute lines above the next block.
        self._in_paragraph = False
        self._last_text = ""  # The latest line that is no attribute, comment or directive.

    def read(self, index: int) -> int:
        """Note what starts at a line, and say where the next thing does."""
        row = self.typed.rows[index]
        if not row:
            self._in_paragraph = False
        elif row.startswith("//") and not row.startswith("///"):
            self.typed.set_aside(index, index + 1, COMMENT)
        elif _ATTRIBUTES.fullmatch(row):
            self._in_paragraph, self._style = False, self._style + row
            if not _TELLING.match(row):
                self.typed.set_aside(index, index + 1, MARKUP)
        elif not self._in_paragraph and (entry := _ENTRY.fullmatch(row)):
            self.attributes[entry[1]] = entry[2] or ""
        elif self._in_paragraph or not _DIRECTIVE.fullmatch(row):
            end = self._title(index) or self._delimited(index) or self._code_paragraph(index)
            self._in_paragraph, self._style = not end and row != "+", ""
            self._last_text = row
            return end or index + 1
        return index + 1

    def _title(self, index: int) -> int | None:
        if self._in_paragraph or self._containers or _CODE_STYLE.search(self._style):
            return None
        row, under = self.typed.rows[index], self.typed.row(index + 1)
        if marked := _TITLE.fullmatch(row):
            end, title, level = index + 1, marked[2], len(marked[1])
        elif (
            under
            and under[0] in _UNDERLINES
            and not under.strip(under[0])
            and abs(len(under) - len(row)) <= 1
            and row[0] != " "
            and any(map(str.isalnum, row))
        ):
            end, title, level = index + 2, row, _UNDERLINES.index(under[0]) + 1
        else:
            return None
        if not _NO_SECTION.search(self._style):
            self.typed.add_heading(index, end, index, self._words(title), level)
        return end

    def _words(self, title: str) -> str:
        title = re.sub(r"\{([\w-]+)\}", lambda name: self.attributes.get(name[1], name[0]), title)
        title = without_marks(title, "asciidoc")
        return _INLINE.sub(lambda mark: mark[mark.lastgroup] if mark.lastgroup else "", title)

    def _delimited(self, index: int) -> int | None:
        rows, row = self.typed.rows, self.typed.rows[index]
        is_code = row == "--" and _CODE_STYLE.search(self._style)
        if opening := _VERBATIM.match(row) or (is_code and re.match("(--)", row)):
            closing = opening[opening.lastindex or 0]
            last = next((at for at in range(index + 1, len(rows)) if rows[at] == closing), None)
            end = len(rows) if last is None else last + 1
            if row[0] == "/":
                self.typed.set_aside(index, end, COMMENT)
            else:
                self.typed.mark(index, end, Kind.TABLE if row[1] == "=" else self._verbatim_kind())
                for edge in (index,) if last is None else (index, last):
                    self.typed.set_aside(edge, edge + 1, MARKUP)
            return end
        if not _CONTAINER.fullmatch(row):
            return None
        if row in self._containers:
            del self._containers[self._containers.index(row) :]
        else:
            self._containers.append(row)
        self.typed.set_aside(index, index + 1, MARKUP)
        return index + 1

    def _code_paragraph(self, index: int) -> int | None:
        is_described = self._last_text.endswith(("::", ";;"))  # A term's text may be indented.
        is_literal = not is_described and _INDENTED.match(self.typed.rows[index])
        is_styled = _CODE_STYLE.search(self._style) or _FORMULA_STYLE.search(self._style)
        if self._in_paragraph or not (is_literal or is_styled):
            return None
        end = index
        while self.typed.row(end) and self.typed.row(end) not in self._containers:
            end += 1
        self.typed.mark(index, end, self._verbatim_kind())
        return end

    def _verbatim_kind(self) -> Kind:
        return Kind.FORMULA if _FORMULA_STYLE.search(self._style) else Kind.CODE
