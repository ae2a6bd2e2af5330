"""The text of slides, text boxes and SmartArt, which is DrawingML."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from okf_core.extract.archive import Relation, integer, is_on
from okf_core.extract.compose.components import Component, ListLevels, Place, Run, paragraph
from okf_core.extract.compose.symbols import in_font
from okf_core.extract.fonts import is_fixed_width
from okf_core.extract.office.equations import formula_runs
from okf_core.model.extraction import Style


def drawn_runs(parent: Element, relations: Mapping[str, Relation]) -> list[Run]:
    """The text of an element, with a line feed between its paragraphs."""
    return list(_runs(parent, relations))[1:]


def _runs(element: Element, relations: Mapping[str, Relation]) -> Iterator[Run]:
    if element.tag in ("r", "fld"):
        yield _run(element, relations)
    elif element.tag in ("oMath", "oMathPara"):
        yield from formula_runs(element, Run(""))
    else:
        if element.tag in ("p", "br"):
            yield Run("\n")
        # Each choice holds the same content, for programs of different ages.
        for child in element[:1] if element.tag == "AlternateContent" else element:
            yield from _runs(child, relations)


def _run(element: Element, relations: Mapping[str, Relation]) -> Run:
    text, properties = element.findtext("t") or "", element.find("rPr")
    if properties is None:
        return Run(text)
    fonts = {font.tag: font.get("typeface", "") for font in properties}
    clicks = (relations.get(click.get("r:id", "")) for click in properties.iter("hlinkClick"))
    rise = integer(properties.get("baseline", "").partition(".")[0].rstrip("%"))
    run = Run(
        text,
        Style(
            bold=is_on(properties.get("b")),
            italic=is_on(properties.get("i")),
            mono=is_fixed_width(fonts.get("latin", "")),
        ),
        link=next((click.target for click in clicks if click and click.kind == "hyperlink"), ""),
        effect="sup" if rise > 0 else "sub" if rise else "",
        struck=properties.get("strike", "noStrike") != "noStrike",
    )
    return in_font(in_font(run, fonts.get("latin", "")), fonts.get("sym", ""), only_private=True)


def smart_art_blocks(diagram: Element, place: Place) -> Iterator[Component]:
    """A diagram's texts as a list, in which each stands under the one that it belongs to."""
    points = {point.get("modelId", str(n)): point for n, point in enumerate(diagram.iter("pt"))}
    links = [link for link in diagram.iter("cxn") if link.get("type", "parOf") == "parOf"]
    children: defaultdict[str, list[str]] = defaultdict(list)
    for link in sorted(links, key=lambda link: integer(link.get("srcOrd"))):
        children[link.get("srcId", "")].append(link.get("destId", ""))
    below = {key for keys in children.values() for key in keys}
    waiting = [(key, 0) for key in sorted(points, key=below.__contains__)][::-1]
    lists = ListLevels()
    while waiting:
        key, level = waiting.pop()
        if (point := points.pop(key, None)) is None:
            continue
        texts = [runs for line in point.iter("p") if (runs := drawn_runs(line, {}))]
        yield from (Component(paragraph(runs, place), lists.item(level, "- ")) for runs in texts)
        waiting += ((child, level + bool(texts)) for child in reversed(children[key]))
