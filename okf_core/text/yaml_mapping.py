"""The one YAML parser for all front matter, in sources, concepts and skills.

It is libyaml. PyYAML's own parser disagrees with it, and with YAML 1.2: it takes no `?` inside
`[…]`, as a URL's query has. Every scalar stays a string, so that `lang: no` is Norwegian.
"""

import yaml

_MOST_NESTING = 200  # Composing recurses in C, where too deep a value would crash the process.
_OPENERS = "[{-?:"  # Each level of nesting takes at least one of these.


def parse_mapping(text: str) -> yaml.MappingNode | None:
    """The mapping, with marks that count characters; None if the text holds no value.

    Raises ValueError, which gives the line as if one fence stood above the text.
    """
    try:
        if sum(map(text.count, _OPENERS)) > _MOST_NESTING:
            _check_nesting(text)
        node: yaml.Node | None = yaml.compose(text, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        where = f" on line {error.problem_mark.line + 2}" if error.problem_mark else ""
        raise ValueError(f"{error.problem}{where}") from None
    except (yaml.YAMLError, UnicodeError):
        raise ValueError("it holds a character that YAML forbids") from None
    if node is None or isinstance(node, yaml.MappingNode):
        return node
    raise ValueError("it is not a mapping")


def _check_nesting(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > _MOST_NESTING:
            raise ValueError(f"it nests deeper than {_MOST_NESTING} levels")
