"""What each cue is worth, in points.

A witness only says what it sees of a title, as cues. Printed documents have fitted weights. The
other formats keep the first guesses, since only PDFs come with publishers' outlines to learn from.
"""

from collections.abc import Mapping

Cues = dict[str, float]  # By name, how far each applies: mostly 1.
Weights = Mapping[str, float]


def points_for(cues: Cues, weights: Weights) -> float:
    points = 0.0
    for name, value in cues.items():
        points += weights[name] * value
    return points
