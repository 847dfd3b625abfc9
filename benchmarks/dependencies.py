"""Dependencies from bare words, beside UDPipe 1.

python -m benchmarks.dependencies CORPORA [--udpipe PYTHON]
"""

import tempfile
from pathlib import Path

import click

import lrs
import sls
from benchmarks.measuring import SLS, measured

TREEBANKS = {"tr_imst": "tr", "en_ewt": "en"}


def compare(folder: Path, corpora: Path, treebank: str, every: int, udpipe: str | None) -> None:
    """One line for each program."""
    train, test = (
        list(lrs.read_sentences(corpora / f"ud/{treebank}-ud-{part}.conllu")) for part in ("train", "test")
    )
    (folder / "train.conllu").write_text("".join(f"{one.conllu}\n\n" for one in train[::every]), "utf-8")
    rows = ([f"{at}\t{token}" + "\t_" * 8 for at, token in enumerate(one.tokens, 1)] for one in test)
    (folder / "test.conllu").write_text("".join("\n".join(words) + "\n\n" for words in rows), "utf-8")
    shared = "--workers", "1", "--language", TREEBANKS[treebank]
    commands: dict[str, list[list[object]]] = {
        "SLS": [
            [*SLS, "cycle", "--trees", "train.conllu", "--out", "g.lark", "--force", *shared],
            [*SLS, "parse", "--grammar", "g.lark", "--text", "test.conllu", "--conllu", *shared],
        ]
    }
    if udpipe:
        peer = udpipe, Path(__file__).with_name("udpipe.py").resolve()
        commands["UDPipe"] = [
            [*peer, "train", "train.conllu", "model"],
            [*peer, "parse", "model", "test.conllu"],
        ]
    for name, steps in commands.items():
        training, parsing = (measured(folder, *command) for command in steps)
        (folder / "found.conllu").write_text(parsing.out, "utf-8")
        scores = sls.score_dependencies(test, lrs.read_sentences(folder / "found.conllu")).attachment
        assert scores
        times = f"{training.seconds:.0f} s + {parsing.seconds:.0f} s"
        print(
            f"{treebank} {name:6} UAS {scores.uas:.1f}  LAS {scores.las:.1f}  {times}",
            flush=True,
        )


@click.command()
@click.argument("corpora", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.option("--udpipe", metavar="PYTHON", help="An interpreter that has ufal.udpipe.")
@click.option(
    "--treebank", "treebanks", type=click.Choice(list(TREEBANKS)), multiple=True, default=list(TREEBANKS)
)
@click.option("--every", default=1, help="Train on every Nth sentence.")
def main(corpora: Path, udpipe: str | None, treebanks: list[str], every: int) -> None:
    for treebank in treebanks:
        with tempfile.TemporaryDirectory() as name:
            compare(Path(name), corpora, treebank, every, udpipe)


if __name__ == "__main__":
    main()
