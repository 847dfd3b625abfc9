"""`sls accept`."""

from pathlib import Path

import click

from sls.commands import options
from sls.commands.inputs import open_store
from sls.commands.output import show, show_json
from sls.commands.saving import check_out, save


@click.command("accept", cls=options.Command)
@click.argument("changes", nargs=-1, required=True, metavar="KEY_OR_NUMBER...")
@options.grammar_out
@options.force
@options.store
@options.as_json
def command(changes: tuple[str, ...], out: Path | None, force: bool, store: str, as_json: bool) -> None:
    """Make changes that were offered or refused, as a new version of the last run, and write it out.

    Call a change by its key, in quotes, or by its request number. Any rule can be added: "add np -> np pp".
    """
    from lrs.formats import grammar_to_text
    from sls.runs.accept import accept

    with open_store(store) as opened:
        format = check_out(opened, out, force)
        done = accept(opened, [int(change) if change.isdecimal() else change for change in changes])
        path = save(
            opened, done.version, grammar_to_text(done.grammar, format).encode(), done.run.name, out, force
        )
    if as_json:
        show_json({"run": done.run.number, "version": done.version, "keys": done.keys, "out": str(path)})
    else:
        show(f"Version {done.version} of run {done.run.number} has: {'; '.join(done.keys)}. Wrote {path}.")
