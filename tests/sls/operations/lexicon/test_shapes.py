import numpy as np

from sls.operations.lexicon.shapes import shapes

STEMS = [first + second for first in "bcdfghjklm" for second in "aeiou"]


def patterns(*classes):
    """Each with its words, for classes that are given as lists of words."""
    words = [word for own in classes for word in own]
    shares = np.repeat(np.eye(len(classes)), list(map(len, classes)), axis=0)
    return {pattern: [words[at] for at in own] for pattern, own in shapes(words, shares) if own}


def ending(text, count=50):
    return [stem + text for stem in STEMS[:count]]


def test_an_ending_gets_a_pattern_only_if_enough_words_show_its_class():
    assert len(patterns(ending("ty"), ending("ly"))) == 2
    assert len(patterns(ending("ty", 4), ending("ly", 4))) == 1


def test_an_ending_is_a_few_letters_long():
    assert len(patterns(ending("tization"), ending("lization"))) == 1


def test_only_so_many_endings_get_patterns():
    assert 2 < len(patterns(*(ending(stem + last, 20) for stem in STEMS for last in "nt"))) < 80


def test_a_numeral_goes_before_a_capital_and_an_ending_before_any_word():
    found = patterns(ending("ty"), ending("ly"), ["Hedwig"], ["1965"])
    ranked = sorted(found, key=lambda pattern: -pattern.priority)
    assert [found[pattern] for pattern in ranked[:2]] == [["1965"], ["Hedwig"]]
    assert len({pattern.priority for pattern in ranked}) == 4
