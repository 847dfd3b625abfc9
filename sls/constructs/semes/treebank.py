"""The syntactic trees that the semological and semantic levels learn from."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from lrs.grammar import Grammar
from lrs.limits import MAX_SENTENCE_TOKENS
from lrs.semantic.applications import Applications, applications_of
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Sentence
from lrs.trees.brackets import ROOT
from lrs.trees.tree import Tree, leaves
from sls.errors import SlsError
from sls.loop.slices import Numbered, numbered_slices
from sls.loop.spool import Spool

if TYPE_CHECKING:
    from lrs import Parser, RefinedParser

_BATCH = 2000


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

    def analysed(given: Iterable[Sentence]) -> Spool:
        return Spool(_analysed(syntax, as_sentences(_with_tokens(given)), workers))

    slices = numbered_slices(list(map(analysed, periods)), None if dev is None else analysed(dev))
    if not len(slices.training):
        raise SlsError("the grammar parses no sentence of the text, so there are no trees to learn from")
    roots = {sentence.tree.label for sentence in slices.sentences if sentence.tree}
    trees = (sentence.tree for sentence in slices.sentences if sentence.tree)
    return Parsed(slices, applications_of(trees, roots.pop() if len(roots) == 1 else ROOT))


def _with_tokens(given: Iterable[Sentence | Tree]) -> Iterable[Sentence]:
    """A bare tree stands for its sentence."""
    if isinstance(given, str):
        return given
    return (Sentence(leaves(item), tree=item) if isinstance(item, Tree) else item for item in given)


def _analysed(
    syntax: Grammar | None, sentences: Iterable[Sentence], workers: int | None
) -> Iterator[Sentence]:
    remaining, parser = iter(sentences), None
    while batch := list(islice(remaining, _BATCH)):
        if bare := [sentence for sentence in batch if sentence.tree is None]:
            parser = parser or _parser(syntax)
            trees = (analysis.tree for analysis in parser.parse_all(bare, totals=False, workers=workers))
            batch = [sentence if sentence.tree else sentence._replace(tree=next(trees)) for sentence in batch]
        yield from (sentence for sentence in batch if sentence.tree)


def _parser(syntax: Grammar | None) -> "Parser | RefinedParser":
    if syntax is None:
        raise SlsError("this level works on syntactic trees: give --trees, or --grammar with the --text")
    from sls.bench.parse import parser_for

    return parser_for(syntax, True, MAX_SENTENCE_TOKENS, None, False)
