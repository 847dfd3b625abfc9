"""Keep stores and grammars of this release for later ones to open: python -m tests.releases.keep.

Run it once for each release. The folder of a release that is out is never made again.
"""

import contextlib
import shutil
import sqlite3
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from sls.bench.bundled import BUNDLED
from sls.cli import run

TREES = "".join(
    f"(S (NP (P {subject})) (VP (V {verb}) (NP (P {object}))))\n"
    for subject in ("she", "he", "we", "they")
    for verb in ("saw", "met", "heard", "helped")
    for object in ("her", "him", "us", "them")
)
TABLE = "word,hunts,hides,flies\nowl,3,0,2\nhawk,2,0,3\nmouse,0,4,0\nvole,1,3,0\n"
RUNS = {
    "text": ["experiment --table table.csv", "cycle --grammar rough.lark --text notes.txt"],
    "trees": ["cycle --trees trees.mrg"],
    "semantic": ["cycle --trees trees.mrg --level semantic"],
}


def keep(folder, kind):
    *earlier, last = RUNS[kind]
    with tempfile.TemporaryDirectory() as desk, contextlib.chdir(desk):
        shutil.copytree(BUNDLED / "tutorial", ".", dirs_exist_ok=True)
        Path("trees.mrg").write_text(TREES)
        Path("table.csv").write_text(TABLE)
        for command in [*earlier, f"{last} --cycles 2 --out {kind}.lark"]:
            if run(command.split()):
                sys.exit(f"sls {command} failed")
        shutil.copy(f"{kind}.lark", folder)
        with contextlib.closing(sqlite3.connect("ims.sqlite")) as store:
            (folder / f"{kind}.sql").write_bytes("".join(line + "\n" for line in store.iterdump()).encode())


if __name__ == "__main__":
    release = Path(__file__).resolve().parent / version("sls1965")
    release.mkdir()
    for kind in RUNS:
        keep(release, kind)
