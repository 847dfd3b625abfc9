"""A temporary store on which a run can be tried out, leaving the real one as it is."""

from ims.store import Store


def rehearsal(store: Store, command: str | None = None) -> Store:
    """It has the vetoes, and what is needed to go on with the last run of `command`, if there is one."""
    scratch = Store()
    if not store.exists():
        return scratch
    with store.reading() as reader, scratch.writing() as writer:
        for key in reader.vetoes():
            writer.veto(key)
        for run in [run for run in reader.runs() if run.command == command][-1:]:
            first = writer.add_run(run.command, run.level, run.method, run.name, run.settings)
            dev = run.dev_text and writer.add_text(reader.lines(run.dev_text))
            writer.update_run(first, id=run.number, finished=run.finished, dev_text=dev)
            for period in reader.periods(run.number):
                text = period.text and writer.add_text(reader.lines(period.text))
                writer.add_period(run.number, period.name, period.size, text, period.digests)
            for kind, guide in reader.guides(run.number).items():
                writer.set_guide(run.number, kind, writer.add_text(reader.lines(guide)))
            entries = reader.entries(run.number)
            for entry in entries:
                step = writer.add_step(run.number, entry.cycle, entry.cause, entry.basis)
                writer.add_figures(step, entry.figures)
                writer.add_changes(step, reader.changes(entry.step).values())
                version = None
                if entry.version and (entry is entries[0] or entry is entries[-1]):
                    version = writer.add_version(reader.version(entry.version), None)
                if entry.restored and entry is entries[-1]:
                    writer.update_step(
                        step, restored=writer.add_version(reader.version(entry.restored), None)
                    )
                writer.update_step(
                    step,
                    version=version,
                    stable=entry.stable,
                    ending=entry.ending,
                    reason=entry.reason,
                    period=entry.period,
                )
    return scratch
