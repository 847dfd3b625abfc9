"""Commands on a usual input and on ten times as much, and the time that each takes to print its help.

    python -m benchmarks.sweep CORPORA [COMMAND ...]

Each is a process of its own, with one worker. Name `help` among the commands to time `--help`.
"""

import argparse
import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measuring import SLS, measured
from sls.bench.bundled import BUNDLED
from sls.cli import COMMANDS

Arguments = tuple[object, ...]


def sample(source: Path, target: Path, size: int) -> Path:
    lines = source.read_text().splitlines(keepends=True)
    target.write_text("".join(random.Random(1965).sample(lines, size)))
    return target


def tangled_grammar(folder: Path, rules: int) -> Path:
    """Five words and five pairs to a class, all in one recursion. Derivations only just end."""
    draw, classes = random.Random(1965).randrange, rules // 10
    lines = ["start: c0"]
    for number in range(classes):
        pairs = [f"c{(number + step) % classes} c{draw(classes)}" for step in range(1, 6)]
        lines.append(f"c{number}: " + " | ".join([*pairs, *(f'"w{number}x{word}"' for word in range(5))]))
    (folder / "tangled.lark").write_text("\n".join(lines) + "\n")
    return folder / "tangled.lark"


def german(folder: Path, size: int) -> Path:
    grammar = BUNDLED / "languages" / "german.lark"
    made = measured(folder, *SLS, "generate", "--grammar", grammar, "-n", size, "--max-words", 15)
    (folder / "german.tok").write_text(made.out)
    return folder / "german.tok"


def jobs(corpora: Path, folder: Path) -> dict[str, tuple[int, str, Callable[[int], Arguments]]]:
    """For each command: the usual size, its unit, and the arguments for a size."""

    def learning(option: str, source: str) -> Callable[[int], Arguments]:
        return lambda size: (
            option,
            sample(corpora / source, folder / Path(source).name, size),
            "--workers",
            1,
        )

    languages = "--from", "german", "--to", "english"
    return {
        "morphs": (5_000, "word types", learning("--text", "segmentation/english.tok")),
        "semes": (800, "trees", learning("--trees", "craft/train.mrg")),
        "syntagma": (5_000, "sentences", learning("--text", "brown/brown.tagged")),
        "generate": (5_000, "sentences", lambda size: ("--grammar", "english.lark", "-n", size)),
        "translate": (200, "sentences", lambda size: (*languages, "--text", german(folder, size))),
        "check": (5_000, "rules", lambda size: (tangled_grammar(folder, size),)),
        "convert": (5_000, "rules", lambda size: (tangled_grammar(folder, size), f"{size}.pcfg")),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("commands", nargs="*")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        known = jobs(given.corpora.resolve(), Path(folder))
        for name in given.commands or [*known, "help"]:
            if name == "help":
                for command in COMMANDS:
                    seconds = min(measured(folder, *SLS, command, "--help").seconds for _ in range(3))
                    print(f"{seconds:.3f} s  {command} --help", flush=True)
                continue
            size, unit, arguments = known[name]
            costs = [measured(folder, *SLS, name, *arguments(size * times)) for times in (1, 10)]
            cells = " | ".join(f"{cost.seconds:.2f} | {cost.megabytes:.0f}" for cost in costs)
            print(f"| `{name}` | {size:,} {unit} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
