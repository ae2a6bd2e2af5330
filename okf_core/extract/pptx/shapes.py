"""What the shapes of one slide say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from okf_core.extract.archive import Archive, Relation, integer, is_on
from okf_core.extract.compose.components import (
    Component,
    Grid,
    GridRow,
    ListLevels,
    Place,
    Run,
    paragraph,
    plain,
)
from okf_core.extract.fonts import is_fixed_width
from okf_core.extract.pptx.order import Shape, reading_order
from okf_core.model.extraction import Style

FURNITURE = {"sldNum": "page number", "ftr": "running head", "dt": "running head"}
_BULLETS = ("buNone", "buAutoNum", "buChar", "buBlip")


def placeholder(shape: Element) -> tuple[str, str]:
    """Its type and index in the layout; both empty for a free shape."""
    found = shape.find("*/nvPr/ph")
    return ("", "") if found is None else (found.get("type", "body"), found.get("idx", "0"))


class Slide:
    def __init__(
        self,
        archive: Archive,
        relations: dict[str, Relation],
        templates: Sequence[Element],
        place: Place,
    ) -> None:
        """`templates` are the slide's layout and its master."""
        self._archive, self._relations, self._place = archive, relations, place
        self._templates = templates

    def shapes(self, tree: Element) -> Iterator[Element]:
        """In reading order, with each group kept together."""
        elements = [
            element
            for child in tree
            for element in (
                child.findall("Choice[1]/*") if child.tag == "AlternateContent" else [child]
            )
            if element.tag == "graphicFrame" or any(t.text for t in element.iter("t"))
        ]
        for shape in reading_order([Shape(e, self._box(e)) for e in elements]):
            yield from (
                self.shapes(shape.element) if shape.element.tag == "grpSp" else [shape.element]
            )

    def blocks(self, shape: Element) -> Iterator[Component]:
        if (table := shape.find(".//tbl")) is not None:
            rows = ([self.runs(cell) for cell in row.iter("tc")] for row in table.iter("tr"))
            yield Component(Grid([GridRow(cells, self._place) for cells in rows]))
        elif (chart := self._part(shape.find(".//chart"), "r:id")) is not None:
            yield from self._chart(chart)
        elif (diagram := self._part(shape.find(".//relIds"), "r:dm")) is not None:
            for line in diagram.iter("p"):
                yield Component(paragraph(self.runs(line), self._place), ListLevels().item(0, "- "))
        else:
            aside = FURNITURE.get(placeholder(shape)[0])
            yield from (block._replace(aside=aside) for block in self._text(shape))

    def runs(self, parent: Element) -> list[Run]:
        runs = []
        for element in parent.iter():
            if element.tag in ("p", "br"):
                runs.append(Run("\n"))
            elif element.tag in ("r", "fld"):
                runs.append(self._run(element))
        return runs[1:]

    def _run(self, run: Element) -> Run:
        text, properties = run.findtext("t") or "", run.find("rPr")
        if properties is None:
            return Run(text)
        fixed = any(is_fixed_width(font.get("typeface", "")) for font in properties.iter("latin"))
        style = Style(
            bold=is_on(properties.get("b")), italic=is_on(properties.get("i")), mono=fixed
        )
        clicks = (self._relations.get(c.get("r:id", "")) for c in properties.iter("hlinkClick"))
        link = next((r.target for r in clicks if r and r.kind == "hyperlink"), "")
        rise = integer(properties.get("baseline"))
        return Run(text, style, link=link, effect="sup" if rise > 0 else "sub" if rise else "")

    def _text(self, shape: Element) -> Iterator[Component]:
        lists = ListLevels()
        numbers: Counter[int] = Counter()
        inherited = [found.find("txBody/lstStyle") for found in (shape, *self._inherited(shape))]
        if placeholder(shape)[0] == "body":
            inherited += (template.find("txStyles/bodyStyle") for template in self._templates)
        for line in shape.iter("p"):
            own = line.find("pPr")
            level = 0 if own is None else min(integer(own.get("lvl")), 8)
            sources = [own, *(s.find(f"lvl{level + 1}pPr") for s in inherited if s is not None)]
            bullets = (b for s in sources if s is not None for b in s if b.tag in _BULLETS)
            bullet = next(bullets, Element("buNone"))
            runs = self.runs(line)
            if bullet.tag == "buNone" or not runs:
                lists.close()
                yield Component(paragraph(runs, self._place))
                continue
            numbers = Counter({above: n for above, n in numbers.items() if above <= level})
            marker = "- "
            if bullet.tag == "buAutoNum":
                marker = f"{numbers[level] + integer(bullet.get('startAt'), 1)}. "
                numbers[level] += 1
            yield Component(paragraph(runs, self._place), lists.item(level, marker))

    def _chart(self, chart: Element) -> Iterator[Component]:
        """Its title, and the values that it was last drawn from."""
        yield plain("".join(t.text or "" for t in chart.iterfind("chart/title//t")), self._place)
        columns: list[tuple[str, dict[int, str]]] = []
        for series in chart.iter("ser"):
            if not columns:
                columns.append(("", _points(series, "cat") or _points(series, "xVal")))
            values = _points(series, "val") or _points(series, "yVal")
            columns.append((series.findtext("tx//v") or "", values))
        indexes = sorted({index for _, points in columns for index in points})
        rows = [[points.get(index, "") for _, points in columns] for index in indexes]
        header = [name for name, _ in columns]
        yield Component(Grid([GridRow(cells, self._place) for cells in (header, *rows)]))

    def _part(self, reference: Element | None, attribute: str) -> Element | None:
        relation = None if reference is None else self._relations.get(reference.get(attribute, ""))
        return self._archive.xml(relation.target) if relation else None

    def _inherited(self, shape: Element) -> Iterator[Element]:
        """What a placeholder stands for: by index in the layout, by type in the master."""
        kind = placeholder(shape)
        for part, template in zip((1, 0), self._templates if kind[0] else (), strict=False):
            yield from (s for s in template.iter("sp") if placeholder(s)[part] == kind[part])

    def _box(self, shape: Element) -> tuple[int, int, int, int]:
        for source in (shape, *self._inherited(shape)):
            for frame in (*source.findall("xfrm"), *source.findall("*/xfrm")):
                numbers = {k: integer(v) for part in frame[:2] for k, v in part.items()}
                x, y, width, height = (numbers.get(key, 0) for key in ("x", "y", "cx", "cy"))
                return x, y, x + width, y + height
        return 0, 0, 0, 0


def _points(series: Element, tag: str) -> dict[int, str]:
    return {integer(p.get("idx")): p.findtext("v") or "" for p in series.iterfind(f"{tag}//pt")}
