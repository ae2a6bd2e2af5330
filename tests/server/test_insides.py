"""The blocks of a page, a concept's preview, and the fixes of tables."""

import pytest
import pytest_asyncio

from support.commands import okf, write_files
from support.lsp import line_of
from support.pdfs import Text, heading, prose, stores_table, write_pdf

JOINED = "| Wick | 12 20 |"


def write_stores(path, table=None):
    first = [heading("1 Stores", 16), prose(), table or stores_table(), prose(4, 1)]
    second = [heading("2 Boats", 16), Text("Row 10^{3} yards.", above=8), prose(4, 2)]
    return write_pdf(path, [first, second])


@pytest_asyncio.fixture(loop_scope="session")
async def view(editor, project):
    return await editor.view(write_stores(project / "stores.pdf"))


async def preview(editor, view, words):
    return (await editor.run("okf.concept", uri=view, line=line_of(view, words)))["markdown"]


async def test_a_page_has_its_blocks_and_the_boxes_of_its_cells(editor, view):
    page = await editor.run("okf.blocks", uri=view, page=1)
    assert [block["kind"] for block in page["blocks"]] == ["paragraph", "paragraph"]
    (table,) = page["tables"]
    assert (table["line"], table["end_line"]) == (line_of(view, "Part"), line_of(view, "Oil"))
    assert (table["header_rows"], table["fixed"], len(table["cells"])) == (1, False, 12)
    edges = [table["box"][0] - 1, *table["columns"], table["box"][2] + 1]
    for cell in table["cells"]:
        left, _, right, _ = cell["box"]
        assert edges[cell["column"]] < left < right < edges[cell["column"] + 1]
        assert cell["header"] == (cell["row"] == 0)
    for column, gap in enumerate(table["gaps"], 1):
        assert all((cell["box"][0] > gap) == (cell["column"] >= column) for cell in table["cells"])
    assert len(table["gaps"]) == 2
    assert (await editor.refusal("okf.blocks", uri=view, page=3))[0] == "bad-argument"


async def test_the_page_and_the_preview_follow_each_fix_and_agree_with_a_build(
    editor, project, view
):
    await preview(editor, view, "Wick")
    wick = {"uri": view, "line": line_of(view, "Wick")}
    await editor.run("okf.fix", **wick, action="columns", columns=[150])
    await editor.run("okf.fix", **wick, action="header", header_rows=0)
    await editor.run("okf.fix", uri=view, action="as", kind="code", line=1, end_line=2)
    page = await editor.run("okf.blocks", uri=view, page=1)
    assert (page["blocks"][0]["kind"], page["blocks"][0]["fixed"]) == ("code", True)
    assert [(t["columns"], t["header_rows"], t["fixed"]) for t in page["tables"]] == [
        ([150], 0, True)
    ]
    okf("build", project)
    for words in ("Wick", "Row"):
        concept = await editor.run("okf.concept", uri=view, line=line_of(view, words))
        built = (project / f"bundle/{concept['id']}.md").read_text()
        assert built.partition("\n---\n")[2].strip() == concept["markdown"]
    assert JOINED in await preview(editor, view, "Wick")
    again = await editor.run("okf.fix", **wick, action="columns", columns=[150])
    assert again["unchanged"]
    for _ in range(3):
        await editor.run("okf.undo", uri=view)
    assert "| Wick | 12 | 20 |" in await preview(editor, view, "Wick")


async def test_the_preview_of_a_text_source_has_its_unsaved_words(editor, project):
    source = write_files(project, {"a.md": "# Tides\n"}) / "a.md"
    editor.open(source, "# Tides\n\nSee [the table].\n\n# Links\n\n[the table]: t.md\n")
    concept = await editor.run("okf.concept", uri=source, line=2)
    assert concept == {
        "id": "a/tides",
        "title": "Tides",
        "markdown": "# Tides\n\nSee [the table].\n\n[the table]: t.md",
        "lines": [0, None, 2, None, 6],
    }
    assert (await editor.refusal("okf.concept", uri=source, line=99))[0] == "bad-argument"


async def test_code_actions_divide_a_table_and_say_what_selected_lines_are(editor, view):
    wick = line_of(view, "Wick")
    await editor.choose(await editor.action(view, wick, "Join the column", character=8))
    assert JOINED in await preview(editor, view, "Wick")
    # Helix selects the character at its cursor.
    await editor.choose(await editor.action(view, wick, "a column", character=8, end=(wick, 9)))
    assert JOINED not in await preview(editor, view, "Wick")
    await editor.choose(await editor.action(view, wick, "as a caption", end=(wick + 1, 0)))
    assert "\n\nWick 12 20\n\n" in await preview(editor, view, "Wick")
    assert not any(action.title.endswith("as a list") for action in await editor.actions(view, 2))


async def test_a_finding_that_needs_the_cells_follows_the_outline(editor, project):
    source = write_stores(project / "stores.pdf")
    okf("fix", source, "header", "0", "--line", "7")
    write_stores(source, [Text("Part Least Most", above=12), *prose(3, 9)])
    view = await editor.view(source)
    (found,) = await editor.diagnostics(view, ["stale-fix"])
    assert "no table holds" in found.message
    (listed,) = (await editor.run("okf.findings", uri=view))["findings"]
    await editor.run("okf.fix", **listed["accept"]["arguments"][0])
    await editor.diagnostics(view, [])
    assert not (project / "stores.pdf.okf.toml").exists()


@pytest.mark.parametrize(
    "wrong",
    [
        {"action": "columns"},
        {"action": "columns", "columns": ["150"]},
        {"action": "header", "header_rows": True},
        {"action": "as", "kind": ["table"]},
    ],
)
async def test_a_wrong_value_is_refused(editor, view, wrong):
    code, _ = await editor.refusal("okf.fix", uri=view, line=line_of(view, "Wick"), **wrong)
    assert code == "bad-argument"
