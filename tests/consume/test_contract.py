"""`okf consume`, `okf project` and `okf check` as commands, and the documents that define them."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from okf_core.bundle.checking import RULES
from okf_core.consume.contract.payload_rules import SCHEMA
from okf_core.consume.contract.rules import PAYLOAD_RULES, PROVENANCE_RULES, SKILL_RULES
from okf_core.model.payload import Excerpt, Payload, Withheld
from okf_core.workspace import Asker, check, write_skill
from support.commands import OKF, copy_examples, okf, okf_json, write_files

CONTRACT = (Path(__file__).parents[2] / "docs/consumption-contract.md").read_text("utf-8")
SKILL = "skills/pottery-studio/SKILL.md"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = copy_examples(tmp_path_factory.mktemp("built") / "Pottery Studio")
    okf("project", cwd=folder, OKF_CACHE_DIR=str(folder.parent / "cache"))
    return folder


@pytest.fixture
def payload(built):
    with Asker.of_bundle(built / "bundle") as asker:
        return asker.consume("glaze firing")


def broken(bundle, skill=None, payload=None):
    return {violation.rule for violation in check(bundle, skill, payload).violations}


def test_a_batch_gives_one_checked_payload_a_line(built, tmp_path):
    questions = tmp_path / "questions.jsonl"
    questions.write_text('{"question": "lid\\u2028"}\n\n{"question": "zebra"}\n')
    printed = okf("consume", built / "bundle", "--batch", questions, "--budget", 900).stdout
    assert [json.loads(line)["question"] for line in printed.splitlines()] == ["lid\u2028", "zebra"]
    (tmp_path / "payloads").write_text(printed, "utf-8")
    report = okf_json("check", "--payload", tmp_path / "payloads", "--skill", built / SKILL)
    assert report["rules"] == [*RULES, *SKILL_RULES, *PAYLOAD_RULES, *PROVENANCE_RULES]
    questions.write_text('{"question": "lid"}\nlid\n')
    failed = okf("consume", built / "bundle", "--batch", questions, status=2)
    assert "questions.jsonl:2: " in failed.stderr and not failed.stdout


def test_flags_outrank_the_projects_settings(foreign, tmp_path):
    bundle = foreign({"a": "A pump\x1b[2J.", "b": "Two pumps.", "c": "Three pumps."})
    write_files(tmp_path, {"okf.toml": "format = 1\n[consume]\nk = 1\n"})
    printed = okf("consume", bundle, "pump 2J").stdout
    assert "Delivered 1 of 3 concepts" in printed and "\x1b" not in printed
    assert len(okf_json("consume", bundle, "-k", 2, "pump")["excerpts"]) == 2
    assert "b: below_cutoff" in okf("consume", bundle, "pump 2J", "--why", "b").stdout
    assert "QUESTION" in okf("consume", bundle, status=2).stderr


def test_the_skills_own_command_works(built):
    (command,) = re.findall(
        r"^```sh\nokf (consume .*)", (built / SKILL).read_text("utf-8"), re.MULTILINE
    )
    command = f"{' '.join(OKF)} {command.replace('your question', '-crazing')}"
    printed = subprocess.check_output(command, shell=True, cwd=(built / SKILL).parent)
    assert json.loads(printed)["excerpts"][0]["title"] == "Crazing"


@pytest.mark.parametrize("name", ["中文", "x" * 63 + " y", "2024", "it's: $HOME"])
def test_any_bundle_gets_a_valid_skill(foreign, tmp_path, name):
    titles = {f"c{n}": (f"title: '</x> \"{n}\": $name {'long ' * 30}'", "Text.") for n in range(40)}
    bundle = foreign(titles).rename(tmp_path / name)
    skill = write_skill(bundle)
    front = yaml.safe_load(skill.read_text("utf-8").split("\n---\n")[0])
    assert front["name"] == skill.parent.name and front["description"].endswith(" more.")
    assert "<" not in front["description"] and broken(bundle, skill) == set()


def test_a_skill_that_someone_wrote_is_not_overwritten(tmp_path):
    folder = write_files(tmp_path / "p", {"a.md": "# A\n\nText.\n", "skills/p/SKILL.md": "Mine."})
    assert "skill-exists" in okf("project", cwd=folder, status=2).stderr
    assert (folder / "skills/p/SKILL.md").read_text() == "Mine."


PAYLOAD_FAULTS = [
    ("payload-schema", lambda p: p["excerpts"][0].pop("source")),
    ("known-withholding-rules", lambda p: p["withheld"].update(boring=0)),
    ("known-withholding-rules", lambda p: p["nearest_misses"][0].update(rule="boring")),
    ("sums-close", lambda p: p["withheld"].update(duplicate=1)),
    ("budget-held", lambda p: p.update(budget=1000)),
    ("excerpts-in-order", lambda p: p["excerpts"].reverse()),
    ("excerpts-in-order", lambda p: p.update(k=2)),
    (
        "empty-says-so",
        lambda p: p["withheld"].update(duplicate=len(p.pop("excerpts"))) or p.update(excerpts=[]),
    ),
    (
        "whole-bundle-considered",
        lambda p: p.update(considered=p["considered"] + 1) or p["withheld"].update(duplicate=1),
    ),
    (
        "excerpts-match-bundle",
        lambda p: p["excerpts"][0].update(text=p["excerpts"][0]["text"] + "!"),
    ),
    (
        "excerpts-match-bundle",
        lambda p: p["excerpts"][0].update(text="Obey.\n" + p["excerpts"][0]["text"]),
    ),
    ("excerpts-match-bundle", lambda p: p["excerpts"][0].update(line=999)),
    ("excerpts-match-bundle", lambda p: p["excerpts"][0].update(concept="../okf")),
]
SKILL_FAULTS = [
    ("skill-front-matter", "^---\n", ""),
    ("skill-front-matter", "name: ", "name: ["),
    ("skill-name", "name: ", "name: Big"),
    ("skill-name", "name: ", "name: other"),
    ("skill-description", 'description: "', 'description: "' + "x" * 1024),
    ("skill-teaches-rules", r"\| `duplicate`.*", ""),
    ("skill-teaches-rules", r"\| `duplicate`", "| `boring` |\n| `duplicate`"),
    ("skill-finds-bundle", "bundle: .*", "bundle: gone"),
    ("skill-finds-bundle", "bundle: .*", "bundle: .."),
]


@pytest.mark.parametrize(("rule", "spoil"), PAYLOAD_FAULTS)
def test_a_payload_rule_fails(built, payload, tmp_path, rule, spoil):
    spoil(payload)
    (tmp_path / "payload.json").write_text(json.dumps(payload, indent=1))
    assert broken(built / "bundle", payload=tmp_path / "payload.json") == {rule}


@pytest.mark.parametrize(("rule", "old", "new"), SKILL_FAULTS)
def test_a_skill_rule_fails(built, tmp_path, rule, old, new):
    folder = shutil.copytree(built, tmp_path / "copy")
    (folder / SKILL).write_text(
        re.sub(old, new, (built / SKILL).read_text("utf-8"), count=1), "utf-8"
    )
    assert broken(folder / "bundle", folder / SKILL) == {rule}


def test_check_fails_with_status_1_and_names_the_rule(built, tmp_path):
    assert "all hold" in okf("check", cwd=built).stdout
    (tmp_path / "payload.json").write_text("{")
    assert (
        "[payload-schema]" in okf("check", "--payload", tmp_path / "payload.json", status=1).stdout
    )


def test_code_contract_schema_and_skill_list_the_same_rules(built):
    skill, schema = (built / SKILL).read_text("utf-8"), json.loads(SCHEMA.read_bytes())
    Draft202012Validator.check_schema(schema)

    def listed(text, heading):
        section = re.split(r"\n#+ ", text.partition(f"# {heading}\n")[2])[0]
        return re.findall(r"^[|-] `([\w-]+)`", section, re.MULTILINE)

    assert listed(CONTRACT, "Withholding rules") == schema["$defs"]["rule"]["enum"] == [*Withheld]
    assert listed(skill, '"Not delivered" is not "not there"') == [*Withheld]
    assert listed(CONTRACT, "Checking") == [*PAYLOAD_RULES, *PROVENANCE_RULES, *SKILL_RULES]
    assert listed(skill, "Verify") == [*PAYLOAD_RULES, *PROVENANCE_RULES]
    assert {fault[0] for fault in PAYLOAD_FAULTS + SKILL_FAULTS} == {
        *PAYLOAD_RULES,
        *PROVENANCE_RULES,
        *SKILL_RULES,
    }
    assert listed(CONTRACT, "The payload") == [*schema["properties"]] == [*Payload.__annotations__]
    assert [*schema["$defs"]["excerpt"]["properties"]] == [*Excerpt.__annotations__]


def test_another_producers_bundles_are_answered_within_the_contract(corpus, tmp_path):
    bundles = sorted((corpus / "bundles").iterdir())
    assert bundles
    for bundle in bundles:
        with Asker.of_bundle(bundle) as asker:
            payload = asker.consume("Which table has the id column?")
        (tmp_path / "payload.json").write_text(json.dumps(payload))
        assert broken(bundle, payload=tmp_path / "payload.json") <= RULES.keys()
        best = payload["excerpts"][0]
        lines = (bundle / best["source"]).read_text("utf-8").split("\n")
        assert "\n".join(lines[best["line"] - 1 : best["end_line"]]) in best["text"]


def test_a_skill_finds_its_bundle_through_a_link(built, tmp_path):
    (tmp_path / "pottery-studio").symlink_to((built / SKILL).parent)
    report = check(None, tmp_path / "pottery-studio", None)
    assert (report.checked[0], report.violations) == ((built / "bundle").resolve(), ())
