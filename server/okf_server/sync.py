"""Following the editor's buffers, and the files on disk."""

import asyncio
import contextlib
from pathlib import Path

from lsprotocol import types

from okf_core.workspace import CONFIG_NAME, is_binary, sidecar_path
from okf_server.commands.fixing import follow_rename
from okf_server.documents import Document, Role
from okf_server.projects import ServedProject, stamp
from okf_server.session import Session
from okf_server.snapshot import Snapshot
from okf_server.text import Text, well_formed
from okf_server.threads import background, for_the_user
from okf_server.uris import path_of

_POLL_SECONDS = 1.0
_SETTLE_SECONDS = 0.05  # Changes come in bursts.


def initialize(session: Session, params: types.InitializeParams) -> None:
    session.client.configure(params)
    session.inspected.update(filter(None, map(path_of, session.client.inspected)))
    folders_changed(session, None)


def initialized(session: Session, _: object) -> None:
    background(_follow(session))
    if session.client.can("workspace.did_change_watched_files.dynamic_registration"):
        method, options = (
            types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
            {"watchers": [{"globPattern": "**/*"}]},
        )
        watch = types.RegistrationParams([types.Registration("okf-files", method, options)])
        background(session.client.request(types.CLIENT_REGISTER_CAPABILITY, watch))


def folders_changed(session: Session, _: object) -> None:
    workspace = session.client.server.workspace
    uris = list(workspace.folders) or [workspace.root_uri or ""]
    folders = [path for uri in uris if (path := path_of(uri))]
    for gone in set(session.projects.folders) - set(folders):
        for project in [found for found in session.catalogues if found.root.is_relative_to(gone)]:
            del session.catalogues[project]
    session.projects.folders = folders
    session.stirred.set()


def opened(session: Session, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    if not (path := path_of(item.uri)):
        return
    text = Text("" if is_binary(path.name) else well_formed(item.text), session.client.encoding)
    session.documents[path] = Document(path, item.uri, text, item.version)
    if session.document(path).role is Role.BINARY:
        background(_show_view(session, path))
    session.publisher.renew(path)


def changed(session: Session, params: types.DidChangeTextDocumentParams) -> None:
    document = _open(session, params.text_document.uri)
    if not document or document.role is Role.BINARY:
        return
    text = document.text
    for change in params.content_changes:
        content = change.text
        if isinstance(change, types.TextDocumentContentChangePartial):
            content = text.replaced(change.range, change.text)
        text = Text(well_formed(content), session.client.encoding)
    session.edit(document, text, params.text_document.version)
    session.publisher.review(document.path)
    _announce_reload(session, document)


def _announce_reload(session: Session, document: Document) -> None:
    """Announce a plan again when its reading view catches up with it.

    A new edition is announced before the editor has reloaded the view, and until then every
    request about it is refused.
    """
    latest = session.planner.latest(document.source)
    is_view = document.role is Role.SOURCE and document.source != document.path
    if is_view and isinstance(latest, Snapshot) and document.text.matches(latest.text):
        session.announce(document.source, document.path)
        session.client.refresh()


def saved(session: Session, params: types.DidSaveTextDocumentParams) -> None:
    if document := _open(session, params.text_document.uri):
        document.unsaved = False
        session.publisher.renew(document.path)
        files_changed(session, None)


def closed(session: Session, params: types.DidCloseTextDocumentParams) -> None:
    if document := _open(session, params.text_document.uri):
        session.close(document.path)
        session.publisher.close(document.path)
        session.stirred.set()


def files_changed(session: Session, _: object) -> None:
    """Look at the files again.

    An event only says that it is time to look, so a missed one does no harm.
    """
    for catalogue in session.catalogues.values():
        catalogue.hurry()
    session.stirred.set()


def files_renamed(session: Session, params: types.RenameFilesParams) -> None:
    for file in params.files:
        old, new = path_of(file.old_uri), path_of(file.new_uri)
        if old and new:
            background(follow_rename(session, old, new))


def _open(session: Session, uri: str) -> Document | None:
    path = path_of(uri)
    return session.documents.get(path) if path else None


async def _show_view(session: Session, source: Path) -> None:
    session.planner.doubt(source)
    outcome = await session.planner.outcome(source)
    if isinstance(outcome, Snapshot):
        session.client.show(session.uri(outcome.shown))
    else:
        session.client.say(f"{source.name}: {outcome.message}", types.MessageType.Error)


async def _follow(session: Session) -> None:
    """Look again once a second, since many clients watch no files."""
    while True:
        session.stirred.clear()
        try:
            _look(session)
        except Exception as error:
            session.client.say(for_the_user(error).message, types.MessageType.Error)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(session.stirred.wait(), _POLL_SECONDS)
        await asyncio.sleep(_SETTLE_SECONDS)


def _look(session: Session) -> None:
    session.prune()
    for folder in session.projects.folders:
        session.projects.of(folder)
    for project in session.projects.all():
        project.follow_config()
    for catalogue in session.catalogues.values():
        catalogue.poll()
    session.publisher.review_all(_closed_to_review(session))


def _in_use(session: Session) -> set[ServedProject]:
    """The projects of the editor's folders and of its open sources, and those that it lists."""
    sources = (one for one in session.documents.values() if one.role is Role.SOURCE)
    folders = map(session.projects.of, session.projects.folders)
    return {*folders, *(source.project for source in sources), *session.catalogues}


def _closed_to_review(session: Session) -> dict[Path, object]:
    """The files whose faults are reported though they are closed, each with what those rest on."""
    paths = {project.root / CONFIG_NAME for project in session.projects.all() if project.error}
    for document in session.documents.values():
        latest = session.planner.latest(document.source)
        if isinstance(latest, Snapshot) and latest.analysis.sidecar_error:
            paths.add(latest.analysis.sidecar_error.path)
    for catalogue in session.catalogues.values():
        paths.update(catalogue.orphans, map(sidecar_path, catalogue.broken()))
    paths.update(project.config.questions for project in _in_use(session))
    stamps = {path: found for path in paths if (found := stamp(path))}
    return {path: (found, session.projects.of(path).revision) for path, found in stamps.items()}
