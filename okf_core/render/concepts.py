"""A concept for each section of a plan."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Protocol

from okf_core.model.concept import BodyLine, Concept
from okf_core.model.extraction import Flow, Origin
from okf_core.model.plan import Plan, Section
from okf_core.model.table import Table
from okf_core.render.description import describe
from okf_core.render.ids import section_ids
from okf_core.render.markdown import MarkdownWriter
from okf_core.render.passages import BLANK
from okf_core.render.plain import PlainWriter
from okf_core.render.typeset import TypesetWriter


class Writer(Protocol):
    """Turns the lines of one flow into Markdown."""

    def heading(self, indexes: Sequence[int]) -> BodyLine: ...
    def body(self, indexes: Sequence[int]) -> list[BodyLine]: ...


def render(
    plan: Plan, document: str, source_hash: str | None = None, tables: Sequence[Table] = ()
) -> list[Concept]:
    lines = plan.extraction.lines
    kept = bytearray(b"\1") * len(lines)
    for aside in plan.asides:
        kept[aside.start : aside.end] = bytes(aside.end - aside.start)
    writer = _writer(plan, kept, tables)
    title = document_title(plan)
    concepts: list[Concept] = []
    for section, id_ in zip(plan.sections, section_ids(plan, document), strict=True):
        rows = _rows(writer, section, kept)
        body = "\n".join(row.text for row in rows)
        headings: tuple[str, ...] = (title,)
        if section.parent is not None:
            parent = concepts[section.parent]
            headings = parent.headings
            if headings != (parent.title,):
                headings += (parent.title,)
        definitions = []
        if isinstance(writer, MarkdownWriter):
            definitions = writer.definitions(body, section.start, section.end)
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
                repeated=_repeated(rows, lines[section.start].origin),
                definitions=tuple(definitions),
            )
        )
    return concepts


def document_title(plan: Plan) -> str:
    """The declared title, else the heading that all others stand under, else the file's name."""
    if plan.draft.title:
        return plan.draft.title
    top = [section for section in plan.sections if section.depth == 1]
    return top[0].title if len(top) == 1 else PurePosixPath(plan.source).stem


def _writer(plan: Plan, kept: bytearray, tables: Sequence[Table]) -> Writer:
    if plan.extraction.flow is Flow.TYPESET:
        return TypesetWriter(plan.extraction, kept, tables)
    if plan.extraction.flow is Flow.PLAIN:
        return PlainWriter(plan.extraction)
    return MarkdownWriter(plan.extraction)


def _rows(writer: Writer, section: Section, kept: bytearray) -> list[BodyLine]:
    rows = _trimmed(writer.body([i for i in range(section.body, section.end) if kept[i]]))
    if heading := [i for i in range(section.start, section.body) if kept[i]]:
        rows = _trimmed([writer.heading(heading), BLANK, *rows])
    return rows


def _repeated(rows: list[BodyLine], start: Origin) -> tuple[int, ...]:
    return tuple(
        place
        for place, row in enumerate(rows)
        if row.units and row.units[-1].origin.start < start[:2]
    )


def _trimmed(rows: list[BodyLine]) -> list[BodyLine]:
    filled = [place for place, row in enumerate(rows) if row.text.strip()]
    return rows[filled[0] : filled[-1] + 1] if filled else []
