"""Questions, answered from the present plans with no build."""

import json

import pytest

from support.commands import okf, okf_json, write_files
from support.lsp import line_of, path_of, started, until

HARBOUR = """\
# Moorings

Visitors tie up at the north quay.

Anchoring

Drop the anchor only east of the green buoy.

# Fuel

Diesel is sold until dusk. Å, ask for Søren.
"""
ANCHOR = "where may I drop the anchor?"


@pytest.fixture
def harbour(project):
    return write_files(project, {"harbour.md": HARBOUR}) / "harbour.md"


def concepts(payload):
    return [excerpt["concept"] for excerpt in payload["excerpts"]]


async def split(editor, harbour):
    line = line_of(HARBOUR, "Anchoring")
    await editor.run("okf.fix", uri=harbour, action="split", line=line, depth=1)


async def test_the_payload_is_that_of_the_command_line(editor, project, harbour, manual):
    served = await editor.run("okf.consume", uri=project, question="the anchor lamp at dusk", k=3)
    assert not (project / "bundle").exists()
    okf("build", cwd=project)
    assert served == okf_json("consume", project / "bundle", "the anchor lamp at dusk", "-k", 3)
    assert len(served["excerpts"]) == 3


@pytest.mark.parametrize("source", ["harbour.*", ["nothing", "*.md"]])
async def test_a_question_can_be_limited_to_some_sources(editor, project, harbour, manual, source):
    asked = {"uri": project, "question": "the anchor lamp", "source": source}
    payload, preview = [await editor.run(name, **asked) for name in ("okf.consume", "okf.preview")]
    assert payload == preview["payload"] and concepts(payload) == ["harbour/moorings"]
    page = path_of((await editor.run("okf.payloadPage", **asked))["uri"])
    assert "other_source" in payload["withheld"] and "other_source" in page.read_text()


async def test_answers_follow_fixes_and_unsaved_text(editor, harbour):
    async def answer():
        return concepts(await editor.run("okf.consume", uri=harbour, question=ANCHOR))

    assert await answer() == ["harbour/moorings"]
    await split(editor, harbour)
    assert await answer() == ["harbour/anchoring"]
    editor.open(harbour, "# Rules\n\nNever drop the anchor.\n")
    assert await answer() == ["harbour/rules"]


async def test_half_of_an_emoji_breaks_nothing(editor, harbour):
    editor.open(harbour, "# Fuel\n\nDiesel \ud83c here.\n")
    payload = await editor.run("okf.consume", uri=harbour, question="diesel \ud83c")
    assert payload["excerpts"][0]["text"].endswith("Diesel \ufffd here.")


async def test_a_preview_leads_to_its_sources(editor, harbour):
    preview = await editor.run("okf.preview", uri=harbour, question="diesel", source_quota=None)
    (excerpt,) = preview["excerpts"]
    assert (excerpt["uri"], excerpt["terms"]) == (harbour.as_uri(), ["Diesel"])
    last = line_of(HARBOUR, "Diesel")
    assert excerpt["range"]["end"] == {"line": last, "character": len(HARBOUR.split("\n")[last])}
    assert json.loads(preview["json"]) == preview["payload"]
    assert preview["bytes"] == len(preview["json"].encode()) + 1
    assert preview["options"]["source_quota"] is None
    assert preview["payload"]["withheld"].keys() <= preview["meanings"].keys()


async def test_a_preview_of_many_sources_does_not_call_for_another(editor, project):
    write_files(project, {f"{n}.md": f"# Berth {n}\n\nAnchor at buoy {n}.\n" for n in range(12)})
    for _ in range(2):
        await editor.run("okf.preview", uri=project, question="anchor", k=12)
        # The server lets closed sources go just before it reports on this file.
        await editor.diagnostics(editor.open(project / "okf.toml"))
        notices, editor.notices[:] = list(editor.notices), []
    assert not [notice for notice in notices if str(project) in notice.source]


@pytest.mark.parametrize("files", [{"okf.toml": "[consume]\nk = 1\n"}, {"new.md": "# Anchors\n"}])
async def test_whatever_may_change_a_preview_is_announced(editor, project, harbour, files):
    await editor.run("okf.preview", uri=project, question="anchor")
    editor.changed_roots.clear()
    write_files(project, files)
    await until(lambda: project.as_uri() in editor.changed_roots)


