"""The recipe for fixes on real documents. The release itself runs it, in a folder of them.

It stores fixes of every action at seeded lines, builds the bundle and its skill, and prints where
each entry of each sidecar landed. Nothing of the documents is kept in this repository.
"""

import json
import random
import sys
from contextlib import suppress

from okf_core.workspace.build import build
from okf_core.workspace.editing import Editor, sidecar_path
from okf_core.workspace.skill import write_skill

from okf_core import OkfError
from okf_core.workspace.project import Workspace

ROUNDS = 3


def wishes(analysis, chance):
    """For each action, the lines that it may go to and the values that it takes."""
    plan, lines = analysis.plan, analysis.plan.extraction.lines
    aside = {index for start, end, _ in plan.asides for index in range(start, end)}
    worded = [index for index, line in enumerate(lines) if any(map(str.isalpha, line.bare))]
    kept = [index for index in worded if index not in aside]
    starts = [section.start for section in plan.sections if section.depth]
    findings = analysis.findings
    code = chance.choice(findings).code if findings else None
    return [
        ("split", kept, {}),
        ("split", kept, {"depth": 2, "title": "A chosen title"}),
        ("merge", starts[1:], {}),
        ("depth", starts, {"depth": 1}),
        ("demote", starts, {}),
        ("title", starts, {"title": "Another title"}),
        ("set-aside", kept, {}),
        ("set-aside", kept[:-4], {"span": 4}),
        ("keep", [index for index in worded if index in aside], {}),
        ("dismiss", [found.line for found in findings if found.code == code], {"code": code}),
    ]


def fix(editor, path):
    chance = random.Random(path.name)
    analysis = editor.workspace.analyse(path)
    for _ in range(ROUNDS):
        for action, lines, values in wishes(analysis, chance):
            with suppress(OkfError, IndexError):  # Not every action suits every document.
                line = chance.choice(lines)
                end = line + values.pop("span") if "span" in values else None
                offer = editor.offer_for(analysis, action, line, end, **values)
                analysis = editor.apply(analysis, offer)
    for section in analysis.plan.sections[-3:]:
        with suppress(OkfError):
            rule = editor.offer_for(analysis, "depth", section.start, depth=2, like=True)
            return editor.apply(analysis, rule)
    return analysis


def landings(editor, analysis):
    lines, text = analysis.plan.extraction.lines, sidecar_path(analysis.path).read_text("utf-8")
    for placed in editor.inspect_sidecar(analysis, text):
        if placed.line is not None:
            line = lines[placed.line]
            yield {"entry": placed.first, "text": line.bare, **line.origin._asdict()}


with Workspace.open(sys.argv[1]) as workspace:
    editor = Editor(workspace)
    landed = {path.name: [*landings(editor, fix(editor, path))] for path in workspace.sources()}
    write_skill(build(workspace).bundle)
print(json.dumps(landed))
