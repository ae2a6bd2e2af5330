"""What "like this" can mean for a line: styles and patterns, the likeliest first."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from okf_core.fixes.looks import face_words
from okf_core.fixes.memo import heading_levels, per_draft
from okf_core.fixes.rules import subject
from okf_core.model.extraction import Style
from okf_core.model.plan import Draft
from okf_core.plan.geometry import geometry_of
from okf_core.plan.rule_matches import is_spaced
from okf_core.text.labels.patterns import escape, numbered_like
from okf_core.text.titles import quoted

_SHORT = r"^.{0,70}[^.,;]$"
_TERM = r"^(?P<title>[^.:]{1,60}?)(?::| [-–—]) \S"


class Like(NamedTuple):
    style: str | None
    pattern: str | None = None
    words: str = ""  # The pattern, for a person.

    @property
    def description(self) -> str:
        return ", ".join(filter(None, (self.style, self.words)))


def as_heading(draft: Draft, index: int, narrowly: bool) -> Iterator[Like]:
    line = draft.extraction.lines[index]
    text, style = subject(line), _Styler(draft, index)
    label = numbered_like(text)
    spaced = "spaced" if is_spaced(draft, index) else ""
    indent = (
        f"indent {round(geometry_of(draft).indent(index))}"
        if line.origin.box or line.text[:1] == " "
        else ""
    )
    stands_out = line.style != draft.metrics.body or index in heading_levels(draft)
    stands_out = stands_out or line.lead > 0 or text.isupper()
    if narrowly and not label:
        yield _same_words(text, style())
    if stands_out:
        if label:
            yield Like(style(), *label)
        yield Like(style(style.ending))
        yield Like(style(style.ending, spaced, indent))
    elif label:
        yield Like(style(spaced), *label)
    elif re.search(_TERM, text):
        yield Like(style(spaced), _TERM, "a term and its definition")
    yield _same_words(text, style())
    if label:
        yield Like(style(spaced, indent), *label)
    elif stands_out:
        yield Like(style(style.ending), r"^\D", "not numbered")
    elif text.endswith(":"):
        yield Like(style(spaced), r"^.{1,70}:$", "short, ending in a colon")
    elif re.search(_SHORT, text) and (spaced or indent):
        yield Like(style(spaced, indent), _SHORT, "short")
    if stands_out or spaced:
        yield from _same_opening(text, style())
    if stands_out and line.style != draft.metrics.body:
        yield Like(style())


def by_type(draft: Draft, index: int) -> Like | None:
    """What a line's type and number tell from the text, with no look at where it stands."""
    line, style = draft.extraction.lines[index], _Styler(draft, index)
    if label := numbered_like(subject(line)):
        return Like(style(), *label)
    stands_out = line.style != draft.metrics.body or line.lead > 0 or line.bare.isupper()
    return Like(words) if stands_out and (words := style(style.ending)) else None


def as_furniture(draft: Draft, index: int) -> Iterator[Like]:
    line = draft.extraction.lines[index]
    text, style = subject(line), _Styler(draft, index)
    yield _same_words(text, style())
    if margin := geometry_of(draft).page_edge(index):
        is_body = line.style == draft.metrics.body
        yield from _same_opening(text, style(margin)) if is_body else [Like(style(margin))]
    if re.search(leaders := r"(?:[._·] ?){4}\s*\w+$", text):
        yield Like(None, leaders, "dots and a page number")
    if line.style != draft.metrics.body:
        yield from _same_opening(text, style())
        yield Like(style(style.ending))


class _Styler:
    """Writes a line's style with further words. The font comes last, as it may hold spaces."""

    def __init__(self, draft: Draft, index: int) -> None:
        line, body = draft.extraction.lines[index], draft.metrics.body
        own = line.style
        level = heading_levels(draft).get(index)
        self.words = [f"h{level}"] if level else []
        if not level and {own, body} != {Style()}:
            self.words.append(face_words(own))
        if not level and own.color != body.color:
            self.words.append(f"#{own.color:06x}")
        # Type that is no larger than the body's also serves for emphasis, and needs other signs.
        is_small = not level and own.size <= body.size + 0.5
        if is_small and line.bare.isupper() and sum(map(str.isalpha, line.bare)) > 3:
            self.words.append("capitals")
        self.ending = ("run-in" if line.lead else "whole") if is_small else ""
        is_needed = not level and own.font and len(_fonts(draft)[face_words(own)]) > 1
        self.font = f"font {own.font}" if is_needed and own.font != body.font else ""

    def __call__(self, *more: str) -> str | None:
        return " ".join(filter(None, (*self.words, *more, self.font))) or None


@per_draft
def _fonts(draft: Draft) -> dict[str, set[str]]:
    fonts: dict[str, set[str]] = {}
    for style in {line.style for line in draft.extraction.lines}:
        fonts.setdefault(face_words(style), set()).add(style.font)
    return fonts


def _same_words(text: str, style: str | None) -> Like:
    pattern = re.sub(r"\d+", r"\\d+", escape(text[:100]))
    return Like(style, f"^{pattern}{'$' * (len(text) <= 100)}", quoted(text))


def _same_opening(text: str, style: str | None) -> Iterator[Like]:
    word, space, _ = text.partition(" ")
    if space and len(word) > 1 and not word[0].isdigit() and not word[0].islower():
        yield Like(style, f"^{escape(word)} ", f"starting with {quoted(word)}")
