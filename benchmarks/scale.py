"""How one cycle grows with its text.

    python -m benchmarks.scale [--corpora FOLDER] [--words 1000000 10000000] [--keep FOLDER]

With the corpora, english.lark runs on a tenth of Brown and on all of it, and the commands that read the
store are timed on both. With --words, a small grammar runs on that many words of distinct sentences.
Each command is a process of its own, with one worker.
"""

import argparse
import random
import tempfile
from pathlib import Path

from benchmarks.measuring import SLS, measured

WORDS = 200
FRAME = "det adj noun verb det adj noun prep det noun prep det noun stop"
PHRASES = """\
sentence: np vp "."
np: det noun | det adj noun | np pp
vp: verb np | vp pp
pp: prep np
det: "the" | "a"
prep: "in" | "on"
"""
READINGS = (
    ("sql", "SELECT * FROM grammars"),
    ("sql", "SELECT first, second, count, example FROM coincidence ORDER BY count DESC LIMIT 20"),
    ("sql", "SELECT * FROM statistics", "--json"),
    ("sql", "SELECT * FROM sentences", "--json"),
    ("find", "class:np"),
    ("find", "word:the OR class:np AND NOT relation:application"),
    ("log",),
    ("diff", "1", "2"),
    ("report",),
    ("report", "--out", "report"),
    ("undo",),
)


def timed(label: str, folder: Path, *arguments: str) -> None:
    cpu, wall, megabytes, _ = measured(folder, *SLS, *arguments)
    print(f"{cpu:7.2f} s CPU {wall:7.2f} s wall {megabytes:6.0f} MB  {label}", flush=True)


def one_cycle(label: str, folder: Path, grammar: str, text: str) -> None:
    timed(label, folder, "cycle", "--grammar", grammar, "--text", text, "--cycles", "1", "--workers", "1")


def brown(corpora: Path, folder: Path, every: int) -> None:
    folder.mkdir()
    lines = (corpora / "brown" / "brown.tagged").read_text().splitlines(keepends=True)[::every]
    (folder / "text.tagged").write_text("".join(lines))
    words = sum(len(line.split()) for line in lines)
    del lines
    one_cycle(f"english.lark, {words:,} words of Brown", folder, "english.lark", "text.tagged")
    for arguments in READINGS:
        timed("  " + " ".join(arguments), folder, *arguments)


def distinct(folder: Path, words: int) -> None:
    """Sentences of 14 tokens, drawn from so many that none recurs."""
    folder.mkdir()
    listed = {name: [f"{name}{number}" for number in range(WORDS)] for name in ("noun", "adj", "verb")}
    rules = (f"{name}: " + " | ".join(f'"{word}"' for word in members) for name, members in listed.items())
    (folder / "small.lark").write_text(PHRASES + "\n".join(rules) + "\n")
    listed |= {"det": ["the", "a"], "prep": ["in", "on"], "stop": ["."]}
    frame = [listed[name] for name in FRAME.split()]
    choose = random.Random(0).choice
    with (folder / "text.tok").open("w") as text:
        text.writelines(" ".join(map(choose, frame)) + "\n" for _ in range(words // len(frame)))
    one_cycle(f"a small grammar, {words:,} words", folder, "small.lark", "text.tok")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path)
    parser.add_argument("--words", type=int, nargs="*", default=[])
    parser.add_argument("--keep", type=Path, help="An empty folder in which to leave the runs.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary)
        for words in arguments.words:
            distinct(folder / f"small-{words}", words)
        for every in (10, 1) if arguments.corpora else ():
            brown(arguments.corpora, folder / f"brown-{every}", every)


if __name__ == "__main__":
    main()
