"""`sls find`."""

import click

from sls.commands import options
from sls.commands.inputs import open_store
from sls.commands.output import say, show_json

WIDEST_CELL = 80


@click.command("find", cls=options.Command)
@click.argument("query", nargs=-1, required=True)
@options.run
@click.option(
    "--limit", type=click.IntRange(0), default=50, help="The most hits to show: 50 by default, or 0 for all."
)
@options.store
@options.as_json
def command(query: tuple[str, ...], run: int | None, limit: int, store: str, as_json: bool) -> None:
    """Retrieve statistics, rules, clumps and requests by their coordinates.

    The coordinates are class, rule, word, relation, period and cycle, joined by AND, OR and NOT:

    \b
        sls find 'class:np AND (relation:coincidence OR word:owls)'
    """
    from ims.report import Table, to_terminal
    from ims.retrieval import Hit
    from sls.runs.queries import find

    with open_store(store) as opened:
        hits = find(" ".join(query), opened, run, limit + 1 if limit else None)
    shown = hits[: limit or None]
    if as_json:
        for hit in shown:
            show_json(hit._asdict())
    elif hits:
        rows = [[_cut(cell) if isinstance(cell, str) else cell for cell in hit] for hit in shown]
        to_terminal(Table([name.replace("_", " ") for name in Hit._fields], rows))
    if not hits or len(shown) < len(hits):
        say(f"These are the first {limit}; --limit 0 shows all." if hits else "Nothing was found.")


def _cut(text: str) -> str:
    return text if len(text) <= WIDEST_CELL else text[: WIDEST_CELL - 1] + "…"
