"""Treebank refinement beside the Berkeley parser, the worth of each operation, and the loss from pruning.

python -m benchmarks.treebank CORPORA [--berkeley BerkeleyParser-1.7.jar] [--parts peer operations pruning]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import sls
from benchmarks.measuring import Usage, measured
from lrs.formats import read_grammar
from lrs.text import read_sentences
from lrs.trees.brackets import cleaned, escaped, read_trees, to_brackets
from sls.settings import Settings

PARTS = ("peer", "operations", "pruning")
SECTION_4 = ["specialization", "identification", "generalization"]
VARIANTS = {
    "The trees' own grammar": {"cycles": 0},
    "§4, `--control 1965`": {"control": "1965"},
    "§4, guarded": {"operations": SECTION_4},
    "The latent split alone": {"operations": ["latent"]},
    "Both (the default)": {},
}
EXACT_SENTENCES = 200


def process(*command, out: Path) -> Usage:
    """Run a whole process, and keep what it prints."""
    usage = measured(out.parent, *command)
    out.write_text(usage.out, "utf-8")
    return usage


def row(*cells) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def report(name: str, system: str, gold: Path, parses: Path, training: Usage, parsing: Usage) -> None:
    with parses.open(encoding="utf-8") as lines:
        trees = [cleaned(tree) for _, tree in read_trees(lines, parses.name)]
    found = [None if tree and tree.label == "NO-PARSE" else tree for tree in trees]
    f1 = sls.score_trees(read_sentences(gold), found).labelled.f1
    costs = (f"{usage.seconds:.1f} s, {usage.megabytes:,.0f} MB" for usage in (training, parsing))
    row(name, system, f"{f1:.1f}", *costs)


def berkeley(jar: Path, bank: Path, work: Path) -> None:
    """Four split-merge cycles, on one thread. It wants its root called ROOT, and brackets escaped."""
    trees = (to_brackets(s.tree._replace(label="ROOT")) for s in read_sentences(bank / "train.mrg"))
    (work / "train.mrg").write_text("".join(f"{tree}\n" for tree in trees), "utf-8")
    lines = (" ".join(map(escaped, s.tokens)) for s in read_sentences(bank / "dev.mrg"))
    (work / "dev.tok").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    java = "java", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-Xmx4g", "-cp", jar
    trainer = "edu.berkeley.nlp.PCFGLA.GrammarTrainer", "-treebank", "SINGLEFILE", "-SMcycles", 4
    training = process(*java, *trainer, "-path", "train.mrg", "-out", "peer.gr", out=work / "peer.log")
    parser = "edu.berkeley.nlp.PCFGLA.BerkeleyParser", "-gr", "peer.gr", "-inputFile", "dev.tok"
    parsing = process(*java, *parser, out=work / "peer.mrg")
    report(bank.name, "Berkeley", bank / "dev.mrg", work / "peer.mrg", training, parsing)


def ours(bank: Path, work: Path, shown: bool = True) -> None:
    """The two commands with their default settings, the store included."""
    command = sys.executable, "-m", "sls"
    learn = "cycle", "--trees", bank / "train.mrg", "--out", "learned.lark", "--force"
    training = process(*command, *learn, out=work / "cycle.log")
    parse = "parse", "--grammar", "learned.lark", "--text", bank / "dev.mrg"
    parsing = process(*command, *parse, out=work / "ours.mrg")
    if shown:
        report(bank.name, "SLS", bank / "dev.mrg", work / "ours.mrg", training, parsing)


def learned(bank: Path, **sections):
    """A grammar, and the last record of its run."""
    outcome = sls.cycle(trees=read_sentences(bank / "train.mrg"), settings=Settings(**sections))
    return outcome.grammar, outcome.history.records()[-1]


def operations(bank: Path) -> None:
    dev = list(read_sentences(bank / "dev.mrg"))
    for name, cycle in VARIANTS.items():
        grammar, last = learned(bank, cycle=cycle)
        labels = [entry.label for entry in grammar.classes if entry.label]
        f1 = sls.evaluate(grammar, dev, workers=1).trees.labelled.f1
        bits = last["bits_per_word"]
        row(
            bank.name, name, last["cycle"], len(labels), f"{len(grammar.rules):,}", f"{bits:.2f}", f"{f1:.1f}"
        )


def pruning(bank: Path, work: Path) -> None:
    grammar, dev = read_grammar(work / "learned.lark"), list(read_sentences(bank / "dev.mrg"))

    def measured(name: str, grammar, sentences, **options) -> None:
        began = time.process_time()
        score, trees, _ = sls.evaluate(grammar, sentences, workers=1, **options)
        seconds = time.process_time() - began
        figures = f"{score.bits_per_word:.3f}", f"{trees.labelled.f1:.1f}", f"{seconds:.1f}"
        row(name, len(sentences), f"{len(grammar.rules):,}", *figures)

    header("Pruning", "Sentences", "Rules", "Bits per word", "Labelled F1", "CPU s to evaluate")
    sls.evaluate(grammar, dev[:1], workers=1), sls.evaluate(grammar, dev[:1], workers=1, exact=True)
    for beam in (7, 10, 14, 20):
        measured(f"`--beam {beam}`", grammar, dev, beam=beam)
    measured("`--beam 14`", grammar, dev[:EXACT_SENTENCES])
    measured("`--exact`", grammar, dev[:EXACT_SENTENCES], exact=True)
    for least in (0.001, 1.0):
        measured(f"`least_count: {least}`", learned(bank, trees={"least_count": least})[0], dev)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--berkeley", type=Path, help="its jar")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--treebanks", nargs="+", default=["craft", "masc"])
    arguments = parser.parse_args()
    banks = [arguments.corpora.resolve() / name for name in arguments.treebanks]
    with tempfile.TemporaryDirectory() as folder:
        works = [Path(folder) / bank.name for bank in banks]
        for work in works:
            work.mkdir()
        if "peer" in arguments.parts:
            header("Treebank", "System", "Labelled F1", "Training", "Parsing")
            for bank, work in zip(banks, works, strict=True) if arguments.berkeley else ():
                berkeley(arguments.berkeley.resolve(), bank, work)
            ours(banks[-1], Path(folder), shown=False)  # Kernels are compiled once, on first use.
            for bank, work in zip(banks, works, strict=True):
                ours(bank, work)
        if "operations" in arguments.parts:
            header("Treebank", "Operations", "Cycles", "Subclasses", "Rules", "Held-out bits", "Labelled F1")
            for bank in banks:
                operations(bank)
        if "pruning" in arguments.parts:
            if "peer" not in arguments.parts:
                ours(banks[0], works[0], shown=False)
            pruning(banks[0], works[0])


if __name__ == "__main__":
    main()
