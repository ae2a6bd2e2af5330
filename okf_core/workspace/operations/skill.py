"""Write a bundle's skill beside it."""

from pathlib import Path

from okf_core.bundle.layout import PRODUCER
from okf_core.bundle.reading import bundle_title
from okf_core.consume.contract.skill import metadata, skill_name, skill_text
from okf_core.model.errors import OkfError
from okf_core.workspace.files import absolute, write_atomically
from okf_core.workspace.operations.index_updates import BundleIndex
from okf_core.workspace.project.config import Config
from okf_core.workspace.project.root import config_for

SKILL = "SKILL.md"


def write_skill(bundle: Path) -> Path:
    """This also indexes the bundle, so that the agent's first question is quick."""
    bundle = absolute(bundle)
    named = bundle.parent if bundle.name == Config.bundle_name else bundle
    name = skill_name(bundle_title(bundle) or named.name)
    # A skill keeps its name when the project's folder gets another.
    path = next(iter(skills_of(bundle)), bundle.parent / "skills" / name / SKILL)
    if path.exists() and path not in skills_of(bundle):
        raise OkfError("skill-exists", f"{path} is not this bundle's skill. Move it, then retry.")
    options = config_for(bundle).query
    text = skill_text(path.parent.name, f"../../{bundle.name}", _documents(bundle), options)
    if not path.exists() or path.read_bytes() != text.encode():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text.encode())
    return path


def skills_of(bundle: Path) -> list[Path]:
    """The skills beside a bundle that were generated for it."""
    bundle = absolute(bundle)
    paths = sorted(bundle.parent.glob(f"skills/*/{SKILL}"))
    texts = {path: path.read_text("utf-8-sig", errors="replace") for path in paths}
    wanted = [PRODUCER, f"../../{bundle.name}"]
    return [p for p in paths if [metadata(texts[p], k) for k in ("generator", "bundle")] == wanted]


def _documents(bundle: Path) -> list[str]:
    """Their titles, the longest document's first."""
    origin = BundleIndex(bundle)
    try:
        origin.refresh()
        with origin.index.reading():
            sources = origin.index.catalog.sources
            names = sorted(sources, key=lambda name: (-len(sources[name]), name))
            firsts = [origin.index.concept(sources[name][0]) for name in names]
    finally:
        origin.index.close()
    return [(concept.headings or [concept.title])[0] for concept in firsts]
