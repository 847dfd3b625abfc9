"""What the store costs: python -m benchmarks.store [--store URL]. Times are CPU seconds of this process."""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np

import sls
from ims import Size, Store, Tally
from interfaces import ims_lrs, lrs_ims
from lrs.grammar import Grammar, grammar_of

Result = TypeVar("Result")


def timed(label: str, work: Callable[[], Result]) -> Result:
    began = time.process_time()
    result = work()
    print(f"{label:<52}{time.process_time() - began:7.3f} s")
    return result


def refined(size: int) -> Grammar:
    """Binary rules over 1,000 classes, as a refined treebank grammar has."""
    choose = random.Random(size)
    names = [f"np_{number}" for number in range(1000)]
    return grammar_of(
        (choose.choice(names), choose.choices(names, k=2), choose.random()) for _ in range(size)
    )


def measure(store: Store, size: int) -> None:
    grammar = refined(size)
    names = [f"class_{number}" for number in range(size // 300)]
    tally = Tally.of_matrix(
        "coincidence", names, names[:1] * 300, np.random.default_rng(0).random((len(names), 300))
    )
    with store.writing() as writer:
        run = writer.add_run("benchmark", "syntactic", "text", "random", {})
        step = writer.add_step(run, 1, "cycle")
        version = timed(f"store {size:,} rules", lambda: lrs_ims.store_grammar(writer, grammar))
        loaded = timed("load them", lambda: ims_lrs.load_grammar(writer, version))
        timed(f"store {size:,} cells", lambda: writer.add_tallies(step, [tally], Size(1, 1)))
        timed("load them", lambda: writer.tally(step, "coincidence"))
    assert loaded == grammar
    timed("find class:class_7", lambda: sls.find("class:class_7", store, limit=50))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", help="An empty PostgreSQL database. By default, a temporary SQLite file.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ims.sqlite")
        with Store(arguments.store or path) as store:
            timed("make a new store", lambda: store.record("benchmark", "syntactic", []))
            for size in (30_000, 300_000):
                measure(store, size)
        if path.exists():
            print(f"file: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