async def test_a_saved_question_is_ranked_and_its_miss_explained(editor, project, harbour):
    listed = await editor.run("okf.concepts", uri=project, query="moor")
    assert listed == {"concepts": [{"id": "harbour/moorings", "title": "Moorings"}]}
    saved = await editor.run(
        "okf.saveQuestion", uri=project, question=ANCHOR, concept="harbour/moorings"
    )
    questions = editor.open(path_of(saved["uri"]))
    await editor.diagnostics(questions, [])
    assert [hint.label for hint in await editor.hints(questions)] == ["rank 1"]
    assert (await editor.definition(questions, 0)).uri == harbour.as_uri()

    await split(editor, harbour)  # The anchor is no longer in the expected section.
    (miss,) = await editor.diagnostics(questions, ["question-miss"])
    assert "harbour/moorings" in miss.message
    (lens,) = await editor.lenses(questions)
    assert lens.command.title.startswith("missed")
    await editor.run("okf.undo", uri=harbour)
    await editor.diagnostics(questions, [])


async def test_questions_follow_a_closed_source_on_disk(editor, project, harbour):
    record = {"question": ANCHOR, "gold": ["harbour/moorings"]}
    questions = editor.open(project / "questions.jsonl", f"{json.dumps(record)}\n\nnot json\n")
    (invalid,) = await editor.diagnostics(questions, ["question-invalid"])
    assert invalid.range.start.line == 2
    harbour.write_text(HARBOUR.replace("Moorings", "Berths"))
    await editor.diagnostics(questions, ["question-absent", "question-invalid"])


async def test_a_closed_questions_file_is_judged_with_no_okf_toml(tmp_path):
    folder = write_files(tmp_path / "folder", {"harbour.md": HARBOUR})
    async with started(tmp_path / "cache", folder=folder, options={"onlyProjects": True}) as editor:
        *_, answer = (await editor.run("okf.sentences", concept="harbour/moorings"))["sentences"]
        await editor.run(
            "okf.saveQuestion", question=ANCHOR, concept="harbour/moorings", answer=answer
        )
        await editor.diagnostics(folder / "questions.jsonl", [])
        write_files(folder, {"harbour.md": HARBOUR.replace("east", "west")})
        await editor.diagnostics(folder / "questions.jsonl", ["question-absent"])


@pytest.mark.parametrize("unsaved", ["typed", "typed\n", '{"question": "fuel"}\ntyped\n'])
async def test_a_question_goes_into_a_buffer_with_unsaved_changes(
    editor, project, harbour, unsaved
):
    questions = editor.open(project / "questions.jsonl", unsaved)
    argument = {"question": "fuel", "concept": "harbour/fuel", "answer": "until dusk"}
    assert (await editor.run("okf.saveQuestion", uri=project, **argument))["unsaved"]
    ((edit,),) = [change.edits for change in editor.edits.pop().document_changes]
    rows = unsaved.split("\n")
    rows[edit.range.start.line] = edit.new_text
    (added,) = set("\n".join(rows).splitlines()) - {"typed"}
    assert json.loads(added)["gold"] == [{"source": "harbour.md", "answer": "until dusk"}]
    assert "typed\n" in "\n".join(rows) and not questions.exists()


async def test_the_payload_page_leads_to_sources_and_follows_a_fix(editor, project, harbour):
    record = {"question": ANCHOR, "gold": []}
    questions = editor.open(project / "questions.jsonl", json.dumps(record))
    await editor.choose(await editor.action(questions, 0, "payload"))
    (shown,) = await until(lambda: editor.client.shown_documents)
    page = editor.open(path_of(shown.uri))
    place = await editor.definition(page, line_of(page, "green buoy"))
    assert (place.uri, place.range.start.line) == (harbour.as_uri(), line_of(HARBOUR, "green buoy"))
    assert any("Moorings" in symbol.name for symbol in await editor.symbols(page))

    await split(editor, harbour)
    await editor.diagnostics(page, ["page-changed"])
    editor.change(page, page.read_text())
    await editor.diagnostics(page, [])
    assert any("Anchoring" in symbol.name for symbol in await editor.symbols(page))
