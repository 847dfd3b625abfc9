"""What happened in a run, step by step."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from ims.reader import Reader
from ims.records import Change, Entry, Period, Run
from ims.store import Store

COMMAND = "cycle"


class Stage(NamedTuple):
    """A step, with the changes that it kept or refused, by their numbers in the store."""

    entry: Entry
    changes: dict[int, Change]
    accounts: dict[str, str] | None = None
    """What each operation examined, and what came of it."""

    @property
    def kept(self) -> dict[int, Change]:
        """The changes that were made."""
        return {number: change for number, change in self.changes.items() if change.kept}


class History(NamedTuple):
    """A run."""

    run: Run
    periods: list[Period]
    stages: list[Stage]

    def records(self) -> list[dict[str, Any]]:
        """One object for each stage, as `--json` prints them."""
        return [
            {
                "run": self.run.number,
                "level": self.run.level,
                **{
                    name: getattr(entry, name)
                    for name in ("cycle", "version", "cause", "period", "stable", "ending", "reason")
                },
                **{name: plain_number(value) for name, value in entry.figures.items()},
                "changes": [_change_record(number, change) for number, change in changes.items()],
                "operations": accounts or {},
            }
            for entry, changes, accounts in self.stages
        ]


def last_run(runs: Sequence[Run]) -> Run | None:
    """The run that `--resume` goes on with."""
    return next((run for run in reversed(runs) if run.command == COMMAND), None)


def resumable(store: Store) -> Run | None:
    """The same in a store, which may not exist yet."""
    if not store.exists():
        return None
    with store.reading() as reader:
        return last_run(reader.runs())


def history_of(reader: Reader, run: Run) -> History:
    """A run as the store has it."""
    stages = [
        Stage(each, reader.changes(each.step), reader.accounts(each.step))
        for each in reader.entries(run.number)
    ]
    return History(run, reader.periods(run.number), stages)


def plain_number(value: float) -> int | float | None:
    """A count as an integer, and None for what is unknown or infinite."""
    if not math.isfinite(value):
        return None
    return int(value) if value.is_integer() else value


def _change_record(number: int, change: Change) -> dict[str, Any]:
    shown = {name: value for name, value in change._asdict().items() if name not in ("requests", "batch")}
    return {"request": number, **shown, "gain": plain_number(change.gain)}


def log(store: Store, run: int | None = None, every: bool = False) -> list[History]:
    """The history of one run (by default, the last of `cycle`), or of every run."""
    with store.reading() as reader:
        runs = reader.runs()
        if not every:
            runs = [reader.run(run) if run is not None else last_run(runs) or reader.run()]
        return [history_of(reader, each) for each in runs]
