"""The options that commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from lrs.text.language import language_code


class Command(click.Command):
    """A command whose repeatable options also take several values at once: `--text a.txt b.txt`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        greedy = {name for option in self.params if isinstance(option, Files) for name in option.opts}
        spelled: list[str] = []
        open_option = None
        for argument in args:
            if argument.startswith("-") and argument != "-":
                name = argument.partition("=")[0]
                open_option = name if name in greedy else None
            elif open_option and spelled[-1] != open_option:
                spelled.append(open_option)
            spelled.append(argument)
        return super().parse_args(ctx, spelled)


class Files(click.Option):
    """An option that takes one file or more."""

    def __init__(self, *args: Any, **attributes: Any) -> None:
        super().__init__(*args, **{**attributes, "multiple": True, "metavar": "FILE..."})


grammar = click.option(
    "--grammar", metavar="FILE", help="A .lark, .pcfg, .cfg or .fcfg grammar, or a bundled one."
)
start = click.option("--start", metavar="CLASS", help="The start class, if not the grammar's own.")
text = click.option("--text", cls=Files, help="The text; - is stdin.")
plain_format = click.option(
    "--format",
    "text_format",
    type=click.Choice(["prose", "lines", "tok", "tagged", "conllu", "conll", "trees"], case_sensitive=False),
    help="The format of the text, if its extension or content does not tell.",
)
_skip_broken = click.option(
    "--skip-broken",
    is_flag=True,
    expose_value=False,
    callback=lambda context, option, value: context.meta.update(skip_broken=value),
    help="Leave out the trees or sentences that cannot be read, and name them.",
)
encoding = click.option("--encoding", metavar="NAME", help="The encoding of the input files, if not UTF-8.")
language = click.option(
    "--language",
    metavar="CODE",
    callback=lambda context, option, tag: tag and language_code(tag),
    help="The language of the text, for sentence ends and letter case, if not en.",
)
store = click.option(
    "--store",
    default="ims.sqlite",
    metavar="PATH_OR_URL",
    help="An SQLite file or a PostgreSQL URL; ims.sqlite by default.",
)
config = click.option("--config", metavar="FILE", help="Settings, as YAML.")
seed = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), help="The random seed. It is fixed by default."
)
workers = click.option(
    "--workers", type=click.IntRange(1, 1024), help="How many cores to use. All, by default."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object to a line.")
force = click.option("--force", is_flag=True, help="Replace an output file that exists.")
trees = click.option("--trees", cls=Files, help="A treebank to learn from, in place of text.")
dev = click.option(
    "--dev", metavar="FILE", help="Held-out text to report on, in place of a tenth of the text."
)
grammar_out = click.option(
    "--out", type=click.Path(path_type=Path), metavar="FILE", help="By default, GRAMMAR.runN.lark."
)
run = click.option("--run", type=click.IntRange(1), help="The run, if not the last.")


def refuse(where: str, holds: object, *names: str) -> None:
    """If the condition holds, these options would be ignored, so to give one is a mistake."""
    context = click.get_current_context()
    for option in context.command.params if holds else ():
        source = context.get_parameter_source(option.name or "")
        if option.name in names and source is click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(
                f"{'/'.join([option.opts[0], *option.secondary_opts])} has no effect {where}"
            )


def text_format(command: Callable[..., None]) -> Callable[..., None]:
    """How text is read. `stream_text` finds --skip-broken in the context, so no command need pass it on."""
    return plain_format(_skip_broken(command))


def of_a_run(command: Callable[..., None]) -> Callable[..., None]:
    """The options of every command that learns from text, and records that in the store."""
    for option in reversed((text_format, encoding, language, store, config, seed, workers, as_json, force)):
        command = option(command)
    return command


def of_a_search(command: Callable[..., None]) -> Callable[..., None]:
    """The options that say how far the parser goes."""
    beam, longest = click.FloatRange(0, min_open=True), click.IntRange(1, 5000)
    options = (
        click.option("--no-guess", is_flag=True, help="Do not guess the classes of unknown words."),
        click.option(
            "--beam",
            type=beam,
            metavar="BITS",
            help="Prune what is this much less likely than the best over its span.",
        ),
        click.option("--exact", is_flag=True, help="Do not prune even a large refined treebank grammar."),
        click.option("--posteriors", is_flag=True, help="Choose the tree whose brackets are surest."),
        click.option("--longest", type=longest, metavar="N", help="Skip longer sentences; 250 by default."),
    )
    for option in reversed(options):
        command = option(command)
    return command
