"""Turn the rough measures of scanned words into the few styles that a document has.

Sizes and weights mean something only beside those of the body text, so all pages are seen at once.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate
from statistics import linear_regression, median

from okf_core.extract.ocr.words import ITALIC, ScannedLine, ScannedWord
from okf_core.model.extraction import Style

_FONT = "scan"
_SAME_SIZE = 0.075  # Measures of one size differ by up to this share.
_PEAK = 0.025  # The share within which most of them agree.
_KNOWN = 0.045  # Bold letters measure so much taller than plain ones of their size.
_BOLD = 1.22  # Times the weight of the body text.
_BLUR = 0.15  # Points that scanning adds to any stroke.
_SURE_LETTERS = 4  # A shorter word may have only thick strokes, or slanted ones.
_FEWEST_FIXED = 4  # Words in which a fixed pitch shows.
_OFF_PITCH = 0.22  # Of a letter's width.
_LEAST_PITCH = 0.54  # Type sizes. Letters of varying width take less on average.


class Typefaces:
    def __init__(self, lines: Iterable[ScannedLine]) -> None:
        lines = [line for line in lines if not line.is_turned]
        weights = [
            _weight([word], line.size)
            for line in lines
            for word in line.words
            if len(word.text) >= _SURE_LETTERS
        ]
        self._body_weight = median(weights) if weights else 1.0
        # Apart, or headings that are a little larger than the body would be drawn into it.
        measured: dict[bool, Counter[float]] = {False: Counter(), True: Counter()}
        for line in lines:
            letters = sum(len(word.text) for word in line.words)
            measured[self._is_bold(line.words, line.size)][round(line.size, 1)] += letters
        plain = _true_sizes(measured[False], ())
        self._sizes = {False: plain, True: _true_sizes(measured[True], set(plain.values()))}

    def size(self, line: ScannedLine) -> float:
        measured = round(line.size, 1)
        return self._sizes[self._is_bold(line.words, line.size)].get(measured, measured)

    def style(self, words: Sequence[ScannedWord], size: float) -> tuple[Style, int]:
        """The style that a line opens in, and how many words have it: 0 if all do."""
        lead = self._lead(words, size)
        own = words[:lead] or words
        is_mono = _has_fixed_pitch(words, size)
        is_bold = self._is_bold(own, size) and not is_mono
        return Style(_FONT, size, is_bold, _is_italic(own), is_mono), 0 if is_mono else lead

    def _lead(self, words: Sequence[ScannedWord], size: float) -> int:
        """Where bold or italic words give way to plain ones, or plain ones to those."""

        def look(part: Sequence[ScannedWord]) -> tuple[bool, bool]:
            return self._is_bold(part, size), _is_italic(part)

        sure = [place for place, word in enumerate(words) if len(word.text) >= _SURE_LETTERS]
        if not sure or (first := look(words[: sure[0] + 1])) == look(words[sure[-1] :]):
            return 0
        for place in range(sure[0] + 1, sure[-1] + 1):
            if look(words[place : place + 1]) != first != look(words[place : place + 3]):
                return place if look(words[:place]) != look(words[place:]) else 0
        return 0

    def _is_bold(self, words: Sequence[ScannedWord], size: float) -> bool:
        return _weight(words, size) > _BOLD * self._body_weight


def _true_sizes(measured: Counter[float], known: Collection[float]) -> dict[float, float]:
    """For each measured size, the common one that it stands for, or a known one very near that."""

    def near(size: float, share: float) -> list[float]:
        return [other for other in measured if abs(other - size) <= share * size]

    peaks: list[float] = []
    for size in sorted(measured, key=lambda s: (-sum(measured[o] for o in near(s, _PEAK)), s)):
        if all(abs(size - peak) > _SAME_SIZE * peak for peak in peaks):
            peaks.append(size)
    named = {
        peak: min((size for size in known if abs(size - peak) < _KNOWN * peak), default=peak)
        for peak in peaks
    }
    return {
        size: next(named[peak] for peak in peaks if abs(size - peak) <= _SAME_SIZE * peak)
        for size in measured
    }


def _weight(words: Sequence[ScannedWord], size: float) -> float:
    letters = sum(len(word.text) for word in words)
    return (sum(word.stroke * len(word.text) for word in words) / letters - _BLUR) / size


def _is_italic(words: Sequence[ScannedWord]) -> bool:
    letters = sum(len(word.text) for word in words)
    slant = sum(word.slant * len(word.text) for word in words)
    return letters >= _SURE_LETTERS and slant > ITALIC * letters


def _has_fixed_pitch(words: Sequence[ScannedWord], size: float) -> bool:
    """Whether the middle of each word is where equal widths for all letters would put it."""
    if len(words) < _FEWEST_FIXED or not any(word.text.islower() for word in words):
        return False  # Capitals are about equally wide in any typeface.
    ends = accumulate(len(word.text) + 1 for word in words)
    counted = [end - len(word.text) / 2 for end, word in zip(ends, words, strict=True)]
    middles = [(word.left + word.right) / 2 for word in words]
    pitch, start = linear_regression(counted, middles)
    return pitch > _LEAST_PITCH * size and all(
        abs(start + pitch * count - middle) < _OFF_PITCH * pitch
        and word.right - word.left > (len(word.text) - 1) * pitch
        for count, middle, word in zip(counted, middles, words, strict=True)
    )
