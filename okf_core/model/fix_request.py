"""A fix as a person names it, on the command line or in Python."""

from collections.abc import Callable
from typing import Any, NamedTuple

from okf_core.model.errors import OkfError
from okf_core.model.fix import KINDS

# Each action, the value that follows it, and what it does.
ACTIONS = {
    "split": ("", "start a section at the line"),
    "merge": ("", "merge the line's section with the one before"),
    "promote": ("", "move the line's section up a level, with its children"),
    "demote": ("", "move the line's section down a level, with its children"),
    "depth": ("D", "move the line's section to depth D, with its children"),
    "title": ("T", "retitle the line's section, or without a line the whole document"),
    "set-aside": ("", "leave the lines out of every section"),
    "keep": ("", "bring back lines that are set aside"),
    "as": ("KIND", f"the lines are a {', '.join(KINDS[:-1])} or {KINDS[-1]}"),
    "columns": ("X,X…", "the line's table divides at these points, or characters in plain text"),
    "header": ("K", "the line's table has K header rows"),
    "dismiss": ("CODE", "silence the finding on the line"),
    "offers": ("", "list what an editor would offer at the line"),
    "choose": ("K", "take offer K of that list"),
    "undo": ("", "take back the last fix"),
    "redo": ("", "make the undone fix again"),
    "resolve": ("", "settle a git conflict in the sidecar, keeping the fixes of both sides"),
}
_ON_WHOLE_SIDECAR = ("undo", "redo", "resolve")
_LEAST_NUMBERS = {"depth": 1, "choose": 1, "header": 0}  # Of the actions that take a number.
# The actions that each option goes with.
_OPTIONS = {
    "depth": ("split",),
    "title": ("split",),
    "end_line": ("split", "set-aside", "keep", "as", "columns", "header", "offers", "choose"),
    "like": (
        *("split", "merge", "promote", "demote", "depth", "set-aside", "keep"),
        *("columns", "header", "dismiss"),
    ),
}


class FixRequest(NamedTuple):
    """Lines and columns count from 1, in the file that an editor shows."""

    action: str
    value: Any = None
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    depth: int | None = None
    title: str | None = None
    like: bool = False

    @property
    def is_on_sidecar(self) -> bool:
        """Whether it acts on the sidecar as a whole, and stores no fix."""
        return self.action in _ON_WHOLE_SIDECAR

    def check(self, spelt: Callable[[str], str]) -> None:
        """Raise OkfError if the parts don't go together. `spelt` names an option to its user."""
        if self.action not in ACTIONS:
            problem = f"{self.action!r} is not an action. Use one of: {', '.join(ACTIONS)}."
            raise OkfError("bad-argument", problem)
        if problem := self._value_problem(spelt) or self._option_problem(spelt):
            raise OkfError("bad-argument", problem)

    def _value_problem(self, spelt: Callable[[str], str]) -> str:
        action, value, wanted = self.action, self.value, ACTIONS[self.action][0]
        if value is None:
            return wanted and f"Give the value too: `{action} {wanted}`, with {spelt('line')}."
        if not wanted:
            return f"`{action}` takes no value, but got {value!r}."
        if action in _LEAST_NUMBERS and not _is_number(value, least := _LEAST_NUMBERS[action]):
            return (
                f"`{action}` takes a whole number {'above' if least else 'from'} 0, not {value!r}."
            )
        if action in ("title", "dismiss") and not isinstance(value, str):
            return f"`{action}` takes text, not {value!r}."
        return ""

    def _option_problem(self, spelt: Callable[[str], str]) -> str:
        action = self.action
        for name in ("line", "column", "end_line", "depth"):
            if (number := getattr(self, name)) is not None and not _is_number(number, 1):
                return f"{spelt(name)} must be a whole number from 1, not {number!r}."
        if not isinstance(self.title, str | None):
            return f"{spelt('title')} must be text, not {self.title!r}."
        if action != "title" and (self.line is None) != self.is_on_sidecar:
            return f"`{action}` {'needs' if self.line is None else 'takes no'} {spelt('line')}."
        if self.line and self.end_line and self.end_line < self.line:
            return f"{spelt('end_line')} is before {spelt('line')}."
        for name, actions in _OPTIONS.items():
            if getattr(self, name) and action not in actions:
                return f"{spelt(name)} goes with {', '.join(actions)}."
        return ""


def _is_number(value: object, least: int) -> bool:
    return type(value) is int and value >= least
