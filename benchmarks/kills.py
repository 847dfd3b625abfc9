"""Stop `sls cycle` at random moments, and check that nothing is lost.

    python -m benchmarks.kills [--kills 50] [--how kill interrupt disk] [--postgres URL] [-- CYCLE ARGUMENTS]

Each run is forked from a process that has loaded everything, so the blows fall on work and not on imports.
Files among the arguments need absolute paths. The exit status is 1 if any trial fails.
"""

import argparse
import multiprocessing
import os
import random
import resource
import secrets
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from ims import Store
from sls.cli import run

OUT = "learned.lark"
QUERIES = {
    "grammars": "SELECT cycle, version, classes, rules FROM grammars",
    "rules": "SELECT cycle, number, rule, probability FROM rules",
    "statistics": "SELECT cycle, relation, first, second, count FROM statistics",
    "clumps": "SELECT cycle, clump, members FROM clumps",
    "requests": "SELECT cycle, request, key, kept, gain FROM requests",
    "periods": "SELECT 0, run, period, words FROM periods",
}
Contents = dict[str, Counter[tuple]]


class Desk(NamedTuple):
    """An empty folder and an empty store."""

    folder: Path
    store: str


@contextmanager
def fresh_desk(postgres: str | None) -> Iterator[Desk]:
    with tempfile.TemporaryDirectory() as folder:
        if not postgres:
            yield Desk(Path(folder), f"{folder}/ims.sqlite")
            return
        import psycopg

        schema = f"kills_{secrets.token_hex(6)}"
        with psycopg.connect(postgres, autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {schema}")
        yield Desk(Path(folder), f"{postgres}?options=-csearch_path%3D{schema}")
        with psycopg.connect(postgres, autocommit=True) as connection:
            connection.execute(f"DROP SCHEMA {schema} CASCADE")


def command(desk: Desk, arguments: list[str]) -> list[str]:
    return ["cycle", *arguments, "--workers", "1", "--store", desk.store, "--out", str(desk.folder / OUT)]


def started(arguments: list[str], room: int | None = None) -> multiprocessing.process.BaseProcess:
    """A run in a process of its own, which may write no file longer than `room`."""

    def child() -> None:
        sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if room is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        sys.exit(run(arguments))

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    return process


def contents(desk: Desk) -> Contents:
    with Store(desk.store) as store:
        rows = {name: store.sql(query) if store.exists() else [] for name, query in QUERIES.items()}
    return {name: Counter(tuple(row.values()) for row in found) for name, found in rows.items()}


def faults(desk: Desk, whole: Contents, grammar: bytes) -> Iterator[str]:
    """What is wrong with a stopped run: the store must hold whole cycles, and any file must be whole."""
    found = contents(desk)
    last = max((row[0] for row in found["grammars"]), default=-1)
    for name, rows in whole.items():
        expected = Counter({row: count for row, count in rows.items() if row[0] <= last})
        if found[name] != expected and not (name == "periods" and last < 0 and found[name] == rows):
            yield f"{name} is not as it was after cycle {last}"
    if Path(desk.store).is_file():
        with closing(sqlite3.connect(desk.store)) as connection:
            if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                yield "the store is corrupt"
    for path in desk.folder.iterdir():
        if not path.name.startswith("ims.sqlite") and path.read_bytes() != grammar:
            yield f"{path.name} is half written"


def stop(desk: Desk, arguments: list[str], how: str, share: float, seconds: float, size: int) -> int | None:
    """Stop a run after that share of its time, or of its room on the disk. Returns its exit status."""
    process = started(command(desk, arguments), int(share * size) if how == "disk" else None)
    if how != "disk":
        process.join(share * seconds)
        if process.is_alive() and process.pid:
            os.kill(process.pid, signal.SIGKILL if how == "kill" else signal.SIGINT)
    process.join()
    return process.exitcode


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--kills", type=int, default=50, help="How many runs to stop in each way.")
    parser.add_argument("--how", nargs="+", choices=["kill", "interrupt", "disk"], default=["kill"])
    parser.add_argument("--postgres", metavar="URL", help="A server on which to make and drop schemas.")
    parser.add_argument("arguments", nargs="*", help="Arguments for `sls cycle`, after --.")
    given = parser.parse_args()
    with fresh_desk(given.postgres) as desk:
        with redirect_stdout(sys.stderr):
            if run(command(desk, given.arguments)):
                return 1
        whole, grammar = contents(desk), (desk.folder / OUT).read_bytes()
        size = 4 * max(path.stat().st_size for path in desk.folder.iterdir())  # The log outgrows the store.
    with fresh_desk(given.postgres) as desk:
        began = time.monotonic()
        started(command(desk, given.arguments)).join()
        seconds = time.monotonic() - began
    chance, failures = random.Random(1965), 0
    for how in given.how:
        reached: Counter[int] = Counter()
        while reached.total() < given.kills:
            with fresh_desk(given.postgres) as desk:
                began = time.monotonic()
                status = stop(desk, given.arguments, how, share := chance.random(), seconds, size)
                # The blows follow the length of a run, which changes with the machine's load.
                if how != "disk":
                    seconds = 1.03 * seconds if status else time.monotonic() - began
                if status == 0:  # It ended before the blow, which does not count.
                    continue
                found = list(faults(desk, whole, grammar))
                if how == "disk" and status != 2:
                    found.append(f"the exit status is {status}")
                reached[len(contents(desk)["grammars"])] += 1
                (resumed := started([*command(desk, given.arguments), "--resume"])).join()
                if resumed.exitcode or (desk.folder / OUT).read_bytes() != grammar or contents(desk) != whole:
                    found.append("it resumes to another grammar or store")
                failures += bool(found)
                for fault in found:
                    print(f"{how} at {share:.3f}: {fault}")
        print(f"{how}: {given.kills} stopped; by versions in the store: {dict(sorted(reached.items()))}")
    print(f"{failures} failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
