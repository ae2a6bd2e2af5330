"""`okf fix`"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from okf_core.cli.flags import about, add_json, add_planning, open_workspace, positive
from okf_core.cli.output import count, print_json, printable, shown
from okf_core.model.errors import OkfError
from okf_core.workspace import exists

if TYPE_CHECKING:
    from okf_core.model.analysis import Analysis
    from okf_core.model.fix import Offer
    from okf_core.workspace import Editor

# Each action, the value that follows it, and what it does.
_ACTIONS = {
    "split": ("", "start a section at the line"),
    "merge": ("", "merge the line's section with the one before"),
    "promote": ("", "move the line's section up a level, with its children"),
    "demote": ("", "move the line's section down a level, with its children"),
    "depth": ("D", "move the line's section to depth D, with its children"),
    "title": ("T", "retitle the line's section"),
    "set-aside": ("", "leave the lines out of every section"),
    "keep": ("", "bring back lines that are set aside"),
    "dismiss": ("CODE", "silence the finding on the line"),
    "offers": ("", "list what an editor would offer at the line"),
    "choose": ("K", "take offer K of that list"),
    "undo": ("", "take back the last fix"),
    "redo": ("", "make the undone fix again"),
    "resolve": ("", "settle a git conflict in the sidecar, keeping the fixes of both sides"),
}
_ON_WHOLE_SIDECAR = ("undo", "redo", "resolve")
# The actions that each flag goes with.
_FLAGS = {
    "depth": ("split",),
    "title": ("split",),
    "end_line": ("split", "set-aside", "keep", "offers", "choose"),
    "like": ("split", "merge", "promote", "demote", "depth", "set-aside", "keep", "dismiss"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    rows = (f"  {f'{name} {value}':14}{effect}" for name, (value, effect) in _ACTIONS.items())
    parser.epilog = "\n".join(("actions:", *rows))
    parser.add_argument("file", type=Path, metavar="FILE", help="the source")
    parser.add_argument("action", choices=_ACTIONS, metavar="ACTION", help="see below")
    parser.add_argument("value", nargs="?", metavar="VALUE", help="the action's D, T, CODE or K")
    parser.add_argument(
        "--line",
        type=positive,
        metavar="N",
        help="the line, as `okf plan` and `okf lint` count: in a binary source, of `okf extract`",
    )
    parser.add_argument(
        "--column", type=positive, metavar="C", help="needed where one line holds several blocks"
    )
    parser.add_argument(
        "--end-line",
        type=positive,
        metavar="M",
        help="the last line to set aside or keep, or the last of a wrapped heading",
    )
    parser.add_argument("--depth", type=positive, metavar="D", help="the new section's depth")
    parser.add_argument("--title", metavar="T", help="the new section's title")
    parser.add_argument("--like", action="store_true", help="store a rule for all lines like it")
    add_json(parser)
    add_planning(parser)


def run(args: argparse.Namespace) -> int:
    from okf_core.workspace import FORMAT, Editor, sidecar_path, source_of_sidecar

    _check_usage(args)
    args.file = source_of_sidecar(args.file) or args.file  # Git names the sidecar.
    with open_workspace(args.file, args) as workspace, about(args.file):
        editor = Editor(workspace)
        before = workspace.analyse(args.file)
        if before.sidecar_error and args.action not in _ON_WHOLE_SIDECAR:
            raise before.sidecar_error
        if args.action == "offers":
            _list(editor.offers(before, *_span(editor, before, args)), args.json, FORMAT)
            return 0
        label, after = _act(editor, before, args)
    sidecar = sidecar_path(after.path)
    old, new = (len(analysis.plan.sections) for analysis in (before, after))
    if args.json:
        name = workspace.name(sidecar)
        report = {"source": after.plan.source, "sidecar": name, "applied": label, "sections": new}
        print_json({"format": FORMAT, **report})
    else:
        print(printable(label))
        change = f" (was {old:,})" if old != new else ""
        stored = shown(sidecar) if exists(sidecar) else "No fixes are left"
        print(f"{stored}: {count(new, 'section')}{change}.")
    return 0


def _check_usage(args: argparse.Namespace) -> None:
    action, wanted = args.action, _ACTIONS[args.action][0]
    problem = None
    if wanted and args.value is None:
        problem = f"Give the value too: `okf fix FILE {action} {wanted} --line N`."
    elif not wanted and args.value is not None:
        problem = f"`{action}` takes no value, but got {args.value!r}."
    elif wanted in ("D", "K") and not (args.value.isdecimal() and int(args.value)):
        problem = f"`{action}` takes a whole number above 0, not {args.value!r}."
    elif (args.line is None) != (action in _ON_WHOLE_SIDECAR):
        problem = f"`{action}` {'needs' if args.line is None else 'takes no'} --line."
    elif args.line and args.end_line and args.end_line < args.line:
        problem = "--end-line is before --line."
    for flag, actions in _FLAGS.items():
        if getattr(args, flag) and action not in actions:
            problem = problem or f"--{flag.replace('_', '-')} goes with {', '.join(actions)}."
    if problem:
        raise OkfError("bad-argument", problem)


def _span(
    editor: "Editor", analysis: "Analysis", args: argparse.Namespace
) -> tuple[int, int | None]:
    line = editor.line_at(analysis, args.line, args.column)
    if args.end_line is None:
        return line, None
    last = editor.lines_at(analysis, args.end_line)[-1]
    if analysis.plan.extraction.lines[last].origin.line > args.end_line:
        last -= 1
    return line, max(line, last) + 1


def _act(
    editor: "Editor", analysis: "Analysis", args: argparse.Namespace
) -> tuple[str, "Analysis"]:
    """What was done, in words, and the result."""
    if args.action == "resolve":
        return editor.resolve_conflict(analysis.path), editor.workspace.analyse(analysis.path)
    if args.action in ("undo", "redo"):
        label = (editor.undo if args.action == "undo" else editor.redo)(analysis.path)
        if label is None:
            if analysis.sidecar_error:
                raise analysis.sidecar_error
            raise OkfError("no-history", f"There is nothing to {args.action}.")
        done = "Undone" if args.action == "undo" else "Redone"
        return f"{done}: {label}", editor.workspace.analyse(analysis.path)
    line, end = _span(editor, analysis, args)
    if args.action == "choose":
        offers = editor.offers(analysis, line, end)
        if int(args.value) > len(offers):
            raise OkfError("bad-argument", f"The line has {count(len(offers), 'offer')}.")
        offer = offers[int(args.value) - 1]
    else:
        depth = int(args.value) if args.action == "depth" else args.depth
        title = args.value if args.action == "title" else args.title
        code = args.value if args.action == "dismiss" else None
        offer = editor.offer_for(analysis, args.action, line, end, depth, title, code, args.like)
    return offer.label, editor.apply(analysis, offer)


def _list(offers: "list[Offer]", as_json: bool, version: int) -> None:
    if as_json:
        rows = [{"label": offer.label, "safe": offer.safe} for offer in offers]
        print_json({"format": version, "offers": rows})
    else:
        for number, offer in enumerate(offers, 1):
            print(f"{number:2}  {printable(offer.label)}{' [safe]' * offer.safe}")
