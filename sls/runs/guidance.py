"""What a user gives a run beside its text: brackets, a suite and words. It holds through later edits."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ims.reader import Reader
from ims.records import Line
from ims.writer import Writer
from interfaces import ims_lrs, lrs_ims
from lrs.grammar import Grammar
from lrs.text.sentence import Sentence
from lrs.trees.spans import Bracket
from sls.suites.reading import Item


class Guidance(NamedTuple):
    """Constraints on learning from raw text."""

    brackets: Sequence[Sentence] = ()
    suite: Sequence[Item] = ()


def stored_guidance(reader: Reader, run: int, language: str | None) -> Guidance:
    """All that a run has been given."""
    texts = reader.guides(run)
    trees = ims_lrs.load_text(reader, texts["brackets"]) if "brackets" in texts else ()
    items = map(_item, reader.lines(texts["suite"])) if "suite" in texts else ()
    return Guidance([sentence._replace(language=language) for sentence in trees], list(items))


def add_guidance(writer: Writer, run: int, given: Guidance) -> bool:
    """Brackets join those of the run, and replace any of the same sentence. A suite replaces the suite.

    Returns whether the brackets have changed.
    """
    before = writer.guides(run).get("brackets")
    if given.brackets:
        known = stored_guidance(writer, run, None).brackets
        merged: Iterable[Sentence] = {each.tokens: each for each in (*known, *given.brackets)}.values()
        writer.set_guide(run, "brackets", lrs_ims.store_text(writer, merged))
    if given.suite:
        lines = (
            Line(item.line, "* " * (not item.grammatical) + " ".join(item.tokens), json.dumps(item))
            for item in given.suite
        )
        writer.set_guide(run, "suite", writer.add_text(lines))
    return writer.guides(run).get("brackets") != before


def _item(line: Line) -> Item:
    tokens, number, grammatical, brackets = json.loads(line.detail or "")
    return Item(tuple(tokens), number, grammatical, tuple(map(Bracket._make, brackets)))


def standing(grammar: Grammar, guidance: Guidance, language: str | None) -> str:
    """How far a grammar does as it was told."""
    from lrs.analysis.parser import Parser
    from sls.loop.corrections import Corrections
    from sls.suites.guarding import passing

    parser, said = Parser(grammar), []
    if errors := Corrections(guidance.brackets).errors(parser):
        said.append(f"The best trees agree with {errors.count(0):,} of {len(errors):,} bracketed sentences.")
    if suite := guidance.suite:
        said.append(f"The suite: {len(passing(parser, suite, language)):,} of {len(suite):,} items pass.")
    return " ".join(said)
