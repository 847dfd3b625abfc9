"""Damage true grammars, and see how much of each the loop wins back from 4,000 raw sentences."""

import argparse
import time

import sls
from benchmarks.damage import DAMAGES, LANGUAGES, damaged, language, text
from benchmarks.real_text import withheld
from lrs import Analyst, Corpus, Parser
from sls.settings import Settings

CONTROLS = {"default": {}, "re-estimation": {"operations": ()}, "1965": {"control": "1965"}}


def case(name: str, damage: str, seed: int, controls: list[str]) -> list[str]:
    """The cells of one row. The test sentences are drawn afresh, and no run sees them."""
    true = language(name)
    sentences, test = text(true, 4000, seed), Corpus(text(true, 2000, seed + 1000))
    analyst = Analyst(1)
    best = analyst.score(Parser(true), test).bits_per_word
    cells = [f"{name} ({len(true.classes)})", damage]
    for control in controls:
        began = time.process_time()
        settings = Settings(workers=1, cycle=CONTROLS[control])
        learned = sls.cycle(damaged(true, damage, seed), sentences, settings).grammar
        seconds = time.process_time() - began
        score = analyst.score(Parser(learned), test)
        cells.append(f"{score.coverage:.1%} / {score.bits_per_word - best:.3f}")
        if control == "default":
            copies = sum(
                name.endswith("_copy") and name[:-5] in learned.class_index for name in learned.class_index
            )
            cells += [str(len(learned.classes)), str(copies), f"{seconds:.1f}"]
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1965, help="Chooses the text and the damage.")
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=list(LANGUAGES))
    parser.add_argument("--damages", nargs="+", choices=DAMAGES, default=list(DAMAGES))
    parser.add_argument("--controls", nargs="+", choices=CONTROLS, default=list(CONTROLS))
    parser.add_argument("--withhold", nargs="+", default=[], metavar="RELATION")
    options = parser.parse_args()
    columns = ["Language (classes)", "Damage"]
    for control in options.controls:
        columns += [control, "Classes", "Copies left", "CPU s"] if control == "default" else [control]
    print("| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")
    for name in options.languages:
        for damage in options.damages:
            with withheld(options.withhold):
                cells = case(name, damage, options.seed, options.controls)
            print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
