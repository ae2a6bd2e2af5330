"""Numbers as a sequence: one that continues its siblings is strong evidence."""

from okf_core.model.plan import Mark
from okf_core.segment.blocks import Block
from okf_core.segment.evidence import Evidence, Testimony, confidence
from okf_core.segment.labels import BARE_LETTER, DECIMAL
from okf_core.segment.layout import Layout
from okf_core.segment.sequences import Rank, Step, follow
from okf_core.segment.words import CAPTION


def testify(evidence: Evidence) -> Testimony:
    blocks = [block for block in evidence.blocks if block.label and not CAPTION.match(block.title)]
    numbers = _Numbers(blocks, evidence.layout)
    marks = []
    for place, (block, step) in enumerate(zip(blocks, numbers.steps, strict=True)):
        if step:
            reason, sure = numbers.reason(step), confidence(numbers.points(place, step))
            marks.append(
                Mark(block.start, block.body, block.title, 0, ("numbering",), reason, sure)
            )
    return Testimony(marks)


def _rank(block: Block) -> Rank:
    style = block.look.style
    return round(style.size), style.bold, -block.look.indent // 3


class _Numbers:
    def __init__(self, blocks: list[Block], layout: Layout) -> None:
        self.blocks, self.layout = blocks, layout
        self.ranks = [_rank(block) for block in blocks]
        # Declared headings are part of the sequence that a forgotten one continues.
        looks = [()] * len(blocks) if layout.extraction.headings else self.ranks
        self.steps = follow([block.label for block in blocks], looks)
        self.chapters: set[int] = set()  # The numbers in a run where one has dotted children.
        self.dotted: dict[tuple[int, ...], Rank] = {}
        parents = []
        for place, step in enumerate(self.steps):
            if step and step.child is not None:
                parents.append(self.ranks[place])
            if step and (
                step.child is not None or (step.before in self.chapters and not step.skipped)
            ):
                self.chapters.add(place)
            if step and step.number.scheme == DECIMAL and _is_tied_by_dots(step):
                self.dotted.setdefault(step.number.parts, self.ranks[place])
        self.least_chapter = min(parents) if len(parents) > 1 else ()

    def reason(self, step: Step) -> str:
        tied = step.parent if step.before is None else step.before
        if tied is None or not (label := self.blocks[tied].label):
            return "numbered"
        return f"{'follows' if step.before is None else 'continues'} {label.text.rstrip('.:')}"

    def points(self, place: int, step: Step) -> float:
        block, rank, number = self.blocks[place], self.ranks[place], step.number
        style = block.look.style
        follows = step.parent is not None or (step.before is not None and not step.skipped)
        ties = (
            follows + (step.after is not None or step.child is not None) + 0.5 * bool(step.skipped)
        )
        if style.size < 0.88 * self.layout.body_at(block.start).size and not style.bold:
            return -1  # A footnote, or a cell.
        if number.scheme == "section" and self.dotted.get(number.parts, rank) != rank:
            return -5  # A cross-reference.
        if (
            number.named
            and block.label
            and block.label.rest[:1].islower()
            and block.label.rest.count(" ") > 2
        ):
            return -3  # It is the subject of a sentence.
        if number.named:
            return 0.6 + 1.3 * ties
        if len(number.parts) > 1:
            return 1.9 * ties - 0.3
        if step.child is not None:
            return 2 + ties
        if number.scheme == BARE_LETTER and not ties:
            return 0
        reach = self._reach(block, step)
        if place in self.chapters and reach >= 0:
            return 1 + ties
        plain = style in self.layout.text_styles and not block.look.caps
        # Where 1 has 1.1 under it, a "1." in lesser type opens a list.
        outranked = number.scheme == DECIMAL and rank < self.least_chapter
        weight = 0.4 if plain or outranked or block.look.run_in else 1.0
        return weight * (ties + 0.6 * (step.first and ties > 0)) - 0.3 + reach

    def _reach(self, block: Block, step: Step) -> float:
        """The items of a list follow one another at once; headings have text between them."""
        pairs = [(self.blocks[step.before], block)] if step.before is not None else []
        pairs += [(block, self.blocks[step.after])] if step.after is not None else []
        if not pairs or block.look.run_in:
            return 0
        after = self.layout.after
        apart = [first.whole and after[first.end - 1] < second.start for first, second in pairs]
        if self.layout.typeset:
            return 0 if any(apart) else -1.5
        return 0.6 * all(apart) if any(apart) else -4


def _is_tied_by_dots(step: Step) -> bool:
    tied = (step.before, step.after, step.parent) != (None, None, None)
    return step.child is not None or (len(step.number.parts) > 1 and tied)
