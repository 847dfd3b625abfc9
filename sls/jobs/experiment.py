"""`experiment`: §8 as published. Its data go from LRS through IMS to ACS, and its clumps back to IMS."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import acs
from acs.table import Table
from ims.records import Size, Tally
from ims.report import Report
from ims.sections import to_json
from ims.store import Store
from interfaces.acs_ims import groups_of
from interfaces.ims_acs.arrays import load_incidence
from lrs.grammar import Grammar
from lrs.sentence import Sentence
from sls.errors import SlsError
from sls.section8 import data_base
from sls.section8.phases import Phases, phases
from sls.section8.report import report
from sls.settings import Settings

RESULTS_FORMAT = 1


@dataclass(frozen=True, eq=False)
class Experiment:
    """The outcome of the experiment."""

    data: data_base.DataBase
    phases: Phases
    report: Report
    settings: Settings
    run: int
    """Its number in the store."""

    def results(self, files: Iterable[Mapping[str, str]] = ()) -> dict[str, Any]:
        """What `results.json` holds. F is in the order of `classes`; N and `connection` in that of `kept`."""
        found, kept = self.phases, self.phases.kept
        trivial = {acs.EMPTY: "empty", acs.UNIVERSE: "universe"}
        outcomes = found.search.outcomes.tolist()
        return {
            "format": RESULTS_FORMAT,
            "settings": _settings(self.settings),
            "inputs": {"digests": self.data.digests, "files": list(files)},
            "figures": found.figures,
            "classes": list(found.table.objects),
            "found_at": self.data.found_at,
            "incidence": data_base.classes_of_strings(found.table),
            "F": found.frequency.astype(int).tolist(),
            "kept": kept,
            "N": found.reduced.normalised.tolist(),
            "connection": found.reduced.connection.tolist(),
            "pivots": {name: trivial.get(end, end) for name, end in zip(kept, outcomes, strict=True)},
            "gr_clumps": [[kept[kind] for kind in clump] for clump in acs.members(found.search.clumps)],
            "gr_clumps_in_other_orders": found.other_orders,
            "k_clumps": [[kept[kind] for kind in clump] for clump in found.k_clumps],
            "in_no_clump": found.unplaced,
        }


def experiment(
    grammar: Grammar | None = None,
    sentences: Iterable[Sentence] | None = None,
    settings: Settings | None = None,
    *,
    table: Table | Mapping[str, Iterable[str]] | None = None,
    store: Store | None = None,
    name: str = "the given data",
) -> Experiment:
    """Run it on a grammar and a text, or on a table of strings × classes. The default store is in memory."""
    settings = settings or Settings()
    if grammar is not None and sentences is not None and table is None:
        data = data_base.from_text(grammar, list(sentences), settings.experiment.strings == "occurrences")
    elif grammar is None and sentences is None and table is not None:
        data = data_base.from_table(table if isinstance(table, Table) else acs.table_of(table))
    else:
        raise SlsError("the experiment needs either a grammar and a text, or an incidence table")
    if store:
        return _through(store, data, settings, name)
    with Store() as own:
        return _through(own, data, settings, name)


def _through(store: Store, data: data_base.DataBase, settings: Settings, name: str) -> Experiment:
    size, given = data.size or Size(), data.table
    with store.writing() as writer:
        run = writer.add_run("experiment", "syntactic", "1965", name, _settings(settings))
        writer.add_period(run, name, size)
        step = writer.add_step(run, 1, "cycle")
        incidence = Tally.of_matrix(
            "incidence", given.objects, given.properties, given.values, ("class", "string")
        )
        writer.add_tallies(step, [incidence], size)

        classes, strings, counts = load_incidence(writer, run, "incidence")
        found = phases(acs.table_of(counts, classes, strings), settings.experiment, settings.seed)

        writer.add_tallies(step, [Tally.of_matrix("coincidence", classes, classes, found.frequency)], size)
        gr_clumps = groups_of("coincidence", "GR-clump", found.search.clumps, found.kept)
        writer.add_groups(step, gr_clumps + groups_of("coincidence", "K-clump", found.k_clumps, found.kept))
        writer.add_figures(step, found.figures)
        written = report(data, found, settings.experiment, name)
        writer.update_run(run, finished=True, sections=to_json(written.blocks))
    return Experiment(data, found, written, settings, run)


def _settings(settings: Settings) -> dict[str, Any]:
    return settings.experiment.model_dump(mode="json") | {"seed": settings.seed}
