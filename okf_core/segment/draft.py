"""Hear the witnesses, and weigh them into a Draft."""

from collections.abc import Iterable, Iterator, Sequence

from okf_core.layout.cover import printed_title
from okf_core.layout.geometry import Geometry
from okf_core.layout.steps import CONTENTS_REASON, lay_out
from okf_core.model.asides import as_runs
from okf_core.model.block import BlockKind
from okf_core.model.extraction import Aside, Extraction
from okf_core.model.options import Options
from okf_core.model.plan import Draft, Mark
from okf_core.segment.candidates.choosing import candidates
from okf_core.segment.evidence import EVEN, Evidence, Testimony
from okf_core.segment.outline.depths import set_depths, suppose_depths
from okf_core.segment.outline.front_matter import front_matter, inner_title
from okf_core.segment.outline.node import Node
from okf_core.segment.outline.parents import Precedence
from okf_core.segment.outline.pruning import (
    cited_works,
    continued,
    field_labels,
    index_entries,
    labels_out_of_place,
    orphans,
    turn_down,
)
from okf_core.segment.outline.weighing import defer_to_the_author, weigh
from okf_core.segment.proved_lists import proved_lines
from okf_core.segment.weights.fitted import FITTED
from okf_core.segment.weights.guessed import GUESSED
from okf_core.segment.witnesses import WITNESSES

_NAMING = ("bookmark", "contents", "reference")  # The witnesses that have a list of titles.
# When a label goes, those that stood under it move up, and may be out of place in their turn.
_PRUNING_ROUNDS = 3


def draft(extraction: Extraction, options: Options, reference: Extraction | None = None) -> Draft:
    """Lay a document out, and decide where its sections start."""
    layout = lay_out(extraction)
    named = draft(reference, Options(pdf_outline=True)).cuts if reference else ()
    weights = FITTED if layout.geometry.typeset else GUESSED
    return draft_from(Evidence(layout, candidates(layout), named, {}, weights), options)


def draft_from(evidence: Evidence, options: Options) -> Draft:
    """Hear the witnesses on a document that is laid out, and weigh what they say."""
    layout, geometry = evidence.layout, evidence.geometry
    extraction = geometry.extraction
    said = _hear(evidence, options)

    nodes = weigh(evidence)
    front = list(front_matter([node for node in nodes if node.cut], geometry))
    turn_down(front)
    defer_to_the_author(nodes, geometry, only_declared=options.pdf_outline is True)
    suppose_depths(nodes, _pruned(nodes, geometry))

    cuts = [node.placed_mark() for node in nodes if node.cut]
    return Draft(
        extraction,
        geometry.metrics,
        layout.blocks,
        tuple(cuts),
        _without_headings(layout.asides, cuts),
        tuple(node.placed_mark() for node in nodes if not node.cut),
        tuple(_named(said, front)),
        tuple(missing for name in _NAMING for missing in said[name].missing),
        said["bookmark"].distrust,
        printed_title(extraction, geometry.size, cuts, layout.asides),
        layout.figures,
        tuple(block for block in layout.floats if block.kind is BlockKind.FIGURE),
        proved_lines(said, layout.contents, (node.mark for node in nodes)),
    )


def _hear(evidence: Evidence, options: Options) -> dict[str, Testimony]:
    """What every witness says. Those that may cut are also added to the evidence."""
    silent = {"reference", "bookmark"} if options.pdf_outline is False else {"reference"}
    if evidence.geometry.extraction.declares_sections:
        silent.add("underline")
    said = {}
    for name, testify in WITNESSES.items():
        said[name] = testify(evidence)
        if name not in silent:
            evidence.heard[name] = said[name]
    return said


def _named(said: dict[str, Testimony], front: Iterable[Node]) -> Iterator[Mark]:
    """The headings that a list of titles names. The cover is none, though contents may list it."""
    cover = {("contents", node.mark.start) for node in front}
    for name in _NAMING:
        for mark in said[name].marks:
            if mark.confidence > EVEN and (name, mark.start) not in cover:
                yield mark


def _pruned(nodes: Sequence[Node], geometry: Geometry) -> Precedence:
    """Set the cuts' depths, and turn down those that have no place."""
    cuts = [node for node in nodes if node.cut]
    turn_down(list(continued(cuts, geometry)))
    precedence = set_depths(cuts := [node for node in cuts if node.cut], geometry)
    for _ in range(_PRUNING_ROUNDS):
        entries = [*index_entries(cuts, geometry), *cited_works(cuts)]
        if not turn_down(gone := [*entries, *labels_out_of_place(cuts, geometry)]):
            break
        precedence = set_depths(cuts := [node for node in cuts if node.cut], geometry, gone)
    gone = [*orphans(cuts, geometry), *inner_title(cuts, geometry), *field_labels(cuts, geometry)]
    if turn_down(gone):
        precedence = set_depths([node for node in cuts if node.cut], geometry, gone)
    return precedence


def _without_headings(asides: Iterable[Aside], cuts: Sequence[Mark]) -> tuple[Aside, ...]:
    """The asides in order and disjoint, less any heading. A line keeps its first reason."""
    reasons: dict[int, str] = {}
    for aside in asides:
        for index in range(aside.start, aside.end):
            reasons.setdefault(index, aside.reason)
    for cut in cuts:
        for index in range(cut.start, max(cut.body, cut.start + 1)):
            if index == cut.start or reasons.get(index) == CONTENTS_REASON:
                reasons.pop(index, None)
    return as_runs(reasons)
