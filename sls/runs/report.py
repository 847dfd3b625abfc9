"""`report`: any run, at any level, in a form fit to publish (§7)."""

import json
from functools import lru_cache

from ims.reader import Reader
from ims.records import Change
from ims.report.model import Block, Code, Figure, Folded, Heading, Report
from ims.report.wording import counted
from ims.store import Store
from interfaces.ims_lrs import load_grammar
from sls.runs import account
from sls.runs.changes import Showing, change_sections
from sls.runs.examples import Examples, Shown
from sls.runs.history import COMMAND, History, Stage, history_of

FEW_CLUMPS = 20


def report(store: Store, run: int | None = None) -> Report:
    """A run (the last, by default): curves by cycle, each change with its evidence, and its clumps."""
    with store.reading() as reader:
        history = history_of(reader, reader.run(run))
        sections = reader.sections(history.run.number)
        version = history.stages[-1].entry.version if history.stages else None
        if history.run.level == "semantic" and version and history.stages[-1].entry.cause != "syntax":
            from sls.levels.semantic.report import semantic_sections

            sections = [*sections, *semantic_sections(load_grammar(reader, version))]
        clumped = ((stage.entry.cycle, reader.groups(stage.entry.step)) for stage in reversed(history.stages))
        cycle, groups = next((found for found in clumped if found[1]), (0, []))
        changes = list(change_sections(history.stages, _showing(reader, history)))
    blocks: list[Block] = [Heading("Text"), account.periods_table(history)]
    if any(stage.entry.figures for stage in history.stages):
        taken = {block.name for block in sections if isinstance(block, Figure)}
        curves = (curve for curve in account.curves(history) if curve.name not in taken)
        blocks += [Heading("Cycles"), account.figures_table(history), *curves]
    blocks += changes
    if groups:
        tables = list(account.clump_tables(groups))
        blocks.append(Heading(f"Clumps of cycle {cycle}"))
        blocks += (
            [Folded(counted(len(groups), "clump"), tables)]
            if changes and len(groups) > FEW_CLUMPS
            else tables
        )
    about = history.run
    settings = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in about.settings.items())
    blocks += [*sections, Heading("Settings"), Code("\n".join(settings))]
    state = "" if about.finished else "; not finished"
    return Report(account.title_of(history), blocks, f"The {about.level} level{state}")


def _showing(reader: Reader, history: History) -> Showing:
    """Only a grammar that learns from raw text is asked to analyse its examples."""

    @lru_cache(1)
    def under(version: int) -> Examples:
        return Examples(load_grammar(reader, version), history.run.settings.get("language"))

    def showing(stage: Stage, change: Change) -> list[Shown]:
        run, version = history.run, stage.entry.version
        if (
            version
            and change.examples
            and (run.command, run.method, run.level) == (COMMAND, "text", "syntactic")
        ):
            return under(version).of(change)
        return [Shown(text) for text in change.examples]

    return showing
