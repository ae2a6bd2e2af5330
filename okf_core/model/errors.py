"""Errors that a user can act on. Anything else that is raised is a bug."""

from pathlib import Path


class OkfError(Exception):
    """A failure with a stable code and a message that names the cause and the remedy."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Rejected(OkfError):
    """One source can't be read. The others are still built."""

    def wants_password(self, source: Path) -> bool:
        """Whether a password would help. Only a PDF can be opened with one."""
        return self.code == "password-required" and source.suffix.lower() == ".pdf"


class FileError(OkfError):
    """A file that the user wrote (okf.toml, a sidecar, questions) is wrong at a 1-based line."""

    def __init__(self, code: str, message: str, path: Path, line: int = 1) -> None:
        super().__init__(code, message)
        self.args = (code, message, path, line)
        self.path = path
        self.line = line

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"
