"""Plan a sample through the public API, and look at the result."""

from okf_core import Project
from support.pdfs import write_pdf


def plan_of(path, **options):
    with Project(path.parent, **options) as project:
        return project.plan(path.name)


def text_of(path):
    with Project(path.parent) as project:
        return project.extract(path.name)


def plan_pdf(folder, pages, **options):
    return plan_of(write_pdf(folder / "sample.pdf", pages), **options)


def plan_text(folder, text, name="sample.txt", **options):
    (folder / name).write_text(text, encoding="utf-8")
    return plan_of(folder / name, **options)


def outline(plan):
    return [(s["depth"], s["title"]) for s in plan["sections"] if s["depth"]]


def titles(plan):
    return [title for _, title in outline(plan)]


def findings(plan, code=None, severity=None):
    return [
        finding
        for finding in plan["findings"]
        if code in (None, finding["code"]) and severity in (None, finding["severity"])
    ]
