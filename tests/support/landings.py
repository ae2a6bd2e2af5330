"""Where the entries of a sidecar land, for tests that must outlast the engine's inner names."""

from okf_core.workspace import Editor, Workspace, sidecar_path


def landings(source):
    """For the first line of each entry, the origin of the line that it lands on, or None."""
    with Workspace.open(source) as workspace:
        analysis = workspace.analyse(source)
        entries = Editor(workspace).inspect_sidecar(
            analysis, sidecar_path(source).read_text("utf-8")
        )
    lines = analysis.plan.extraction.lines
    return {e.first: None if e.line is None else lines[e.line].origin for e in entries}
