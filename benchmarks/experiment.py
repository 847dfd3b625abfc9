"""§8's figures on diagrams of the probable original text, and how much they vary from text to text."""

import argparse
import random
from pathlib import Path
from statistics import median

import sls
from sls.bench.bundled import BUNDLED
from sls.experiment.diagrams import read_diagrams
from sls.settings import Settings

SAMPLES = 10
WORDS = 680
ROWS = (
    ("Classes found", "129", "all", "classes", "{:g}"),
    ("Deleted as unique", "45", "all", "dropped", "{:g}"),
    ("Classes kept", "84", "all", "kept", "{:g}"),
    ("Non-zero connections", "1,012", "all", "entries", "{:,g}"),
    ("Density", "14.3%", "all", "density", "{:.1%}"),
    ("Greatest connection", "3.33", "all", "maximum", "{:.2f}"),
    ("GR-clumps", "44", "all", "gr_clumps", "{:g}"),
    ("Largest K-clump", "14", "all", "largest_k_clump", "{:g}"),
    ("Density with `--classes narrowest`", "", "narrowest", "density", "{:.1%}"),
)


def sample(diagrams, seed):
    """Random sentences, until they have that many tokens."""
    chosen, words = [], 0
    for diagram in random.Random(seed).sample(diagrams, len(diagrams)):
        if words >= WORDS:
            break
        chosen.append(diagram)
        words += len(diagram.tokens)
    return chosen


def table(corpora: Path) -> str:
    masc = read_diagrams(corpora / "masc" / "train.mrg")
    texts = [
        read_diagrams(BUNDLED / "center.mrg"),
        read_diagrams(corpora / "six-paragraphs" / "diagrams.mrg"),
    ]
    texts += [sample(masc, seed) for seed in range(SAMPLES)]
    figures = {}
    for classes in "all", "narrowest":
        settings = Settings.model_validate({"experiment": {"classes": classes, "orders": 0}})
        figures[classes] = [sls.experiment(trees=text, settings=settings).phases.figures for text in texts]
    lines = [
        "| Figure | 1965 | `center.mrg` | `diagrams.mrg` | `masc`: least | median | most |",
        "|---" * 7 + "|",
    ]
    for label, paper, classes, name, form in ROWS:
        center, original, *samples = (found[name] for found in figures[classes])
        values = center, original, min(samples), median(samples), max(samples)
        lines.append("| " + " | ".join([label, paper, *map(form.format, values)]) + " |")
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    print(table(parser.parse_args().corpora))
