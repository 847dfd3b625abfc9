"""`log`: the versions of a grammar, and their changes."""

from ims.store import Store
from sls.runs.history import History, history_of, last_run


def log(store: Store, run: int | None = None, every: bool = False) -> list[History]:
    """The history of one run (by default, the last of `cycle`), or of every run."""
    with store.reading() as reader:
        runs = reader.runs()
        if not every:
            runs = [reader.run(run) if run is not None else last_run(runs) or reader.run()]
        return [history_of(reader, each) for each in runs]
