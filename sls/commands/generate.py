"""`sls generate`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from lrs.analysis.parses import Parse
from lrs.grammar import Grammar
from sls.commands import options
from sls.commands.inputs import load_grammar
from sls.commands.output import say, show, show_json
from sls.errors import SlsError

if TYPE_CHECKING:
    from lrs.synthesis import Synthesis


@click.command("generate", cls=options.Command)
@options.grammar
@click.option(
    "--start", "--class", "start", metavar="CLASS", help="Make phrases of this class, not sentences."
)
@click.option("-n", "--count", type=click.IntRange(1, 10**12), default=10, help="How many; 10 by default.")
@click.option("--most-probable", is_flag=True, help="List them by their best tree, instead of sampling.")
@click.option("--min-words", type=click.IntRange(0), default=0, help="Leave out shorter ones.")
@click.option(
    "--max-words", type=click.IntRange(0, 10_000), default=100, help="Leave out longer ones; 100 by default."
)
@click.option("--invent", is_flag=True, help="Use fallback patterns too, making up words to fit them.")
@click.option("--trees", is_flag=True, help="Print trees in brackets.")
@click.option("--semantics", metavar="FILE", help="Keep to this semantic grammar.")
@click.option("--paraphrase", metavar="SENTENCE", help="Vary it by substitution within its semantic classes.")
@options.seed
@options.config
@options.encoding
@options.as_json
def command(
    grammar: str | None,
    start: str | None,
    count: int,
    most_probable: bool,
    min_words: int,
    max_words: int,
    invent: bool,
    trees: bool,
    semantics: str | None,
    paraphrase: str | None,
    seed: int | None,
    config: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Synthesise sentences from a grammar, with the probabilities that analysis gives them."""
    from lrs.synthesis import Synthesizer
    from lrs.trees.brackets import to_brackets
    from sls.bench.generate import generate
    from sls.settings.reading import read_settings

    seed = read_settings(config, seed=seed).seed
    if paraphrase is not None and not semantics:
        raise SlsError("--paraphrase needs --semantics, a grammar from `cycle --level semantic`")
    options.refuse("with --semantics", semantics, "invent")
    options.refuse("with --paraphrase", paraphrase is not None, "most_probable", "min_words", "max_words")
    if semantics:
        from lrs.semantic.fit import check_fit
        from sls.levels.semantic import uses

        meanings = load_grammar(semantics, start, encoding)
        if paraphrase is None:
            if grammar:
                check_fit(meanings, load_grammar(grammar, None, encoding))
            found = list(uses.synthesize(meanings, count, most_probable, seed, min_words, max_words))
        else:
            found = next(
                uses.paraphrase(load_grammar(grammar, None, encoding), meanings, [paraphrase], count)
            )
        _show_trees(found, trees, as_json)
        return
    rules = load_grammar(grammar, start, encoding)
    synthesizer = Synthesizer(rules, invent=invent)
    if synthesizer.omits_fallbacks:
        say("Using listed words only; --invent makes up others.")
    elif synthesizer.mass < 0.999:
        say(f"A derivation ends with probability {synthesizer.mass:.3g} only. Those that end are used.")
    sentences = generate(
        synthesizer, count, most_probable, seed=seed, min_words=min_words, max_words=max_words
    )
    made = 0
    if as_json:
        for record in _records(rules, sentences):
            show_json(record)
            made += 1
    else:
        for sentence in sentences:
            show(to_brackets(sentence.tree) if trees else " ".join(sentence.tokens))
            made += 1
    if made < count:
        say(f"Found {made} only, of {min_words} to {max_words} words.")


def _show_trees(found: list[Parse], trees: bool, as_json: bool) -> None:
    from lrs.trees.brackets import to_brackets
    from lrs.trees.tree import leaves

    for tree, log2_prob in found:
        if as_json:
            show_json({"tokens": leaves(tree), "tree": to_brackets(tree), "tree_log2_prob": log2_prob})
        else:
            show(to_brackets(tree) if trees else " ".join(leaves(tree)))
    if not found:
        say("Found none: the sentence has no parse, its classes have no other members, or no length fits.")


def _records(grammar: Grammar, sentences: Iterator[Synthesis]) -> Iterator[dict[str, object]]:
    from itertools import tee

    from lrs.analysis.parser import Parser
    from lrs.trees.brackets import to_brackets

    sentences, again = tee(sentences)
    analyses = Parser(grammar, guess=False, fallbacks=True).parse_all(
        (sentence.tokens for sentence in again), workers=1
    )
    for sentence, analysis in zip(sentences, analyses, strict=True):
        yield {
            "tokens": sentence.tokens,
            "log2_prob": analysis.log2_prob,
            "tree": to_brackets(sentence.tree),
            "tree_log2_prob": sentence.log2_prob,
        }
