"""Find shapes in a mask: a picture that is 255 where something is, and 0 elsewhere."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageOps

from okf_core.model.extraction import Box

Edges = tuple[int, int, int, int]  # Left, top, right and bottom, as Pillow takes them.


@dataclass
class Patch:
    """Level runs of a mask that touch each other."""

    runs: list[Edges]  # Each is one pixel high.
    left: int
    right: int

    @property
    def edges(self) -> Edges:
        return self.left, self.runs[0][1], self.right, self.runs[-1][3]

    @property
    def box(self) -> Box:
        return Box(*self.edges)

    @property
    def area(self) -> int:
        return sum(right - left for left, _, right, _ in self.runs)

    @property
    def thickness(self) -> float:
        return self.area / (self.right - self.left)


def darker_than(picture: Image.Image, level: int) -> Image.Image:
    return picture.point([255 * (own < level) for own in range(256)])


def share_in(mask: Image.Image, edges: Edges) -> float:
    """How much of a rectangle the mask covers."""
    counts = mask.crop(edges).histogram()
    return counts[255] / (sum(counts) or 1)


def patches(mask: Image.Image, shortest: int) -> list[Patch]:
    """Those whose runs all have at least this many pixels."""
    width = mask.width + 1  # With a blank column, so that no run goes on in the next row.
    pixels = ImageOps.expand(mask, (0, 0, 1, 0)).tobytes()
    found: list[Patch] = []
    touching: list[Patch] = []
    for run in re.finditer(b"\xff" * shortest + b"+", pixels):
        row, left = divmod(run.start(), width)
        right = left + len(run[0])
        touching = [patch for patch in touching if patch.runs[-1][3] >= row]
        patch = next((p for p in touching if p.left <= right and left <= p.right), None)
        if not patch:
            found.append(patch := Patch([], left, right))
            touching.append(patch)
        patch.runs.append((left, row, right, row + 1))
        patch.left, patch.right = min(patch.left, left), max(patch.right, right)
    return found


def grown(picture: Image.Image, across: int, down: int) -> Image.Image:
    """Each pixel as the lightest within this many to either side."""
    return _spread(picture, across, down, ImageChops.lighter)


def shrunk(picture: Image.Image, across: int, down: int) -> Image.Image:
    return _spread(picture, across, down, ImageChops.darker)


def closed(picture: Image.Image, across: int, down: int) -> Image.Image:
    """With dark gaps filled that are at most twice as wide as these."""
    return shrunk(grown(picture, across, down), across, down)


def opened(picture: Image.Image, across: int, down: int) -> Image.Image:
    """Without light shapes that are at most twice as wide as these."""
    return grown(shrunk(picture, across, down), across, down)


def moved(picture: Image.Image, right: int, down: int) -> Image.Image:
    """The edge that is uncovered stays as it was."""
    copy = picture.copy()
    copy.paste(picture, (right, down))
    return copy


def _spread(
    picture: Image.Image,
    across: int,
    down: int,
    choose: Callable[[Image.Image, Image.Image], Image.Image],
) -> Image.Image:
    """Pillow's own filters are square, and take a time that grows with their area."""
    for reach, x, y in ((across, 1, 0), (down, 0, 1)):
        done = 0
        while step := min(2 * done + 1, reach - done):
            sides = moved(picture, x * step, y * step), moved(picture, -x * step, -y * step)
            picture, done = choose(picture, choose(*sides)), done + step
    return picture
