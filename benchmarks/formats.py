"""Reading and writing grammars and text, in CPU time: `python -m benchmarks.formats CORPORA`."""

import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import lark
import nltk

from lrs import Grammar, grammar_from_text, grammar_of, grammar_to_text, read_sentences
from lrs.grammar import Symbol, Word
from sls.bench.bundled import BUNDLED

TEXTS = [
    "novel/persuasion.txt",
    "cicero/cicero.txt",
    "brown/brown.tagged",
    "ud/en_ewt-ud-train.conllu",
    "craft/train.mrg",
]
LARKS_LONGEST = 10_000
"""Rules. Lark's loader takes minutes on the larger grammars."""


def timed(work: Callable[[], Any]) -> tuple[Any, str]:
    """The result, and the seconds that it took."""
    began = time.process_time()
    result = work()
    return result, f"{time.process_time() - began:.2f}"


def refined(size: int) -> Grammar:
    """The shape of a refined treebank grammar: 1,000 labelled classes, with binary rules and words."""
    chance = random.Random(size)
    names = [f"NP-{number}" for number in range(1000)]

    def right() -> list[Symbol]:
        return (
            [Word(f"w{chance.randrange(20_000)}")]
            if chance.random() < 0.4
            else [*chance.choices(names[:300], k=2)]
        )

    grammar = grammar_of((names[number * 1000 // size], right(), chance.random()) for number in range(size))
    return replace(grammar, classes=tuple(entry._replace(label="NP") for entry in grammar.classes))


def grammars(corpora: Path) -> None:
    """Each grammar read for the first time, read again, and written with new weights."""
    words = grammar_of(("start", [Word(f"word{number}")], 1.0) for number in range(50_000))
    texts = {
        "english.lark": ((BUNDLED / "english.lark").read_text("utf-8"), "lark"),
        "gum-tags .pcfg": ((corpora / "gum-tags" / "grammar.pcfg").read_text("utf-8"), "pcfg"),
        "50,000 words": (grammar_to_text(words), "lark"),
        "refined": (grammar_to_text(refined(100_000)), "lark"),
        "refined, larger": (grammar_to_text(refined(300_000)), "lark"),
    }
    print("| Grammar | Rules | First read | Cached | Written anew | Patched | Lark's or NLTK's reader |")
    print("|---" * 7 + "|")
    for name, (text, format) in texts.items():
        grammar, first = timed(partial(grammar_from_text, text, format))
        _, again = timed(partial(grammar_from_text, text, format))
        _, anew = timed(partial(grammar_to_text, replace(grammar, source=None), format))
        even = grammar.reweighted(1 / len(grammar.rules_of[rule.left]) for rule in grammar.rules)
        _, patched = timed(partial(grammar_to_text, even, format))
        peer = (
            partial(lark.Lark, text, parser=None, lexer="basic")
            if format == "lark"
            else partial(nltk.PCFG.fromstring, text)
        )
        theirs = timed(peer)[1] if len(grammar.rules) <= LARKS_LONGEST else ""
        print(f"| {name} | {len(grammar.rules):,} | {first} | {again} | {anew} | {patched} | {theirs} |")


def count_tokens(path: Path) -> int:
    """Read a text without keeping it."""
    return sum(len(sentence.tokens) for sentence in read_sentences(path))


def main(corpora: Path) -> None:
    """Print both tables, starting from an empty cache."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        grammars(corpora)
    print("\n| Text | Tokens | Seconds |\n|---|---|---|")
    for name in TEXTS:
        tokens, seconds = timed(partial(count_tokens, corpora / name))
        print(f"| {name} | {tokens:,} | {seconds} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
