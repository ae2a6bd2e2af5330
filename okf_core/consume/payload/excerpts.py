"""A part of a concept's body, with where that very text came from."""

from collections.abc import Iterator

from okf_core.consume.passages.pieces import Passage
from okf_core.model.concept import Concept
from okf_core.model.extraction import Box, Origin, bounds
from okf_core.model.payload import Excerpt, Region


def whole(concept: Concept) -> Passage:
    return Passage(0, len(concept.body))


def excerpt_of(
    concept: Concept, part: Passage, rank: int, score: float, supersedes: str | None = None
) -> Excerpt:
    origins = [o for line in origins_by_line(concept, part) for o in line] or [Origin(1, 1, 1, 1)]
    first = min(origins, key=lambda origin: (origin.line, origin.column))
    end_line, end_column = max((origin.end_line, origin.end_column) for origin in origins)
    pages = {origin.page for origin in origins if origin.page}
    excerpt: Excerpt = {
        "concept": concept.id,
        "rank": rank,
        "score": score,
        "title": concept.title,
        "headings": list(concept.headings),
        "text": part.opening + concept.body[part.start : part.end] + part.closing,
        "cut": part != whole(concept),
        "source": concept.source,
        "line": first.line,
        "column": first.column,
        "end_line": end_line,
        "end_column": end_column,
        "page": first.page,
        "end_page": max(pages, default=None),
    }
    labels = {str(page): label for page, label in concept.page_labels if page in pages}
    if labels := {page: label for page, label in labels.items() if label != page}:
        excerpt["page_labels"] = labels
    if concept.ocr:
        excerpt["ocr"] = concept.ocr
    if excerpt["cut"]:
        excerpt["span"] = [part.start, part.end]
    if regions := _regions(origins):
        excerpt["regions"] = regions
    if first.unit:
        excerpt["unit"] = first.unit
    if concept.stale_after:
        excerpt["stale_after"] = concept.stale_after
    if concept.superseded_by:
        excerpt["superseded_by"] = concept.superseded_by
    if supersedes:
        excerpt["supersedes"] = supersedes
    return excerpt


def origins_by_line(concept: Concept, part: Passage) -> Iterator[list[Origin]]:
    """For each line of the part. A table's header from an earlier section has none."""
    body = concept.body
    number = body.count("\n", 0, part.start)
    start = body.rfind("\n", 0, part.start) + 1
    for at, text in enumerate(body[start : part.end].split("\n"), number):
        units = () if at in concept.repeated else concept.units[at]
        yield [
            unit.origin
            for unit, following in zip(units, [*units[1:], None], strict=False)
            if (start + unit.offset < part.end or not text)
            and (following is None or start + following.offset > part.start)
        ]
        start += len(text) + 1


def _regions(origins: list[Origin]) -> list[Region]:
    """One box for each run of lines down a column of a page."""
    regions: list[Region] = []
    for origin in sorted(origins, key=lambda origin: origin.line):
        if origin.page is None or origin.box is None:
            continue
        box = Box._make(round(float(edge), 1) for edge in origin.box)
        last = Box(*regions[-1]["box"]) if regions and regions[-1]["page"] == origin.page else None
        if last and box.bottom > last.top:
            regions[-1]["box"] = list(bounds([last, box]))
        else:
            regions.append({"page": origin.page, "box": list(box)})
    return regions
