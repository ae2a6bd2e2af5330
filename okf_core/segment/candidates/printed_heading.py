"""The heading that is printed where a bookmark, a tag or a list's title was matched."""

from okf_core.layout.geometry import Geometry
from okf_core.layout.titles.matching import Match
from okf_core.layout.titles.reading import LONGEST_LABEL, title_at
from okf_core.layout.titles.title import Title
from okf_core.model.plan import Mark
from okf_core.text.hyphens import join_title
from okf_core.text.titles import spellings, squash
from okf_core.text.vocabulary import NUMBER_WORDS

_MOST_LABEL_LINES = 2  # "Chapter" and "3" may each have their own.


def printed_mark(
    geometry: Geometry, match: Match, named: str, depth: int, witness: str, reason: str
) -> Mark:
    """A mark for the heading as it is printed, with its label and all its lines.

    `named` is the title as the witness has it.
    """
    title = _with_label_above(geometry, match)
    if title.label and title.label.text.split()[-1].casefold() in NUMBER_WORDS:
        # "CHAPTER TWELVE" is an ornament, and the list has the title in its everyday form.
        title = title._replace(text=named)
    start, end = title.start, title.start + 1
    printed = " ".join(geometry.lines[start].bare.split())
    while end < match.end and (following := geometry.after[end - 1]) >= 0:
        printed, end = join_title(printed, geometry.lines[following].bare), following + 1
    plain = title.look.style in geometry.text_styles
    names_label = title.whole and title.label and squash(printed) == squash(title.label.text)
    fills_lines = match.whole and (plain or not names_label)
    if (
        title.whole
        and title.body >= match.end
        and not (fills_lines and (plain or title.end > end + 1))
    ):
        return Mark(start, title.end, title.text, depth, (witness,), reason)
    if fills_lines:
        return Mark(start, end, printed, depth, (witness,), reason)
    is_run_in = title.look.run_in and spellings(title.text)[-1] == spellings(named)[-1]
    return Mark(start, start, title.text if is_run_in else named, depth, (witness,), reason)


def _with_label_above(geometry: Geometry, match: Match) -> Title:
    """The title at a match, or the one that starts with a label on the lines above it."""
    title, before = title_at(geometry, match.start), match.start
    for _ in range(_MOST_LABEL_LINES):
        before = geometry.before[before]
        if before < 0 or len(text := geometry.lines[before].bare) > LONGEST_LABEL:
            break
        wider = title_at(geometry, before)
        if wider.end >= match.end and wider.label and squash(text) in squash(wider.label.text):
            title = wider
    return title
