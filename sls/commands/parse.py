"""`sls parse`."""

from __future__ import annotations

import math
import select
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lrs.analysis.parses import Analysis
from lrs.text.writing import write_atomically
from lrs.trees.brackets import to_brackets
from sls.commands import options
from sls.commands.inputs import load_grammar, load_settings, stream_text, text_paths
from sls.commands.output import say, show, show_json
from sls.commands.writing import check_unused

if TYPE_CHECKING:
    from lrs.grammar import Grammar
    from lrs.text.sentence import Sentence
    from sls.bench.why import Why

_NAMED_GUESSES = 10


@click.command(cls=options.Command)
@options.grammar
@options.text
@click.option(
    "--best", type=click.IntRange(1), metavar="N", help="How many trees for each sentence; 1 by default."
)
@click.option("--morphs", is_flag=True, help="Show the stems and endings inside words.")
@click.option("--numbered", is_flag=True, help="Put the line and the log2 probability before each tree.")
@click.option("--draw", is_flag=True, help="Draw the trees in the terminal.")
@click.option("--svg", metavar="FILE", help="Draw the trees in this file as well.")
@click.option("--conllu", is_flag=True, help="Print tags and dependencies, as CoNLL-U.")
@click.option("--why", is_flag=True, help="Say what would mend a failure, or what tells the trees apart.")
@options.of_a_search
@click.option("--semantics", metavar="FILE", help="Rank the 50 best trees by this semantic grammar.")
@options.start
@options.text_format
@options.encoding
@options.language
@options.config
@options.seed
@options.workers
@options.as_json
@options.force
def command(**given: Any) -> None:
    """Analyse sentences in every way that a grammar allows."""
    from sls.bench.parse import parse

    options.refuse("with --json", given["as_json"], "numbered", "draw")
    others = "best", "morphs", "numbered", "draw", "svg", "why", "posteriors", "semantics", "as_json"
    options.refuse("with --conllu", given["conllu"], *others)
    settings = _settings(given)
    if given["svg"]:
        check_unused(Path(given["svg"]), given["force"])
    grammar = load_grammar(given["grammar"], given["start"], given["encoding"])
    paths = text_paths(given["text"], given["grammar"])
    language = settings.pop("language")
    sentences = stream_text(paths, given["text_format"], given["encoding"], language)
    live = "-" in paths
    if given["conllu"]:
        _show_dependencies(grammar, sentences, settings, live)
        return
    summary, drawn = _Summary(), []
    run = partial(parse, grammar, sentences, totals=given["as_json"], ready=_arrived if live else None)
    if given["semantics"]:
        from sls.levels.semantic.uses import CANDIDATES, ranked

        semantics, best = load_grammar(given["semantics"], None, given["encoding"]), settings.get("best", 1)
        widened: dict[str, Any] = settings | {"best": max(best, CANDIDATES)}
        analyses = ranked(run(**widened), semantics, best, grammar)
    else:
        needs_trees = any(given[name] for name in ("numbered", "draw", "svg", "why", "as_json"))
        analyses = run(**settings, brackets=settings.get("best", 1) == 1 and not needs_trees)
    explained: Iterable[tuple[Analysis, Why | None]] = ((analysis, None) for analysis in analyses)
    if given["why"]:
        from sls.bench.why import why

        explained = why(grammar, analyses, guess=settings.get("guess", True), language=language)
    for analysis, reasons in explained:
        if given["as_json"]:
            show_json(record(analysis) | (_why_record(reasons) if reasons else {}))
        elif analysis.brackets:
            show(analysis.brackets)
        else:
            _show(analysis, reasons, given["numbered"], given["draw"], several=settings.get("best", 1) > 1)
        if live:
            sys.stdout.flush()
        summary.add(analysis)
        if given["svg"]:
            drawn += [tree for tree, _ in analysis.shown]
    if given["svg"]:
        from lrs.trees.drawing import to_svg

        write_atomically(Path(given["svg"]), to_svg(*drawn))
    if not given["as_json"]:
        summary.say()


