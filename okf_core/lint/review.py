"""What several checks need to know about one plan."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from okf_core.model.fix import Action
from okf_core.model.plan import Mark, Plan, Section
from okf_core.plan.kinds import runs_of
from okf_core.text.labels.numbers import label_of
from okf_core.text.labels.sequences import Step, follow

SOURCES = {"bookmark": "the bookmarks", "contents": "the contents", "reference": "the reference"}


def is_declared(heading: Section | Mark) -> bool:
    return "markup" in heading.witnesses or "bookmark" in heading.witnesses


class Review:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.draft = plan.draft
        self.lines = plan.extraction.lines
        self._starts = [section.start for section in plan.sections]
        # A person's decision ends the discussion about a line.
        self.decided = {
            index
            for decision in plan.decisions
            if decision.action not in (Action.DISMISS, Action.KEEP)
            if not decision.titles_the_document
            for index in range(decision.line, decision.end or decision.line + 1)
        }

    @cached_property
    def retyped(self) -> set[int]:
        """The lines whose kind a person has decided."""
        return {index for run in runs_of(self.plan) for index in run.lines}

    def is_aside(self, index: int) -> bool:
        return any(aside.start <= index < aside.end for aside in self.plan.asides)

    def holder(self, index: int) -> int | None:
        """The place of the section that holds a line."""
        place = bisect_right(self._starts, index) - 1
        return place if place >= 0 else None

    def section_of(self, mark: Mark) -> int | None:
        """The place of the section whose heading overlaps the mark's."""
        for index in (mark.start, max(mark.body - 1, mark.start)):
            if (place := self.holder(index)) is not None:
                section = self.plan.sections[place]
                if section.depth and max(section.body, section.start + 1) > mark.start:
                    return place
        return None

    def ancestors(self, place: int) -> Iterator[int]:
        while (parent := self.plan.sections[place].parent) is not None:
            yield (place := parent)

    def hints(self, share: int) -> int:
        """How many guesses of one kind are worth showing: one for this many sections."""
        return max(len(self.draft.cuts) // share, 3)

    @cached_property
    def steps(self) -> list[Step | None]:
        """How each section's number follows the others."""
        sections = self.plan.sections
        labels = [
            label_of(section.title) if section.depth and "size" not in section.witnesses else None
            for section in sections
        ]
        return follow(labels, [()] * len(labels))
