"""What is settled, and said, before a run makes its first grammar from text."""

from itertools import chain

from sls.levels.text.first.direction import direction_of
from sls.levels.text.first.unspaced import segmenter
from sls.loop.slices import sample, spooled_slices
from sls.loop.spool import Spool
from sls.runs.state import Given, Notify

_WORDS = 200_000


def prepared(given: Given, notify: Notify) -> Given:
    """The text in words, and settings that say how it branches. Only the training slice is consulted."""
    settings, everything = given.settings, Spool(chain.from_iterable(given.texts.values()))
    training = sample(spooled_slices(everything).training or everything, _WORDS)
    if segmented := segmenter(training, settings):
        notify("The text has no spaces, so it is first cut into words, as `sls morphs` would cut it.")
        texts = {name: Spool(segmented(text)) for name, text in given.texts.items()}
        given = given._replace(texts=texts, dev=given.dev and Spool(segmented(given.dev)))
        training = list(segmented(training))
    if not settings.bootstrap.classes and all(sentence.tags for sentence in training):
        notify("The text's own tags are the word classes; --classes tags finds new ones.")
    if settings.bootstrap.branching:
        return given
    branching, reason = direction_of(training, settings.language or training[0].language)
    notify(f"Phrases branch to the {branching}, {reason}; --branching overrules that.")
    own = settings.bootstrap.model_copy(update={"branching": branching})
    return given._replace(settings=settings.model_copy(update={"bootstrap": own}))
