"""A concept for each section of a plan."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from okf_core.layout.furniture.page_labels import page_labels
from okf_core.model.block import SectionBlocks
from okf_core.model.concept import BodyLine, Concept
from okf_core.model.extraction import Extraction, Flow, Ocr, Origin
from okf_core.model.plan import Plan, Section
from okf_core.render.body_lines import BLANK
from okf_core.render.decided import markdown_body
from okf_core.render.description import describe
from okf_core.render.ids import section_ids
from okf_core.render.lightweight import LightweightWriter
from okf_core.render.markdown import MarkdownWriter
from okf_core.render.reflowed import ReflowedWriter

Writer = MarkdownWriter | ReflowedWriter


class WrittenBody(NamedTuple):
    """The parts of a concept that come from its section's blocks."""

    rows: list[BodyLine]
    repeated: tuple[int, ...]
    definitions: list[BodyLine]


def render(
    plan: Plan, blocks: Iterable[SectionBlocks], document: str, source_hash: str | None = None
) -> list[Concept]:
    """`blocks` are those of each section, and `document` is the first segment of every id."""
    writer = writer_for(plan.extraction)
    title = plan.title
    scanned = {n: page.scan.by for n, page in enumerate(plan.extraction.pages, 1) if page.scan}
    labels = page_labels(plan.extraction, plan.draft.asides)
    concepts: list[Concept] = []
    for section, own, id_ in zip(plan.sections, blocks, section_ids(plan, document), strict=True):
        rows, repeated, definitions = written(writer, plan, section, own)
        body = _text(rows)
        headings: tuple[str, ...] = (title,)
        if section.parent is not None:
            parent = concepts[section.parent]
            headings = parent.headings
            if headings != (parent.title,):
                headings += (parent.title,)
        concepts.append(
            Concept(
                id_,
                section.title or title,
                body,
                tuple(row.units for row in rows) or ((),),
                plan.source,
                headings,
                source_hash,
                describe(body),
                plan.extraction.language,
                repeated=repeated,
                definitions=tuple(definitions),
                pictures=tuple(block.picture for block in own.body if block.picture),
                ocr=_ocr(rows, scanned) if scanned else None,
                page_labels=_labels(rows, labels) if labels else (),
            )
        )
    return concepts


def written(writer: Writer, plan: Plan, section: Section, blocks: SectionBlocks) -> WrittenBody:
    """The Markdown of one section."""
    rows = _rows(writer, blocks)
    repeated = _repeated(rows, plan.extraction.lines[section.start].origin)
    if isinstance(writer, MarkdownWriter | LightweightWriter):
        notes = writer.called_notes(_text(rows), section.start, section.end)
        repeated += tuple(place for place, row in enumerate(notes, len(rows)) if row.text)
        rows += notes
    if isinstance(writer, MarkdownWriter):
        definitions = writer.definitions(_text(rows), section.start, section.end)
        return WrittenBody(rows, repeated, definitions)
    return WrittenBody(rows, repeated, [])


def writer_for(extraction: Extraction) -> Writer:
    if extraction.flow is Flow.MARKDOWN:
        return MarkdownWriter(extraction)
    return (LightweightWriter if extraction.marks_code else ReflowedWriter)(extraction)


def _rows(writer: Writer, blocks: SectionBlocks) -> list[BodyLine]:
    rows = _trimmed(
        markdown_body(writer, blocks)
        if isinstance(writer, MarkdownWriter)
        else writer.body(blocks.body)
    )
    return _trimmed([writer.heading(blocks.heading), BLANK, *rows]) if blocks.heading else rows


def _ocr(rows: list[BodyLine], scanned: Mapping[int, Ocr]) -> str | None:
    """Who recognised the first of these rows that is from a scanned page."""
    pages = (unit.origin.page for row in rows for unit in row.units)
    return next((scanned[page].value for page in pages if page and page in scanned), None)


def _labels(rows: list[BodyLine], labels: Mapping[int, str]) -> tuple[tuple[int, str], ...]:
    """The labels of the pages that these rows are from."""
    pages = {unit.origin.page or 0 for row in rows for unit in row.units}
    return tuple((page, labels[page]) for page in sorted(pages) if page in labels)


def _text(rows: list[BodyLine]) -> str:
    return "\n".join(row.text for row in rows)


def _repeated(rows: list[BodyLine], start: Origin) -> tuple[int, ...]:
    """The rows that come from before a section's start, as a repeated header does."""
    return tuple(
        place
        for place, row in enumerate(rows)
        if row.units and row.units[-1].origin.start < start.start
    )


def _trimmed(rows: list[BodyLine]) -> list[BodyLine]:
    filled = [place for place, row in enumerate(rows) if row.text.strip()]
    return rows[filled[0] : filled[-1] + 1] if filled else []
