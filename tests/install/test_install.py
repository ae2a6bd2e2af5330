"""The product as users install it: into a clean environment, outside the checkout."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download
from lsprotocol import types
from mcp import Client, StdioServerParameters
from pygls.lsp.client import LanguageClient

from support.commands import EXAMPLES, copy_examples, write_files

CHECKOUT = EXAMPLES.parent


PINNED = ["--constraint", CHECKOUT / "constraints.txt"]
# The modules that may import what an extra brings.
NEEDING_EXTRAS = ("okf_server.agents", "okf_core.consume.meaning.")


def environment():
    return {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}


def run(*command, cwd, status=0):
    """Standard output, or of a failure standard error."""
    done = subprocess.run(
        command, cwd=cwd, env=environment(), capture_output=True, encoding="utf-8"
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stderr if status else done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source distribution, so that one is tried too."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=CHECKOUT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def git_url():
    return f"git+{CHECKOUT.as_uri()}"


@pytest.fixture(scope="module", params=["wheel", "git_url"])
def programs(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    home = folder / "an environment"
    venv.create(home, with_pip=True, symlinks=os.name != "nt")
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    pip = [programs / "python", "-m", "pip", "install", "--no-compile"]
    run(*pip, *PINNED, request.getfixturevalue(request.param), cwd=folder)
    return programs


def with_extra(wheel, extra, home):
    """The `okf` of a new environment that has one extra."""
    venv.create(home, symlinks=os.name != "nt")
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "uv", "pip", "install", "--python", home]  # Quicker than pip.
    run(*pip, *PINNED, f"{wheel}[{extra}]", cwd=home)
    return programs / "okf"


@pytest.fixture
def project(tmp_path):
    return copy_examples(tmp_path / "project")


def test_every_module_imports_from_the_environment_alone(programs, tmp_path):
    code = """if True:
        import importlib, pkgutil, sys, okf_core, okf_server
        for package in (okf_core, okf_server):
            for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
                is_optional = module.name.startswith(tuple(sys.argv[1:]))
                if not is_optional and not module.name.endswith("__main__"):
                    print(importlib.import_module(module.name).__file__)
    """
    files = run(programs / "python", "-c", code, *NEEDING_EXTRAS, cwd=tmp_path).splitlines()
    assert files
    assert all(Path(file).is_relative_to(programs.parent) for file in files)


def test_a_project_builds_and_answers(programs, project):
    okf = programs / "okf"
    run(okf, "project", "--strict", cwd=project)
    run(okf, "check", "bundle", "--skill", next(project.glob("skills/*/SKILL.md")), cwd=project)
    payload = json.loads(run(okf, "consume", "bundle", "What is crazing?", "--json", cwd=project))
    assert payload["excerpts"][0]["title"] == "Crazing"


def test_a_command_says_which_extra_it_lacks(programs, tmp_path):
    write_files(tmp_path, {"a.md": "---\ntype: Note\n---\n\nClay.\n"})
    for extra, *command in [
        ("mcp", "mcp", "."),
        ("semantic", "consume", ".", "clay", "--semantic"),
        ("semantic", "export", ".", "--max-tokens", "99", "--tokenizer", "tokenizer.json"),
    ]:
        complaint = run(programs / "okf", *command, cwd=tmp_path, status=2)
        assert f'pip install "okf-lsp[{extra}]"' in complaint
    assert run(programs / "okf", "export", ".", "--max-tokens", "99", cwd=tmp_path)


async def test_the_mcp_extra_serves_a_project(wheel, project, tmp_path):
    okf = with_extra(wheel, "mcp", tmp_path / "environment")
    server = StdioServerParameters(command=str(okf), args=["mcp"], cwd=project, env=environment())
    async with Client(server) as client:
        result = await client.call_tool("search", {"question": "What is crazing?"})
    assert json.loads(result.content[0].text)["excerpts"][0]["title"] == "Crazing"


def test_the_semantic_extra_matches_by_meaning_and_counts_tokens(wheel, tmp_path):
    okf = with_extra(wheel, "semantic", tmp_path / "environment")
    assert not list(tmp_path.glob("environment/**/site-packages/torch"))
    texts = {"a.md": "The oven must cool overnight.", "b.md": "Invoices are due in May."}
    bundle = write_files(
        tmp_path / "b", {n: f"---\ntype: Note\n---\n{t}" for n, t in texts.items()}
    )
    payload = run(okf, "consume", ".", "paying bills", "--semantic", "--json", cwd=bundle)
    assert json.loads(payload)["excerpts"][0]["concept"] == "b"
    tokenizer = hf_hub_download("Xenova/all-MiniLM-L6-v2", "tokenizer.json")
    lines = run(okf, "export", ".", "--max-tokens", "99", "--tokenizer", tokenizer, cwd=bundle)
    assert json.loads(lines.splitlines()[0])["tokens"] == 8


async def test_the_server_plans_a_pdf(programs, project):
    client = LanguageClient("install test", "1")
    await client.start_io(str(programs / "okf-lsp"), cwd=project.parent)
    try:
        start = types.InitializeParams(types.ClientCapabilities(), root_uri=project.as_uri())
        await client.initialize_async(start)
        client.initialized(types.InitializedParams())
        arguments = [{"uri": (project / "kiln-manual.pdf").as_uri()}]
        command = types.ExecuteCommandParams("okf.plan", arguments)
        plan = await client.workspace_execute_command_async(command)
        await client.shutdown_async(None)
    finally:
        client.exit(None)
        await client.stop()
    assert "1.1 Ventilation" in [section["title"] for section in plan["sections"]]
