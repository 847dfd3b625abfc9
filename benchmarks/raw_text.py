"""`cycle` with no grammar on a treebank's bare words. Shuffled sentences show how much the grammar refuses.

python -m benchmarks.raw_text CORPORA
"""

import random
import tempfile
from pathlib import Path

import click

import lrs
import sls
from benchmarks.measuring import SLS, measured

TEXTS = {
    "masc": ("masc/train.mrg", "masc/dev.mrg"),
    "turkish": ("ud/tr_imst-ud-train.conllu", "ud/tr_imst-ud-test.conllu"),
    "craft": ("craft/train.mrg", "craft/dev.mrg"),
    "ewt": ("ud/en_ewt-ud-train.conllu", "ud/en_ewt-ud-test.conllu"),
}
TUNED = ["masc", "turkish"]
"""Their training files chose the first grammar's rules. The others show whether those carry over."""


def learn(folder: Path, corpora: Path, name: str, options: list[str]) -> None:
    """A row for the first grammar, and one for the last."""
    train, test = (list(lrs.read_sentences(corpora / path)) for path in TEXTS[name])
    (folder / "text.tok").write_text("".join(" ".join(one.tokens) + "\n" for one in train), "utf-8")
    shuffle = random.Random(0).sample
    shuffled = [shuffle(one.tokens, len(one.tokens)) for one in test]
    for stage, cycles in (("first", ["--cycles", "0"]), ("last", [])):
        cycle = *SLS, "cycle", "--text", "text.tok", "--out", "g.lark", "--force", "--workers", "1"
        usage = measured(folder, *cycle, *options, *cycles)
        grammar = lrs.read_grammar(folder / "g.lark")
        (score, trees, _), nonsense = (sls.evaluate(grammar, text, workers=1) for text in (test, shuffled))
        assert trees
        shares = score.coverage, score.coverage_without_guesses, nonsense.score.coverage
        baselines = trees.right_branching.f1, trees.left_branching.f1
        figures = trees.unlabelled.f1, *baselines, score.bits_per_word, *(100 * share for share in shares)
        print(f"| {name}, {stage} |", *(f"{one:.1f} |" for one in (*figures, usage.seconds)), flush=True)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("corpora", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.argument("options", nargs=-1)
@click.option("--corpus", "names", type=click.Choice(list(TEXTS)), multiple=True, default=TUNED)
def main(corpora: Path, names: list[str], options: list[str]) -> None:
    """Further OPTIONS go to `cycle`."""
    print("| | F1 | Right-branching | Left | Bits a word | % parsed | Without guesses | Shuffled | CPU s |")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            learn(Path(folder), corpora, name, options)


if __name__ == "__main__":
    main()
