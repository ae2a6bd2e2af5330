"""Digests of what a build wrote, by which a later one tells its own work from a person's."""

from hashlib import sha256
from typing import NamedTuple

from okf_core.bundle.front import Fields
from okf_core.bundle.layout import SEAL_KEY


class Seal(NamedTuple):
    id: str  # So that a copy under another name is not ours to remove.
    title: str
    description: str
    body: str

    @classmethod
    def of(cls, id_: str, title: str | None, description: str | None, body: str) -> "Seal":
        # Editors trim the ends of lines unasked.
        trimmed = "\n".join(row.rstrip() for row in body.split("\n"))
        return cls(
            _digest(id_, 6), _digest(title, 6), _digest(description, 6), _digest(trimmed, 12)
        )

    @classmethod
    def recorded(cls, fields: Fields) -> "Seal | None":
        parts = (fields.text(SEAL_KEY) or "").split("-")
        return cls(*parts) if len(parts) == len(cls._fields) else None

    def __str__(self) -> str:
        return "-".join(self)


def _digest(text: str | None, length: int) -> str:
    return sha256((text or "").encode(errors="replace")).hexdigest()[:length]
