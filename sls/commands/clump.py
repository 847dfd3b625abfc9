"""`sls clump`."""

from pathlib import Path
from typing import Any

import click

from sls.commands import options, tables
from sls.commands.output import say, show_json


@click.command(cls=options.Command)
@click.argument("table")
@click.option(
    "--measure",
    type=click.Choice(["minima", "tanimoto", "cosine", "cooccurrence"], case_sensitive=False),
    help="The measure of similarity; minima by default.",
)
@click.option(
    "--chance/--no-chance", default=None, help="Subtract chance connections; 1965 did not. On by default."
)
@click.option("--control", type=click.Choice(["1965"]), help="As published: no chance correction, no cores.")
@click.option("--transpose", is_flag=True, default=None, help="Classify the properties.")
@click.option("--presence", is_flag=True, default=None, help="Read every frequency above zero as 1.")
@click.option("--normalise", "--normalize", is_flag=True, default=None, help="Scale each object's row to 1.")
@click.option("--pivot", "pivots", metavar="NAME", multiple=True, help="Use this pivot, not all. Repeatable.")
@click.option("--random", type=click.IntRange(1), metavar="N", help="Start from N random splits.")
@click.option("--start", metavar="NAME", multiple=True, help="Start from a set with this object. Repeatable.")
@click.option("--threshold", type=float, help="The K threshold; 1, for component sets, by default.")
@click.option(
    "--k-from",
    type=click.Choice(["clumps", "connections"]),
    help="What the threshold applies to: shared GR-clumps, by default, or the connections themselves.",
)
@click.option(
    "--pairing", type=click.Choice(["dense", "sparse"]), help="Clump both sides, and pair the clumps."
)
@click.option(
    "--top",
    type=click.IntRange(1, 1000),
    default=20,
    help="How many rows a printed table has; 20 by default.",
)
@click.option("--out", metavar="FOLDER", help="Write clumps.csv and a report here.")
@tables.layout
@tables.columns
@tables.header
@tables.decimal
@options.encoding
@click.option("--config", metavar="FILE", help="The control file: one experiment or a list, as YAML.")
@options.seed
@options.workers
@options.as_json
@options.force
def command(**given: Any) -> None:
    """Classify a CSV or TSV table of objects and properties; - is stdin."""
    from acs.control import Control
    from ims import report
    from sls.clump.job import clump, records
    from sls.clump.report import clump_report, membership
    from sls.commands.publish import publish
    from sls.settings.clump import read_controls

    chosen = {name: value for name, value in given.items() if name in Control.model_fields and value != ()}
    if given["control"]:
        chosen |= {"chance": bool(given["chance"]), "cores": False}
    controls = read_controls(given["config"], **chosen)
    table = tables.load_table(given["table"], given)
    results = [clump(table, control, given["workers"]) for control in controls]
    name = "stdin" if given["table"] == "-" else Path(given["table"]).name
    if given["out"]:
        files = report.report_files(clump_report(results, name, given["top"]))
        publish(
            files | {"clumps.csv": report.to_csv(membership(results))}, Path(given["out"]), given["force"]
        )
    if given["as_json"]:
        for result in results:
            for record in records(result, given["top"]):
                show_json(record)
    else:
        report.to_terminal(clump_report(results, name, given["top"], figures=False))
    if given["out"]:
        say(f"Wrote clumps.csv, report.html and report.md in {given['out']}.")
