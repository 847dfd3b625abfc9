import numpy as np

from acs.tags.stream import stream_of
from sls.operations.lexicon.distribution import Distribution
from sls.operations.vocabulary import new_words
from tests.grammars import grammar
from tests.sls.operations.scenes import scene, series

GIVEN = grammar("s -> n v 1\nn -> owls 1\nv -> hunt 1")


def edits(uses, marks=()):
    """For unlisted words, each with its uses as a noun and as a verb."""
    lines = [word for word, own in uses.items() for _ in range(round(sum(own)))] + list(marks)
    stream = stream_of([[line] for line in lines], str)
    table, size = np.array([uses.get(word, (0, 0)) for word in stream.words], float), len(stream.words)
    found = Distribution(stream, np.ones(size, bool), ["n", "v"], table, np.zeros(size, np.int64))
    return {edit.key: edit for edit in new_words(scene(GIVEN, lines).evidence, found)}


def classes(edit):
    return {request.left for request in edit.change}


def patterns(count, uses=(1, 0)):
    found = edits(dict.fromkeys(series("vole", count), uses))
    return [edit for key, edit in found.items() if key.startswith("pattern")]


def test_a_word_is_listed_only_in_the_classes_that_have_a_fair_share_of_it():
    found = edits({"fish": (60, 40), "barn": (98, 2)})
    assert classes(found["list fish"]) == {"n", "v"}
    assert classes(found["list barn"]) == {"n"}


def test_a_pattern_is_not_given_to_a_class_that_has_only_a_trace_of_its_words():
    assert list(map(classes, patterns(100, (0.999, 0.001)))) == [{"n"}]
    assert list(map(classes, patterns(100, (0.9, 0.1)))) == [{"n", "v"}]


def test_a_pattern_for_many_rare_words_repays_its_rule():
    assert patterns(100)[0].gain > 0


def test_a_few_rare_words_make_no_pattern():
    assert not patterns(5)


def test_a_stray_mark_gets_no_class():
    assert not edits({"vole": (1, 0)}, [","])
    assert "class pause_mark" in edits({"vole": (1, 0)}, [","] * 20)
