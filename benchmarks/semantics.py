"""`semes` and the semantic level, on planted languages and on a treebank.

python -m benchmarks.semantics CORPORA [planted] [semes] [cheaper] [semantic]
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import click
from sklearn.metrics import v_measure_score

import sls
from benchmarks.measuring import measured
from benchmarks.planted_semantics import Planted, planted_selection
from lrs import Parser, read_grammar, read_sentences
from lrs.grammar import Grammar, Word
from lrs.semantic.analysis import Semantics
from sls.settings import Settings


def v_measure(language: Planted, semantics: Grammar) -> float:
    """Each noun and verb goes with the semantic class that uses it most."""
    uses = [
        (count, rule.right[0].text, one.name)
        for one in sls.semantic_classes(semantics)
        for rule, count in one.members.items()
        if not rule.degree and isinstance(rule.right[0], Word)
    ]
    found = {word: name for _, word, name in sorted(uses)}
    return 100 * v_measure_score(list(language.classes.values()), [found[word] for word in language.classes])


def voices_correspond(semantics: Grammar) -> bool:
    """Whether one class has both voices, with one name for the object and the passive subject."""
    for one in sls.semantic_classes(semantics):
        names = {len(rule.right): rule.superscripts or (1, 2, 3) for rule in one.members if rule.degree == 3}
        if one.name.startswith("s_rules") and len(names) == 2 and names[3] == names[5][::-1]:
            return True
    return False


def planted() -> None:
    """From text and the syntax, on five languages of each shape."""
    for layered in (False, True):
        for seed in range(1, 6):
            language = planted_selection(seed, layered=layered)
            text = [sentence.tokens for sentence in language.sentences]
            found = sls.cycle(language.syntax, text, Settings(workers=1), level="semantic").grammar
            voices = "" if layered else f"  object = passive subject: {voices_correspond(found)}"
            print(
                f"{layered=} seed {seed}  V {v_measure(language, found):.1f}{voices}",
                flush=True,
            )


def cheaper(train: Path, dev: Path) -> None:
    """Parse the held-out sentences of up to 20 words by single rules, and by semes as flat rules."""
    trees = list(read_sentences(train))
    text = [sentence for sentence in read_sentences(dev) if len(sentence.tokens) <= 20]
    for name, cycles in (("single rules", 0), ("semes", 40)):
        grammar = sls.semes(trees, Settings.model_validate({"semes": {"cycles": cycles}})).grammar()
        parser = Parser(grammar)
        list(parser.parse_all(text[:5], totals=False, workers=1))
        start = time.process_time()
        list(parser.parse_all(text, totals=False, workers=1))
        rate = len(text) / (time.process_time() - start)
        print(f"{name:13} {len(grammar.rules):,} rules  {rate:.0f} sentences/s")


@click.command()
@click.argument("corpora", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.argument("parts", nargs=-1, type=click.Choice(["planted", "semes", "cheaper", "semantic"]))
def main(corpora: Path, parts: tuple[str, ...]) -> None:
    train, dev = corpora / "craft/train.mrg", corpora / "craft/dev.mrg"
    command, trees = (sys.executable, "-m", "sls"), ("--trees", train, "--dev", dev, "--workers", 1, "--json")
    if "planted" in parts or not parts:
        planted()
    if "cheaper" in parts or not parts:
        cheaper(train, dev)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for options in (
            (["--hypothesis", 1], ["--hypothesis", 2], ["--control", 1965])
            if "semes" in parts or not parts
            else ()
        ):
            usage = measured(folder, *command, "semes", *trees, *options)
            print(
                "semes",
                *options,
                json.loads(usage.out),
                f"{usage.seconds:.1f} s, {usage.megabytes:.0f} MB",
                flush=True,
            )
        for cycles in (["--cycles", 0], []) if "semantic" in parts or not parts else ():
            usage = measured(
                folder,
                *command,
                "cycle",
                "--level",
                "semantic",
                *trees,
                *cycles,
                "--out",
                "s.lark",
                "--force",
            )
            held_out = [sentence.tree for sentence in read_sentences(dev) if sentence.tree]
            grammar = read_grammar(folder / "s.lark")
            bits = -sum(Semantics(grammar).log2_probs(held_out)) / len(held_out)
            print(
                "semantic",
                *cycles,
                f"{len(grammar.classes)} classes  {bits:.1f} bits a tree",
                f"{usage.seconds:.1f} s, {usage.megabytes:.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
