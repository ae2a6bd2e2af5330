"""What the graphics in a document, a slide or a sheet say."""

import posixpath
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from okf_core.extract.archive import Archive, Relation
from okf_core.extract.compose.components import Component, Place, Run, picture
from okf_core.extract.office.charts import chart_blocks
from okf_core.extract.office.drawn_text import smart_art_blocks

# The elements that refer to a chart and to SmartArt, and the attribute that names its part.
PART_REFERENCES = {"chart": "r:id", "relIds": "r:dm"}


def graphic_blocks(
    archive: Archive, relations: Mapping[str, Relation], reference: Element, place: Place
) -> Iterator[Component]:
    """The chart or SmartArt that one of `PART_REFERENCES` stands for."""
    relation = relations.get(reference.get(PART_REFERENCES[reference.tag], ""))
    if relation and relation.target in archive:
        read = chart_blocks if reference.tag == "chart" else smart_art_blocks
        yield from read(archive.xml(relation.target), place)


def picture_run(drawing: Element, relations: Mapping[str, Relation]) -> Run:
    """A picture's description, or else its file's name, which tells a tick from a cross."""
    elements = list(drawing.iter())
    described = (e.get(key, "").strip() for key in ("descr", "alt", "title") for e in elements)
    files = (relations.get(e.get("r:embed") or e.get("r:id", "")) for e in elements)
    names = (posixpath.basename(file.target) for file in files if file and file.kind == "image")
    return picture(next(filter(None, described), "") or next(names, ""))
