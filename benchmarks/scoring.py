"""The corpus's own scorer, which compares sections with a publisher's bookmarks."""

import importlib.util
from pathlib import Path
from types import ModuleType


def load_scorer(corpus: Path, path: Path | None = None) -> ModuleType:
    path = path or corpus / "../tools/score_boundaries.py"
    spec = importlib.util.spec_from_file_location("scorer", path)
    scorer = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    return scorer
