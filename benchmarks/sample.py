"""Draw a seeded sample of concepts, to be read beside their pages.

    python benchmarks/sample.py OUT PDF... [--seed 1] [--count 60]

The scorers compare letters and digits, so they miss a lost sign or a value under the wrong name.
This writes NN.md and NN-pPAGE.png for each concept, and half of the concepts hold a table. A
document is drawn first and then one of its concepts, so that long documents don't fill the sample.
"""

import argparse
import random
from pathlib import Path

from okf_core.model.concept import Concept
from okf_core.workspace import Workspace
from okf_core.workspace.project.concepts import concepts_of

FEWEST_CHARACTERS = 200  # A heading alone can hardly be wrong.
MOST_PAGES = 3  # So that every value can be checked.
SCALE = 1.6


def pages_of(concept: Concept) -> list[int]:
    return sorted({unit.origin.page or 0 for units in concept.units for unit in units})


def readable_concepts(path: Path) -> list[Concept]:
    with Workspace.open(path) as workspace:
        found = concepts_of(workspace, workspace.analyse(path, for_bodies=True))
    return [c for c in found if len(c.body) >= FEWEST_CHARACTERS and len(pages_of(c)) <= MOST_PAGES]


def draw(pools: dict[Path, list[Concept]], count: int, seed: int) -> list[tuple[Path, Concept]]:
    chance, drawn = random.Random(seed), []
    for has_table in (True, False):
        left = {
            path: [concept for concept in own if ("| --- |" in concept.body) is has_table]
            for path, own in pools.items()
        }
        for _ in range(count // 2):
            path = chance.choice([path for path, own in left.items() if own])
            drawn.append((path, left[path].pop(chance.randrange(len(left[path])))))
    return drawn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("pdfs", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=60)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    pools = {path: readable_concepts(path) for path in sorted(args.pdfs, key=lambda p: p.name)}
    for number, (path, concept) in enumerate(draw(pools, args.count, args.seed), 1):
        pages = pages_of(concept)
        text = f"<!-- {path.name}, pages {pages} -->\n{concept.body}\n"
        (args.out / f"{number:02}.md").write_text(text, "utf-8")
        with Workspace.open(path) as workspace:
            for page in pages:
                picture = workspace.page_image(path, page, SCALE)
                (args.out / f"{number:02}-p{page}.png").write_bytes(picture)


if __name__ == "__main__":
    main()
