"""Refresh the parts of docs/reference.md that come from the code."""

import argparse
import json
import re
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path

from okf_core.cli import COMMANDS
from okf_core.cli.flags import add_planning
from okf_core.cli.query_flags import add_query
from okf_core.workspace import SETTINGS, Config

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"

# Flags that several commands share stand once, each group under a heading.
GROUPS = {"planning options": add_planning, "payload options": add_query}


def parser_of(configure: Callable[[argparse.ArgumentParser], None]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False)
    configure(parser)
    return parser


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
    groups = {title: parser_of(add)._actions for title, add in GROUPS.items()}
    for name, (module, summary) in COMMANDS.items():
        parser = parser_of(import_module(f"okf_core.cli.{module}").configure)
        own, text = {spelling(action): action for action in parser._actions}, sentence(summary)
        for title, actions in groups.items():
            if spelling(actions[0]) in own:
                text += f" It takes the [{title}](#{title.replace(' ', '-')})."
                for action in actions:
                    del own[spelling(action)]
        yield from (f"### `okf {name}`", "", text, "", *argument_table(own.values()), "")
        if parser.epilog:
            yield from ("```text", parser.epilog, "```", "")
    for title, actions in groups.items():
        yield from (f"### {title.capitalize()}", "", "These outrank `okf.toml`.", "")
        yield from (*argument_table(actions), "")


def settings() -> Iterator[str]:
    config = Config(Path())
    defaults = {"include": config.include, "bundle": config.bundle_name, **vars(config.query)}
    defaults["questions"] = config.questions_name
    rows = (
        (
            f"`{name}.{key}`" if name else f"`{key}`",
            setting.shape.words,
            f"`{json.dumps(defaults[key] or False)}`" if key in defaults else "",
            setting.help,
        )
        for name, keys in SETTINGS.items()
        for key, setting in keys.items()
        if not name.startswith("overrides") or key == "match"
    )
    return table(("Key", "Value", "Default", "Meaning"), rows)


def refreshed(page: str) -> str:
    parts = {"commands": commands, "settings": settings}
    generated = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return generated.sub(lambda at: at[1] + "\n".join(parts[at[2]]()) + "\n" + at[3], page)


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text("utf-8")), "utf-8")
