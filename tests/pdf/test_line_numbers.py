"""The numbers that count a manuscript's lines are set aside, and no other numbers are."""

import pytest

from support.bundles import body
from support.pdfs import Text, heading, prose, write_pdf
from support.plans import plan_of, titles


def numbered(rows, start=1, x=40, step=1, last=False):
    """Each row with its number in the margin, which is drawn before it or after all rows."""
    placed = [row._replace(y=100 + 20 * place) for place, row in enumerate(rows)]
    pairs = [
        ([Text(str(number), 8, x=x, y=row.y)] if number % step == 0 else [], row)
        for number, row in enumerate(placed, start)
    ]
    return [*placed, *(own for own, _ in pairs)] if last else [i for pair in pairs for i in pair]


@pytest.mark.parametrize(
    "how", [{}, {"last": True}, {"step": 5}, {"x": 560, "last": True}], ids=str
)
def test_line_numbers_leave_sentences_and_headings(tmp_path, how):
    parts = [[heading(name), *prose(19, seed)] for seed, name in enumerate(("Lamps", "Lenses"))]
    pages = [numbered(rows, 1 + 20 * place, **how) for place, rows in enumerate(parts)]
    path = write_pdf(tmp_path / "a.pdf", pages)
    plan = plan_of(path)
    assert titles(plan) == ["Lamps", "Lenses"]
    assert {aside["reason"] for aside in plan["asides"]} == {"line number"}
    assert " ".join(row.text for row in parts[0][1:]) in body(path)


@pytest.mark.parametrize(
    "row",
    [
        Text("lamp = light(dusk, wick, oil);", font="Courier"),
        Text("Trim the wick and fill the tank before the lamp is lit."),
    ],
    ids=["listing", "steps"],
)
def test_the_numbers_of_a_listing_and_of_steps_stay(tmp_path, row):
    assert plan_of(write_pdf(tmp_path / "a.pdf", [numbered([row] * 12)]))["asides"] == []


def test_the_first_column_of_a_table_of_words_stays(tmp_path):
    cells = [("wick", 90), ("spare", 160), ("kept in the dry store", 240)]
    rows = [
        Text(text, x=x, y=100 + 14 * place)
        for place in range(25)
        for text, x in [(str(131 + place), 50), *cells]
    ]
    assert plan_of(write_pdf(tmp_path / "a.pdf", [rows]))["asides"] == []
