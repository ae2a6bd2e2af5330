"""Refresh the parts of docs/reference.md that come from the code."""

import argparse
import re
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path

from okf_core.cli import COMMANDS
from okf_core.cli.flags import add_planning
from okf_core.workspace.settings import SETTINGS

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"


def arguments(configure: Callable[[argparse.ArgumentParser], None]) -> list[argparse.Action]:
    parser = argparse.ArgumentParser(add_help=False)
    configure(parser)
    return [action for action in parser._actions if action.help != argparse.SUPPRESS]


def spelling(action: argparse.Action) -> str:
    value = "" if action.nargs == 0 else str(action.metavar or action.dest.upper())
    if action.option_strings:
        return ", ".join(f"`{f'{flag} {value}'.strip()}`" for flag in action.option_strings)
    return "`" + {"?": "[{}]", "*": "[{}…]"}.get(str(action.nargs), "{}").format(value) + "`"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:].rstrip('.')}."


def table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> Iterator[str]:
    for row in (head, ("---",) * len(head), *rows):
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"


def argument_table(actions: Iterable[argparse.Action]) -> Iterator[str]:
    rows = ((spelling(action), sentence((action.help or "") % vars(action))) for action in actions)
    return table(("Argument", "Meaning"), rows)


def commands() -> Iterator[str]:
    planning = {action.dest for action in arguments(add_planning)}
    for name, (module, summary) in COMMANDS.items():
        actions = arguments(import_module(f"okf_core.cli.{module}").configure)
        own = [action for action in actions if action.dest not in planning]
        more = " Takes the [planning options](#planning-options)." if own != actions else ""
        yield from (f"### `okf {name}`", "", sentence(summary) + more, "")
        yield from (*argument_table(own), "")
    yield from ("### Planning options", "", "These outrank `okf.toml`. Fixes outrank both.", "")
    yield from argument_table(arguments(add_planning))


def settings() -> Iterator[str]:
    rows = (
        (f"`{name}`" if name else "top", f"`{key}`", setting.shape.words, setting.help)
        for name, keys in SETTINGS.items()
        for key, setting in keys.items()
        if not name.startswith("overrides") or key == "match"
    )
    return table(("Table", "Key", "Value", "Meaning"), rows)


def refreshed(page: str) -> str:
    parts = {"commands": commands, "settings": settings}
    generated = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return generated.sub(lambda at: at[1] + "\n".join(parts[at[2]]()) + "\n" + at[3], page)


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text("utf-8")), "utf-8")
