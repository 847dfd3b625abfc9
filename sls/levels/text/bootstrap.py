"""A first grammar from raw text, for the loop to improve (an extension: §4 presupposes word classes).

Punctuation divides a sentence into phrases. Inside one, a word binds to the next in a chunk if their classes
attract each other, and the second tends to end phrases and not to begin them. Chunks and single words then
branch to the right. The grammar holds the rules that this gives the text, and no others.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from acs.tags.classification import structural_tags
from acs.tags.stream import stream_of
from lrs.grammar import Grammar, Pattern, Symbol, Word, grammar_of
from lrs.text.corpus import with_language
from lrs.text.language import lower_case
from lrs.text.sentence import Input, Sentence
from lrs.trees.scores import is_punctuation
from sls.errors import SlsError
from sls.loop.slices import slices
from sls.settings import Settings
from sls.syntagma.job import syntagma

Sides = tuple[str, tuple[Symbol, ...]]
Text = Sequence[Sequence[str]]

MOST_BITS = 6
RULE_COVERAGE = 0.95
"""The share of sentences that must use only rules that other sentences use too."""
MARKS = 3
"""So many of the commonest punctuation marks have a class each. The rest share one."""
_LETTERS = r"[^\W\d_]*(?:[-'’.&][^\W\d_]+)*\.?"
_NUMBER = Pattern(r"\d+(?:[-.,:/]\d+)*[^\W\d_]*", -1)
_WORD = Pattern(r"[^\W\d_]" + _LETTERS, -2)


def starting_grammar(sentences: Iterable[Input], settings: Settings | None = None) -> Grammar:
    """Word classes and first rules. Only the training slice is read, so held-out figures stay honest."""
    settings = settings or Settings()
    sentences, language = with_language(sentences, settings.language)
    everything, lower = list(sentences), lower_case(language)
    training = slices(everything).training or everything
    step = -1 if settings.bootstrap.branching == "left" else 1
    text = [tuple(map(lower, sentence.tokens[::step])) for sentence in training if sentence.tokens]
    if all(is_punctuation(token) for tokens in text for token in tokens):
        raise SlsError("the text has no words to make a grammar from")
    seeds = _days_classes(training, settings) if settings.bootstrap.classes == "syntagma" else {}
    marks = _mark_classes(text)

    def analysed(bits: int) -> tuple[dict[str, str], list[list[Sides]]]:
        classes = _word_classes(text, bits, seeds, settings) | marks
        sequences = [[classes[token] for token in tokens] for tokens in text]
        bonds = _bonds([run for sequence in sequences for run in _phrases(sequence)])
        return classes, [list(_sentence_rules(sequence, bonds)) for sequence in sequences]

    first = settings.bootstrap.bits or 2
    classes, derivations = analysed(first)
    for bits in range(first + 1, 0 if settings.bootstrap.bits else MOST_BITS + 1):
        finer = analysed(bits)
        if _coverage(finer[1]) < RULE_COVERAGE:
            break
        classes, derivations = finer
    rules = Counter(rule for derivation in derivations for rule in derivation)
    rules.update(_word_rules([sentence.tokens for sentence in training], classes, lower))
    return _grammar(rules, step)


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
            names[key] = f"w{len(names) + 1}_{re.sub('[^a-z0-9]', '', word)[:12]}".rstrip("_")
    return {word: names[key] for word, key in keys.items()}


def _is_mark(name: str) -> bool:
    return name.startswith("mark")


def _phrases(sequence: Sequence[str]) -> Iterator[list[str]]:
    return (list(run) for mark, run in groupby(sequence, _is_mark) if not mark)


def _bonds(phrases: Text) -> set[tuple[str, str]]:
    """The pairs of classes that stay in one chunk. Each test is against chance: it has no threshold."""
    pairs = Counter(pair for phrase in phrases for pair in pairwise(["", *phrase, ""]))
    uses: Counter[str] = Counter()
    for (first, _), count in pairs.items():
        uses[first] += count
    total = uses.total()

    def attract(first: str, second: str) -> bool:
        return pairs[first, second] * total > uses[first] * uses[second]

    return {
        (first, second)
        for first, second in pairs
        if first and second and attract(first, second) and attract(second, "") and not attract("", second)
    }


def _sentence_rules(sequence: Sequence[str], bonds: set[tuple[str, str]]) -> Iterator[Sides]:
    """A sentence is a flat row of phrases and marks. Each mark chooses what comes after it."""
    left, right = "start", list[str]()
    for mark, run in groupby(sequence, _is_mark):
        names = list(run)
        if not mark:
            right.append("_phrase")
            yield "_phrase", (f"from_{names[0]}",)
            yield from _phrase_rules(names, bonds)
        for name in names if mark else ():
            yield left, (*right, "_pause")
            left, right = f"_after_{name}", [name]
            yield "_pause", (left,)
    yield left, tuple(right)


def _phrase_rules(names: Sequence[str], bonds: set[tuple[str, str]]) -> Iterator[Sides]:
    """`from_x` is a phrase, or the rest of one, that begins with class x. `chunk_x` is such a chunk."""
    cuts = [at for at, pair in enumerate(pairwise(names), 1) if pair not in bonds]
    for start, end in pairwise([0, *cuts, len(names)]):
        first, rest = names[start], tuple(f"from_{name}" for name in names[end : end + 1])
        if end - start == 1:
            yield f"from_{first}", (first, *rest)
            continue
        yield f"from_{first}", (f"chunk_{first}", *["_after_chunk"] * len(rest))
        if rest:
            yield "_after_chunk", rest
        for at in range(start, end - 1):
            yield (
                f"chunk_{names[at]}",
                (names[at], names[at + 1] if at + 2 == end else f"chunk_{names[at + 1]}"),
            )


def _coverage(derivations: Sequence[Sequence[Sides]]) -> float:
    """The Good–Turing estimate of how many new sentences the rules will parse."""
    users = Counter(rule for derivation in derivations for rule in set(derivation))
    return sum(all(users[rule] > 1 for rule in derivation) for derivation in derivations) / len(derivations)


def _word_rules(text: Text, classes: Mapping[str, str], lower: Callable[[str], str]) -> Iterator[Sides]:
    """A word that occurs once stands for the unknown words of its shape. Any other is listed as written."""
    counts = Counter(lower(token) for tokens in text for token in tokens)
    inside = {token for tokens in text for token in tokens[1:]}
    capitals = sorted({token[0] for token in inside if token[0].istitle() and token[0].isalpha()})
    patterns = [_NUMBER, *([Pattern(f"[{''.join(capitals)}]{_LETTERS}", -1)] if capitals else []), _WORD]
    for tokens in text:
        for token in tokens:
            word = lower(token)
            shapes = (
                pattern for pattern in patterns if counts[word] == 1 and re.fullmatch(pattern.regex, token)
            )
            written = word if token not in inside and word in inside else token
            yield classes[word], (next(shapes, None) or Word(written),)


def _grammar(rules: Counter[Sides], step: int) -> Grammar:
    """Sentence rules first and words last, each class's by falling count. All of it counts as learned."""
    kinds = ("start", "_", "from_", "chunk_", "mark", "w")

    def order(entry: tuple[Sides, int]) -> tuple[int, list[int], str, int]:
        (left, _), count = entry
        kind = next(rank for rank, prefix in enumerate(kinds) if left.startswith(prefix))
        return kind, list(map(int, re.findall(r"\d+", left)[:1])), left, -count

    grammar = grammar_of(
        ((left, right[::step], count) for (left, right), count in sorted(rules.items(), key=order))
    )
    classes = tuple(
        entry._replace(inline=entry.name.startswith("_"), learned=entry.name != "start")
        for entry in grammar.classes
    )
    return replace(grammar, classes=classes, rules=tuple(rule._replace(given=0.0) for rule in grammar.rules))
