"""A file that the editor asks about, and what it is to its project."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from pathlib import Path
from typing import Any, TypeVar

from okf_core.workspace import (
    CONFIG_NAME,
    is_binary,
    is_concept,
    owning_project,
    source_of_sidecar,
    source_of_view,
)
from okf_server.projects import ServedProject
from okf_server.text import Text
from okf_server.uris import PAGE_SUFFIX

Result = TypeVar("Result")


class Role(Enum):
    SOURCE = auto()  # A text source, or the reading view of a binary one.
    BINARY = auto()  # A binary source, opened as if it were text.
    CONCEPT = auto()
    SIDECAR = auto()
    CONFIG = auto()
    QUESTIONS = auto()
    PAYLOAD_PAGE = auto()
    OTHER = auto()


class Document:
    project: ServedProject

    def __init__(self, path: Path, uri: str, text: Text, version: int | None = None) -> None:
        self.path = path
        self.uri = uri  # As the client spells it.
        self.text = text
        self.version = version  # None if it isn't open.
        self.unsaved = False  # Kept up for sidecars only.
        self.role = Role.OTHER
        self.source = (
            source_of_view(path) or source_of_sidecar(path) or path
        )  # The one it is about.
        self.home = owning_project(path) or self.source  # A path in its project.
        self.basis: object = None  # What its role was worked out from.
        self._memos: dict[str, tuple[object, asyncio.Future[Any]]] = {}

    async def remembered(
        self, name: str, basis: object, compute: Callable[[], Awaitable[Result]]
    ) -> Result:
        """Compute something once for each text and basis, and never twice at a time."""
        while True:
            key, memo = (self.text, basis), self._memos.get(name)
            if not memo or (memo[0] != key and memo[1].done()):
                memo = self._memos[name] = key, asyncio.ensure_future(compute())
            if memo[0] == key:
                result: Result = await asyncio.shield(memo[1])
                return result
            await asyncio.wait([memo[1]])


def role_of(document: Document, inspected: bool, only_projects: bool) -> Role:
    path, project = document.path, document.project
    if path.name == CONFIG_NAME:
        return Role.CONFIG
    if path.suffix == PAGE_SUFFIX:
        return Role.PAYLOAD_PAGE
    if source_of_sidecar(path):
        return Role.SIDECAR
    if is_binary(path.name):
        return Role.BINARY
    if document.source != path:
        return Role.SOURCE
    welcome = bool(project.config.path) or not only_projects
    if path == project.config.questions:
        is_ours = welcome or inspected or '"gold"' in document.text.content
        return Role.QUESTIONS if is_ours else Role.OTHER
    if project.workspace.is_source(path):
        return Role.SOURCE if welcome or inspected else Role.OTHER
    if is_concept(path):
        return Role.CONCEPT
    return Role.SOURCE if inspected else Role.OTHER
