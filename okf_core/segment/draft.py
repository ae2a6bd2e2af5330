"""Hear the witnesses, and weigh them into a Draft."""

from collections.abc import Iterable, Sequence

from okf_core.model.extraction import Aside, Extraction
from okf_core.model.options import Options
from okf_core.model.plan import Draft, Mark
from okf_core.segment.asides import as_runs
from okf_core.segment.candidates import find_blocks
from okf_core.segment.evidence import Evidence, Testimony
from okf_core.segment.front_matter import cover_title, front_matter
from okf_core.segment.furniture import furniture
from okf_core.segment.hierarchy import set_depths, suppose_depths
from okf_core.segment.layout import Layout
from okf_core.segment.matching import Finder
from okf_core.segment.node import Node
from okf_core.segment.precedence import Precedence
from okf_core.segment.pruning import (
    continued,
    index_entries,
    labels_out_of_place,
    orphans,
    turn_down,
)
from okf_core.segment.weighing import defer_to_the_author, weigh
from okf_core.segment.witnesses import WITNESSES

# These declare every section that they have.
_STRUCTURED = ("asciidoc", "csv", "json", "pptx", "rst", "xlsx", "xml")
_NAMING = ("bookmark", "contents", "reference")


def draft(extraction: Extraction, options: Options, reference: Extraction | None = None) -> Draft:
    asides = [*extraction.asides, *furniture(extraction)]
    layout = Layout(extraction, asides)
    blocks = [] if extraction.format in _STRUCTURED else find_blocks(layout)
    named = draft(reference, Options(pdf_outline=True)).cuts if reference else ()
    evidence = Evidence(layout, blocks, Finder(layout), named)
    silent = {"reference", "bookmark"} if options.pdf_outline is False else {"reference"}
    if extraction.format in _STRUCTURED:
        silent.add("underline")
    said: dict[str, Testimony] = {}
    for name, testify in WITNESSES.items():
        said[name] = testimony = testify(evidence)
        if name not in silent:
            evidence.heard[name] = testimony
        if testimony.asides:
            asides += testimony.asides
            for start, end, _ in testimony.asides:
                layout.set_aside_contents(start, end)
            evidence.blocks = [block for block in evidence.blocks if not layout.aside[block.start]]
    nodes = weigh(evidence)
    front = list(front_matter([node for node in nodes if node.cut], layout))
    turn_down(front)
    defer_to_the_author(nodes, layout, only_declared=options.pdf_outline is True)
    suppose_depths(nodes, _pruned(nodes, layout))
    cuts = [node.mark._replace(depth=node.depth) for node in nodes if node.cut]
    return Draft(
        extraction,
        tuple(cuts),
        _disjoint(asides, cuts),
        tuple(node.mark._replace(depth=node.depth) for node in nodes if not node.cut),
        tuple(mark for name in _NAMING for mark in said[name].marks if mark.confidence > 0.5),
        tuple(missing for name in _NAMING for missing in said[name].missing),
        said["bookmark"].distrust,
        cover_title(front, layout),
    )


def _pruned(nodes: Sequence[Node], layout: Layout) -> Precedence:
    """Set the cuts' depths, and turn down those that have no place."""
    cuts = [node for node in nodes if node.cut]
    turn_down(list(continued(cuts, layout)))
    precedence = set_depths(cuts := [node for node in cuts if node.cut], layout)
    # When a label goes, those that stood under it move up, and may be out of place in their turn.
    for _ in range(3):
        if not turn_down([*index_entries(cuts, layout), *labels_out_of_place(cuts, layout)]):
            break
        precedence = set_depths(cuts := [node for node in cuts if node.cut], layout)
    if turn_down(list(orphans(cuts, layout))):
        precedence = set_depths([node for node in cuts if node.cut], layout)
    return precedence


def _disjoint(asides: Iterable[Aside], cuts: Sequence[Mark]) -> tuple[Aside, ...]:
    """The first reason given for a line stands, and no heading is set aside."""
    reasons: dict[int, str] = {}
    for start, end, reason in asides:
        for index in range(start, end):
            reasons.setdefault(index, reason)
    for cut in cuts:
        for index in range(cut.start, max(cut.body, cut.start + 1)):
            if index == cut.start or reasons.get(index) == "contents":
                reasons.pop(index, None)
    return as_runs(reasons)
