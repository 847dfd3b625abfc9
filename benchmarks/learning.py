"""What `cycle` makes of english.lark on real text, through the command, beside re-estimation alone."""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks.measuring import SLS, measured

RUNS = {
    "sample": (None, None, []),
    "six-paragraphs": ("six-paragraphs/english.txt", None, []),
    "masc": ("masc/train.mrg", "masc/dev.mrg", []),
    "masc-weights": ("masc/train.mrg", "masc/dev.mrg", ["--operations", "none"]),
    "masc-rules": ("masc/train.mrg", "masc/dev.mrg", ["--config", "rules.yaml"]),
    "masc-1965": ("masc/train.mrg", "masc/dev.mrg", ["--control", "1965"]),
    "persuasion": ("novel/persuasion.txt", None, []),
    "ewt": ("ud/en_ewt-ud-dev.conllu", None, []),
    "brown": ("brown/brown.tagged", None, ["--cycles", "1"]),
}
SHOWN = ("cycle", "classes", "rules", "coverage", "bits_per_word")
SCORED = ("coverage", "bits_per_word", "unlabelled_f1")
WITHOUT_WORDS = "cycle: {operations: [identification, generalization, generation, specialization, latent]}"


def timed(arguments: list, folder: str) -> tuple[list[dict], str]:
    """The records that a command prints, and its time and memory."""
    usage = measured(folder, *SLS, *arguments, "--json")
    cost = f"{usage.wall:.1f} s ({usage.seconds:.1f} s CPU), {usage.megabytes:.0f} MB"
    return [json.loads(line) for line in usage.out.splitlines()], cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("runs", nargs="*", default=list(RUNS), help=", ".join(RUNS))
    options = parser.parse_args()
    corpora = options.corpora.resolve()
    for name in options.runs:
        text, test, more = RUNS[name]
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "rules.yaml").write_text(WITHOUT_WORDS)
            given = ["--text", corpora / text] if text else []
            records, cost = timed(
                ["cycle", "--grammar", "english.lark", "--out", "new.lark", *given, *more], folder
            )
            stages = [record for record in records if "cycle" in record and "classes" in record]
            print(f"{name}: {cost}")
            for stage in (stages[0], stages[-1]):
                print("  ", {key: stage[key] for key in SHOWN})
            for grammar in ("english.lark", "new.lark") if test else ():
                [scores], _ = timed(["evaluate", "--grammar", grammar, "--text", corpora / test], folder)
                print(f"   {grammar} on {test}:", {key: scores[key] for key in SCORED})


if __name__ == "__main__":
    main()
