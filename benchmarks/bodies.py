"""How well concept bodies keep paragraphs, hyphens, code and tables.

    python benchmarks/bodies.py CORPUS [--misses]

The truth for a PDF or a text file is its publisher's own HTML or XML of the same document. The
second table counts, for every PDF, the letters and digits that its concepts lose or gain.
"""

import argparse
import re
import unicodedata
from collections import Counter
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path

from okf_core.extract import source_text
from okf_core.model.concept import BodyLine, Concept
from okf_core.model.extraction import Line
from okf_core.workspace import Workspace
from okf_core.workspace.project.concepts import concepts_of

PAIRS = {
    "twins/debian-policy/policy.pdf": "twins/debian-policy/html/*.html",
    "twins/debian-policy/policy.txt": "twins/debian-policy/html/*.html",
    "twins/oasis-sarif/sarif.pdf": "twins/oasis-sarif/sarif.htm",
    "pdf/oasis-cvrf-word.pdf": "html/word-export-oasis-cvrf.html",
    "reference/plos-one-frogs/plos-one-frogs.pdf": "reference/plos-one-frogs/*.xml",
    "reference/renal-failure-readmission/renal-failure-readmission.pdf": "reference/renal*/*.xml",
}
LEAST_WORDS = 15
LEAST_CODE_LETTERS = 8
LABEL = re.compile(r"^\W*\(?[a-z]{1,3}[.)] ")


class Twin(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[str] = []
        self.code: list[str] = []
        self.rows: list[list[str]] = []
        self._into: list[str] | None = None
        self._in_cell = False
        self._tag = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br" and self._into:
            self._into[-1] += "\n"
        elif tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th") and self.rows:
            self._open(self.rows[-1])
            self._in_cell = True
        elif tag in ("p", "pre") and not self._in_cell:
            is_code = tag == "pre" or "code" in (dict(attrs).get("class") or "").lower()
            self._open(self.code if is_code else self.paragraphs)
            self._tag = tag

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th") or (tag in ("p", "pre") and not self._in_cell):
            self._into, self._in_cell = None, False

    def handle_data(self, data: str) -> None:
        if self._into is not None:
            self._into[-1] += data if self._tag == "pre" else data.replace("\n", " ")

    def _open(self, texts: list[str]) -> None:
        texts.append("")
        self._into = texts


def letters(text: str) -> str:
    """Formats differ in their quotes, bullets and the numbers of notes, but not in these."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", text))).lower()


def hyphen_places(text: str) -> set[int]:
    return {len(letters(text[: mark.start()])) for mark in re.finditer("[-\u2010\u2011]", text)}


def sorted_rows(concepts: list[Concept]) -> tuple[list[BodyLine], list[str], list[tuple[str, ...]]]:
    prose, code, table = [], [], []
    for concept in concepts:
        fenced = False
        for row in map(BodyLine, concept.body.split("\n"), concept.units):
            if row.text.lstrip().startswith("```"):
                fenced = not fenced
            elif fenced:
                code.append(letters(row.text))
            elif not row.text.startswith("| "):
                prose.append(row)
            elif cells := cell_keys(re.split(r"(?<!\\)\|", row.text)):
                table.append(cells)
    return prose, code, table


def cell_keys(cells: list[str]) -> tuple[str, ...]:
    keys = ("".join(filter(str.isalnum, unicodedata.normalize("NFKC", cell))) for cell in cells)
    return tuple(filter(None, keys))


def score(concepts: list[Concept], lines: tuple[Line, ...], twin: Twin, misses: bool) -> list[str]:
    prose, code, table = sorted_rows(concepts)
    ours = {letters(LABEL.sub("", row.text)): row for row in prose}
    wanted = [" ".join(p.split()) for p in twin.paragraphs if len(p.split()) >= LEAST_WORDS]
    wanted = [LABEL.sub("", paragraph) for paragraph in wanted]
    found = [(text, ours[letters(text)]) for text in wanted if letters(text) in ours]
    hyphens: Counter[tuple[bool, bool]] = Counter()
    for text, row in found:
        for unit, following in pairwise(row.units):
            if lines[unit.origin.line - 1].text.rstrip().endswith(("-", "\u2010")):
                before = LABEL.sub("", row.text[: following.offset])
                real = len(letters(before)) in hyphen_places(text)
                kept = before.rstrip().endswith(("-", "\u2010"))
                hyphens[real, kept] += 1
                if misses and real != kept:
                    print("  hyphen:", before[-20:], row.text[following.offset :][:20])
    if misses:
        print(*(f"  paragraph: {text}" for text in wanted if letters(text) not in ours), sep="\n")
    listed = [letters(row) for block in twin.code for row in block.split("\n")]
    listed = [row for row in listed if len(row) >= LEAST_CODE_LETTERS]
    rows = [keys for keys in map(cell_keys, twin.rows) if len(keys) > 1]
    total, fenced = sum(hyphens.values()), "".join(code)
    return [
        f"{len(found)}/{len(wanted)}",
        f"{hyphens[True, True] + hyphens[False, False]}/{total}",
        f"{hyphens[False, True] + hyphens[False, False]}/{total}",
        f"{sum(row in code for row in listed)}/{len(listed)}",
        f"{sum(letters(text) in fenced for text in wanted)}/{len(wanted)}",
        f"{sum(row in table for row in rows)}/{len(rows)}",
        f"{sum(row in rows for row in table)}/{len(table)}",
    ]


def compare_twins(workspace: Workspace, corpus: Path, misses: bool) -> None:
    print(
        "| Source | Paragraphs whole | Hyphens right | If all were dropped | Code lines fenced "
        "| Paragraphs taken for code | Rows found | Our rows that are true |"
    )
    for source, pattern in PAIRS.items():
        twin = Twin()
        for path in sorted(corpus.glob(pattern)):
            if "index" not in path.name:
                twin.feed(source_text(path.name, path.read_bytes()).replace("\r", ""))
        analysis = workspace.analyse(corpus / source)
        concepts = concepts_of(workspace, analysis)
        figures = score(concepts, analysis.plan.extraction.lines, twin, misses)
        print("|", " | ".join([Path(source).name, *figures]), "|")


def count_losses(workspace: Workspace, corpus: Path) -> None:
    print("\n| Source | Letters and digits | Lost | Gained | Table rows |")
    for path in sorted(corpus.glob("pdf/*.pdf")):
        analysis = workspace.analyse(path)
        plan, concepts = analysis.plan, concepts_of(workspace, analysis)
        aside = {index for one in plan.asides for index in range(one.start, one.end)}
        texts = (line.text for at, line in enumerate(plan.extraction.lines) if at not in aside)
        given = Counter(filter(str.isalnum, "".join(texts)))
        rows = [
            row
            for concept in concepts
            for place, row in enumerate(concept.body.split("\n"))
            if place not in concept.repeated
        ]
        written = Counter(filter(str.isalnum, "".join(rows)))
        figures = [given, given - written, written - given]
        tabular = sum(row.startswith("| ") and not row.startswith("| --- |") for row in rows)
        print(f"| {path.name} |", " | ".join(str(c.total()) for c in figures), f"| {tabular} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the twins' misses, and stop")
    args = parser.parse_args()
    with Workspace.open(args.corpus) as workspace:
        compare_twins(workspace, args.corpus.absolute(), args.misses)
        if not args.misses:
            count_losses(workspace, args.corpus.absolute())


if __name__ == "__main__":
    main()
