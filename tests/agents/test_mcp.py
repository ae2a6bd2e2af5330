"""`okf mcp`, through the SDK's client on standard input and output."""

import contextlib
import json
import os

import pytest
from mcp import Client, StdioServerParameters

from support.commands import OKF, copy_examples, okf, okf_json, write_files

BUDGET = 2000
SMALL = {"okf.toml": f"[consume]\nbudget = {BUDGET}\n"}
HEADER = "| Cone | Degrees |\n| --- | --- |\n"


class Agent:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        (content,) = result.content
        assert not result.is_error, content.text
        self.bytes = len(content.text.encode())
        return json.loads(content.text)

    async def error(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error
        return result.content[0].text

    async def pages(self, tool, **arguments):
        """Every result, by following `next_offset`. Each must keep within the budget."""
        results, offset = [], 0
        while offset is not None:
            results.append(await self.call(tool, **arguments, offset=offset))
            assert self.bytes <= BUDGET
            offset = results[-1].get("next_offset")
        return results

    async def found(self, question):
        return [e["text"] for e in (await self.call("search", question=question))["excerpts"]]


@contextlib.asynccontextmanager
async def served(*arguments, cwd=None, mode="auto"):
    words = [*OKF[1:], "mcp", *map(str, arguments)]
    server = StdioServerParameters(command=OKF[0], args=words, cwd=cwd, env=dict(os.environ))
    async with Client(server, mode=mode, read_timeout_seconds=120) as client:
        yield Agent(client)


async def test_an_agent_searches_reads_and_browses_a_bundle(tmp_path):
    bundle = copy_examples(tmp_path / "examples") / "bundle"
    okf("build", bundle.parent, "--jobs", 1)
    async with served(bundle, mode="legacy") as agent:
        tools = (await agent.client.list_tools()).tools
        assert {tool.name: tool.input_schema.get("required", []) for tool in tools} == {
            "search": ["question"],
            "read": ["concept"],
            "outline": [],
        }
        assert all(tool.annotations.read_only_hint for tool in tools)

        question = "When may I open the lid?"
        payload = await agent.call("search", question=question, source="*.pdf", k=2, budget=3000)
        flags = ["--source", "*.pdf", "-k", 2, "--budget", 3000]
        assert payload == okf_json("consume", bundle, question, *flags)
        best = payload["excerpts"][0]
        section = await agent.call("read", concept=best["concept"])
        assert best["text"] in section["text"]
        assert (section["source"], section["page"]) == ("kiln-manual.pdf", best["page"])

        document, *sections = (await agent.call("outline", source="kiln-manual.pdf"))["entries"]
        assert document == {"source": "kiln-manual.pdf", "title": "Electric Kiln Manual"}
        plan = okf_json("plan", bundle.parent / "kiln-manual.pdf")["sections"]
        assert [(s["title"], s["page"]) for s in sections] == [
            (s["title"], s["page"]) for s in plan
        ]
        ids = [entry["concept"] for entry in sections]
        assert section["next_concept"] == ids[ids.index(best["concept"]) + 1]

        assert "Did you mean" in await agent.error("read", concept=best["concept"] + "x")
        assert "[unknown-concept]" in await agent.error("read", concept="../okf.toml")
        assert "offset must" in await agent.error("read", concept=ids[0], offset=10**6)
        assert "No source matches" in await agent.error("outline", source="none.pdf")
        assert "[budget-too-small]" in await agent.error("search", question="lid", budget=9)
        assert "greater than" in await agent.error("search", question="lid", k=0)


async def test_a_bundle_is_followed_through_a_rebuild(tmp_path):
    write_files(
        tmp_path, {**SMALL, "a.md": "# Kiln\n\nFire to cone six.\n", "b.md": "# Old\n\nGone."}
    )
    okf("build", tmp_path)
    async with served(tmp_path / "bundle") as agent:
        write_files(tmp_path, {"a.md": "# Kiln\n\nFire to cone ten.\n"})
        (tmp_path / "b.md").unlink()
        assert await agent.found("cone") == ["# Kiln\n\nFire to cone six."]
        okf("build", tmp_path)
        assert await agent.found("cone") == ["# Kiln\n\nFire to cone ten."]
        assert "[unknown-concept]" in await agent.error("read", concept="b/old")
        write_files(tmp_path, {"okf.toml": "[consume]\nk = 1\n"})
        assert (await agent.call("search", question="cone"))["k"] == 1


async def test_a_project_is_followed_with_no_build_and_nothing_is_written(tmp_path):
    write_files(tmp_path, {**SMALL, "in/a.md": "# Kiln\n\nCone six.\n\n## Lid\n\nShut.\n"})
    async with served(cwd=tmp_path / "in") as agent:
        assert await agent.found("shut") == ["# Lid\n\nShut."]
        write_files(tmp_path, {"okf.toml": "[options]\nmax_depth = 0\n"})
        assert "okf.toml:2" in await agent.error("outline")
        write_files(tmp_path, {"okf.toml": "[options]\nmax_depth = 1\n", "b.md": "Glaze."})
        assert await agent.found("shut") == ["# Kiln\n\nCone six.\n\n## Lid\n\nShut."]
        assert await agent.found("glaze") == ["Glaze."]
    assert {path.name for path in tmp_path.rglob("*")} == {"okf.toml", "in", "a.md", "b.md"}


async def test_huge_things_come_a_budget_at_a_time(tmp_path):
    rows = [f'| "窑" {n} | {1000 + n} |' for n in range(300)]
    parts = [f"# Part {n}\n\n## Detail {n}\n\nText.\n" for n in range(60)]
    files = {"table.md": "# Cones\n\n" + HEADER + "\n".join(rows), "word.md": "窑" * 3000}
    write_files(tmp_path, {**SMALL, **files, "book.md": "\n".join(parts)})
    async with served(tmp_path) as agent:
        pages = await agent.pages("read", concept="table/cones")
        own = [page["text"].partition(HEADER)[2].split("\n") for page in pages]
        assert [row for held in own for row in held] == rows
        assert [page["end_line"] - 5 for page in pages] == [rows.index(held[-1]) for held in own]
        pages = await agent.pages("read", concept="word")
        assert "".join(page["text"] for page in pages) == files["word.md"]

        (page,) = await agent.pages("outline")
        counts = {entry["source"]: entry["unlisted"] for entry in page["entries"]}
        assert counts == {"book.md": 120, "table.md": 1, "word.md": 1}
        pages = await agent.pages("outline", source="book.md")
        _, *entries = (entry for page in pages for entry in page["entries"])
        assert [(e["title"], e["unlisted"]) for e in entries] == [
            (f"Part {n}", 1) for n in range(60)
        ]
        (page,) = await agent.pages("outline", concept=entries[7]["concept"])
        assert [(e["title"], e["depth"]) for e in page["entries"]] == [
            ("Part 7", 1),
            ("Detail 7", 2),
        ]


async def test_a_retired_concept_of_another_producer_says_so(tmp_path):
    write_files(tmp_path, {"a/b/old.md": "---\ntype: Note\nstatus: deprecated\n---\n\nCone six.\n"})
    async with served(tmp_path) as agent:
        document, entry = (await agent.call("outline"))["entries"]
        assert document == {"source": "a/b/old.md", "title": entry["title"]}
        assert entry["status"] == "deprecated"
        assert (await agent.call("read", concept=entry["concept"]))["status"] == "deprecated"


@pytest.mark.parametrize("name", ["missing", "."])
def test_what_is_no_bundle_is_refused_at_the_start(tmp_path, name):
    assert "[not-a-bundle]" in okf("mcp", tmp_path / name, status=2).stderr


def test_a_home_folder_is_not_taken_for_a_project(tmp_path):
    done = okf("mcp", cwd=tmp_path, status=2, HOME=str(tmp_path), USERPROFILE=str(tmp_path))
    assert "[not-a-project]" in done.stderr


def test_the_server_ends_in_silence_when_its_input_closes(tmp_path):
    done = okf("mcp", cwd=copy_examples(tmp_path / "examples"))
    assert done.stdout + done.stderr == ""
