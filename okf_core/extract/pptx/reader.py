"""A PowerPoint presentation as a section for each slide."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from okf_core.extract.archive import Archive, integer, target_of
from okf_core.extract.compose.components import (
    Component,
    Container,
    HeadingText,
    InlineText,
    Place,
    Run,
    heading,
    paragraph,
    words,
)
from okf_core.extract.compose.writer import compose
from okf_core.extract.pptx.shapes import FURNITURE, Slide, placeholder
from okf_core.model import limits
from okf_core.model.extraction import Extraction

_LONGEST_STAND_IN = 80
_USUAL_SIZE = 1800  # Hundredths of a point.


def read_pptx(data: bytes) -> Extraction:
    archive = Archive(data, ".pptx")
    main = archive.main_part()
    root, relations = archive.xml(main), archive.relations(main)
    slides = root.findall("sldIdLst/sldId")
    limits.check(len(slides), limits.MAX_PAGES, "slides")
    sections = root.findall(".//sectionLst/section")
    # A lone section is one that PowerPoint made by itself.
    section_of = {s.get("id"): it for it in sections for s in it.iter("sldId") if len(sections) > 1}
    templates: dict[str, list[Element]] = {}
    blocks: list[Component] = []
    current = None
    for number, entry in enumerate(slides, 1):
        section = section_of.get(entry.get("id"))
        if section is not None and section is not current:
            blocks.append(heading(section.get("name", ""), 1, Place(unit=f"slide {number}")))
        current = section
        part = relations[entry.get("r:id", "")].target
        blocks += _slide(archive, part, number, 1 if section is None else 2, templates)
    return compose("pptx", blocks)


def _slide(
    archive: Archive, part: str, number: int, level: int, templates: dict[str, list[Element]]
) -> Iterator[Component]:
    relations = archive.relations(part)
    layout = target_of(relations, "slideLayout")
    if layout and layout not in templates:
        master = archive.related(archive.relations(layout), "slideMaster")
        templates[layout] = [archive.xml(layout), master]
    place = Place(unit=f"slide {number}")
    slide = Slide(archive, relations, templates.get(layout, ()), place)
    shapes = [shape for tree in archive.xml(part).iter("spTree") for shape in slide.shapes(tree)]
    title = _title_shape(slide, shapes)
    runs = [Run(f"Slide {number}")] if title is None else slide.runs(title)
    yield Component(HeadingText(InlineText(runs, place), level))
    for shape in shapes:
        if shape is not title:
            yield from slide.blocks(shape)
    for shape in archive.related(relations, "notesSlide").iter("sp"):
        notes = Slide(archive, {}, (), place).runs(shape)
        if placeholder(shape)[0] == "body" and words(notes).strip():
            content = paragraph([Run("Notes: "), *notes], Place(unit=f"slide {number}, notes"))
            yield Component(content, (Container("> "),))


def _title_shape(slide: Slide, shapes: list[Element]) -> Element | None:
    """The title placeholder, or else the short text that is largest or is read first."""
    texts = {shape: words(slide.runs(shape)).strip() for shape in shapes if shape.tag == "sp"}
    for shape, text in texts.items():
        if text and placeholder(shape)[0] in ("title", "ctrTitle"):
            return shape
    short = [
        shape
        for shape, text in texts.items()
        if len(text) <= _LONGEST_STAND_IN
        and text.count("\n") < 2
        and any(map(str.isalpha, text))
        and placeholder(shape)[0] not in FURNITURE
    ]
    best = max(short, key=_size, default=None)
    if best is None or (best is not shapes[0] and _size(best) <= _size(shapes[0])):
        return None
    return best


def _size(shape: Element) -> int:
    return max((integer(run.get("sz")) for run in shape.iter("rPr")), default=0) or _USUAL_SIZE
