"""`sls semes`."""

from typing import Any

import click

from sls.commands import options
from sls.commands.inputs import (
    DEFAULT_GRAMMAR,
    DEFAULT_TEXTS,
    load_grammar,
    load_settings,
    load_text,
    text_paths,
)
from sls.commands.output import show_json
from sls.commands.writing import check_outputs, write_outputs
from sls.constructs.semes.files import sememes_text
from sls.errors import SlsError


@click.command(cls=options.Command)
@options.trees
@options.grammar
@options.start
@options.text
@options.dev
@click.option(
    "--hypothesis", type=click.IntRange(1, 2), help="Semes of tagmemes (1), or of semotagmemes (2)."
)
@click.option(
    "--control", type=click.Choice(["guarded", "1965"]), help="1965 follows connection entropy alone."
)
@click.option("--cycles", type=click.IntRange(0), help="The most cycles; 40 by default.")
@click.option("--out", metavar="FILE", help="Write `sememe TAB seme TAB uses` here.")
@options.of_a_run
def command(**given: Any) -> None:
    """Compose rules into semes, and group the semes into sememes (§5).

    It learns from --trees, or from the best parses of --text by --grammar.
    """
    from ims.report import to_terminal
    from sls.commands.inputs import open_store
    from sls.constructs.semes.job import semes
    from sls.constructs.semes.report import figures_of, record_semes, sections, summary

    own = {name: given[name] for name in ("control", "hypothesis", "cycles")}
    settings = load_settings(given, semes=own)
    if given["trees"] and (given["text"] or given["grammar"]):
        raise SlsError("--trees needs no --text and no --grammar")
    options.refuse("with --trees", given["trees"], "start")
    check_outputs(given["out"])
    name = given["grammar"] or (None if given["trees"] or given["text"] else DEFAULT_GRAMMAR)
    grammar = load_grammar(name, given["start"], given["encoding"]) if name else None
    paths = given["trees"] or text_paths(given["text"], name)
    reading = (
        given["text_format"] or ("trees" if given["trees"] else None),
        given["encoding"],
        settings.language,
    )
    sentences, dev = load_text(paths, *reading), load_text([given["dev"]], *reading) if given["dev"] else None
    with open_store(given["store"]) as store:
        found = semes(sentences, settings, grammar, dev)
        wrote = write_outputs(store, {given["out"]: lambda: sememes_text(found)}, given["force"])
        source = ", ".join(given["trees"] or given["text"]) or DEFAULT_TEXTS[str(name)]
        record_semes(store, found, settings, source, wrote)
    if given["as_json"]:
        show_json(figures_of(found))
    else:
        to_terminal([summary(found)] if given["out"] else sections(found))
