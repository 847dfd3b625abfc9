"""A first grammar from raw text, for the loop to improve (an extension: §4 presupposes word classes).

Punctuation divides a sentence into phrases. Inside one, a word binds to the next in a chunk if their classes
attract each other, and the second tends to end phrases. Chunks and single words then branch to the
right, or in a mirrored text to the left. The grammar holds the rules that this gives the text, and no others.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from anyascii import anyascii

from acs.tags.classification import structural_tags
from acs.tags.stream import stream_of
from lrs.grammar import Grammar, grammar_of
from lrs.text.corpus import with_language
from lrs.text.language import lower_case
from lrs.text.sentence import Input, Sentence
from lrs.trees.scores import is_punctuation
from sls.errors import SlsError
from sls.levels.text.first.direction import direction_of
from sls.levels.text.first.habits import Habits
from sls.levels.text.first.words import BASE, STEM, Sides, Vocabulary
from sls.loop.slices import slices
from sls.settings import Settings
from sls.syntagma.job import syntagma

Text = Sequence[Sequence[str]]

MOST_BITS = 6
RULE_COVERAGE = 0.95
"""The share of sentences that must use only rules that other sentences use too."""
MARKS = 3
"""So many of the commonest punctuation marks have a class each. The rest share one."""


def starting_grammar(sentences: Iterable[Input], settings: Settings | None = None) -> Grammar:
    """Word classes and first rules. Only the training slice is read, so held-out figures stay honest."""
    settings = settings or Settings()
    sentences, language = with_language(sentences, settings.language)
    everything, lower = list(sentences), lower_case(language)
    training = slices(everything).training or everything
    own, training = settings.bootstrap, [sentence for sentence in training if sentence.tokens]
    if all(is_punctuation(token) for sentence in training for token in sentence.tokens):
        raise SlsError("the text has no words to make a grammar from")
    step = -1 if (own.branching or direction_of(training, language).branching) == "left" else 1
    vocabulary = Vocabulary([sentence.tokens for sentence in training], lower, settings)
    seeds = _days_classes(training, settings) if own.classes == "syntagma" else {}
    words = ([lower(token) for token in sentence.tokens[::step]] for sentence in training)
    text = [[word if word in seeds else vocabulary.stand_in(word) for word in tokens] for tokens in words]
    marks = _mark_classes(text)
    rare = [[vocabulary.is_rare(token) for token in sentence.tokens[::step]] for sentence in training]

    def analysed(sequences: Text) -> tuple[Text, list[list[Sides]]]:
        habits = Habits([run for sequence in sequences for run in _phrases(sequence)], sequences, rare)
        return sequences, [list(_sentence_rules(sequence, habits)) for sequence in sequences]

    def classified(bits: int) -> Text:
        classes = _word_classes(text, bits, seeds, settings) | marks
        return [[classes[token] for token in tokens] for tokens in text]

    if not own.classes and all(sentence.tags for sentence in training):
        sequences, derivations = analysed(
            _tag_classes(text, [(one.tags or ())[::step] for one in training], marks)
        )
    else:
        sequences, derivations = analysed(classified(own.bits or 2))
        for bits in range(3, 0 if own.bits else MOST_BITS + 1):
            finer = analysed(classified(bits))
            if _coverage(finer[1]) < RULE_COVERAGE:
                break
            sequences, derivations = finer
    rules = Counter((left, right[::step]) for derivation in derivations for left, right in derivation)
    rules.update(vocabulary.rules([sequence[::step] for sequence in sequences]))
    return _grammar(rules)


def _tag_classes(text: Text, tags: Text, marks: Mapping[str, str]) -> Text:
    pairs = [list(zip(*sides, strict=True)) for sides in zip(text, tags, strict=True)]
    counts = Counter(tag for sentence in pairs for word, tag in sentence if word not in marks)
    names = {tag: _name(number, tag) for number, (tag, _) in enumerate(counts.most_common(), 1)}
    return [[marks.get(word) or names[tag] for word, tag in sentence] for sentence in pairs]


def _name(number: int, word: str) -> str:
    """Lark's names are ASCII."""
    return f"w{number}_{re.sub('[^a-z0-9]', '', anyascii(word).lower())[:12]}".rstrip("_")


def _days_classes(sentences: Sequence[Sentence], settings: Settings) -> dict[str, str]:
    """A short text has few significant collocations, so an unset Parameter 3 falls until classes form."""
    own = settings.syntagma
    for shared in [own.parameters.shared] if own.parameters.shared else [4, 3, 2]:
        changes = {"parameters": own.parameters.model_copy(update={"shared": shared}), "keep_case": False}
        found = syntagma(sentences, settings.model_copy(update={"syntagma": own.model_copy(update=changes)}))
        if len(found.phases[0].classes) > 2:
            break
    if not found.phases[-1].classes:
        raise SlsError("Syntagma found no class in this text; start from structural tags, or use more text")
    return found.word_classes()


