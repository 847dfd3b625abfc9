"""`report`: any run, at any level, in a form fit to publish (§7)."""

import json

from ims.report.model import Block, Code, Figure, Heading, Report
from ims.store import Store
from sls.runs import account
from sls.runs.history import history_of


def report(store: Store, run: int | None = None) -> Report:
    """A run (the last, by default): curves by cycle, each change with its evidence, and its clumps."""
    with store.reading() as reader:
        history = history_of(reader, reader.run(run))
        sections = reader.sections(history.run.number)
        version = history.stages[-1].entry.version if history.stages else None
        if history.run.level == "semantic" and version and history.stages[-1].entry.cause != "syntax":
            from interfaces.ims_lrs import load_grammar
            from sls.levels.semantic.report import semantic_sections

            sections = [*sections, *semantic_sections(load_grammar(reader, version))]
        clumped = ((stage.entry.cycle, reader.groups(stage.entry.step)) for stage in reversed(history.stages))
        cycle, groups = next((found for found in clumped if found[1]), (0, []))
    blocks: list[Block] = [Heading("Text"), account.periods_table(history)]
    if any(stage.entry.figures for stage in history.stages):
        taken = {block.name for block in sections if isinstance(block, Figure)}
        curves = (curve for curve in account.curves(history) if curve.name not in taken)
        blocks += [Heading("Cycles"), account.figures_table(history), *curves]
    if changed := [stage for stage in history.stages if stage.changes or stage.accounts]:
        blocks += [Heading("Changes"), *(block for stage in changed for block in account.evidence(stage))]
    if groups:
        blocks += [Heading(f"Clumps of cycle {cycle}"), *account.clump_tables(groups)]
    about = history.run
    settings = (f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in about.settings.items())
    blocks += [*sections, Heading("Settings"), Code("\n".join(settings))]
    state = "" if about.finished else "; not finished"
    return Report(account.title_of(history), blocks, f"The {about.level} level{state}")