def _show_dependencies(
    grammar: Grammar, sentences: Iterable[Sentence], settings: dict[str, Any], live: bool
) -> None:
    from lrs.text.conllu import REMARK
    from sls.bench.dependencies import parse_dependencies

    own: dict[str, Any] = {
        name: settings[name] for name in ("guess", "longest", "beam", "exact", "workers") if name in settings
    }
    own |= {"workers": 1, "run": 1} if live else {}
    unparsed = 0
    for sentence in parse_dependencies(grammar, sentences, **own):
        show(f"{sentence.conllu}\n")
        unparsed += str(sentence.conllu).startswith(REMARK)
        if live:
            sys.stdout.flush()
    if unparsed:
        say(f"No parse for {unparsed:,} of the sentences; each has a comment `{REMARK}` with the cause.")


def _settings(given: dict[str, Any]) -> dict[str, Any]:
    own = {
        name: given[name]
        for name in ("best", "longest", "beam", "exact", "morphs", "posteriors")
        if given[name]
    }
    own |= {"guess": False} if given["no_guess"] else {}
    if not given["config"]:  # Loading the settings' validator would be much of the start-up.
        return own | {"workers": given["workers"], "language": given["language"]}
    settings = load_settings(given, parse=own)
    return settings.parse.model_dump() | {"workers": settings.workers, "language": settings.language}


def _arrived() -> bool:
    try:
        return bool(select.select([sys.stdin], [], [], 0)[0])
    except (OSError, ValueError):  # Not every system can poll a pipe.
        return False


def record(analysis: Analysis) -> dict[str, Any]:
    """What `--json` prints for a sentence."""
    return {
        "line": analysis.line,
        "tokens": analysis.tokens,
        "skipped": analysis.skipped,
        "log2_prob": analysis.log2_prob,
        "parses": "inf" if analysis.parses == math.inf else analysis.parses,
        "trees": [{"tree": to_brackets(tree), "log2_prob": log2_prob} for tree, log2_prob in analysis.trees],
        "fragments": [to_brackets(tree) for tree in analysis.fragments],
        "guessed": analysis.guessed,
        "pruned": analysis.pruned,
    }


def _why_record(reasons: Why) -> dict[str, Any]:
    return reasons._asdict() | {"choices": [choice._asdict() for choice in reasons.choices]}


def _why_lines(reasons: Why) -> Iterator[str]:
    for number, key in enumerate(reasons.repairs):
        yield f"  {('and' if reasons.together else 'or') if number else 'try':3} {key}"
    for label, _, _, words, probability, in_best in reasons.choices:
        yield f"  {'yes' if in_best else 'no':3} {probability:6.1%}  ({label} {' '.join(words)})"


def _show(analysis: Analysis, reasons: Why | None, numbered: bool, draw: bool, several: bool) -> None:
    for tree, log2_prob in analysis.shown:
        heading = f"{analysis.line}\t{log2_prob:.6f}" if numbered else ""
        if draw:
            from lrs.trees.drawing import to_text

            show(f"{heading}\n{to_text(tree)}\n".removeprefix("\n"))
        else:
            show(f"{heading}\t{to_brackets(tree)}".removeprefix("\t"))
    for line in _why_lines(reasons) if reasons else ():
        show(line)
    if several and not draw:
        show("")


class _Summary:
    """What trees alone do not tell."""

    def __init__(self) -> None:
        self.sentences = self.unparsed = self.pruned = 0
        self.guessed: dict[str, None] = {}

    def add(self, analysis: Analysis) -> None:
        self.sentences += 1
        self.unparsed += analysis.parses == 0 and not analysis.skipped
        self.pruned += analysis.pruned
        if len(self.guessed) <= _NAMED_GUESSES:
            self.guessed |= dict.fromkeys(analysis.guessed)
        if analysis.skipped:
            say(f"Skipped the sentence at line {analysis.line}: {analysis.skipped}.")

    def say(self) -> None:
        if self.guessed:
            more = " and more" if len(self.guessed) > _NAMED_GUESSES else ""
            say(f"Unknown, and guessed: {' '.join(list(self.guessed)[:_NAMED_GUESSES])}{more}")
        if self.unparsed:
            say(f"No parse for {self.unparsed:,} of {self.sentences:,} sentences; their fragments are shown.")
        if self.pruned:
            say("The search was pruned, so a more probable tree may exist.")
