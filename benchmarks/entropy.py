"""§7 assumes that stable classes have high connection entropy, and says that this must be tested.

A class that was made by merging two is known to be unstable, and the classes of a true grammar are stable. If
the assumption holds, the merged ones come first when classes are sorted by entropy.
"""

import math
import random

import numpy as np
from sls.levels.text.bench import TextBench

import acs
from benchmarks.damage import LANGUAGES, flat, language, merged, text
from interfaces.ims_acs.strategy import class_entropy
from lrs import Analyst, Corpus
from sls.loop.classification import Classification
from sls.loop.description import choice_bits
from sls.loop.reestimation import Estimate

SEEDS = 5
MEASURES = {
    "connection entropy, to the base of the number of connections": class_entropy,
    "the same in bits": lambda counts: class_entropy(counts) * math.log2(len(counts) ** 2),
    "in bits, without a place's connection to itself": lambda counts: acs.connection_entropy(
        acs.connections(acs.normalised_rows(counts))
    ),
    "minus the bits that a place tells about its rule": lambda counts: (
        (sum(map(choice_bits, counts)) - choice_bits(counts.sum(axis=0))) / counts.sum()
    ),
    "the number of places alone": len,
}


def tables(name: str, seed: int):
    """Places × rules for each class that has two of both, and whether it is really two classes."""
    true = language(name)
    broken = merged(true, random.Random(seed))
    unstable = {entry.name for entry in broken.classes if entry.origins}
    corpus = Corpus(text(true, 4000, seed))
    trial = Estimate.of(TextBench(Analyst(1), corpus, Corpus([]), 80, 2e-4), flat(broken)).adapted(10)
    analysis = Classification(trial.grammar, Analyst(1).statistics(trial.parser, corpus, seed))
    for class_name, applied in analysis.applied.items():
        if min(applied.counts.shape) > 1:
            yield applied.counts, class_name in unstable


def main() -> None:
    found = [table for name in LANGUAGES for seed in range(SEEDS) for table in tables(name, seed)]
    unstable = np.array([label for _, label in found])
    print(f"{(~unstable).sum()} stable classes and {unstable.sum()} unstable ones\n")
    print("| Measure | Stable, mean | Unstable, mean | Pairs in which the stable class is higher |")
    print("|---|---|---|---|")
    for name, measure in MEASURES.items():
        values = np.array([measure(counts) for counts, _ in found], float).round(9)
        ordered = (np.sign(np.subtract.outer(values[~unstable], values[unstable])).mean() + 1) / 2
        print(f"| {name} | {values[~unstable].mean():.2f} | {values[unstable].mean():.2f} | {ordered:.0%} |")


if __name__ == "__main__":
    main()
