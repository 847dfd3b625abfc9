"""`evaluate --evalb` beside EVALB itself. Each file has one tree to a line, under TOP.

python -m benchmarks.evalb EVALB COLLINS.prm GOLD PARSES
"""

import re
import subprocess
from pathlib import Path

import click

import sls
from lrs.trees.brackets import read_trees

FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("binary", type=FILE)
@click.argument("parameters", type=FILE)
@click.argument("files", nargs=2, type=FILE)
def main(binary: Path, parameters: Path, files: tuple[Path, Path]) -> None:
    command = [binary, "-p", parameters, "-e", "1000000", *files]
    printed = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False).stdout
    theirs = re.findall(r"^(\w.*?) += +(\S+)$", printed.partition("=== Summary ===")[2], re.MULTILINE)
    trees = ([tree for _, tree in read_trees(f.read_text("utf-8").splitlines(), f.name)] for f in files)
    whole, short = sls.score_evalb(*trees)
    differing = 0
    for (name, figure), ours in zip(theirs, (*whole, *short), strict=True):
        differing += f"{float(figure):.2f}" != f"{ours:.2f}"
        print(f"{name:26} {figure:>8} {ours:8.2f}")
    print(f"{differing} of {len(theirs)} figures differ.")


if __name__ == "__main__":
    main()
