"""The `sls` command: it loads only the subcommand that is asked for, and turns mistakes into one line."""

import gc
import importlib
import io
import os
import sys

import click

from acs.errors import AcsError
from ims.errors import ImsError
from lrs.errors import LrsError
from sls.errors import SlsError

COMMANDS = {
    "cycle": "Improve a grammar from the evidence of text or trees.",
    "parse": "Analyse sentences in every way that a grammar allows.",
    "generate": "Synthesise sentences from a grammar.",
    "translate": "Transfer sentences from one language to another.",
    "check": "Point out the faults of a grammar.",
    "test": "Run a suite of good and bad sentences.",
    "mine": "Find what most troubles a grammar in a text.",
    "propose": "Offer the rules that a text calls for.",
    "accept": "Make changes that were offered.",
    "serve": "Work on a grammar in the browser.",
    "convert": "Write a grammar in another format.",
    "evaluate": "Score a grammar, word classes or morphs.",
    "experiment": "Run the 1965 experiment in class identification.",
    "clump": "Classify any table of objects and properties.",
    "words": "Find word classes as structural tags.",
    "syntagma": "Find word classes and structures by Day's method.",
    "morphs": "Segment words into morphs, and group them into morphemes.",
    "semes": "Compose rules into semes, and group them into sememes.",
    "sql": "Ask the store a read-only SQL query.",
    "find": "Retrieve statistics by their coordinates.",
    "log": "List the versions of a grammar and their changes.",
    "diff": "Compare two versions of a grammar.",
    "undo": "Bring back an earlier version of a grammar.",
    "veto": "Forbid a change for good.",
    "report": "Report on a run.",
}


class LazyGroup(click.Group):
    """Finds the command NAME at `sls.commands.NAME.command`. Its own help imports none of them."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return importlib.import_module(f"sls.commands.{cmd_name}").command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="sls1965")
def cli() -> None:
    """The Self-organizing Linguistic System (Pendergraft & Dale, 1965)."""


def run(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status: 0, or 2 for a user's mistake."""
    try:
        return cli.main(arguments, prog_name="sls", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as request:
        click.echo(request.format_message())
        return 0
    except click.Abort:
        click.echo("sls: interrupted", err=True)
        return 130
    except click.ClickException as error:
        cause = error.format_message()
    except (LrsError, ImsError, AcsError, SlsError) as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    from sls.commands.output import say

    say("sls: " + " ".join(cause.splitlines()))
    return 2


def main() -> None:
    """The entry point."""
    # Work is shared out by sentence. BLAS threads would only spin, and make sums depend on the machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Full collections would walk the large libraries' modules again and again, and find nothing.
    gc.set_threshold(200_000, 50, 100)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # A closed stdin is an empty one.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = run()
    gc.freeze()
    sys.exit(status)
