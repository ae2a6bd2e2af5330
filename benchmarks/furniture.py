"""How many running heads reach the bodies, and how much real text is set aside as one.

    python benchmarks/furniture.py PDF... [--misses]

Neither measure uses the engine's own rule.

- Repeats: a line is a head if its text, less its digits, stands at one height in the margin of
  many pages. This misses the heads of short chapters.
- Tags: in a tagged PDF, a line in the margin is a head if its producer marked it as an artifact,
  and any line is real text if it is marked as content. Some producers mark both wrongly.
"""

import argparse
import ctypes
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2
from pypdfium2 import raw

from okf_core.model.extraction import Box, Extraction
from okf_core.workspace import Workspace

MARGIN = 0.1  # Of a page's height.
FEWEST_PAGES, PAGE_SHARE = 4, 0.2  # On which a line must stand to be a repeat.
SAME_HEIGHT = 3  # Points.
REASONS = ("running head", "page number", "watermark")
REPEATS, ARTIFACTS, CONTENT = "repeats", "artifacts", "content"


def in_margin(extraction: Extraction, index: int) -> bool:
    origin = extraction.lines[index].origin
    height = extraction.pages[origin.page - 1].height
    return origin.box.bottom < MARGIN * height or origin.box.top > (1 - MARGIN) * height


def repeats(extraction: Extraction) -> set[int]:
    """The lines in the margin that come back on many pages."""
    places = defaultdict(list)
    for index, line in enumerate(extraction.lines):
        if in_margin(extraction, index):
            height = round(line.origin.box.top / SAME_HEIGHT)
            places[re.sub(r"\d+", "#", line.text), height].append(index)
    least = max(FEWEST_PAGES, PAGE_SHARE * len(extraction.pages))
    return {
        index
        for indexes in places.values()
        if len({extraction.lines[index].origin.page for index in indexes}) >= least
        for index in indexes
    }


def marked_texts(page: pypdfium2.PdfPage) -> Iterator[tuple[Box, str]]:
    """The box of each piece of text that is marked as an artifact or as content."""
    left, _, _, top = page.get_bbox()
    name, length = (ctypes.c_ushort * 64)(), ctypes.c_ulong()
    for item in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=1):
        names = []
        for place in range(raw.FPDFPageObj_CountMarks(item)):
            mark = raw.FPDFPageObj_GetMark(item, place)
            raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
            names.append(bytes(name)[: length.value - 2].decode("utf-16-le", "replace"))
        if "Artifact" in names or raw.FPDFPageObj_GetMarkedContentID(item) >= 0:
            x0, y0, x1, y1 = item.get_bounds()
            box = Box(x0 - left, top - y1, x1 - left, top - y0)
            yield box, ARTIFACTS if "Artifact" in names else CONTENT


def truth(path: Path, extraction: Extraction) -> dict[str, set[int]]:
    """The lines that each measure knows."""
    known = {REPEATS: repeats(extraction), ARTIFACTS: set(), CONTENT: set()}
    with closing(pypdfium2.PdfDocument(path)) as document:
        for page, shown in zip(extraction.pages, document, strict=True):
            texts = [] if page.turn or shown.get_rotation() else list(marked_texts(shown))
            for index in range(page.start, page.end) if texts else ():
                own = extraction.lines[index].origin.box
                kinds = {
                    kind
                    for box, kind in texts
                    if own.top < (box.top + box.bottom) / 2 < own.bottom
                    and own.left < (box.left + box.right) / 2 < own.right
                }
                if kinds == {CONTENT} or (kinds == {ARTIFACTS} and in_margin(extraction, index)):
                    known[kinds.pop()].add(index)
    # A producer that marks no artifact at all marks its heads as content.
    known[CONTENT] = known[CONTENT] - known[REPEATS] if known[ARTIFACTS] else set()
    return known


def mistakes(
    known: dict[str, set[int]], furniture: Collection[int], aside: Collection[int]
) -> dict[str, set[int]]:
    """The heads that are not set aside, and the content that is taken for furniture."""
    return {
        name: lines.intersection(furniture) if name == CONTENT else lines.difference(aside)
        for name, lines in known.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdfs", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the lines that are wrong")
    args = parser.parse_args()
    wrong_in_all, known_in_all = Counter(), Counter()
    print("| Source | Repeats in bodies | Artifacts in bodies | Content set aside |")
    for path in args.pdfs:
        with Workspace.open(path) as workspace:
            plan = workspace.analyse(path).plan
        aside = {i: one.reason for one in plan.asides for i in range(one.start, one.end)}
        known = truth(path, plan.extraction)
        wrong = mistakes(known, [i for i, reason in aside.items() if reason in REASONS], aside)
        print(f"| {path.name} |", *(f"{len(wrong[name])}/{len(known[name])} |" for name in known))
        for name, indexes in wrong.items():
            wrong_in_all[name] += len(indexes)
            known_in_all[name] += len(known[name])
            for line in map(plan.extraction.lines.__getitem__, sorted(indexes) * args.misses):
                print(f"  {name}, page {line.origin.page}: {line.text}")
    print("| All |", *(f"{wrong_in_all[name]}/{count} |" for name, count in known_in_all.items()))


if __name__ == "__main__":
    main()
