"""Do exported passages keep within their limit, keep every word, and keep their ids?

    python benchmarks/passages.py BUNDLE... --tokenizers FILE... [--max-tokens N]

Passages are cut by the estimate, and counted with each tokenizer.json. Then they are cut with the
first tokenizer. For the ids, a few words are put into each long concept, at a place drawn by seed.
"""

import argparse
import random
import re
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median

from okf_core.bundle.reading import read_bundle
from okf_core.consume.export.passages import passages_of
from okf_core.consume.export.tokens import token_limit

LONG = 5  # Passages.


def letters(text):
    return Counter(filter(str.isalnum, text))


def cut(concepts, limit):
    start = time.process_time()
    passages = [list(passages_of(concept, limit)) for concept in concepts]
    seconds = time.process_time() - start
    lost = 0
    for concept, own in zip(concepts, passages, strict=True):
        held = "".join(concept.body[span.start : span.stop] for _, span in own)
        lost += letters(held) != letters(concept.body)
    megabytes = sum(len(concept.body.encode()) for concept in concepts) / 1e6
    print(f"  {sum(map(len, passages)):,} passages of {megabytes:.1f} MB in {seconds:.1f} CPU s")
    print(f"  {lost} of {len(concepts):,} concepts lose a letter or a digit")
    return passages


def report(name, limit, passages):
    counts = [limit.count(one.concept.body) for own in passages for one in own]
    of_cut = [limit.count(one.concept.body) for own in passages if own[1:] for one in own]
    over = sum(count > limit.most for count in counts)
    print(f"  {name}: {over} over, longest {max(counts)}, median of cut ones {median(of_cut):.0f}")


def new_ids(concepts, passages, limit):
    draw, counts = random.Random(1), []
    for concept, own in zip(concepts, passages, strict=True):
        gaps = [gap.start() for gap in re.finditer(r"(?<=[a-z]) (?=[a-z])", concept.body)]
        if len(own) >= LONG and gaps:
            at = draw.choice(gaps)
            body = f"{concept.body[:at]} and a few more words{concept.body[at:]}"
            after = {one.concept.id for one in passages_of(replace(concept, body=body), limit)}
            counts.append(len(after - {one.concept.id for one in own}))
    print(f"  new ids after each of {len(counts)} edits: {sorted(Counter(counts).items())}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundles", type=Path, nargs="+")
    parser.add_argument("--tokenizers", type=Path, nargs="+", required=True)
    parser.add_argument("--max-tokens", type=int, default=256)
    args = parser.parse_args()
    concepts = [concept for bundle in args.bundles for concept in read_bundle(bundle)]
    exact = {str(path): token_limit(args.max_tokens, path) for path in args.tokenizers}
    print("By estimate")
    passages = cut(concepts, token_limit(args.max_tokens, None))
    for name, limit in exact.items():
        report(name, limit, passages)
    name, limit = next(iter(exact.items()))
    print(f"By {name}")
    passages = cut(concepts, limit)
    report(name, limit, passages)
    new_ids(concepts, passages, limit)


if __name__ == "__main__":
    main()
