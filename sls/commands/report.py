"""`sls report`."""

from pathlib import Path

import click

from sls.commands import options
from sls.commands.inputs import open_store
from sls.commands.output import say, show_json


@click.command("report", cls=options.Command)
@options.run
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Write report.html, report.md and the figures there, in place of printing.",
)
@options.force
@options.store
@options.as_json
def command(run: int | None, out: Path | None, force: bool, store: str, as_json: bool) -> None:
    """Report on a run of any command: curves by cycle, and each change with its evidence."""
    from ims.report import report_files, to_terminal
    from sls.commands.publish import publish
    from sls.runs.history import log
    from sls.runs.report import report

    with open_store(store) as opened:
        made = report(opened, run)
        if as_json:
            for record in log(opened, run, every=run is None)[-1].records():
                show_json(record)
    if out:
        publish(report_files(made), out, force)
        say(f"Wrote {out / 'report.html'} and {out / 'report.md'}.")
    elif not as_json:
        to_terminal(made)
