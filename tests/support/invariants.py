"""Checks that hold for every document."""

from collections import Counter

from okf_core.workspace.operations.blocks_json import blocks_json
from okf_core.workspace.project.concepts import blocks_of, concepts_of
from support.losses import repeated_header_lines


def assert_each_line_is_in_one_block(workspace, analysis):
    """And each block is in one section, or is an aside with a reason."""
    plan, blocks = analysis.plan, blocks_json(workspace, analysis)
    lines = plan.extraction.lines
    worded = [line.origin for line in lines if line.text.strip()]
    for block in blocks:
        assert block["reason"]
        assert (block["section"] is None) == (block["kind"] == "aside")
    starts = [(block["line"], block["column"]) for block in blocks]
    assert starts == sorted(starts)
    if plan.extraction.reading_view or plan.extraction.format in ("text", "markdown"):
        held = {n: b for b in blocks for n in range(b["line"], b["end_line"] + 1)}
        assert len(held) == sum(b["end_line"] - b["line"] + 1 for b in blocks)
        aside = {index for one in plan.asides for index in range(one.start, one.end)}
        owner = {
            index: id_
            for id_, section in zip(analysis.ids, plan.sections, strict=True)
            for index in range(section.start, section.end)
            if index not in aside
        }
        for origin in worded:
            block, own = held[origin.line], owner.get(origin.line - 1)
            # A note goes to the section that calls it.
            assert block["section"] == own or (own and block["kind"] == "note")
    else:  # Several lines may share a place in the source.
        spans = [((b["line"], b["column"]), (b["end_line"], b["end_column"])) for b in blocks]
        assert all(
            any(first <= o.start <= max(first, last) for first, last in spans) for o in worded
        )


def assert_origins_travel_with_their_text(workspace, analysis):
    """The letters of each line of a PDF stand in the concepts under that line's own origin."""
    plan, found = analysis.plan, Counter()
    for concept in concepts_of(workspace, analysis):
        rows = zip(concept.body.split("\n"), concept.units, strict=True)
        for number, (text, units) in enumerate(rows):
            for unit, following in zip(units, [*units[1:], None], strict=False):
                own = text[unit.offset : following and following.offset]
                if number not in concept.repeated:
                    found.update((unit.origin.line, char) for char in own if char.isalnum())
    aside = {index for one in plan.asides for index in range(one.start, one.end)}
    for section in blocks_of(workspace, analysis):
        aside |= repeated_header_lines(section.body, plan.extraction.lines)
    printed = Counter(
        (line.origin.line, char)
        for index, line in enumerate(plan.extraction.lines)
        if index not in aside
        for char in line.text
        if char.isalnum()
    )
    assert {char for _, char in printed - found} <= {"o"}  # Word's hollow bullet.
