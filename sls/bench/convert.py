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
    """The grammar as "lark", "pcfg" or "cfg". Imports are written into it, unless they are in `folder`."""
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
    shares = {(rule.left, rule.probability) for rule in grammar.rules}
    losses = []
    if format == "cfg" and len(shares) > len(dict(shares)):
        losses.append("A .cfg has no weights: the rules of a class will be equally likely.")
    if JOIN in symbols:
        losses.append("Stems and endings were spelled out as whole words.")
    if any(isinstance(each, Pattern) or (isinstance(each, Word) and each.any_case) for each in symbols):
        losses.append(
            "Patterns and words of any case are kept in comments, which SLS reads and NLTK does not."
        )
    return tuple(losses)
