"""Lines that may be headings, though no witness weighed them as such."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import groupby

from okf_core.fixes.memo import asides_by_line
from okf_core.fixes.rules import subject
from okf_core.layout import sizes
from okf_core.model.extraction import Style
from okf_core.model.plan import Draft, Mark
from okf_core.text.hyphens import join_title
from okf_core.text.titles import squash
from okf_core.text.vocabulary import CAPTION

OWN_TITLE = "the document's title"

_FEWEST_CUTS = 2  # That make a type one of headings.
_MOST_LINES, _MOST_LINES_OF_TITLE = 3, 6  # Of a heading, and of a whole document's title.
_LONGEST_LINE = 110  # Characters.
_FEWEST_LETTERS = 2


def in_heading_type(draft: Draft) -> Iterator[Mark]:
    """Short runs of lines in large type, or in the type of other headings.

    Most stand where headings seldom do: in a table, in a figure, or close under other text.
    """
    lines, aside = draft.extraction.lines, asides_by_line(draft)
    styles = _heading_types(draft)
    weighed = {
        index
        for mark in (*draft.cuts, *draft.turned_down)
        for index in range(mark.start, max(mark.body, mark.start + 1))
    }
    free = [
        index
        for index, line in enumerate(lines)
        if line.style in styles and not (line.lead or index in weighed or index in aside)
    ]
    for (_, style), group in groupby(enumerate(free), lambda p: (p[1] - p[0], lines[p[1]].style)):
        run = [index for _, index in group]
        if len(run) <= _MOST_LINES and all(len(lines[i].text) <= _LONGEST_LINE for i in run):
            title = _joined(draft, run[0], run[-1] + 1)
            if sum(map(str.isalpha, title)) >= _FEWEST_LETTERS and not CAPTION.match(title):
                yield Mark(run[0], run[-1] + 1, title, 0, (), styles[style], 0.0)


def _heading_types(draft: Draft) -> dict[Style, str]:
    """The styles that may be those of headings, each with the reason."""
    lines, metrics = draft.extraction.lines, draft.metrics
    large = {line.style for line in lines if line.style.size > sizes.PROMINENT * metrics.size}
    cuts = Counter(lines[cut.start].style for cut in draft.cuts if cut.body > cut.start)
    usual = {style for style, count in cuts.items() if count >= _FEWEST_CUTS}
    return dict.fromkeys(large - metrics.text_styles, "large type") | dict.fromkeys(
        usual - metrics.text_styles, "the type of other headings"
    )


def printed_title(draft: Draft) -> Mark | None:
    """The document's own title on its first page. Some publishers make it a section."""
    page, lines = draft.extraction.pages[0], draft.extraction.lines
    indexes = range(page.start, page.end)
    if not indexes:
        return None
    if wanted := squash(draft.extraction.title or ""):
        texts = [squash(lines[index].bare) for index in indexes]
        for start in indexes:
            held = ""
            for end, text in enumerate(texts[start : start + _MOST_LINES_OF_TITLE], start + 1):
                if not (text and wanted.startswith(held := held + text)):
                    break
                if held == wanted and lines[start].style not in draft.metrics.text_styles:
                    return Mark(start, end, draft.extraction.title or "", 1, (), OWN_TITLE)
    start = max(indexes, key=lambda index: lines[index].style.size)
    if lines[start].style.size <= sizes.PROMINENT * draft.metrics.size:
        return None
    end = start + 1
    while end < min(page.end, start + _MOST_LINES_OF_TITLE):
        if lines[end].style.size != lines[start].style.size:
            break
        end += 1
    return Mark(start, end, _joined(draft, start, end), 1, (), OWN_TITLE)


def _joined(draft: Draft, start: int, end: int) -> str:
    return reduce(join_title, map(subject, draft.extraction.lines[start:end]), "").strip()
