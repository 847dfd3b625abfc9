"""The table that a command is given."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from sls.commands.output import say

if TYPE_CHECKING:
    from acs.table import IncidenceTable

layout = click.option(
    "--layout",
    type=click.Choice(["wide", "long"], case_sensitive=False),
    help="Wide has a column for each property; long has a row for each cell. Found from the file by default.",
)
columns = click.option(
    "--columns", metavar="A,B[,N]", help="The headings of the object, property and count in a long table."
)
header = click.option(
    "--header/--no-header",
    default=None,
    help="Whether the first row holds headings, if the table leaves it in doubt.",
)
decimal = click.option(
    "--decimal", type=click.Choice([".", ","]), help="The decimal mark, if the table leaves it in doubt."
)


def load_table(path: str, given: dict[str, Any]) -> IncidenceTable:
    """The table, read as the options say. The reader's notices go to stderr."""
    from acs.reading import read_table

    headings = given["columns"].split(",") if given["columns"] else ()
    table = read_table(path, given["layout"], given["encoding"], given["decimal"], headings, given["header"])
    for notice in table.notices:
        say(notice)
    return table
