"""Thresholds for a long text: an extension. Day's let the seed classes of a million words run together."""

import numpy as np

from acs.syntagma.parameters import Parameters
from acs.syntagma.phases import Syntagma
from acs.tags.items import information, items_of
from acs.tags.stream import Stream

DAYS_TEXT = 80_550
"""The length of the text for which the defaults were chosen."""


def fitted(stream: Stream, parameters: Parameters) -> Parameters:
    """Leave the thresholds, or raise one with the text's length, as gives seed classes most information."""
    ratio = int(stream.counts.sum()) / DAYS_TEXT
    if ratio <= 2:
        return parameters
    items = items_of(stream)

    def seed_information(trial: Parameters) -> float:
        classes = Syntagma(stream, trial._replace(log_level=0)).word_classes()
        return information(
            items, np.unique([classes.get(word, "") for word in stream.words], return_inverse=True)[1]
        )

    return max(
        parameters,
        parameters._replace(deviations=round(parameters.deviations * ratio**0.25, 1)),
        parameters._replace(occurrences=round(parameters.occurrences * ratio)),
        key=seed_information,
    )
