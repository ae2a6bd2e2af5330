"""Each format through the command line, from the source to its concepts."""

import runpy
from pathlib import Path

import pytest
import yaml

from support.commands import okf, okf_json, write_files
from support.office import xlsx
from support.reading import MARKDOWN, assert_sound, needs_pandoc, read
from support.samples import FORMATS, SECTIONS, sample

CHECKOUT = Path(__file__).parents[2]


def concepts(bundle):
    return [path for path in sorted(bundle.rglob("*.md")) if path.name != "index.md"]


@needs_pandoc
def test_a_folder_of_every_format_is_accounted_for(tmp_path):
    good = {f"Étude #{n} 100%.{e.upper()}": sample(e) for n, e in enumerate(FORMATS) if e != "json"}
    bad = {"old.doc": b"x", "cut.docx": sample("docx")[:99], "~$lock.docx": b"\x04Anne"}
    report = okf_json("build", write_files(tmp_path / "in", good | bad), "--out", tmp_path / "out")
    assert (report["found"], report["built"]) == (len(good) + 2, len(good))
    assert {entry["source"]: entry["code"] for entry in report["rejected"]} == {
        "cut.docx": "damaged-file",
        "old.doc": "unsupported-format",
    }
    assert sum(SECTIONS[0][1] in c.read_text("utf-8") for c in concepts(tmp_path / "out")) == len(
        good
    )


def test_a_title_stays_text_and_inside_the_bundle(tmp_path):
    title = '../../x: <b>y</b> [a](b) "#'
    files = {
        f"{e}.{e}": sample(e, [(title, title)]) for e in ("html", "docx", "pptx", "epub", "xml")
    }
    okf("build", write_files(tmp_path / "in", files), "--out", tmp_path / "out" / "bundle")
    written = concepts(tmp_path)
    assert len(written) == len(files)
    for path in written:
        assert path.is_relative_to(tmp_path / "out" / "bundle")
        assert yaml.safe_load(path.read_text("utf-8").split("---\n")[1])["title"] == title
    for path in (tmp_path / "out").rglob("*.md"):
        page = MARKDOWN.render(path.read_text("utf-8").split("---\n")[-1])
        assert "<b>" not in page
        assert 'href="b"' not in page


@pytest.mark.parametrize("extension", ["xlsx", "csv"])
def test_every_piece_of_a_long_table_has_its_header(extension, tmp_path):
    rows = [["Firing", "Result"], *([f"No. {n}", "all plates whole"] for n in range(40))]
    data = xlsx({"Log": rows}) if extension == "xlsx" else "\n".join(map(",".join, rows))
    source = write_files(tmp_path / "in", {f"a.{extension}": data})
    okf("build", source, "--out", tmp_path / "out", "--max-section-bytes", 400)
    bodies = [path.read_text("utf-8") for path in concepts(tmp_path / "out")]
    assert len(bodies) > 3
    assert all(body.count("\n| Firing | Result |\n| --- | --- |\n| No.") == 1 for body in bodies)
    assert sum(body.count("\n| No.") for body in bodies) == 40


@needs_pandoc
def test_every_corpus_file_but_the_pdfs_is_read(corpus):
    folders = [corpus / name for name in ("office", "other", "text", "reference")]
    paths = [p for folder in folders for p in sorted(folder.rglob("*.*")) if p.suffix != ".pdf"]
    assert paths
    for path in paths:
        assert_sound(read(path.name, path.read_bytes()))


def test_the_page_on_formats_is_current():
    script = runpy.run_path(str(CHECKOUT / "scripts" / "write_formats.py"))
    page = script["PAGE"].read_text("utf-8")
    assert script["refreshed"](page) == page, "run `make docs`"
