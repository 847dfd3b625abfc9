import numpy as np

from acs.spreading.spread import spread
from acs.tags.stream import stream_of

STEMS = [first + second for first in "bdgklm" for second in "aeiou"]


def noun_share(lines, nouns, verbs):
    """Of each word's uses. Only nouns and verbs are open."""
    stream = stream_of([line.split() for line in lines])
    listed = np.array([[word in own for own in (nouns, verbs, ["the"], ["we"])] for word in stream.words])
    allowed = np.tile([True, True, False, False], (len(listed), 1))
    uses = spread(stream, np.zeros(len(listed), np.int64), listed, allowed, listed.any(axis=1))
    return dict(zip(stream.words, uses.toarray()[:, 0] / stream.counts, strict=True))


def test_a_word_with_no_company_goes_by_its_ending():
    nouns, verbs = [stem + "to" for stem in STEMS], [stem + "es" for stem in STEMS]
    found = noun_share([*nouns, *verbs, "zuto", "zues"], nouns, verbs)
    assert found["zuto"] > 0.9 and found["zues"] < 0.1


def test_unlisted_words_teach_an_ending_that_no_listed_word_has():
    nouns, verbs = [stem + "n" for stem in STEMS[::2]], [stem + "n" for stem in STEMS[1::2]]
    lines = [f"the {word}" for word in (*nouns, *(stem + "ity" for stem in STEMS))]
    lines += [f"we {word}" for word in (*verbs, *(stem + "ise" for stem in STEMS))]
    found = noun_share([*lines * 5, "zuity", "zuise"], nouns, verbs)
    assert found["zuity"] > found["zuise"] + 0.3
