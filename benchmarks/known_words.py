"""`morphs --known` with 100 words, beside Morfessor with the same words. The other gold words are scored.

python -m benchmarks.known_words CORPORA [--morfessor COMMAND]
"""

import random
import shlex
import tempfile
from pathlib import Path

import click

import sls
from benchmarks.measuring import SLS, measured
from sls.constructs.morphs.files import read_segmentation, segmentation_text

KNOWN = 100
LANGUAGES = "tsez", "natugu", "hungarian", "czech", "english"


def words_and_gold(corpora: Path, language: str) -> tuple[list[str], dict[str, tuple[str, ...]]]:
    """Of interlinear text, the words are in lower case, and gold where their morphs join back into them."""
    if (glossed := corpora / "glossed" / f"{language}.igt").exists():
        text = sls.read_known(glossed)
        cuts = (tuple(morph.lower() for morph in one.morphs) for one in text.known)
        gold = {
            "".join(cut): cut
            for cut, one in zip(cuts, text.known, strict=True)
            if "".join(cut) == one.word.lower()
        }
        return sorted({word.lower() for sentence in text.sentences for word in sentence.tokens}), gold
    source = corpora / "segmentation"
    gold = {"".join(cut): cut for cut in read_segmentation(source / f"{language}-gold.tsv")}
    return (source / f"{language}.tok").read_text("utf-8").split(), gold


def compare(folder: Path, corpora: Path, language: str, morfessor: str | None, seed: int) -> None:
    """One line for each program."""
    words, gold = words_and_gold(corpora, language)
    known = {word: gold.pop(word) for word in random.Random(seed).sample(sorted(gold), KNOWN)}
    (folder / "words.tok").write_text("\n".join(words) + "\n", "utf-8")
    (folder / "known.tsv").write_text(segmentation_text(known), "utf-8")
    ours = [*SLS, "morphs", "--text", "words.tok", "--out", "found", "--force"]
    commands = {"alone": ours, "known": [*ours, "--known", "known.tsv"]}
    if morfessor:
        files = ["-t", "words.tok", "-T", "words.tok", "-A", "known.tsv", "-o", "found", "-e", "utf-8"]
        commands["Morfessor"] = [
            *shlex.split(morfessor),
            *files,
            "-d",
            "ones",
            "-r",
            "1",
            "--max-epochs",
            "5",
        ]
    for name, command in commands.items():
        usage = measured(folder, *command)
        found = {"".join(morphs): morphs for morphs in read_segmentation(folder / "found")}
        score = sls.boundary_score(gold.values(), found)
        print(
            f"{language:10} {name:10} F1 {score.f1:.1f}  {usage.seconds:.1f} s",
            flush=True,
        )


@click.command()
@click.argument("corpora", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.option("--morfessor", metavar="COMMAND", help="Its `morfessor` script.")
@click.option("--language", "languages", type=click.Choice(LANGUAGES), multiple=True, default=LANGUAGES)
@click.option("--seed", default=0, help="Draws the known words.")
def main(corpora: Path, morfessor: str | None, languages: list[str], seed: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        for language in languages:
            compare(Path(name), corpora, language, morfessor, seed)


if __name__ == "__main__":
    main()
