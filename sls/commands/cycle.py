"""`sls cycle`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from ims.records import Run
from lrs.grammar import Grammar
from lrs.text.sentence import Sentence
from sls.commands import inputs, options
from sls.commands.inputs import open_store
from sls.commands.output import say, show_json
from sls.commands.saving import check_out, save

if TYPE_CHECKING:
    from ims.store import Store
    from sls.runs.cycle import Learned
    from sls.settings import Settings

MOST_ON_SCREEN = 10
"""Changes to a cycle. Hundreds would scroll the table away."""


class GrammarFile(NamedTuple):
    """The grammar that was named."""

    path: Path
    content: bytes
    grammar: Grammar | None
    """None if the run that is resumed has read or written these very bytes."""


@click.command("cycle", cls=options.Command)
@options.grammar
@options.start
@options.text
@options.trees
@options.dev
@click.option("--level", type=click.Choice(["syntactic", "semantic"]), help="Syntactic, by default.")
@click.option("--cycles", type=click.IntRange(0), help="How many cycles in all. By default, until stable.")
@click.option("--control", type=click.Choice(["guarded", "1965"]), help="Guarded, by default.")
@click.option(
    "--classes", type=click.Choice(["tags", "syntagma"]), help="What to start from with no grammar."
)
@click.option("--branching", type=click.Choice(["right", "left"]), help="With no grammar; found by default.")
@click.option("--operations", metavar="A,B", help="The operations to run, or `none` to adapt weights alone.")
@click.option("--protect", multiple=True, metavar="NAME", help="A class or rule to leave alone. Repeatable.")
@click.option("--veto", multiple=True, metavar="KEY", help="A change that this run may not make. Repeatable.")
@click.option("--open", multiple=True, metavar="CLASS", help="A word class that takes new words. Repeatable.")
@click.option("--closed", multiple=True, metavar="CLASS", help="One that takes none. Repeatable.")
@options.grammar_out
@click.option("--resume", is_flag=True, help="Go on with the last run.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and write nothing.")
@click.option("--scheduler", metavar="ADDRESS", help="A Dask scheduler to share the analysis out with.")
@options.of_a_run
def command(out: Path | None, force: bool, dry_run: bool, **given: Any) -> None:
    """Improve a grammar from the evidence of text or trees.

    With no grammar and no text, it runs the bundled english.lark on the bundled sample.
    With text and no grammar, it starts from word classes that it finds.
    """
    from sls.runs.cycle import cycle
    from sls.runs.history import resumable

    options.refuse("with --grammar or --trees", given["grammar"] or given["trees"], "classes", "branching")
    options.refuse("on trees", given["trees"] or given["level"] == "semantic", "scheduler")
    settings = _settings(given)
    written: list[Path] = []
    with open_store(given["store"]) as store, _status() as progress:
        resumed = resumable(store) if given["resume"] else None
        name, text, trees = given["grammar"], given["text"], given["trees"]
        if not (resumed or name or text or trees):
            name = inputs.DEFAULT_GRAMMAR
        if given["start"] and not name:
            raise click.UsageError("--start names a class of --grammar, which is missing")
        file = _grammar_file(store, resumed, name, given["start"], given["encoding"]) if name else None
        if not (resumed or trees):
            text = inputs.text_paths(text, name)
        format = "lark" if dry_run else check_out(store, out, force, file.content if file else None)

        language = settings.language or (resumed.settings.get("language") if resumed else None)

        def read(paths: Sequence[str], are_trees: bool) -> dict[str, Iterable[Sentence]]:
            load, encoding = inputs.load_text if are_trees else inputs.stream_text, given["encoding"]
            formats = [
                given["text_format"] or (inputs.tree_format(path, encoding) if are_trees else None)
                for path in paths
            ]
            return {
                _label(path): load([path], one, encoding, language)
                for path, one in zip(paths, formats, strict=True)
            }

        def deliver(learned: Learned) -> None:
            if not dry_run:
                written.append(_write(store, learned, file, format, out, force))

        from_trees = bool(trees or (resumed and resumed.method == "trees"))
        dev = read([given["dev"]], from_trees).popitem()[1] if given["dev"] else None
        learned = cycle(
            file.grammar if file else None,
            read(text, False) or None,
            settings,
            trees=read(trees, True) or None,
            dev=dev,
            level=given["level"],
            store=store,
            resume=given["resume"],
            dry_run=dry_run,
            scheduler=given["scheduler"],
            notify=say,
            progress=progress,
            deliver=deliver,
        )
    _show(learned, written[0] if written else None, given["as_json"])


@contextmanager
def _status() -> Iterator[Callable[[str], None]]:
    """On a terminal, a spinner that says what the cycle is doing."""
    if not sys.stderr.isatty():
        yield lambda activity: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True, markup=False, highlight=False).status("reading") as status:
        yield lambda activity: status.update(Text(activity))


def _settings(given: dict[str, Any]) -> Settings:
    section = {name: given[name] or None for name in ("control", "protect", "veto", "open", "closed")}
    section["cycles"] = given["cycles"]
    if given["operations"] is not None:
        section["operations"] = [
            name for name in given["operations"].replace(",", " ").split() if name != "none"
        ]
    return inputs.load_settings(
        given, cycle=section, bootstrap={name: given[name] for name in ("classes", "branching")}
    )


def _grammar_file(
    store: Store, resumed: Run | None, name: str, start: str | None, encoding: str | None
) -> GrammarFile:
    path = inputs.grammar_path(name)
    if resumed and not start and path.is_file():
        with store.reading() as reader:
            if version := reader.version_in(resumed.number, content := path.read_bytes()):
                say(f"{name} is version {version} of run {resumed.number}, which goes on from its last.")
                return GrammarFile(path, content, None)
    content = path.read_bytes() if path.is_file() else b""
    return GrammarFile(path, content, inputs.load_grammar(name, start, encoding))


def _label(path: str) -> str:
    """A bundled text goes by its name alone, wherever the package is installed."""
    from sls.bench.bundled import BUNDLED

    return Path(path).name if Path(path).parent == BUNDLED else path


def _write(
    store: Store, learned: Learned, file: GrammarFile | None, format: str, out: Path | None, force: bool
) -> Path:
    from ims.records import File
    from lrs.formats import format_of, grammar_to_text

    if file and file.content and learned.given_version:
        with store.writing() as writer:
            writer.add_file(
                learned.given_version,
                File(_label(str(file.path)), format_of(file.path, to_read=True), file.content),
            )
    version = learned.history.stages[-1].entry.version
    assert version
    name = file.path.stem if file else learned.history.run.name
    return save(store, version, grammar_to_text(learned.grammar, format).encode(), name, out, force)


def _show(learned: Learned, written: Path | None, as_json: bool) -> None:
    history = learned.history
    if as_json:
        for record in history.records():
            show_json(record | ({"out": str(written)} if written else {"run": None, "version": None}))
    else:
        from ims.report import to_terminal
        from sls.runs.account import change_lists, figures_table, operation_lists

        most = MOST_ON_SCREEN if written and sys.stdout.isatty() else None
        news = history._replace(stages=history.stages[learned.earlier :])
        to_terminal(
            [
                figures_table(history, versions=bool(written)),
                *change_lists(news, most=most),
                *operation_lists(news),
            ]
        )
    say(
        f"Wrote {written}. `sls report` gives the evidence." if written else "A dry run: nothing was written."
    )
