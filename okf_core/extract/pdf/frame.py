"""From PDF user space to the upright page."""

from typing import NamedTuple

from okf_core.model.extraction import Box, Target, new_record


class Frame(NamedTuple):
    """A page's visible rectangle, and the quarter turns clockwise that set its text upright."""

    left: float
    bottom: float
    right: float
    top: float
    turns: int

    @property
    def size(self) -> tuple[float, float]:
        across, down = self.right - self.left, self.top - self.bottom
        return (down, across) if self.turns % 2 else (across, down)

    def point(self, x: float, y: float) -> tuple[float, float]:
        if self.turns == 0:
            return x - self.left, self.top - y
        if self.turns == 1:
            return y - self.bottom, x - self.left
        if self.turns == 2:
            return self.right - x, y - self.bottom
        return self.top - y, self.right - x

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        if not self.turns:
            x, y = self.left, self.top
            return new_record(Box, (left - x, y - top, right - x, y - bottom))
        (x0, y0), (x1, y1) = self.point(left, bottom), self.point(right, top)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def target(self, target: Target) -> Target:
        x, y = self.point(target.x or 0, target.y or 0)
        across, down = (target.y, target.x) if self.turns % 2 else (target.x, target.y)
        return Target(target.page, None if across is None else x, None if down is None else y)
