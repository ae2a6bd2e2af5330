"""max_depth and max_section_bytes."""

import pytest

from support.pdfs import heading, prose, write_pdf

PARAGRAPHS = "".join(f"Paragraph {word} begins\nand then ends.\n\n" for word in "abcdef")


def pieces(page):
    plan = page.analysis.plan
    lines = plan.extraction.lines
    return [[line.text for line in lines[s.start : s.end] if line.text] for s in plan.sections]


def test_max_depth_counts_nesting_and_not_the_markup_level(document):
    page = document("## A\n\n#### B\n\n##### C\n\nText.\n\n### D\n\nText.\n", max_depth=2)
    assert page.outline == ["A", "  B", "  D"]


def test_a_long_section_is_cut_between_paragraphs(document):
    page = document(f"# A\n\n{PARAGRAPHS}# B\n\nText.\n", max_section_bytes=80)
    assert page.outline == ["A", "A (part 2)", "A (part 3)", "B"]
    assert all(piece[-1] == "and then ends." for piece in pieces(page)[:3])
    assert all(len("\n\n".join(piece)) <= 80 for piece in pieces(page))


def test_pieces_leave_the_children_with_their_parent(document):
    page = document(f"# A\n\n{PARAGRAPHS}## B\n\nText.\n", max_section_bytes=120)
    assert page.outline == ["A", "  A (part 2)", "  B"]


@pytest.mark.parametrize("block", ["```\none\n\ntwo\n\nthree\n```\n", "one\ntwo\nthree\nfour\n"])
def test_a_block_above_the_limit_stays_whole_and_with_its_heading(document, block):
    page = document(f"# A\n\n{block}", max_section_bytes=10)
    assert page.outline == ["A"]
    assert [finding.code for finding in page.analysis.findings] == ["oversized-section"]


def test_a_table_is_cut_between_rows_with_room_for_its_header(document):
    header = "| Cone | Degrees |\n|---|---|\n"
    rows = [f"| {number:02} | {1000 + number} |" for number in range(40)]
    page = document("# A\n\n" + header + "\n".join(rows), max_section_bytes=170)
    first, *later = pieces(page)
    assert first[3:] + [row for piece in later for row in piece] == rows
    assert all(len(header + "\n".join(piece)) <= 170 for piece in later)
    assert len(later) == 4


def test_a_list_is_cut_between_items(document):
    items = "".join(f"- item {word} runs\n  over two lines\n" for word in "abcd")
    page = document(f"# A\n\n{items}", max_section_bytes=70)
    assert [piece[0] for piece in pieces(page)] == ["# A", "- item c runs"]


def test_printed_text_is_cut_where_a_paragraph_starts(document, tmp_path):
    write_pdf(tmp_path / "a.pdf", [[heading("1 Clay", bookmark=1), *map(prose, [4] * 6, range(6))]])
    page = document(name="a.pdf", max_section_bytes=700)
    assert len(page.outline) == 3
    assert all(piece[-1].endswith(".") for piece in pieces(page))


def test_a_merge_outranks_the_limit(document):
    page = document(f"# A\n\n{PARAGRAPHS}", max_section_bytes=80)
    page.fix("merge", "Paragraph c")
    assert [piece[0] for piece in pieces(page)] == ["# A", "Paragraph e begins"]
