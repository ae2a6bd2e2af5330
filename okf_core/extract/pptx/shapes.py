"""What the shapes of one slide say."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from xml.etree.ElementTree import Element

from okf_core.extract.archive import Archive, Relation, integer, is_on
from okf_core.extract.compose.components import Component, Grid, ListLevels, Place, Run, paragraph
from okf_core.extract.compose.merged_cells import TableCell, TableRow, grid_of
from okf_core.extract.office.drawn_text import drawn_runs
from okf_core.extract.office.graphics import PART_REFERENCES, graphic_blocks, picture_run
from okf_core.extract.pptx.order import Shape, reading_order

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
        self._pictures: list[Element] = []

    def shapes(self, tree: Element) -> Iterator[Element]:
        """In reading order, with each group kept together."""
        self._pictures += tree.findall("pic") if tree.tag == "spTree" else []
        elements = [
            element
            for child in tree
            for element in (
                child.findall("Choice[1]/*") if child.tag == "AlternateContent" else [child]
            )
            if any(e.tag == "graphicFrame" or (e.tag == "t" and e.text) for e in element.iter())
        ]
        for shape in reading_order([Shape(e, self._box(e)) for e in elements]):
            yield from (
                self.shapes(shape.element) if shape.element.tag == "grpSp" else [shape.element]
            )

    def blocks(self, shape: Element) -> Iterator[Component]:
        reference = next((e for e in shape.iter() if e.tag in PART_REFERENCES), None)
        if (table := shape.find(".//tbl")) is not None:
            yield Component(self._table(table, self._box(shape)))
        elif reference is not None:
            yield from graphic_blocks(self._archive, self._relations, reference, self._place)
        else:
            aside = FURNITURE.get(placeholder(shape)[0])
            yield from (block._replace(aside=aside) for block in self._text(shape))

    def runs(self, parent: Element) -> list[Run]:
        return drawn_runs(parent, self._relations)

    def _table(self, table: Element, box: tuple[int, int, int, int]) -> Grid:
        pictures = self._pictures_on(table, box)
        rows: list[TableRow] = []
        for number, row in enumerate(table.iter("tr")):
            cells: list[TableCell] = []
            above = rows[-1].cells if rows else ()
            for column, element in enumerate(row.iter("tc")):
                if is_on(element.get("vMerge")) and column < len(above):
                    cells.append(above[column])
                elif is_on(element.get("hMerge")) and cells:
                    cells.append(cells[-1])
                else:
                    shown = [
                        *element.iterfind("tcPr/blipFill"),
                        *pictures.get((number, column), ()),
                    ]
                    marks = (
                        run for p in shown for run in (Run(" "), picture_run(p, self._relations))
                    )
                    cells.append(TableCell([*self.runs(element), *marks]))
            rows.append(TableRow(cells, self._place))
        return grid_of(rows)

    def _pictures_on(
        self, table: Element, box: tuple[int, int, int, int]
    ) -> dict[tuple[int, int], list[Element]]:
        """By row and column. A cell can't hold a picture, so people lay one on top of it."""
        widths = [integer(column.get("w")) for column in table.iter("gridCol")]
        heights = [integer(row.get("h")) for row in table.iter("tr")]
        lefts, tops = [*accumulate(widths, initial=box[0])], [*accumulate(heights, initial=box[1])]
        found: defaultdict[tuple[int, int], list[Element]] = defaultdict(list)
        # Rows that grew with their text don't say by how much, so the row would be a guess.
        if box[3] - tops[-1] > min(heights, default=0) / 2:
            return found
        for picture in self._pictures:
            left, top, right, bottom = self._box(picture)
            row, column = (
                bisect(tops, (top + bottom) / 2) - 1,
                bisect(lefts, (left + right) / 2) - 1,
            )
            is_inside = 0 <= row < len(heights) and 0 <= column < len(widths)
            if is_inside and right - left <= widths[column] and bottom - top < 2 * heights[row]:
                found[row, column].append(picture)
        return found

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
