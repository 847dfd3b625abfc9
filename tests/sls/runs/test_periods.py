from lrs import Sentence
from sls.runs.periods import addition, text_digest


def text(*numbers):
    return [Sentence(("sentence", str(number))) for number in numbers]


OLD = text(*range(40))


def new_in(*texts):
    return list(addition(dict(enumerate_names(texts)), [OLD], [text_digest(OLD)]).sentences)


def enumerate_names(texts):
    return ((f"file{number}", sentences) for number, sentences in enumerate(texts))


def test_old_text_adds_nothing_however_it_is_cut_or_ordered():
    assert new_in(OLD) == new_in(OLD[::-1]) == new_in(OLD[37:], OLD[:37]) == []


def test_a_file_that_grew_or_was_corrected_adds_only_what_is_new():
    assert new_in(text(-1, *range(40), 40)) == text(-1, 40)
    assert new_in(text(*range(20), 99, *range(21, 40))) == text(99)


def test_a_sentence_that_recurs_by_chance_is_counted_again():
    assert new_in(text(50, 3, 4, 51, 51)) == text(50, 3, 4, 51, 51)


def test_a_file_that_is_given_twice_is_counted_once():
    assert new_in(text(50, 51), text(50, 51)) == text(50, 51)
