"""Whether a table's first lines name its columns, or are a row like the others."""

from enum import Enum, auto

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.phrases import Phrase
from okf_core.layout.tables.wording import is_amount, is_figure

_FEW_RULES = 4  # Above and below the header, above a total, and below it.
_FEWEST_COUNTED = 3  # Columns that are numbered, as bits or months are.


class Naming(Enum):
    SURE = auto()  # They are set apart by type, shading or the only rule.
    LIKELY = auto()  # Nothing speaks against it.
    NONE = auto()


def naming_of(area: Area, count: int) -> Naming:
    """What the first `count` levels are."""
    top, rest = area.levels[:count], area.levels[count:]
    names = [phrase for level in top for phrase in level if phrase.last]
    below = [phrase for level in rest for phrase in level if phrase.first]
    amounts = [phrase for phrase in names if is_amount(phrase.text)]
    if not (names and below):
        return Naming.LIKELY if names and not amounts else Naming.NONE
    is_bolder = names[-1].style.bold and 2 * sum(p.style.bold for p in below) < len(below)
    is_shaded = area.is_shaded(names[-1]) and 3 * sum(map(area.is_shaded, below[:12])) < len(
        below[:12]
    )
    is_ruled_off = area.is_crossed(top[-1][0].middle, rest[0][0].middle)
    is_only_rule = (
        is_ruled_off
        and len(area.across) <= _FEW_RULES < len(rest)
        and not area.is_crossed(rest[0][0].middle, rest[1][0].middle)
    )
    if 3 * len(amounts) >= len(names):
        is_counting = len(amounts) >= _FEWEST_COUNTED and all(p.text.isdecimal() for p in amounts)
        has_corner = not top[0][0].first
        has_words_above = (
            count > 1 and not any(is_amount(p.text) for p in top[0]) and not area.lattice
        )
        is_apart = is_bolder and (is_counting or is_shaded or not has_corner)
        return (
            Naming.SURE
            if is_apart or is_only_rule or has_words_above or (is_counting and is_shaded)
            else Naming.NONE
        )
    if is_bolder or is_shaded or is_only_rule:
        return Naming.SURE
    if _are_fields([level[0] for level in area.levels if not level[0].first], names):
        return Naming.NONE
    is_over_figures = any(is_figure(p.text) for p in below) and not any(
        any(map(str.isdigit, p.text)) and not is_figure(p.text) for p in names
    )
    is_set_apart = (
        count > 1
        or top[0][0].first > 0
        or top[0][-1].style != rest[0][-1].style
        or all(phrase.text.isupper() for phrase in names)
    )
    is_likely = area.lattice or is_ruled_off or is_over_figures or is_set_apart
    return Naming.LIKELY if is_likely else Naming.NONE


def _are_fields(labels: list[Phrase], names: list[Phrase]) -> bool:
    """Whether it is the first column that names things: each row is a field and its value."""
    opening = labels[:2]
    if len(opening) <= 1:
        return False
    is_bolder = all(label.style.bold for label in opening) and not names[-1].style.bold
    return is_bolder or all(label.text.endswith(":") for label in opening)
