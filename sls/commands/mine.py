"""`sls mine`."""

import math
from typing import Any

import click

from lrs.grammar import Grammar
from lrs.limits import MAX_SENTENCE_TOKENS
from lrs.text.sentence import Sentence
from lrs.trees.brackets import to_brackets
from lrs.trees.spans import ANY
from lrs.trees.tree import Tree
from sls.commands import options
from sls.commands.inputs import load_grammar, load_text, open_store, text_paths
from sls.commands.output import say, show, show_json


@click.command("mine", cls=options.Command)
@options.grammar
@options.text
@click.option(
    "--top",
    type=click.IntRange(1),
    default=15,
    metavar="N",
    help="How many findings of each kind; 15 by default.",
)
@click.option(
    "--choose", type=click.IntRange(1), metavar="N", help="Print instead the N trees most worth correcting."
)
@click.option("--no-guess", is_flag=True, help="Do not guess the classes of unknown words.")
@click.option(
    "--longest",
    type=click.IntRange(1, 5000),
    default=MAX_SENTENCE_TOKENS,
    metavar="N",
    help="Skip longer sentences; 250 by default.",
)
@options.start
@options.text_format
@options.encoding
@options.language
@options.store
@options.workers
@options.as_json
def command(**given: Any) -> None:
    """Find what most troubles a grammar in a text.

    It blames words and sequences for failures and surprises, and pairs of rules for ambiguity. Each
    sentence's status, parses and bits go into the store's view `outcomes`.
    """
    from sls.bench.mine import mine, record_mining, sections

    options.refuse("with --choose", given["choose"], "top", "longest", "store")
    grammar = load_grammar(given["grammar"], given["start"], given["encoding"])
    paths = text_paths(given["text"], given["grammar"])
    text = load_text(paths, given["text_format"], given["encoding"], given["language"])
    if given["choose"]:
        _choose(grammar, text, given)
        return
    with open_store(given["store"]) as store:
        search = {"guess": not given["no_guess"], "longest": given["longest"], "workers": given["workers"]}
        found = mine(grammar, text, given["top"], **search)
        run = record_mining(store, found, ", ".join(paths), given["grammar"])
    if given["as_json"]:
        for finding in found.findings:
            show_json(finding._asdict())
    else:
        from ims.report import to_terminal

        to_terminal(sections(found))
    score, median = found.score, found.median_parses
    parses = "endless" if median == math.inf else f"{median:,.0f}" if median < 1e15 else f"{median:.3g}"
    ambiguity = f"; the parses of the median one: {parses}" if score.parsed else ""
    say(f"Run {run}: {score.parsed:,} of {score.sentences:,} sentences have a parse{ambiguity}.")
    if score.skipped:
        say(f"Skipped {score.skipped:,} of the sentences as too long; --longest sets the limit.")


def _choose(grammar: Grammar, text: list[Sentence], given: dict[str, Any]) -> None:
    from sls.bench.choosing import choose

    for analysis in choose(
        grammar, text, given["choose"], guess=not given["no_guess"], workers=given["workers"]
    ):
        tree = to_brackets(analysis.tree or Tree(ANY, analysis.fragments))
        show_json({"line": analysis.line, "tokens": analysis.tokens, "tree": tree}) if given[
            "as_json"
        ] else show(tree)
