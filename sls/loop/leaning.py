"""What training expects of a phrase before it has seen the grammar: that it reaches to a pause.

Likelihood alone barely cares where a phrase attaches. But in a head-first language a phrase tends to end at
punctuation, and in a head-last one to begin there. In either, a phrase that passes one pause runs on to the
next. So while weights are learned, any other phrase counts for less. Bits, coverage and parsing are never
affected.
"""

import numpy as np

from lrs.native.arrays import Floats
from lrs.text.corpus import Corpus
from lrs.text.marks import roles

STRADDLING = 1.7
"""A phrase that has a pause inside it, and ends at none, takes the factor so many times more."""


def leaning(corpus: Corpus, head_first: bool, factor: float) -> Corpus:
    """The corpus with that factor on the phrases that stop short. A text with no pauses is left as it is."""
    is_mark = np.array([bool(roles(form.text)) for form in corpus.forms], bool)[corpus.tokens]
    if is_mark.sum() == is_mark[corpus.first[1:][corpus.lengths > 0] - 1].sum():
        return corpus

    def bias(sentence: int) -> Floats:
        marks = is_mark[corpus.first[sentence] : corpus.first[sentence + 1]]
        edges = np.where(np.append(True, marks) | np.append(marks, True), 1.0, factor)
        table = np.tile(edges, (len(edges), 1))
        table = table if head_first else table.T.copy()
        passed = np.append(0, np.cumsum(marks))
        table[:-1, 1:] *= np.where(passed[1:, None] < passed[None, :-1], edges[1:] ** STRADDLING, 1.0)
        table[np.arange(len(marks)), np.arange(1, len(edges))] = 1.0
        return table

    return corpus.leaning(bias)
