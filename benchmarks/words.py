"""`words` beside its peers, whole process against whole process, and the other figures for word classes.

python -m benchmarks.words CORPORA [--clustercat BINARY] [--brown BINARY] [--mkcls BINARY] [--clark BINARY]
"""

import tempfile
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from string import ascii_uppercase

import click
import numpy as np

import sls
from acs.tags.items import information, items_of
from acs.tags.stream import stream_of
from benchmarks.measuring import SLS, Usage, measured
from lrs.text import read_sentences
from lrs.text.sentence import Sentence
from sls.settings.reading import read_settings
from sls.words.files import read_classes

TEXTS = {
    "brown": "brown/brown.tagged",
    "ewt": "ud/en_ewt-ud-train.conllu",
    "turkish": "ud/tr_imst-ud-train.conllu",
}
PARTS = (*TEXTS, "brown256", "scale", "prefixes", "models", "syntagma")


Result = tuple[Usage, Mapping[str, str]]
Runner = Callable[[Path, int], Result]
"""Runs a program in a folder that holds text.tok and lower.tok, for so many classes."""


def ours(*options: str) -> Runner:
    """`sls words`, with a new store each time."""

    def run(folder: Path, classes: int) -> Result:
        (folder / "ims.sqlite").unlink(missing_ok=True)
        words = *SLS, "words", "--text", "text.tok", "--out", "paths", "--force"
        return measured(folder, *words, "--bits", classes.bit_length() - 1, *options), read_classes(
            folder / "paths"
        )

    return run


def peer(name: str, binary: Path) -> Runner:
    """A peer with its own defaults, on one thread and for the whole vocabulary."""

    def run(folder: Path, classes: int) -> Result:
        if name == "clark":
            return clark(binary, folder, classes)
        options = {
            "brown": f"--text lower.tok --c {classes} --threads 1 --output_dir out",
            "clustercat": f"--in lower.tok --classes {classes} --threads 1 --min-count 1 --out paths",
            "mkcls": f"-plower.tok -c{classes} -n1 -Vpaths",
        }
        paths = folder / ("out/paths" if name == "brown" else "paths")
        paths.unlink(missing_ok=True)
        return measured(folder, binary, *options[name].split()), read_classes(paths)

    return run


def clark(binary: Path, folder: Path, classes: int) -> Result:
    """It reads a word to a line, in ASCII. Capitals, which the text lacks, stand for its other letters."""
    text = (folder / "lower.tok").read_text("utf-8")
    others = [letter for letter, _ in Counter(text).most_common() if not letter.isascii()]
    spelled = str.maketrans({letter: ascii_uppercase[min(rank, 25)] for rank, letter in enumerate(others)})
    (folder / "column").write_text(text.translate(spelled).replace("\n", "\n\n").replace(" ", "\n"))
    usage = measured(folder, binary, "-s", 5, "-m", 5, "-i", 10, "column", "column", classes)
    rows = (line.split() for line in usage.out.splitlines())
    found = {row[0]: row[1] for row in rows if len(row) == 3}
    return usage, {word: found.get(word.translate(spelled), "") for word in text.split()}


def write_text(folder: Path, sentences: Sequence[Sentence]) -> None:
    """We read the text as it is, and the peers, which do not lower-case, a lower-cased copy."""
    text = "".join(" ".join(sentence.tokens) + "\n" for sentence in sentences)
    (folder / "text.tok").write_text(text, "utf-8")
    (folder / "lower.tok").write_text(text.lower(), "utf-8")


def compare(folder: Path, path: Path, classes: int, runners: Mapping[str, Runner]) -> None:
    """Print a row for each program. The words that one leaves out form one more class."""
    sentences = list(read_sentences(path))
    write_text(folder, sentences)
    stream = stream_of(sentence.tokens for sentence in sentences)
    items = items_of(stream)
    print(f"\n{path.name}, {classes} classes\n| Program | CPU s | Bits | Many-to-one | V | Hughes–Atwell |")
    for name, run in runners.items():
        usage, found = run(folder, classes)
        whole = {word: "c" + found.get(word, "") for word in stream.words}
        bits = information(items, np.unique(list(whole.values()), return_inverse=True)[1])
        scores = sls.score_classes(whole, sentences)
        point = scores.hughes_atwell[0]
        print(
            f"| {name} | {usage.seconds:.1f} | {bits:.3f} | {scores.many_to_one:.1f} "
            f"| {scores.v_measure:.1f} | {point.score:.1f} at {point.clusters} |",
            flush=True,
        )


