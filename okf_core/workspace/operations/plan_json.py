"""Plans and findings as the JSON that users get."""

from collections.abc import Sequence
from typing import Any

from okf_core.model.analysis import Analysis
from okf_core.model.extraction import Line
from okf_core.model.finding import Finding
from okf_core.model.fix import Decision, Offer
from okf_core.model.plan import Section

FORMAT = 1

Json = dict[str, Any]


def plan_json(analysis: Analysis) -> Json:
    if analysis.sidecar_error:  # The plan lacks the user's fixes.
        raise analysis.sidecar_error
    plan = analysis.plan
    lines = plan.extraction.lines
    sections = zip(analysis.ids, plan.sections, strict=True)
    report = {
        "format": FORMAT,
        "source": plan.source,
        "title": plan.title,
        "sections": [_section_json(lines, id_, section) for id_, section in sections],
        "asides": [
            {"reason": aside.reason, **span_json(lines, aside.start, aside.end)}
            for aside in plan.asides
        ],
        "findings": findings_json(analysis),
    }
    if plan.options.reference:
        from okf_core.plan.reference_counts import compare

        report["reference"] = [count._asdict() for count in compare(plan)]
    return report


def findings_json(analysis: Analysis) -> list[Json]:
    return [finding_json(analysis, finding) for finding in analysis.findings]


def finding_json(analysis: Analysis, finding: Finding) -> Json:
    lines = analysis.plan.extraction.lines
    span = span_json(lines, finding.line, finding.line + 1)
    return {
        "code": finding.code,
        "severity": finding.severity.value,
        "source": analysis.plan.source,
        **span,
        "page": finding.page or span["page"],
        "title": finding.title,
        "message": finding.message,
        "likelihood": round(finding.likelihood, 2),
        "fixes": [_offer_json(lines, offer) for offer in finding.fixes],
        "related": [
            {**span_json(lines, related.line, related.line + 1), "message": related.message}
            for related in finding.related
        ],
    }


def file_finding_json(name: str, line: int, code: str, severity: str, message: str) -> Json:
    """A finding in a sidecar, with the keys of any other."""
    span = {"page": None, "line": line, "column": 1, "end_line": line, "end_column": 1}
    rest: Json = {"title": None, "message": message, "likelihood": 1, "fixes": [], "related": []}
    return {"code": code, "severity": severity, "source": name, **span, **rest}


def span_json(lines: Sequence[Line], start: int, end: int) -> Json:
    """Where a range of extracted lines is, in the file that an editor shows."""
    first = lines[min(start, len(lines) - 1)].origin
    last = lines[end - 1].origin if start < end <= len(lines) else first
    return {
        "page": first.page,
        "line": first.line,
        "column": first.column,
        "end_line": last.end_line,
        "end_column": last.end_column,
    }


def _section_json(lines: Sequence[Line], id_: str, section: Section) -> Json:
    return {
        "id": id_,
        "title": section.title,
        "depth": section.depth,
        **span_json(lines, section.start, section.end),
        "witnesses": list(section.witnesses),
        "reason": section.reason,
    }


def _offer_json(lines: Sequence[Line], offer: Offer) -> Json:
    report = {
        "label": offer.label,
        "safe": offer.safe,
        "edits": [_decision_json(lines, decision) for decision in offer.decisions],
    }
    if offer.ocr:
        report["options"] = {"ocr": True}
    return {**report, "rule": _given(offer.rule._asdict())} if offer.rule else report


def _decision_json(lines: Sequence[Line], decision: Decision) -> Json:
    details = _given({"depth": decision.depth, "title": decision.title, "code": decision.code})
    columns = decision.columns and list(decision.columns)
    kind = decision.kind and decision.kind.value
    details |= _given({"kind": kind, "columns": columns, "header_rows": decision.header_rows})
    return {
        "action": decision.action.value,
        **span_json(lines, decision.line, decision.end or decision.line + 1),
        **details,
    }


def _given(values: Json) -> Json:
    return {key: value for key, value in values.items() if value is not None}
