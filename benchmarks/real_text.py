"""What the loop makes of real grammars on real text: rough ones, damaged ones, and with ACS withheld."""

import argparse
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import product
from pathlib import Path
from unittest.mock import patch

import sls
from lrs import Analyst, Corpus, Parser, read_grammar, read_sentences
from lrs.grammar import Grammar, Rule, spell_rule
from lrs.requests import DeleteRule, apply
from lrs.text.sentence import Sentence
from sls.bench.bundled import BUNDLED
from sls.loop.anatomy import is_lexical
from sls.loop.classification import Classification
from sls.settings import Settings

TEXTS = {
    "masc": ("masc/train.mrg", "masc/dev.mrg", None),
    "craft": ("craft/train.mrg", "craft/dev.mrg", None),
    "imst": ("ud/tr_imst-ud-train.conllu", "ud/tr_imst-ud-dev.conllu", "tr"),
    "persuasion": ("novel/persuasion.txt", None, None),
}
LEAST_USES = 30


@cache
def sentences(path: Path, language: str | None) -> list[Sentence]:
    return list(read_sentences(path, language=language))


def deleted(grammar: Grammar, text: list[Sentence], seed: int) -> list[Rule]:
    """Ten phrase rules that the text uses often, which leave every class a rule that ends."""
    counts = Analyst().counts(Parser(grammar), Corpus(text)).rule_counts
    phrases = {name for name, rules in grammar.rules_of.items() if not any(map(is_lexical, rules))}
    common = [
        r for r, count in zip(grammar.rules, counts, strict=True) if count >= LEAST_USES and r.left in phrases
    ]
    chosen: list[Rule] = []
    for rule in random.Random(seed).sample(common, len(common)):
        left = (other for other in grammar.rules_of[rule.left] if other != rule and other not in chosen)
        if len(chosen) < 10 and any(rule.left not in other.right for other in left):
            chosen.append(rule)
    return chosen


@contextmanager
def withheld(relations: list[str]) -> Iterator[None]:
    """The operations get none of ACS's clumps or connections in those relations."""
    clumps, connections = Classification.stored, Classification.stored_connections
    with (
        patch.object(
            Classification,
            "stored",
            lambda self, found: clumps(self, [c for c in found if c.relation not in relations]),
        ),
        patch.object(
            Classification,
            "stored_connections",
            lambda self, relation, *rest: connections(self, relation, *rest) * (relation not in relations),
        ),
    ):
        yield


def scores(grammar: Grammar, dev: list[Sentence]) -> str:
    found = sls.evaluate(grammar, dev)
    whole, strict = found.trees.with_fragments.f1, found.trees.unlabelled.f1
    return f"F1 {whole:.1f} ({strict:.1f} without fragments), {found.score.coverage:.1%} parsed"


def run(options: argparse.Namespace, name: str, draw: int | None, seed: int) -> None:
    train, dev, language = TEXTS[name]
    text = [
        Sentence(each.tokens, tags=each.tags if options.tags else None, language=language)
        for each in sentences(options.corpora / train, language)
    ]
    whole = read_grammar(options.grammar)
    lost = [] if draw is None else deleted(whole, text, draw)
    start = apply(whole, [DeleteRule(rule.number) for rule in lost]) if lost else whole
    cycle = {} if options.operations is None else {"operations": options.operations}
    began = time.process_time()
    with withheld(options.withhold):
        settings = Settings(language=language, cycle=cycle, workers=options.workers, seed=seed)
        learned = sls.cycle(start, text, settings)
    seconds, grammar, figures = (
        time.process_time() - began,
        learned.grammar,
        learned.history.stages[-1].entry.figures,
    )
    old, new = ({rule[1:3] for rule in each.rules if not is_lexical(rule)} for each in (start, grammar))
    print(
        f"{options.grammar.name} on {name}, seed {seed}: {seconds:.0f} s CPU, {len(new - old)} phrase rules "
        f"added or changed, {len(grammar.classes) - len(start.classes)} classes; held out, "
        f"{figures['bits_per_word']:.3f} bits a word and {figures['shuffled_coverage']:.1%} parsed shuffled"
    )
    for label, each in (("before", start), ("after", grammar)) if dev else ():
        print(f"  {label}: {scores(each, sentences(options.corpora / dev, language))}")
    keys = [
        change.key
        for stage in learned.history.stages
        for change in stage.kept.values()
        if change.operation != "words"
    ]
    if lost:
        missing = [spelled for rule in lost if f"add {(spelled := spell_rule(*rule[1:3]))}" not in keys]
        print(f"  draw {draw}: {10 - len(missing)} of 10 came back; not {'; '.join(missing)}")
    print("  " + "; ".join(keys), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("texts", nargs="+", choices=TEXTS)
    parser.add_argument("--grammar", type=Path, default=BUNDLED / "english.lark")
    parser.add_argument(
        "--delete", type=int, nargs="+", default=[None], metavar="SEED", help="Delete ten rules."
    )
    parser.add_argument("--seeds", type=int, nargs="+", default=[Settings().seed])
    parser.add_argument("--tags", action="store_true", help="Give the loop the text's tags too.")
    parser.add_argument("--operations", nargs="*")
    parser.add_argument("--withhold", nargs="+", default=[], metavar="RELATION")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    for name, draw, seed in product(options.texts, options.delete, options.seeds):
        run(options, name, draw, seed)


if __name__ == "__main__":
    main()
