"""The pages that an excerpt cites: where it ends, and what is printed on them."""

import json

import pytest
from reportlab.pdfgen.canvas import Canvas

from okf_core import Bundle, Project
from support.commands import okf, okf_json, write_files
from support.pdfs import Text, heading, prose, write_pdf

TOPICS = ["Wicks", "Lenses", "Oil", "Shutters", "Gears", "Bells", "Ropes", "Boats"]


def manual(path, feet):
    """A page for each foot, with one section on it."""
    pages = [
        [heading(topic, bookmark=1), prose(8, seed), [Text(foot, 8, y=800)] if foot else []]
        for seed, (topic, foot) in enumerate(zip(TOPICS, feet, strict=False))
    ]
    return write_pdf(path, pages)


def labels(folder):
    """The label of each section's page, as the bundle has it."""
    with Project(folder) as project:
        project.build(folder / "bundle")
    with Bundle(folder / "bundle") as bundle:
        records = sorted(bundle.export(), key=lambda record: record["page"])
    return [record.get("page_labels", {}).get(str(record["page"])) for record in records]


@pytest.mark.parametrize(
    ("feet", "expected"),
    [
        (["i", "ii", "iii", "1", "2", "3"], "i ii iii 1 2 3"),
        (["- 41 -", "- 42 -", "", "- 44 -", "- 45 -"], "41 42 43 44 45"),
        (["", "Page 1 of 3", "Page 2 of 3", "Page 3 of 3"], "? 1 2 3"),
        (["A-1", "A-2", "A-3", "B-1", "B-2", "B-3"], "A-1 A-2 A-3 B-1 B-2 B-3"),
        ([f"Lamp guide, 3 May 2021 | {n}" for n in range(7, 11)], "7 8 9 10"),
        (["Lamp guide, edition 3"] * 4, "? ? ? ?"),
        ([f"Lamp guide, Chapter {n}" for n in range(3, 8)], "? ? ? ? ?"),
    ],
)
def test_numbers_in_the_feet_are_labels_if_they_count_the_pages(tmp_path, feet, expected):
    manual(tmp_path / "lamps.pdf", feet)
    assert [label or "?" for label in labels(tmp_path)] == expected.split()


def declare(monkeypatch, *ranges):
    """Have the next PDF declare ranges of labels: (first page from 0, style, start, prefix)."""
    save = Canvas.save

    def with_labels(canvas):
        for each in ranges:
            canvas.addPageLabel(*each)
        save(canvas)

    monkeypatch.setattr(Canvas, "save", with_labels)


def test_a_file_s_own_labels_name_pages_that_print_none(tmp_path, monkeypatch):
    declare(monkeypatch, (0, "ROMAN_LOWER", 1, None), (2, "ARABIC", 1, "B-"))
    manual(tmp_path / "lamps.pdf", [""] * 4)
    assert labels(tmp_path) == ["i", "ii", "B-1", "B-2"]


@pytest.mark.parametrize("start", [1, 20])
def test_declared_labels_that_the_print_contradicts_are_not_used(tmp_path, monkeypatch, start):
    declare(monkeypatch, (0, "ARABIC", start, None))
    manual(tmp_path / "lamps.pdf", ["", "7", "8", "9"])
    assert labels(tmp_path) == [None, "7", "8", "9"]


@pytest.fixture
def bundle(tmp_path):
    pages = [
        [heading("Wicks", bookmark=1), prose(8, 1), Text("xi", 8, y=800)],
        [prose(8, 2), heading("Lenses", bookmark=1), prose(8, 3), Text("xii", 8, y=800)],
        [heading("Gears", bookmark=1), prose(8, 4), Text("3", 8, y=800)],
        [prose(8, 5), Text("4", 8, y=800)],
    ]
    write_pdf(tmp_path / "lamps.pdf", pages)
    write_files(tmp_path, {"boats.md": "# Boats\n\nTar them.\n"})
    okf("build", "--out", "bundle", cwd=tmp_path)
    return tmp_path / "bundle"


def test_an_excerpt_has_its_last_page_and_the_labels_that_differ(bundle):
    def pages(question):
        excerpt = okf_json("consume", bundle, question)["excerpts"][0]
        return excerpt["page"], excerpt["end_page"], excerpt.get("page_labels")

    assert pages("wicks") == (1, 2, {"1": "xi", "2": "xii"})
    assert pages("gears") == (3, 4, None)
    assert pages("boats") == (None, None, None)
    assert " · pages 1–2 (printed xi–xii) · " in okf("consume", bundle, "wicks").stdout
    assert " · page 2 (printed xii) · " in okf("consume", bundle, "lenses", "-k", 1).stdout


def test_a_check_finds_a_false_label_and_passes_a_payload_without_the_keys(bundle, tmp_path):
    payload = okf_json("consume", bundle, "wicks", "-k", 1)
    (excerpt,) = payload["excerpts"]

    def check(status):
        (tmp_path / "payload.json").write_text(json.dumps(payload))
        return okf("check", bundle, "--payload", tmp_path / "payload.json", status=status).stdout

    check(0)
    excerpt["page_labels"]["1"] = "x"
    assert "differs from the bundle in page_labels" in check(1)
    del excerpt["page_labels"], excerpt["end_page"]
    check(0)
