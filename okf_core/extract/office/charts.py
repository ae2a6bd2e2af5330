"""A chart as its title, and a table of the values that it was last drawn from."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from okf_core.extract.archive import integer, is_on, value
from okf_core.extract.compose.components import (
    Cell,
    Component,
    Grid,
    GridRow,
    Place,
    Run,
    paragraph,
)
from okf_core.extract.office.drawn_text import drawn_runs
from okf_core.extract.office.number_formats import shown

_Points = dict[int, str]  # By their place in the series.


class _Series(NamedTuple):
    categories: list[_Points]  # One for each level, the outermost first.
    columns: list[tuple[str, _Points]]  # Its name and values, and the sizes of its bubbles.


def chart_blocks(root: Element, place: Place) -> Iterator[Component]:
    """Series that share their categories share a table."""
    yield Component(paragraph(_title(root.find("chart/title")), place))
    axes = [axis for axis in root.iterfind("chart/plotArea/*") if axis.tag.endswith("Ax")]
    # The first axis of a scatter chart has values too, but takes the place of the categories.
    across = [axis for axis in axes if axis.tag != "valAx"] or axes[:1]
    corner = _title(across[0].find("title")) if across else []
    for axis in axes:
        if axis not in across[:1] and (title := _title(axis.find("title"))):
            yield Component(paragraph([Run("Axis: ", stored=""), *title], place))
    tables: list[_Series] = []
    for series in _series(root):
        if tables and series.categories in (tables[-1].categories, []):
            tables[-1].columns.extend(series.columns)
        else:
            tables.append(series)
    for categories, columns in tables:
        header: list[Cell] = [*[""] * (len(categories) - 1), *[corner] * bool(categories)]
        data = [*categories, *(points for _, points in columns)]
        rows = [header + [name for name, _ in columns]]
        rows += ([points.get(at, "") for points in data] for at in sorted(set().union(*data)))
        yield Component(Grid([GridRow(cells, place) for cells in rows]))


def _title(title: Element | None) -> list[Run]:
    """It is typed into the chart, or taken from a cell."""
    if title is None:
        return []
    return drawn_runs(title, {}) or [Run(text) for text in [title.findtext("tx//v")] if text]


def _series(root: Element) -> Iterator[_Series]:
    from_1904 = is_on(value(root, "date1904"))

    def levels(holder: Element | None) -> list[_Points]:
        if holder is None:
            return []
        found = [_points(level, from_1904) for level in holder.findall(".//lvl") or [holder]]
        return [*(_filled_down(outer, found[0]) for outer in found[:0:-1]), found[0]]

    def columns(name: str, holder: Element | None) -> list[tuple[str, _Points]]:
        return [(name, points) for points in levels(holder)]

    def name_of(series: Element, number: int) -> str:
        # A table whose header is empty would lose it, and take its first values for one.
        return " ".join(v.text or "" for v in series.iterfind("tx//v")) or f"Series {number}"

    for number, series in enumerate(root.iter("ser"), 1):
        name = name_of(series, number)
        yield _Series(
            levels(series.find("cat")) or levels(series.find("xVal")),
            (columns(name, series.find("val")) or columns(name, series.find("yVal")))
            + columns(f"{name} size", series.find("bubbleSize")),
        )
    # Newer kinds of chart, such as the waterfall, keep their data apart from their series.
    data = {one.get("id"): one for one in root.iterfind("chartData/data")}
    for number, series in enumerate(root.iter("series"), 1):
        if (own := data.get(value(series, "dataId"))) is not None:
            name = name_of(series, number)
            yield _Series(levels(own.find("strDim")), columns(name, own.find("numDim")))


def _points(holder: Element, from_1904: bool) -> _Points:
    """Each point as its cell shows it, so that a date is no serial number."""
    code = holder.findtext(".//formatCode") or holder.get("formatCode")
    points = {}
    for point in holder.iter("pt"):
        text = point.findtext("v") or point.text or ""
        try:
            own = point.get("formatCode") or code
            text = shown(float(text), own, from_1904) if own else text
        except (ValueError, OverflowError):
            pass  # Such as "#N/A".
        points[integer(point.get("idx"))] = text
    return points


def _filled_down(outer: _Points, inner: _Points) -> _Points:
    """A group of categories is named only at its first."""
    filled, name = {}, ""
    for at in sorted(inner.keys() | outer.keys()):
        filled[at] = name = outer.get(at) or name
    return filled
