"""Rules about the code that `lint-imports` can't check."""

import ast
from collections import Counter
from pathlib import Path

import grimp

import okf_core.workspace

ROOT = Path(__file__).parents[2]


def test_no_module_imports_itself_in_a_circle():
    graph = grimp.build_graph("okf_core", "okf_server", cache_dir=None)
    # The top package hands on the public API only when that is asked for.
    graph.remove_import(importer="okf_core", imported="okf_core.workspace.api")
    circles = [
        (module, *chain)
        for module in graph.modules
        for imported in graph.find_modules_directly_imported_by(module)
        if (chain := graph.find_shortest_chain(imported, module))
    ]
    assert circles == []


def test_each_class_name_has_one_meaning():
    files = [*ROOT.glob("okf_core/**/*.py"), *ROOT.glob("server/**/*.py")]
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_name_behind_the_door_exists():
    assert all(getattr(okf_core.workspace, name) for name in okf_core.workspace.__all__)
