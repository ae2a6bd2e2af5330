"""Which function answers what. A new feature or command is one entry here."""

from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types

from okf_server import sync
from okf_server.arguments import Arguments
from okf_server.commands import agents, building, consume, findings, fixing, inspecting, saving
from okf_server.documents import Document, Role
from okf_server.features import (
    actions,
    diagnostics,
    hints,
    hover,
    lenses,
    outline,
    references,
    rename,
)
from okf_server.files import concept, config, payload_page, questions, sidecar
from okf_server.session import Diagnose, Session

Feature = Callable[[Session, Document, Any], Awaitable[object]]
Command = Callable[[Session, Arguments], Awaitable[object]]

NOTIFICATIONS: dict[str, Callable[[Session, Any], None]] = {
    types.INITIALIZE: sync.initialize,
    types.INITIALIZED: sync.initialized,
    types.TEXT_DOCUMENT_DID_OPEN: sync.opened,
    types.TEXT_DOCUMENT_DID_CHANGE: sync.changed,
    types.TEXT_DOCUMENT_DID_SAVE: sync.saved,
    types.TEXT_DOCUMENT_DID_CLOSE: sync.closed,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: sync.files_changed,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: sync.folders_changed,
    types.WORKSPACE_DID_RENAME_FILES: sync.files_renamed,
}

DIAGNOSTICS: dict[Role, Diagnose] = {
    Role.SOURCE: diagnostics.findings,
    Role.BINARY: diagnostics.rejection,
    Role.CONCEPT: concept.diagnostics,
    Role.SIDECAR: sidecar.diagnostics,
    Role.CONFIG: config.diagnostics,
    Role.QUESTIONS: questions.diagnostics,
    Role.PAYLOAD_PAGE: payload_page.diagnostics,
}

FEATURES: dict[str, dict[Role, Feature]] = {
    types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: {
        Role.SOURCE: outline.symbols,
        Role.PAYLOAD_PAGE: payload_page.symbols,
    },
    types.TEXT_DOCUMENT_FOLDING_RANGE: {Role.SOURCE: outline.folds},
    types.TEXT_DOCUMENT_HOVER: {
        Role.SOURCE: hover.hover,
        Role.CONCEPT: concept.hover,
        Role.CONFIG: config.hover,
        Role.QUESTIONS: questions.hover,
    },
    types.TEXT_DOCUMENT_INLAY_HINT: {
        Role.SOURCE: hints.page_breaks,
        Role.QUESTIONS: questions.hints,
    },
    types.TEXT_DOCUMENT_CODE_LENS: {Role.SOURCE: lenses.lenses, Role.QUESTIONS: questions.lenses},
    types.TEXT_DOCUMENT_CODE_ACTION: {
        Role.SOURCE: actions.actions,
        Role.SIDECAR: sidecar.actions,
        Role.CONFIG: config.actions,
        Role.QUESTIONS: questions.actions,
    },
    types.TEXT_DOCUMENT_PREPARE_RENAME: {Role.SOURCE: rename.prepare},
    types.TEXT_DOCUMENT_RENAME: {Role.SOURCE: rename.rename},
    types.TEXT_DOCUMENT_REFERENCES: {Role.SOURCE: references.references},
    types.TEXT_DOCUMENT_DEFINITION: {
        Role.CONCEPT: concept.definition,
        Role.SIDECAR: sidecar.definition,
        Role.QUESTIONS: questions.definition,
        Role.PAYLOAD_PAGE: payload_page.definition,
    },
    types.TEXT_DOCUMENT_COMPLETION: {Role.CONFIG: config.completion},
}

OPTIONS: dict[str, object] = {
    types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions([*actions.KINDS, "source"]),
    types.TEXT_DOCUMENT_CODE_LENS: types.CodeLensOptions(),
    types.TEXT_DOCUMENT_INLAY_HINT: types.InlayHintOptions(),
    types.WORKSPACE_DID_RENAME_FILES: types.FileOperationRegistrationOptions(
        [types.FileOperationFilter(types.FileOperationPattern("**/*"), "file")]
    ),
}

# Editors ask for the others unbidden, and a diagnostic already says what is wrong.
FAILS_ALOUD = (types.TEXT_DOCUMENT_PREPARE_RENAME, types.TEXT_DOCUMENT_RENAME)

COMMANDS: dict[str, Command] = {
    "okf.open": inspecting.open_source,
    "okf.sources": inspecting.sources,
    "okf.plan": inspecting.plan,
    "okf.page": inspecting.page,
    "okf.blocks": inspecting.blocks,
    "okf.concept": inspecting.concept,
    "okf.findings": findings.findings,
    "okf.provenance": inspecting.provenance,
    "okf.init": building.init,
    "okf.build": building.build,
    "okf.fix": fixing.fix,
    "okf.undo": fixing.undo,
    "okf.redo": fixing.redo,
    "okf.adopt": fixing.adopt,
    "okf.consume": consume.consume,
    "okf.preview": consume.preview,
    "okf.payloadPage": payload_page.show,
    "okf.saveQuestion": saving.save_question,
    "okf.sentences": saving.sentences,
    "okf.concepts": consume.concepts,
    "okf.mcpCommand": agents.mcp_command,
}
