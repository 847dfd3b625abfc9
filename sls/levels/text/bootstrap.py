"""A first grammar from raw text, for the loop to improve (an extension: §4 presupposes word classes).

Words are classified, and the grammar holds the phrase rules that the classes' habits give the text. A text
whose phrases branch to the left is mirrored first, and its rules are mirrored back.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, compress, groupby

from anyascii import anyascii

from acs.tags.stream import stream_of
from lrs.grammar import Grammar, grammar_of
from lrs.text.corpus import with_language
from lrs.text.language import lower_case
from lrs.text.marks import roles
from lrs.text.sentence import Input, Sentence
from lrs.trees.scores import is_punctuation
from sls.errors import SlsError
from sls.levels.text.first.classes import Consensus
from sls.levels.text.first.direction import direction_of
from sls.levels.text.first.habits import JOINER
from sls.levels.text.first.phrases import MARK, Phrasing, Text
from sls.levels.text.first.words import BASE, STEM, Sides, Vocabulary
from sls.loop.slices import slices
from sls.settings import Settings
from sls.syntagma.job import syntagma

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

    if not own.classes and all(sentence.tags for sentence in training):
        phrasing = Phrasing(_tag_classes(text, [(one.tags or ())[::step] for one in training], marks), rare)
    else:
        phrasing = _finest(text, rare, seeds, marks, settings)
    rules = Counter({(left, right[::step]): n for (left, right), n in phrasing.rules(settings.seed).items()})
    rules.update(vocabulary.rules([sequence[::step] for sequence in phrasing.sequences]))
    return _grammar(rules)


def _finest(
    text: Text,
    rare: Sequence[Sequence[bool]],
    seeds: Mapping[str, str],
    marks: Mapping[str, str],
    settings: Settings,
) -> Phrasing:
    """With as many classes as the text can show the rules of."""
    stream = stream_of(
        (list(run) for words in text for mark, run in groupby(words, _is_pause) if not mark), str
    )
    stand_ins, given = Counter(compress(chain(*text), chain(*rare))), settings.bootstrap.bits
    consensus = Consensus(stream, [stand_ins[word] for word in stream.words], settings)

    def phrasing(bits: int) -> Phrasing:
        keys = zip(stream.words, consensus.classes(bits).tolist(), strict=True)
        classes = _named({word: seeds.get(word, key) for word, key in keys if word not in marks}) | dict(
            marks
        )
        return Phrasing([[classes[word] for word in words] for words in text], rare)

    found = phrasing(given or 2)
    for finer in map(phrasing, range(3, 0 if given else MOST_BITS + 1)):
        if finer.coverage() < RULE_COVERAGE:
            break
        found = finer
    return found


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


def _is_pause(token: str) -> bool:
    return roles(token) not in ((), ("hyphen",))


def _mark_classes(text: Text) -> dict[str, str]:
    counts = Counter(chain(*text))
    pauses = (token for token, _ in counts.most_common() if _is_pause(token))
    hyphens = {token: JOINER for token in counts if roles(token) == ("hyphen",)}
    return hyphens | {mark: f"{MARK}{min(rank, MARKS + 1)}" for rank, mark in enumerate(pauses, 1)}


def _named(keys: Mapping[str, str | int]) -> dict[str, str]:
    """Words with one key are a class, which is named after the first of them."""
    names: dict[str | int, str] = {}
    for word, key in keys.items():
        if key not in names:
            names[key] = _name(len(names) + 1, word)
    return {word: names[key] for word, key in keys.items()}


def _grammar(rules: Counter[Sides]) -> Grammar:
    """Sentence rules first and words last, each class's by falling count. Only words keep a prior."""
    kinds = (
        "start",
        "_row",
        "_after",
        "_pause",
        "phrase",
        "from_",
        "chunk_",
        "_chunk_",
        MARK,
        JOINER,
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
        rule if rule.left.startswith(kinds[-5:]) else rule._replace(given=0.0) for rule in grammar.rules
    )
    return replace(grammar, classes=classes, rules=tuple(weighed))
