"""Word classes against gold tags: many-to-one accuracy, V-measure and the Hughes–Atwell score."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from acs.errors import AcsError
from acs.tags.items import Cells, tally

HUGHES_ATWELL_WORDS = 195


class CurvePoint(NamedTuple):
    """The Hughes–Atwell score of a prefix of the tags. Compare scores only at equal numbers of clusters."""

    bits: int
    clusters: int
    score: float


class ClassScores(NamedTuple):
    """Percentages. Words with no class count in `coverage` alone."""

    classes: int
    tokens: int
    coverage: float
    many_to_one: float
    homogeneity: float
    completeness: float
    v_measure: float
    hughes_atwell: tuple[CurvePoint, ...]
    """A point for each prefix length; one point, with 0 bits, if the classes are not bit strings."""


def class_scores(classes: Mapping[str, str], tagged: Iterable[tuple[str, str]]) -> ClassScores:
    """Score each word's class against the (word, gold tag) of every token."""
    gold = Counter(tagged)
    known = {pair: count for pair, count in gold.items() if pair[0] in classes}
    if not known:
        raise AcsError("no word of the tagged text has a class")
    table = tally(
        np.unique([classes[word] for word, _ in known], return_inverse=True)[1],
        np.unique([tag for _, tag in known], return_inverse=True)[1],
        np.array(list(known.values())),
    )
    tokens = int(table.counts.sum())
    best = np.maximum.reduceat(table.counts, np.flatnonzero(np.diff(table.rows, prepend=-1)))
    homogeneity, completeness = _explained(table), _explained(Cells(table.columns, table.rows, table.counts))
    return ClassScores(
        len(best),
        tokens,
        100 * tokens / gold.total(),
        100 * int(best.sum()) / tokens,
        100 * homogeneity,
        100 * completeness,
        200 * homogeneity * completeness / (homogeneity + completeness or 1),
        _curve(classes, known),
    )


def _explained(table: Cells) -> float:
    """1 − H(column | row) / H(column)."""
    rows, columns, counts = table
    whole = -(counts * np.log(np.bincount(columns, counts)[columns] / counts.sum())).sum()
    left = -(counts * np.log(counts / np.bincount(rows, counts)[rows])).sum()
    return float(1 - left / whole) if whole else 1.0


def _curve(classes: Mapping[str, str], gold: Mapping[tuple[str, str], int]) -> tuple[CurvePoint, ...]:
    """A word's k-th most frequent tag weighs (5 − k) / 4. A cluster scores the weight of its heaviest tag."""
    tags: dict[str, Counter[str]] = {}
    for (word, tag), count in sorted(gold.items()):
        tags.setdefault(word, Counter())[tag] = count
    words = sorted(tags, key=lambda word: -tags[word].total())[:HUGHES_ATWELL_WORDS]
    paths = all(classes[word] and not classes[word].strip("01") for word in tags)
    points = []
    for bits in range(1, max(len(classes[word]) for word in words) + 1) if paths else [0]:
        clusters: dict[str, Counter[str]] = {}
        for word in words:
            quarters = {tag: 4 - rank for rank, (tag, _) in enumerate(tags[word].most_common(4))}
            clusters.setdefault(classes[word][: bits or None], Counter()).update(quarters)
        weight = sum(max(cluster.values()) for cluster in clusters.values()) / 4
        points.append(CurvePoint(bits, len(clusters), 100 * weight / len(words)))
    return tuple(points)
