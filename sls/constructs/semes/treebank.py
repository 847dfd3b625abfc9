"""The syntactic trees that the semological and semantic levels learn from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lrs.grammar import Grammar
from lrs.semantic.applications import Applications, applications_of
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Sentence
from lrs.trees.tree import Tree, leaves
from sls.errors import SlsError
from sls.loop.slices import Numbered, numbered_slices


class Parsed(NamedTuple):
    """Sentences that all have trees, and the rules that those apply."""

    slices: Numbered
    applications: Applications


def parsed_trees(
    syntax: Grammar | None,
    periods: Sequence[Iterable[Sentence]],
    dev: Iterable[Sentence] | None,
    workers: int | None,
) -> Parsed:
    """A sentence that has no tree takes its best parse, and is left out if it has none."""

    def analysed(given: Iterable[Sentence]) -> list[Sentence]:
        return _analysed(syntax, list(as_sentences(_with_tokens(given))), workers)

    slices = numbered_slices(list(map(analysed, periods)), None if dev is None else analysed(dev))
    if not len(slices.training):
        raise SlsError("the grammar parses no sentence of the text, so there are no trees to learn from")
    return Parsed(slices, applications_of(sentence.tree for sentence in slices.sentences if sentence.tree))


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
    from sls.bench.parse import parse

    trees = (analysis.tree for analysis in parse(syntax, bare, totals=False, workers=workers))
    found = (sentence if sentence.tree else sentence._replace(tree=next(trees)) for sentence in sentences)
    return [sentence for sentence in found if sentence.tree]
