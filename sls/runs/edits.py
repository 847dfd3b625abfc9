"""A grammar file that is edited by hand, kept step by step as versions of a run."""

from pathlib import PurePath
from typing import NamedTuple

from ims.reader import Reader
from ims.records import Entry, File, Run
from ims.writer import Writer
from interfaces.ims_lrs import load_grammar
from lrs.grammar import Grammar
from lrs.requests import renumbered
from sls.runs.history import COMMAND, last_run
from sls.runs.state import RunState
from sls.settings import Settings


class Standing(NamedTuple):
    """Where a file stands in the run that `--resume` goes on with."""

    run: Run
    entries: list[Entry]
    version: int | None
    """The last that has the file's very bytes."""

    @property
    def versions(self) -> list[int]:
        """New text changes no grammar, so it is passed over."""
        return [entry.version for entry in self.entries if entry.version and entry.cause != "text"]

    @property
    def is_newest(self) -> bool:
        """Whether the run would go on from the file."""
        return self.version is not None and self.version >= self.versions[-1]


def standing(reader: Reader, file: File) -> Standing | None:
    """None if the last run is of another grammar: it has neither the file's name nor its bytes."""
    run = last_run(reader.runs())
    if not run or run.level != "syntactic" or not (entries := reader.entries(run.number)):
        return None
    version = reader.version_in(run.number, file.content)
    path = PurePath(file.name)
    if (
        version
        or run.name == path.stem
        or path.name in (PurePath(n).name for n in reader.file_names(run.number))
    ):
        return Standing(run, entries, version)
    return None


def keep_edit(writer: Writer, grammar: Grammar, file: File, settings: Settings) -> int:
    """Make the file the newest version of its run, or the first of a new one, which has no text yet."""
    found = standing(writer, file)
    if found and found.version and found.is_newest:
        return found.version
    if found:
        state = RunState(found.run, settings, [], None, found.entries)
        state.grammar = load_grammar(writer, found.versions[-1])
        version = state.add_version(writer, renumbered(grammar, state.grammar), "edit")
    else:
        stored = settings.model_dump(mode="json", exclude={"workers"})
        number = writer.add_run(COMMAND, "syntactic", "text", PurePath(file.name).stem, stored)
        writer.update_run(number, finished=True)
        version = RunState(writer.run(number), settings, [], None).add_version(writer, grammar, "start")
    writer.add_file(version, file)
    return version
