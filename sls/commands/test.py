"""`sls test`."""

from __future__ import annotations

import math
from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from lrs.grammar import Grammar
from lrs.trees.brackets import to_brackets
from sls.commands import options
from sls.commands.inputs import load_grammar, open_store
from sls.commands.output import show, show_json
from sls.errors import SlsError

if TYPE_CHECKING:
    from sls.suites.verdicts import Verdict


@click.command("test", cls=options.Command)
@click.argument("suite")
@options.grammar
@click.option("--against", metavar="OLD", help="Compare with this grammar, or this version in the store.")
@click.option("--strict", is_flag=True, help="Exit with status 2 if any item fails.")
@click.option("--no-guess", is_flag=True, help="Do not guess the classes of unknown words.")
@options.start
@options.encoding
@options.language
@options.store
@options.workers
@options.as_json
def command(**given: Any) -> None:
    """Run a suite of good and bad sentences.

    A suite has an item to a line, split at spaces. A leading * marks an ungrammatical item, and # a comment.
    Brackets in an item, as in `(np the owl) sleeps`, must be in its best tree.
    """
    from sls.suites.reading import read_suite
    from sls.suites.verdicts import test

    is_stored = any(name and name.isdecimal() for name in (given["grammar"], given["against"]))
    options.refuse("unless a grammar is a version in it", not is_stored, "store")
    grammar = _grammar(given["grammar"], given)
    found = test(
        grammar,
        read_suite(given["suite"], grammar, given["encoding"]),
        None if given["against"] is None else _grammar(given["against"], given),
        guess=not given["no_guess"],
        language=given["language"],
        workers=given["workers"],
    )
    failed = [verdict for verdict in found if not verdict.passed]
    for verdict in found:
        if given["as_json"]:
            show_json(_record(verdict))
        elif verdict.change or not verdict.passed:
            _show(verdict, given["suite"])
    if not given["as_json"]:
        changes = Counter(verdict.change for verdict in found)
        kinds = ("gained", "lost", "more ambiguous", "less ambiguous")
        compared = "; " + ", ".join(f"{changes[kind]:,} {kind}" for kind in kinds) if given["against"] else ""
        show(f"Passed {len(found) - len(failed):,} of {len(found):,}{compared}.")
    if failed and given["strict"]:
        raise SlsError(
            f"{given['suite']}:{failed[0].item.line}: {len(failed):,} of {len(found):,} items failed"
        )


def _grammar(name: str | None, given: dict[str, Any]) -> Grammar:
    if not (name and name.isdecimal()):
        return load_grammar(name, given["start"], given["encoding"])
    from interfaces import ims_lrs
    from lrs.formats.files import starting_at

    with open_store(given["store"]) as store, store.reading() as reader:
        reader.entry(int(name))
        return starting_at(ims_lrs.load_grammar(reader, int(name)), given["start"])


def _parses(verdict: Verdict) -> Any:
    return "inf" if verdict.analysis.parses == math.inf else verdict.analysis.parses


def _record(verdict: Verdict) -> dict[str, Any]:
    item, before = verdict.item, verdict.before
    record = {"line": item.line, "tokens": item.tokens, "grammatical": item.grammatical}
    record |= {"parses": _parses(verdict), "passed": verdict.passed}
    return record | ({"passed_before": before.passed, "parses_before": _parses(before)} if before else {})


def _show(verdict: Verdict, name: str) -> None:
    item, analysis, missing, before = verdict
    marks = [verdict.change] if verdict.change in ("gained", "lost") else ["failed"] * (not verdict.passed)
    if before and verdict.change not in (None, *marks):
        marks.append(f"{verdict.change}, {_parses(before)} => {_parses(verdict)}")
    text = "* " * (not item.grammatical) + " ".join(item.tokens)
    show(f"{name}:{item.line}: {', '.join(map(str, marks))}: {text}")
    if verdict.passed:
        return
    if analysis.tree:
        for label, start, end in missing:
            show(f"  lacks ({label} {' '.join(item.tokens[start:end])})")
        show(f"  parsed as {to_brackets(analysis.tree)}")
    else:
        fragments = " ".join(map(to_brackets, analysis.fragments))
        show(f"  skipped: {analysis.skipped}" if analysis.skipped else f"  no parse: {fragments}")
    if analysis.guessed:
        show(f"  guessed: {' '.join(analysis.guessed)}")
