"""The sidecar, `FILE.okf.toml`: where it is and what it holds."""

from pathlib import Path

SUFFIX = ".okf.toml"


def sidecar_path(source: Path) -> Path:
    return source.with_name(source.name + SUFFIX)


def source_of_sidecar(path: Path) -> Path | None:
    name = path.name.removesuffix(SUFFIX)
    return path.with_name(name) if name not in ("", ".", path.name) else None
