"""Commands on a usual input and on ten times as much, and the time that each takes to print its help.

    python -m benchmarks.sweep CORPORA [COMMAND ...]

Each is a process of its own, with one worker. The grammar writer's tools are also timed as a library call, on
input that is already read. Name `help` among the commands to time `--help`.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import sls
from benchmarks.measuring import SLS, measured
from ims.store import Store
from lrs import read_grammar, read_sentences
from sls.bench.bundled import BUNDLED
from sls.cli import COMMANDS
from sls.settings import Settings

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


class Tool(NamedTuple):
    """One job, as the arguments of a command and as a call."""

    arguments: Arguments
    call: Callable[[], object]


class Tools:
    """Each method sets up a job of some size. The English is a novel, on which none of them was profiled."""

    def __init__(self, corpora: Path, folder: Path) -> None:
        self.corpora, self.folder = corpora, folder
        self.grammar, self.settings = read_grammar(BUNDLED / "english.lark"), Settings(workers=1)
        self.novel = [sentence.tokens for sentence in read_sentences(corpora / "novel/persuasion.txt")]

    def _text(self, sentences: list[tuple[str, ...]], name: str = "text.tok") -> Path:
        (self.folder / name).write_text("".join(f"{' '.join(tokens)}\n" for tokens in sentences))
        return self.folder / name

    def _english(self, size: int) -> tuple[list[tuple[str, ...]], Arguments]:
        text = random.Random(1965).sample(self.novel, size)
        return text, ("--grammar", "english.lark", "--workers", 1, "--text", self._text(text))

    def test(self, size: int) -> Tool:
        plain = [tokens for tokens in self.novel if not set("".join(tokens)) & set("()[]*#")][:size]
        suite = self._text([("*", *one[::-1]) if at % 2 else one for at, one in enumerate(plain)])
        arguments = "test", suite, "--grammar", "english.lark", "--workers", 1
        return Tool(arguments, partial(sls.test, self.grammar, suite.read_text(), workers=1))

    def mine(self, size: int) -> Tool:
        text, arguments = self._english(size)
        return Tool(("mine", *arguments), partial(sls.mine, self.grammar, text, workers=1))

    def why(self, size: int) -> Tool:
        text, arguments = self._english(size)
        analyses = partial(sls.parse, self.grammar, text, totals=False, workers=1)
        return Tool(("parse", "--why", *arguments), lambda: list(sls.why(self.grammar, analyses())))

    def propose(self, size: int) -> Tool:
        text, arguments = self._english(size)
        return Tool(("propose", *arguments), partial(sls.propose, self.grammar, text, self.settings))

    def accept(self, size: int) -> Tool:
        file, keys = (
            self.folder / f"{size}.sqlite",
            ["add np -> np adverb np", "add np -> np preposition adverb"],
        )
        idle = "--operations", "none", "--cycles", 1, "--store", file
        measured(self.folder, *SLS, "cycle", *self._english(size)[1], *idle)

        def call() -> None:
            with Store(str(file)) as store:
                sls.accept(store, keys[1:])

        return Tool(("accept", keys[0], "--store", file), call)

    def known(self, size: int) -> Tool:
        words = sample(self.corpora / "segmentation/czech.tok", self.folder / "words.tok", size)
        cuts = sample(self.corpora / "segmentation/czech-gold.tsv", self.folder / "known.tsv", size // 10)
        call = partial(
            sls.morphs, list(read_sentences(words)), self.settings, known=sls.read_known(cuts).known
        )
        return Tool(("morphs", "--text", words, "--known", cuts, "--workers", 1), call)

    def paradigms(self, size: int) -> Tool:
        words = sample(self.corpora / "segmentation/czech.tok", self.folder / "words.tok", size)
        text = list(read_sentences(words))
        arguments = "morphs", "--text", words, "--paradigms", f"{size}.txt", "--workers", 1
        return Tool(arguments, lambda: sls.morphs(text, self.settings).lexicon.paradigms)

    def conllu(self, size: int) -> Tool:
        file, trees = self.folder / "turkish.lark", self.corpora / "ud/tr_imst-ud-dev.conllu"
        if not file.exists():
            measured(
                self.folder, *SLS, "cycle", "--trees", trees, "--cycles", 2, "--out", file, "--workers", 1
            )
        others = read_sentences(self.corpora / "ud/tr_imst-ud-train.conllu")
        grammar, text = read_grammar(file), [sentence.tokens for sentence in islice(others, size)]
        arguments = "parse", "--conllu", "--grammar", file, "--text", self._text(text), "--workers", 1
        return Tool(arguments, lambda: list(sls.parse_dependencies(grammar, text, workers=1)))


TOOLS = {
    "test": (300, "items"),
    "mine": (300, "sentences"),
    "why": (20, "sentences"),
    "propose": (100, "sentences"),
    "accept": (200, "sentences in the run"),
    "known": (2_000, "word types, and a tenth as many known"),
    "paradigms": (2_000, "word types"),
    "conllu": (300, "sentences"),
}


def tool_row(tools: Tools, name: str) -> str:
    """CPU seconds and megabytes from the shell, and seconds from the library, at each size."""
    (size, unit), cells = TOOLS[name], []
    for times in (1, 10):
        tool = getattr(tools, name)(size * times)
        began = time.process_time()
        tool.call()
        seconds, shell = time.process_time() - began, measured(tools.folder, *SLS, *tool.arguments)
        cells.append(f"{shell.seconds:.2f}, {shell.megabytes:.0f} | {seconds:.2f}")
    return f"| `{name}`, {size:,} {unit} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("commands", nargs="*")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        known = jobs(given.corpora.resolve(), Path(folder))
        tools = Tools(given.corpora.resolve(), Path(folder))
        for name in given.commands or [*known, *TOOLS, "help"]:
            if name in TOOLS:
                print(tool_row(tools, name), flush=True)
                continue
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
