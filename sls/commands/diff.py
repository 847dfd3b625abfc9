"""`sls diff`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from sls.commands import options
from sls.commands.inputs import load_grammar, open_store
from sls.commands.output import say, show, show_json

if TYPE_CHECKING:
    from sls.runs.diff import Difference

_MARKS = {"added": "+", "deleted": "-", "changed": "!", "reweighted": "~"}


@click.command("diff", cls=options.Command)
@click.argument("old", required=False)
@click.argument("new", required=False)
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    default=0.01,
    help="Leave out a rule whose probability moved by no more than this; 0.01 by default.",
)
@options.encoding
@options.store
@options.as_json
def command(
    old: str | None, new: str | None, threshold: float, encoding: str | None, store: str, as_json: bool
) -> None:
    """Compare two grammars, each a version that `sls log` lists, or a file.

    NEW is by default the last version of OLD's run, and OLD the first version of the last run.
    """
    from sls.runs.diff import diff

    sides = [
        None if not name else int(name) if name.isdecimal() else load_grammar(name, None, encoding)
        for name in (old, new)
    ]
    with open_store(store) as opened:
        differences = diff(sides[0], sides[1], opened)
    shown = [found for found in differences if found.event != "reweighted" or _shift(found) > threshold]
    for found in shown:
        show_json(found._asdict()) if as_json else show(_line(found))
    if slight := len(differences) - len(shown):
        say(f"{slight:,} more rules moved by {threshold:g} or less; --threshold 0 shows them.")
    elif not shown:
        say("The grammars are the same.")


def _shift(found: Difference) -> float:
    return abs((found.new_probability or 0) - (found.old_probability or 0))


def _line(found: Difference) -> str:
    names = "  =>  ".join(dict.fromkeys(name for name in (found.old, found.new) if name is not None))
    weights = " => ".join(f"{p:.4g}" for p in (found.old_probability, found.new_probability) if p is not None)
    origins = f"  (from {', '.join(found.origins)})" if found.origins else ""
    number = "" if found.number is None else f" {found.number}"
    return f"{_MARKS[found.event]} {found.kind}{number}: {names}{origins}" + (
        f"  [{weights}]" if weights else ""
    )
