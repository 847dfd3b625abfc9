"""Steering the run: cycles, offers, vetoes and undoing. Each new version is written to the grammar's file."""

from functools import partial
from itertools import groupby
from operator import itemgetter

from pydantic import PositiveInt

from lrs.formats import format_of
from lrs.grammar import spell_rule
from lrs.trees.brackets import from_brackets
from sls.errors import SlsError
from sls.loop.vetoes import vetoing
from sls.runs.accept import accept as accept_in
from sls.runs.edits import Standing
from sls.runs.undo import undo as undo_in
from sls.runs.veto import veto as veto_in
from sls.workbench import tasks
from sls.workbench.desk import Desk, Record
from sls.workbench.trees import drawn


def overview(desk: Desk) -> Record:
    """The vetoes, and the last version that has changes."""
    found = desk.standing()
    query = "SELECT MAX(version) AS version FROM requests WHERE run = :run AND kept = 1"
    last = desk.rows(query, run=found.run.number)[0]["version"] if found else None
    return {"vetoes": _vetoes(desk), "changed": last}


def cycle(desk: Desk, digest: str, cycles: PositiveInt | None = None) -> None:
    """So many more, or until the run ends. The whole cycles of one that is cancelled are kept."""
    project = desk.project
    format_of(project.grammar.path)
    with desk.changing(digest) as store:
        _check_text(desk)
        desk.keep(store)
        found = _standing(desk)
        limit = cycles and found.entries[-1].cycle + cycles
        own = project.settings.cycle.model_copy(update={"cycles": limit})
        limited = project._replace(settings=project.settings.model_copy(update={"cycle": own}))

        def write_out() -> str | None:
            with desk.turn, project.open_store() as opened:
                with opened.reading() as reader:
                    newest = found._replace(entries=reader.entries(found.run.number)).versions[-1]
                if newest in found.versions:
                    return None
                desk.write_out(opened, newest, digest)
            return f"Wrote version {newest} to {project.grammar.path}."

        desk.begin(
            "cycle",
            partial(tasks.cycle, limited, desk.draft().grammar, found.run.method == "text"),
            write_out,
        )


def propose(desk: Desk, digest: str) -> None:
    """Look for the gaps of the saved grammar."""
    with desk.changing(digest) as store:
        _check_text(desk)
        desk.keep(store)
        desk.begin("propose", partial(tasks.propose, desk.project, desk.draft().grammar))


def gaps(desk: Desk) -> list[Record]:
    """Those that the run was last offered, with what has become of each alternative."""
    found = desk.standing()
    if not (
        offers := found
        and desk.rows("SELECT * FROM offers WHERE run = :run ORDER BY offer", run=found.run.number)
    ):
        return []
    is_vetoed = vetoing(_vetoes(desk))
    made = {f"add {spell_rule(rule.left, rule.right)}" for rule in desk.draft().grammar.rules}

    def alternative(offer: Record) -> Record:
        key, trees = (
            offer["key"],
            {when: drawn(from_brackets(offer[f"tree_{when}"])) for when in ("before", "after")},
        )
        return {"key": key, "gain": offer["gain"], "made": key in made, "vetoed": is_vetoed(key), **trees}

    return [
        {"gap": gap, "sentences": sentences, "alternatives": list(map(alternative, own))}
        for (gap, sentences), own in groupby(offers, itemgetter("gap", "sentences"))
    ]


def accept(desk: Desk, digest: str, keys: list[str]) -> Record:
    """Offers, refused changes or repairs."""
    format_of(desk.project.grammar.path)
    with desk.changing(digest) as store:
        desk.keep(store)
        version = accept_in(store, keys).version
        desk.write_out(store, version, digest)
    return {"version": version}


def cancel(desk: Desk) -> None:
    """End the job."""
    if desk.job:
        desk.job.cancel()


def veto(desk: Desk, keys: list[str], lift: bool = False) -> None:
    """Keys or patterns."""
    with desk.turn, desk.project.open_store() as store:
        desk.keep_a_copy(store)  # A veto may name only classes that the store knows.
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


def _vetoes(desk: Desk) -> list[str]:
    return [row["key"] for row in desk.rows("SELECT key FROM vetoes ORDER BY key")]


def _standing(desk: Desk) -> Standing:
    if not (found := desk.standing()):
        raise SlsError(f"the store's last run is not of {desk.project.grammar.path}")
    return found


def _check_text(desk: Desk) -> None:
    found = desk.standing()
    has_own = found and desk.rows("SELECT 1 FROM periods WHERE run = :run", run=found.run.number)
    if not (desk.project.texts or has_own):
        raise SlsError("there is no text: start `sls serve` with --text")
