"""`sls undo`."""

from pathlib import Path

import click

from sls.commands import options
from sls.commands.inputs import open_store
from sls.commands.output import show, show_json
from sls.commands.saving import check_out, save


@click.command("undo", cls=options.Command)
@click.argument("version", type=click.IntRange(1), required=False)
@options.grammar_out
@options.force
@options.store
@options.as_json
def command(version: int | None, out: Path | None, force: bool, store: str, as_json: bool) -> None:
    """Bring back VERSION, or the version before the last, and write it out.

    It becomes the newest version of its run, and no version is erased.
    """
    from lrs.formats import grammar_to_text
    from sls.runs.undo import undo

    with open_store(store) as opened:
        format = check_out(opened, out, force)
        done = undo(opened, version)
        with opened.reading() as reader:
            kept = [file.content for file in reader.files(done.restored) if file.format == format]
        content = kept[0] if kept else grammar_to_text(done.grammar, format).encode()
        path = save(opened, done.version, content, done.run.name, out, force)
    if as_json:
        show_json(
            {"run": done.run.number, "version": done.version, "restored": done.restored, "out": str(path)}
        )
    else:
        show(
            f"Version {done.version} of run {done.run.number} is version {done.restored} again. Wrote {path}."
        )
