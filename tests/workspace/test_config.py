from dataclasses import fields

import pytest

from okf_core.model.errors import FileError, OkfError
from okf_core.model.finding import Severity
from okf_core.model.fix import Action, Rule
from okf_core.model.options import Options
from okf_core.model.payload import QueryOptions
from okf_core.workspace import SETTINGS, Workspace, load_config, write_config
from support.commands import write_files

LAYERED = """\
[options]
max_depth = 3
severity = {no-boundary = "off", numbering-gap = "hint"}
rules = [{action = "split", pattern = "^Term"}]

[[overrides]]
match = ["laws/", "*.pdf"]
max_depth = 1
pdf_outline = true
severity = {numbering-gap = "error"}
rules = [{action = "merge", pattern = "^Note"}]

[[overrides]]
match = "laws/Long*"
max_depth = false
"""


def test_overrides_apply_by_glob_and_later_ones_win(tmp_path):
    options = load_config(tmp_path, LAYERED).options
    assert (options("a.md").max_depth, options("a.md").pdf_outline) == (3, None)
    assert (options("deep/A.PDF").max_depth, options("laws/a.md").pdf_outline) == (1, True)
    assert options("laws/long.md").max_depth is None


def test_severities_and_rules_add_up(tmp_path):
    options = load_config(tmp_path, LAYERED).options("a.pdf")
    assert dict(options.severity) == {"no-boundary": Severity.OFF, "numbering-gap": Severity.ERROR}
    assert options.rules == (Rule(Action.SPLIT, None, "^Term"), Rule(Action.MERGE, None, "^Note"))


def test_flags_outrank_the_file(tmp_path):
    write_files(tmp_path, {"okf.toml": LAYERED})
    options = Workspace.open(tmp_path, max_depth=5, pdf_outline=False).options(tmp_path / "a.pdf")
    assert (options.max_depth, options.pdf_outline) == (5, False)


def test_a_new_file_changes_no_default(tmp_path):
    before = Workspace.open(tmp_path).config
    write_config(tmp_path)
    after = Workspace.open(tmp_path).config
    assert after.path == tmp_path / "okf.toml"
    assert (after.options("a.pdf"), after.query) == (Options(), QueryOptions())
    for name in ("include", "exclude", "bundle", "questions"):
        assert getattr(after, name) == getattr(before, name)


def test_the_commented_examples_in_a_new_file_are_valid(tmp_path):
    text = write_config(tmp_path).read_text().replace("\n# Globs", "\n## ").replace("\n# ", "\n")
    assert load_config(tmp_path, text).options("standards/a.pdf").pdf_outline


def test_every_option_has_a_key():
    assert set(SETTINGS["options"]) == {field.name for field in fields(Options)}
    assert set(SETTINGS["consume"]) | {"source"} == {field.name for field in fields(QueryOptions)}


def test_an_existing_file_is_never_overwritten(tmp_path):
    write_files(tmp_path, {"okf.toml": "# mine"})
    with pytest.raises(OkfError, match="exists already"):
        write_config(tmp_path)
    assert (tmp_path / "okf.toml").read_text() == "# mine"


def test_the_nearest_file_above_a_source_applies(tmp_path):
    write_files(tmp_path, {"okf.toml": "", "sub/okf.toml": "", "sub/in/a.md": "x"})
    workspace = Workspace.open(tmp_path / "sub/in/a.md")
    assert workspace.name(tmp_path / "sub/in/a.md") == "in/a.md"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    text = "bundle = 'out\\påse'\r\n[consume]\r\nk = 3\r\nsource_quota = false\r\n"
    write_files(tmp_path, {"okf.toml": text.encode(encoding)})
    config = load_config(tmp_path)
    assert config.bundle == tmp_path / "out" / "påse"
    assert config.query == QueryOptions(k=3, source_quota=None)


@pytest.mark.parametrize(
    ("marked", "message"),
    [
        ("format = 1\nbundle = <<", "not valid TOML"),
        ('\ninclude = ["a", <<\n', "not valid TOML"),
        ("\nformat = 2 <<\nnew_key = 1", "Upgrade"),
        ("[options]\n\nmax-depth = 2 <<", "Did you mean `max_depth`?"),
        ("\nmax_depth = 2 <<", "belongs in `options`"),
        ("[options]\nexclude = [] <<", "belongs at the top"),
        ('[options]\nmax_depth = "2" <<', "whole number"),
        ("[options]\nmax_depth = 0 <<", "whole number"),
        ("[options]\nmax_depth = true <<", "whole number"),
        ('\nexclude = [ <<\n  "a",\n  3,\n]', "list of globs"),
        ("\nexclude = ['a\\'] <<", "glob that can't be read"),
        ('\nbundle = "." <<', "folder of its own"),
        ('[options.severity]\nmised-boundary = "off" <<', "`missed-boundary`"),
        ('[options.severity]\nno-boundary = "loud" <<', '"warning"'),
        ("\n[overrides] <<\nmatch = 'a'", "[["),
        ("[[overrides]]\nmatch = 'a'\n[[overrides]] <<\nmax_depth = 1", "needs `match`"),
        ("[[overrides]]\nmatch = 'a'\n[[overrides]]\nmatch = 1 <<", "list of globs"),
        ("[[options.rules]]\naction = 'split'\npattern = '(' <<", "regular expression"),
        ("\n[[options.rules]] <<\npattern = 'a'", "`action` is missing"),
        ("[consume]\nk = -1 <<", "whole number"),
    ],
)
def test_a_mistake_is_named_on_its_line(tmp_path, marked, message):
    with pytest.raises(FileError) as raised:
        load_config(tmp_path, marked.replace("<<", ""))
    assert message in raised.value.message
    assert raised.value.line == marked.partition("<<")[0].count("\n") + 1


def test_bytes_that_are_not_text_are_named(tmp_path):
    write_files(tmp_path, {"okf.toml": 'bundle = "påse"'.encode("latin-1")})
    with pytest.raises(FileError, match="UTF-8"):
        load_config(tmp_path)
