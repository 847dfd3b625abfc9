"""Text with no spaces is cut into words before anything is learned from it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from lrs.text.language import is_unspaced
from lrs.text.sentence import Sentence
from sls.constructs.morphs.job import morphs
from sls.settings import Settings

LONGEST_WORDS = 3.5
"""In a script that has no spaces, tokens are not words if they have more letters than this on average."""
_BATCH = 2000


def segmenter(
    training: Sequence[Sentence], settings: Settings
) -> Callable[[Iterable[Sentence]], Iterable[Sentence]] | None:
    """What cuts sentences into words, by the morphs of these; or None if they are in words already."""
    tokens = [token for sentence in training for token in sentence.tokens if token[0].isalpha()]
    if not is_unspaced(tokens) or any(one.tags for one in training):
        return None
    runs = [token for token in tokens if is_unspaced([token])]
    if sum(map(len, runs)) <= LONGEST_WORDS * len(runs):
        return None
    lexicon = morphs(runs, settings).lexicon

    def segmented(sentences: Iterable[Sentence]) -> Iterable[Sentence]:
        remaining = iter(sentences)
        while batch := list(islice(remaining, _BATCH)):
            cuts = lexicon.segment({token for one in batch for token in one.tokens if is_unspaced([token])})
            for one in batch:
                words = tuple(word for token in one.tokens for word in cuts.get(token, (token,)))
                yield Sentence(words, one.line, language=one.language)

    return segmented
