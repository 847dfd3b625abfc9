"""Treebank refinement beside the Berkeley parser, the worth of each operation, pruning, and memory.

python -m benchmarks.treebank CORPORA [--berkeley BerkeleyParser-1.7.jar] [--seeds 1 2 3] [--parts PART ...]
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import sls
from benchmarks.measuring import SLS, Usage, measured
from lrs.formats import read_grammar
from lrs.text import read_sentences
from lrs.trees.brackets import cleaned, escaped, to_brackets, trees_and_faults
from lrs.trees.faults import Fault
from sls.settings import Settings

PARTS = ("peer", "operations", "pruning", "memory")
SECTION_4 = ["specialization", "identification", "generalization"]
VARIANTS = {
    "The trees' own grammar": {"cycles": 0},
    "§4, `--control 1965`": {"control": "1965"},
    "§4, guarded": {"operations": SECTION_4},
    "The latent split alone": {"operations": ["latent"]},
    "Both": {},
}
EXACT_SENTENCES = 200
COPIES = 6, 24


def process(*command, out: Path) -> Usage:
    """Run a whole process, and keep what it prints. It finds no grammar that an earlier benchmark read."""
    usage = measured(out.parent, *command, environment={"XDG_CACHE_HOME": str(out.parent.parent)})
    out.write_text(usage.out, "utf-8")
    return usage


def row(*cells) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


class Run(NamedTuple):
    f1: float
    training: Usage
    parsing: Usage


def scored(gold: Path, parses: Path, training: Usage, parsing: Usage) -> Run:
    """A line that is no sound tree, as Berkeley may print, counts as no parse."""
    items = [next(trees_and_faults([line], parses.name)) for line in parses.read_text("utf-8").splitlines()]
    trees = [None if isinstance(item, Fault) else cleaned(item[1]) for item in items]
    found = [None if tree and tree.label == "NO-PARSE" else tree for tree in trees]
    return Run(sls.score_trees(read_sentences(gold), found).labelled.f1, training, parsing)


def report(name: str, system: str, runs: list[Run]) -> None:
    """Means over the seeds, with the least and the greatest F1."""
    scores, *steps = zip(*runs, strict=True)
    spread = f" ({min(scores):.1f}–{max(scores):.1f})" if len(runs) > 1 else ""
    costs = (
        f"{statistics.mean(u.seconds for u in step):.1f} s, {max(u.megabytes for u in step):,.0f} MB"
        for step in steps
    )
    row(name, system, f"{statistics.mean(scores):.1f}{spread}", *costs)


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
    report(bank.name, "Berkeley", [scored(bank / "dev.mrg", work / "peer.mrg", training, parsing)])


def ours(bank: Path, work: Path, seed: int) -> Run:
    """The two commands with their default settings and a new store."""
    for old in work.glob("ims.sqlite*"):
        old.unlink()
    learn = "cycle", "--trees", bank / "train.mrg", "--out", "learned.lark", "--force", "--seed", seed
    training = process(*SLS, *learn, "--workers", 1, out=work / "cycle.log")
    parse = "parse", "--grammar", "learned.lark", "--text", bank / "dev.mrg", "--workers", 1
    parsing = process(*SLS, *parse, out=work / "ours.mrg")
    return scored(bank / "dev.mrg", work / "ours.mrg", training, parsing)


def compile_kernels(bank: Path, work: Path) -> None:
    """By a run on a few trees."""
    work.mkdir()
    for name, count in ("train.mrg", 300), ("dev.mrg", 5):
        lines = (bank / "train.mrg").read_text("utf-8").splitlines(keepends=True)
        (work / name).write_text("".join(lines[:count]), "utf-8")
    ours(work, work, 0)


def learned(bank: Path, **sections):
    """A grammar, and the last record of its run."""
    outcome = sls.cycle(trees=read_sentences(bank / "train.mrg"), settings=Settings(**sections))
    return outcome.grammar, outcome.history.records()[-1]


def operations(bank: Path) -> None:
    dev = list(read_sentences(bank / "dev.mrg"))
    for name, cycle in VARIANTS.items():
        grammar, last = learned(bank, cycle=cycle, trees={"grammars": 1})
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
    for beam in (10, 14, 17, 20):
        measured(f"`--beam {beam}`", grammar, dev, beam=beam)
    measured("`--beam 17`", grammar, dev[:EXACT_SENTENCES])
    measured("`--exact`", grammar, dev[:EXACT_SENTENCES], exact=True)
    for least in (0.001, 1.0):
        measured(f"`least_count: {least}`", learned(bank, trees={"least_count": least})[0], dev)


def memory(bank: Path, work: Path) -> None:
    """One cycle on copies of a treebank, so that the text grows and the vocabulary does not."""
    header("Words", "`--trees`", "`--level semantic`")
    words = sum(len(sentence.tokens) for sentence in read_sentences(bank / "train.mrg"))
    (work / "few.yaml").write_text("trees: {subclasses: 100, grammars: 2}")
    for copies in COPIES:
        (work / "copies.mrg").write_text((bank / "train.mrg").read_text("utf-8") * copies, "utf-8")
        learn = "cycle", "--trees", "copies.mrg", "--cycles", 1, "--out", "copies.lark", "--force"
        usages = (
            process(*SLS, *learn, *level, "--workers", 1, out=work / "cycle.log")
            for level in (("--config", "few.yaml"), ("--level", "semantic"))
        )
        row(f"{copies * words:,}", *(f"{usage.megabytes:,.0f} MB, {usage.seconds:.0f} s" for usage in usages))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--berkeley", type=Path, help="its jar")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--treebanks", nargs="+", default=["craft", "masc"])
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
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
            compile_kernels(banks[-1], Path(folder) / "first")
            for bank, work in zip(banks, works, strict=True):
                report(bank.name, "SLS", [ours(bank, work, seed) for seed in arguments.seeds])
        if "operations" in arguments.parts:
            header("Treebank", "Operations", "Cycles", "Subclasses", "Rules", "Held-out bits", "Labelled F1")
            for bank in banks:
                operations(bank)
        if "pruning" in arguments.parts:
            if "peer" not in arguments.parts:
                ours(banks[0], works[0], arguments.seeds[0])
            pruning(banks[0], works[0])
        if "memory" in arguments.parts:
            memory(banks[-1], works[-1])


if __name__ == "__main__":
    main()
