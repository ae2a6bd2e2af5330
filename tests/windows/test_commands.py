"""The command line gives on Windows what it gives here."""

import json
import re
import shutil
import subprocess

import pytest

from support.bundles import change, snapshot
from support.commands import okf, okf_json, write_files
from support.samples import FORMATS, sample

QUESTION = "When may I open the lid, café?"


def test_the_whole_loop_gives_the_same_bytes(windows, project, tmp_path):
    natives = [extension for extension in FORMATS if extension not in ("odt", "rtf")]
    write_files(project, {f"more/Étude {n}.{e}": sample(e) for n, e in enumerate(natives)})
    write_files(project, {"more/灯台.md": "# Con\r\n\r\nText.\r\n"})
    here = shutil.copytree(project, tmp_path / "here" / project.name)

    def on_both(*arguments):
        printed = windows.okf(*arguments, "--json", cwd=project)
        assert printed == okf(*arguments, "--json", cwd=here).stdout
        assert snapshot(project) == snapshot(here)
        return json.loads(printed)

    finding, _ = on_both("plan", "kiln-manual.pdf")["findings"]
    assert on_both("build")["rejected"] == []
    on_both("fix", "kiln-manual.pdf", "split", "--line", finding["line"])
    for folder in (project, here):
        change(folder / "studio-rules.md", "## ", "## New: ")
        (folder / "glaze-faults.html").unlink()
    rebuilt = on_both("build")
    assert rebuilt["written"] and rebuilt["removed"]
    assert on_both("build")["written"] == 0
    assert on_both("consume", "bundle", QUESTION)["excerpts"][0]["title"] == "3.2 Cooling"
    on_both("fix", "kiln-manual.pdf", "undo")
    assert windows.okf_json("check", cwd=project)["ok"]


def test_real_documents_give_the_same_bundle(windows, corpus, tmp_path):
    for folder in ("tables", "html", "markdown", "office", "text", "varied"):
        documents = (path for path in (corpus / folder).iterdir() if path.is_file())
        wanted = sorted(p for p in documents if p.suffix not in (".json", ".tsv", ".xml"))
        for path in sorted(wanted, key=lambda path: path.stat().st_size)[:3]:
            write_files(tmp_path, {f"sources/{path.name}": path.read_bytes()})
    report = windows.okf_json("build", "sources", "--out", "there", cwd=tmp_path)
    assert report == okf_json("build", "sources", "--out", "here", cwd=tmp_path)
    assert report["built"] >= 15
    assert snapshot(tmp_path / "there") == snapshot(tmp_path / "here")


def test_a_bundle_from_here_is_taken_over_as_it_is(windows, project):
    okf("build", cwd=project)
    assert windows.okf_json("build", cwd=project)["written"] == 0
    concept = "bundle\\kiln-manual\\2-loading.md:19"
    assert windows.okf_json("locate", concept, cwd=project)["page"] == 3


@pytest.mark.parametrize("name", ["bundle", "Kim's 100%PATH% $kb & (more)"])
def test_the_skills_command_works_in_each_shell(windows, project, name):
    skill = project / okf_json("project", "--out", name, cwd=project)["skill"]
    commands = dict(re.findall(r"^```(\w+)\nokf (consume .*)", skill.read_text(), re.MULTILINE))
    show = "import json, sys; print(json.dumps(sys.argv[1:]))"
    wanted = ["consume", "--json", f"../../{name}", "--", "your question"]
    in_sh = subprocess.check_output(f"python3 -c '{show}' {commands['sh']}", shell=True)
    assert json.loads(in_sh) == wanted
    # Through /c, as an agent starts it. Python passes that line on untouched.
    start = "import subprocess, sys; subprocess.run(f'\"{sys.executable}\" {input()}', shell=True)"
    process = windows.start("-c", start, cwd=skill.parent)
    process.stdin.write(f'-c "{show}" {commands["bat"]}\n'.encode())
    assert json.loads(windows.finish(process)) == wanted


def test_sources_on_another_drive_are_linked_and_kept_apart(windows, windows_folder, project):
    name = f"okf-{project.parent.name}"
    try:
        windows.okf("build", "--out", f"C:\\{name}", cwd=project)
        concept = f"C:\\{name}\\kiln-manual\\2-loading.md:19"
        process = windows.start_okf("locate", concept, cwd=project.parent)
        assert process.communicate(timeout=300)[1] == b""  # It found the source.
        other = write_files(project.parent / "other", {"studio-rules.md": "# Other\n"})
        assert "other sources" in windows.okf("build", "--out", f"C:\\{name}", cwd=other, status=2)
    finally:
        shutil.rmtree(windows_folder / "wine/drive_c" / name, ignore_errors=True)
