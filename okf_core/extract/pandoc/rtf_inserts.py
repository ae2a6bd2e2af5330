"""Carry RTF's notes, formulas and pictures past pandoc, with a word in the place of each.

pandoc drops formulas and LibreOffice's notes, and takes a table's rows into the note of a cell.
"""

import re
from collections.abc import Callable
from html import escape, unescape
from xml.etree.ElementTree import Element, SubElement

from okf_core.extract.compose.components import Run
from okf_core.extract.office.equations import formula_runs
from okf_core.extract.pandoc.rtf_characters import restore_characters

_NOTE = re.compile(rb"\{\s*(?:\\\*\s*)?\\footnote(?![a-z])")
_FORMULA = re.compile(rb"\{\s*\\mmath(?![A-Za-z])")
_PICTURE = re.compile(rb"\{\s*(?:\\\*\s*\\shppict|\\pict)(?![a-z])")
_PICTURE_FOR_OLD_READERS = re.compile(rb"\{\s*\\nonshppict(?![a-z])")
_BRACE = re.compile(rb"\\.|[{}]", re.DOTALL)
# What would make a note a heading, a cell or an item, as the text that calls it may be.
_PLACING = re.compile(rb"(\\\\)|\\(?:intbl|itap|outlinelevel|s|ls|ilvl|(par))(?![a-z])-?\d* ?")
_MATH_TOKEN = re.compile(
    r"\{\s*(?:\\\*\s*)?\\m(?P<tag>[A-Za-z]+)(?![A-Za-z\d]) ?|(?P<opening>\{)|(?P<closing>\})"
    r"|\\[A-Za-z]+-?\d* ?|\\(?P<escaped>[\\{}])|\\.|(?P<text>[^\\{}\r\n]+)"
)
_PICTURE_WORD = "zqpictqz"
_CALL_WORD = re.compile(r"zqcall(\d+)qz")
_NOTE_WORD = re.compile(r"<p>zqnote(\d+)qz")
_FORMULA_WORD = re.compile(r"zqmath\d+qz")


class Inserts:
    def __init__(self) -> None:
        self._notes: list[bytes] = []
        self._formulas: dict[str, str] = {}  # As HTML, by the word that stands for each.

    def taken_out(self, data: bytes) -> bytes:
        """The file without formulas and pictures, and with its notes as paragraphs at its end."""
        data = _replaced(_replaced(data, _FORMULA, self._formula), _NOTE, self._note)
        data = _replaced(data, _PICTURE_FOR_OLD_READERS, lambda _: b"")
        data = _replaced(data, _PICTURE, lambda _: f"{{{_PICTURE_WORD}}}".encode())
        if not self._notes:
            return data
        text, brace, rest = data.rpartition(b"}")
        return b"".join((text, rb"\par", *self._notes, brace, rest))

    def put_back(self, markup: str) -> str:
        markup = _CALL_WORD.sub(r'<a href="#fn\1" role="doc-noteref">\1</a>', markup)
        markup = _NOTE_WORD.sub(r'<p id="fn\1">', markup).replace(_PICTURE_WORD, "<img>")
        return _FORMULA_WORD.sub(lambda word: self._formulas.get(word[0], word[0]), markup)

    def _note(self, content: bytes) -> bytes:
        number = len(self._notes) + 1
        text = _PLACING.sub(lambda word: word[1] or (rb"\line " if word[2] else b"{}"), content)
        self._notes.append(rb"\pard\plain {zqnote%dqz}{%b}\par" % (number, text))
        return b"{zqcall%dqz}" % number

    def _formula(self, content: bytes) -> bytes:
        runs = formula_runs(_as_omml(content.decode("latin-1")), Run(""))
        spans = (f'<span class="math" data-tex="{escape(r.tex)}"></span>' for r in runs if r.tex)
        word = f"zqmath{len(self._formulas)}qz"
        self._formulas[word] = "<br>".join(spans)
        return f"{{{word}}}".encode()


def _replaced(data: bytes, opening: re.Pattern[bytes], stand_in: Callable[[bytes], bytes]) -> bytes:
    """With a stand-in for the content of each group that opens so."""
    parts: list[bytes] = []
    done = 0
    while found := opening.search(data, done):
        depth = 0
        for brace in _BRACE.finditer(data, found.start()):
            depth += (brace[0] == b"{") - (brace[0] == b"}")
            if not depth:
                break
        if depth:
            break
        parts += data[done : found.start()], stand_in(data[found.end() : brace.start()])
        done = brace.end()
    return b"".join((*parts, data[done:]))


def _as_omml(content: str) -> Element:
    """RTF has Word's elements as groups, each named by its first word, and values as their text."""
    root = Element("math")
    groups = [root]
    for token in _MATH_TOKEN.finditer(content):
        if token["tag"]:
            groups.append(SubElement(groups[-1], token["tag"]))
        elif token["opening"]:
            groups.append(groups[-1])
        elif token["closing"]:
            groups = groups[:-1] or groups
        else:
            groups[-1].text = (groups[-1].text or "") + (token["text"] or token["escaped"] or "")
    for element in list(root.iter()):
        text = unescape(restore_characters(escape(element.text or "")))
        if element.tag == "r":
            SubElement(element, "t").text = text
        else:
            element.set("val", text.strip())
    return root
