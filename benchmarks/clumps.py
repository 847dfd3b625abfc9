"""The speed and memory of `clump`, with every object as a pivot, and how well it recovers planted blocks."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy import sparse

import acs
from benchmarks.measuring import SLS, measured
from tests.acs import reference

KINDS = {
    "planted": "50 groups; 30 properties each, two thirds from the group's own",
    "zipf": "60 draws each from a Zipf law, as frequencies",
    "random": "20 properties each, with no structure",
    "hard": "200 properties each, with no structure",
}


def incidence(kind: str, objects: int, properties: int, seed: int) -> sparse.csr_array:
    """A table of one of the kinds."""
    random = np.random.default_rng(seed)
    each = {"planted": 30, "zipf": 60, "random": 20, "hard": 200}[kind]
    columns = random.integers(properties, size=(objects, each))
    if kind == "zipf":
        law = 1 / np.arange(1, properties + 1)
        columns = random.choice(properties, (objects, each), p=law / law.sum())
    if kind == "planted":
        columns[:, :20] = columns[:, :20] // 50 * 50 + random.integers(50, size=(objects, 1))
    cells = np.ones(columns.size), (np.repeat(np.arange(objects), each), columns.ravel())
    return sparse.csr_array(cells, shape=(objects, properties))


def write(table: sparse.csr_array, path: Path, wide: bool) -> None:
    """As CSV."""
    with path.open("w") as file:
        if wide:
            print("object", *(f"p{j}" for j in range(table.shape[1])), sep=",", file=file)
            for i in range(table.shape[0]):
                digits = np.full(2 * table.shape[1], ord(","), np.uint8)
                digits[1::2] = table[[i]].toarray()[0].clip(0, 9) + ord("0")
                print(f"o{i}{digits.tobytes().decode()}", file=file)
        else:
            print("object,property,count", file=file)
            file.writelines(f"o{i},p{j},{count:g}\n" for (i, j), count in table.todok().items())


def command(options: argparse.Namespace) -> None:
    """Time the whole command, from the file to the printed tables."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for kind in options.kinds:
            write(incidence(kind, options.objects, 4 * options.objects, options.seed), path, options.wide)
            for flags in [], ["--control", "1965"]:
                cpu, wall, memory, _ = measured(
                    folder, *SLS, "clump", path, *flags, "--workers", options.workers
                )
                print(
                    kind,
                    *flags,
                    f"{cpu:.1f} s of CPU, {wall:.1f} s of wall time, {memory:.0f} MB",
                    flush=True,
                )


def against_reference(options: argparse.Namespace) -> None:
    """Connections and GR-clumps, beside the plain NumPy of the tests. Both must find the same clumps."""
    for kind in options.kinds:
        table = incidence(kind, options.objects, 4 * options.objects, options.seed)
        acs.gr_clumps(acs.connections(table), acs.random_starts(options.objects, 1, 0))  # Loads the kernels.
        times = [time.process_time()]
        connection = acs.connections(table)
        times.append(time.process_time())
        ours = acs.members(acs.gr_clumps(connection, chance=True).clumps)
        times.append(time.process_time())
        connection = reference.connections(table.toarray())
        times.append(time.process_time())
        theirs = reference.gr_clumps(reference.less_chance(connection))
        quick, slow = np.diff([*times, time.process_time()]).reshape(2, 2)
        print(
            f"{kind}: {quick.sum():.2f} s against {slow.sum():.1f} s, {slow.sum() / quick.sum():.0f}×;",
            f"the search alone {slow[1] / quick[1]:.0f}×; same clumps: {ours == theirs}",
        )


def recovery(options: argparse.Namespace) -> None:
    """The adjusted Rand index of component sets and of cores, over 10 shuffled tables of 12 × 15 blocks."""
    from sklearn.metrics import adjusted_rand_score

    random = np.random.default_rng(options.seed)
    for count, inside, outside in (3, 0.8, 0.1), (8, 0.8, 0.1), (20, 0.6, 0.05), (5, 0.6, 0.2):
        scores = []
        for _ in range(10):
            rows, columns = (random.permutation(count * size) % count for size in (12, 15))
            odds = np.where(rows[:, None] == columns, inside, outside)
            found = acs.classify(random.random(odds.shape) < odds)
            for groups in found.component_sets, found.cores:
                labels = {x: number for number, group in enumerate(groups) for x in group}
                scores.append(adjusted_rand_score(rows, [labels.get(x, -1) for x in range(len(rows))]))
        sets, cores = np.reshape(scores, (-1, 2)).mean(axis=0)
        print(
            f"{count} blocks, filled {inside} against {outside}: component sets {sets:.2f}, cores {cores:.2f}"
        )


def main() -> None:
    """Run one of the three."""
    tasks = {"command": command, "reference": against_reference, "recovery": recovery}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS), help=str(KINDS))
    parser.add_argument("--objects", type=int, default=5000, help="there are four times as many properties")
    parser.add_argument("--wide", action="store_true", help="write every zero")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--seed", type=int, default=7)
    options = parser.parse_args()
    tasks[options.task](options)


if __name__ == "__main__":
    main()
