"""The whole chart: "all of the available linguistic evidence" (§2 a), in a full parse or not."""

from collections.abc import Iterator, Sequence

import numpy as np

from lrs.analysis.batch import Batch, Wanted
from lrs.analysis.chart import PREFIXES, SYMBOLS, new_chart
from lrs.analysis.inside import inside
from lrs.analysis.parser import Parser
from lrs.native.arrays import Integers, runs
from lrs.text.sentence import Sentence


def recognised(parser: Parser, sentences: Sequence[Sequence[str]]) -> Iterator[Integers | None]:
    """For each sentence, a row (start, end, class) for every class over every span; None if past a limit."""
    batch = Batch(parser, [Sentence(tuple(tokens)) for tokens in sentences], Wanted())
    corpus, model, taken = batch.corpus, batch.wide.best, parser.takes(batch.corpus)
    chart = new_chart(model.network, int(corpus.lengths[taken].max(initial=0)))
    for number in corpus.distinct.tolist():
        tokens = batch.reading.tokens[corpus.first[number] : corpus.first[number + 1]]
        if not (taken[number] and inside(model.network, model.lattice, model.weights, tokens, chart)):
            yield None
            continue
        starts, ends = np.triu_indices(len(tokens) + 1, 1)
        firsts = chart.cells[starts, ends, SYMBOLS]
        sizes = chart.cells[starts, ends, PREFIXES] - firsts
        items = runs(firsts, sizes)
        rows = np.column_stack([starts.repeat(sizes), ends.repeat(sizes), chart.state[items]])
        yield rows[(rows[:, 2] < len(parser.grammar.classes)) & (chart.value[items] > -np.inf)]
