"""`sls cycle`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ims.records import Run
from lrs.grammar import grammar_of
from lrs.text.sentence import Sentence
from sls.commands import inputs, options
from sls.commands.gaps import ask
from sls.commands.inputs import open_store
from sls.commands.output import say, show_json
from sls.commands.saving import GrammarFile, check_out, grammar_file, keep_source, save, text_label
from sls.errors import SlsError

if TYPE_CHECKING:
    from ims.store import Store
    from sls.runs.cycle import Learned
    from sls.settings import Settings

MOST_ON_SCREEN = 10
"""Changes to a cycle. Hundreds would scroll the table away."""


@click.command("cycle", cls=options.Command)
@options.grammar
@options.start
@options.text
@options.trees
@click.option("--brackets", cls=options.Files, help="Full or partial trees, as constraints beside --text.")
@click.option("--suite", metavar="FILE", help="No item of this suite that passes may come to fail.")
@click.option("--lexicon", cls=options.Files, help="Words with their classes: a list, or a tagged text.")
@click.option("--review", is_flag=True, help="Ask which rules to add, at the terminal.")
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
    if given["review"] and not sys.stdin.isatty():
        raise SlsError("--review needs a terminal; elsewhere, use `sls propose` and `sls accept`")
    written: list[Path] = []
    with open_store(given["store"]) as store, _status(not given["review"]) as progress:
        resumed = resumable(store) if given["resume"] else None
        name, text, trees = given["grammar"], given["text"], given["trees"]
        if not (resumed or name or text or trees or given["brackets"]):
            name = inputs.DEFAULT_GRAMMAR
        if given["start"] and not name:
            raise click.UsageError("--start names a class of --grammar, which is missing")
        file = grammar_file(store, resumed, name, given["start"], given["encoding"]) if name else None
        if not (resumed or trees or given["brackets"]):
            text = inputs.text_paths(text, name)
        format = "lark" if dry_run else check_out(store, out, force, file.content if file else None)

        language = settings.language or (resumed.settings.get("language") if resumed else None)

        def read(paths: Sequence[str], are_trees: bool) -> dict[str, Iterable[Sentence]]:
            encoding = given["encoding"]
            formats = [
                given["text_format"] or (inputs.tree_format(path, encoding) if are_trees else None)
                for path in paths
            ]
            return {
                text_label(path): inputs.stream_text([path], one, encoding, language)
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
            **_guidance(given, store, file, resumed, language),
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


def _guidance(
    given: dict[str, Any], store: Store, file: GrammarFile | None, resumed: Run | None, language: str | None
) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if given["brackets"]:
        formats = {path: inputs.tree_format(path, given["encoding"]) for path in given["brackets"]}
        found["brackets"] = [
            s
            for path, format in formats.items()
            for s in inputs.load_text([path], format, given["encoding"], language)
        ]
    if given["suite"]:
        from sls.runs.state import latest
        from sls.suites.reading import read_suite

        grammar = file and file.grammar
        if resumed and not grammar:
            with store.reading() as reader:
                grammar = latest(reader, resumed).grammar
        found["suite"] = read_suite(given["suite"], grammar or grammar_of([], "start"), given["encoding"])
    if given["lexicon"]:
        from sls.operations.lexicon.files import read_lexicon

        found["lexicons"] = [read_lexicon(path, given["encoding"], language) for path in given["lexicon"]]
    return found | ({"review": ask} if given["review"] else {})


@contextmanager
def _status(wanted: bool) -> Iterator[Callable[[str], None]]:
    """On a terminal, a spinner that says what the cycle is doing."""
    if not (wanted and sys.stderr.isatty()):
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


def _write(
    store: Store, learned: Learned, file: GrammarFile | None, format: str, out: Path | None, force: bool
) -> Path:
    from lrs.formats import grammar_to_text

    keep_source(store, file, learned.given_version)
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