def _mark_classes(text: Text) -> dict[str, str]:
    counts = Counter(token for tokens in text for token in tokens if is_punctuation(token))
    return {mark: f"mark{min(rank, MARKS + 1)}" for rank, (mark, _) in enumerate(counts.most_common(), 1)}


def _word_classes(text: Text, bits: int, seeds: Mapping[str, str], settings: Settings) -> dict[str, str]:
    """A class is named after its commonest word. Structural tags take the words that `seeds` lacks."""
    phrases = (list(run) for tokens in text for mark, run in groupby(tokens, is_punctuation) if not mark)
    own = settings.words
    tags = structural_tags(
        stream_of(phrases),
        bits,
        core=own.core if own.control == "1994" else None,
        spelling=own.spelling,
        effort=own.effort,
        seed=settings.seed,
    )
    keys = {word: (word in seeds, seeds.get(word, path)) for word, path in tags.paths.items()}
    names: dict[tuple[bool, str], str] = {}
    for word, key in keys.items():
        if key not in names:
            names[key] = _name(len(names) + 1, word)
    return {word: names[key] for word, key in keys.items()}


def _is_mark(name: str) -> bool:
    return name.startswith("mark")


def _phrases(sequence: Sequence[str]) -> Iterator[list[str]]:
    return (list(run) for mark, run in groupby(sequence, _is_mark) if not mark)


def _sentence_rules(sequence: Sequence[str], habits: Habits) -> Iterator[Sides]:
    """A sentence is a flat row of phrases and marks. Each mark chooses what comes after it."""
    yield "start", ("_row",)
    left, right = "_row", list[str]()
    for mark, run in groupby(sequence, _is_mark):
        names = list(run)
        if not mark:
            right.append("phrase")
            yield from _phrase_rules(names, habits)
        for name in names if mark else ():
            yield left, (*right, "_pause")
            left, right = f"_after_{name}", [name]
            yield "_pause", (left,)
    yield left, tuple(right)


def _phrase_rules(names: Sequence[str], habits: Habits) -> Iterator[Sides]:
    """`from_x` is a phrase, or the rest of one, that begins with class x. `chunk_x` is such a chunk."""

    def onward(at: int) -> str:
        return "_" * habits.stands_alone(names[at]) + f"from_{names[at]}"

    def chunk(at: int) -> str:
        return "_" * habits.governs(names[at]) + f"chunk_{names[at]}"

    yield "phrase", (onward(0),)
    cuts = [at for at, pair in enumerate(pairwise(names), 1) if not habits.binds(*pair)]
    for start, end in pairwise([0, *cuts, len(names)]):
        rest = (onward(end),) if end < len(names) else ()
        if end - start == 1:
            yield onward(start), (names[start], *rest)
            continue
        yield onward(start), (chunk(start), *["_after_chunk"] * len(rest))
        if rest:
            yield "_after_chunk", rest
        for at in range(start, end - 1):
            yield chunk(at), (names[at], names[at + 1] if at + 2 == end else chunk(at + 1))


def _coverage(derivations: Sequence[Sequence[Sides]]) -> float:
    """The Good–Turing estimate of how many new sentences the rules will parse."""
    users = Counter(rule for derivation in derivations for rule in set(derivation))
    return sum(all(users[rule] > 1 for rule in derivation) for derivation in derivations) / len(derivations)


def _grammar(rules: Counter[Sides]) -> Grammar:
    """Sentence rules first and words last, each class's by falling count. Only words keep a prior."""
    kinds = (
        "start",
        "_row",
        "_after",
        "_pause",
        "phrase",
        "from_",
        "_from_",
        "chunk_",
        "_chunk_",
        "mark",
        "w",
        BASE,
        STEM,
    )

    def order(entry: tuple[Sides, int]) -> tuple[int, list[int], str, int]:
        (left, _), count = entry
        kind = next(rank for rank, prefix in enumerate(kinds) if left.startswith(prefix))
        return kind, list(map(int, re.findall(r"\d+", left)[:1])), left, -count

    grammar = grammar_of(((left, right, count) for (left, right), count in sorted(rules.items(), key=order)))
    classes = tuple(
        entry._replace(inline=entry.name.startswith("_"), learned=entry.name != "start")
        for entry in grammar.classes
    )
    weighed = (
        rule if rule.left.startswith(kinds[-4:]) else rule._replace(given=0.0) for rule in grammar.rules
    )
    return replace(grammar, classes=classes, rules=tuple(weighed))
