"""Choosing trees by their brackets' posteriors, as refined grammars always do."""

from collections.abc import Iterable, Iterator
from itertools import islice

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis, led_by
from lrs.analysis.workers import Threads
from lrs.forests.packing import packed
from lrs.forests.parses import Parses
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Input, Sentence

FLOOR = 2.0**-14
"""What is less likely than this to be in the tree is not considered."""


class PosteriorParser(Parser):
    """The most probable derivation is a poor guide to the right brackets. These trees are a better one."""

    def parse_all(
        self,
        sentences: Iterable[Input],
        best: int = 1,
        totals: bool = True,
        morphs: bool = False,
        workers: int | None = None,
        batch: int = 2048,
    ) -> Iterator[Analysis]:
        """As `Parser.parse_all`, with the surest trees first."""

        def chosen(_: None, work: tuple[Sentence, Analysis]) -> Analysis:
            sentence, analysis = work
            graph = packed(self, sentence, FLOOR) if analysis.trees else None
            trees = tuple(Parses(self, graph).surest(1, morphs)) if graph else analysis.trees[:1]
            if trees and best > 1:
                graph = packed(self, sentence, 0.0)
                trees = led_by(
                    trees[0], Parses(self, graph).surest(best, morphs) if graph else analysis.trees
                )
            return analysis._replace(trees=trees or analysis.trees)

        remaining = as_sentences(sentences)
        while taken := list(islice(remaining, batch)):
            analyses = super().parse_all(taken, best, totals, morphs, workers, batch)
            yield from Threads(workers).map(chosen, None, zip(taken, list(analyses), strict=True))
