"""The keys of okf.toml. Checking, completion and docs/reference.md all come from this table."""

from collections.abc import Callable
from typing import Any, NamedTuple

from okf_core.extract.encoding import codec_of
from okf_core.fixes.rules import ACTIONS
from okf_core.model.finding import Severity
from okf_core.model.options import LANGUAGES_WORDS, languages_in

FORMAT = 1


class ValueType(NamedTuple):
    words: str
    fits: Callable[[Any], bool]


class Setting(NamedTuple):
    shape: ValueType
    help: str


def _one_of(*choices: str) -> ValueType:
    return ValueType(
        "one of " + ", ".join(f'"{choice}"' for choice in choices), choices.__contains__
    )


def _all(kind: type) -> Callable[[object], bool]:
    return lambda value: isinstance(value, list) and all(isinstance(item, kind) for item in value)


COUNT = ValueType("a whole number from 1", lambda value: type(value) is int and value > 0)
COUNT_OR_OFF = ValueType(
    f"{COUNT.words}, or false", lambda value: value is False or COUNT.fits(value)
)
SWITCH = ValueType("true or false", lambda value: isinstance(value, bool))
TEXT = ValueType("a string", lambda value: isinstance(value, str))
PATH = ValueType("a path in quotes", lambda value: TEXT.fits(value) and value and "\0" not in value)
NAME_OR_PATH = ValueType("a name or a path in quotes", lambda v: PATH.fits(v) and v.strip())
ENCODING = ValueType(
    'the name of an encoding, such as "windows-1252"',
    lambda value: TEXT.fits(value) and bool(codec_of(value)),
)
LANGUAGES = ValueType(LANGUAGES_WORDS, lambda value: bool(languages_in(value)))
GLOBS = ValueType("a list of globs", lambda value: TEXT.fits(value) or _all(str)(value))
TABLE = ValueType("a table, written `[name]`", lambda value: isinstance(value, dict))
TABLES = ValueType("a list of tables, each written `[[name]]`", _all(dict))
SEVERITY = _one_of(*Severity)

_OPTIONS = {
    "max_depth": Setting(COUNT_OR_OFF, "Leave deeper headings in their parent."),
    "max_section_bytes": Setting(COUNT_OR_OFF, "Cut longer sections between paragraphs or rows."),
    "pdf_outline": Setting(
        SWITCH,
        "True cuts a PDF at its bookmarks and nowhere else; false uses them for findings only. "
        "Unset, they are the backbone and other evidence adds to them.",
    ),
    "reference": Setting(PATH, "A file whose headings the plan is compared with."),
    "encoding": Setting(ENCODING, "That of text files which are not UTF-8 and declare none."),
    "figures": Setting(SWITCH, "Write a PNG of each figure of a PDF beside its concept."),
    "ocr": Setting(
        SWITCH,
        "Read pages that have no text with Tesseract. Unset, only picture files are read so.",
    ),
    "ocr_languages": Setting(LANGUAGES, 'The languages of scanned pages. Unset, ["eng"].'),
    "severity": Setting(TABLE, f"For a finding's code, {SEVERITY.words}."),
    "rules": Setting(TABLES, "Actions for all lines of a style or pattern."),
}
_RULE = {
    "action": Setting(_one_of(*ACTIONS), "What to do at each matching line."),
    "style": Setting(TEXT, 'The style of the line, such as "bold 11 pt".'),
    "pattern": Setting(TEXT, "A regular expression that is found in the line."),
    "depth": Setting(COUNT, "The depth of the section."),
}

SETTINGS: dict[str, dict[str, Setting]] = {
    "": {
        "format": Setting(COUNT, f"The version of this file's format: {FORMAT}."),
        "include": Setting(
            GLOBS, "The sources. JSON and pictures count only if a glob ends in their extension."
        ),
        "exclude": Setting(GLOBS, "Files and folders that are not sources."),
        "bundle": Setting(PATH, "The folder that a build writes."),
        "questions": Setting(PATH, "The file of questions with known answers."),
        "options": Setting(TABLE, "How every source is planned."),
        "overrides": Setting(TABLES, "Options for some sources. Later tables win."),
        "consume": Setting(TABLE, "How the project's questions are answered."),
    },
    "options": _OPTIONS,
    "options.rules": _RULE,
    "overrides": {"match": Setting(GLOBS, "The sources that this table is for."), **_OPTIONS},
    "overrides.rules": _RULE,
    "consume": {
        "k": Setting(COUNT, "The most excerpts in a payload."),
        "budget": Setting(COUNT, "The most bytes in a payload."),
        "source_quota": Setting(
            COUNT_OR_OFF, "The places that one source keeps when others compete."
        ),
        "strict_quota": Setting(SWITCH, "Apply the quota always, however weak the rival."),
        "stem_prefix": Setting(SWITCH, "Let compounds and other forms of a word match it too."),
        "rarity_weight": Setting(SWITCH, "Let rare words count more."),
        "tie_shared_rank": Setting(SWITCH, "Give equal scores the same rank."),
        "semantic": Setting(SWITCH, "Also match by meaning. It needs okf-lsp[semantic]."),
        "model": Setting(NAME_OR_PATH, "The model for that: a name on Hugging Face, or a folder."),
    },
}
