"""How far down a table's header reaches."""

from collections.abc import Sequence

from okf_core.layout.tables.area import Area
from okf_core.layout.tables.phrases import Level
from okf_core.layout.tables.wording import has_currency, is_amount, is_sentence_long, is_year

_MOST_LEVELS = 9
_MOST_CORNER_LINES = 3  # Of the first column's name.
_FEWEST_NAMES = 2  # Side by side, in a further row of a header.
_DEEPEST_INDENT = 3  # Of a row's label, in type sizes.
_LABELS_WIDTH = 0.25  # The share of the table in which the labels of its rows begin.


def header_levels(area: Area) -> int:
    """How many levels the header takes, if the first row is one."""
    levels, count = area.levels, _levels_of_names(area)
    count = next((place for place in range(1, count) if _opens_ruled_body(area, place)), count)
    if count + 1 < len(levels):
        last, following = levels[count - 1][0], levels[count][0]
        # A name may stand a little lower than the others of its line.
        return count + (following.line == last.line and following.is_beside(last))
    return count


def _levels_of_names(area: Area) -> int:
    levels = area.levels
    is_one_row = area.lattice and len(levels) <= _MOST_CORNER_LINES and not area.inner_rules
    if is_one_row and all(phrase.style.bold for phrase in area.phrases):
        return len(levels)  # Its rows are on the next page.
    reach = range(1, min(len(levels), _MOST_LEVELS + 1))
    data = next((place for place in reach if _is_data(levels[place], area)), None)
    if ruled := next((count for count in reach if _is_ruled_off(area, count)), None):
        is_late = sum(_is_data(level, area) for level in levels[1:ruled]) > 1
        is_late = is_late or any(has_currency(p.text) for own in levels[1:ruled] for p in own[1:])
        if not is_late and (area.lattice or data or _is_one_row(levels[:ruled], area)):
            later = (place for place in range(ruled, data or 0) if _are_names(levels[place], area))
            ruled = max(later, default=ruled - 1) + 1
            return _above_labels(ruled, area) if _ends_in_subhead(levels[:ruled], area) else ruled
    count = _above_labels(_top_of_row(data, area), area) if data else 0
    plain = next((place for place, level in enumerate(levels) if not level[-1].style.bold), 0)
    has_values = plain and any(is_amount(p.text) for level in levels[plain:count] for p in level)
    if count and _is_one_row(levels[:count], area) and not has_values:
        return count
    count = _above_labels(plain, area)
    return count if 0 < count <= _MOST_LEVELS else 1


def _top_of_row(place: int, area: Area) -> int:
    """Where the row of a level begins. Cells of more lines reach above one that is centred."""
    levels = area.levels
    first_drawn = min(phrase.line for phrase in levels[place])
    while place > 1 and levels[place - 1][0].is_beside(levels[place][0]):
        above = levels[place - 1]
        if above[-1].style.bold > levels[place][-1].style.bold or above[0].line < first_drawn - 1:
            break
        place -= 1
    return place


def _opens_ruled_body(area: Area, place: int) -> bool:
    """Whether a level of a grid has a label and plain text, right under names on a shade."""
    above, level = area.levels[place - 1], area.levels[place]
    if not area.lattice or len(level) <= len(above) or len(above) < _FEWEST_NAMES:
        return False
    is_plain = not any(area.is_shaded(phrase) or phrase.style.bold for phrase in level[2:])
    is_labelled = level[0].right < above[0].left
    return is_labelled and is_plain and all(map(area.is_shaded, above))


def _is_ruled_off(area: Area, count: int) -> bool:
    upper, lower = area.levels[count - 1][0], area.levels[count][0]
    return area.is_crossed(upper.middle, lower.middle) and not _has_names_below(area, count)


def _are_names(level: Level, area: Area) -> bool:
    """Whether a level above the first row of amounts has years, or words and no label."""
    if sum(is_year(phrase.text) for phrase in level) >= max(_FEWEST_NAMES, len(level) / 2):
        return True
    are_words = not (area.lattice or any(is_amount(phrase.text) for phrase in level))
    are_words &= level[-1].style.bold or not area.levels[0][-1].style.bold
    return are_words and len(level) >= _FEWEST_NAMES and not _has_label(level, area)


def _has_label(level: Level, area: Area) -> bool:
    return level[0].left < area.left + _LABELS_WIDTH * (area.right - area.left)


def _ends_in_subhead(levels: Sequence[Level], area: Area) -> bool:
    """Whether the last level is a label below the rule that the columns' names stand on."""
    if area.lattice or _above_labels(len(levels), area) == len(levels):
        return False
    name, label = levels[-2][-1], levels[-1][0]
    return label.text[-1] == ":" or area.is_ruled(name.centre, name.middle, label.middle)


def _above_labels(count: int, area: Area) -> int:
    """The count of levels, less the last ones that hold only the label of a group of rows."""
    indent = area.left + _DEEPEST_INDENT * area.size
    while count > 1 and (level := area.levels[count - 1])[0].left < indent:
        if len(level) > 1 and not is_sentence_long(level[-1].text):
            break
        count -= 1
    return count


def _is_data(level: Level, area: Area) -> bool:
    """Whether a level has a row's label and amounts."""
    amounts = sum(is_amount(phrase.text) for phrase in level[1:])
    return _has_label(level, area) and amounts > 0 and 3 * amounts >= len(level) - 1


def _is_one_row(levels: Sequence[Level], area: Area) -> bool:
    """Whether levels are too few rows to be a table of their own."""
    full = [level for level in levels if len(level) > 1 and level[0].left < area.left + area.size]
    return len(full) <= _MOST_CORNER_LINES or all(level[0].style.bold for level in levels)


def _has_names_below(area: Area, count: int) -> bool:
    """Whether the names above a rule are those of groups, whose columns are named below it."""
    last, below = area.levels[count - 1], area.levels[count]
    if _is_data(below, area) or count + 1 >= len(area.levels):
        return False
    groups = max(map(len, area.levels[:count]))
    if not area.lattice:
        if last[0].left < below[0].right:
            return groups == 1 < len(below)
        return 2 * groups <= len(below) - (len(below) == _FEWEST_NAMES and _has_label(below, area))
    upper, lower = area.walls(last[0].middle), area.walls(below[0].middle)
    is_divided = any(all(abs(x - other) > area.size for other in upper) for x in lower)
    if not is_divided or len(below) == 1 or len(below) < groups:
        return False
    look, own = ((level[-1].style.bold, area.is_shaded(level[-1])) for level in (last, below))
    return (look == own and any(own)) or any(_is_data(level, area) for level in area.levels[count:])
