"""How many of a PDF's bookmark titles are found in the same document saved in other formats.

    python benchmarks/twins.py CORPUS [--show]

Titles are compared by their letters and digits, number labels aside. A section is false if no
bookmark is left for it, even where it is a real heading that the bookmarks leave out.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from okf_core.workspace import Workspace

LABEL = re.compile(r"(?:(?:Appendix|Annex|Chapter) \w+\.?|(?:\d+|[A-Z](?=\.))(?:\.\d+)*\.?)\s*")


def key(title: str) -> str:
    label = LABEL.match(title)
    return "".join(filter(str.isalnum, title[label.end() if label else 0 :].casefold()))


def planned_titles(path: Path) -> Counter[str]:
    """A folder is one document in many pages."""
    with Workspace.open(path) as workspace:
        plans = [workspace.analyse(source).plan for source in workspace.sources(path)]
    return Counter(key(s.title) for plan in plans for s in plan.sections if s.depth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--show", action="store_true", help="list missed and false titles")
    arguments = parser.parse_args()
    for truth in sorted(arguments.corpus.glob("twins/*/*.truth.json")):
        wanted = Counter(key(s["title"]) for s in json.loads(truth.read_bytes())["sections"])
        for path in sorted(set(truth.parent.iterdir()) - {truth}):
            planned = planned_titles(path)
            found, false = (planned & wanted).total(), (planned - wanted).total()
            print(
                f"{truth.parent.name}/{path.name:12}"
                f"  found {found}/{wanted.total()} ({found / wanted.total():.1%})"
                f"  false {false}/{planned.total()} ({false / max(planned.total(), 1):.1%})"
            )
            if arguments.show:
                print("  missed:", *(wanted - planned).elements())
                print("  false:", *(planned - wanted).elements())


if __name__ == "__main__":
    main()
