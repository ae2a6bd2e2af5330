"""Numbers as a sequence: one that continues its siblings is strong evidence."""

from okf_core.model.plan import Mark
from okf_core.segment.blocks import Block
from okf_core.segment.evidence import Evidence, Testimony, confidence
from okf_core.segment.labels import BARE_LETTER, DECIMAL
from okf_core.segment.layout import Layout
from okf_core.segment.sequences import Rank, Step, follow
from okf_core.segment.words import CAPTION


def testify(evidence: Evidence) -> Testimony:
    layout = evidence.layout
    blocks = [block for block in evidence.blocks if block.label and not CAPTION.match(block.title)]
    # Declared headings are part of the sequence that a forgotten one continues.
    declared = bool(layout.extraction.headings)
    steps = follow([b.label for b in blocks], [() if declared else _rank(b) for b in blocks])
    # Where 1 has 1.1 under it, a "1." in lesser type opens a list.
    parents = [_rank(b) for b, step in zip(blocks, steps, strict=True) if step and step.child]
    chapters = min(parents) if len(parents) > 1 else ()
    taken: dict[tuple[int, ...], tuple[str, Rank]] = {}
    marks = []
    for block, step in zip(blocks, steps, strict=True):
        if step is None:
            continue
        tied = step.before if step.before is not None else step.parent
        reason = "numbered"
        if tied is not None and (label := blocks[tied].label):
            reason = (
                f"{'follows' if step.before is None else 'continues'} {label.text.rstrip('.:')}"
            )
        points = _points(block, step, layout, _rank(block) < chapters)
        if (
            step.number.scheme == DECIMAL
            and step.child is not None
            or len(step.number.parts) > 1
            and points > 1
        ):
            taken.setdefault(step.number.parts, (step.number.scheme, _rank(block)))
        scheme, rank = taken.get(step.number.parts, ("", ()))
        if step.number.scheme == "section" and scheme == DECIMAL and rank != _rank(block):
            points = -5  # A cross-reference.
        sure = confidence(points + _reach(block, step, blocks, layout))
        marks.append(Mark(block.start, block.body, block.title, 0, ("numbering",), reason, sure))
    return Testimony(marks)


def _rank(block: Block) -> Rank:
    style = block.look.style
    return round(style.size), style.bold, -block.look.indent // 3


def _points(block: Block, step: Step, layout: Layout, outranked: bool) -> float:
    follows = step.parent is not None or (step.before is not None and not step.skipped)
    ties = follows + (step.after is not None or step.child is not None)
    ties += 0.5 * bool(step.skipped)
    style = block.look.style
    plain = style in layout.text_styles and not block.look.caps
    if style.size < 0.88 * layout.body_at(block.start).size and not style.bold:
        return -1
    if step.number.scheme == BARE_LETTER and not ties:
        return 0
    if step.number.named:
        return 0.6 + 1.3 * ties
    if len(step.number.parts) > 1:
        return 1.9 * ties - 0.3
    if step.child is not None:
        return 2 + ties
    # Lists count too.
    listlike = plain or block.look.run_in or (outranked and step.number.scheme == DECIMAL)
    return (0.4 if listlike else 1.0) * (ties + (0.6 * step.first if ties else 0)) - 0.3


def _reach(block: Block, step: Step, blocks: list[Block], layout: Layout) -> float:
    """The items of a list follow one another at once; headings have text between them."""
    if step.number.named or step.child is not None or block.look.run_in:
        return 0
    pairs = [(blocks[step.before], block)] if step.before is not None else []
    pairs += [(block, blocks[step.after])] if step.after is not None else []
    apart = [first.whole and layout.after[first.end - 1] < second.start for first, second in pairs]
    if not apart or len(step.number.parts) > 1:
        return 0
    return -1.5 if not any(apart) else 0.6 * (all(apart) and not layout.typeset)
