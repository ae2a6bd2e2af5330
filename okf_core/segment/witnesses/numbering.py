"""Numbers as a sequence: one that continues its siblings is strong evidence."""

from collections import Counter

from okf_core.layout import sizes
from okf_core.layout.geometry import Geometry
from okf_core.layout.titles.title import Look, Title
from okf_core.model.plan import Mark
from okf_core.segment.evidence import Evidence, Testimony, confidence
from okf_core.segment.weights import Cues, points_for
from okf_core.text.labels.numbers import BARE_LETTER, DECIMAL
from okf_core.text.labels.sequences import Rank, Step, follow
from okf_core.text.lazy_patterns import lazy_pattern
from okf_core.text.vocabulary import CAPTION

_FOOTNOTE_SIZE = 0.88  # Times the body's.
_INDENT_STEP = 3  # Characters. Numbers of two and three digits start a little apart.
_WORDS_OF_A_SENTENCE = 4
_NAMES_ITS_WHOLE = lazy_pattern(r"(?:to|of|zu[mr]?|til) (?:the )?[A-Z]")  # "Annex B to Part 4"

# Dotted numbers count paragraphs or rows, if most of one level and type have a long text.
_PARAGRAPH_CHARACTERS, _PARAGRAPH_SHARE, _FEWEST_PARAGRAPHS = 100, 0.6, 4

# A number has a tie to the one before or above it, and one to the one after or below it.
_TIE_OVER_GAP = 0.5
_TIE_AS_FIRST = 0.6


def testify(evidence: Evidence) -> Testimony:
    titles = [
        title for title in evidence.candidates if title.label and not CAPTION.match(title.text)
    ]
    numbers = _Numbers(titles, evidence.geometry)
    marks, cues = [], {}
    for place, (title, step) in enumerate(zip(titles, numbers.steps, strict=True)):
        if step:
            cues[title.start] = (own := numbers.cues(place, step),)
            reason, sure = numbers.reason(step), confidence(points_for(own, evidence.weights))
            marks.append(Mark(title.start, title.body, title.text, 0, ("numbering",), reason, sure))
    return Testimony(marks, cues=cues)


def _rank(title: Title) -> Rank:
    style = title.look.style
    return round(style.size), style.bold, -title.look.indent // _INDENT_STEP


class _Numbers:
    def __init__(self, titles: list[Title], geometry: Geometry) -> None:
        self._titles, self._geometry = titles, geometry
        self._ranks = [_rank(title) for title in titles]
        # Declared headings are part of the sequence that a forgotten one continues.
        looks = [()] * len(titles) if geometry.extraction.headings else self._ranks
        self.steps = follow([title.label for title in titles], looks)
        self._chapters: set[int] = set()  # The numbers in a run where one has dotted children.
        self._dotted: dict[tuple[int, ...], Rank] = {}
        parents = []
        for place, step in enumerate(self.steps):
            if not step:
                continue
            if step.child is not None:
                parents.append(self._ranks[place])
            if step.child is not None or (step.before in self._chapters and not step.skipped):
                self._chapters.add(place)
            if step.number.scheme == DECIMAL and _is_tied_by_dots(step):
                self._dotted.setdefault(step.number.parts, self._ranks[place])
        self._paragraphs = _paragraph_series(titles, self.steps, geometry)
        self._least_chapter = min(parents) if len(parents) > 1 else ()

    def reason(self, step: Step) -> str:
        tied = step.parent if step.before is None else step.before
        if tied is None or not (label := self._titles[tied].label):
            return "numbered"
        return f"{'follows' if step.before is None else 'continues'} {label.text.rstrip('.:')}"

    def cues(self, place: int, step: Step) -> Cues:
        """What a title's number says for or against a heading."""
        title, rank, number = self._titles[place], self._ranks[place], step.number
        style = title.look.style
        follows = step.parent is not None or (step.before is not None and not step.skipped)
        leads = step.after is not None or step.child is not None
        ties = follows + leads + _TIE_OVER_GAP * bool(step.skipped)
        plain = style in self._geometry.text_styles and not title.look.caps
        is_small = style.size < _FOOTNOTE_SIZE * self._geometry.body_at(title.start).size
        if is_small and not style.bold:
            return {"number in small type": 1}
        if number.scheme == "note" and (self._geometry.lines[title.start].lead or not style.bold):
            return {"label of a remark": 1}
        if number.scheme == "section" and self._dotted.get(number.parts, rank) != rank:
            return {"cross-reference": 1}
        if number.named:
            rest = title.label.rest if title.label else ""
            is_sentence = rest[:1].islower() and rest.count(" ") + 1 >= _WORDS_OF_A_SENTENCE
            if is_sentence and (plain or not _NAMES_ITS_WHOLE.match(rest)):
                return {"subject of a sentence": 1}
            return {"named": 1, "named, ties": ties}
        if (title.look, number.level) in self._paragraphs:
            return {"numbered paragraph": 1}
        if number.level > 1:
            return {"dotted": 1, "dotted, ties": ties}
        if step.child is not None:
            return {"parent": 1, "parent, ties": ties}
        if number.scheme == BARE_LETTER and not ties:
            return {}
        between = self._text_between(title, step)
        if place in self._chapters and between.keys() <= {"text on both sides"}:
            return {"among parents": 1, "parent, ties": ties}
        # Where 1 has 1.1 under it, a "1." in lesser type opens a list.
        outranked = number.scheme == DECIMAL and rank < self._least_chapter
        is_listed = plain or outranked or title.look.run_in
        ties += _TIE_AS_FIRST * (step.first and ties > 0)
        name = "single, ties as in a list" if is_listed else "single, ties"
        return {"single": 1, name: ties, **between}

    def _text_between(self, title: Title, step: Step) -> Cues:
        """Whether there is text between siblings, as there is none between items of a list."""
        pairs = [(self._titles[step.before], title)] if step.before is not None else []
        pairs += [(title, self._titles[step.after])] if step.after is not None else []
        if not pairs or title.look.run_in:
            return {}
        after = self._geometry.after
        apart = [first.whole and after[first.end - 1] < second.start for first, second in pairs]
        if self._geometry.typeset:
            return {} if any(apart) else {"no text between": 1}
        if any(apart):
            return {"text on both sides": all(apart)}
        return {"no text between, without pages": 1}


def _paragraph_series(
    titles: list[Title], steps: list[Step | None], geometry: Geometry
) -> set[tuple[Look, int]]:
    """The looks and levels whose dotted numbers count clauses, or the rows of a list of exhibits.

    Such numbers run as well as those of headings, and the few short rows would pass for them.
    """
    counted: Counter[tuple[Look, int]] = Counter()
    long: Counter[tuple[Look, int]] = Counter()
    for title, step in zip(titles, steps, strict=True) if geometry.typeset else ():
        style = title.look.style
        is_slight = not (style.bold or style.italic) and style.size < sizes.LARGER * geometry.size
        if is_slight and step and _is_tied_by_dots(step) and step.number.level > 1:
            counted[key := (title.look, step.number.level)] += 1
            long[key] += not title.whole or len(title.text) > _PARAGRAPH_CHARACTERS
    return {
        key
        for key, count in long.items()
        if count >= max(_FEWEST_PARAGRAPHS, _PARAGRAPH_SHARE * counted[key])
    }


def _is_tied_by_dots(step: Step) -> bool:
    tied = (step.before, step.after, step.parent) != (None, None, None)
    return step.child is not None or (step.number.level > 1 and tied)
