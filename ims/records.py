"""What goes into the store and comes out of it. A record holds names and numbers, of any linguistic level."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

EXAMPLES = 3
"""The most example sentences that a statistic keeps."""
EXAMPLE_LENGTH = 400
"""The most characters that an example keeps."""


class Heading(NamedTuple):
    """What one row or column of a tally stands for."""

    name: str
    rule: int | None = None
    """The permanent number of the rule that it is, or that it is a place of."""
    place: int | None = None
    """The superscript of a place."""
    class_name: str | None = None
    """The class that a place calls for."""


@dataclass(frozen=True)
class Tally:
    """The statistics of one relation: the non-zero cells of a table of counts."""

    relation: str
    """coincidence, concatenation and application have views of their own. Any name may be used."""
    firsts: Mapping[int, Heading]
    seconds: Mapping[int, Heading]
    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    counts: NDArray[np.float64]
    examples: NDArray[np.int64] | None = None
    """For each cell, a few keys into its step's `examples`, padded with -1."""
    kinds: tuple[str, str] = ("class", "class")
    """What the rows and the columns are: class, word, rule, place, or anything else."""

    @staticmethod
    def of_matrix(
        relation: str,
        firsts: Sequence[str],
        seconds: Sequence[str],
        matrix: Any,
        kinds: tuple[str, str] = ("class", "class"),
    ) -> Tally:
        """From a dense or sparse matrix, and the names of its rows and columns."""
        import numpy as np
        from scipy.sparse import coo_array

        cells = coo_array(matrix, dtype=np.float64)
        cells.sum_duplicates()
        cells.eliminate_zeros()
        first, second = (dict(enumerate(map(Heading, names))) for names in (firsts, seconds))
        rows, columns = cells.row.astype(np.int64), cells.col.astype(np.int64)
        return Tally(relation, first, second, rows, columns, cells.data, kinds=kinds)

    @staticmethod
    def of_pairs(
        relation: str, counts: Mapping[tuple[str, str], float], kinds: tuple[str, str] = ("class", "class")
    ) -> Tally:
        """From counts by pair of names. Rows and columns are put in the order of their names."""
        import numpy as np

        firsts, seconds = (sorted({pair[side] for pair in counts}) for side in (0, 1))
        row, column = ({name: index for index, name in enumerate(names)} for names in (firsts, seconds))
        return Tally(
            relation,
            dict(enumerate(map(Heading, firsts))),
            dict(enumerate(map(Heading, seconds))),
            np.array([row[first] for first, _ in counts], np.int64),
            np.array([column[second] for _, second in counts], np.int64),
            np.array(list(counts.values()), np.float64),
            kinds=kinds,
        )

    def pairs(self) -> dict[tuple[str, str], float]:
        """The counts by pair of names."""
        cells = zip(self.rows.tolist(), self.columns.tolist(), self.counts.tolist(), strict=True)
        return {(self.firsts[row].name, self.seconds[column].name): count for row, column, count in cells}


class Group(NamedTuple):
    """A result of classification: a clump, a component set, a word class, a morpheme."""

    relation: str
    kind: str
    members: Sequence[str]
    name: str | None = None
    counts: Sequence[float] | None = None
    """How often each member occurs."""


class Change(NamedTuple):
    """A proposed change, kept or refused, with its evidence."""

    operation: str
    key: str
    summary: str
    kept: bool
    gain: float
    reason: str
    clump: Sequence[str] = ()
    examples: Sequence[str] = ()
    requests: Sequence[str] = ()
    """The requests that make it, each as JSON."""
    batch: int | None = None
    """The kept changes of one batch are carried out together, and batches in order."""
    source: str | None = None
    """What suggested it."""


@dataclass(frozen=True)
class Step:
    """One cycle, level or phase of a run that keeps no grammar."""

    figures: Mapping[str, float] = field(default_factory=dict)
    tallies: Sequence[Tally] = ()
    groups: Sequence[Group] = ()
    changes: Sequence[Change] = ()
    examples: Sequence[str] = ()
    """The sentences that the tallies' examples point to."""


class Size(NamedTuple):
    """How much text there is: the normalising factors of §7.1."""

    sentences: int = 0
    words: int = 0


class Line(NamedTuple):
    """A sentence."""

    line: int
    text: str
    detail: str | None = None
    """Whatever else its owner knows of it, as JSON."""


class Outcome(NamedTuple):
    """How a grammar fared on a sentence."""

    line: int
    text: str
    status: str
    """parsed, failed or skipped."""
    parses: float | None
    """None if they are endless, or were not counted."""
    bits: float | None


class ClassRow(NamedTuple):
    """A class in one version of a grammar."""

    numeral: int
    name: str
    origins: tuple[str, ...]
    label: str | None
    inline: bool
    learned: bool
    found: tuple[str, ...] = ()


class Descent(NamedTuple):
    """What happened to a class or a rule between a version and its parent (§7.1)."""

    kind: str
    """class or rule."""
    event: str
    """added, deleted, changed, merged (into the other) or split (from the other)."""
    number: int
    other: int | None = None


class File(NamedTuple):
    """The bytes of a grammar file."""

    name: str
    format: str
    content: bytes


@dataclass(frozen=True)
class Version:
    """A grammar, row by row."""

    start: str
    classes: Sequence[ClassRow]
    rules: Sequence[tuple[Any, ...]]
    """Each has the columns of `ims_rule` from `number` on. `symbols` is JSON, where the spelling is
    ambiguous."""
    last_rule_number: int
    last_numeral: int
    source: File | None = None


class Run(NamedTuple):
    """One run of a command."""

    number: int
    command: str
    level: str
    method: str
    name: str
    settings: dict[str, Any]
    finished: bool
    dev_text: int | None


class Period(NamedTuple):
    """Text that joined a run at one time."""

    number: int
    name: str
    size: Size
    text: int | None
    digests: list[str]
    """Of the whole files that it was taken from."""


class Entry(NamedTuple):
    """A step of a run, as it was recorded."""

    step: int
    run: int
    cycle: int
    """How many cycles the run had made by the end of this step."""
    cause: str
    """start, cycle, text, edit or undo."""
    period: int
    version: int | None
    restored: int | None
    """The version that an undo brought back."""
    stable: bool
    basis: str
    """A digest of what the step depended on: the settings of a cycle, or the grammar that a user gave."""
    time: str
    figures: dict[str, float]
    ending: str | None = None
    """stable, stalled or degenerate, if the run came to an end here."""
    reason: str | None = None
