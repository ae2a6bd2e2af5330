"""The product as users install it: into a clean environment, outside the checkout."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from support.commands import EXAMPLES, copy_examples

CHECKOUT = EXAMPLES.parent


def run(*command, cwd):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    """Built from the source distribution, so that one is tried too."""
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(_):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def programs(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    home = folder / "an environment"
    venv.create(home, with_pip=True, symlinks=os.name != "nt")
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    pip = [programs / "python", "-m", "pip", "install", "--no-compile"]
    run(*pip, "--constraint", CHECKOUT / "constraints.txt", request.param(folder), cwd=folder)
    return programs


@pytest.fixture
def project(tmp_path):
    return copy_examples(tmp_path / "project")


def test_every_module_imports_from_the_environment_alone(programs, tmp_path):
    code = """if True:
        import importlib, pkgutil, okf_core, okf_server
        for package in (okf_core, okf_server):
            for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
                if not module.name.endswith("__main__"):
                    print(importlib.import_module(module.name).__file__)
    """
    files = run(programs / "python", "-c", code, cwd=tmp_path).splitlines()
    assert files
    assert all(Path(file).is_relative_to(programs.parent) for file in files)


def test_a_project_builds_and_answers(programs, project):
    okf = programs / "okf"
    run(okf, "project", "--strict", cwd=project)
    run(okf, "check", "bundle", "--skill", next(project.glob("skills/*/SKILL.md")), cwd=project)
    payload = json.loads(run(okf, "consume", "bundle", "What is crazing?", "--json", cwd=project))
    assert payload["excerpts"][0]["title"] == "Crazing"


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
