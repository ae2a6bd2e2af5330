"""From a line of a concept to its source, and back."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from okf_core import disk
from okf_core.bundle import layout
from okf_core.bundle.reading import is_root, read_bundle
from okf_core.bundle.stored import Stored
from okf_core.model.analysis import Analysis
from okf_core.model.concept import Concept
from okf_core.model.errors import OkfError, Rejected
from okf_core.model.extraction import Origin
from okf_core.model.report import Location, Mention
from okf_core.workspace.cache.disk_cache import content_hash
from okf_core.workspace.files import absolute, read_source
from okf_core.workspace.operations.unsaved_places import unsaved_places
from okf_core.workspace.project.root import config_for
from okf_core.workspace.project.workspace import Workspace


def bundle_root(path: Path) -> Path | None:
    return next((folder for folder in absolute(path).parents if is_root(folder)), None)


def is_concept(path: Path) -> bool:
    """Whether the path is that of a Markdown file in a bundle, other than an index or a log."""
    return path.suffix == ".md" and path.name not in layout.RESERVED and bool(bundle_root(path))


def sources_folder(path: Path) -> Path | None:
    """Where the bundle around a file says that its sources are."""
    root = bundle_root(path)
    way = root and Stored.read(root, layout.INDEX).fields.text(layout.SOURCES_KEY)
    return absolute(layout.follow(root, way)) if root and way else None


def owning_project(path: Path) -> Path | None:
    """The root of the project that builds the bundle around a concept, even one outside it.

    A bundle's word alone doesn't count: that project's okf.toml must name the bundle too.
    """
    folder = sources_folder(path) if is_concept(path) else None
    try:
        config = config_for(folder) if folder else None
    except OkfError:
        return None
    return config.root if config and config.path and config.bundle == bundle_root(path) else None


def recorded_origins(
    path: Path, line: int, column: int | None = None, text: str | None = None
) -> tuple[Stored, Origin, tuple[Origin, ...]] | None:
    """What the concept's file says of one of its lines. No source is read."""
    stored = _stored(path, text)
    rows = stored.rows or []
    if not 0 <= line - stored.body_line < len(rows):
        return None
    units = rows[line - stored.body_line].units
    origins = tuple(unit.origin for unit in units)
    before = sum(unit.offset < (column or 1) for unit in units)
    return (stored, origins[max(before - 1, 0)], origins) if units else None


def locate_source(
    workspace: Workspace, path: Path, line: int, column: int | None = None, text: str | None = None
) -> Location | None:
    """None for a line that came from nowhere. `text` is the concept's unsaved text.

    If the source has unsaved edits, the location is in that text.
    """
    if not (found := recorded_origins(path, line, column, text)):
        return None
    stored, origin, origins = found
    source = _source(workspace, path, stored)
    if _has_unsaved_edits(workspace, source, stored):
        places = unsaved_places(workspace.saved_text(source), workspace.text(source))
        if not (moved := places.moved(origin)):
            message = f"An unsaved edit has deleted this text from {stored.source}."
            raise OkfError("source-changed", message)
        origin, origins = moved, tuple(filter(None, map(places.moved, origins)))
    return Location(stored.source, source, origin, origins)


def locate_json(path: Path, line: int, column: int | None = None) -> tuple[dict[str, Any], bool]:
    """What `okf locate --json` prints, and whether the source is there to vouch for it.

    A bundle travels without its sources, and still knows the page.
    """
    if not (found := recorded_origins(path, line, column)):
        raise OkfError(
            "no-origin",
            f"Line {line} of {path} came from no source. Name a line of text in the body of a "
            "concept that okf built.",
        )
    stored, origin, origins = found
    every = [origin_json(one) for one in origins]
    report = {"format": 1, "source": stored.source, **origin_json(origin), "origins": every}
    folder = sources_folder(path)
    try:
        with Workspace.open(folder if folder and folder.is_dir() else Path()) as workspace:
            check_source(workspace, path)
    except OkfError as error:
        if error.code != "source-missing":
            raise
        return report, False
    return report, True


def check_source(workspace: Workspace, path: Path, text: str | None = None) -> None:
    """Raise if the concept's source is missing, or is not what it was built from."""
    stored = _stored(path, text)
    if stored.rows and _has_unsaved_edits(workspace, _source(workspace, path, stored), stored):
        message = f"{stored.source} has unsaved edits, which this concept lacks."
        raise OkfError("source-changed", message)


def mentions_of(
    workspace: Workspace, analysis: Analysis, line: int, column: int | None = None
) -> list[Mention]:
    """Where the project's bundle holds a source line, if it was built from the present text."""
    root, lines = workspace.config.bundle, analysis.plan.extraction.lines

    def search(names: Iterable[str]) -> list[Mention]:
        mentions: list[Mention] = []
        for name in names:
            stamp = layout.current_stamp(root / name)
            source_hash, first, last = _span(root, name, stamp) if stamp else (None, 0, 0)
            if source_hash == analysis.source_hash and first <= line <= last:
                mentions += _mentions(root, name, line, column)
        return mentions

    found = search(
        f"{id_}.md"
        for id_, section in zip(analysis.ids, analysis.plan.sections, strict=True)
        if section.start < section.end
        and lines[section.start].origin.line <= line <= lines[section.end - 1].origin.end_line
    )
    if found or not (root / analysis.document).is_dir():
        return found
    # A fix since the build may have moved the line to another section.
    below = sorted(layout.markdown_files(root, f"{analysis.document}/"))
    return search([f"{analysis.document}.md", *below])


