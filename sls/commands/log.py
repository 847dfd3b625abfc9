"""`sls log`."""

import click

from sls.commands import options
from sls.commands.inputs import open_store
from sls.commands.output import show_json


@click.command("log", cls=options.Command)
@options.run
@click.option("--all", "every", is_flag=True, help="Every run in the store.")
@click.option("--refused", is_flag=True, help="List the changes that were refused too.")
@options.store
@options.as_json
def command(run: int | None, every: bool, refused: bool, store: str, as_json: bool) -> None:
    """List the versions of a grammar, and the changes that made each."""
    from ims.report import Block, Heading, to_terminal
    from sls.runs.account import change_lists, figures_table, title_of
    from sls.runs.history import log

    options.refuse("with --all", every, "run")
    with open_store(store) as opened:
        histories = log(opened, run, every)
    blocks: list[Block] = []
    for history in histories:
        if as_json:
            for record in history.records():
                show_json(record)
        else:
            blocks += [Heading(title_of(history)), figures_table(history), *change_lists(history, refused)]
    to_terminal(blocks)
