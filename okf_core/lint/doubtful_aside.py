"""Lines were set aside on weak evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from itertools import groupby
from typing import NamedTuple

from okf_core.fixes.memo import per_draft
from okf_core.lint.review import Review
from okf_core.model.extraction import Aside
from okf_core.model.finding import Finding, Severity
from okf_core.model.fix import Action, Decision, Offer
from okf_core.model.plan import Draft
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.sentences import ends_sentence
from okf_core.text.titles import quoted
from okf_core.text.vocabulary import CAPTION, CONTENTS

CODE = "doubtful-aside"
EXPLANATION = """\
Lines are in no concept, and may be real text. A running head is doubtful if it stands on only a
few pages and says what no other head and no title says. A line of the contents is doubtful if it
names no section, and a site's navigation if it holds sentences. The fix brings the lines back; if
they are no part of the text, dismiss the finding."""

_WORD = re.compile(r"[^\W\d_]{3,}")
_GOES_ON = lazy_pattern(r"(?i)\bcont(?:inue[sd]|['’]d)\b")
_LEADER = re.compile(r"[.·…_] ?[.·…_]")
_FEW_PAGES, _PAGE_SHARE = 5, 0.5  # A head on more pages than either is a sure one.
_NEW_SHARE = 0.5  # Of a line's words, or of a list's lines.
_FEWEST_STRAY_WORDS = 8  # Fewer may be the name of a part, or of an author.
_UNTITLED_SHARE = 0.2  # Of the contents. With more such lines, it is the sections that are missed.
_WORDS_OF_A_SENTENCE, _FEWEST_SENTENCES = 15, 2  # A footer has one, on copyright.
_SECTIONS_A_HINT = 20


class _Doubt(NamedTuple):
    start: int
    end: int
    why: str


def check(review: Review) -> Iterator[Finding]:
    doubts = _doubts(review.draft) if review.draft.asides else []
    # The choice is made before any fix, so that settling one hint doesn't bring up another.
    for start, end, why in doubts[: review.hints(_SECTIONS_A_HINT)]:
        if review.is_aside(start) and start not in review.decided:
            what = quoted(review.lines[start].bare.strip())
            which = what if end == start + 1 else f"the lines from {what}"
            fix = Offer(f"Bring back {which}", (Decision(Action.KEEP, start, end),))
            yield Finding(CODE, Severity.HINT, start, f"{what} {why}.", fixes=(fix,))


@per_draft
def _doubts(draft: Draft) -> list[_Doubt]:
    titled = set(_words(" ".join([draft.title or "", *{cut.title for cut in draft.cuts}])))
    return [*_in_contents(draft, titled), *_navigation(draft), *_heads(draft, titled)]


def _in_contents(draft: Draft, titled: Container[str]) -> Iterator[_Doubt]:
    """Lists that name few sections, and lines that have strayed into one that names many."""
    for listed in _lists(draft):
        strays = {index for index in listed if _is_stray(index, draft, titled)}
        is_headed = CONTENTS.fullmatch(draft.extraction.lines[listed[0]].bare)
        if len(strays) > _NEW_SHARE * len(listed) and not is_headed:
            why = "opens a list that was set aside as contents, but names few sections"
            yield _Doubt(listed[0], listed[-1] + 1, why)
        elif len(strays) <= max(_UNTITLED_SHARE * len(listed), _FEWEST_STRAY_WORDS):
            for is_stray, group in groupby(listed, strays.__contains__):
                run = list(group)
                texts = (draft.extraction.lines[index].bare for index in run if is_stray)
                if len(_words(" ".join(texts))) >= _FEWEST_STRAY_WORDS:
                    why = "was set aside as contents, but names no section"
                    yield _Doubt(run[0], run[-1] + 1, why)


def _lists(draft: Draft) -> list[list[int]]:
    """The lines of each contents that no markup declares, across the heads that interrupt it."""
    declared, lists, end = draft.extraction.asides, list[list[int]](), -1
    for aside in draft.asides:
        is_listed = aside.reason == "contents" and aside not in declared
        if is_listed and aside.start != end:
            lists.append([])
        if is_listed:
            lists[-1] += _written(aside, draft)
        if is_listed or aside.start == end:
            end = aside.end
    return [listed for listed in lists if listed]


def _is_stray(index: int, draft: Draft, titled: Container[str]) -> bool:
    text = draft.extraction.lines[index].bare
    if _LEADER.search(text) or CAPTION.match(text) or CONTENTS.fullmatch(text):
        return False
    words = _words(text)
    return sum(word not in titled for word in words) > _NEW_SHARE * len(words)


def _navigation(draft: Draft) -> Iterator[_Doubt]:
    for aside in draft.asides:
        if aside.reason == "site navigation" and (written := _written(aside, draft)):
            texts = (draft.extraction.lines[index].bare for index in written)
            long = (text for text in texts if len(text.split()) >= _WORDS_OF_A_SENTENCE)
            if sum(map(ends_sentence, long)) >= _FEWEST_SENTENCES:
                why = "opens lines that were set aside as a site's navigation, but hold sentences"
                yield _Doubt(written[0], written[-1] + 1, why)


def _heads(draft: Draft, titled: Container[str]) -> Iterator[_Doubt]:
    """The first of each rare head whose words are its own."""
    alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for aside in draft.asides:
        texts = [line.bare for line in draft.extraction.lines[aside.start : aside.end]]
        if aside.reason == "running head" and not any(map(_GOES_ON.search, texts)):
            for index, text in enumerate(texts, aside.start):
                alike[_words(text)].append(index)
    most = min(_FEW_PAGES, _PAGE_SHARE * (draft.extraction.lines[-1].origin.page or 0))
    uses = Counter(word for words in alike for word in set(words))
    for words, (first, *others) in alike.items():
        new = sum(uses[word] == 1 and word not in titled for word in words)
        is_its_own = len(others) + 1 <= most and new > _NEW_SHARE * len(words)
        if is_its_own and not _is_usual_head(draft.extraction.lines[first].bare):
            pages = f"only {len(others) + 1} pages have it" if others else "no other page has it"
            yield _Doubt(first, first + 1, f"was set aside as a running head, but {pages}")


def _is_usual_head(text: str) -> bool:
    """Whether it heads the contents, or opens or ends with what may be the page's number."""
    words = text.split()
    return words[0].isdecimal() or words[-1].isdecimal() or CONTENTS.fullmatch(text) is not None


def _written(aside: Aside, draft: Draft) -> list[int]:
    return [
        index
        for index in range(aside.start, aside.end)
        if draft.extraction.lines[index].bare.strip()
    ]


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))
