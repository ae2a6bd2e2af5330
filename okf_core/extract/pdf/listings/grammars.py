"""The rules of a grammar, which are set in several fonts and would pass for a table or for prose.

params ::= void
         | param {, param}
"""

from okf_core.extract.pdf.rows import PageText, PrintedLine
from okf_core.text.lazy_patterns import lazy_pattern

_SIGN = "::="
_RULE = lazy_pattern(r"(?:\S+ ){1,3} *::=(?: |$)")  # A name, perhaps after its number.
_WIDEST_GAP = 0.6  # Type sizes between two rows of a rule.


def grammar_rows(page: PageText, rows: list[PrintedLine]) -> dict[int, PrintedLine]:
    """The rows of rules by their places, as code. A typed grammar is code without this."""
    found: dict[int, PrintedLine] = {}
    if _SIGN not in page.text:
        return found
    for start, rule in enumerate(rows):
        if rule.style.mono or not _RULE.match(rule.text) or rule.text[0] in "•-":
            continue
        end = start + 1
        while end < len(rows) and _is_more(rule, rows[end - 1], rows[end]):
            end += 1
        style = rule.style._replace(bold=False, italic=False, mono=True)
        found |= {at: page.restyled(rows[at], style) for at in range(start, end)}
    return found


def _is_more(rule: PrintedLine, above: PrintedLine, row: PrintedLine) -> bool:
    """Whether a row hangs under the first one of a rule."""
    size = rule.style.size
    is_next = -size < row.top - above.bottom < _WIDEST_GAP * size
    return is_next and (row.text[0] == "|" or row.left > rule.left + size)
