"""`morphs` on the gold files and on planted languages, and beside Morfessor Baseline.

python -m benchmarks.morphs CORPORA [--morfessor COMMAND]
"""

import shlex
import sys
import tempfile
from pathlib import Path

import click

import lrs
import sls
from benchmarks.measuring import measured
from benchmarks.planted_morphs import planted_language, planted_paradigms
from sls.constructs.morphs.files import read_segmentation
from sls.settings import Settings

METHODS = {
    "default": [],
    "morphophonemic": ["--approach", "morphophonemic"],
    "1965": ["--control", "1965"],
    "1965 morphophonemic": ["--control", "1965", "--approach", "morphophonemic"],
}


def compare(folder: Path, text: Path, gold: Path, methods: list[str], morfessor: str | None) -> None:
    """One line for each program."""
    ours = [sys.executable, "-m", "sls", "morphs", "--text", text, "--out", "found", "--force"]
    commands = {name: [*ours, *METHODS[name]] for name in methods}
    if morfessor:
        files = ["-t", text, "-T", text, "-o", "found", "-e", "utf-8"]
        commands["Morfessor"] = [*shlex.split(morfessor), *files, "-d", "ones", "-r", "1"]
    true = read_segmentation(gold)
    for name, command in commands.items():
        (folder / "ims.sqlite").unlink(missing_ok=True)
        usage = measured(folder, *command)
        found = {"".join(morphs): morphs for morphs in read_segmentation(folder / "found")}
        cuts, tokens = sls.boundary_score(true, found), sls.token_score(true, found)
        print(
            f"{text.stem:9} {name:20} precision {cuts.precision:.1f}  recall {cuts.recall:.1f}  "
            f"F1 {cuts.f1:.1f}  token F1 {tokens.f1:.1f}  {usage.seconds:.1f} s  {usage.megabytes:.0f} MB",
            flush=True,
        )


def planted(control: str, approach: str) -> None:
    """Pairwise F1 of the allomorphs, on five languages."""
    settings, scores = Settings.model_validate({"morphs": {"control": control, "approach": approach}}), []
    for language in map(planted_language, range(1, 6)):
        found = sls.morphs(map("".join, language.words), settings)
        scores.append(sls.allomorph_score(language.morphemes, [one.allomorphs for one in found.morphemes]).f1)
    print(f"planted   {control} {approach}: allomorph F1", " ".join(f"{score:.1f}" for score in scores))


def accepted(grammar: lrs.Grammar, words: list[str]) -> float:
    """The percentage that parse with no guess."""
    analyses = lrs.Parser(grammar, guess=False).parse_all([[word] for word in words], workers=1)
    return 100 * sum(analysis.tree is not None for analysis in analyses) / len(words)


def paradigms(slots: int, seeds: range = range(11, 16)) -> None:
    """What the exported grammar makes of forms that were not seen."""
    for language in (planted_paradigms(seed, slots) for seed in seeds):
        grammar = sls.morphs(language.seen).lexicon.grammar()
        right, wrong = accepted(grammar, language.unseen), accepted(grammar, language.wrong)
        print(
            f"paradigms of {slots} slots: {right:.1f}% of the right forms, {wrong:.1f}% of the wrong",
            flush=True,
        )


@click.command()
@click.argument("corpora", type=click.Path(exists=True, path_type=Path, resolve_path=True))
@click.option("--morfessor", metavar="COMMAND", help="Its `morfessor` script.")
@click.option("--method", "methods", type=click.Choice(list(METHODS)), multiple=True, default=list(METHODS))
def main(corpora: Path, morfessor: str | None, methods: list[str]) -> None:
    source = corpora / "segmentation"
    for method in methods:  # This also compiles the kernels.
        planted("1965" if "1965" in method else "guarded", "morphophonemic" if "phon" in method else "morph")
    paradigms(1)
    paradigms(3)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for language in ("czech", "english"):
            compare(folder, source / f"{language}.tok", source / f"{language}-gold.tsv", methods, morfessor)
        unspaced = folder / "br-phono.tok"
        unspaced.write_text((source / "br-phono.txt").read_text("utf-8").replace(" ", ""), "utf-8")
        compare(folder, unspaced, source / "br-phono.txt", methods, None)


if __name__ == "__main__":
    main()
