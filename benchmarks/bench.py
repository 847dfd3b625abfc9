"""The writer's tools, on treebanks: propose, parse --why, cycle --brackets and mine --choose."""

import argparse
import random
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

import sls
from benchmarks.deletion import common_rules, drawn, without
from lrs import Corpus, Grammar, Sentence, Tree, read_grammar, read_sentences
from lrs.grammar import spell_rule
from sls.bench.bundled import BUNDLED
from sls.settings import Settings

SETTINGS = Settings(workers=1)


def raw(trees: Sequence[Sentence]) -> list[Sentence]:
    return [Sentence(sentence.tokens) for sentence in trees]


def unlabelled(tree: Tree) -> Tree:
    return Tree("?", tuple(child if isinstance(child, str) else unlabelled(child) for child in tree.children))


def f1(grammar: Grammar, dev: Sequence[Sentence]) -> float:
    scores = sls.evaluate(grammar, dev, workers=1).trees
    assert scores
    return scores.unlabelled.f1


def proposing(grammar: Grammar, train: list[Sentence], seeds: int) -> None:
    """Delete one common rule. Is it among the alternatives of the first three gaps?"""
    rules, found = drawn(grammar, common_rules(grammar, Corpus(train)), seeds, 0), 0
    for rule in rules:
        damaged, began = without(grammar, [rule]), time.process_time()
        gaps = sls.propose(damaged, raw(train), SETTINGS, top=3).gaps
        key = f"add {spell_rule(rule.left, rule.right)}"
        ranks = [
            (g, a)
            for g, gap in enumerate(gaps, 1)
            for a, each in enumerate(gap.alternatives, 1)
            if each.key == key
        ]
        found += bool(ranks)
        instead = f"; the first is {gaps[0].alternatives[0].key}" if gaps and not ranks else ""
        print(
            f"{key}: gap and rank {ranks[:1] or 'none'}{instead}; {time.process_time() - began:.0f} s",
            flush=True,
        )
    print(f"{found} of {len(rules)}")


def explaining(grammar: Grammar, dev: list[Sentence]) -> None:
    """The CPU time of --why for each sentence."""
    seconds: dict[str, list[float]] = {"repairs": [], "choices": []}
    began = time.process_time()
    for analysis, _ in sls.why(grammar, sls.parse(grammar, raw(dev), workers=1)):
        seconds["choices" if analysis.trees else "repairs"].append(time.process_time() - began)
        began = time.process_time()
    for kind, own in seconds.items():
        print(f"{kind}: {len(own)}, median {statistics.median(own):.2f} s, slowest {max(own[1:]):.2f} s")


def bracketing(grammar: Grammar, train: list[Sentence], dev: list[Sentence], count: int, text: bool) -> None:
    """So many random trees, as unlabelled brackets; and the same trees, labelled, under --trees."""
    trees, began = random.Random(0).sample(train, count), time.process_time()
    brackets = [unlabelled(sentence.tree) for sentence in trees if sentence.tree]
    learned = sls.cycle(grammar, raw(train) if text else None, SETTINGS, brackets=brackets).grammar
    seconds = time.process_time() - began
    print(f"--brackets: F1 {f1(grammar, dev):.1f} to {f1(learned, dev):.1f} in {seconds:.0f} s", flush=True)
    print(f"--trees: F1 {f1(sls.cycle(None, None, SETTINGS, trees=trees).grammar, dev):.1f}")


def choosing(grammar: Grammar, train: list[Sentence], dev: list[Sentence], count: int, seeds: int) -> None:
    """From each of some random halves of the text: chosen sentences, against as many random ones."""
    from sls.bench.choosing import LONGEST

    settings = Settings(workers=1, cycle={"cycles": 1})  # type: ignore[arg-type]
    for seed in range(seeds):
        pool = [
            each for each in random.Random(seed).sample(train, len(train) // 2) if len(each.tokens) <= LONGEST
        ]
        wanted = {analysis.tokens for analysis in sls.choose(grammar, raw(pool), count, workers=1)}
        for name, trees in (
            ("chosen", [each for each in pool if each.tokens in wanted]),
            ("random", pool[:count]),
        ):
            brackets = [unlabelled(sentence.tree) for sentence in trees if sentence.tree]
            learned = sls.cycle(grammar, None, settings, brackets=brackets).grammar
            words = sum(len(each.tokens) for each in trees)
            print(f"seed {seed}, {name}: {words:,} words, F1 {f1(learned, dev):.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["propose", "why", "brackets", "choose"])
    parser.add_argument("corpus", type=Path, help="a folder with train.mrg and dev.mrg")
    parser.add_argument("--grammar", type=Path, default=BUNDLED / "english.lark")
    parser.add_argument("--trees", type=int, default=100)
    parser.add_argument("--seeds", type=int, help="20 for propose, and 5 for choose")
    parser.add_argument(
        "--text", action="store_true", help="give the raw words of train.mrg beside the brackets"
    )
    given = parser.parse_args()
    train, dev = (list(read_sentences(given.corpus / name)) for name in ("train.mrg", "dev.mrg"))
    grammar = read_grammar(given.grammar)
    if given.task == "brackets":
        bracketing(grammar, train, dev, given.trees, given.text)
    elif given.task == "choose":
        choosing(grammar, train, dev, given.trees, given.seeds or 5)
    elif given.task == "propose":
        proposing(grammar, train, given.seeds or 20)
    else:
        explaining(grammar, dev)


if __name__ == "__main__":
    main()
