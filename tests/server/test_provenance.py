"""From a concept to its source, and back."""

import asyncio
import base64
import io

import pytest
from PIL import Image

from support.commands import okf, okf_json, write_files
from support.lsp import line_of, path_of, until, write_manual

HTML = """\
<html><body>
<h1>Tides</h1>
  <p>Twice a day 🌊.</p> <p>Higher in spring.</p>
</body></html>
"""


async def built(editor, project, name):
    report = await editor.run("okf.build", uri=project)
    return editor.open(path_of(report["bundle"]) / name)


async def test_each_part_of_a_paragraph_leads_to_its_own_line_and_back(editor, project, manual):
    concept = await built(editor, project, "manual/2-fog-signals/2-1-horns.md")
    line = line_of(concept, "at step 7.")
    row = concept.read_text().split("\n")[line]
    place = await editor.definition(concept, line, row.index("at step 7."))
    view = path_of(place.uri)
    assert view.name == "manual.pdf.okftext"
    assert place.range.start.line == line_of(view, "at step 7.")
    assert await editor.hover(concept, line, len(row)) == (
        f"`manual.pdf` · page 3 · line {place.range.start.line + 1}"
    )

    (back,) = await editor.references(editor.open(view), place.range.start.line)
    assert (back.uri, back.range.start.line) == (concept.as_uri(), line)
    shown = view.read_text().split("\n")[place.range.start.line]
    assert row[back.range.start.character : back.range.end.character] == shown


async def test_html_is_reached_at_its_line_and_column(editor, project):
    write_files(project, {"tides.html": HTML})
    concept = await built(editor, project, "tides/tides.md")
    line = concept.read_text().split("\n").index("Higher in spring.")
    place = await editor.definition(concept, line)
    column = len("  <p>Twice a day 🌊.</p> ".encode("utf-16-le")) // 2
    assert path_of(place.uri) == project / "tides.html"
    assert (place.range.start.line, place.range.start.character) == (2, column)
    (back,) = await editor.references(editor.open(place.uri), 2, column + 5)
    assert back.range.start.line == line
    assert await editor.definition(concept, 1) is None  # Front matter.


async def test_a_concept_whose_source_changed_says_so(editor, project, manual):
    concept = await built(editor, project, "manual/1-lamps.md")
    line = line_of(concept, "# 1 Lamps")
    await editor.diagnostics(concept, [])
    write_manual(manual, last="2 Bells")
    await editor.diagnostics(concept, ["source-changed"])
    assert await editor.definition(concept, line) is None
    assert "has changed" in editor.client.messages[-1].message
    assert (await editor.refusal("okf.provenance", uri=concept, line=line))[0] == "source-changed"

    await editor.run("okf.build", uri=project)
    editor.change(concept, concept.read_text())
    await editor.diagnostics(concept, [])
    assert await editor.definition(concept, line)


async def test_unsaved_text_neither_enters_a_build_nor_misleads_a_concept(editor, project):
    source = write_files(project, {"a.md": "# Tides\n\nSaved.\n"}) / "a.md"
    editor.change(editor.open(source), "# Tides\n\nNew.\n\nSaved.\n")
    concept = await built(editor, project, "a/tides.md")
    assert "New." not in concept.read_text()
    await editor.diagnostics(concept, ["source-changed"])
    editor.close(source)
    await editor.diagnostics(concept, [])


@pytest.mark.parametrize("line_end", ["", "\n", "\r\n"])
async def test_a_concept_leads_into_unsaved_text_unless_its_line_is_gone(editor, project, line_end):
    blocks = ["<h1>Tides</h1>", "<p>Neaps</p>", "<p>Springs</p>", "<p>Ebb</p>", "<p>Flood</p>"]
    source = write_files(project, {"a.html": line_end.join(blocks).encode()}) / "a.html"
    concept = await built(editor, project, "a/tides.md")
    edited = ["<p>New</p>", blocks[0], blocks[2], "<p>Low ebb</p>", blocks[4]]
    editor.open(source, text := line_end.join(edited))
    for words, block in (("Springs", 2), ("Ebb", 3), ("Flood", 4)):
        place = await editor.definition(concept, concept.read_text().split("\n").index(words))
        rest = text.split("\n")[place.range.start.line][place.range.start.character :]
        assert rest.startswith(edited[block])
    assert await editor.definition(concept, concept.read_text().split("\n").index("Neaps")) is None
    assert "deleted" in editor.client.messages[-1].message


