"""`okf check`: a bundle, its skill and payloads, by named rules."""

import json
from collections.abc import Iterator
from pathlib import Path

from okf_core.bundle.checking import RULES, check_bundle
from okf_core.bundle.reading import read_bundle
from okf_core.consume.contract.rules import PAYLOAD_RULES, PROVENANCE_RULES, SKILL_RULES
from okf_core.consume.contract.skill import check_skill, metadata
from okf_core.consume.evaluate.questions import numbered_lines
from okf_core.model.concept import Concept
from okf_core.model.errors import OkfError
from okf_core.model.preview import CheckReport
from okf_core.model.violation import Violation
from okf_core.workspace.files import absolute
from okf_core.workspace.operations.consume import text_of
from okf_core.workspace.operations.skill import SKILL, skills_of
from okf_core.workspace.project.root import config_for


def check(bundle: Path | None, skill: Path | None, payload: Path | None) -> CheckReport:
    """With no bundle, that of the skill is checked; with nothing at all, the project's."""
    if skill and skill.is_dir():
        skill /= SKILL
    if skill and not bundle:
        named = metadata(text_of(skill), "bundle")
        if named and (skill.parent / named).is_dir():
            bundle = (skill.parent / named).resolve()  # The skill's folder may be a link.
    elif not (bundle or payload):
        bundle = config_for(Path.cwd()).bundle
    skills = [skill] if skill else skills_of(bundle) if bundle else []
    rules: list[str] = [*RULES] if bundle else []
    found = check_bundle(bundle) if bundle else None
    violations, warnings = (found.violations, found.warnings) if found else ([], [])
    rules += SKILL_RULES if skills else ()
    for path in skills:
        faults = check_skill(text_of(path), absolute(path).parent, bundle)
        violations += (Violation(rule, str(path), message) for rule, message in faults)
    if payload:
        concepts = _concepts(bundle) if bundle else None
        rules += PAYLOAD_RULES if concepts is None else PAYLOAD_RULES | PROVENANCE_RULES
        violations += _check_payloads(payload, concepts)
    checked = tuple(filter(None, [bundle, *skills, payload]))
    return CheckReport(checked, tuple(rules), tuple(violations), tuple(warnings))


def _concepts(bundle: Path) -> dict[str, Concept] | None:
    try:
        return {concept.id: concept for concept in read_bundle(bundle)}
    except OkfError:  # The bundle's own rules report it.
        return None


def _check_payloads(path: Path, concepts: dict[str, Concept] | None) -> Iterator[Violation]:
    from okf_core.consume.contract.payload_rules import check_payload

    text = text_of(path).removeprefix("\ufeff")
    lines = list(numbered_lines(text))
    is_batch = len(lines) > 1 and lines[0][1].rstrip().endswith("}")
    for number, document in lines if is_batch else [(1, text)]:
        try:
            value = json.loads(document)
            json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError) as error:
            yield Violation("payload-schema", f"{path}:{number}", f"This is not JSON: {error}.")
            continue
        for rule, message in check_payload(value, concepts):
            yield Violation(rule, f"{path}:{number}", message)
