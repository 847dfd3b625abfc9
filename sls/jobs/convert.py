"""A grammar in another format."""

from pathlib import Path
from typing import NamedTuple

from lrs.formats.files import grammar_to_text, read_draft
from lrs.grammar import JOIN, Grammar, Pattern, Word


class Converted(NamedTuple):
    """What `convert` made."""

    text: str
    notices: tuple[str, ...] = ()
    """What the format could not hold."""


def convert(grammar: Grammar, format: str, folder: Path | None = None) -> Converted:
    """The grammar as "lark", "pcfg" or "cfg". Its imports are written into it, unless it is for their own folder."""
    source = grammar.source
    if source and source.format == format == "lark":
        draft = read_draft(source)
        finds_imports = not draft.imports or (
            folder and folder.resolve() == Path(source.name).parent.resolve()
        )
        if finds_imports and draft.grammar() == grammar:
            return Converted(source.text)
    return Converted(grammar_to_text(grammar, format), () if format == "lark" else _losses(grammar, format))


def _losses(grammar: Grammar, format: str) -> tuple[str, ...]:
    symbols = {symbol for rule in grammar.rules for symbol in rule.right}
    losses = {
        "A .cfg has no weights: the rules of a class will be equally likely.": format == "cfg"
        and any(
            rule.probability != rules[0].probability for rules in grammar.rules_of.values() for rule in rules
        ),
        "Stems and endings were spelled out as whole words.": JOIN in symbols,
        "NLTK has no patterns or words of any case: SLS reads them back from comments, and NLTK sees plain words.": any(
            isinstance(symbol, Pattern) or (isinstance(symbol, Word) and symbol.any_case)
            for symbol in symbols
        ),
    }
    return tuple(loss for loss, holds in losses.items() if holds)
