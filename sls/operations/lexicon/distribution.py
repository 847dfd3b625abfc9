"""The classes that the text's unlisted words belong to, and which classes are open to them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from acs.arrays import Indices, Mask, Matrix
from acs.spreading.spread import novelty, spread
from acs.tags.classification import structural_tags
from acs.tags.stream import Stream, stream_of
from lrs.analysis.lattice import Reading
from lrs.analysis.parser import Parser
from lrs.grammar import Grammar, Pattern, Rule, Word
from lrs.grammar.patterns import matching
from lrs.requests import DeleteRule, apply
from lrs.text.corpus import Corpus, Form
from lrs.text.language import lower_case
from lrs.text.marks import roles
from sls.loop.classification import Clump
from sls.loop.evidence import Evidence
from sls.operations.lexicon.files import Lexicon
from sls.operations.lexicon.shapes import FEWEST_RARE_WORDS
from sls.operations.lexicon.tags import classes_open_to

BITS = 7
WARINESS = 4
"""A rough grammar puts unknown words wherever they fit. It is trusted by its coverage, to this power."""
SOME_TRUST, MANY_RARE = 0.15, 0.2
"""Yet that much of its say keeps words in the classes that the rules have need of. It has none where that
share of the text is words seen once, which re-estimation would all move to the handiest class."""
OPEN_SIZE = 8
"""An open class lists so many words, or half as many as the largest class if that is fewer."""
OPEN_NOVELTY = 0.5
"""Its words keep company with unlisted ones, and it takes rare ones, at this share of the text's rates."""
CHANCE = 3
"""It may fall short of that by so many words, as in a text that has few rare ones."""


class Distribution(NamedTuple):
    """The words of a text, with a first word in lower case unless it has a capital elsewhere."""

    stream: Stream
    unlisted: Mask
    classes: list[str]
    """The open classes."""
    uses: Matrix
    """Word × open class."""
    word_class: Indices
    """Which of ACS's word classes each word is in."""


def distribution(
    evidence: Evidence,
    parser: Parser,
    corpus: Corpus,
    seed: int,
    opened: Collection[str],
    closed: Collection[str],
    tags: Lexicon | None = None,
) -> Distribution:
    """ACS's word classes speak where the grammar fails, and the grammar's own analysis where it parses.

    If the text has `tags`, they narrow each word's choice.
    """
    grammar, keys = evidence.grammar, _keys(parser, corpus)
    texts = np.array(keys, object)[corpus.tokens]
    sentences = [texts[corpus.first[n] : corpus.first[n + 1]].tolist() for n in corpus.distinct.tolist()]
    stream = stream_of(sentences, str)
    word_class = _word_classes(evidence, stream, sentences, corpus.language, seed)
    names = list(grammar.class_index)
    rough = _rough_patterns(grammar, stream)
    exact = Parser(apply(grammar, [DeleteRule(rule.number) for rule in rough])) if rough else parser
    listed, allowed = entries_of(exact, stream.words, corpus.language)
    unlisted = np.asarray(~listed.any(axis=1))
    marks = unlisted & np.array([bool(roles(word)) for word in stream.words], bool)

    analysed = _analysed(evidence, stream, dict(zip((form.text for form in corpus.forms), keys, strict=True)))
    trust = _trust(evidence.classification.statistics.score.coverage, stream)
    spelled = np.array([any(map(str.isalpha, word)) for word in stream.words], bool)
    named, barred = np.isin(names, list(opened)), np.isin(names, [*closed, *evidence.protect])
    # A word that no fallback takes may be of any open class.
    shaped, allowed = allowed, np.where(allowed.any(axis=1, keepdims=True), allowed | named, True)
    if tags:
        tagged = allowed & classes_open_to(grammar, tags, stream.words, listed, shaped)
        allowed = np.where(tagged.any(axis=1, keepdims=True), tagged | named, allowed)

    def shared_among(is_open: Mask) -> Matrix:
        # One more class holds what may join none, so that the Markov model can pass it.
        states, own = listed.any(axis=0) | is_open, allowed & is_open
        other = marks | (unlisted & ~own.any(axis=1))
        known, may = (
            np.column_stack([listed[:, states], other]),
            np.column_stack([own[:, states], other & False]),
        )
        uses = spread(stream, word_class, known, may, spelled)[:, np.flatnonzero(is_open[states])].toarray()
        seen = analysed[:, np.flatnonzero(is_open)].toarray() * own[:, is_open] * (unlisted & ~other)[:, None]
        seen *= stream.counts[:, None] / np.maximum(seen.sum(axis=1, keepdims=True), 1e-9)
        return np.where(seen.any(axis=1, keepdims=True), trust * seen + (1 - trust) * uses, uses)

    is_open = np.isin(names, evidence.open_classes)
    is_judged = not is_open.any()
    if is_judged:
        rate = max(stream.counts[unlisted].sum(), 1) / stream.counts.sum()
        taken = analysed.sum(axis=0) / np.maximum(list(evidence.uses.values()), 1.0) / rate
        company = novelty(stream, word_class, np.column_stack([listed, marks]))[:-1]
        sizes = _sizes(evidence) * (np.maximum(trust * taken, company) > OPEN_NOVELTY)
        is_open = (sizes > 0) & (sizes >= min(OPEN_SIZE, sizes.max() / 2))
        is_open |= np.isin(names, [rule.left for rule in rough if rule.left in evidence.word_classes])
    is_open = (is_open | named) & ~barred
    uses = shared_among(is_open)
    if (
        is_judged
        and (barren := _is_barren(uses, unlisted & (stream.counts == 1), stream) & ~named[is_open]).any()
    ):
        is_open[is_open] = ~barren
        uses = shared_among(is_open)
    return Distribution(stream, unlisted, [names[at] for at in np.flatnonzero(is_open)], uses, word_class)


