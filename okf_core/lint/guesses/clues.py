"""What is known about a possible heading once the whole plan stands, as numbers to be weighed."""

from collections import Counter
from collections.abc import Sequence
from math import log
from typing import NamedTuple

from okf_core.fixes.memo import asides_by_line
from okf_core.lint.guesses.overlooked import OWN_TITLE
from okf_core.model.extraction import Style
from okf_core.model.plan import Draft, Mark
from okf_core.text.labels.numbers import label_of
from okf_core.text.vocabulary import is_front_or_back_matter

_SUREST = 0.98  # Either way. Beyond this the witnesses are no more often right.
_LINES_OF_A_COVER = 25


class HeadingClues(NamedTuple):
    """Each is 0 or 1, unless it says otherwise."""

    witnessed: float  # The witnesses' log odds.
    overlooked: float  # No witness weighed it.
    own_title: float  # It is the document's title,
    declared_title: float  # as the file's properties have it,
    title_over_text: float  # on a page that is no cover.
    heads_list: float  # It heads the contents, or a list of figures.
    in_front: float  # Anything else before the first section.
    look_is_cut: float  # The share of cuts among the possible headings of its look.
    look_is_listed: float  # And of those that the contents name.
    look_count: float  # The logarithm of their number.
    listed: float  # The share of all cuts that the contents name.
    cuts: float  # The logarithm of their number.
    run_in: float
    numbered: float
    usual: float  # As "Abstract" or "References".
    punctuated: float
    body_type: float
    bold: float


class ClueReader:
    def __init__(self, draft: Draft, guesses: Sequence[Mark]) -> None:
        """`guesses` are the possible headings at which no section starts."""
        self._draft, self._lines = draft, draft.extraction.lines
        self._aside = asides_by_line(draft)
        self._cuts = Counter(map(self._look, draft.cuts))
        self._all = self._cuts + Counter(map(self._look, guesses))
        self._listed = Counter(self._look(c) for c in draft.cuts if "contents" in c.witnesses)
        self._listed_share = self._listed.total() / (len(draft.cuts) or 1)
        self._first_cut = draft.cuts[0].start if draft.cuts else 0

    def _look(self, mark: Mark) -> tuple[Style, bool]:
        return self._lines[mark.start].style, mark.body == mark.start

    def read(self, mark: Mark) -> HeadingClues:
        extraction, title = self._draft.extraction, mark.title
        style, run_in = look = self._look(mark)
        is_title, heads_list = mark.reason == OWN_TITLE, mark.start in self._aside
        is_ordinary = not (is_title or heads_list)
        sure = max(1 - _SUREST, min(mark.confidence, _SUREST))
        count = self._all[look] + 1  # One more, so that a lone line proves little of its look.
        return HeadingClues(
            witnessed=log(sure / (1 - sure)) if is_ordinary and mark.witnesses else 0,
            overlooked=is_ordinary and not mark.witnesses,
            own_title=is_title,
            declared_title=is_title and title == extraction.title,
            title_over_text=is_title and extraction.pages[0].end > _LINES_OF_A_COVER,
            heads_list=heads_list,
            in_front=is_ordinary and mark.start < self._first_cut,
            look_is_cut=self._cuts[look] / count,
            look_is_listed=self._listed[look] / count,
            look_count=log(count),
            listed=self._listed_share * is_ordinary,
            cuts=log(len(self._draft.cuts) + 1),
            run_in=run_in,
            numbered=label_of(title) is not None,
            usual=is_front_or_back_matter(title),
            punctuated=title.endswith((".", ",", ";", ":")),
            body_type=style in self._draft.metrics.text_styles,
            bold=style.bold,
        )
