"""The title of a whole document, which opens the `headings` of each of its concepts."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from okf_core.model.plan import Mark
from okf_core.plan.decisions import DecidedDraft
from okf_core.text.titles import squash


def document_title(source: str, state: DecidedDraft, cuts: Sequence[Mark]) -> str:
    """A person's title, else its own, else the heading above all others, else the file's name."""
    if state.fixed_title:
        return state.fixed_title
    if own := state.draft.title:
        return _retitled(own, state) or own
    top = [cut for cut in cuts if cut.depth == 1]
    return top[0].title if len(top) == 1 else PurePosixPath(source).stem


def _retitled(own: str, state: DecidedDraft) -> str | None:
    """What a person made of the first heading, if that said the document's title."""
    for first in state.draft.cuts[:1]:
        now = state.cuts.get(first.start)
        if now and now.mark.title != first.title and squash(first.title) == squash(own):
            return now.mark.title
    return None