def export(
    bundle: Path, max_tokens: int | None = None, tokenizer: Path | None = None
) -> Iterator[dict[str, object]]:
    """Each concept as a record that JSON can hold, or with `max_tokens` each of its passages."""
    if max_tokens is None:
        if tokenizer:
            raise OkfError("bad-option", "A tokenizer needs a limit: give --max-tokens too.")
        return map(_record, read_bundle(bundle))
    from okf_core.consume.export.passages import passages_of
    from okf_core.consume.export.tokens import token_limit

    limit = token_limit(max_tokens, tokenizer)
    return (
        _record(passage)
        | {
            "concept": concept.id,
            "span": [span.start, span.stop],
            "tokens": limit.count(passage.body),
        }
        for concept in read_bundle(bundle)
        for passage, span in passages_of(concept, limit)
    )


def origin_json(origin: Origin) -> dict[str, object]:
    box = origin.box and [int(edge) if edge == int(edge) else edge for edge in origin.box]
    return origin._asdict() | {"box": box}


def _stored(path: Path, text: str | None) -> Stored:
    stored = Stored.read(path.parent, path.name) if text is None else Stored(path.name, text)
    if stored.edited:
        raise OkfError(
            "concept-edited",
            "The concept was edited by hand, so its lines no longer lead to its source. "
            "Undo the edit, or run `okf build --force`.",
        )
    return stored


def _source(workspace: Workspace, path: Path, stored: Stored) -> Path:
    """The path of a concept's source.

    A bundle's word alone is no reason to read a file: it must lie in the open project.
    """
    name = stored.source
    folders = (sources_folder(path) or workspace.root, workspace.root)
    candidates = (absolute(folder / name) for folder in folders)
    source = next(
        (c for c in candidates if c.is_relative_to(workspace.root) and disk.reachable(c).is_file()),
        None,
    )
    try:
        current = source and workspace.source_hash(source)
    except Rejected:
        source = None
    if not source:
        raise OkfError("source-missing", f"{name} is not among the sources in {workspace.root}.")
    built = stored.fields.text(layout.HASH_KEY)
    if current != built and content_hash(read_source(source)) != built:
        raise OkfError(
            "source-changed", f"{name} has changed since this concept was built. Run `okf build`."
        )
    return source


def _has_unsaved_edits(workspace: Workspace, source: Path, stored: Stored) -> bool:
    """Of a source that `_source` has accepted."""
    return workspace.source_hash(source) != stored.fields.text(layout.HASH_KEY)


@lru_cache(maxsize=20_000)
def _span(root: Path, name: str, _: layout.Stamp) -> tuple[str | None, int, int]:
    """The hash of a concept's source, and the first and last of its lines that it holds."""
    stored = Stored.read(root, name)
    origins = [unit.origin for row in stored.rows or () for unit in row.units]
    first = min((origin.line for origin in origins), default=0)
    return stored.fields.text(layout.HASH_KEY), first, max((o.end_line for o in origins), default=0)


def _mentions(root: Path, name: str, line: int, column: int | None) -> list[Mention]:
    stored = Stored.read(root, name)
    found = []
    for number, row in enumerate(stored.rows or (), stored.body_line):
        ends = [unit.offset for unit in row.units[1:]] + [len(row.text)]
        found += [
            (row.text, Mention(root / name, number, unit.offset + 1, len(row.text[:end].rstrip())))
            for unit, end in zip(row.units, ends, strict=False)
            if _holds(unit.origin, line, column)
        ]
    # A fence or a table's rule shares the origin of the line beside it.
    worded = [mention for text, mention in found if text.strip("`~|-: ")]
    return worded or [mention for _, mention in found]


def _holds(origin: Origin, line: int, column: int | None) -> bool:
    """Whether an origin holds a place.

    A PDF's line is one whole, though a table may have parted it.
    """
    if column is None or origin.box:
        return origin.line <= line <= origin.end_line
    return origin.start <= (line, column) <= origin.end


def _record(concept: Concept) -> dict[str, object]:
    origins = [
        unit.origin
        for place, units in enumerate(concept.units)
        for unit in units
        if place not in concept.repeated
    ]
    first = min(origins, key=lambda origin: origin.start, default=None)
    last = max(origins, key=lambda origin: origin.end, default=None)
    labels = {str(page): label for page, label in concept.page_labels}
    return {
        "format": 1,
        "id": concept.id,
        "title": concept.title,
        "headings": list(concept.headings),
        "description": concept.description,
        "language": concept.language,
        "status": concept.status,
        "stale_after": concept.stale_after,
        "superseded_by": concept.superseded_by,
        "text": concept.body,
        "source": concept.source,
        "source_hash": concept.source_hash,
        **({"ocr": concept.ocr} if concept.ocr else {}),
        "line": first and first.line,
        "column": first and first.column,
        "end_line": last and last.end_line,
        "end_column": last and last.end_column,
        "page": first and first.page,
        "end_page": last and last.page,
        **({"page_labels": labels} if labels else {}),
        "source_units": [
            [{"offset": unit.offset} | origin_json(unit.origin) for unit in units]
            for units in concept.units
        ],
    }