def _rough_patterns(grammar: Grammar, stream: Stream) -> list[Rule]:
    """Beside a list of words, a pattern for many more is a rule of thumb.

    Its class is open, and what it alone matches is unlisted.
    """
    words = [word for word in stream.words if word.isalpha()]
    return [
        rule
        for rule in grammar.rules
        if len(rule.right) == 1
        and isinstance(pattern := rule.right[0], Pattern)
        and pattern.priority >= 0
        and any(isinstance(s, Word) for other in grammar.rules_of[rule.left] for s in other.right)
        and sum(bool(matching((pattern.regex,), word)) for word in words) > FEWEST_RARE_WORDS
    ]


def _trust(coverage: float, stream: Stream) -> float:
    """The say that the grammar's own analysis has in a word's class."""
    is_sparse = (stream.counts == 1).sum() > MANY_RARE * stream.counts.sum()
    return max(coverage**WARINESS, 0.0 if is_sparse else min(coverage, SOME_TRUST))


def _analysed(evidence: Evidence, stream: Stream, keys: Mapping[str, str]) -> sparse.csr_array:
    """Word × class: the uses that the grammar's analysis gave to unlisted words."""
    index = evidence.grammar.class_index
    cells = [
        (stream.index[key], index[name], count)
        for (name, word), count in evidence.classification.statistics.unlisted.items()
        if name in index and (key := word if word in stream.index else keys.get(word)) in stream.index
    ]
    rows, columns, counts = np.reshape(cells, (-1, 3)).T
    return sparse.csr_array(
        (counts, (rows.astype(int), columns.astype(int))), (len(stream.words), len(index))
    )


def _is_barren(uses: Matrix, is_rare: Mask, stream: Stream) -> Mask:
    """Which classes, when let, take few of the words that are seen once."""
    expected = uses.sum(axis=0) * is_rare.sum() / stream.counts.sum()
    return np.asarray(uses[is_rare].sum(axis=0) + CHANCE < OPEN_NOVELTY * expected)


def _keys(parser: Parser, corpus: Corpus) -> list[str]:
    lower, uses = (
        lower_case(corpus.language),
        np.bincount(corpus.tokens, minlength=len(corpus.forms)).tolist(),
    )
    inner = Counter(
        {form.text: count for form, count in zip(corpus.forms, uses, strict=True) if not form.initial}
    )
    exact = parser.compiled.lexicon.whole.exact

    def key(form: Form) -> str:
        text, lowered = form.text, lower(form.text)
        is_name = text in exact or (lowered not in exact and inner[text] > inner[lowered])
        return lowered if form.initial and not is_name else text

    return list(map(key, corpus.forms))


def _word_classes(
    evidence: Evidence, stream: Stream, sentences: list[list[str]], language: str | None, seed: int
) -> Indices:
    """By way of the store. A word that is in none of its classes there is in one more."""
    lower = lower_case(language)
    tags = structural_tags(stream_of(sentences, lower), BITS, effort=1, prefixes=0, seed=seed)
    clumps = [Clump("distribution", "tag", tuple(words)) for words in tags.classes().values()]
    stored = evidence.classification.stored(clumps)
    number = {word: at for at, clump in enumerate(stored) for word in clump.members}
    return np.array([number.get(lower(word), len(stored)) for word in stream.words], np.int64)


def entries_of(parser: Parser, words: Sequence[str], language: str | None) -> tuple[Mask, Mask]:
    """Word × class: where each is listed; and where a fallback takes it."""
    alone = Corpus([("a", word) for word in words])
    alone.language = language
    forms = alone.tokens[1::2]
    tables = []
    for guess in False, True:
        reading = Reading(parser.compiled.lexicon, alone, guess)
        lattice, table = (
            reading.lattice,
            np.zeros((len(reading.forms), parser.compiled.network.symbols), bool),
        )
        owner = np.repeat(np.arange(len(table)), np.diff(lattice.first_entry))
        table[owner, lattice.symbol] = ~lattice.guessed[owner].astype(bool)
        tables.append(table[forms])
    classes = len(parser.grammar.classes)
    listed, allowed = tables[0], tables[1][:, :classes]
    # A word that a phrase rule spells out is listed, though in no class: it goes with the start class.
    listed[:, parser.compiled.start] |= listed[:, classes:].any(axis=1)
    return listed[:, :classes], allowed


def _sizes(evidence: Evidence) -> Indices:
    """A class of stems counts for each class that is made of it."""
    rules_of = evidence.grammar.rules_of

    def size(name: str) -> int:
        firsts = [rule.right[0] for rule in rules_of[name] if rule.right]
        own = sum(isinstance(first, Word) and not roles(first.text) for first in firsts)
        return own + sum(
            len(rules_of[first]) for first in firsts if isinstance(first, str) and first in evidence.morphs
        )

    return np.array([size(n) * (n in evidence.word_classes and n not in evidence.morphs) for n in rules_of])
