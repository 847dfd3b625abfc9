"""Coverage, bracketing and speed of the bundled english.lark: `python -m benchmarks.english CORPORA`."""

import random
import time
from pathlib import Path

import click

import lrs
from sls.bench.bundled import BUNDLED

TEXTS = [
    "six-paragraphs/english.txt",
    "masc/train.mrg",
    "ud/en_ewt-ud-test.conllu",
    "craft/dev.mrg",
    "novel/persuasion.txt",
    "brown/brown.tagged",
]


def shuffled(sentences: list[lrs.Sentence]) -> list[lrs.Sentence]:
    """The sentences of 8 to 30 tokens, with all but the last token in random order."""
    chance = random.Random(1965)
    chosen = [sentence.tokens for sentence in sentences if 8 <= len(sentence.tokens) <= 30]
    return [lrs.Sentence((*chance.sample(tokens[:-1], len(tokens) - 1), tokens[-1])) for tokens in chosen]


def row(parser: lrs.Parser, name: str, sentences: list[lrs.Sentence]) -> str:
    """A line of the table."""
    began = time.process_time()
    analyses = parser.parse_all(sentences, totals=False, workers=1)
    trees = [
        (len(a.tokens), a.tree if s.tree else bool(a.tree)) for s, a in zip(sentences, analyses, strict=True)
    ]
    seconds = time.process_time() - began
    short = [bool(tree) for length, tree in trees if length <= 25]
    gold = [sentence.tree for sentence in sentences]
    f1 = f"{lrs.unlabelled_score(gold, [tree for _, tree in trees]).f1:.1f}" if all(gold) else ""
    coverage = sum(bool(tree) for _, tree in trees) / len(trees)
    speed = sum(length for length, _ in trees) / seconds
    return (
        f"| {name} | {len(trees):,} | {coverage:.1%} | {sum(short) / len(short):.1%} | {f1} | {speed:,.0f} |"
    )


@click.command()
@click.argument("corpora", type=click.Path(exists=True, path_type=Path))
def main(corpora: Path) -> None:
    """Parse each text with one worker."""
    parser = lrs.Parser(lrs.read_grammar(BUNDLED / "english.lark"))
    parser.parse("The kernels are compiled.")
    print("| Text | Sentences | Parsed | Parsed, up to 25 tokens | Unlabelled F1 | Tokens a CPU second |")
    print("|---|---|---|---|---|---|")
    for name in TEXTS:
        sentences = list(lrs.read_sentences(corpora / name))
        print(row(parser, f"`{name}`", sentences), flush=True)
        if name.startswith("masc"):
            print(row(parser, "the same, words shuffled", shuffled(sentences)), flush=True)


if __name__ == "__main__":
    main()