def scale(folder: Path, path: Path) -> None:
    """Nine copies of a text, each with its own spelling of the rarer words, so the vocabulary grows."""
    sentences = [sentence.tokens for sentence in read_sentences(path)]
    counts = Counter(token.lower() for tokens in sentences for token in tokens)
    with (folder / "text.tok").open("w", encoding="utf-8") as file:
        for mark in "abcdefghi":
            for tokens in sentences:
                print(*(token if counts[token.lower()] > 50 else mark + token for token in tokens), file=file)
    usage, found = ours()(folder, 1024)
    size = f"{9 * counts.total():,} tokens, {len(found):,} types, {len(set(found.values()))} classes"
    print(f"\n{size}: {usage.seconds:.1f} CPU s, {usage.megabytes:.0f} MB")


def models(path: Path) -> None:
    """Held-out perplexity, by which settings are chosen."""
    sentences = list(read_sentences(path))
    print(
        "\n| Settings | Word bigram | Kneser–Ney | Multilevel | With Kneser–Ney | % below the word bigram |"
    )
    for own in (
        *({"spelling": weight} for weight in (0, 0.5, 1, 2)),
        {"bits": 16},
        {"bits": 16, "control": "1994"},
    ):
        _, found = sls.word_perplexities(sentences, read_settings(words={"punctuation": False, **own}))
        figures = found.word_bigram, found.kneser_ney, found.multilevel, found.multilevel_with_kneser_ney
        print(f"| {own} |", *(f"{figure:.1f} |" for figure in (*figures, found.reduction)), flush=True)


def prefixes(path: Path) -> None:
    """The information in one to six bits and in whole paths: the mean of three seeds, and their range."""
    sentences = list(read_sentences(path))
    print(f"\n| {path.name} | 1 | 2 | 3 | 4 | 5 | 6 | Whole |")
    for own in {}, {"prefixes": 4}, {"control": "1994", "punctuation": True}:
        found = [sls.words(sentences, read_settings(seed=seed, words=own)) for seed in range(3)]
        depths = ([tags.information(bits) for tags in found] for bits in (*range(1, 7), None))
        cells = (f"{np.mean(seeds):.3f} ({min(seeds):.3f}–{max(seeds):.3f}) |" for seeds in depths)
        print(f"| {own} |", *cells, flush=True)


def syntagma(corpora: Path) -> None:
    """Day's claim of speed, and his classes against Brown's tags."""
    run, settings = sls.syntagma, read_settings(syntagma={"runs": 0})
    began = time.process_time()
    found = run((corpora / "novel/persuasion.txt").read_text("utf-8"), settings)
    print(
        f"\nPersuasion: {found.phases[0].share:.1f}% after Phase 1, {time.process_time() - began:.2f} CPU s"
    )
    for _ in range(3):
        found.phase_two()
    print(
        f"{found.phases[-1].share:.1f}% after three runs of Phase 2, {time.process_time() - began:.2f} CPU s"
    )
    brown = list(read_sentences(corpora / TEXTS["brown"]))
    print("| Text | Control | Runs | Classes | % of words | Many-to-one | V |")
    for sentences, control in ((brown[:4000], "2018"), (brown, "2018"), (brown, "fitted")):
        found = run(sentences, read_settings(syntagma={"runs": 0, "control": control}))
        for runs in (0, 3):
            for _ in range(runs):
                found.phase_two()
            scores, last = sls.score_classes(found.word_classes(), sentences), found.phases[-1]
            print(
                f"| {found.stream.size[1]:,} words | {control} | {runs} | {len(last.classes)} "
                f"| {last.share:.1f} | {scores.many_to_one:.1f} | {scores.v_measure:.1f} |"
            )


BINARY = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--clustercat", type=BINARY)
@click.option("--brown", type=BINARY, help="brown-cluster's wcluster.")
@click.option("--mkcls", type=BINARY)
@click.option("--clark", type=BINARY, help="cluster_neyessenmorph.")
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS)
def main(corpora: Path, parts: Sequence[str], **binaries: Path | None) -> None:
    peers = {name: peer(name, binary) for name, binary in binaries.items() if binary}
    own = {"sls": ours(), "sls --no-spelling": ours("--no-spelling")}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_text(folder, [Sentence(("compile", "the", "kernels", "first"))])
        ours()(folder, 2)
        for part in parts:
            if part == "scale":
                scale(folder, corpora / TEXTS["brown"])
            elif part == "syntagma":
                syntagma(corpora)
            elif part == "prefixes":
                for text in TEXTS.values():
                    prefixes(corpora / text)
            elif part == "models":
                models(corpora / TEXTS["brown"])
            elif part == "brown256":  # The other peers take minutes here.
                fastest = {name: run for name, run in peers.items() if name == "clustercat"}
                compare(folder, corpora / TEXTS["brown"], 256, own | fastest)
            else:
                published = (
                    {"sls --control 1994": ours("--control", "1994", "--punctuation")}
                    if part == "brown"
                    else {}
                )
                compare(folder, corpora / TEXTS[part], 64, own | peers | published)


if __name__ == "__main__":
    main()
