"""`sls convert`."""

from pathlib import Path

import click

from lrs.text.writing import write_atomically
from sls.commands import options
from sls.commands.inputs import load_grammar
from sls.commands.output import say, show_json
from sls.commands.writing import check_unused


@click.command("convert", cls=options.Command)
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@options.start
@options.encoding
@options.as_json
@options.force
def command(
    source: str, target: Path, start: str | None, encoding: str | None, as_json: bool, force: bool
) -> None:
    """Write a grammar in another format: .lark, .pcfg or .cfg, by the extension of OUT.

    `sls convert english.lark my.lark` makes a copy of the bundled grammar to edit.
    """
    from lrs.formats import format_of
    from sls.bench.convert import convert

    format = format_of(target)
    text, notices = convert(load_grammar(source, start, encoding), format, target.parent)
    check_unused(target, force, text.encode())
    write_atomically(target, text)
    for notice in (*notices, f"Wrote {target}."):
        say(notice)
    if as_json:
        show_json({"out": str(target), "format": format, "notices": list(notices)})
