"""`sls veto`."""

import click

from sls.commands import options
from sls.commands.inputs import open_store
from sls.commands.output import say, show, show_json


@click.command("veto", cls=options.Command)
@click.argument("changes", nargs=-1, metavar="[KEY_OR_NUMBER]...")
@click.option("--lift", is_flag=True, help="Allow the changes again.")
@options.store
@options.as_json
def command(changes: tuple[str, ...], lift: bool, store: str, as_json: bool) -> None:
    """Forbid changes in every later cycle of this store, and list the vetoes in force.

    Call a change by its key, in quotes, or by its request number. In a key, * stands for any text.
    A change that was already made stays until `sls undo`.
    """
    from sls.runs.veto import veto

    options.refuse("without a change to allow", not changes, "lift")
    with open_store(store) as opened:
        vetoes = veto(opened, [int(change) if change.isdecimal() else change for change in changes], lift)
    for each in vetoes:
        show_json(each._asdict()) if as_json else show(each.key)
        if each.key in changes and not each.proposed:
            say(f"No run has proposed `{each.key}`. If it is mistyped, --lift takes it back.")
    if not vetoes:
        say("Nothing is vetoed.")
