"""Findings as `okf plan` and `okf lint` print them."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from okf_core.cli.output import count, paint, printable, shown

_COLOURS = {"error": "red", "warning": "yellow", "info": "cyan", "hint": "dim"}
_NOUNS = {"error": "error", "warning": "warning", "info": "note", "hint": "hint"}


def print_findings(path: Path, findings: Iterable[dict[str, Any]]) -> None:
    for finding in findings:
        place = f"{shown(path)}:{finding['line']}:{finding['column']}:"
        severity = paint(f"{finding['severity']}:", _COLOURS[finding["severity"]])
        page = f"page {finding['page']}: " if finding["page"] else ""
        code = paint(f"[{finding['code']}]", "dim")
        print(f"{paint(place, 'bold')} {severity} {page}{printable(finding['message'])} {code}")


def print_rejection(path: Path, rejection: dict[str, str]) -> None:
    place, code = paint(f"{shown(path)}:", "bold"), paint(f"[{rejection['code']}]", "dim")
    print(f"{place} {paint('rejected:', 'red')} {printable(rejection['message'])} {code}")


def tally(findings: Iterable[dict[str, Any]]) -> str:
    found = Counter(finding["severity"] for finding in findings)
    counts = [count(found[severity], noun) for severity, noun in _NOUNS.items() if found[severity]]
    return ", ".join(counts) or "no findings"
