"""`experiment`: §8 as published. Its data go from LRS through IMS to ACS, and its clumps back to IMS."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import acs
from acs.table import IncidenceTable
from ims.records import Size, Tally
from ims.report import Report
from ims.report.wording import named
from ims.sections import to_json
from ims.store import Store
from ims.writer import Writer
from interfaces.acs_ims import groups_of
from interfaces.ims_acs.arrays import load_incidence
from lrs.grammar import Grammar
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Input
from sls.errors import SlsError
from sls.experiment import data_base
from sls.experiment.phases import Phases, phases
from sls.experiment.report import report
from sls.settings import Settings

RESULTS_FORMAT = 1


@dataclass(frozen=True, eq=False)
class Experiment:
    """The outcome of the experiment."""

    data: data_base.DataBase
    phases: Phases
    second: Phases | None
    """The same phases on each string's narrowest classes, where that is another array."""
    report: Report
    settings: Settings
    run: int
    """Its number in the store."""

    def results(self, files: Iterable[Mapping[str, str]] = ()) -> dict[str, Any]:
        """What `results.json` holds."""
        return {
            "format": RESULTS_FORMAT,
            "settings": _settings(self.settings),
            "inputs": {"digests": self.data.digests, "files": list(files)},
            "found_at": self.data.found_at,
            **_steps(self.phases),
            "second_reading": self.second and _steps(self.second),
        }


def _steps(found: Phases) -> dict[str, Any]:
    """F is in the order of `classes`, and N and `connection` in that of `kept`."""
    kept, trivial = found.kept, {acs.EMPTY: "empty", acs.UNIVERSE: "universe"}
    outcomes = found.search.outcomes.tolist()
    return {
        "figures": found.figures,
        "classes": list(found.table.objects),
        "incidence": data_base.classes_of_strings(found.table),
        "F": found.frequency.astype(int).tolist(),
        "kept": kept,
        "N": found.reduced.normalised.tolist(),
        "connection": found.reduced.connection.tolist(),
        "pivots": {name: trivial.get(end, end) for name, end in zip(kept, outcomes, strict=True)},
        "gr_clumps": [named(kept, clump) for clump in acs.members(found.search.clumps)],
        "gr_clumps_in_other_orders": found.other_orders,
        "k_clumps": [named(kept, clump) for clump in found.k_clumps],
        "in_no_clump": found.unplaced,
    }


def experiment(
    grammar: Grammar | None = None,
    sentences: Iterable[Input] | None = None,
    settings: Settings | None = None,
    *,
    table: IncidenceTable | Mapping[str, Iterable[str]] | None = None,
    store: Store | None = None,
    name: str = "the given data",
) -> Experiment:
    """Run it on a grammar and a text, or on a table of strings × classes. The default store is temporary."""
    settings = settings or Settings()
    if grammar is not None and sentences is not None and table is None:
        text = list(as_sentences(sentences, settings.language))
        data = data_base.from_text(grammar, text, settings.experiment.strings == "occurrences")
    elif grammar is None and sentences is None and table is not None:
        data = data_base.from_table(table if isinstance(table, IncidenceTable) else acs.table_of(table))
    else:
        raise SlsError("the experiment needs either a grammar and a text, or an incidence table")
    if settings.experiment.classes == "narrowest":
        if grammar is None:
            raise SlsError("only a grammar tells which classes are narrowest, and a table has none")
        data = data._replace(table=data_base.narrowest(data.table, grammar))
    with nullcontext(store) if store else Store() as opened, opened.writing() as writer:
        return _through(writer, data, grammar, settings, name)


def _through(
    writer: Writer, data: data_base.DataBase, grammar: Grammar | None, settings: Settings, name: str
) -> Experiment:
    size, given = data.size or Size(), data.table
    run = writer.add_run("experiment", "syntactic", "1965", name, _settings(settings))
    writer.add_period(run, name, size)
    step = writer.add_step(run, 1, "cycle")
    incidence = Tally.of_matrix(
        "incidence", given.objects, given.properties, given.values, ("class", "string")
    )
    writer.add_tallies(step, [incidence], size)

    classes, strings, counts = load_incidence(writer, run, "incidence")
    table = acs.table_of(counts, classes, strings)
    found = phases(table, settings.experiment, settings.seed)
    narrow = data_base.narrowest(table, grammar) if grammar else table
    second = phases(narrow, settings.experiment, settings.seed) if narrow.values.nnz < counts.nnz else None

    groups = []
    for relation, reading in ("coincidence", found), ("ambiguity", second):
        if reading:
            names = reading.table.objects
            writer.add_tallies(step, [Tally.of_matrix(relation, names, names, reading.frequency)], size)
            groups += groups_of(relation, "gr", reading.search.clumps, reading.kept)
            groups += groups_of(relation, "k", reading.k_clumps, reading.kept)
    writer.add_groups(step, groups)
    writer.add_figures(step, found.figures)
    written = report(data, found, second, settings.experiment, name)
    writer.update_run(run, finished=True, sections=to_json(written.blocks))
    return Experiment(data, found, second, written, settings, run)


def _settings(settings: Settings) -> dict[str, Any]:
    return settings.experiment.model_dump(mode="json") | {"seed": settings.seed}
