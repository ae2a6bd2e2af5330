"""The readers' speed beside another reader, the words that they lose, and how their cost grows.

    python benchmarks/readers.py CORPUS

Times are CPU seconds, the best of three. "Words kept" is the share of the other reader's words
that our extraction has too, each counted as often as it occurs.
"""

import csv
import io
import json
import os
import re
import subprocess
import sys
import time
import tracemalloc
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import docx
import openpyxl
import pptx
from lxml import html
from markdown_it import MarkdownIt

from okf_core.extract import extract

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.samples import FORMATS, SECTIONS, sample

USUAL_SECTIONS = {"pptx": 30}  # Elsewhere 300, which is some 100 pages.


def by_python_docx(data: bytes) -> Iterator[str]:
    document = docx.Document(io.BytesIO(data))
    yield from (paragraph.text for paragraph in document.paragraphs)
    # A merged cell is listed once for each column that it spans.
    for table in document.tables:
        yield from {c._tc: c.text for row in table.rows for c in row.cells}.values()


def by_openpyxl(data: bytes) -> Iterator[str]:
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
        yield from (cell for row in sheet.values for cell in row if isinstance(cell, str))


def by_python_pptx(data: bytes) -> Iterator[str]:
    for slide in pptx.Presentation(io.BytesIO(data)).slides:
        yield from (shape.text_frame.text for shape in slide.shapes if shape.has_text_frame)
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            yield notes.text


def by_lxml(data: bytes) -> Iterator[str]:
    yield from html.fromstring(data).xpath("//body//text()[not(parent::script|parent::style)]")


def by_markdown_it(data: bytes) -> Iterator[str]:
    yield from (token.content for token in MarkdownIt().parse(data.decode()))


def by_pandoc(data: bytes) -> Iterator[str]:
    command = ("pandoc", "--sandbox", "--from=rtf", "--to=plain")
    yield subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode()


def odt_paragraphs(data: bytes) -> Iterator[str]:
    root = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("content.xml"))
    for element in root.iter():
        if element.tag.endswith(("}s", "}tab", "}line-break", "}p", "}h", "}note-citation")):
            element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
    yield "".join(root.itertext())


def epub_pages(data: bytes) -> Iterator[str]:
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        for name in book.namelist():
            if name.endswith("html") and name != "nav.xhtml":
                yield from by_lxml(book.read(name))


PEERS: dict[str, tuple[str, Callable[[bytes], Iterator[str]]]] = {
    ".md": ("markdown-it-py", by_markdown_it),
    ".html": ("lxml, bare text", by_lxml),
    ".docx": ("python-docx", by_python_docx),
    ".xlsx": ("openpyxl", by_openpyxl),
    ".pptx": ("python-pptx", by_python_pptx),
    ".epub": ("lxml, bare text", epub_pages),
    ".xml": ("ElementTree", lambda data: ElementTree.fromstring(data).itertext()),
    ".csv": ("csv", lambda data: map(" ".join, csv.reader(io.StringIO(data.decode())))),
    ".json": ("json", lambda data: strings(json.loads(data))),
    ".odt": ("ElementTree", odt_paragraphs),
    ".rtf": ("pandoc", by_pandoc),
}


def strings(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from strings(member)
    elif isinstance(value, str):
        yield value


def cpu_seconds(work: Callable[[], object]) -> float:
    def clock() -> float:
        times = os.times()
        return time.process_time() + times.children_user + times.children_system

    spent = []
    for _ in range(3):
        start = clock()
        work()
        spent.append(clock() - start)
    return min(spent)


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\W_]+", text))


def compare(corpus: Path) -> None:
    paths = defaultdict(list)
    for path in sorted(corpus.rglob("*")):
        if "bundles" not in path.parts and not path.name.endswith((".truth.json", "README.md")):
            paths[path.suffix.replace(".htm", ".html", path.suffix == ".htm")].append(path)
    for extension, (name, peer) in PEERS.items():
        ours = theirs = kept = total = 0.0
        for path in paths[extension]:
            data = path.read_bytes()
            ours += cpu_seconds(partial(extract, path.name, data))
            theirs += cpu_seconds(lambda: list(peer(data)))  # noqa: B023
            lines = extract(path.name, data).lines
            found = words(" ".join(line.text for line in lines))
            found |= words(" ".join(line.bare for line in lines))
            wanted = words(" ".join(peer(data)))
            kept, total = kept + (found & wanted).total(), total + wanted.total()
        print(
            f"{extension:6}{len(paths[extension]):3} files  {ours:5.2f} s  {name:16}{theirs:5.2f} s"
            f"  words kept {kept:,.0f}/{total:,.0f} ({kept / total:.2%})"
        )


def grow() -> None:
    for extension in FORMATS:
        costs = []
        for factor in (1, 10):
            count = USUAL_SECTIONS.get(extension, 300) * factor
            sections = [(f"Step {n}", f"{n} {SECTIONS[n % 3][1] * 20}") for n in range(count)]
            read = partial(extract, f"a.{extension}", sample(extension, sections))
            seconds = cpu_seconds(read)
            tracemalloc.start()
            read()
            costs.append((seconds, tracemalloc.get_traced_memory()[1]))
            tracemalloc.stop()
        (seconds, memory), (more_seconds, more_memory) = costs
        print(
            f".{extension:5}ten times the size: {more_seconds / seconds:4.1f} x the time "
            f"({more_seconds:.2f} s), {more_memory / memory:4.1f} x Python's memory"
        )


if __name__ == "__main__":
    compare(Path(sys.argv[1]))
    grow()
