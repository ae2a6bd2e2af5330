"""The Agent Skill that teaches an agent to query one bundle: writing it, and checking one."""

import json
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from string import Template

from okf_core.bundle.front import Fields, split
from okf_core.consume.contract.rules import PAYLOAD_RULES, PROVENANCE_RULES
from okf_core.model.payload import MEANINGS, QueryOptions, Withheld
from okf_core.render.ids import is_device, slug

_LONGEST_NAME = 64
_LONGEST_DESCRIPTION = 1024
_LONGEST_TITLE = 130  # What tells a report from the next may come last.
_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_LISTED_RULE = re.compile(r"^\| `(\w+)` \|", re.MULTILINE)
_REMEDIES = {
    Withheld.OTHER_SOURCE: "Leave out `--source`, or widen its glob.",
    Withheld.NO_LEXICAL_MATCH: "Ask with synonyms, or in the documents' language.",
    Withheld.NOT_CURRENT: "Say so if nothing current answers. Don't present it as valid.",
    Withheld.NO_BODY: "Ask with the words of that heading, to get the sections under it.",
    Withheld.DUPLICATE: "Nothing.",
    Withheld.SOURCE_QUOTA_EXCEEDED: "Add `--no-source-quota` to get more of that source.",
    Withheld.BELOW_CUTOFF: "Ask more narrowly, or raise `-k`.",
    Withheld.OVER_BUDGET: "Raise `--budget`.",
}


def skill_name(title: str) -> str:
    name = "-".join(re.findall("[a-z0-9]+", slug(title)))
    name = name[:_LONGEST_NAME].rstrip("-") or "documents"
    return f"{name}-documents" if is_device(name) else name


def skill_text(name: str, bundle: str, documents: list[str], options: QueryOptions) -> str:
    """`bundle` is a path from the skill's folder, and `documents` are titles."""
    template = Template(Path(__file__).with_name("skill_template.txt").read_text("utf-8"))
    checks = PAYLOAD_RULES | PROVENANCE_RULES
    return template.substitute(
        name=_quoted(name) if not re.fullmatch(r"[a-z][a-z0-9-]{5,}", name) else name,
        description=_quoted(_description(documents)),
        bundle=_quoted(bundle),
        for_sh=shlex.quote(bundle),
        for_powershell=_for_powershell(bundle),
        for_cmd=_for_cmd(bundle),
        k=options.k,
        budget=options.budget,
        withholding="\n".join(f"| `{r}` | {MEANINGS[r]} | {_REMEDIES[r]} |" for r in Withheld),
        checks="\n".join(f"- `{rule}`: {meaning}" for rule, meaning in checks.items()),
    )


def metadata(text: str, key: str) -> str | None:
    try:
        found = Fields.parse(split(text).front).mappings("metadata")
    except ValueError:
        return None
    return found[0].text(key) if found else None


def check_skill(text: str, folder: Path, bundle: Path | None) -> Iterator[tuple[str, str]]:
    """Each broken rule, with a message."""
    parts = split(text)
    try:
        fields = Fields.parse(parts.front)
    except ValueError as error:
        yield "skill-front-matter", f"The front matter can't be read: {error}."
        return
    if parts.front is None:
        yield "skill-front-matter", "The file doesn't open with front matter between --- lines."
        return
    name, description = fields.text("name") or "", fields.text("description") or ""
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name):
        yield "skill-name", f"{name!r} is not 1 to 64 lower-case letters, digits and lone hyphens."
    elif name != folder.name:
        yield "skill-name", f"The name is {name}, and the folder's is {folder.name}."
    if not 0 < len(description) <= _LONGEST_DESCRIPTION:
        yield "skill-description", f"It has {len(description)} characters, not 1 to 1,024."
    listed, known = set(_LISTED_RULE.findall(parts.body)), {rule.value for rule in Withheld}
    # A skill that doesn't teach --source, as the first release's, never meets that flag's rule.
    optional = set() if "`--source " in parts.body else {Withheld.OTHER_SOURCE.value}
    for rule in sorted((listed ^ known) - optional):
        fault = "is missing from its table" if rule in known else "is no withholding rule"
        yield "skill-teaches-rules", f"{rule} {fault}. `okf project` writes the skill anew."
    named = metadata(text, "bundle")
    if not named or not (folder / named).is_dir():
        yield "skill-finds-bundle", f"metadata.bundle ({named or 'missing'}) leads to no folder."
    elif bundle and (folder / named).resolve() != bundle.resolve():
        yield "skill-finds-bundle", f"It is the skill of {named}, not of {bundle}."


def _description(documents: list[str]) -> str:
    text = (
        "Answers questions about a set of documents, with cited excerpts from okf consume. "
        "Use it when a question may be answered by one of these documents: "
    )
    # Agents put descriptions between tags, so a title must not be able to close one.
    cleaned = (re.sub(r"[\s<>]+", " ", title).strip()[:_LONGEST_TITLE] for title in documents)
    titles = list(dict.fromkeys("".join(filter(str.isprintable, title)) for title in cleaned))
    for shown, title in enumerate(titles):
        more = f"and {len(titles) - shown} more."
        if len(f"{text}{title}; {more}") > _LONGEST_DESCRIPTION:
            return text + more
        text += f"{title}; "
    return f"{text[:-2]}."


def _for_powershell(argument: str) -> str:
    """In single quotes, of which it knows five kinds. Each stands for itself if it is doubled."""
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", argument) + "'"


def _for_cmd(argument: str) -> str:
    """In double quotes, which no Windows file name holds. Quotes keep `%NAME%` from expanding."""
    return '"' + argument.replace("%", '"%"') + '"'


def _quoted(text: str) -> str:
    """Text as a YAML string. A JSON string is a YAML string."""
    return json.dumps(text, ensure_ascii=False)
