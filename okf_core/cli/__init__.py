"""The `okf` command. This file is all that `okf --help` loads."""

import argparse
import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Callable, Sequence

from okf_core import __version__

# Each command's module has `configure(parser)` and `run(args) -> int`.
COMMANDS = {
    "init": ("init", "write okf.toml, which makes a folder a project"),
    "extract": ("extract", "print the extracted text of a source"),
    "plan": ("plan", "show the section tree of a source"),
    "lint": ("lint", "list findings: cuts that look wrong or missing"),
    "fix": ("fix", "correct a cut, and store the fix beside the source"),
    "build": ("build", "write the bundle"),
    "project": ("project", "write the bundle, and a skill that teaches an agent to query it"),
    "export": ("export", "print a bundle's concepts or passages, with provenance, as JSON Lines"),
    "locate": ("locate", "show where a line of a concept came from"),
    "consume": ("consume", "pick the excerpts that a question gets"),
    "eval": ("evaluate", "score retrieval on questions with known answers"),
    "mcp": ("mcp", "serve a bundle or a project to agents, on standard input and output"),
    "check": ("check", "verify a bundle, a skill or a payload"),
}

FAILED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

_OBJECTS_A_COLLECTION = 50_000  # At Python's 700, it looks for garbage after each module.


def main(argv: Sequence[str] | None = None) -> int:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name) or open(os.devnull, "w")  # noqa: PTH123, SIM115 (it was closed)
        setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):  # The same bytes in every locale.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    atexit.register(gc.freeze)  # Or Python would search all its modules for garbage as it exits.
    arguments = sys.argv[1:] if argv is None else argv
    return _reporting(lambda: _run(arguments))


def _reporting(command: Callable[[], int]) -> int:
    try:
        try:
            return command()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return PIPE_CLOSED
    except Exception as error:
        if os.environ.get("OKF_DEBUG"):
            raise
        from okf_core.cli.output import complain, describe

        complain(describe(error))
        _drop_output()
        return FAILED


def make_parser(load: Sequence[str] = tuple(COMMANDS)) -> argparse.ArgumentParser:
    """The parser, with the arguments of the commands in `load` only."""
    parser = argparse.ArgumentParser(
        prog="okf",
        description="See how documents are cut into sections, correct the cuts, and preview "
        "what a question retrieves.",
        epilog="`okf COMMAND --help` describes one command.",
    )
    parser.add_argument("--version", action="version", version=f"okf {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    is_chosen = len(load) == 1 and load[0] in COMMANDS  # Then no help will list the others.
    for name in load if is_chosen else COMMANDS:
        module_name, summary = COMMANDS[name]
        sentence = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, help=summary, description=sentence, allow_abbrev=False)
        if name in load:
            module = importlib.import_module(f"okf_core.cli.{module_name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def _run(argv: Sequence[str]) -> int:
    parser = make_parser(load=argv[:1])
    args = parser.parse_args(argv)
    if "run" not in args:
        parser.print_help(sys.stderr)
        return FAILED
    status: int = args.run(args)
    return status


def _drop_output() -> None:
    """Python flushes once more as it exits, and would report the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
