"""Which of a grammar's classes the tags of a text stand for.

One tag may cover several classes, as NOUN does singulars and plurals, and several tags one class. Each listed
word is taken to have its tag by one of the classes that the grammar allows it. P(tag | class) is then found
by EM, as in IBM's first model of translation.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from acs.arrays import Indices, Mask, Matrix, Vector
from lrs.grammar import Grammar
from sls.loop.evidence import morph_classes
from sls.operations.lexicon.files import Lexicon

FEWEST_IN_TEXT, FEWEST_IN_LIST = 3, 8
"""A tag stands for a class that lists so many of its words. A list's names are more often of new classes."""
_NONE = -1
AGREEMENT = 2 / 3
"""The share of a tag's words that a class must have, to take those that nothing else places."""
USUAL = 0.1
"""A class bears a tag if this share of its words have it."""
SHARPNESS = 2
"""Plain EM would leave verbs a share of the nouns' tag, where most verbs are nouns too."""
_STEPS = 20


class _Rows(NamedTuple):
    """Each row is a word with one of its tags."""

    word: Indices
    tag: Indices
    share: Vector
    """Of the word's uses, so that every word counts once."""
    listed: Mask
    allowed: Mask
    """Row × class: where the word is listed; and where it is listed or a fallback takes it."""


def classes_meant(
    grammar: Grammar, lexicon: Lexicon, listed: Mask, shaped: Mask
) -> dict[tuple[str, str], str]:
    """The class of each word under each of its tags, where one is found.

    The tables are word × class: where each is listed, and where a fallback takes it.
    """
    names, index = list(grammar.class_index), grammar.class_index
    rows = _rows(grammar, lexicon, list(lexicon.uses), listed, shaped)
    found = _chosen(rows, FEWEST_IN_LIST if lexicon.is_list else FEWEST_IN_TEXT).tolist()
    named = {name.casefold(): name for name in names} | {name: name for name in names}
    has_words, known = (
        np.asarray(listed.any(axis=0)),
        np.bincount(rows.tag, rows.listed.any(axis=1))[rows.tag],
    )
    meant = {}
    for (word, tag), chosen, is_known in zip(lexicon.counts, found, known, strict=True):
        name = named.get(tag) or named.get(tag.casefold())
        # A treebank's NP may be a proper noun, and its S or TO anything.
        if name and (lexicon.is_list or has_words[index[name]] or not is_known):
            meant[word, tag] = name
        elif chosen != _NONE:
            meant[word, tag] = names[chosen]
    return meant


def classes_open_to(
    grammar: Grammar, lexicon: Lexicon, words: Sequence[str], listed: Mask, shaped: Mask
) -> Mask:
    """Word × class: those that bear one of the word's tags, going by the words that the user listed."""
    number, own = dict(zip(words, range(len(words)), strict=True)), listed.copy()
    for column, entry in enumerate(grammar.classes):
        own[[number[word] for word in entry.found if word in number], column] = False
    lexicon = lexicon._replace(counts={pair: n for pair, n in lexicon.counts.items() if pair[0] in number})
    found = np.zeros_like(listed)
    if lexicon.counts:
        rows = _rows(grammar, lexicon, words, own, shaped)
        np.logical_or.at(found, rows.word, (_expected(rows)[0] > 0)[rows.tag])
    return found


def _rows(grammar: Grammar, lexicon: Lexicon, words: Sequence[str], listed: Mask, shaped: Mask) -> _Rows:
    """Stems are no classes of words."""
    number, uses = dict(zip(words, range(len(words)), strict=True)), lexicon.uses
    word = np.array([number[word] for word, _ in lexicon.counts])
    is_stem = np.isin(list(grammar.class_index), [*morph_classes(grammar)])
    return _Rows(
        word,
        np.unique([tag for _, tag in lexicon.counts], return_inverse=True)[1],
        np.array([count / uses[text] for (text, _), count in lexicon.counts.items()]),
        (listed & ~is_stem)[word],
        ((listed | shaped) & ~is_stem)[word],
    )


def _chosen(rows: _Rows, fewest: int) -> Indices:
    """The class of each row, or `_NONE`.

    It is one that bears the tag and lists the word; or else one that bears the tag and takes words of that
    shape; or else the tag's main class. The last two must list the `fewest` of the tag's words, or half.
    """
    words, listed = _expected(rows)
    enough = np.minimum(fewest, np.bincount(rows.tag, rows.share) / 2)
    sure = words * (listed.round(1) >= enough[:, None])
    found = np.where(sure.max(axis=1) > AGREEMENT * sure.sum(axis=1), sure.argmax(axis=1), _NONE)[rows.tag]
    for classes, ranks in (rows.allowed, sure), (rows.listed, words):
        own = sparse.csr_array(classes).astype(float)
        own.data = ranks[np.repeat(rows.tag, np.diff(own.indptr)), own.indices]
        found = np.where(own.sum(axis=1) > 0, own.argmax(axis=1), found)
    return found


def _expected(rows: _Rows) -> tuple[Matrix, Matrix]:
    """Tag × class: the expected words, if the class bears the tag; and those that it lists itself.

    Unlisted words have no say, as a fallback may lack a word's true class.
    """
    row, kind = np.nonzero(rows.allowed & rows.listed.any(axis=1, keepdims=True))
    shape = rows.tag.max() + 1, rows.allowed.shape[1]
    cell = np.ravel_multi_index((rows.tag[row], kind), shape)

    def table(values: Vector) -> Matrix:
        return np.bincount(cell, values, shape[0] * shape[1]).reshape(shape).round(6).astype(float)

    def shared(chances: Vector) -> Vector:
        return chances * (rows.share / np.maximum(np.bincount(row, chances, len(rows.tag)), 1e-300))[row]

    uses = shared(np.ones(len(row)))
    for _ in range(_STEPS):
        words = table(uses)
        uses = shared((words / (words.sum(axis=0) + 1)).ravel()[cell] ** SHARPNESS)
    words = table(uses)
    return words * (words >= USUAL * words.sum(axis=0)), table(uses * rows.listed[row, kind])
