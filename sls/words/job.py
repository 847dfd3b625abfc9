"""Word classes as structural tags, and the language model that they make."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from acs.tags.classification import StructuralTags, structural_tags
from acs.tags.language_model import Perplexities, perplexities
from acs.tags.stream import stream_of
from lrs.text.corpus import with_language
from lrs.text.language import lower_case
from lrs.text.sentence import Input, Sentence
from sls.errors import SlsError
from sls.loop.slices import sentence_hash
from sls.settings import Settings
from sls.settings.words import WordsSettings

# A base with its marks, anything tied to it, and the modifier letters after it other than stress.
_PHONEME = r"(?:\P{M}\p{M}*(?<=[\u035c\u0361]))*\X(?:(?![ˈˌ])\p{Lm}\p{M}*)*"


def words(
    sentences: Iterable[Input], settings: Settings | None = None, start: Mapping[str, str] | None = None
) -> StructuralTags:
    """A structural tag for every word, letter or phoneme. `start` holds the paths of an earlier run."""
    settings = settings or Settings()
    own = settings.words
    sentences, language = with_language(sentences, settings.language)
    if start is not None:
        start = {folded(word, own, language): path for word, path in reversed(list(start.items()))} | dict(
            start
        )
    return structural_tags(
        stream_of(_sequences(sentences, own), str if _keeps_case(own) else lower_case(language)),
        own.bits,
        core=own.core if own.control == "1994" else None,
        spelling=own.spelling if own.unit == "words" else 0.0,
        effort=own.effort,
        prefixes=own.prefixes,
        seed=settings.seed,
        start=start,
    )


def word_perplexities(
    sentences: Iterable[Input], settings: Settings | None = None
) -> tuple[StructuralTags, Perplexities]:
    """The published trial: 60% of the text gives tags and counts, 30% the weights, and 10% is the test."""
    settings = settings or Settings()
    own = settings.words
    sentences, language = with_language(sentences, settings.language)
    counted: list[Sentence] = []
    weighting: list[Sentence] = []
    test: list[Sentence] = []
    shares = [counted] * 6 + [weighting] * 3 + [test]
    for sentence in sentences:
        shares[sentence_hash(sentence) % 10].append(sentence)
    if not all(shares):
        raise SlsError("the text has too few sentences to hold some out for perplexity")
    tags = words(counted, settings)
    held = (
        [[folded(unit, own, language) for unit in units] for units in _sequences(part, own)]
        for part in (weighting, test)
    )
    return tags, perplexities(tags, *held)


def folded(word: str, settings: WordsSettings, language: str | None = None) -> str:
    """A word as the tags spell it."""
    return word if _keeps_case(settings) else lower_case(language)(word)


def _keeps_case(settings: WordsSettings) -> bool:
    return settings.keep_case or settings.unit == "phonemes"  # Phonetic alphabets use capitals as symbols.


def _sequences(sentences: Iterable[Sentence], settings: WordsSettings) -> Iterator[Sequence[str]]:
    """Letters run to the end of their word, and phonemes to the end of their utterance."""
    texts: Iterator[Sequence[str]] = (sentence.tokens for sentence in sentences)
    is_published = settings.control == "1994" and settings.unit == "words"  # Its text had no punctuation.
    if is_published if settings.punctuation is None else not settings.punctuation:
        is_word = cache(lambda token: any(map(str.isalnum, token)))
        texts = (list(filter(is_word, tokens)) for tokens in texts)
    if settings.unit == "words":
        return texts
    import regex

    if settings.unit == "letters":
        letters = cache(regex.compile(r"(?=\p{L})\X").findall)
        return (letters(token) for tokens in texts for token in tokens)
    phonemes = cache(regex.compile(_PHONEME).findall)
    return ([phoneme for token in tokens for phoneme in phonemes(token)] for tokens in texts)
