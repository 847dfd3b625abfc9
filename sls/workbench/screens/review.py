"""Steering the run: cycles, offers, vetoes and undoing. Each new version is written to the grammar's file."""

from functools import partial

from pydantic import PositiveInt

from lrs.formats import format_of
from sls.errors import SlsError
from sls.runs.edits import Standing
from sls.runs.undo import undo as undo_in
from sls.runs.veto import veto as veto_in
from sls.workbench import tasks
from sls.workbench.desk import Desk, Record


def overview(desk: Desk) -> Record:
    """The vetoes, and the last version that has changes."""
    found = desk.standing()
    query = "SELECT MAX(version) AS version FROM requests WHERE run = :run AND kept = 1"
    last = desk.rows(query, run=found.run.number)[0]["version"] if found else None
    return {
        "vetoes": [row["key"] for row in desk.rows("SELECT key FROM vetoes ORDER BY key")],
        "changed": last,
    }


def cycle(desk: Desk, digest: str, cycles: PositiveInt | None = None) -> None:
    """So many more, or until the run ends. The whole cycles of one that is cancelled are kept."""
    project = desk.project
    format_of(project.grammar.path)
    with desk.changing(digest) as store:
        _check_text(desk)
        desk.keep(store)
        found = _standing(desk)
        own = project.settings.cycle.model_copy(
            update={"cycles": cycles and found.entries[-1].cycle + cycles}
        )
        settings = project.settings.model_copy(update={"cycle": own})

        def write_out() -> str | None:
            with desk.turn, project.open_store() as opened:
                with opened.reading() as reader:
                    last = reader.entries(found.run.number)[-1]
                if last.cause != "cycle" or last in found.entries or not last.version:
                    return None
                desk.write_out(opened, last.version, digest)
            return f"Wrote version {last.version} to {project.grammar.path}."

        work = partial(tasks.cycle, project, desk.draft().grammar, settings, found.run.method == "text")
        desk.begin("cycle", work, write_out)


def cancel(desk: Desk) -> None:
    """End the job."""
    if desk.job:
        desk.job.cancel()


def veto(desk: Desk, keys: list[str], lift: bool = False) -> None:
    """Keys or patterns."""
    with desk.turn, desk.project.open_store() as store:
        if not store.exists():
            desk.keep(store)
        veto_in(store, keys, lift)


def undo(desk: Desk, digest: str, version: PositiveInt | None = None) -> Record:
    """Bring a version of the run into the file: by default, the one before the file's."""
    with desk.changing(digest) as store:
        if version and version not in (entry.version for entry in _standing(desk).entries):
            raise SlsError(f"version {version} is of another run than {desk.project.grammar.path}")
        desk.keep_a_copy(store) if version else desk.keep(store)
        if version == _standing(desk).versions[-1] and version:
            desk.write_out(store, version, digest)
            return {"version": version, "restored": version}
        done = undo_in(store, version)
        desk.write_out(store, done.version, digest, done.restored)
    return {"version": done.version, "restored": done.restored}


def _standing(desk: Desk) -> Standing:
    if not (found := desk.standing()):
        raise SlsError(f"the store's last run is not of {desk.project.grammar.path}")
    return found


def _check_text(desk: Desk) -> None:
    found = desk.standing()
    has_own = found and desk.rows("SELECT 1 FROM periods WHERE run = :run", run=found.run.number)
    if not (desk.project.texts or has_own):
        raise SlsError("there is no text: start `sls serve` with --text")
