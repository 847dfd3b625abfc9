"""Which of the given classes each unlisted word belongs to.

A classifier learns from the listed words: from their endings and shapes, their own word classes, and their
neighbours' classes of both kinds. A Markov model over the text then shares each word's uses among the
classes, and the two take turns, with the unlisted words as weak examples.
"""

from collections.abc import Hashable, Iterable

import numpy as np
from scipy import sparse

from acs.arrays import Indices, Mask, Matrix, Vector
from acs.spreading.kernels import classified, expected_uses
from acs.tags.spelling import shape
from acs.tags.stream import Stream

ROUNDS = 6
UNLISTED_WEIGHT = 0.05
"""What a frequent unlisted word counts for as an example, beside a listed one."""
_LONGEST_ENDING = 3


def novelty(stream: Stream, word_class: Indices, listed: Mask) -> Vector:
    """For each class: how rich in unlisted words the word classes of its words are, where the text's rate is
    1.

    `listed` is word × class. A closed class's words keep to themselves, and those of an open one keep
    company.
    """
    unlisted, counts = ~listed.any(axis=1), stream.counts
    rates = np.bincount(word_class, counts * unlisted) / np.maximum(np.bincount(word_class, counts), 1)
    weights, table = counts / np.maximum(listed.sum(axis=1), 1) ** 2, sparse.csr_array(listed)
    overall = max(counts[unlisted].sum(), 1) / counts.sum()
    by_uses = (weights * rates[word_class]) @ table / np.maximum(weights @ table, 1e-9)
    by_words = [np.median(rates[word_class[own]]) if own.any() else 0.0 for own in listed.T]
    return (by_uses + by_words) / 2 / overall


def spread(
    stream: Stream, word_class: Indices, listed: Mask, allowed: Mask, examples: Mask
) -> sparse.csr_array:
    """Word × class: the expected uses of each word in each class.

    A word keeps to the classes in which it is `listed`, if there are any, and otherwise to those `allowed`
    it. Only the listed words among `examples` teach the classifier.
    """
    known, (words, classes) = np.asarray(listed.any(axis=1)), listed.shape
    open_ = np.asarray(allowed[~known].any(axis=0))
    rows, columns = np.nonzero(np.where(known[:, None], listed, allowed))
    tokens, size, counts = stream.tokens, stream.boundary + 1, stream.counts[rows]
    bigrams = sparse.csr_array((np.ones(len(tokens) - 1), (tokens[:-1], tokens[1:])), shape=(size, size))
    fixed = sparse.hstack([*_spelling(stream), *_company(stream, word_class, bigrams)], format="csr")
    trust = np.where(known, examples, UNLISTED_WEIGHT * np.minimum(stream.counts, 5) / 5)

    def table(values: Vector) -> sparse.csr_array:
        """With a last word and a last class, which stand between sentences."""
        first = np.searchsorted(np.append(rows, words), np.arange(size + 1))
        return sparse.csr_array((np.append(values, 1.0), np.append(columns, classes), first))

    def shared(values: Vector) -> Vector:
        return values / np.maximum(np.bincount(rows, values), 1e-300)[rows]

    uses = shared(known[rows].astype(float)) * counts
    for turn in range(ROUNDS):
        tags, unused = table(uses / counts), np.append(np.bincount(rows, uses, words) == 0, False)
        targets = tags[:-1, np.flatnonzero(open_)].toarray()
        weight = trust * targets.sum(axis=1)
        tags = sparse.hstack([tags, sparse.csr_array(unused[:, None])], format="csr")
        features = sparse.hstack([fixed, *_neighbours(stream, tags, bigrams)], format="csr")
        arrays = features.indptr.astype(np.int64), features.indices.astype(np.int64), features.data
        order = np.random.default_rng(turn).permutation(np.flatnonzero(weight > 0))
        chances = np.ones(len(rows))
        if len(order):
            found = classified(*arrays, _shares(targets), weight, order)
            chances = found[rows, np.cumsum(open_)[columns] - 1].round(9) ** 2 + 1e-12
        shares = table(shared(np.where(known[rows], uses + 1 / 2, chances)))
        pairs = (shares.T @ (bigrams @ shares)).toarray() + 0.05
        shares.data /= pairs.sum(axis=1)[shares.indices]
        uses = expected_uses(tokens, shares, _shares(pairs))[:-1].round(6)
    return table(uses)[:-1, :-1]


def _shares(table: Matrix) -> Matrix:
    return table / np.maximum(table.sum(axis=1, keepdims=True), 1e-300)


def _spelling(stream: Stream) -> list[sparse.csr_array]:
    shapes = [(shape(word), word[:1].isupper()) for word in stream.words]
    endings = (
        _marked(
            (kind, "" if kind[1] else word[-length:]) for kind, word in zip(shapes, stream.words, strict=True)
        )
        for length in range(1, _LONGEST_ENDING + 1)
    )
    return [2 * _marked(shapes), *endings, _marked([0] * len(shapes))]


def _company(stream: Stream, word_class: Indices, bigrams: sparse.csr_array) -> list[sparse.csr_array]:
    classes = _marked([*word_class.tolist(), None])
    return [*_neighbours(stream, classes, bigrams), classes[:-1] / 2]


def _neighbours(
    stream: Stream, classes: sparse.csr_array, bigrams: sparse.csr_array
) -> list[sparse.csr_array]:
    """The classes of the words that follow each word, and of those that precede it."""
    rates = sparse.diags_array(1 / (stream.counts + 1.0))
    return [sparse.csr_array(rates @ (side @ classes)[:-1]).sqrt() for side in (bigrams, bigrams.T)]


def _marked(values: Iterable[Hashable]) -> sparse.csr_array:
    """A row for each value, with a 1 in the column of that value."""
    numbers: dict[Hashable, int] = {}
    columns = [numbers.setdefault(value, len(numbers)) for value in values]
    return sparse.csr_array((np.ones(len(columns)), columns, np.arange(len(columns) + 1)))
