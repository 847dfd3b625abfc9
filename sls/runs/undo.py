"""`undo`: bring back an earlier version, as a new one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ims.records import Entry, Run
from ims.store import Store
from interfaces import ims_lrs, lrs_ims
from lrs.grammar import Grammar
from sls.errors import SlsError
from sls.runs.history import COMMAND


class Restored(NamedTuple):
    """An earlier grammar that is the last of its run again."""

    grammar: Grammar
    run: Run
    version: int
    restored: int
    """The version that it is a copy of."""


def undo(store: Store, version: int | None = None) -> Restored:
    """Add a copy of a version to its run. By default, undo the last step of the last run."""
    with store.reading() as reader:
        run = reader.run(None if version is None else reader.entry(version).run, COMMAND)
    with store.writing() as writer:
        entries = [entry for entry in writer.entries(run.number) if entry.cause != "syntax"]
        wanted = _before_last(entries) if version is None else version
        earlier = next((entry for entry in entries if entry.version == wanted), None)
        if wanted is None or earlier is None:
            raise SlsError(f"run {run.number} has no earlier version to go back to")
        last = entries[-1]
        assert last.version
        current = ims_lrs.load_grammar(writer, last.version)
        # The numbers that later versions used are never given out again.
        grammar = replace(
            ims_lrs.load_grammar(writer, wanted),
            last_rule_number=current.last_rule_number,
            last_numeral=current.last_numeral,
        )
        step = writer.add_step(run.number, last.cycle, "undo")
        new = lrs_ims.store_grammar(writer, grammar, (last.version, current))
        writer.update_step(step, version=new, restored=wanted)
        if not any(entry.cause in ("text", "edit") for entry in entries if entry.step > earlier.step):
            writer.add_figures(step, earlier.figures)  # They were measured on the same text.
    return Restored(grammar, run, new, wanted)


def _before_last(entries: Sequence[Entry]) -> int | None:
    """One undo after another goes further back. New text changes no grammar, so it is passed over."""
    index = len(entries) - 1
    while index > 0 and entries[index].cause in ("undo", "text"):
        restored = entries[index].restored
        index = [entry.version for entry in entries].index(restored) if restored else index - 1
    return entries[index - 1].version if index > 0 else None
