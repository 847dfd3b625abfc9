"""`experiment`: §8 as published. Its data go from LRS through IMS to ACS, and its clumps back to IMS."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import acs
from acs.table import IncidenceTable
from ims.records import Size, Tally
from ims.report import Block, Report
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
from sls.experiment import data_base, report
from sls.experiment.density import Density, too_dense
from sls.experiment.diagram_report import from_the_diagrams
from sls.experiment.diagrams import Diagram, as_diagrams, compiled
from sls.experiment.homeostat import Homeostat, homeostat
from sls.experiment.homeostat_report import second_part, second_summary
from sls.experiment.phases import Phases, phases
from sls.settings import Settings

RESULTS_FORMAT = 1


@dataclass(frozen=True, eq=False)
class Experiment:
    """The outcome of the experiment."""

    data: data_base.DataBase
    phases: Phases
    density: Density | None
    """Its causes, if the classes are too dense to clump."""
    homeostat: Homeostat | None
    grammar: Grammar | None
    """The rules that were given, or that the diagrams gave."""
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
            "second_reading": None,  # Format 1 has the key.
            "too_dense": self.density and self.density._asdict(),
            "homeostat": self.homeostat and self.homeostat.results(),
        }

    def summary(self) -> list[Block]:
        """What the terminal shows."""
        second = second_summary(self.homeostat) if self.homeostat else []
        return report.summary(self.phases, self.density) + second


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
    trees: Iterable[Diagram] | None = None,
    table: IncidenceTable | Mapping[str, Iterable[str]] | None = None,
    store: Store | None = None,
    name: str = "the given data",
    conventions: str = "",
) -> Experiment:
    """Run it on a grammar and a text, or on a table of strings × classes. The default store is temporary.

    `trees` are diagrams. They give the rules, unless a grammar has been compiled from them already, and the
    text, unless there is another. The report quotes their `conventions`.
    """
    settings, diagrams = settings or Settings(), [] if trees is None else as_diagrams(trees)
    own, text = settings.experiment, diagrams if sentences is None else sentences
    if table is None and (grammar or diagrams) and (diagrams or sentences is not None):
        grammar = grammar or compiled(diagrams)
        read = [sentence for sentence in as_sentences(text, settings.language) if sentence.tokens]
        data = data_base.from_text(grammar, read, own.strings == "occurrences")
        if own.classes == "narrowest":
            data = data._replace(table=data_base.narrowest(data.table, grammar))
    elif table is None or grammar or diagrams or sentences is not None:
        raise SlsError("the experiment needs a grammar and a text, or diagrams, or else an incidence table")
    elif own.classes == "narrowest":
        raise SlsError("only a grammar tells which classes are narrowest, and a table has none")
    elif own.homeostat:
        raise SlsError("the homeostat needs a grammar and a text, and a table has neither")
    else:
        data = data_base.from_table(table if isinstance(table, IncidenceTable) else acs.table_of(table))

    runs = homeostat(grammar, read, settings) if grammar and own.homeostat else None
    drawn = list(from_the_diagrams(diagrams, grammar, conventions)) if grammar and diagrams else []
    planned = list(second_part(runs, read)) if runs else []
    with nullcontext(store) if store else Store() as opened, opened.writing() as writer:
        run = writer.add_run("experiment", "syntactic", "1965", name, _settings(settings))
        found = _through(writer, run, data, settings, name)
        density = too_dense(found, grammar)
        blocks = [*report.first_part(data, found, density, drawn, own), *planned, *report.checking(data)]
        writer.update_run(run, finished=True, sections=to_json(blocks))
    written = Report(report.TITLE, blocks, f"§8 of Pendergraft and Dale (1965), run on {name}")
    return Experiment(data, found, density, runs, grammar, written, settings, run)


def _through(writer: Writer, run: int, data: data_base.DataBase, settings: Settings, name: str) -> Phases:
    size, given = data.size or Size(), data.table
    writer.add_period(run, name, size)
    step = writer.add_step(run, 1, "cycle")
    incidence = Tally.of_matrix(
        "incidence", given.objects, given.properties, given.values, ("class", "string")
    )
    writer.add_tallies(step, [incidence], size)

    classes, strings, counts = load_incidence(writer, run, "incidence")
    found = phases(acs.table_of(counts, classes, strings), settings.experiment, settings.seed)

    names = found.table.objects
    writer.add_tallies(step, [Tally.of_matrix("coincidence", names, names, found.frequency)], size)
    clumps = groups_of("coincidence", "gr", found.search.clumps, found.kept)
    writer.add_groups(step, clumps + groups_of("coincidence", "k", found.k_clumps, found.kept))
    writer.add_figures(step, found.figures)
    return found


def _settings(settings: Settings) -> dict[str, Any]:
    return settings.experiment.model_dump(mode="json") | {"seed": settings.seed}