async def test_a_bundle_beside_its_project_leads_back_into_it(editor, tmp_path):
    write_files(tmp_path, {"in/okf.toml": 'bundle = "../out"', "in/a.md": "# Tides\n\nText.\n"})
    concept = await built(editor, tmp_path / "in", "a/tides.md")
    await editor.diagnostics(concept, [])
    place = await editor.definition(concept, line_of(concept, "# Tides"))
    assert path_of(place.uri) == tmp_path / "in/a.md"


async def test_a_bundle_leads_to_no_file_outside_the_project(editor, tmp_path):
    files = {"ours/okf.toml": "", "theirs/okf.toml": "", "theirs/a.md": "# Tides\n\nText.\n"}
    write_files(tmp_path, files)
    await editor.run("okf.build", uri=tmp_path / "theirs")
    concept = (tmp_path / "theirs/bundle").rename(tmp_path / "ours/bundle") / "a/tides.md"
    concept.write_text(concept.read_text().replace("a.md", "../theirs/a.md"))
    assert await editor.definition(editor.open(concept), line_of(concept, "# Tides")) is None
    await editor.diagnostics(concept, ["source-missing"])


async def test_provenance_has_the_boxes_that_the_page_draws(editor, project, manual):
    concept = await built(editor, project, "manual/2-fog-signals/2-1-horns.md")
    found = await editor.run("okf.provenance", uri=concept, line=line_of(concept, "# 2.1 Horns"))
    page = await editor.run("okf.page", uri=found["uri"], page=found["page"], scale=1)
    cut = page["cuts"][1]
    assert (cut["title"], cut["line"]) == ("2.1 Horns", found["range"]["start"]["line"])
    assert found["boxes"] == [{"page": 3, "box": pytest.approx(cut["box"], abs=1)}]

    image = Image.open(io.BytesIO(base64.b64decode(page["png"]))).convert("L")
    assert image.size == (page["width"], page["height"])
    assert image.crop(cut["box"]).getextrema()[0] < 100  # Ink.
    assert image.crop((0, 0, 60, 60)).getextrema()[0] == 255


async def test_a_page_has_its_findings_and_needs_no_image(editor, manual):
    page = await editor.run("okf.page", uri=manual, page=2, image=False)
    (finding,) = page["findings"]
    assert (page["png"], page["pages"], finding["code"]) == (None, 3, "missed-boundary")
    assert {"line": finding["line"], "box": finding["box"], "aside": None} in page["lines"]


async def test_a_build_reports_progress_and_rejections(editor, project, manual):
    write_files(project, {"empty.pdf": b""})
    reports = editor.client.progress_reports.setdefault("build", [])
    report = await editor.run("okf.build", uri=manual, token="build")
    assert (report["found"], report["built"], report["concepts"]) == (2, 1, 5)
    await until(lambda: reports[-1].kind == "end")
    assert reports[0].cancellable and "of 2" in reports[1].message
    assert "empty.pdf" in editor.client.messages[-1].message


async def test_no_other_note_hides_a_dropped_fix_in_the_build_message(editor, project):
    text = "# Tides\n\nTwice a day.\n\nSprings\n\nHigher at full moon.\n"
    write_files(project, {"a.md": "# Berths\n\nNorth quay.\n", "z.md": text})
    okf("fix", "z.md", "split", "--line", "5", cwd=project)
    okf("build", cwd=project)
    with (project / "bundle/a/berths.md").open("a", encoding="utf-8") as concept:
        concept.write("Edited.\n")
    write_files(project, {"z.md": "# Fog\n\nSound the horn.\n"})
    report = await editor.run("okf.build", uri=project)
    assert [notice["code"] for notice in report["notices"]] == ["edited-concept", "stale-fix"]
    await until(lambda: editor.client.messages)
    assert report["notices"][1]["message"] in editor.client.messages[-1].message


async def test_a_build_in_the_editor_beside_one_in_a_terminal(editor, project, manual):
    write_files(project, {f"{n}.md": f"# Berth {n}\n\nText.\n" for n in range(30)})
    served, printed = await asyncio.gather(
        editor.run("okf.build", uri=project), asyncio.to_thread(okf_json, "build", project)
    )
    assert served["concepts"] == printed["concepts"] == 35
    okf("check", project / "bundle")
