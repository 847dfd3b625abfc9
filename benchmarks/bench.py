"""The writer's tools, on treebanks: propose, parse --why, cycle --brackets and mine --choose."""

import argparse
import random
import statistics
import time
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import sls
from benchmarks.deletion import common_rules, drawn, without
from lrs import Analyst, Corpus, Grammar, Parser, Sentence, Tree, read_grammar, read_sentences
from lrs.grammar import spell_rule
from sls.bench.bundled import BUNDLED
from sls.loop.anatomy import is_lexical
from sls.loop.text_bench import shuffled
from sls.settings import Settings

SETTINGS = Settings(workers=1)


def raw(trees: Sequence[Sentence]) -> list[Sentence]:
    return [Sentence(sentence.tokens) for sentence in trees]


def unlabelled(tree: Tree) -> Tree:
    return Tree("?", tuple(child if isinstance(child, str) else unlabelled(child) for child in tree.children))


def f1(grammar: Grammar, dev: Sequence[Sentence]) -> str:
    """Unlabelled: where a sentence with no parse has no brackets, and where it has those of its fragments."""
    scores = sls.evaluate(grammar, dev, workers=1).trees
    assert scores
    return f"F1 {scores.unlabelled.f1:.1f} ({scores.with_fragments.f1:.1f} with fragments)"


def proposing(grammar: Grammar, train: list[Sentence], seeds: int) -> None:
    """Delete one common rule. Is it among the alternatives of the first three gaps?"""
    rules, found = drawn(grammar, common_rules(grammar, Corpus(train)), seeds, 1), 0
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
    real, mixed = (Analyst(1).score(Parser(learned), Corpus(own)) for own in (raw(dev), shuffled(dev, 0)))
    rules = sum(not is_lexical(rule) for rule in learned.rules)
    print(f"before: {f1(grammar, dev)}\n--brackets: {f1(learned, dev)} in {seconds:.0f} s")
    print(
        f"  {rules:,} phrase rules; {real.coverage:.0%} parsed, and {mixed.coverage:.0%} if shuffled",
        flush=True,
    )
    labelled = sls.cycle(None, None, SETTINGS, trees=trees).grammar
    print(
        f"--trees: {f1(labelled, dev)}; {sum(not is_lexical(rule) for rule in labelled.rules):,} phrase rules"
    )


def choosing(grammar: Grammar, train: list[Sentence], dev: list[Sentence], count: int, seeds: int) -> None:
    """From each of some random halves of the text: chosen sentences, against as many random ones, and against
    random ones with as many words."""
    from sls.bench.choosing import LONGEST

    settings = Settings(workers=1, cycle={"cycles": 1})  # type: ignore[arg-type]
    for seed in range(seeds):
        pool = [
            each for each in random.Random(seed).sample(train, len(train) // 2) if len(each.tokens) <= LONGEST
        ]
        wanted = {analysis.tokens for analysis in sls.choose(grammar, raw(pool), count, workers=1)}
        chosen = [each for each in pool if each.tokens in wanted]
        enough = bisect(
            list(accumulate(len(each.tokens) for each in pool)), sum(len(s.tokens) for s in chosen)
        )
        for name, trees in ("chosen", chosen), ("random", pool[:count]), ("as many words", pool[:enough]):
            brackets = [unlabelled(sentence.tree) for sentence in trees if sentence.tree]
            learned = sls.cycle(grammar, None, settings, brackets=brackets).grammar
            words = sum(len(each.tokens) for each in trees)
            print(f"seed {seed}, {name}: {words:,} words, {f1(learned, dev)}", flush=True)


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
