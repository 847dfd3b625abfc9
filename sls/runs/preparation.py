"""What is settled, and said, before a run makes its first grammar from text, or takes more text."""

from collections.abc import Callable, Sequence
from itertools import chain, islice

from ims.records import Run
from ims.store import Store
from interfaces.ims_lrs import load_text
from lrs.text.sentence import Sentence
from sls.levels.text.first.direction import direction_of
from sls.levels.text.first.unspaced import Segmenter, is_uncut, segmenter, segmenter_like
from sls.loop.slices import sample, spooled_slices
from sls.loop.spool import Spool
from sls.runs.state import Given, Notify

_WORDS = 200_000
_GLANCE = 2000


def prepared(given: Given, notify: Notify) -> Given:
    """The text in words, and settings that say how it branches. Only the training slice is consulted."""
    settings, everything = given.settings, Spool(chain.from_iterable(given.texts.values()))
    training = sample(spooled_slices(everything).training or everything, _WORDS)
    if segmented := segmenter(training, settings):
        notify("The text has no spaces, so it is first cut into words, as `sls morphs` would cut it.")
        given, training = _in_words(given, segmented), list(segmented(training))
    if not settings.bootstrap.classes and all(sentence.tags for sentence in training):
        notify("The text's own tags are the word classes; --classes tags finds new ones.")
    if settings.bootstrap.branching:
        return given
    branching, reason = direction_of(training, settings.language or training[0].language)
    notify(f"Phrases branch to the {branching}, {reason}; --branching overrules that.")
    own = settings.bootstrap.model_copy(update={"branching": branching})
    return given._replace(settings=settings.model_copy(update={"bootstrap": own}))


def continued(given: Given, store: Store, run: Run, notify: Notify) -> Given:
    """More text for a run whose own is in words is cut like it, by the words of its training slice."""
    if not any(_is_uncut(text) for text in (*given.texts.values(), given.dev or ())):
        return given
    with store.reading() as reader:
        texts = [period.text for period in reader.periods(run.number) if period.text]
        own = Spool(chain.from_iterable(load_text(reader, text) for text in texts))
    if not (segmented := segmenter_like(sample(spooled_slices(own).training or own, _WORDS))):
        return given
    notify("The text has no spaces, so it is cut into words like those that the run has.")
    return _in_words(given, segmented, _is_uncut)


def _is_uncut(text: Sequence[Sentence]) -> bool:
    return is_uncut(list(islice(text, _GLANCE)))


def _in_words(
    given: Given, segmented: Segmenter, needs: Callable[[Sequence[Sentence]], bool] = bool
) -> Given:
    def cut(text: Sequence[Sentence]) -> Sequence[Sentence]:
        return Spool(segmented(text)) if needs(text) else text

    return given._replace(
        texts={name: cut(text) for name, text in given.texts.items()}, dev=given.dev and cut(given.dev)
    )
