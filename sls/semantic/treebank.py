"""The syntactic trees that the semological and semantic levels learn from."""

from collections.abc import Iterable
from typing import NamedTuple

from lrs.corpus import as_sentences
from lrs.grammar import Grammar
from lrs.semantic.applications import Applications, Integers, applications_of
from lrs.sentence import Sentence
from lrs.tree import Tree, leaves
from sls.errors import SlsError
from sls.slices import numbered_slices


class Treebank(NamedTuple):
    """Sentences with their trees, and the numbers of those in each slice."""

    sentences: list[Sentence]
    applications: Applications
    training: Integers
    validation: Integers
    held_out: Integers


def treebank_of(
    syntax: Grammar | None, sentences: Iterable[Sentence], dev: Iterable[Sentence] | None, workers: int | None
) -> Treebank:
    """A sentence that has no tree takes its best parse, and is left out if it has none."""
    ordered, parts = numbered_slices(
        _analysed(syntax, list(as_sentences(_with_tokens(sentences))), workers),
        None if dev is None else _analysed(syntax, list(as_sentences(_with_tokens(dev))), workers),
    )
    if not len(parts[0]):
        raise SlsError("the grammar parses no sentence of the text, so there are no trees to learn from")
    return Treebank(ordered, applications_of(sentence.tree for sentence in ordered if sentence.tree), *parts)


def _with_tokens(given: Iterable[Sentence | Tree]) -> Iterable[Sentence]:
    """A bare tree stands for its sentence."""
    if isinstance(given, str):
        return given
    return (Sentence(leaves(item), tree=item) if isinstance(item, Tree) else item for item in given)


def _analysed(syntax: Grammar | None, sentences: list[Sentence], workers: int | None) -> list[Sentence]:
    bare = [sentence for sentence in sentences if sentence.tree is None]
    if not bare:
        return sentences
    if syntax is None:
        raise SlsError("this level works on syntactic trees: give --trees, or --grammar with the --text")
    from sls.jobs.parse import parse

    trees = (analysis.tree for analysis in parse(syntax, bare, totals=False, workers=workers))
    found = (sentence if sentence.tree else sentence._replace(tree=next(trees)) for sentence in sentences)
    return [sentence for sentence in found if sentence.tree]
