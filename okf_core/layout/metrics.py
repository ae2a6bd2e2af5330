"""Measure what is usual in a document: its body type, its spacing and the width of its lines."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from okf_core.layout.spacing import APART, NOWHERE, gap_between
from okf_core.model.extraction import Extraction, Flow, Line, Style
from okf_core.model.metrics import Metrics
from okf_core.model.middle import median
from okf_core.text.scripts import FIRST_IDEOGRAPH

# Habits show in a sample of the lines, which keeps a long manual quick.
_STYLE_SAMPLE = 4000
_SPACING_SAMPLE = 5000

# The body type. Long lines are prose, and short ones may be tables or headings.
_FULL_LINE = 80  # Characters.
_CODE_WEIGHT = 0.15
_BOLD_WEIGHT = 0.3
_TEXT_STYLE_SHARE = 0.12  # Of the text; an annex or a second script may have this much.
_FEWEST_LINES_FOR_SHARES = 150
_TYPEWRITTEN_SHARE = 0.85

# The spacing of lines, as multiples of their type size.
_USUAL_LEADING = 0.2
_LOOSEST_LEADING = 0.7  # More is the space between one-line paragraphs.
_TIGHT_SHARE = 1 / 6  # Of all gaps; then these are the wrapped lines.
_GAP_STEP = 0.5  # Points, to which gaps are rounded.
_TIGHTEST_PITCH, _USUAL_PITCH, _LOOSE_PITCH, _LOOSEST_PITCH = 0.9, 1.3, 1.5, 2.8
_SURE_PITCH = 3  # Pairs of lines that show it.
_PLAIN_PITCH = 20  # Pairs in the middle of a sentence that show it without any others.
_WIDEST_PARAGRAPH_SPACE = 3
_PARAGRAPH_SHARE = 1 / 60  # Of the lines; fewer spaces are no habit.
_SPACED_SHARE = 1 / 12

# The width of lines.
LONG_LINE = 14  # A line this many times as wide as its type is high may have been wrapped.
_PROSE_CHARACTERS = 30  # A longer line is no label or cell.
_PROSE_SPACES = 4
_WRAPPED_CHARACTERS = 50  # No plain text is wrapped narrower.
_WRAP_QUANTILE = 0.9
_USUAL_WRAP = 72
_CODE_CHARACTERS = 10  # Enough to measure a letter's width.
_USUAL_CODE_LETTER = 0.6
_SPREAD = 0.8  # Type sizes for a letter. Bold capitals take less.
_LAST_LETTER_INK = 0.8  # A box ends with the last letter's ink, a little short of its width.


def body_type(extraction: Extraction) -> Metrics:
    """The metrics that need only the lines' styles: enough to find running heads."""
    sample = extraction.lines[:: len(extraction.lines) // _STYLE_SAMPLE | 1]
    lines = [line for line in sample if not line.kind]
    weights: defaultdict[Style, int] = defaultdict(int)
    for line in lines:
        length = len(line.text)
        weights[line.style] += length * length if length < _FULL_LINE else _FULL_LINE * _FULL_LINE
    prose = {
        style: weight * (_CODE_WEIGHT if style.mono else _BOLD_WEIGHT if style.bold else 1)
        for style, weight in weights.items()
    }
    sizes: Counter[float] = Counter()
    for style, weight in prose.items():
        sizes[style.size] += int(weight)
    body = max(prose, key=lambda style: (sizes[style.size], prose[style]), default=Style())
    least = _TEXT_STYLE_SHARE * sum(weights.values())
    common = [
        style
        for style, weight in weights.items()
        if weight > least
        and not (style.bold or style.italic)
        and len(lines) > _FEWEST_LINES_FOR_SHARES
    ]
    return Metrics(body, frozenset({body, *common}), body.size or 1.0)


def with_spacing(
    metrics: Metrics, extraction: Extraction, order: Sequence[int], in_table: Sequence[int]
) -> Metrics:
    """All the metrics. `order` has the lines that hold text and are no furniture."""
    lines = extraction.lines
    if extraction.flow is not Flow.TYPESET:
        return _with_typed_spacing(metrics, extraction, order)
    places = range(1, len(order), len(order) // _SPACING_SAMPLE + 1)
    pairs = [(lines[order[place - 1]], lines[order[place]]) for place in places]
    gaps = [
        (above, gap)
        for above, line in pairs
        if line.style == metrics.body == above.style
        and (gap := gap_between(above, line)) is not None
    ]
    leading = _leading([gap for above, gap in gaps if len(above.text) > _PROSE_CHARACTERS], metrics)
    spaces = ((gap - leading) / metrics.size for _, gap in gaps)
    breaks = sorted(space for space in spaces if APART < space < _WIDEST_PARAGRAPH_SPACE)
    is_habit = len(breaks) > min(len(order), _SPACING_SAMPLE) * _PARAGRAPH_SHARE
    paragraph_space = breaks[len(breaks) // 2] if is_habit else 0.0
    metrics = metrics._replace(leading=leading, paragraph_space=paragraph_space)
    prose = [
        pair
        for place, pair in zip(places, pairs, strict=True)
        if not (in_table[order[place - 1]] or in_table[order[place]])
    ]
    return _with_code_type(_with_pitches(metrics, prose), [line for _, line in prose])


def letter_width(line: Line) -> float:
    """The mean width of a printed line's letters, as a share of its type size."""
    box = line.origin.box or NOWHERE
    return (box.right - box.left) / (len(line.text) - 1 + _LAST_LETTER_INK) / (line.style.size or 1)


def is_spread(line: Line) -> bool:
    """Whether a printed line has far more white than spaces give, as cells or labels do."""
    return letter_width(line) > _SPREAD and max(line.text) < FIRST_IDEOGRAPH


def _leading(gaps: list[float], metrics: Metrics) -> float:
    """The commonest gap, unless one-line paragraphs outnumber wrapped lines."""
    counts = Counter(gap // _GAP_STEP * _GAP_STEP for gap in gaps)
    usual = max(counts, key=counts.__getitem__, default=_USUAL_LEADING * metrics.size)
    if usual + _GAP_STEP / 2 > _LOOSEST_LEADING * metrics.size:
        usual = min(
            (gap for gap in counts if counts[gap] > _TIGHT_SHARE * len(gaps)), default=usual
        )
    return usual + _GAP_STEP / 2


def _with_pitches(metrics: Metrics, pairs: list[tuple[Line, Line]]) -> Metrics:
    """Add the line spacing of each size and the width of prose, from lines that look wrapped."""
    seen: defaultdict[float, Counter[float]] = defaultdict(Counter)
    in_sentence: defaultdict[float, Counter[float]] = defaultdict(Counter)
    widths: list[float] = []
    wrapped: list[float] = []
    for above, line in pairs:
        size, box = above.style.size, above.origin.box or NOWHERE
        pitch = (line.origin.box or NOWHERE).top - box.top
        if (
            line.style.size == size
            and _TIGHTEST_PITCH * size < pitch < _LOOSEST_PITCH * size
            and box.right - box.left > LONG_LINE * size
            and above.text[-1] not in ".:;。0123456789"
        ):
            pitch = round(pitch / _GAP_STEP) * _GAP_STEP
            seen[size][pitch] += 1
            is_wrapped = line.text[0].islower() and _is_open_prose(above) and not line.style.bold
            in_sentence[size][pitch] += is_wrapped
            if size == metrics.size:
                (wrapped if is_wrapped else widths).append(box.right - box.left)
    pitches, line_spacing = {}, _USUAL_PITCH
    for size, counts in seen.items():
        # One-line paragraphs may outnumber wrapped lines, but few open with a small letter.
        ((pitch, count),) = counts.most_common(1)
        ((own, sure),) = in_sentence[size].most_common(1)
        if in_sentence[size].total() >= _PLAIN_PITCH or (sure >= _SURE_PITCH and own < pitch):
            pitch, count = own, sure
        is_body = size == metrics.size
        if count >= _SURE_PITCH or (is_body and pitch <= _LOOSE_PITCH * size):
            pitches[size] = pitch
        if count >= _SURE_PITCH and is_body:
            line_spacing = min(pitch / size, _LOOSE_PITCH)
    width = median(widths + wrapped) if widths or wrapped else 0.0
    if len(wrapped) >= _SURE_PITCH:  # In a reference, most long lines were not wrapped.
        width = max(width, median(wrapped))
    return metrics._replace(pitches=pitches, line_spacing=line_spacing, width=width)


def _is_open_prose(line: Line) -> bool:
    """Whether a line has many words, and breaks off after one or inside one."""
    last = line.text[-1]
    return (last.isalpha() or last in ",-") and line.text.count(" ") >= _PROSE_SPACES


def _with_code_type(metrics: Metrics, lines: list[Line]) -> Metrics:
    mono = [line for line in lines if line.style.mono]
    characters = sum(len(line.text) for line in lines)
    typewritten = sum(len(line.text) for line in mono) > _TYPEWRITTEN_SHARE * characters
    whole = [line for line in mono if not line.lead and len(line.text) > _CODE_CHARACTERS]
    letter = median(map(letter_width, whole)) if whole else _USUAL_CODE_LETTER
    return metrics._replace(code_letter=letter, typewritten=typewritten)


def _with_typed_spacing(metrics: Metrics, extraction: Extraction, order: Sequence[int]) -> Metrics:
    """Add what text without pages has: blank lines, and if it is plain an indent and a width."""
    parted = 1 + sum(order[place] - order[place - 1] > 1 for place in range(1, len(order)))
    metrics = metrics._replace(spaced=parted > len(order) * _SPACED_SHARE + 1, width=_USUAL_WRAP)
    if extraction.flow is not Flow.PLAIN or not order:
        return metrics
    texts = [extraction.lines[index].bare for index in order]
    indents = Counter(len(t) - len(t.lstrip()) for t in texts if len(t) > _WRAPPED_CHARACTERS)
    widths = sorted(len(text.expandtabs().rstrip()) for text in texts)
    return metrics._replace(
        indent=max(indents, key=indents.__getitem__, default=0),
        width=max(widths[int(len(widths) * _WRAP_QUANTILE)], _WRAPPED_CHARACTERS),
    )
