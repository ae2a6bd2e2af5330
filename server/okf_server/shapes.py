"""LSP's records as plain JSON, which is sent in half the time that typed records take."""

import re
from collections.abc import Sequence

from lsprotocol import types

from okf_core.model.errors import FileError, OkfError
from okf_core.model.finding import Severity
from okf_server.client import Client
from okf_server.text import Range, Text
from okf_server.wire import Json

_SEVERITIES = {Severity.ERROR: 1, Severity.WARNING: 2, Severity.INFO: 3, Severity.HINT: 4}
_MARKS = re.compile(r"[\\`*_\[\]<>&~|$@]|(?<=\w):(?=//)|(?<=www)\.")


class Literal(str):
    """A document's own words within a hover."""


def diagnostic(span: Range, severity: Severity, code: str, message: str) -> Json:
    level = _SEVERITIES[severity]
    return {"range": span, "severity": level, "source": "okf", "code": code, "message": message}


def failure(error: OkfError, text: Text, severity: Severity = Severity.ERROR) -> Json:
    """An error of the file itself on its line, and any other on the first."""
    line = error.line - 1 if isinstance(error, FileError) else 0
    span = text.line_range(min(line, len(text.lines) - 1))
    return diagnostic(span, severity, error.code, error.message)


def command(title: str, name: str, **argument: object) -> Json:
    return {"title": title, "command": name, "arguments": [argument]}


def action(kind: str, does: Json, **more: object) -> Json:
    return {"title": does["title"], "kind": kind, "command": does, **more}


def workspace_edit(client: Client, uri: str, version: int | None, span: Range, new: str) -> Json:
    """One replacement. A client that knows versions refuses it once the text has moved on."""
    edits = [{"range": span, "newText": new}]
    # Neovim declares only the second, which implies the first.
    names = ("document_changes", "resource_operations")
    if any(client.can(f"workspace.workspace_edit.{name}") for name in names):
        document = {"uri": uri, "version": version}
        return {"documentChanges": [{"textDocument": document, "edits": edits}]}
    return {"changes": {uri: edits}}


def kinds_asked(params: types.CodeActionParams) -> list[str]:
    return [str(getattr(kind, "value", kind)) for kind in params.context.only or ()]


def wanted_actions(
    client: Client, params: types.CodeActionParams, actions: list[Json]
) -> list[Json]:
    if prefixes := tuple(f"{kind}." for kind in kinds_asked(params)):
        actions = [found for found in actions if f"{found['kind']}.".startswith(prefixes)]
    if client.can("text_document.code_action.code_action_literal_support"):
        return actions
    return [found["command"] for found in actions if "command" in found]


def hover(client: Client, paragraphs: Sequence[Sequence[str]], span: Range) -> Json:
    """Make a hover.

    Each paragraph is a row of facts. Nothing in them can become a link or markup.
    """
    if types.MarkupKind.Markdown in (client.can("text_document.hover.content_format") or ()):
        kind, paragraphs = "markdown", [list(map(_markdown, facts)) for facts in paragraphs]
    else:
        kind = "plaintext"
    value = "\n\n".join(" · ".join(facts) for facts in paragraphs)
    return {"contents": {"kind": kind, "value": value}, "range": span}


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _markdown(fact: str) -> str:
    words = " ".join(fact.split())
    if not isinstance(fact, Literal):
        return _MARKS.sub(r"\\\g<0>", words)
    fence = "`" * (1 + max(map(len, re.findall("`+", words)), default=0))
    return f"{fence} {words} {fence}" if "`" in words else f"`{words}`"
