"""Rules: one action for all lines of a style and pattern."""

import math
import re

from okf_core.fixes.looks import parse_look
from okf_core.fixes.values import BadValue, Table, action_in, check_keys, number_in, text_in
from okf_core.model.extraction import Line
from okf_core.model.fix import Action, Rule

ACTIONS = (Action.SPLIT, Action.MERGE, Action.DEPTH, Action.SET_ASIDE, Action.KEEP)
# Compiling writes a counted repeat out in full, and no timeout covers that.
_COUNTED_REPEAT = re.compile(r"\{(\d{1,12})[,}]")
_LARGE_COUNT = 10
_MOST_REPEATS = 100_000


def parse_rule(table: Table) -> Rule:
    """Raises BadValue."""
    check_keys(table, Rule._fields)
    rule = Rule(
        action_in(table, ACTIONS),
        (text_in(table, "style") or "").strip() or None,
        text_in(table, "pattern") or None,
        number_in(table, "depth"),
    )
    if rule.style is None and rule.pattern is None:
        raise BadValue("action", "A rule needs a `style`, a `pattern` or both.")
    if rule.action is Action.DEPTH and rule.depth is None:
        raise BadValue("action", "A depth rule needs a `depth`.")
    if rule.depth and rule.action not in (Action.SPLIT, Action.DEPTH):
        raise BadValue("depth", f"A {rule.action} rule takes no `depth`.")
    parse_look(rule.style or "")
    if "\b" in (rule.pattern or ""):
        raise BadValue("pattern", "In double quotes, \\b is a backspace. Use single quotes.")
    counts = map(int, _COUNTED_REPEAT.findall(rule.pattern or ""))
    if math.prod(count for count in counts if count >= _LARGE_COUNT) > _MOST_REPEATS:
        raise BadValue("pattern", f"The pattern counts more than {_MOST_REPEATS:,} repeats.")
    try:
        re.compile(rule.pattern or "")
    except (re.error, OverflowError, RecursionError) as error:
        raise BadValue("pattern", f"The pattern is not a regular expression: {error}.") from None
    return rule


def subject(line: Line) -> str:
    """What a pattern is tried on: the words without marks, with single spaces between them."""
    return " ".join(line.bare.split())
